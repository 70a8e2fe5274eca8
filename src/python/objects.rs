//! Building Python objects where PyO3's helpers would panic on a failed allocation.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::interrupts::breathe;

/// A tuple of integers, or a `MemoryError`.
#[inline]
pub fn int_tuple<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyAny>> {
    if numbers.is_empty() {
        return Ok(PyTuple::empty(py).into_any());
    }
    // SAFETY: the new tuple is ours alone until it is full: untracking hides it even from the
    // collector, which has no business with integers anyway. Each slot is set once, within
    // bounds, to an owned reference; on an early return, deallocation skips the empty ones.
    unsafe {
        let tuple = ffi::PyTuple_New(numbers.len() as ffi::Py_ssize_t);
        let tuple = Bound::from_owned_ptr_or_err(py, tuple)?;
        ffi::PyObject_GC_UnTrack(tuple.as_ptr().cast());
        for (slot, &number) in numbers.iter().enumerate() {
            breathe(py, slot)?;
            let item = Bound::from_owned_ptr_or_err(py, ffi::PyLong_FromLong(number as _))?;
            ffi::PyTuple_SET_ITEM(tuple.as_ptr(), slot as ffi::Py_ssize_t, item.into_ptr());
        }
        Ok(tuple)
    }
}

/// A new public class of `queens_rs`, for bases that `#[pyclass]` cannot have.
pub fn class<'py>(
    name: &str,
    bases: &[&Bound<'py, PyType>],
    doc: &str,
) -> PyResult<Bound<'py, PyType>> {
    let py = bases[0].py();
    let namespace = PyDict::new(py);
    namespace.set_item("__module__", "queens_rs")?;
    namespace.set_item("__doc__", doc)?;
    Ok(py.get_type::<PyType>().call1((name, PyTuple::new(py, bases)?, namespace))?.cast_into()?)
}
