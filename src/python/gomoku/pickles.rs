//! The state of a pickle: a tuple that starts with its format version.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::enums::Named;
use crate::gomoku::{Board, Point, Rule, Stone};
use crate::memory::try_zeroed;

/// The version that every class but `Game` writes.
pub const VERSION: u32 = 1;

/// Version, size, `max_count`, rule, and one of `.XO` for each point, row by row.
pub type BoardState<'py> = (u32, usize, usize, String, Bound<'py, PyString>);

const MARKS: [u8; 3] = *b".XO";

/// The fields of `state`, its version first.
pub fn fields<'py, T: FromPyObjectOwned<'py>>(state: &Bound<'py, PyAny>) -> PyResult<T> {
    match version(state) {
        Some(VERSION) => state.extract().map_err(|_| damaged()),
        Some(version) if version > VERSION => Err(PyValueError::new_err(format!(
            "this pickle has format version {version}: upgrade queens_rs to open it"
        ))),
        _ => Err(damaged()),
    }
}

pub fn version(state: &Bound<PyAny>) -> Option<u32> {
    state.get_item(0).and_then(|version| version.extract()).ok()
}

pub fn damaged() -> PyErr {
    PyValueError::new_err("this pickle is damaged")
}

pub fn board_state<'py>(py: Python<'py>, board: &Board) -> PyResult<BoardState<'py>> {
    Ok((VERSION, board.size(), board.max_count(), board.rule().name().into(), marks(py, board)?))
}

pub fn restore_board(state: &Bound<PyAny>) -> PyResult<Board> {
    let (_, size, max_count, rule, marks): BoardState = fields(state)?;
    with_marks(empty_board(size, max_count, &rule)?, &marks)
}

pub fn empty_board(size: usize, max_count: usize, rule: &str) -> PyResult<Board> {
    Ok(Board::new(size, max_count, Rule::from_name(rule).ok_or_else(damaged)?)?)
}

pub fn marks<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyString>> {
    let mut marks = try_zeroed(board.size().pow(2))?;
    board.fill(&mut marks, MARKS);
    PyString::from_bytes(py, &marks)
}

pub fn with_marks(mut board: Board, marks: &Bound<PyString>) -> PyResult<Board> {
    let (size, marks) = (board.size(), marks.to_str().map_err(|_| damaged())?);
    if marks.len() != size * size {
        return Err(damaged());
    }
    for (at, mark) in marks.bytes().enumerate() {
        let point = Point { x: (at % size + 1) as i32, y: (at / size + 1) as i32 };
        let kind = MARKS.iter().position(|&known| known == mark).ok_or_else(damaged)?;
        if kind > 0 {
            board.place(point, Stone::ALL[kind - 1])?;
        }
    }
    Ok(board)
}
