//! The one place where the Gomoku core's errors become exceptions.

use pyo3::create_exception;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::gomoku::{IllegalMove, InvalidSetup, record};
use crate::python::objects::class;

create_exception!(
    queens_rs,
    IllegalMoveError,
    PyValueError,
    "A move that the rules refuse. The message says why, and nothing has changed."
);

create_exception!(
    queens_rs,
    RecordError,
    PyValueError,
    "A record that cannot be read or written. The message names the file, the place and the cause."
);

pub fn record_error(file: &str, error: record::RecordError) -> PyErr {
    match error {
        record::RecordError::OutOfMemory(cause) => cause.into(),
        _ => RecordError::new_err(format!("{file}, {error}")),
    }
}

fn off_board_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let create = || {
        let bases = [&py.get_type::<IllegalMoveError>(), &py.get_type::<PyIndexError>()];
        let doc = "A point outside the board. Coordinates start at 1 and never wrap around.";
        class("OffBoardError", &bases, doc).map(Bound::unbind)
    };
    Ok(CLASS.get_or_try_init(py, create)?.bind(py))
}

#[cold]
pub fn off_board(py: Python, message: String) -> PyErr {
    off_board_class(py).map_or_else(|error| error, |class| PyErr::from_type(class.clone(), message))
}

impl From<IllegalMove> for PyErr {
    #[cold]
    fn from(error: IllegalMove) -> Self {
        match error {
            IllegalMove::OffBoard(..) => Python::attach(|py| off_board(py, error.to_string())),
            _ => IllegalMoveError::new_err(error.to_string()),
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

pub fn export(module: &Bound<PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("IllegalMoveError", py.get_type::<IllegalMoveError>())?;
    module.add("RecordError", py.get_type::<RecordError>())?;
    module.add("OffBoardError", off_board_class(py)?)
}
