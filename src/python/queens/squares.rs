//! The `fixed` and `blocked` arguments.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::python::args::{integer, pair, show, wrong_type};
use crate::python::interrupts::Deadline;
use crate::queens::Square;

/// Iterates over an argument, or over its items if it is a mapping.
pub fn items<'py>(
    name: &str,
    expected: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyIterator>> {
    let items = value.getattr_opt("items")?.map(|items| items.call0()).transpose()?;
    items.as_ref().unwrap_or(value).try_iter().map_err(|_| wrong_type(name, expected, value))
}

/// Calls `visit` with each square of `(row, col)` pairs or of a `{row: col}` mapping.
pub fn for_each_square(
    name: &str,
    squares: &Bound<PyAny>,
    size: usize,
    deadline: Deadline,
    mut visit: impl FnMut(Square) -> PyResult<()>,
) -> PyResult<()> {
    let py = squares.py();
    let mut labels = None;
    for (position, item) in items(name, "(row, col) pairs", squares)?.enumerate() {
        deadline.breathe(py, position)?;
        let item = item?;
        let [a_square, a_row, a_col] = labels.get_or_insert_with(|| {
            ["square", "row", "column"].map(|part| format!("a {part} of {name}"))
        });
        let (row, col) = pair(a_square, "(row, col)", &item)?;
        let (row, col) = (integer(a_row, &row)?, integer(a_col, &col)?);
        if row.min(col) < 0 || row.max(col) >= size as i64 {
            return Err(PyValueError::new_err(format!(
                "{name} square {} is off the board: rows and columns must be from 0 and under {size}",
                show(&item)
            )));
        }
        visit((row as usize, col as usize))?;
    }
    Ok(())
}
