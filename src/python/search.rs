//! The listing search as a Python iterator of batches.

use fearless_simd::Level;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::args::integer;
use super::interrupts::{breathe, detached};
use super::objects::{int_tuple, tuple};
use super::squares::searchable;
use crate::queens::{Puzzle, Solutions, Watch};

/// Spreads the cost of a call over many solutions, while their tuples still fit in the cache.
const CELLS_PER_BATCH: usize = 1 << 12;

/// Yields batches of solutions, in lexicographic order.
#[pyclass(module = "queens_rs._native")]
pub struct Search(Solutions);

impl Search {
    fn next_batch(&mut self, py: Python) -> PyResult<Vec<u32>> {
        // Beside a busy thread, getting the interpreter back takes longer than most batches do.
        // So the search first gets a moment without giving it up.
        let mut moment = 0..16;
        match self.0.next_batch(CELLS_PER_BATCH, &mut Watch::new(&mut || moment.next().is_none())) {
            Ok(cells) => Ok(cells),
            Err(_) => detached(py, |watch| self.0.next_batch(CELLS_PER_BATCH, watch)),
        }
    }
}

#[pymethods]
impl Search {
    /// Whole boards.
    #[new]
    fn new(
        num: usize,
        fixed: &Bound<PyAny>,
        blocked: &Bound<PyAny>,
        unique: bool,
    ) -> PyResult<Self> {
        let puzzle = searchable(num, fixed, blocked, unique)?;
        Ok(Self(if unique {
            Solutions::unique(Level::new(), puzzle)?
        } else {
            Solutions::new(Level::new(), puzzle)
        }))
    }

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
        Ok(Self(Solutions::new(Level::new(), puzzle)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let cells = self.next_batch(py)?;
        if cells.is_empty() {
            return Ok(None);
        }
        tuple(py, cells.chunks(self.0.height()).map(|solution| int_tuple(py, solution))).map(Some)
    }

    /// The next batch as one byte for each queen; empty at the end.
    fn next_bytes<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let cells = self.next_batch(py)?;
        PyBytes::new_with(py, cells.len(), |bytes| {
            bytes.iter_mut().zip(&cells).for_each(|(byte, &col)| *byte = col as u8);
            Ok(())
        })
    }
}
