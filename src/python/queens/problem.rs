//! The one place where `num`, `fixed`, `blocked` and `unique` are read and checked.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::placement::Placement;
use super::squares::{BLOCKED, for_each_square};
use crate::python::support::args::{Optional, integer, show};
use crate::python::support::interrupts::{Deadline, check_signals, detached};
use crate::python::support::objects::{int_tuple, tuple};
use crate::queens::{MAX_SEARCH_SIZE, Problem, Queen};

/// The side of a queens board. Like `range`, it takes a negative number for 0.
#[pyfunction]
#[pyo3(signature = (name, value, limit = MAX_SEARCH_SIZE))]
pub fn board_size(name: &str, value: &Bound<PyAny>, limit: usize) -> PyResult<usize> {
    match integer(name, value)? {
        ..=0 => Ok(0),
        size if size <= limit as i64 => Ok(size as usize),
        _ => Err(PyValueError::new_err(format!(
            "{name} must be at most {limit}, not {}",
            show(value)
        ))),
    }
}

/// A board of `size` with the squares that a call's arguments name.
pub fn read_problem(
    size: usize,
    fixed: Optional,
    blocked: Optional,
    deadline: Deadline,
) -> PyResult<Problem> {
    let mut problem = Problem::new(size);
    if let Some(fixed) = fixed {
        for [row, col] in Placement::read_fixed(fixed, size..=size, deadline)?.queens {
            problem.fix((row as usize, col as usize))?;
        }
    }
    if let Some(blocked) = blocked {
        for_each_square(BLOCKED, blocked, size, deadline, |square| Ok(problem.block(square)?))?;
    }
    Ok(problem)
}

/// The arguments that decide the answer of a count or a listing.
#[pyclass(name = "Problem", module = "queens_rs._native", frozen)]
pub struct PyProblem(pub Problem);

#[pymethods]
impl PyProblem {
    #[new]
    fn new(
        num: &Bound<PyAny>,
        fixed: Optional,
        blocked: Optional,
        unique: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let size = board_size("num", num, MAX_SEARCH_SIZE)?;
        let problem = read_problem(size, fixed, blocked, Deadline::NONE)?;
        if !unique.is_truthy()? {
            return Ok(Self(problem));
        }
        problem.up_to_symmetry().map(Self).ok_or_else(|| {
            PyValueError::new_err(
                "unique cannot be combined with fixed or blocked, which break the board's symmetry",
            )
        })
    }

    #[getter]
    fn num(&self) -> usize {
        self.0.size()
    }

    /// `(row, col)` pairs, sorted and distinct.
    #[getter]
    fn fixed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        pairs(py, &detached(py, |cancel| self.0.fixed(cancel))?)
    }

    /// `(row, col)` pairs, sorted and distinct.
    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        pairs(py, &detached(py, |cancel| self.0.blocked(cancel))?)
    }

    #[getter]
    fn unique(&self) -> bool {
        self.0.is_unique()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.num(), self.fixed(py)?, self.blocked(py)?, self.unique());
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }
}

fn pairs<'py>(py: Python<'py>, squares: &[Queen]) -> PyResult<Bound<'py, PyAny>> {
    let items = squares.iter().enumerate().map(|(position, square)| {
        check_signals(py, position)?;
        int_tuple(py, square)
    });
    tuple(py, items)
}
