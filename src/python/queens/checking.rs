//! `is_solution`, `attacks` and `conflict_counts`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::placement::{Form, Placement};
use super::problem::board_size;
use super::squares::{BLOCKED, PLACEMENT, for_each_square};
use crate::cancel::CancelToken;
use crate::memory::try_to_vec;
use crate::python::support::args::{Optional, integer, show};
use crate::python::support::interrupts::{Deadline, briefly_attached, check_signals};
use crate::python::support::objects::{int_tuple, list, tuple};
use crate::queens::{self, Attacks, MAX_SOLVE_SIZE, Queen};

/// Whether `placement`, in any form that `attacks` takes, solves the board of its own length.
///
/// It must also have `size` rows, if that is given, and obey `fixed` and `blocked` as in `solve`.
/// If those show the board to be larger than the placement, it is no solution.
/// Columns count from 0, so `[2, 4, 1, 3]` is no solution.
/// It takes linear time. An empty placement is no solution, as `queens(0)` yields none.
///
/// >>> is_solution((1, 3, 0, 2)), is_solution([0, 1, 2, 3]), is_solution((1, 3, 0, 2), size=8)
/// (True, False, False)
#[pyfunction]
#[pyo3(
    signature = (placement, *, size = None, fixed = None, blocked = None),
    text_signature = "(placement, *, size=None, fixed=(), blocked=())"
)]
pub fn is_solution(
    placement: &Bound<PyAny>,
    size: Optional,
    fixed: Optional,
    blocked: Optional,
) -> PyResult<bool> {
    let size = size.map(|size| board_size("size", size, MAX_SOLVE_SIZE)).transpose()?;
    let Placement { queens, form, stray } = Placement::read(PLACEMENT, placement, Deadline::NONE)?;
    let cols = briefly_attached(placement.py(), |cancel| queens::as_solution(&queens, cancel))?;
    let is_full = [size, Some(form.len())].into_iter().flatten().all(|size| size == queens.len());
    let mut solves = cols.is_some() && stray.is_none() && is_full;
    let (cols, limit) = (cols.unwrap_or_default(), size.unwrap_or(MAX_SOLVE_SIZE));
    let has_queen = |(row, col): (usize, usize)| cols.get(row) == Some(&(col as u32));
    if let Some(fixed) = fixed {
        let least_size = size.or(form.size()).unwrap_or(0);
        let fixed = Placement::read_fixed(fixed, least_size..=limit, Deadline::NONE)?;
        solves &= fixed.form.rows_named() <= cols.len()
            && fixed.queens.iter().all(|&[row, col]| has_queen((row as usize, col as usize)));
    }
    if let Some(blocked) = blocked {
        for_each_square(BLOCKED, blocked, limit, Deadline::NONE, |(row, col)| {
            solves &= row.max(col) < cols.len() && !has_queen((row, col));
            Ok(())
        })?;
    }
    Ok(solves)
}

/// For each column of `row`, how many queens in the other rows attack that square.
///
/// `placement` has a column or None for each row of the board. It takes linear time. A local search
/// moves the queen of `row` to a column with the least count.
///
/// >>> conflict_counts([1, 3, None, 2], 2)
/// [0, 2, 2, 3]
#[pyfunction]
pub fn conflict_counts<'py>(
    placement: &Bound<'py, PyAny>,
    row: &Bound<PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, read) = (placement.py(), Placement::read(PLACEMENT, placement, Deadline::NONE)?);
    if matches!(read.form, Form::Squares { len: 1.., .. }) {
        return Err(PyTypeError::new_err(
            "placement must have a column or None for each row: squares do not show the board's size",
        ));
    }
    let size = read.form.len();
    read.check_on_board(PLACEMENT, size)?;
    let Some(row) = usize::try_from(integer("row", row)?).ok().filter(|&row| row < size) else {
        return Err(PyValueError::new_err(format!(
            "row must be from 0 and under {size}, not {}: placement needs a column or None for \
             each row of the board",
            show(row)
        )));
    };
    let count =
        |cancel: &mut CancelToken| queens::attackers_of_row(&read.queens, row, size, cancel);
    list(py, briefly_attached(py, count)?)
}

/// Lazily yield each pair of queens that share a row, a column or a diagonal, once.
/// Two queens on one square are such a pair.
///
/// `placement` is a column or None for each row, a `{row: col}` mapping, `(row, col)` pairs, or a
/// square grid: text in which `Q`, `X` or `♛` is a queen, or rows of 0 and 1.
///
/// The result's `len` is the number of pairs still to come, which takes linear time to find.
///
/// >>> list(attacks([0, 2, 2])), len(attacks([0, 2, 2]))
/// ([((0, 0), (2, 2)), ((1, 2), (2, 2))], 2)
#[pyfunction]
pub fn attacks(placement: &Bound<PyAny>) -> PyResult<PyAttacks> {
    let queens = Placement::read_on_some_board(placement)?.queens;
    let count = |cancel: &mut CancelToken| queens::count_attacks(&queens, cancel);
    let to_come = briefly_attached(placement.py(), count)?;
    Ok(PyAttacks { queens, pairs: None, to_come })
}

/// The iterator that `attacks` returns.
#[pyclass(name = "Attacks", module = "queens_rs._native")]
pub struct PyAttacks {
    queens: Vec<Queen>,
    /// The pairs are prepared only when the first is asked for, as a hill climber wants only their
    /// number.
    pairs: Option<Attacks>,
    to_come: u64,
}

#[pymethods]
impl PyAttacks {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        check_signals(py, self.to_come as usize)?;
        if self.pairs.is_none() && self.to_come > 0 {
            let link = |cancel: &mut CancelToken| Attacks::new(try_to_vec(&self.queens)?, cancel);
            (self.pairs, self.queens) = (Some(briefly_attached(py, link)?), Vec::new());
        }
        let Some(pair) = self.pairs.as_mut().and_then(Attacks::next) else { return Ok(None) };
        self.to_come -= 1;
        tuple(py, pair.iter().map(|queen| int_tuple(py, queen))).map(Some)
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.to_come.try_into()?)
    }

    fn __bool__(&self) -> bool {
        self.to_come > 0
    }
}
