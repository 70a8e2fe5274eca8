//! The `Board` class.

use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use super::enums::Named;
use super::pickles;
use super::points::point;
use crate::gomoku::{
    Board, MAX_PICTURE_SIZE, MAX_SIZE, MAX_WINNING_LENGTH, Point, Rule, Stone, board_picture,
};
use crate::python::args::{Arg, bounded, pair};
use crate::python::objects::import_extra;
use crate::python::svg::svg;

/// Version, size, `max_count`, rule, and one of `.XO` for each point, row by row.
type State = (u32, usize, usize, String, String);
const MARKS: [(char, Option<Stone>); 3] =
    [('.', None), ('X', Some(Stone::Black)), ('O', Some(Stone::White))];

/// The empty board that a constructor's arguments describe.
pub fn empty_board(size: Arg, default_size: usize, max_count: Arg, rule: Arg) -> PyResult<Board> {
    Ok(Board::new(
        size.or(default_size, |size| bounded("size", size, 1..=MAX_SIZE))?,
        max_count.or(5, |count| bounded("max_count", count, 1..=MAX_WINNING_LENGTH))?,
        rule.or(Rule::Standard, |rule| Rule::parse("rule", rule))?,
    )?)
}

/// The constructor arguments that make a board like this one, as source text.
pub fn setup_arguments(board: &Board) -> String {
    let (size, max_count, rule) = (board.size(), board.max_count(), board.rule().name());
    format!("size={size}, max_count={max_count}, rule='{rule}'")
}

/// Stones on a `size` by `size` grid, where `max_count` in a row wins. There are no turns.
///
/// `x` is the column and `y` the row, both from 1 at the top left. They may be anything that
/// `int()` takes without dropping a fraction. A point off the board is an `OffBoardError`.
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
    fn point(&self, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<Point> {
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

    /// A board with stones on the given `(x, y)` points. This is what `repr` writes.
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
                let (x, y) = pair("a point", "(x, y)", &item?)?;
                board.0.place(board.point(&x, &y)?, stone)?;
            }
        }
        Ok(board)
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
    fn repeat(&self, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.0.get(self.point(x, y)?)?.is_none())
    }

    /// Put a stone on a free point. A taken one is an `IllegalMoveError`.
    #[pyo3(signature = (x, y, stone = Arg::Omitted), text_signature = "($self, x, y, stone='black')")]
    fn place(&mut self, x: &Bound<PyAny>, y: &Bound<PyAny>, stone: Arg) -> PyResult<()> {
        let stone = stone.or(Stone::Black, |stone| Stone::parse("stone", stone))?;
        Ok(self.0.place(self.point(x, y)?, stone)?)
    }

    /// Take a stone off and return it. An empty point is an `IllegalMoveError`.
    fn remove(&mut self, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<Stone> {
        Ok(self.0.remove(self.point(x, y)?)?)
    }

    /// Whether the stone at (x, y) is part of a winning line. False on an empty point.
    fn check_win(&self, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.0.check_win(self.point(x, y)?)?)
    }

    /// The points of a winning line through (x, y), or None. Of several, the first in `lines`.
    fn winning_line<'py>(
        &self,
        x: &Bound<'py, PyAny>,
        y: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.0.winning_line(self.point(x, y)?)?.map(|line| PyTuple::new(x.py(), line)).transpose()
    }

    /// The row, column, rising and falling diagonal through (x, y), as lists of Stone or None.
    ///
    /// The column runs from the top, the others from the left.
    fn lines<'py>(
        &self,
        x: &Bound<'py, PyAny>,
        y: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(x.py(), self.0.lines(self.point(x, y)?)?)
    }

    /// Why renju forbids (x, y) to Black: "overline", "double-four", "double-three" or None.
    ///
    /// It is None on a taken point and under other rules. `Game` enforces it; `place` does not.
    fn forbidden(&self, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<Option<String>> {
        Ok(self.0.forbidden(self.point(x, y)?)?.map(|foul| foul.to_string()))
    }

    /// Every `(x, y)` that is forbidden to Black, row by row.
    fn forbidden_points(&self) -> Vec<Point> {
        self.0.forbidden_points().collect()
    }

    /// A new `int8` array indexed `[y - 1, x - 1]`: 1 for Black, -1 for White, 0 for neither.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let value =
            |(_, stone): (_, Option<Stone>)| stone.map_or(0, |stone| [1, u8::MAX][stone as usize]);
        let cells = PyByteArray::new(py, &self.0.points().map(value).collect_vec());
        let shape = (self.0.size(), self.0.size());
        import_extra(py, "numpy", "numpy")?.call_method1("ndarray", (shape, "int8", cells))
    }

    /// The board as SVG, with winning lines and forbidden points. A notebook shows it as a picture.
    fn to_svg<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        svg(py, self.0.size(), MAX_PICTURE_SIZE, || board_picture(&self.0))
    }

    /// None, for a board too large to draw, makes a notebook fall back to text.
    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        (self.0.size() <= MAX_PICTURE_SIZE).then(|| self.to_svg(py)).transpose()
    }

    /// An independent board with the same stones.
    fn copy(&self) -> PyResult<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.copy()
    }

    fn __getitem__(&self, key: &Bound<PyAny>) -> PyResult<Option<Stone>> {
        let (x, y) = pair("a board index", "(x, y)", key)?;
        Ok(self.0.get(self.point(&x, &y)?)?)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (board, setup) = (&self.0, setup_arguments(&self.0));
        let [black, white] = Stone::ALL.map(|stone| {
            board.points().filter(|&(_, found)| found == Some(stone)).map(|(at, _)| at).join(", ")
        });
        if black.is_empty() && white.is_empty() {
            format!("Board({setup})")
        } else {
            format!("Board.from_stones([{black}], [{white}], {setup})")
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let board = &self.0;
        let mark = |(_, stone)| MARKS.iter().find(|mark| mark.1 == stone).map(|mark| mark.0);
        let marks = board.points().filter_map(mark).collect();
        let state: State =
            (pickles::VERSION, board.size(), board.max_count(), board.rule().name().into(), marks);
        (py.get_type::<Self>(), (), state).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        let (_, size, max_count, rule, marks): State = pickles::fields(state)?;
        let empty = pickles::empty_board(size, max_count, &rule)?;
        if marks.len() != size * size {
            return Err(pickles::damaged());
        }
        let mut board = empty.try_clone()?;
        for ((point, _), mark) in empty.points().zip(marks.chars()) {
            let known = MARKS.iter().find(|known| known.0 == mark).ok_or_else(pickles::damaged)?;
            known.1.map_or(Ok(()), |stone| board.place(point, stone))?;
        }
        self.0 = board;
        Ok(())
    }
}
