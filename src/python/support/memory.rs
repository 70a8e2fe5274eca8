//! Running out of memory, as an exception or ahead of time.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::cancel::Halt;
use crate::memory::OutOfMemory;

impl From<Halt> for PyErr {
    /// Whoever cancels work raises an exception of their own, so a `Halt` that gets here is a lack
    /// of memory.
    fn from(_: Halt) -> Self {
        PyMemoryError::new_err("not enough memory for work of this size")
    }
}

impl From<OutOfMemory> for PyErr {
    /// The exception has no message, as making one would need memory too.
    fn from(_: OutOfMemory) -> Self {
        PyMemoryError::new_err(())
    }
}

/// Whether this process could fill `bytes` more of memory.
#[pyfunction]
pub fn has_room_for(bytes: u64) -> bool {
    crate::memory::has_room_for(bytes)
}
