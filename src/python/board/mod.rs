//! The `Board` class, whose `repeat` and `check_win` are the Gomoku post's two checks.
//!
//! | file | binds |
//! |---|---|
//! | this one | `Board` |
//! | [`check_win`] | the win check on a grid of the user's own |
//! | [`longest_run`] | the post's run lengths, for any values |
//! | [`compat`] | the loops behind `queens_rs.compat`, which keeps the post's own names |
//! | [`points`](mod@points), [`grids`], [`legend`] | nothing: they read and write points, whole grids, and the marks of a grid |

pub mod check_win;
pub mod compat;
pub mod grids;
mod legend;
pub mod longest_run;
pub mod points;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use self::grids::{square_array, stone_bytes};
use self::legend::Legend;
use self::points::{is_whole_point, point, points};
use crate::gomoku::{
    Board, MAX_PICTURE_SIZE, MAX_SIZE, MAX_WINNING_LENGTH, Picture, Point, Rule, Stone,
};
use crate::memory::try_to_string;
use crate::python::gomoku::enums::Named;
use crate::python::gomoku::pickles;
use crate::python::gomoku::reprs;
use crate::python::support::args::{Arg, Optional, bounded};
use crate::python::support::objects::{list, string};
use crate::python::support::svg::svg;

/// The empty board that a constructor's arguments describe.
pub fn empty_board(size: Arg, default_size: usize, max_count: Arg, rule: Arg) -> PyResult<Board> {
    Ok(Board::new(
        size.or(default_size, |size| bounded("size", size, 1..=MAX_SIZE))?,
        max_count.or(5, |count| bounded("max_count", count, 1..=MAX_WINNING_LENGTH))?,
        rule.or(Rule::Standard, |rule| Rule::parse("rule", rule))?,
    )?)
}

/// Stones on a `size` by `size` grid, where `max_count` in a row wins. There are no turns.
///
/// A point is `x, y`, `(x, y)` or text such as "h8". `x` is the column and `y` the row, both from 1
/// at the top left. They may be anything that `int()` takes without dropping a fraction. A point
/// off the board is an `OffBoardError`.
///
/// >>> board = Board()
/// >>> for x in range(1, 6):
/// ...     board.place(x, 2)
/// >>> board.check_win(3, 2), board[3, 2], board[3, 3]
/// (True, <Stone.BLACK: 'black'>, None)
#[pyclass(name = "Board", module = "queens_rs", eq, mapping)]
#[derive(PartialEq)]
pub struct PyBoard(pub Board);

impl PyBoard {
    fn point(&self, x: &Bound<PyAny>, y: Optional) -> PyResult<Point> {
        point(x, y, || self.0.size())
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(
        signature = (size = Arg::Omitted, max_count = Arg::Omitted, *, rule = Arg::Omitted),
        text_signature = "(size=7, max_count=5, *, rule='standard')"
    )]
    fn new(size: Arg, max_count: Arg, rule: Arg) -> PyResult<Self> {
        empty_board(size, 7, max_count, rule).map(Self)
    }

