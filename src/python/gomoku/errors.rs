//! The one place where the Gomoku core's errors become exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::gomoku::record::{Cause, RecordError};
use crate::gomoku::{IllegalMove, InvalidSetup};
use crate::python::support::vocabulary::{ILLEGAL_MOVE_ERROR, OFF_BOARD_ERROR, RECORD_ERROR};

/// The exception for a record. Its message starts with the name of the `file`.
pub fn record_error(file: &str, error: RecordError) -> PyErr {
    let Cause { text, remedy } = match error {
        RecordError::Game(cause) | RecordError::File(cause) => cause.at(format_args!("{file}, ")),
        RecordError::OutOfMemory(cause) => return cause.into(),
    };
    let Some(argument) = remedy else { return RECORD_ERROR.error(text) };
    RECORD_ERROR.error_from(|class| class.call_method1("_asking_for", (argument, text)))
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
