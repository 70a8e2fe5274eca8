//! A count's jobs, for the Python side to run, record and hand out.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::problem::PyProblem;
use super::simd::level;
use crate::python::support::interrupts::{Deadline, detached, detached_with};
use crate::queens::{Jobs, MAX_COUNTED_ROWS, Split, ThreadedCount};

/// The numbered jobs of one count.
#[pyclass(name = "Jobs", module = "queens_rs._native", frozen)]
pub struct PyJobs(Jobs);

impl PyJobs {
    fn within_limit(jobs: Option<Jobs>) -> PyResult<Self> {
        jobs.map(Self).ok_or_else(|| {
            PyValueError::new_err(format!(
                "num must leave at most {MAX_COUNTED_ROWS} rows without a fixed queen to be \
                 counted, unless the constraints are so tight that a core would take under about twelve days"
            ))
        })
    }
}

#[pymethods]
impl PyJobs {
    /// The jobs of a count, divided in the quickest way.
    #[new]
    fn new(py: Python, problem: &PyProblem) -> PyResult<Self> {
        Self::within_limit(detached(py, |cancel| Jobs::quickest(&problem.0, cancel))?)
    }

    /// The jobs that a checkpoint or a task names, or None if this release cannot make them.
    #[staticmethod]
    fn rebuild(
        problem: &PyProblem,
        split: &Bound<PyAny>,
        job_count: &Bound<PyAny>,
    ) -> PyResult<Option<Self>> {
        let number = split.extract().ok();
        let Some(split) = number.and_then(|number| Split::numbered(number, &problem.0)) else {
            return Ok(None);
        };
        let jobs = detached(job_count.py(), |cancel| Jobs::new(&problem.0, split, cancel))?;
        let jobs = Self::within_limit(jobs)?;
        Ok(job_count.eq(jobs.job_count())?.then_some(jobs))
    }

    /// The number of the split.
    #[getter]
    fn split(&self) -> u32 {
        self.0.split() as u32
    }

    /// The number of jobs.
    #[getter]
    fn job_count(&self) -> u64 {
        self.0.job_count()
    }

    /// What the count of all the jobs must be divided by, to give the answer.
    #[getter]
    fn divisor(&self) -> u128 {
        self.0.divisor()
    }

    /// The count of the jobs from `start` to before `stop`.
    ///
    /// Many times a second, `report` gets the first job that is not done and the count of those
    /// before it; if it raises, the run stops.
    #[pyo3(signature = (start, stop, threads, report = None))]
    fn run(
        &self,
        py: Python,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<u128> {
        if start > stop || stop > self.0.job_count() {
            return Err(PyValueError::new_err(format!("there are no jobs {start} to {stop}")));
        }
        let count = ThreadedCount::new(&self.0, start..stop);
        let tick = |py: Python| match &report {
            Some(report) => report.call1(py, count.progress()).map(|_| false),
            None => Ok(false),
        };
        detached_with(py, Deadline::NONE, tick, |cancel| count.run(threads, level(), cancel))
    }
}
