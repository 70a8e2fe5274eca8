//! Python objects of a size that a user chooses. PyO3's own helpers panic when memory runs out.

use std::ptr::null_mut;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};
use pyo3::{BoundObject, ffi};

use super::interrupts::Deadline;
use crate::memory::try_push;

/// Python's integers from 0 up, each made once. Taking one from here is several times quicker than
/// making it.
#[derive(Default)]
pub struct Ints(Vec<Py<PyAny>>);

impl Ints {
    /// The most integers that are kept. They take 3 MB.
    const MAX_LEN: u32 = 1 << 16;

    /// A tuple of tuples, each of the next `len` of `numbers`.
    pub fn tuples<'py>(
        &mut self,
        py: Python<'py>,
        numbers: &[u32],
        len: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (rows, largest) = (numbers.chunks(len), numbers.iter().fold(0, |all, one| all | one));
        if largest >= Self::MAX_LEN {
            return tuple(py, rows.map(|row| int_tuple(py, row)));
        }
        for number in self.0.len() as u32..=largest {
            try_push(&mut self.0, int(py, number)?.unbind())?;
        }
        let kept = |&number: &u32| Ok(self.0[number as usize].bind(py).clone());
        tuple(py, rows.map(|row| tuple(py, row.iter().map(kept))))
    }
}

#[inline]
fn int(py: Python<'_>, number: u32) -> PyResult<Bound<'_, PyAny>> {
    // SAFETY: the call gives a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyLong_FromLong(number as _)) }
}

/// A tuple of integers, or a `MemoryError`.
#[inline]
pub fn int_tuple<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyAny>> {
    int_tuple_by(py, numbers, Deadline::NONE)
}

/// [`int_tuple`], for a tuple so long that making it could miss a deadline.
#[inline]
pub fn int_tuple_by<'py>(
    py: Python<'py>,
    numbers: &[u32],
    deadline: Deadline,
) -> PyResult<Bound<'py, PyAny>> {
    let items = numbers.iter().enumerate().map(|(position, &number)| {
        deadline.check_signals(py, position)?;
        int(py, number)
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

/// Makes instances of a class that `NamedTuple` made, without running that class's Python code.
pub struct NamedTuples<const LEN: usize> {
    pub class: Py<PyType>,
    /// `(fields,)`, as `tuple.__new__` takes it. It is refilled for each instance, and nothing else
    /// can see it, not even the garbage collector.
    arguments: Py<PyAny>,
}

impl<const LEN: usize> NamedTuples<LEN> {
    pub fn new(class: Bound<PyType>) -> PyResult<Self> {
        let py = class.py();
        if !class.is_subclass_of::<PyTuple>()? {
            return Err(PyTypeError::new_err("the class must be a named tuple"));
        }
        let fields = tuple(py, (0..LEN).map(|_| Ok(py.None().into_bound(py))));
        Ok(Self { class: class.unbind(), arguments: tuple(py, [fields].into_iter())?.unbind() })
    }

    /// If the `fields` can be in no reference cycle, the collector is spared from visiting them.
    #[inline]
    pub fn make<'py>(
        &mut self,
        py: Python<'py>,
        fields: [&Bound<'py, PyAny>; LEN],
        is_acyclic: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        // SAFETY: the inner tuple is ours alone. It borrows the fields while `tuple.__new__` copies
        // them, and then gets back the `None`s that it owns. For a subclass of `tuple`, that call
        // gives a new reference to a tracked object, or null with an exception set.
        unsafe {
            let inner = ffi::PyTuple_GET_ITEM(self.arguments.as_ptr(), 0);
            let fill = |items: [_; LEN]| {
                (0..LEN).for_each(|slot| ffi::PyTuple_SET_ITEM(inner, slot as _, items[slot]));
            };
            let new = ffi::PyTuple_Type.tp_new.expect("tuples can be made");
            fill(fields.map(Bound::as_ptr));
            let made = new(self.class.as_ptr().cast(), self.arguments.as_ptr(), null_mut());
            fill([ffi::Py_None(); LEN]);
            let made = Bound::from_owned_ptr_or_err(py, made)?;
            if is_acyclic {
                ffi::PyObject_GC_UnTrack(made.as_ptr().cast());
            }
            Ok(made)
        }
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
            let item = items.next().expect("the iterator has an exact size");
            let item = item.into_pyobject(py).map_err(Into::into)?;
            ffi::PyList_SET_ITEM(list.as_ptr(), slot, item.into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}

/// A string, or a `MemoryError`.
pub fn string<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}
