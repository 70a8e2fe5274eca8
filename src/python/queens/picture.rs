//! The `to_svg` function.

use std::collections::BTreeSet;

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::placement::Placement;
use super::squares::{BLOCKED, MARKED, for_each_square};
use crate::python::support::args::{Optional, bounded};
use crate::python::support::interrupts::Deadline;
use crate::python::support::svg::svg;
use crate::queens::{MAX_PICTURE_SIZE, MAX_SOLVE_SIZE, Picture};

/// Draw a queens board as SVG: a `str` that a notebook shows as a picture.
///
/// `placement` has any form that `attacks` takes. Red lines join queens that attack
/// each other, `blocked` squares get a cross, and `marked` ones are highlighted. With `size`, up
/// to 256, the placement may be partial. Without it, the board has the placement's rows,
/// or else is the smallest that holds every square.
///
/// >>> to_svg((1, 3), size=4, blocked=[(0, 0)], marked=[(2, 0)]).startswith("<svg")
/// True
#[pyfunction]
#[pyo3(
    signature = (placement, *, blocked = None, size = None, marked = None),
    text_signature = "(placement, *, blocked=(), size=None, marked=())"
)]
pub fn to_svg<'py>(
    placement: &Bound<'py, PyAny>,
    blocked: Optional,
    size: Optional,
    marked: Optional,
) -> PyResult<Bound<'py, PyAny>> {
    let Placement { queens, form, .. } = Placement::read_on_some_board(placement)?;
    let size = size.map(|size| bounded("size", size, 0..=MAX_PICTURE_SIZE)).transpose()?;
    let size = size.or(form.size());
    let limit = size.unwrap_or(MAX_SOLVE_SIZE);
    if let Some([row, col]) = queens.iter().find(|&&[row, col]| row.max(col) as usize >= limit) {
        return Err(PyValueError::new_err(format!(
            "the queen of placement in row {row}, column {col} is off a board of {limit} rows: \
             size says how large the board is"
        )));
    }
    let mut needed = queens.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
    let mut read = |name, squares: Optional| {
        let mut set = BTreeSet::new();
        if let Some(squares) = squares {
            for_each_square(name, squares, limit, Deadline::NONE, |(row, col)| {
                needed = needed.max(row.max(col) + 1);
                set.extend((needed <= MAX_PICTURE_SIZE).then_some([row as u32, col as u32]));
                Ok(())
            })?;
        }
        PyResult::Ok(set)
    };
    let (blocked, marked) = (read(BLOCKED, blocked)?, read(MARKED, marked)?);
    let size = size.unwrap_or(needed);
    svg(placement.py(), size, MAX_PICTURE_SIZE, || {
        Ok(Picture { size, queens: queens.into_iter().unique().collect(), blocked, marked })
    })
}
