//! The Gomoku post's run lengths, for any Python values.

use pyo3::prelude::*;

use crate::python::args::Arg;
use crate::python::interrupts::breathe;

/// The length of the longest run of equal `items`, or of `value` if given; 0 if there is none.
///
/// `None` is a value like any other.
///
/// >>> longest_run("aabbbc"), longest_run("aabbbc", "a"), longest_run("aabbbc", None)
/// (3, 2, 0)
#[pyfunction]
#[pyo3(signature = (items, value = Arg::Omitted))]
pub fn longest_run(items: &Bound<PyAny>, value: Arg) -> PyResult<usize> {
    let (mut longest, mut len) = (0, 0);
    let (mut first_of_run, mut is_wanted) = (None, false);
    for (position, item) in items.try_iter()?.enumerate() {
        breathe(items.py(), position)?;
        let item = item?;
        if !first_of_run.as_ref().map_or(Ok(false), |first| same(first, &item))? {
            is_wanted = value.or(true, |value| item.eq(value))?;
            (first_of_run, len) = (Some(item), 0);
        }
        len += 1;
        if is_wanted {
            longest = longest.max(len);
        }
    }
    Ok(longest)
}

/// Like `groupby`, this takes an object to equal itself, even a NaN.
fn same(first: &Bound<PyAny>, item: &Bound<PyAny>) -> PyResult<bool> {
    Ok(first.is(item) || first.eq(item)?)
}
