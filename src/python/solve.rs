//! The native half of `solve`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::interrupts::{Deadline, detached_with};
use super::objects::int_tuple_by;
use super::squares::constrained;
use crate::queens::{self};

/// `queens_rs.solve`, once `num`, `seed` and `timeout` are checked.
#[pyfunction]
pub fn solve<'py>(
    num: usize,
    fixed: &Bound<'py, PyAny>,
    blocked: &Bound<PyAny>,
    seed: Option<u64>,
    timeout: f64,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = fixed.py();
    let timeout = Duration::try_from_secs_f64(timeout).ok();
    let deadline = Deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
    let puzzle = constrained(num, fixed, blocked, deadline)?;
    let cols = detached_with(py, deadline, |_| Ok(()), |watch| queens::solve(puzzle, seed, watch))?;
    cols.map(|cols| int_tuple_by(py, &cols, deadline)).transpose()
}
