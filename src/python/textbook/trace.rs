//! The steps of the textbook's search, for `trace`.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit, intern};

use super::conflict::is_attacked;
use crate::python::support::args::small_int;
use crate::python::support::cells::{Cell, Cells};
use crate::python::support::interrupts::check_signals;
use crate::python::support::objects::{NamedTuples, list, tuple};
use crate::python::support::packed::Scalar;

/// Yields a `Step` for each thing that the search does. It is a loop, because recursion would
/// overflow the stack on a tall board.
#[pyclass(module = "queens_rs._native")]
pub struct Trace {
    num: usize,
    /// The rows of the caller's `state`, whose queens are never removed.
    given_rows: usize,
    /// Whether those hold only integers, so that no step can be part of a reference cycle.
    is_plain: bool,
    state: Py<PyTuple>,
    /// The column to try next in the row below `state`. It is `num` when none is left.
    col: usize,
    /// Whether the last step filled the board, so that the next must announce a solution.
    is_solved: bool,
    steps_taken: usize,
    steps: NamedTuples<4>,
}

#[pymethods]
impl Trace {
    #[new]
    fn new(num: usize, state: Bound<PyTuple>, step: Bound<PyType>) -> PyResult<Self> {
        Ok(Self {
            num,
            given_rows: state.len(),
            is_plain: state.iter().all(|col| small_int(&col).is_some()),
            state: state.unbind(),
            col: 0,
            is_solved: false,
            steps_taken: 0,
            steps: NamedTuples::new(step)?,
        })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.steps_taken = self.steps_taken.wrapping_add(1);
        check_signals(py, self.steps_taken)?;
        let state = self.state.bind(py).clone();
        let (cols, col) = (state.as_slice(), self.col);
        let (kind, row, col) = if std::mem::take(&mut self.is_solved) {
            (intern!(py, "solution"), cols.len() - 1, cols[cols.len() - 1].extract()?)
        } else if col == self.num {
            let [above @ .., last] = cols else { return Ok(None) };
            if cols.len() == self.given_rows {
                return Ok(None);
            }
            let last: usize = last.extract()?;
            self.set_state(py, above, None)?;
            self.col = last + 1;
            (intern!(py, "remove"), above.len(), last)
        } else if is_attacked(py, Cells::Tuple(cols), &Cell::Scalar(Scalar::Whole(col as i64)))? {
            self.col += 1;
            (intern!(py, "reject"), cols.len(), col)
        } else {
            self.set_state(py, cols, Some(col.into_bound_py_any(py)?))?;
            self.is_solved = cols.len() + 1 == self.num;
            self.col = if self.is_solved { self.num } else { 0 };
            (intern!(py, "place"), cols.len(), col)
        };
        let (row, col) = (row.into_bound_py_any(py)?, col.into_bound_py_any(py)?);
        let fields = [kind.as_any(), &row, &col, self.state.bind(py).as_any()];
        self.steps.make(py, fields, self.is_plain).map(Some)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.state)?;
        visit.call(&self.steps.class)
    }
}

impl Trace {
    fn set_state<'py>(
        &mut self,
        py: Python<'py>,
        above: &[Bound<'py, PyAny>],
        added: Option<Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        let len = above.len() + usize::from(added.is_some());
        let col = |row| above.get(row).or(added.as_ref()).cloned().expect("row is under len");
        let state = match self.is_plain {
            true => tuple(py, (0..len).map(|row| Ok(col(row))))?.cast_into()?,
            false => list(py, (0..len).map(col))?.as_sequence().to_tuple()?,
        };
        self.state = state.unbind();
        Ok(())
    }
}
