//! Boards from a user's own grids, and as NumPy arrays.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyList, PyString};

use super::legend::Legend;
use crate::gomoku::{Board, MAX_SIZE, Point};
use crate::memory::{OutOfMemory, try_zeroed};
use crate::python::support::args::{require_positions, show, wrong_type};
use crate::python::support::cells::{Cells, with_cells};
use crate::python::support::interrupts::Deadline;
use crate::python::support::packed::Array;
use crate::python::support::vocabulary::{cached, imports};

/// The stones of `rows`, on the board that `empty_board` makes for their number.
pub fn from_rows<'py>(
    rows: &Bound<'py, PyAny>,
    mut legend: Legend<'py>,
    empty_board: impl FnOnce(usize) -> PyResult<Board>,
) -> PyResult<Board> {
    let py = rows.py();
    let mut place_row = |board: &mut Board, y: usize, cells: Cells<'_, 'py>| {
        py.check_signals()?;
        let mut next_x = 1;
        cells.for_each_run(py, Deadline::NONE, |cell, len| {
            let mut xs = next_x..next_x + len as i32;
            next_x = xs.end;
            let Some(stone) = legend.stone(py, cell)? else { return Ok(()) };
            Ok(xs.try_for_each(|x| board.place(Point { x, y: y as i32 }, stone))?)
        })?;
        // A sequence of the user's own may yield fewer cells than its length says.
        let (len, size) = (next_x as usize - 1, board.size());
        if len == size { Ok(()) } else { Err(wrong_length(y, size, len)) }
    };
    if let Some(array) = Array::of(rows)
        && let &[size @ 1..=MAX_SIZE, width] = array.shape()
        && width == size
    {
        let mut board = empty_board(size)?;
        (0..size)
            .try_for_each(|row| place_row(&mut board, row + 1, Cells::Packed(array.row(row))))?;
        return Ok(board);
    }
    let rows = list_of_rows(rows)?;
    let mut board = empty_board(rows.len())?;
    for (row, y) in rows.iter().zip(1..) {
        with_cells(&checked_row(row, y, rows.len())?, |cells| place_row(&mut board, y, cells))?;
    }
    Ok(board)
}

/// Row `y`, with `size` cells. In a string, spaces may pad them, as they do in a printed board.
fn checked_row<'py>(row: &Bound<'py, PyAny>, y: usize, size: usize) -> PyResult<Bound<'py, PyAny>> {
    require_positions("a row", row)?;
    let len = row.len().map_err(|_| wrong_type("each of rows", "a sequence of cells", row))?;
    let is_padded = len != size && row.is_instance_of::<PyString>();
    let cells = if is_padded { row.call_method0("split")? } else { row.clone() };
    if cells.len()? != size {
        return Err(wrong_length(y, size, len));
    }
    Ok(cells)
}

fn list_of_rows<'py>(rows: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let not_rows = || wrong_type("rows", "a list of rows, such as text.splitlines()", rows);
    require_positions("rows", rows)?;
    let mut rows = rows.clone();
    if rows.is_instance_of::<PyString>() {
        return Err(not_rows());
    }
    if !rows.is_exact_instance_of::<PyList>() && rows.hasattr("tolist")? {
        // An array is turned into lists, which are quicker to read. Its shape is checked first, as
        // a third axis would pass for empty cells.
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

fn wrong_length(y: usize, size: usize, len: usize) -> PyErr {
    not_square(format!("row {y} of {size} has {len} cells"))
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
    static NUMPY: PyOnceLock<[Py<PyAny>; 3]> = PyOnceLock::new();
    let [ndarray, int8, bool] = cached(py, &NUMPY, || {
        let numpy = imports(py)?.call_method0("import_numpy")?;
        let dtype = |name| numpy.call_method1("dtype", (name,)).map(Bound::unbind);
        Ok([numpy.getattr("ndarray")?.unbind(), dtype("int8")?, dtype("bool")?])
    })?;
    let (side, kind) = (bytes.len().isqrt(), if is_mask { bool } else { int8 });
    let buffer = PyByteArray::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })?;
    ndarray.bind(py).call1(((side, side), kind, buffer))
}
