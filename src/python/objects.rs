//! Python objects that PyO3's own helpers cannot make, or make without a possible panic.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, ffi};

use super::interrupts::Deadline;

/// A tuple of tuples, each of the next `len` of `numbers`.
pub fn int_tuples<'py>(
    py: Python<'py>,
    numbers: &[u32],
    len: usize,
) -> PyResult<Bound<'py, PyAny>> {
    const SMALL: usize = 64;

    let rows = numbers.chunks(len);
    if numbers.iter().fold(0, |all, number| all | number) as usize >= SMALL {
        return tuple(py, rows.map(|row| int_tuple(py, row)));
    }
    // Taking an integer from here is several times quicker than asking the interpreter for it.
    let ints: [_; SMALL] = std::array::from_fn(|number| PyInt::new(py, number).into_any());
    let int = |&number: &u32| Ok(ints[number as usize % SMALL].clone());
    tuple(py, rows.map(|row| tuple(py, row.iter().map(int))))
}

/// A tuple of integers, or a `MemoryError`.
#[inline]
pub fn int_tuple<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyAny>> {
    int_tuple_by(py, numbers, Deadline::NONE)
}

/// [`int_tuple`], for one so long that it could miss a deadline.
#[inline]
pub fn int_tuple_by<'py>(
    py: Python<'py>,
    numbers: &[u32],
    deadline: Deadline,
) -> PyResult<Bound<'py, PyAny>> {
    let items = numbers.iter().enumerate().map(|(position, &number)| {
        deadline.breathe(py, position)?;
        // SAFETY: the call gives a new reference, or null with an exception set.
        unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyLong_FromLong(number as _)) }
    });
    tuple(py, items)
}

/// A tuple of integers or of such tuples. They can be in no cycle, so the garbage collector is
/// spared from visiting it.
#[inline]
pub fn tuple<'py>(
    py: Python<'py>,
    mut items: impl ExactSizeIterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<Bound<'py, PyAny>> {
    let len = items.len() as ffi::Py_ssize_t;
    if len == 0 {
        return Ok(PyTuple::empty(py).into_any());
    }
    // SAFETY: the new tuple is ours alone until it is full, as untracking hides it even from the
    // collector. Each slot is set once, within bounds, to an owned reference. On an early
    // return, deallocation skips the empty ones.
    unsafe {
        let tuple = Bound::from_owned_ptr_or_err(py, ffi::PyTuple_New(len))?;
        ffi::PyObject_GC_UnTrack(tuple.as_ptr().cast());
        for slot in 0..len {
            let item = items.next().expect("the iterator has an exact size")?;
            ffi::PyTuple_SET_ITEM(tuple.as_ptr(), slot, item.into_ptr());
        }
        Ok(tuple)
    }
}

/// A list, or a `MemoryError`.
#[inline]
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> PyResult<Bound<'py, PyList>> {
    let mut items = items.into_iter();
    let len = items.len() as ffi::Py_ssize_t;
    // SAFETY: the new list is ours alone until it is full. Each slot is set once, within bounds, to
    // an owned reference. The collector and deallocation both skip the empty ones.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(len))?;
        for slot in 0..len {
            let item =
                items.next().expect("the iterator has an exact size").into_bound_py_any(py)?;
            ffi::PyList_SET_ITEM(list.as_ptr(), slot, item.into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}

/// A string, or a `MemoryError`.
pub fn string<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}

/// Whether this process could fill `bytes` more of memory.
#[pyfunction]
pub fn has_room_for(bytes: u64) -> bool {
    crate::watch::has_room_for(bytes)
}
