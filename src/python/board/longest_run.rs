//! The Gomoku post's run lengths, for any Python values.

use pyo3::prelude::*;

use crate::python::support::args::Arg;
use crate::python::support::cells::{Cell, with_cells};
use crate::python::support::interrupts::Deadline;

/// The length of the longest run of equal `items`, or of `value` if given; 0 if there is none.
///
/// `None` is a value like any other.
///
/// >>> longest_run("aabbbc"), longest_run("aabbbc", "a"), longest_run("aabbbc", None)
/// (3, 2, 0)
#[pyfunction]
#[pyo3(signature = (items, value = Arg::Omitted))]
pub fn longest_run<'py>(items: &Bound<'py, PyAny>, value: Arg<'py>) -> PyResult<usize> {
    let (py, value) = (items.py(), value.or(None, |value| Ok(Some(Cell::Object(value.clone()))))?);
    let (mut longest, mut len) = (0, 0);
    let (mut first_of_run, mut is_wanted) = (None::<Cell>, false);
    let add = |item: &Cell<'py>, times| {
        // Like `groupby`, `equals` takes an object to equal itself, even a NaN.
        if !first_of_run.as_ref().map_or(Ok(false), |first| first.equals(py, item))? {
            is_wanted = value.as_ref().map_or(Ok(true), |value| item.compares_equal(py, value))?;
            (first_of_run, len) = (Some(item.clone()), 0);
        }
        len += times;
        if is_wanted {
            longest = longest.max(len);
        }
        Ok(())
    };
    with_cells(items, |cells| cells.for_each_run(py, Deadline::NONE, add))?;
    Ok(longest)
}
