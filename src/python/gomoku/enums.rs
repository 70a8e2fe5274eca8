//! `Stone` and `Rule` as real `enum.Enum` classes, whose members are strings too.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyString};

use crate::gomoku::{Rule, Stone};
use crate::python::args::{show, wrong_type};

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
            options.set_item("type", py.get_type::<PyString>())?;
            let arguments = (Self::CLASS, names.collect_vec());
            let class = py.import("enum")?.call_method("Enum", arguments, Some(&options))?;
            class.setattr("__doc__", Self::DOC)?;
            // Before Python 3.11, the `str` in a member would take over its formatting.
            let format = py.eval(c"lambda self, spec: format(str(self), spec)", None, None)?;
            class.setattr("__format__", format)?;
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

named!(
    Stone,
    "A stone or its player. It equals its name, 'black' or 'white', which can stand in for it."
);
named!(Rule, "What counts as a win. It equals its lower-case name, which can stand in for it.");

pub fn export(module: &Bound<PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("Stone", Stone::members(py)?[0].bind(py).get_type())?;
    module.add("Rule", Rule::members(py)?[0].bind(py).get_type())
}
