//! Reading the state of a pickle: a tuple that starts with its format version.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::enums::Named;
use crate::gomoku::{Board, Rule};

/// The version that every class writes.
pub const VERSION: u32 = 1;

/// The fields of `state`, its version first.
pub fn fields<'py, T: FromPyObjectOwned<'py>>(state: &Bound<'py, PyAny>) -> PyResult<T> {
    match state.get_item(0).and_then(|version| version.extract()) {
        Ok(VERSION) => state.extract().map_err(|_| damaged()),
        Ok(version) if version > VERSION => Err(PyValueError::new_err(format!(
            "this pickle has format version {version}: upgrade queens_rs to open it"
        ))),
        _ => Err(damaged()),
    }
}

pub fn empty_board(size: usize, max_count: usize, rule: &str) -> PyResult<Board> {
    Ok(Board::new(size, max_count, Rule::from_name(rule).ok_or_else(damaged)?)?)
}

pub fn damaged() -> PyErr {
    PyValueError::new_err("this pickle is damaged")
}
