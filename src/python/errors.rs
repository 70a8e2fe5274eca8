//! Running out of memory, as an exception.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::watch::{Halt, OutOfMemory};

impl From<Halt> for PyErr {
    /// Whoever stops the work raises its own reason, which leaves only one.
    fn from(_: Halt) -> Self {
        PyMemoryError::new_err("not enough memory for work of this size")
    }
}

impl From<OutOfMemory> for PyErr {
    /// Without a message, which would need memory too.
    fn from(_: OutOfMemory) -> Self {
        PyMemoryError::new_err(())
    }
}
