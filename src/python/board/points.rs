//! Points to and from Python.

use itertools::{Itertools, iproduct};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyString};

use crate::gomoku::Point;
use crate::python::support::args::{Optional, coordinate, pair, show, small_int, wrong_type};
use crate::python::support::objects::int_tuple;
use crate::python::support::vocabulary::{OFF_BOARD_ERROR, cached};

/// The point that `x, y`, `(x, y)` or `"h8"` names. `size` is for the error, if it is on no board.
#[inline(always)]
pub fn point(x: &Bound<PyAny>, y: Optional, size: impl FnOnce() -> usize) -> PyResult<Point> {
    point_if_near(x, y)?.ok_or_else(|| far_off_board(x, y, size()))
}

/// The point that the arguments name, or `None` if a coordinate is too large for any board.
#[inline(always)]
pub fn point_if_near(x: &Bound<PyAny>, y: Optional) -> PyResult<Option<Point>> {
    let Some(y) = y else { return whole_point(x) };
    let (x, y) = (coordinate("x", x)?.try_into(), coordinate("y", y)?.try_into());
    Ok(x.ok().zip(y.ok()).map(|(x, y)| Point { x, y }))
}

fn whole_point(value: &Bound<PyAny>) -> PyResult<Option<Point>> {
    if small_int(value).is_some() {
        let cause = "a point must be a pair (x, y) or text such as 'h8', or else y must be given";
        return Err(PyTypeError::new_err(cause));
    }
    let Ok(text) = value.cast::<PyString>() else {
        let (x, y) = pair("a point", "(x, y), or text such as 'h8'", value)?;
        return point_if_near(&x, Some(&y));
    };
    parse_point(text).map(Some).ok_or_else(|| {
        PyValueError::new_err(format!("{} is not a point such as 'h8' or '8,8'", show(value)))
    })
}

/// Whether an argument is all of a point, and not its `x`.
pub fn is_whole_point(value: &Bound<PyAny>) -> bool {
    match value.cast::<PyString>() {
        Ok(text) => parse_point(text).is_some(),
        Err(_) => !value.is_instance_of::<PyBytes>() && value.len().is_ok_and(|len| len == 2),
    }
}

/// The items of an optional argument that holds points.
pub fn items<'py>(name: &str, value: Optional<'_, 'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    /// The most items, as the argument could be an endless iterator. The largest picture has fewer
    /// points.
    const MAX_ITEMS: usize = 1 << 17;

    let Some(value) = value else { return Ok(Vec::new()) };
    let items = match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => items,
        _ => return Err(wrong_type(name, "a list of points", value)),
    };
    let items: Vec<_> = items.take(MAX_ITEMS + 1).try_collect()?;
    if items.len() > MAX_ITEMS {
        return Err(PyValueError::new_err(format!("{name} may hold at most {MAX_ITEMS} points")));
    }
    Ok(items)
}

/// The points that an optional argument holds.
pub fn points(name: &str, value: Optional, size: usize) -> PyResult<Vec<Point>> {
    items(name, value)?.iter().map(|item| point(item, None, || size)).collect()
}

#[cold]
fn far_off_board(x: &Bound<PyAny>, y: Optional, size: usize) -> PyErr {
    off_board(&y.map_or_else(|| show(x), |y| format!("({}, {})", show(x), show(y))), size as i64)
}

#[cold]
pub fn off_board(point: &str, size: i64) -> PyErr {
    OFF_BOARD_ERROR.error(format!("{point} is off the board: x and y must be from 1 to {size}"))
}

const COMMON_SIDE: i32 = 20;

/// The tuples of the points up to [`COMMON_SIDE`], each made once, as tree searches ask for them
/// all the time.
#[inline(always)]
fn common_points(py: Python<'_>) -> PyResult<&'static [Py<PyAny>]> {
    static COMMON: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let points = iproduct!(1..=COMMON_SIDE, 1..=COMMON_SIDE);
    let tuples = points.map(|(x, y)| int_tuple(py, &[x as u32, y as u32]).map(Bound::unbind));
    Ok(cached(py, &COMMON, || tuples.collect())?)
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if !(1..=COMMON_SIDE).contains(&self.x) || !(1..=COMMON_SIDE).contains(&self.y) {
            return int_tuple(py, &[self.x as u32, self.y as u32]);
        }
        Ok(common_points(py)?[((self.x - 1) * COMMON_SIDE + self.y - 1) as usize].bind(py).clone())
    }
}

/// The `(x, y)` that text such as "h8", "8,8", "8 8" or "(8, 8)" names, or None.
#[pyfunction]
#[pyo3(name = "parse_point")]
pub fn parse_point_as_pair(text: &Bound<PyString>) -> Option<(i32, i32)> {
    parse_point(text).map(|Point { x, y }| (x, y))
}

fn parse_point(text: &Bound<PyString>) -> Option<Point> {
    Point::from_typing(&text.to_string_lossy())
}

/// The letter of column `x`, or None if it has none.
#[pyfunction]
pub fn column_letter(x: i32) -> Option<char> {
    Point::column_letter(x)
}
