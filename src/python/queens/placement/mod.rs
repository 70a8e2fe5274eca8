//! The one reader of placements: a column for each row, squares, or a grid.

mod grid;
mod marks;

use std::ops::RangeInclusive;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::memory::{try_push, try_with_capacity};
use crate::python::queens::squares::{
    FIXED, Name, PLACEMENT, items, off_board, on_board, pair_in_array, read_pair,
};
use crate::python::support::args::{integer, is_tuple_or_list, require_positions, small_int};
use crate::python::support::cells::{Cell, Cells};
use crate::python::support::interrupts::Deadline;
use crate::python::support::packed::{Array, Scalar};
use crate::queens::{MAX_SOLVE_SIZE, Queen, Square};

/// How a placement was written, and with how many items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Columns(usize),
    Grid(usize),
    /// `vacant_rows` reaches as far as the last row that a mapping gives as `None`.
    Squares {
        len: usize,
        vacant_rows: usize,
    },
}

impl Form {
    pub fn len(self) -> usize {
        let (Self::Columns(len) | Self::Grid(len) | Self::Squares { len, .. }) = self;
        len
    }

    /// The rows that it has, unless it only names squares.
    pub fn size(self) -> Option<usize> {
        (!matches!(self, Self::Squares { .. })).then_some(self.len())
    }

    /// How many rows it shows the board to have, apart from where its queens stand.
    pub fn rows_named(self) -> usize {
        let (Self::Columns(rows) | Self::Grid(rows) | Self::Squares { vacant_rows: rows, .. }) =
            self;
        rows
    }
}

