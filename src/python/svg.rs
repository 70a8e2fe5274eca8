//! SVG text that notebooks show as a picture.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use super::objects::class;
use crate::watch::headroom;

/// More than a crowded picture takes while it is put together.
const BYTES_PER_POINT: usize = 1024;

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
    draw: impl FnOnce() -> PyResult<String>,
) -> PyResult<Bound<'_, PyAny>> {
    if size > limit {
        return Err(PyValueError::new_err(format!(
            "a board of size {size} is too large to draw: the limit is {limit}"
        )));
    }
    headroom(BYTES_PER_POINT * size * size)?;
    svg_class(py)?.call1((draw()?,))
}
