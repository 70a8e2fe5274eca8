//! The listing search as a Python iterator of batches.

use fearless_simd::Level;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::args::integer;
use super::interrupts::{breathe, detached};
use super::objects::int_tuple;
use crate::queens::{Puzzle, Solutions};

/// Spreads the cost of a call over many solutions, while their tuples still fit in the cache.
const CELLS_PER_BATCH: usize = 1 << 12;

/// Yields lists of solutions, in lexicographic order.
#[pyclass(module = "queens_rs._native")]
pub struct Search {
    solutions: Solutions,
}

#[pymethods]
impl Search {
    /// The rows below `prefix`, whose queens may stand anywhere, even off the board.
    /// `blocked` squares are counted from the first row after the prefix.
    #[staticmethod]
    fn below(num: usize, prefix: &Bound<PyList>, blocked: &Bound<PyAny>) -> PyResult<Self> {
        let rows = prefix.len();
        let mut puzzle = Puzzle::rectangle(num.saturating_sub(rows), num)?;
        for (row, col) in prefix.iter().enumerate() {
            breathe(prefix.py(), row)?;
            puzzle.attack_from_above(rows - row, integer("state", &col)?);
        }
        for square in blocked.try_iter()? {
            puzzle.block(square?.extract()?)?;
        }
        Ok(Self { solutions: Solutions::new(Level::new(), puzzle) })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let cells = detached(py, |watch| self.solutions.next_batch(CELLS_PER_BATCH, watch))?;
        if cells.is_empty() {
            return Ok(None);
        }
        // `list(...)` of a generator may not look at signals by itself.
        py.check_signals()?;
        let tuples = cells.chunks(self.solutions.height()).map(|solution| int_tuple(py, solution));
        PyList::new(py, tuples.collect::<PyResult<Vec<_>>>()?).map(Some)
    }
}
