//! Points to and from Python.

use itertools::{Itertools, iproduct};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use super::errors::off_board;
use crate::gomoku::Point;
use crate::python::args::{coordinate, show};

/// The point that two arguments name. `size` is for the error, if they fit no board at all.
#[inline(always)]
pub fn point(x: &Bound<PyAny>, y: &Bound<PyAny>, size: impl FnOnce() -> usize) -> PyResult<Point> {
    match (coordinate("x", x)?.try_into(), coordinate("y", y)?.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point { x, y }),
        _ => Err(far_off_board(x, y, size())),
    }
}

#[cold]
fn far_off_board(x: &Bound<PyAny>, y: &Bound<PyAny>, size: usize) -> PyErr {
    let point = format!("({}, {})", show(x), show(y));
    off_board(x.py(), format!("{point} is off the board: x and y must be from 1 to {size}"))
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Tree searches ask for the same few hundred tuples all the time.
        const SIDE: i32 = 20;
        static COMMON: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();

        if !(1..=SIDE).contains(&self.x) || !(1..=SIDE).contains(&self.y) {
            return (self.x, self.y).into_pyobject(py);
        }
        let common = COMMON.get_or_try_init(py, || {
            iproduct!(1..=SIDE, 1..=SIDE)
                .map(|point| point.into_pyobject(py))
                .map_ok(Bound::unbind)
                .try_collect()
        })?;
        Ok(common[((self.x - 1) * SIDE + self.y - 1) as usize].bind(py).clone())
    }
}

/// The `(x, y)` that text such as "h8" names, or None.
#[pyfunction]
pub fn parse_point(text: &Bound<PyString>) -> Option<Point> {
    text.to_string_lossy().parse().ok()
}

/// The letter of column `x`, or None if it has none.
#[pyfunction]
pub fn column_letter(x: i32) -> Option<char> {
    Point::column_letter(x)
}
