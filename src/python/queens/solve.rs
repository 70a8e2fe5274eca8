//! The native half of `solve`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::problem::{board_size, read_problem};
use crate::python::interrupts::{Deadline, detached_with};
use crate::python::objects::int_tuple_by;
use crate::queens::{self, MAX_SOLVE_SIZE};

/// `queens_rs.solve`, once `seed` and `timeout` are checked.
#[pyfunction]
pub fn solve<'py>(
    num: &Bound<PyAny>,
    fixed: &Bound<'py, PyAny>,
    blocked: &Bound<PyAny>,
    seed: Option<u64>,
    timeout: f64,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = fixed.py();
    let timeout = Duration::try_from_secs_f64(timeout).ok();
    let deadline = Deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
    let problem = read_problem(board_size("num", num, MAX_SOLVE_SIZE)?, fixed, blocked, deadline)?;
    let cols =
        detached_with(py, deadline, |_| Ok(()), |watch| queens::solve(&problem, seed, watch))?;
    cols.map(|cols| int_tuple_by(py, &cols, deadline)).transpose()
}
