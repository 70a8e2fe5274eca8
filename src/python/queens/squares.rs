//! Arguments that name squares, such as `blocked`.

use std::fmt;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::python::support::args::{integer, is_tuple_or_list, pair, refuse_labels, wrong_type};
use crate::python::support::interrupts::Deadline;
use crate::python::support::packed::{Array, Scalar};
use crate::queens::Square;

/// The name of an argument, and of its parts, for errors.
pub struct Name {
    pub whole: &'static str,
    pub square: &'static str,
    pub row: &'static str,
    pub col: &'static str,
}

macro_rules! name {
    ($name:literal) => {
        &Name {
            whole: $name,
            square: concat!("a square of ", $name),
            row: concat!("a row of ", $name),
            col: concat!("a column of ", $name),
        }
    };
}

pub const BLOCKED: &Name = name!("blocked");
pub const FIXED: &Name = name!("fixed");
pub const MARKED: &Name = name!("marked");
pub const PLACEMENT: &Name = name!("placement");
pub const SOLUTION: &Name = name!("solution");

/// Iterates over an argument, or over its items if it is a mapping. The flag tells which.
pub fn items<'py>(
    name: &Name,
    expected: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyIterator>, bool)> {
    refuse_labels(name.whole, value)?;
    let method = match is_tuple_or_list(value) {
        true => None,
        false => value.getattr_opt(intern!(value.py(), "items"))?,
    };
    let pairs = method.map(|method| method.call0()).transpose()?;
    let items = pairs.as_ref().unwrap_or(value).try_iter();
    Ok((items.map_err(|_| wrong_type(name.whole, expected, value))?, pairs.is_some()))
}

/// The row and column of a `(row, col)` pair.
pub fn read_pair(name: &Name, item: &Bound<PyAny>) -> PyResult<[i64; 2]> {
    let (row, col) = pair(name.square, "(row, col)", item)?;
    Ok([integer(name.row, &row)?, integer(name.col, &col)?])
}

/// [`read_pair`] for a `row` of an array of integers that has two columns.
#[inline]
pub fn pair_in_array(name: &Name, array: &Array, row: usize) -> PyResult<[i64; 2]> {
    let pair = array.row(row);
    let number = |index, name| match pair.scalar(index) {
        Some(Scalar::Whole(number)) => Ok(number),
        _ => integer(name, &pair.object(index)?),
    };
    Ok([number(0, name.row)?, number(1, name.col)?])
}

/// The square with this row and column, if a board of this `size` has it.
pub fn on_board([row, col]: [i64; 2], size: usize) -> Option<Square> {
    (row.min(col) >= 0 && row.max(col) < size as i64).then_some((row as usize, col as usize))
}

#[cold]
pub fn off_board(subject: fmt::Arguments, size: usize, advice: &str) -> PyErr {
    PyValueError::new_err(format!(
        "{subject} is off the board: rows and columns must be from 0 and under {size}{advice}"
    ))
}

/// Calls `visit` with each square of `(row, col)` pairs or of a `{row: col}` mapping.
pub fn for_each_square(
    name: &Name,
    squares: &Bound<PyAny>,
    size: usize,
    deadline: Deadline,
    mut visit: impl FnMut(Square) -> PyResult<()>,
) -> PyResult<()> {
    let mut visit_pair = |position, pair @ [row, col]: [i64; 2]| {
        deadline.check_signals(squares.py(), position)?;
        let refuse = || off_board(format_args!("{} square ({row}, {col})", name.whole), size, "");
        visit(on_board(pair, size).ok_or_else(refuse)?)
    };
    if let Some(array) = Array::of(squares).filter(Array::has_integers)
        && let &[len, 2] = array.shape()
    {
        return (0..len).try_for_each(|row| visit_pair(row, pair_in_array(name, &array, row)?));
    }
    let mut pairs = items(name, "(row, col) pairs", squares)?.0.enumerate();
    pairs.try_for_each(|(position, item)| visit_pair(position, read_pair(name, &item?)?))
}
