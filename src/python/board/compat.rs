//! The Gomoku post's list of lists, among the variables of a script that uses `compat`.

use std::iter::repeat_n;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::points::off_board;
use crate::gomoku::{EMPTY_CELL, MAX_SIZE, Stone};
use crate::python::support::args::{bounded, coordinate, show};
use crate::python::support::cells::list_item;
use crate::python::support::interrupts::check_signals;
use crate::python::support::objects::list;

/// The rows of an empty board.
#[pyfunction]
pub fn empty_rows<'py>(size: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyList>>> {
    let (py, size) = (size.py(), bounded("ROUND_SIZE", size, 1..=MAX_SIZE)?);
    (0..size).map(|_| list(py, repeat_n(intern!(py, EMPTY_CELL), size))).collect()
}

/// Whether (x, y), from 1, holds no stone.
#[pyfunction]
pub fn is_free(variables: &Bound<PyDict>, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<bool> {
    let (board, _, point) = read(variables, [x, y], 1)?;
    let cell = cell(&board, point)?;
    let text = text_of(&cell);
    Ok(Stone::ALL.iter().all(|stone| text != Some(stone.cell())))
}

/// The length of Black's longest run anywhere on a line through (x, y), from 0.
#[pyfunction]
pub fn black_run(
    variables: &Bound<PyDict>,
    x: &Bound<PyAny>,
    y: &Bound<PyAny>,
    step: (i64, i64),
) -> PyResult<usize> {
    let (board, size, [x, y]) = read(variables, [x, y], 0)?;
    let line = (-x.max(y)..size).map(|distance| [x + distance * step.0, y + distance * step.1]);
    let (mut longest, mut run, mut unknown) = (0, 0, None);
    for (round, point) in line.enumerate() {
        check_signals(board.py(), round)?;
        if !is_within(size, point) {
            continue;
        }
        let cell = cell(&board, point)?;
        let text = text_of(&cell);
        run = if text == Some(Stone::Black.cell()) { run + 1 } else { 0 };
        longest = longest.max(run);
        let is_known = || run > 0 || text == Some(EMPTY_CELL) || text == Some(Stone::White.cell());
        // Of several unknown marks, the one on the point itself is reported, as it is the likeliest
        // mistake.
        if (unknown.is_none() || point == [x, y]) && !is_known() {
            unknown = Some(cell);
        }
    }
    // The post fails on any line that has no black stone, so no script can rely on an answer here.
    unknown.filter(|_| longest == 0).map_or(Ok(longest), |mark| Err(unknown_mark(&mark)))
}

#[cold]
fn unknown_mark(mark: &Bound<PyAny>) -> PyErr {
    let [black, white] = Stone::ALL.map(Stone::cell);
    PyValueError::new_err(format!(
        "board holds the mark {}, but the post's are '{black}', '{white}' and '{EMPTY_CELL}', \
         spaces included. For marks of your own, use queens_rs.check_win",
        show(mark)
    ))
}

/// The script's board, its size, and the point (x, y) counted from 0. The caller's coordinates
/// count from `first`.
#[inline(always)]
fn read<'py>(
    variables: &Bound<'py, PyDict>,
    [x, y]: [&Bound<PyAny>; 2],
    first: i64,
) -> PyResult<(Bound<'py, PyAny>, i64, [i64; 2])> {
    let (py, variables) = (variables.py(), variables.as_any());
    let size = variables.get_item(intern!(py, "ROUND_SIZE"))?.extract::<i32>()?.into();
    let point = [coordinate("x", x)?, coordinate("y", y)?].map(|at| at.saturating_sub(first));
    if !is_within(size, point) {
        let [x, y] = point.map(|at| at.saturating_add(1));
        return Err(off_board(&format!("({x}, {y})"), size));
    }
    Ok((variables.get_item(intern!(py, "board"))?, size, point))
}

fn is_within(size: i64, point: [i64; 2]) -> bool {
    point.iter().all(|at| (0..size).contains(at))
}

#[inline(always)]
fn cell<'py>(board: &Bound<'py, PyAny>, [x, y]: [i64; 2]) -> PyResult<Bound<'py, PyAny>> {
    item(&item(board, y)?, x)
}

#[inline(always)]
fn text_of<'a>(cell: &'a Bound<PyAny>) -> Option<&'a str> {
    cell.cast::<PyString>().ok()?.to_str().ok()
}

/// `items[index]`, without making a Python integer for a list.
#[inline(always)]
fn item<'py>(items: &Bound<'py, PyAny>, index: i64) -> PyResult<Bound<'py, PyAny>> {
    match items.cast_exact::<PyList>() {
        Ok(list) => list_item(list, index as usize),
        Err(_) => items.get_item(index),
    }
}