    /// A board with stones on the given points. This is what `repr` writes.
    #[staticmethod]
    #[pyo3(
        signature = (black, white, size = Arg::Omitted, max_count = Arg::Omitted, *, rule = Arg::Omitted),
        text_signature = "(black, white, size=7, max_count=5, *, rule='standard')"
    )]
    fn from_stones(
        black: &Bound<PyAny>,
        white: &Bound<PyAny>,
        size: Arg,
        max_count: Arg,
        rule: Arg,
    ) -> PyResult<Self> {
        let mut board = Self::new(size, max_count, rule)?;
        for (stone, points) in [(Stone::Black, black), (Stone::White, white)] {
            for item in points.try_iter()? {
                board.0.place(board.point(&item?, None)?, stone)?;
            }
        }
        Ok(board)
    }

    /// The board that a square grid shows: rows of cells, as lists, strings or an array.
    ///
    /// The default marks undo `to_numpy`; for a grid of 0, 1 and 2, pass `white=2`. The cells that
    /// equal neither `black` nor `white` are empty. They must all be equal, or else be among those
    /// of the collection `empty`.
    #[staticmethod]
    #[pyo3(
        signature = (rows, black = Arg::Omitted, white = Arg::Omitted, *, empty = None, max_count = Arg::Omitted, rule = Arg::Omitted),
        text_signature = "(rows, black=1, white=-1, *, empty=None, max_count=5, rule='standard')"
    )]
    fn from_rows<'py>(
        rows: &Bound<'py, PyAny>,
        black: Arg<'py>,
        white: Arg<'py>,
        empty: Optional<'_, 'py>,
        max_count: Arg,
        rule: Arg,
    ) -> PyResult<Self> {
        let legend = Legend::new(rows.py(), [black, white], empty)?;
        let board = |size| empty_board(Arg::Omitted, size, max_count, rule);
        grids::from_rows(rows, legend, board).map(Self)
    }

    /// The number of points on a side.
    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// The length of a winning line.
    #[getter]
    fn max_count(&self) -> usize {
        self.0.max_count()
    }

    /// The `Rule` in force.
    #[getter]
    fn rule(&self) -> Rule {
        self.0.rule()
    }

    /// As the Gomoku post's `repeatBoad`: True if the point is *free*, False if it is taken.
    #[pyo3(signature = (x, y = None))]
    fn repeat(&self, x: &Bound<PyAny>, y: Optional) -> PyResult<bool> {
        Ok(self.0.get(self.point(x, y)?)?.is_none())
    }

    /// Put a stone on a free point. A taken one is an `IllegalMoveError`.
    ///
    /// The stone may follow any form of the point, as in `place("c4", "white")`.
    #[pyo3(
        signature = (x, y = None, stone = Arg::Omitted),
        text_signature = "($self, x, y=None, stone='black')"
    )]
    fn place<'py>(
        &mut self,
        x: &Bound<PyAny>,
        y: Optional<'_, 'py>,
        stone: Arg<'py>,
    ) -> PyResult<()> {
        let (y, stone) = match (y, stone) {
            (Some(y), Arg::Omitted) if y.is_instance_of::<PyString>() && is_whole_point(x) => {
                (None, Arg::Passed(y.clone()))
            }
            as_given => as_given,
        };
        let stone = stone.or(Stone::Black, |stone| Stone::parse("stone", stone))?;
        Ok(self.0.place(self.point(x, y)?, stone)?)
    }

    /// Take a stone off and return it. An empty point is an `IllegalMoveError`.
    #[pyo3(signature = (x, y = None))]
    fn remove(&mut self, x: &Bound<PyAny>, y: Optional) -> PyResult<Stone> {
        Ok(self.0.remove(self.point(x, y)?)?)
    }

    /// Whether the stone at (x, y) is part of a winning line. False on an empty point.
    #[pyo3(signature = (x, y = None))]
    fn check_win(&self, x: &Bound<PyAny>, y: Optional) -> PyResult<bool> {
        Ok(self.0.check_win(self.point(x, y)?)?)
    }

    /// The `Stone` that has a winning line anywhere, or None. If both have, it is a `ValueError`.
    fn winner(&self) -> PyResult<Option<Stone>> {
        Ok(self.0.winner()?)
    }

    /// The points of a winning line through (x, y), or None. Of several, the first in `lines`.
    #[pyo3(signature = (x, y = None))]
    fn winning_line<'py>(
        &self,
        x: &Bound<'py, PyAny>,
        y: Optional,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.0.winning_line(self.point(x, y)?)?.map(|line| PyTuple::new(x.py(), line)).transpose()
    }

    /// The row, column, rising and falling diagonal through (x, y), as lists of Stone or None.
    ///
    /// The column runs from the top, the others from the left.
    #[pyo3(signature = (x, y = None))]
    fn lines<'py>(&self, x: &Bound<'py, PyAny>, y: Optional) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(x.py(), self.0.lines(self.point(x, y)?)?)
    }

    /// Why renju forbids (x, y) to Black: "overline", "double-four", "double-three" or None.
    ///
    /// It is None on a taken point and under other rules. `Game` enforces it; `place` does not.
    #[pyo3(signature = (x, y = None))]
    fn forbidden(&self, x: &Bound<PyAny>, y: Optional) -> PyResult<Option<String>> {
        Ok(self.0.forbidden(self.point(x, y)?)?.map(|foul| foul.to_string()))
    }

    /// Every `(x, y)` that is forbidden to Black, row by row.
    fn forbidden_points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, self.0.forbidden_points()?)
    }

    /// A new `int8` array indexed `[y - 1, x - 1]`: 1 for Black, -1 for White, 0 for neither.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        square_array(py, &stone_bytes(&self.0)?, false)
    }

    /// The board as SVG, with winning lines and forbidden points. A notebook shows it as a picture.
    ///
    /// The `marked` points are highlighted.
    #[pyo3(signature = (*, marked = None), text_signature = "($self, *, marked=())")]
    fn to_svg<'py>(&self, py: Python<'py>, marked: Optional) -> PyResult<Bound<'py, PyAny>> {
        let marked = points("marked", marked, self.0.size())?;
        svg(py, self.0.size(), MAX_PICTURE_SIZE, || Ok(Picture::of_board(&self.0, &marked)?))
    }

    /// The picture for a notebook. It is None for a board too large to draw, which is then shown as
    /// text.
    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        (self.0.size() <= MAX_PICTURE_SIZE).then(|| self.to_svg(py, None)).transpose()
    }

    /// An independent board with the same stones.
    fn copy(&self) -> PyResult<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.copy()
    }

    fn __getitem__(&self, key: &Bound<PyAny>) -> PyResult<Option<Stone>> {
        Ok(self.0.get(self.point(key, None)?)?)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> PyResult<Self> {
        self.copy()
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, &try_to_string(&self.0)?)
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        string(py, &reprs::of_board(&self.0)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (), pickles::board_state(py, &self.0)?).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        self.0 = pickles::restore_board(state)?;
        Ok(())
    }
}
