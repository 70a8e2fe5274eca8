//! The one reader of a user's own rows: lists, tuples, strings, arrays and any other sequence.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyBool, PyFloat, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, ffi};

use super::args::small_int;
use super::interrupts::Deadline;
use super::packed::{Array, Packed, Scalar, periodic_len};

/// The most equal cells that are reported as one run. A longer run comes in parts, so that Ctrl-C
/// is seen between them.
const MAX_RUN: usize = 1 << 12;

/// One item of a row.
#[derive(Clone)]
pub enum Cell<'py> {
    Scalar(Scalar),
    Object(Bound<'py, PyAny>),
}

impl<'py> Cell<'py> {
    /// The cell for an item. A plain `int` is taken by its value, which spares counting a reference.
    #[inline(always)]
    fn of(item: &Bound<'py, PyAny>) -> Self {
        match small_int(item) {
            Some(number) => Self::Scalar(Scalar::Whole(number)),
            None => Self::Object(item.clone()),
        }
    }

    /// The cell's value, if Rust can compare it without asking Python.
    #[inline(always)]
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) => Some(*scalar),
            Self::Object(object) => scalar_of(object),
        }
    }

    pub fn to_object(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Scalar(Scalar::Whole(number)) => number.into_bound_py_any(py),
            Self::Scalar(Scalar::Letter(letter)) => letter.into_bound_py_any(py),
            Self::Object(object) => Ok(object.clone()),
        }
    }

    /// Whether both are one object, or one scalar.
    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Object(ours), Self::Object(theirs)) => ours.is(theirs),
            (Self::Scalar(ours), Self::Scalar(theirs)) => ours == theirs,
            _ => false,
        }
    }

    /// Python's `==`, except that an object equals itself, as it does in a list's `in`.
    #[inline(always)]
    pub fn equals(&self, py: Python<'py>, other: &Self) -> PyResult<bool> {
        Ok(self.is(other) || self.compares_equal(py, other)?)
    }

    /// Python's `==`.
    #[inline(always)]
    pub fn compares_equal(&self, py: Python<'py>, other: &Self) -> PyResult<bool> {
        match self.scalar().and_then(|ours| Some(ours == other.scalar()?)) {
            Some(is_equal) => Ok(is_equal),
            None => self.equals_in_python(py, other),
        }
    }

    #[inline(never)]
    fn equals_in_python(&self, py: Python<'py>, other: &Self) -> PyResult<bool> {
        self.to_object(py)?.eq(other.to_object(py)?)
    }
}

/// The value of a plain `int`, `float` or `bool`, or of a `str` of one character.
#[inline(always)]
pub fn scalar_of(object: &Bound<PyAny>) -> Option<Scalar> {
    if let Some(number) = small_int(object) {
        Some(Scalar::Whole(number))
    } else if let Ok(text) = object.cast_exact::<PyString>() {
        Packed::of_text(text).filter(|letters| letters.len() == 1)?.scalar(0)
    } else if let Ok(number) = object.cast_exact::<PyFloat>() {
        Scalar::from_float(number.value())
    } else {
        object.cast_exact::<PyBool>().ok().map(|flag| Scalar::Whole(flag.is_true().into()))
    }
}

/// The items of a row, each kind of row being read in its quickest way.
#[derive(Clone, Copy)]
pub enum Cells<'a, 'py> {
    List(&'a Bound<'py, PyList>),
    Tuple(&'a [Bound<'py, PyAny>]),
    Packed(Packed<'a, 'py>),
    Other(&'a Bound<'py, PyAny>),
}

impl<'a, 'py> Cells<'a, 'py> {
    /// The cells of `row`. Here an array is like any other object; [`with_cells`] is quicker.
    #[inline(always)]
    pub fn of(row: &'a Bound<'py, PyAny>) -> Self {
        if let Ok(list) = row.cast_exact::<PyList>() {
            Self::List(list)
        } else if let Ok(tuple) = row.cast_exact::<PyTuple>() {
            Self::Tuple(tuple.as_slice())
        } else {
            let text = row.cast_exact::<PyString>().ok().and_then(Packed::of_text);
            text.map_or(Self::Other(row), Self::Packed)
        }
    }

    #[inline(always)]
    pub fn len(&self) -> PyResult<usize> {
        match self {
            Self::List(list) => Ok(list.len()),
            Self::Tuple(items) => Ok(items.len()),
            Self::Packed(packed) => Ok(packed.len()),
            Self::Other(row) => row.len(),
        }
    }

