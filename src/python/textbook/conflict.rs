//! The textbook's `conflict`, for every kind of number that it takes.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::python::support::args::{index_of, is_index};
use crate::python::support::cells::{Cell, Cells, with_cells};
use crate::python::support::interrupts::Deadline;
use crate::python::support::packed::Scalar;
use crate::queens::share_a_line;

/// Whether a queen in column `nextX` of the next row is attacked by those in `state`.
///
/// `state[row]` is the column of the queen in each earlier row.
///
/// >>> conflict((1, 3), 2), conflict((1, 3), 0)
/// (True, False)
#[pyfunction]
#[pyo3(signature = (state, nextX))]
#[expect(non_snake_case, reason = "callers may pass the textbook's name as a keyword")]
pub fn conflict<'py>(state: &Bound<'py, PyAny>, nextX: Bound<'py, PyAny>) -> PyResult<bool> {
    let (py, next_col) = (state.py(), &Cell::Object(nextX));
    // With a loop of their own, tuples and lists take a fifth less time.
    if let Ok(tuple) = state.cast_exact::<PyTuple>() {
        is_attacked(py, Cells::Tuple(tuple.as_slice()), next_col)
    } else if let Ok(list) = state.cast_exact::<PyList>() {
        is_attacked(py, Cells::List(list), next_col)
    } else {
        with_cells(state, |cols| is_attacked(py, cols, next_col))
    }
}

/// Whether a queen of `cols` attacks `next_col` in the row below them.
#[inline(always)]
pub fn is_attacked<'py>(
    py: Python<'py>,
    cols: Cells<'_, 'py>,
    next_col: &Cell<'py>,
) -> PyResult<bool> {
    let (rows, whole_next_col) = (cols.len()?, whole_number(next_col));
    cols.any(
        py,
        Deadline::NONE,
        #[inline(always)]
        |row, col| match whole_next_col.and_then(|next| Some((whole_number(col)?, next))) {
            Some((col, next)) => Ok(share_a_line(col, next, rows - row)),
            None => attacks_by_python_arithmetic(py, &cols, [row, rows], col, next_col),
        },
    )
}

/// The value of an integer, or of a whole number in an array, if it has at most 64 bits.
#[inline(always)]
fn whole_number(cell: &Cell) -> Option<i64> {
    match cell {
        Cell::Scalar(Scalar::Whole(number)) => Some(*number),
        Cell::Scalar(Scalar::Letter(_)) => None,
        Cell::Object(object) => index_of(object),
    }
}

#[cold]
fn attacks_by_python_arithmetic<'py>(
    py: Python<'py>,
    cols: &Cells<'_, 'py>,
    [row, rows]: [usize; 2],
    col: &Cell<'py>,
    next_col: &Cell<'py>,
) -> PyResult<bool> {
    // An array's own item has the precision of its type, and a scalar would not.
    let col = if let Cell::Object(col) = col { col.clone() } else { cols.object(row)? };
    let offset = by_value(col).sub(by_value(next_col.to_object(py)?))?.abs()?;
    Ok(offset.eq(0)? || offset.eq(rows - row)?)
}

/// NumPy's integers would wrap around when subtracted, and hide an attack.
fn by_value(number: Bound<PyAny>) -> Bound<PyAny> {
    if is_index(&number) {
        return number.call_method0("__index__").unwrap_or(number);
    }
    number
}