/// Gives `visit` the row and column of each queen, which may lie on no board at all.
#[inline]
pub fn for_each_queen(
    name: &Name,
    placement: &Bound<PyAny>,
    max_len: usize,
    deadline: Deadline,
    mut visit: impl FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<Form> {
    let py = placement.py();
    let within_limit = |len| if len <= max_len { Ok(len) } else { Err(too_long(name, max_len)) };
    let array = if is_tuple_or_list(placement) { None } else { Array::of(placement) };
    let columns = match array.as_ref().map(|array| (array, array.shape())) {
        Some((array, &[len])) if len > 0 && array.has_integers() => array.line().map(Cells::Packed),
        Some((array, &[len, 2])) if array.has_integers() => {
            for row in 0..within_limit(len)? {
                deadline.check_signals(py, row)?;
                visit(pair_in_array(name, array, row)?)?;
            }
            return Ok(Form::Squares { len, vacant_rows: 0 });
        }
        Some((array, &[len, width])) if len > 0 && width != 2 => {
            return grid::read_array(py, name.whole, array, deadline, &mut visit).map(Form::Grid);
        }
        _ => Some(Cells::of(placement)).filter(|cells| {
            is_tuple_or_list(placement)
                && cells.len().is_ok_and(|len| len > 0)
                && cells.object(0).is_ok_and(|first| is_a_column(&first))
        }),
    };
    let Some(columns) = columns else {
        return for_each_queen_by_iterating(name, placement, max_len, deadline, &mut visit);
    };
    let len = within_limit(columns.len()?)?;
    columns.any(
        py,
        deadline,
        #[inline(always)]
        |row, cell| {
            if let Some(col) = column(py, name, cell)? {
                visit([row as i64, col])?;
            }
            Ok(false)
        },
    )?;
    Ok(Form::Columns(len))
}

/// [`for_each_queen`] for any iterable. Its first item shows which form it has.
fn for_each_queen_by_iterating(
    name: &Name,
    placement: &Bound<PyAny>,
    max_len: usize,
    deadline: Deadline,
    visit: &mut dyn FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<Form> {
    const FORMS: &str = "columns, (row, col) pairs or the rows of a grid";

    let (py, lines) = (placement.py(), grid::lines(name.whole, FORMS, placement)?);
    let (items, is_mapping) = items(name, FORMS, lines.as_ref().unwrap_or(placement))?;
    let mut items = items.peekable();
    let first = items.peek().and_then(|first| first.as_ref().ok()).filter(|_| !is_mapping);
    let by_rows = first.is_some_and(is_a_column);
    let is_grid = !by_rows && first.is_some_and(grid::is_a_row);
    if by_rows || is_grid {
        require_positions(name.whole, placement)?;
    }
    if is_grid {
        return grid::read_rows(py, name.whole, items, deadline, visit).map(Form::Grid);
    }
    let (mut len, mut vacant_rows) = (0, 0);
    for item in items {
        deadline.check_signals(py, len)?;
        let item = item?;
        if len == max_len {
            return Err(too_long(name, max_len));
        }
        if by_rows {
            column(py, name, &Cell::Object(item))?
                .map(|col| visit([len as i64, col]))
                .transpose()?;
        } else if is_mapping && item.get_item(1)?.is_none() {
            let row = integer(name.row, &item.get_item(0)?)?.clamp(-1, max_len as i64);
            vacant_rows = vacant_rows.max((row + 1) as usize);
        } else {
            visit(read_pair(name, &item)?)?;
        }
        len += 1;
    }
    Ok(if by_rows { Form::Columns(len) } else { Form::Squares { len, vacant_rows } })
}

/// Whether the first item of a placement is the column of a queen, or `None`.
fn is_a_column(first: &Bound<PyAny>) -> bool {
    // A tensor of one number has `__len__` too, but it raises.
    small_int(first).is_some() || first.is_none() || first.len().is_err()
}

/// The column of a row's queen, if it has one.
#[inline(always)]
fn column<'py>(py: Python<'py>, name: &Name, cell: &Cell<'py>) -> PyResult<Option<i64>> {
    match cell {
        Cell::Scalar(Scalar::Whole(col)) => Ok(Some(*col)),
        Cell::Object(col) if col.is_none() => Ok(None),
        Cell::Object(col) => integer(name.col, col).map(Some),
        Cell::Scalar(Scalar::Letter(_)) => integer(name.col, &cell.to_object(py)?).map(Some),
    }
}

#[cold]
fn too_long(name: &Name, max_len: usize) -> PyErr {
    let limit = format!("{max_len} rows, and at most {max_len} queens");
    PyValueError::new_err(format!("{} must have at most {limit}", name.whole))
}

/// The square of a queen, who must be on a board of this `size`.
#[inline]
pub fn queen_on_board(name: &Name, queen: [i64; 2], size: usize) -> PyResult<Square> {
    on_board(queen, size).ok_or_else(|| {
        let ([row, col], name) = (queen, name.whole);
        let advice = if col == -1 { ". For a row without a queen, write None" } else { "" };
        off_board(format_args!("the queen at row {row}, column {col} in {name}"), size, advice)
    })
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
        /// Room for the queens of most boards, which spares the list from growing step by step.
        const USUAL_QUEENS: usize = 128;

        let (mut queens, mut stray) = (try_with_capacity(USUAL_QUEENS)?, None);
        let form = for_each_queen(
            name,
            placement,
            MAX_SOLVE_SIZE,
            deadline,
            #[inline(always)]
            |queen| {
                match on_board(queen, MAX_SOLVE_SIZE) {
                    Some((row, col)) => try_push(&mut queens, [row as u32, col as u32])?,
                    None => stray = stray.or(Some(queen)),
                }
                Ok(())
            },
        )?;
        Ok(Self { queens, form, stray })
    }

    /// A placement that must lie on some board.
    pub fn read_on_some_board(placement: &Bound<PyAny>) -> PyResult<Self> {
        let read = Self::read(PLACEMENT, placement, Deadline::NONE)?;
        read.check_on_board(PLACEMENT, MAX_SOLVE_SIZE)?;
        Ok(read)
    }

    /// A `fixed` argument, for a board whose size is among `sizes`.
    pub fn read_fixed(
        fixed: &Bound<PyAny>,
        sizes: RangeInclusive<usize>,
        deadline: Deadline,
    ) -> PyResult<Self> {
        let (least, limit) = sizes.into_inner();
        let read = Self::read(FIXED, fixed, deadline)?;
        match (read.form, &read.queens[..]) {
            (Form::Columns(2), [[_, first], [_, second]]) => Err(PyTypeError::new_err(format!(
                "fixed=({first}, {second}) could be one square or two rows: write \
                 [({first}, {second})] for the square, or {{0: {first}, 1: {second}}} for the rows"
            ))),
            (Form::Grid(rows), _) if !(least..=limit).contains(&rows) => {
                Err(PyValueError::new_err(format!(
                    "fixed is a grid of {rows} rows, but the board has {least}"
                )))
            }
            (Form::Columns(rows), _) if rows > limit => Err(PyValueError::new_err(format!(
                "fixed has a column for {rows} rows, but the board has {limit}"
            ))),
            _ => read.check_on_board(FIXED, limit).map(|()| read),
        }
    }

    pub fn check_on_board(&self, name: &Name, size: usize) -> PyResult<()> {
        let beyond = || self.queens.iter().find(|&&[row, col]| row.max(col) as usize >= size);
        let off_board = self.stray.or_else(|| beyond().map(|queen| queen.map(i64::from)));
        off_board.map_or(Ok(()), |queen| queen_on_board(name, queen, size).map(drop))
    }
}
