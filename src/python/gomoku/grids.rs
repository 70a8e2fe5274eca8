//! Boards from a user's own grids, and as NumPy arrays.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyList, PyString};

use super::legend::Legend;
use crate::gomoku::{Board, MAX_SIZE, Point};
use crate::memory::{OutOfMemory, try_zeroed};
use crate::python::args::{require_positions, show, wrong_type};
use crate::python::vocabulary::IMPORT_EXTRA;

/// The stones of `rows`, on the board that `empty_board` makes for their number.
pub fn from_rows<'py>(
    rows: &Bound<'py, PyAny>,
    mut legend: Legend<'py>,
    empty_board: impl FnOnce(usize) -> PyResult<Board>,
) -> PyResult<Board> {
    let rows = list_of_rows(rows)?;
    let mut board = empty_board(rows.len())?;
    for (row, y) in rows.iter().zip(1..) {
        row.py().check_signals()?;
        for (cell, x) in cells(row, y, rows.len())?.iter().zip(1..) {
            if let Some(stone) = legend.stone(&cell)? {
                board.place(Point { x, y }, stone)?;
            }
        }
    }
    Ok(board)
}

/// The `size` cells of row `y`. In a string, spaces may pad them, as they do in a printed board.
fn cells<'py>(row: &Bound<'py, PyAny>, y: i32, size: usize) -> PyResult<Bound<'py, PyList>> {
    require_positions("a row", row)?;
    let len = row.len().map_err(|_| wrong_type("each of rows", "a sequence of cells", row))?;
    let cells = match row.cast_exact::<PyList>() {
        Ok(cells) => Some(cells.clone()),
        _ if len == size => Some(row.py().get_type::<PyList>().call1((row,))?.cast_into()?),
        _ if row.is_instance_of::<PyString>() => Some(row.call_method0("split")?.cast_into()?),
        _ => None,
    };
    let cells = cells.filter(|cells| cells.len() == size);
    cells.ok_or_else(|| not_square(format!("row {y} of {size} has {len} cells")))
}

fn list_of_rows<'py>(rows: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let not_rows = || wrong_type("rows", "a list of rows, such as text.splitlines()", rows);
    require_positions("rows", rows)?;
    let mut rows = rows.clone();
    if rows.is_instance_of::<PyString>() {
        return Err(not_rows());
    }
    if !rows.is_exact_instance_of::<PyList>() && rows.hasattr("tolist")? {
        // An array's own cells are slow to make, and a third axis would pass for empty cells.
        let shape = rows.getattr("shape").map_err(|_| not_rows())?;
        match shape.extract::<(usize, usize)>() {
            Ok((height, width)) if height == width && height <= MAX_SIZE => {}
            _ => return Err(not_square(format!("their shape is {}", show(&shape)))),
        }
        rows = rows.call_method0("tolist")?;
    }
    let rows = rows.try_iter().map_err(|_| not_rows())?.take(MAX_SIZE + 1);
    let rows: Vec<_> = rows.collect::<PyResult<_>>()?;
    match rows.len() {
        0 => Err(not_square("there are none".into())),
        1..=MAX_SIZE => Ok(rows),
        _ => Err(not_square("there are more".into())),
    }
}

fn not_square(fault: String) -> PyErr {
    PyValueError::new_err(format!("rows must make a square of side 1 to {MAX_SIZE}, but {fault}"))
}

/// The stones as `int8`: 1 for Black, -1 for White and 0 for neither.
pub fn stone_bytes(board: &Board) -> Result<Vec<u8>, OutOfMemory> {
    let mut bytes = try_zeroed(board.size().pow(2))?;
    board.fill(&mut bytes, [0, 1, u8::MAX]);
    Ok(bytes)
}

/// A square array of `int8`, or else of `bool`.
pub fn square_array<'py>(
    py: Python<'py>,
    bytes: &[u8],
    is_mask: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (side, numpy) = (bytes.len().isqrt(), IMPORT_EXTRA.get(py)?.call1(("numpy",))?);
    let kind = if is_mask { py.get_type::<PyBool>().into_any() } else { numpy.getattr("int8")? };
    let buffer = PyByteArray::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })?;
    numpy.getattr("ndarray")?.call1(((side, side), kind, buffer))
}
