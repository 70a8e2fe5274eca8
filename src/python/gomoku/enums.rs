//! `Stone` and `Rule` to and from the members of their Python enums.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::gomoku::{Rule, Stone};
use crate::python::support::args::{show, wrong_type};
use crate::python::support::vocabulary::{RULE, STONE, cached};

/// A Rust enum that Python sees as an `Enum` whose values are the lower-case names.
pub trait Named: Copy + PartialEq + 'static {
    const CLASS: &str;
    const ALL: &[Self];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|item| item.name() == name)
    }

    /// A member, or its lower-case name. A member is a `str` that holds its name.
    fn parse(argument: &str, value: &Bound<PyAny>) -> PyResult<Self> {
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
    ($type:ident, $class:ident) => {
        impl Named for $type {
            const CLASS: &str = stringify!($type);
            const ALL: &[Self] = &$type::ALL;

            fn name(self) -> &'static str {
                $type::name(self)
            }
        }

        impl<'py> IntoPyObject<'py> for $type {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
                let member = |item: &Self| $class.get(py)?.call1((item.name(),)).map(Bound::unbind);
                let members = cached(py, &MEMBERS, || Self::ALL.iter().map(member).collect())?;
                Ok(members[self as usize].bind(py).clone())
            }
        }
    };
}

named!(Stone, STONE);
named!(Rule, RULE);
