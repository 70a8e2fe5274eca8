//! `Stone` and `Rule` as real `enum.Enum` classes, and points as tuples.

use itertools::{Itertools, iproduct};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyString, PyTuple};

use super::args::{coordinate, show, wrong_type};
use super::errors::off_board;
use crate::gomoku::{Point, Rule, Stone};

/// A Rust enum that Python sees as an `Enum` whose values are the lower-case names.
pub trait Named: Copy + PartialEq + 'static {
    const CLASS: &str;
    const DOC: &str;
    const ALL: &[Self];

    fn name(self) -> &'static str;

    fn cache() -> &'static PyOnceLock<Vec<Py<PyAny>>>;

    /// The Python members, in the order of `ALL`.
    fn members(py: Python<'_>) -> PyResult<&'static [Py<PyAny>]> {
        let create = || {
            let names = Self::ALL.iter().map(|item| (item.name().to_uppercase(), item.name()));
            let options = [("module", "queens_rs")].into_py_dict(py)?;
            let arguments = (Self::CLASS, names.collect_vec());
            let class = py.import("enum")?.call_method("Enum", arguments, Some(&options))?;
            class.setattr("__doc__", Self::DOC)?;
            class.try_iter()?.map_ok(Bound::unbind).try_collect()
        };
        Ok(Self::cache().get_or_try_init(py, create)?)
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|item| item.name() == name)
    }

    /// A member, or its lower-case name.
    fn parse(argument: &str, value: &Bound<PyAny>) -> PyResult<Self> {
        if let Some(index) = Self::members(value.py())?.iter().position(|item| value.is(item)) {
            return Ok(Self::ALL[index]);
        }
        let expected = || {
            let names = Self::ALL.iter().map(|item| format!("'{}'", item.name())).join(", ");
            format!("a {} or one of {names}", Self::CLASS)
        };
        let text =
            value.cast::<PyString>().map_err(|_| wrong_type(argument, &expected(), value))?;
        Self::from_name(&text.to_string_lossy()).ok_or_else(|| {
            PyValueError::new_err(format!("{argument} must be {}, not {}", expected(), show(value)))
        })
    }
}

macro_rules! named {
    ($type:ident, $doc:literal) => {
        impl Named for $type {
            const CLASS: &str = stringify!($type);
            const DOC: &str = $doc;
            const ALL: &[Self] = &$type::ALL;

            fn name(self) -> &'static str {
                $type::name(self)
            }

            fn cache() -> &'static PyOnceLock<Vec<Py<PyAny>>> {
                static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
                &MEMBERS
            }
        }

        impl<'py> IntoPyObject<'py> for $type {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Ok(Self::members(py)?[self as usize].bind(py).clone())
            }
        }
    };
}

named!(Stone, "A stone or its player. 'black' and 'white' are accepted wherever one is.");
named!(Rule, "What counts as a win. The lower-case names are accepted wherever one is.");

/// The point that two arguments name. `size` is for the error, if they fit no board at all.
#[inline(always)]
pub fn point(x: &Bound<PyAny>, y: &Bound<PyAny>, size: impl FnOnce() -> usize) -> PyResult<Point> {
    match (coordinate("x", x)?.try_into(), coordinate("y", y)?.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point { x, y }),
        _ => Err(far_off_board(x, y, size())),
    }
}

#[cold]
fn far_off_board(x: &Bound<PyAny>, y: &Bound<PyAny>, size: usize) -> PyErr {
    let point = format!("({}, {})", show(x), show(y));
    off_board(x.py(), format!("{point} is off the board: x and y must be from 1 to {size}"))
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Tree searches ask for the same few hundred tuples all the time.
        const SIDE: i32 = 20;
        static COMMON: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();

        if !(1..=SIDE).contains(&self.x) || !(1..=SIDE).contains(&self.y) {
            return (self.x, self.y).into_pyobject(py);
        }
        let common = COMMON.get_or_try_init(py, || {
            iproduct!(1..=SIDE, 1..=SIDE)
                .map(|point| point.into_pyobject(py))
                .map_ok(Bound::unbind)
                .try_collect()
        })?;
        Ok(common[((self.x - 1) * SIDE + self.y - 1) as usize].bind(py).clone())
    }
}

pub fn export(module: &Bound<PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("Stone", Stone::members(py)?[0].bind(py).get_type())?;
    module.add("Rule", Rule::members(py)?[0].bind(py).get_type())
}
