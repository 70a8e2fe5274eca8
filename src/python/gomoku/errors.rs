//! The one place where the Gomoku core's errors become exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::gomoku::record::RecordError;
use crate::gomoku::{IllegalMove, InvalidSetup};
use crate::python::support::vocabulary::{ILLEGAL_MOVE_ERROR, OFF_BOARD_ERROR, RECORD_ERROR};

pub fn record_error(file: &str, error: RecordError) -> PyErr {
    match error {
        RecordError::OutOfMemory(cause) => cause.into(),
        _ => RECORD_ERROR.error(format!("{file}, {error}")),
    }
}

impl From<IllegalMove> for PyErr {
    #[cold]
    fn from(error: IllegalMove) -> Self {
        match error {
            IllegalMove::OffBoard(..) => OFF_BOARD_ERROR.error(error.to_string()),
            IllegalMove::OutOfMemory(cause) => cause.into(),
            _ => ILLEGAL_MOVE_ERROR.error(error.to_string()),
        }
    }
}

impl From<InvalidSetup> for PyErr {
    fn from(error: InvalidSetup) -> Self {
        match error {
            InvalidSetup::OutOfMemory(cause) => cause.into(),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}
