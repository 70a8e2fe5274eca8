//! The one reader of placements: a column for each row, squares, or a grid.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::grid;
use super::squares::{FIXED, Name, PLACEMENT, items, off_board, on_board, read_pair};
use crate::memory::try_push;
use crate::python::args::{integer, require_positions, small_int};
use crate::python::interrupts::{Deadline, detached};
use crate::queens::{self, MAX_SOLVE_SIZE, Queen, Square};

/// How a placement was written, and with how many items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Columns(usize),
    Grid(usize),
    Squares(usize),
}

impl Form {
    pub fn len(self) -> usize {
        let (Self::Columns(len) | Self::Grid(len) | Self::Squares(len)) = self;
        len
    }

    /// The rows that it has, unless it only names squares.
    pub fn size(self) -> Option<usize> {
        (!matches!(self, Self::Squares(_))).then_some(self.len())
    }
}

/// Gives `visit` the row and column of each queen, which may lie on no board at all. The first
/// item shows which form the placement has.
pub fn for_each_queen(
    name: &Name,
    placement: &Bound<PyAny>,
    max_len: usize,
    deadline: Deadline,
    mut visit: impl FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<Form> {
    const FORMS: &str = "columns, (row, col) pairs or the rows of a grid";

    let lines = grid::lines(name.whole, FORMS, placement)?;
    let (items, is_mapping) = items(name, FORMS, lines.as_ref().unwrap_or(placement))?;
    let mut items = items.peekable();
    let first = items.peek().and_then(|first| first.as_ref().ok()).filter(|_| !is_mapping);
    // A tensor of one number has `__len__` too, but it raises.
    let by_rows = first.is_some_and(|first| small_int(first).is_some() || first.len().is_err());
    let is_grid = !by_rows && first.is_some_and(grid::is_a_row);
    if by_rows || is_grid {
        require_positions(name.whole, placement)?;
    }
    if is_grid {
        return grid::read(name.whole, items, deadline, visit).map(Form::Grid);
    }
    let mut len = 0;
    for item in items {
        deadline.breathe(placement.py(), len)?;
        let item = item?;
        if len == max_len {
            let limit = format!("{max_len} rows, and at most {max_len} queens");
            return Err(PyValueError::new_err(format!("{} must have at most {limit}", name.whole)));
        }
        if by_rows && !item.is_none() {
            visit([len as i64, integer(name.col, &item)?])?;
        } else if !(by_rows || is_mapping && item.get_item(1)?.is_none()) {
            visit(read_pair(name, &item)?)?;
        }
        len += 1;
    }
    Ok(if by_rows { Form::Columns(len) } else { Form::Squares(len) })
}

/// The square of a queen, who must be on a board of this `size`.
pub fn queen_on_board(name: &Name, queen: [i64; 2], size: usize) -> PyResult<Square> {
    let ([row, col], name) = (queen, name.whole);
    let refuse = || off_board(format_args!("the queen at row {row}, column {col} in {name}"), size);
    on_board(queen, size).ok_or_else(refuse)
}

/// A placement as it was given.
pub struct Placement {
    pub queens: Vec<Queen>,
    pub form: Form,
    /// The first queen that lies on no board at all, and is not among `queens`.
    pub stray: Option<[i64; 2]>,
}

impl Placement {
    pub fn read(name: &Name, placement: &Bound<PyAny>, deadline: Deadline) -> PyResult<Self> {
        let (mut queens, mut stray) = (Vec::new(), None);
        let form = for_each_queen(name, placement, MAX_SOLVE_SIZE, deadline, |queen| {
            match on_board(queen, MAX_SOLVE_SIZE) {
                Some((row, col)) => try_push(&mut queens, [row as u32, col as u32])?,
                None => stray = stray.or(Some(queen)),
            }
            Ok(())
        })?;
        Ok(Self { queens, form, stray })
    }

    /// The distinct queens of a placement that must lie on some board.
    pub fn read_distinct(placement: &Bound<PyAny>) -> PyResult<Self> {
        let mut read = Self::read(PLACEMENT, placement, Deadline::NONE)?;
        read.check_on_board(PLACEMENT, MAX_SOLVE_SIZE)?;
        if !matches!(read.form, Form::Columns(_)) {
            detached(placement.py(), |watch| queens::drop_repeats(&mut read.queens, watch))?;
        }
        Ok(read)
    }

    /// The queens of a `fixed` argument, whose rows and columns must be under the `limit`. A grid
    /// must have the board's `size`, if that is known.
    pub fn read_fixed(
        fixed: &Bound<PyAny>,
        limit: usize,
        size: Option<usize>,
        deadline: Deadline,
    ) -> PyResult<Vec<Queen>> {
        let read = Self::read(FIXED, fixed, deadline)?;
        match (read.form, &read.queens[..], size) {
            (Form::Columns(2), [[_, first], [_, second]], _) => Err(PyTypeError::new_err(format!(
                "fixed=({first}, {second}) could be one square or two rows: write \
                 [({first}, {second})] for the square, or {{0: {first}, 1: {second}}} for the rows"
            ))),
            (Form::Grid(rows), _, Some(size)) if rows != size => Err(PyValueError::new_err(
                format!("fixed is a grid of {rows} rows, but the board has {size}"),
            )),
            (Form::Columns(rows), ..) if rows > limit => Err(PyValueError::new_err(format!(
                "fixed has a column for {rows} rows, but the board has {limit}"
            ))),
            _ => read.check_on_board(FIXED, limit).map(|()| read.queens),
        }
    }

    fn check_on_board(&self, name: &Name, size: usize) -> PyResult<()> {
        let mut queens =
            self.stray.into_iter().chain(self.queens.iter().map(|queen| queen.map(i64::from)));
        queens.try_for_each(|queen| queen_on_board(name, queen, size).map(drop))
    }
}
