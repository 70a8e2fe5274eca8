//! The native half of `solve`.

use pyo3::prelude::*;

use super::problem::{board_size, read_problem};
use crate::python::support::args::{self, Optional};
use crate::python::support::interrupts::{Deadline, detached_with};
use crate::python::support::objects::int_tuple_by;
use crate::queens::{self, MAX_SOLVE_SIZE};

/// `queens_rs.solve`, without its defaults.
#[pyfunction]
pub fn solve<'py>(
    num: &Bound<'py, PyAny>,
    fixed: Optional,
    blocked: Optional,
    seed: Optional,
    timeout: Optional,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, seed) = (num.py(), seed.map(args::seed).transpose()?);
    let deadline = Deadline::after(timeout)?;
    let problem = read_problem(board_size("num", num, MAX_SOLVE_SIZE)?, fixed, blocked, deadline)?;
    let cols =
        detached_with(py, deadline, |_| Ok(false), |cancel| queens::solve(&problem, seed, cancel))?;
    cols.map(|cols| int_tuple_by(py, &cols, deadline)).transpose()
}
