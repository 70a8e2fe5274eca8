//! A count's jobs, for the Python side to run, record and hand out.

use fearless_simd::Level;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::interrupts::{Deadline, detached, detached_with};
use super::squares::searchable;
use crate::queens::{Jobs, MAX_COUNTED_ROWS, Tally, simd_levels};

/// The numbered jobs of one count.
#[pyclass(name = "Jobs", module = "queens_rs._native", frozen)]
pub struct PyJobs(Jobs);

#[pymethods]
impl PyJobs {
    #[new]
    fn new(
        num: usize,
        fixed: &Bound<PyAny>,
        blocked: &Bound<PyAny>,
        unique: bool,
    ) -> PyResult<Self> {
        let puzzle = searchable(num, fixed, blocked, unique)?;
        let free_rows = puzzle.free_rows().count();
        if free_rows > MAX_COUNTED_ROWS && !puzzle.is_contradictory() {
            return Err(PyValueError::new_err(format!(
                "num must leave at most {MAX_COUNTED_ROWS} rows without a fixed queen to be \
                 counted, not {free_rows}"
            )));
        }
        detached(fixed.py(), |watch| Jobs::new(puzzle, unique, watch)).map(Self)
    }

    /// The number of jobs.
    #[getter]
    fn total(&self) -> u64 {
        self.0.total()
    }

    /// The count of the jobs from `start` to before `stop`.
    ///
    /// Many times a second, `report` gets the first job that is not done and the count of those
    /// before it; if it raises, the run stops. `simd` holds the search to one of `simd_names()`.
    #[pyo3(signature = (start, stop, threads, report = None, simd = None))]
    fn run(
        &self,
        py: Python,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        report: Option<Py<PyAny>>,
        simd: Option<&str>,
    ) -> PyResult<u128> {
        if start > stop || stop > self.0.total() {
            return Err(PyValueError::new_err(format!("there are no jobs {start} to {stop}")));
        }
        let level = simd.map_or(Ok(Level::new()), |wanted| {
            let found = simd_levels().into_iter().find(|&(name, _)| name == wanted);
            found.map(|(_, level)| level).ok_or(PyValueError::new_err("no such instruction set"))
        })?;
        let tally = Tally::new(&self.0, start..stop);
        let tick = |py: Python| match &report {
            Some(report) => report.call1(py, tally.progress()).map(drop),
            None => Ok(()),
        };
        detached_with(py, Deadline::NONE, tick, |watch| tally.run(threads, level, watch))
    }
}

/// The instruction sets that this CPU can run, best first.
#[pyfunction]
pub fn simd_names() -> Vec<&'static str> {
    simd_levels().into_iter().map(|(name, _)| name).collect()
}
