//! What the marks of a user's grid mean. Each is a stone or known to be empty, or else an error.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::gomoku::Stone;
use crate::python::support::args::{Arg, Optional, show, wrong_type};
use crate::python::support::cells::Cell;
use crate::python::support::packed::Scalar;

/// The most marks that are taken from `empty`, which could be an endless iterator.
const MAX_EMPTY_MARKS: usize = 1 << 16;

pub struct Legend<'py> {
    /// Black's mark, White's, and then those of an empty point.
    marks: Vec<Cell<'py>>,
    /// Whether the next unknown mark is the empty one, as the caller named none.
    awaits_empty: bool,
}

impl<'py> Legend<'py> {
    pub fn new(py: Python<'py>, stones: [Arg<'py>; 2], empty: Optional<'_, 'py>) -> PyResult<Self> {
        let mut marks = Vec::new();
        for (stone, default) in stones.iter().zip([1, -1]) {
            let default = Cell::Scalar(Scalar::Whole(default));
            marks.push(stone.or(default, |mark| Ok(Cell::Object(mark.clone())))?);
        }
        if let Some(empty) = empty {
            let refuse = |_| wrong_type("empty", "a collection of marks, such as [0]", empty);
            for mark in empty.try_iter().map_err(refuse)?.take(MAX_EMPTY_MARKS) {
                marks.push(Cell::Object(mark?));
            }
        }
        for (index, name) in ["black", "white"].into_iter().enumerate() {
            for (other, mark) in marks.iter().enumerate().skip(index + 1) {
                if are_equal(py, &marks[index], mark)? {
                    let (other, mark) =
                        (if other == 1 { "white" } else { "empty" }, show(&mark.to_object(py)?));
                    let fault = format!("{name} and {other} must differ, not both be {mark}");
                    return Err(PyValueError::new_err(fault));
                }
            }
        }
        Ok(Self { marks, awaits_empty: empty.is_none() })
    }

    /// What stands on a cell.
    #[inline]
    pub fn stone(&mut self, py: Python<'py>, cell: &Cell<'py>) -> PyResult<Option<Stone>> {
        // Most grids repeat the same few objects or numbers.
        let index = match self.marks.iter().take(3).position(|mark| mark.is(cell)) {
            Some(index) => index,
            None => self.find(py, cell)?,
        };
        Ok(Stone::ALL.get(index).copied())
    }

    fn find(&mut self, py: Python<'py>, cell: &Cell<'py>) -> PyResult<usize> {
        // The empty marks come last and are tried first, as most cells are empty.
        for (index, mark) in self.marks.iter_mut().enumerate().rev() {
            if are_equal(py, cell, mark)? {
                mark.clone_from(cell);
                return Ok(index);
            }
        }
        if !std::mem::take(&mut self.awaits_empty) {
            let marks = self.marks.iter().take(6).chain([cell]);
            let marks: Vec<_> = marks.map(|mark| mark.to_object(py)).try_collect()?;
            let [black, white] = [0, 1].map(|index| show(&marks[index]));
            let others = marks[2..].iter().map(show).join(" and ");
            return Err(PyValueError::new_err(format!(
                "rows hold the marks {others} besides black={black} and white={white}: pass your \
                 stones' marks as black= and white=, or all those of an empty point as empty=[...]"
            )));
        }
        self.marks.push(cell.clone());
        Ok(2)
    }
}

/// Python's `==`, except that one NaN equals another. An array of floats may use NaN for an empty
/// point.
fn are_equal<'py>(py: Python<'py>, a: &Cell<'py>, b: &Cell<'py>) -> PyResult<bool> {
    let is_nan = |cell: &Cell| match cell {
        Cell::Object(object) if cell.scalar().is_none() && !object.is_instance_of::<PyString>() => {
            object.ne(object)
        }
        _ => Ok(false),
    };
    Ok(a.equals(py, b)? || is_nan(a)? && is_nan(b)?)
}
