//! SVG text that notebooks show as a picture.

use std::collections::BTreeSet;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use super::args::Arg;
use super::interrupts::Deadline;
use super::objects::class;
use super::placement::Placement;
use super::squares::for_each_square;
use crate::queens::{self, MAX_PICTURE_SIZE, MAX_SOLVE_SIZE};

/// `str`, with the method that notebooks look for.
pub fn svg_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let create = || {
        let text = py.get_type::<PyString>();
        let class = class("Svg", &[&text], "SVG text, which a notebook shows as a picture.")?;
        class.setattr("__module__", "queens_rs._native")?;
        class.setattr("_repr_svg_", text.getattr("__str__")?)?;
        PyResult::Ok(class.unbind())
    };
    Ok(CLASS.get_or_try_init(py, create)?.bind(py))
}

/// The result of `draw`, unless a board of this `size` is past the `limit`.
pub fn svg(
    py: Python<'_>,
    size: usize,
    limit: usize,
    draw: impl FnOnce() -> String,
) -> PyResult<Bound<'_, PyAny>> {
    if size > limit {
        return Err(PyValueError::new_err(format!(
            "a board of size {size} is too large to draw: the limit is {limit}"
        )));
    }
    svg_class(py)?.call1((draw(),))
}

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
    blocked.or((), |blocked| {
        for_each_square(
            "blocked",
            blocked,
            rows.unwrap_or(MAX_SOLVE_SIZE),
            Deadline::NONE,
            |(row, col)| {
                size = size.max(row.max(col) + 1);
                crosses.extend((size <= MAX_PICTURE_SIZE).then_some([row as u32, col as u32]));
                Ok(())
            },
        )
    })?;
    svg(placement.py(), size, MAX_PICTURE_SIZE, || queens::picture(size, &queens, crosses))
}
