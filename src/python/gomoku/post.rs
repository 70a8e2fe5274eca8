//! The Gomoku post's list of lists, among the variables of a script that uses `compat`.

use std::iter::repeat_n;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::points::off_board;
use crate::gomoku::{EMPTY_CELL, MAX_SIZE, Stone};
use crate::python::args::{bounded, coordinate};
use crate::python::interrupts::breathe;
use crate::python::objects::list;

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
    Ok(stone(&board, point)?.is_none())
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
    let (mut longest, mut run) = (0, 0);
    for (round, point) in line.enumerate() {
        breathe(board.py(), round)?;
        let is_black = is_within(size, point) && stone(&board, point)? == Some(Stone::Black);
        run = if is_black { run + 1 } else { 0 };
        longest = longest.max(run);
    }
    Ok(longest)
}

/// The board, its size, and from 0 the point whose coordinates count from `first`.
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

fn stone(board: &Bound<PyAny>, [x, y]: [i64; 2]) -> PyResult<Option<Stone>> {
    let cell = item(&item(board, y)?, x)?;
    let text = cell.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    Ok(Stone::ALL.into_iter().find(|stone| text == Some(stone.cell())))
}

/// `items[index]`, without making a Python integer for a list.
fn item<'py>(items: &Bound<'py, PyAny>, index: i64) -> PyResult<Bound<'py, PyAny>> {
    match items.cast_exact::<PyList>() {
        Ok(list) => list.get_item(index as usize),
        Err(_) => items.get_item(index),
    }
}
