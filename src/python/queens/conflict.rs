//! The textbook's `conflict`, for every kind of number that it takes.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::python::args::small_int;
use crate::python::interrupts::breathe;

/// Whether a queen in column `nextX` of the next row is attacked by those in `state`.
///
/// `state[row]` is the column of the queen in each earlier row.
///
/// >>> conflict((1, 3), 2), conflict((1, 3), 0)
/// (True, False)
#[pyfunction]
#[pyo3(signature = (state, nextX))]
#[expect(non_snake_case, reason = "callers may pass the textbook's name as a keyword")]
pub fn conflict(state: &Bound<PyAny>, nextX: &Bound<PyAny>) -> PyResult<bool> {
    let py = state.py();
    let next_col = small_int(nextX);
    let attacks = |row: usize, col: &Bound<PyAny>, rows: usize| {
        breathe(py, row)?;
        match (small_int(col), next_col) {
            (Some(col), Some(next)) => Ok([0, (rows - row) as u64].contains(&col.abs_diff(next))),
            _ => attacks_by_python_arithmetic(col, nextX, rows - row),
        }
    };
    if let Ok(tuple) = state.cast_exact::<PyTuple>() {
        let cols = tuple.as_slice();
        any(cols.len(), |row| attacks(row, &cols[row], cols.len()))
    } else if let Ok(list) = state.cast_exact::<PyList>() {
        let rows = list.len();
        any(rows, |row| attacks(row, &list.get_item(row)?, rows))
    } else {
        let rows = state.len()?;
        any(rows, |row| attacks(row, &state.get_item(row)?, rows))
    }
}

#[inline]
fn any(rows: usize, mut attacks: impl FnMut(usize) -> PyResult<bool>) -> PyResult<bool> {
    for row in 0..rows {
        if attacks(row)? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cold]
fn attacks_by_python_arithmetic(
    col: &Bound<PyAny>,
    next_col: &Bound<PyAny>,
    distance: usize,
) -> PyResult<bool> {
    let offset = by_value(col).sub(by_value(next_col))?.abs()?;
    Ok(offset.eq(0)? || offset.eq(distance)?)
}

/// NumPy's integers would wrap around when subtracted, and hide an attack.
fn by_value<'py>(number: &Bound<'py, PyAny>) -> Bound<'py, PyAny> {
    number.call_method0("__index__").unwrap_or_else(|_| number.clone())
}
