//! SVG text that notebooks show as a picture.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::vocabulary::SVG;
use crate::watch::headroom;

/// More than a crowded picture takes while it is put together.
const BYTES_PER_POINT: usize = 1024;

/// The result of `draw`, unless a board of this `size` is past the `limit`.
pub fn svg(
    py: Python<'_>,
    size: usize,
    limit: usize,
    draw: impl FnOnce() -> PyResult<String>,
) -> PyResult<Bound<'_, PyAny>> {
    if size > limit {
        return Err(PyValueError::new_err(format!(
            "a board of size {size} is too large to draw: the limit is {limit}"
        )));
    }
    headroom(BYTES_PER_POINT * size * size)?;
    SVG.get(py)?.call1((draw()?,))
}
