//! SVG text that notebooks show as a picture.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::objects::string;
use super::vocabulary::SVG;
use crate::memory::try_to_string;

/// The result of `draw`, unless a board of this `size` is past the `limit`.
pub fn svg<Picture: Display>(
    py: Python<'_>,
    size: usize,
    limit: usize,
    draw: impl FnOnce() -> PyResult<Picture>,
) -> PyResult<Bound<'_, PyAny>> {
    if size > limit {
        return Err(PyValueError::new_err(format!(
            "a board of size {size} is too large to draw: the limit is {limit}"
        )));
    }
    let text = string(py, &try_to_string(draw()?)?)?;
    SVG.get(py)?.call1((text,))
}
