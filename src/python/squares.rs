//! The `fixed` and `blocked` arguments.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PySet};

use super::args::{integer, pair, show, wrong_type};
use super::interrupts::Deadline;
use super::objects::int_tuple;
use crate::queens::{Puzzle, Square};

/// Iterates over an argument, or over its items if it is a mapping.
pub fn items<'py>(
    name: &str,
    expected: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyIterator>> {
    let items =
        value.getattr_opt(intern!(value.py(), "items"))?.map(|items| items.call0()).transpose()?;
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

/// The squares as a set of `(row, col)` tuples.
#[pyfunction]
pub fn square_set<'py>(
    name: &str,
    squares: &Bound<'py, PyAny>,
    size: usize,
) -> PyResult<Bound<'py, PySet>> {
    let set = PySet::empty(squares.py())?;
    for_each_square(name, squares, size, Deadline::NONE, |(row, col)| {
        set.add(int_tuple(set.py(), &[row as u32, col as u32])?)
    })?;
    Ok(set)
}

/// The puzzle that a call's arguments describe.
pub fn constrained(
    size: usize,
    fixed: &Bound<PyAny>,
    blocked: &Bound<PyAny>,
    deadline: Deadline,
) -> PyResult<Puzzle> {
    let mut puzzle = Puzzle::new(size)?;
    for_each_square("fixed", fixed, size, deadline, |square| {
        puzzle.fix(square);
        Ok(())
    })?;
    for_each_square("blocked", blocked, size, deadline, |square| Ok(puzzle.block(square)?))?;
    Ok(puzzle)
}

/// The puzzle for a count or a listing, where `unique` allows no constraints.
pub fn searchable(
    num: usize,
    fixed: &Bound<PyAny>,
    blocked: &Bound<PyAny>,
    unique: bool,
) -> PyResult<Puzzle> {
    let puzzle = constrained(num, fixed, blocked, Deadline::NONE)?;
    if unique && !puzzle.is_blank() {
        return Err(PyValueError::new_err(
            "unique cannot be combined with fixed or blocked, which break the board's symmetry",
        ));
    }
    Ok(puzzle)
}
