//! The search behind `queens` and `solutions`. It yields batches of solutions, and a Python
//! generator hands them out one by one.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::python::queens::problem::PyProblem;
use crate::python::queens::simd::level;
use crate::python::support::args::integer;
use crate::python::support::interrupts::{briefly_attached, check_signals};
use crate::python::support::objects::Ints;
use crate::queens::{Puzzle, Solutions};

/// The queens in one batch: enough to spread the cost of a call over many solutions, and few enough
/// that their tuples stay in the cache.
const CELLS_PER_BATCH: usize = 1 << 12;

/// Yields batches of solutions, in lexicographic order.
#[pyclass(module = "queens_rs._native")]
pub struct Listing(Solutions, Ints);

impl From<Solutions> for Listing {
    fn from(solutions: Solutions) -> Self {
        Self(solutions, Ints::default())
    }
}

impl Listing {
    fn next_batch(&mut self, py: Python, max_cells: usize) -> PyResult<Vec<u32>> {
        briefly_attached(py, |cancel| self.0.next_batch(max_cells, cancel))
    }
}

#[pymethods]
impl Listing {
    /// The solutions of a whole board, for `solutions`.
    #[new]
    fn new(py: Python, problem: &PyProblem) -> PyResult<Self> {
        briefly_attached(py, |cancel| Solutions::of(level(), &problem.0, cancel)).map(Self::from)
    }

    /// For `queens`: the rows below `prefix`, whose queens may stand anywhere, even off the board.
    /// `blocked` squares are counted from the first row after the prefix.
    #[staticmethod]
    fn below(num: usize, prefix: &Bound<PyList>, blocked: &Bound<PyAny>) -> PyResult<Self> {
        let rows = prefix.len();
        let mut puzzle = Puzzle::rectangle(num.saturating_sub(rows), num)?;
        for (row, col) in prefix.iter().enumerate() {
            check_signals(prefix.py(), row)?;
            puzzle.attack_from_above(rows - row, integer("state", &col)?);
        }
        for square in blocked.try_iter()? {
            puzzle.block(square?.extract()?)?;
        }
        briefly_attached(prefix.py(), |cancel| Solutions::new(level(), puzzle.try_clone()?, cancel))
            .map(Self::from)
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let cells = self.next_batch(py, CELLS_PER_BATCH)?;
        if cells.is_empty() {
            return Ok(None);
        }
        self.1.tuples(py, &cells, self.0.height()).map(Some)
    }

    /// The next batch as one byte for each queen; empty at the end.
    fn next_bytes<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let cells = self.next_batch(py, 4 * CELLS_PER_BATCH)?;
        PyBytes::new_with(py, cells.len(), |bytes| {
            bytes.iter_mut().zip(&cells).for_each(|(byte, &col)| *byte = col as u8);
            Ok(())
        })
    }
}
