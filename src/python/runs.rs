//! The Gomoku post's run lengths, for any Python values.

use itertools::Itertools;
use pyo3::prelude::*;

use super::args::Arg;
use super::interrupts::breathe;

/// The length of the longest run of equal `items`, or of `value` if given; 0 if there is none.
///
/// `None` is a value like any other.
///
/// >>> longest_run("aabbbc"), longest_run("aabbbc", "a"), longest_run("aabbbc", None)
/// (3, 2, 0)
#[pyfunction]
#[pyo3(signature = (items, value = Arg::Omitted))]
#[allow(clippy::result_large_err, reason = "`coalesce` returns a pair of items as its `Err`")]
pub fn longest_run(items: &Bound<PyAny>, value: Arg) -> PyResult<usize> {
    let singles = items.try_iter()?.enumerate().map(|(position, item)| {
        breathe(items.py(), position)?;
        Ok((item?, 1))
    });
    let mut runs = singles.coalesce(|run: PyResult<_>, next| match (run, next) {
        (Ok((first, len)), Ok((item, _))) => match same(&first, &item) {
            Ok(true) => Ok(Ok((first, len + 1))),
            differs => Err((differs.map(|_| (first, len)), Ok((item, 1)))),
        },
        // An error goes out first, so that nothing more is read.
        (Err(error), other) | (other, Err(error)) => Err((Err(error), other)),
    });
    runs.try_fold(0, |longest, run| {
        let (first, len) = run?;
        Ok(if value.or(true, |value| first.eq(value))? { longest.max(len) } else { longest })
    })
}

/// Like `groupby`, this takes an object to equal itself, even a NaN.
fn same(first: &Bound<PyAny>, item: &Bound<PyAny>) -> PyResult<bool> {
    Ok(first.is(item) || first.eq(item)?)
}
