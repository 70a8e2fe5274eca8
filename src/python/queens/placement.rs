//! The functions that take a placement: a column for each row, a grid, or what `fixed` takes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::grid;
use super::problem::board_size;
use super::squares::{for_each_square, items};
use crate::python::args::{Arg, integer, pair, show, small_int, wrong_type};
use crate::python::interrupts::{Deadline, breathe, detached};
use crate::python::objects::{int_tuple, int_tuples, tuple};
use crate::queens::{self, Attacks, MAX_SOLVE_SIZE, Queen};
use crate::watch::try_push;

/// A placement as it was given.
pub struct Placement<'py> {
    pub queens: Vec<Queen>,
    /// The rows that it has, unless it only names squares.
    pub size: Option<usize>,
    /// The first item that lies on no board at all, and is not among `queens`.
    stray: Option<Bound<'py, PyAny>>,
}

impl<'py> Placement<'py> {
    /// Its first item shows which form it has.
    fn read(placement: &Bound<'py, PyAny>) -> PyResult<Self> {
        const FORMS: &str = "columns, (row, col) pairs or a list of rows";

        let mut items = items("placement", FORMS, placement)?.peekable();
        let first = items.peek().and_then(|first| first.as_ref().ok());
        let by_rows = first.is_some_and(|first| small_int(first).is_some() || first.len().is_err());
        if !by_rows && first.is_some_and(grid::is_a_row) {
            if placement.is_instance_of::<PyString>() {
                return Err(wrong_type("placement", FORMS, placement));
            }
            let (queens, size) = grid::read(items)?;
            return Ok(Self { queens, size: Some(size), stray: None });
        }
        let mut read = Self { queens: Vec::new(), size: None, stray: None };
        for (row, item) in items.enumerate() {
            breathe(placement.py(), row)?;
            let item = item?;
            if row == MAX_SOLVE_SIZE {
                let message = format!("placement must have at most {MAX_SOLVE_SIZE} queens");
                return Err(PyValueError::new_err(message));
            }
            read.size = by_rows.then_some(row + 1);
            let (row, col) = if !by_rows {
                let (row, col) = pair("a square of placement", "(row, col)", &item)?;
                (integer("a row of placement", &row)?, integer("a column of placement", &col)?)
            } else if item.is_none() {
                continue;
            } else {
                (row as i64, integer("a column of placement", &item)?)
            };
            if row.min(col) >= 0 && row.max(col) < MAX_SOLVE_SIZE as i64 {
                try_push(&mut read.queens, [row as u32, col as u32])?;
            } else {
                read.stray.get_or_insert(item);
            }
        }
        Ok(read)
    }

    /// The distinct queens of a placement that must lie on some board.
    pub fn read_distinct(placement: &Bound<'py, PyAny>) -> PyResult<Self> {
        let mut read = Self::read(placement)?;
        if let Some(stray) = &read.stray {
            return Err(PyValueError::new_err(format!(
                "{} in placement is off the board: rows and columns must be from 0 and under \
                 {MAX_SOLVE_SIZE}",
                show(stray)
            )));
        }
        let queens = &mut read.queens;
        detached(placement.py(), |watch| queens::drop_repeats(queens, watch))?;
        Ok(read)
    }
}

/// Whether `placement`, in any form that `attacks` takes, solves the board of its own length.
///
/// It must also have `size` rows, if that is given, and obey `fixed` and `blocked` as in `solve`.
/// It takes linear time. An empty placement is no solution, as `queens(0)` yields none.
///
/// >>> is_solution((1, 3, 0, 2)), is_solution([0, 1, 2, 3]), is_solution((1, 3, 0, 2), size=8)
/// (True, False, False)
#[pyfunction]
#[pyo3(
    signature = (placement, *, size = None, fixed = Arg::Omitted, blocked = Arg::Omitted),
    text_signature = "(placement, *, size=None, fixed=(), blocked=())"
)]
pub fn is_solution(
    placement: &Bound<PyAny>,
    size: Option<&Bound<PyAny>>,
    fixed: Arg,
    blocked: Arg,
) -> PyResult<bool> {
    let size = size.map(|size| board_size("size", size, MAX_SOLVE_SIZE)).transpose()?;
    let Placement { queens, size: rows, stray } = Placement::read(placement)?;
    let cols = detached(placement.py(), |watch| queens::as_solution(&queens, watch))?;
    let is_full = [size, rows].into_iter().flatten().all(|size| size == queens.len());
    let mut solves = cols.is_some() && stray.is_none() && is_full;
    let (cols, limit) = (cols.unwrap_or_default(), size.unwrap_or(MAX_SOLVE_SIZE));
    for (name, squares, needs_a_queen) in [("fixed", fixed, true), ("blocked", blocked, false)] {
        if let Arg::Given(squares) = squares {
            for_each_square(name, &squares, limit, Deadline::NONE, |(row, col)| {
                solves &= (cols.get(row) == Some(&(col as u32))) == needs_a_queen;
                Ok(())
            })?;
        }
    }
    Ok(solves)
}

/// Lazily yield each pair of queens that share a row, a column or a diagonal, once.
///
/// `placement` is a column or None for each row, a `{row: col}` mapping, `(row, col)` pairs, or a
/// square grid: strings in which `Q` or `X` is a queen, or rows of 0 and 1.
///
/// >>> list(attacks([0, 2, 2]))
/// [((0, 0), (2, 2)), ((1, 2), (2, 2))]
#[pyfunction]
pub fn attacks(placement: &Bound<PyAny>) -> PyResult<PyAttacks> {
    let queens = Placement::read_distinct(placement)?.queens;
    let pairs = detached(placement.py(), |watch| Attacks::new(queens, watch))?;
    Ok(PyAttacks { pairs, yielded: 0 })
}

/// The size of a placement, unless it only names squares, and its queens as `(row, col)`.
#[pyfunction]
pub fn read_placement<'py>(
    placement: &Bound<'py, PyAny>,
) -> PyResult<(Option<usize>, Bound<'py, PyAny>)> {
    let Placement { queens, size, .. } = Placement::read_distinct(placement)?;
    Ok((size, int_tuples(placement.py(), queens.as_flattened(), 2)?))
}

/// The iterator that `attacks` returns.
#[pyclass(name = "Attacks", module = "queens_rs._native")]
pub struct PyAttacks {
    pairs: Attacks,
    yielded: usize,
}

#[pymethods]
impl PyAttacks {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.yielded = self.yielded.wrapping_add(1);
        breathe(py, self.yielded)?;
        let pair = |[a, b]: [Queen; 2]| tuple(py, [a, b].iter().map(|queen| int_tuple(py, queen)));
        self.pairs.next().map(pair).transpose()
    }
}