    /// The cell at an `index` that is under the length.
    #[inline(always)]
    pub fn get(&self, index: usize) -> PyResult<Cell<'py>> {
        match self {
            Self::Packed(packed) => packed_cell(packed, index),
            _ => self.object(index).map(Cell::Object),
        }
    }

    /// The cell at an `index`, as the object that Python's own indexing gives.
    #[inline(always)]
    pub fn object(&self, index: usize) -> PyResult<Bound<'py, PyAny>> {
        match self {
            // The user's code may have shortened the list, which is then an `IndexError`.
            Self::List(list) => list_item(list, index),
            Self::Tuple(items) => Ok(items[index].clone()),
            Self::Packed(packed) => packed.object(index),
            Self::Other(row) => row.get_item(index),
        }
    }

    /// Whether `test` is true of any cell, given with its index. It stops at the first.
    #[inline(always)]
    pub fn any(
        &self,
        py: Python<'py>,
        deadline: Deadline,
        mut test: impl FnMut(usize, &Cell<'py>) -> PyResult<bool>,
    ) -> PyResult<bool> {
        // A loop for each kind of row takes half the time of one loop that calls `get`.
        macro_rules! any_of {
            ($len:expr, |$index:ident| $cell:expr) => {
                for $index in 0..$len {
                    deadline.check_signals(py, $index)?;
                    if test($index, &$cell)? {
                        return Ok(true);
                    }
                }
            };
        }
        match self {
            Self::List(list) => any_of!(list.len(), |at| {
                with_list_items(list, |items| items.get(at).map(Cell::of))
                    .ok_or_else(out_of_range)?
            }),
            Self::Tuple(items) => any_of!(items.len(), |at| Cell::of(&items[at])),
            Self::Packed(packed) => any_of!(packed.len(), |at| packed_cell(packed, at)?),
            Self::Other(row) => any_of!(row.len()?, |at| Cell::Object(row.get_item(at)?)),
        }
        Ok(false)
    }

    /// Gives `visit` the cells in order, as a cell and how many times in a row it comes. Most of a
    /// board is empty, so that takes a few calls for each row. Two runs that meet may be equal.
    #[inline(always)]
    pub fn for_each_run(
        &self,
        py: Python<'py>,
        deadline: Deadline,
        mut visit: impl FnMut(&Cell<'py>, usize) -> PyResult<()>,
    ) -> PyResult<()> {
        let (mut first, mut runs) = (0, 0);
        let mut visit = |cell: &Cell<'py>, len| {
            runs += 1;
            deadline.check_signals(py, runs)?;
            visit(cell, len).map(|()| len)
        };
        match self {
            Self::List(list) => {
                while let Some((item, len)) = with_list_items(list, |items| run_at(items, first)) {
                    first += visit(&Cell::Object(item), len)?;
                }
            }
            Self::Tuple(items) => {
                while let Some((item, len)) = run_at(items, first) {
                    first += visit(&Cell::Object(item), len)?;
                }
            }
            Self::Packed(packed) => {
                while first < packed.len() {
                    first += match packed.scalar(first) {
                        Some(scalar) => {
                            visit(&Cell::Scalar(scalar), packed.repeats(first, MAX_RUN))
                        }
                        // Such a cell is a run by itself, as it may be a NaN, which differs from
                        // another with the same bytes.
                        None => visit(&Cell::Object(packed.object(first)?), 1),
                    }?;
                }
            }
            Self::Other(row) => {
                for item in row.try_iter()? {
                    visit(&Cell::Object(item?), 1)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn packed_cell<'py>(packed: &Packed<'_, 'py>, index: usize) -> PyResult<Cell<'py>> {
    match packed.scalar(index) {
        Some(scalar) => Ok(Cell::Scalar(scalar)),
        None => packed.object(index).map(Cell::Object),
    }
}

/// Calls `read` with the cells of `row`, which may be an array of one axis too.
#[inline(always)]
pub fn with_cells<'py, T>(row: &Bound<'py, PyAny>, read: impl FnOnce(Cells<'_, 'py>) -> T) -> T {
    let cells = Cells::of(row);
    let array = if matches!(cells, Cells::Other(_)) { Array::of(row) } else { None };
    read(array.as_ref().and_then(Array::line).map_or(cells, Cells::Packed))
}

/// `list[index]`. PyO3's own `get_item` calls into Python, which takes several times as long.
#[inline(always)]
pub fn list_item<'py>(list: &Bound<'py, PyList>, index: usize) -> PyResult<Bound<'py, PyAny>> {
    with_list_items(list, |items| items.get(index).cloned()).ok_or_else(out_of_range)
}

#[cold]
fn out_of_range() -> PyErr {
    PyIndexError::new_err("list index out of range")
}

/// Lends `read` the items of a list. It must run no Python code, which could change the list.
#[inline(always)]
pub fn with_list_items<'py, T>(
    list: &Bound<'py, PyList>,
    read: impl FnOnce(&[Bound<'py, PyAny>]) -> T,
) -> T {
    with_critical_section(
        list,
        #[inline(always)]
        || {
            // SAFETY: no other thread can change the list in its critical section, and a `Bound`
            // has the layout of the pointer that it owns. Only an empty list can lack its array of
            // items.
            read(unsafe {
                let items = (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item;
                if items.is_null() {
                    &[]
                } else {
                    std::slice::from_raw_parts(items.cast(), list.len())
                }
            })
        },
    )
}

/// The item at `first`, and how many times in a row that very object comes, up to [`MAX_RUN`].
#[inline(always)]
fn run_at<'py>(items: &[Bound<'py, PyAny>], first: usize) -> Option<(Bound<'py, PyAny>, usize)> {
    const POINTER_BYTES: usize = size_of::<Bound<PyAny>>();

    let (item, later) = items.get(first..)?.split_first()?;
    let mut len = 1;
    if later.first().is_some_and(|next| next.is(item)) {
        let items = &items[first..items.len().min(first + MAX_RUN)];
        // SAFETY: the items are pointers, whose bytes are all initialised.
        let bytes =
            unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) };
        len += periodic_len(bytes, POINTER_BYTES) / POINTER_BYTES;
    }
    Some((item.clone(), len))
}
