//! The `to_svg` function.

use std::collections::BTreeSet;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::placement::Placement;
use super::squares::for_each_square;
use crate::python::args::Arg;
use crate::python::interrupts::Deadline;
use crate::python::svg::svg;
use crate::queens::{self, MAX_PICTURE_SIZE, MAX_SOLVE_SIZE};

/// Draw a queens board as SVG: a `str` that a notebook shows as a picture.
///
/// `blocked` squares get a cross, and red lines join queens that attack each other. `placement`
/// is a column for each row, or what `fixed` takes; then the board is the smallest that holds
/// every square. The limit is 256 rows.
///
/// >>> to_svg((1, 3, 0, 2), blocked=[(0, 0)])
/// '<svg ...</svg>\n'
#[pyfunction]
#[pyo3(signature = (placement, *, blocked = Arg::Omitted), text_signature = "(placement, *, blocked=())")]
pub fn to_svg<'py>(placement: &Bound<'py, PyAny>, blocked: Arg) -> PyResult<Bound<'py, PyAny>> {
    let Placement { queens, by_rows, .. } = Placement::read_distinct(placement)?;
    let rows = by_rows.then_some(queens.len());
    let mut size = queens.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
    if let Some(rows) = rows.filter(|&rows| rows < size) {
        return Err(PyValueError::new_err(format!(
            "column {} of placement is off a board of {rows} rows",
            size - 1
        )));
    }
    let mut crosses = BTreeSet::new();
    if let Arg::Given(blocked) = blocked {
        let limit = rows.unwrap_or(MAX_SOLVE_SIZE);
        for_each_square("blocked", &blocked, limit, Deadline::NONE, |(row, col)| {
            size = size.max(row.max(col) + 1);
            if size <= MAX_PICTURE_SIZE {
                crosses.insert([row as u32, col as u32]);
            }
            Ok(())
        })?;
    }
    svg(placement.py(), size, MAX_PICTURE_SIZE, || queens::picture(size, &queens, crosses))
}
