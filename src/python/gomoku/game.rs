//! The `Game` class.

use std::cell::RefCell;

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyDict, PyTuple};

use super::board::{PyBoard, empty_board, setup_arguments};
use super::enums::Named;
use super::errors::record_error;
use super::outcome::PyOutcome;
use super::pickles;
use super::points::point;
use crate::gomoku::record::pos;
use crate::gomoku::{Game, MAX_PICTURE_SIZE, Outcome, Point, Stone, game_picture};
use crate::python::args::{Arg, wrong_type};
use crate::python::svg::svg;

const DEFAULT_SIZE: usize = 15;

/// Version, size, `max_count`, rule, moves, the winner by forfeit, and the headers.
type State<'py> =
    (u32, usize, usize, String, Vec<Option<(i32, i32)>>, Option<String>, Bound<'py, PyDict>);

/// Two players taking turns on a `Board`, Black first.
///
/// A refused move is an `IllegalMoveError`, and changes nothing.
///
/// >>> game = Game(rule="freestyle")
/// >>> for x in range(1, 5):
/// ...     assert not game.play(x, 1) and not game.play(x, 2)
/// >>> game.play(5, 1)
/// Outcome(winner='black', reason='line')
#[pyclass(name = "Game", module = "queens_rs", frozen)]
pub struct PyGame {
    game: Guarded,
    /// Made on first use, so that a tree search does not copy empty dictionaries.
    headers: PyOnceLock<Py<PyDict>>,
}

/// PyO3's own borrow flag is atomic, which would cost a tenth of `play`.
struct Guarded(RefCell<Game>);

// SAFETY: only `with_game` touches the cell, inside the critical section of its one owner.
unsafe impl Sync for Guarded {}

/// Runs `work` on the game. Being `Send`, it cannot capture the interpreter and let a thread in.
#[inline(always)]
pub fn with_game<R>(this: &Bound<PyGame>, work: impl FnOnce(&mut Game) -> R + Send) -> R {
    with_critical_section(this, || work(&mut this.get().game.0.borrow_mut()))
}

impl PyGame {
    pub fn with_headers(game: Game, headers: Option<Bound<PyDict>>) -> Self {
        let new = Self { game: Guarded(game.into()), headers: PyOnceLock::new() };
        if let Some(headers) = headers {
            new.headers.get_or_init(headers.py(), || headers.unbind());
        }
        new
    }

    /// A copy of the headers, if they were ever used.
    pub fn copy_headers<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.headers.get(py).map(|headers| headers.bind(py).copy()).transpose()
    }
}

fn forfeit_winner(game: &Game) -> Option<Stone> {
    game.outcome().filter(|outcome| matches!(outcome, Outcome::Forfeit(_)))?.winner()
}

fn source_text(game: &Game) -> String {
    let (board, moves) = (game.board(), game.moves().len());
    match (forfeit_winner(game), pos::to_text(game)) {
        (None, _) if moves == 0 => format!("Game({})", setup_arguments(board)),
        (None, Ok(text)) if board.max_count() == 5 => {
            format!(
                "Game.from_pos('{text}', size={}, rule='{}')",
                board.size(),
                board.rule().name()
            )
        }
        _ => format!("<Game({}) after {moves} moves>", setup_arguments(board)),
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (size = Arg::Omitted, max_count = Arg::Omitted, *, rule = Arg::Omitted),
        text_signature = "(size=15, max_count=5, *, rule='standard')"
    )]
    fn new(size: Arg, max_count: Arg, rule: Arg) -> PyResult<Self> {
        Ok(Self::with_headers(Game::new(empty_board(size, DEFAULT_SIZE, max_count, rule)?), None))
    }

    /// The game that pos notation such as "h8i9g7" describes. A bad move is a `RecordError`.
    #[staticmethod]
    #[pyo3(
        signature = (text, size = Arg::Omitted, *, rule = Arg::Omitted),
        text_signature = "(text, size=15, *, rule='standard')"
    )]
    fn from_pos(text: &str, size: Arg, rule: Arg) -> PyResult<Self> {
        let mut game = Game::new(empty_board(size, DEFAULT_SIZE, Arg::Omitted, rule)?);
        pos::play(&mut game, text, 0..text.len()).map_err(|error| record_error("pos", error))?;
        Ok(Self::with_headers(game, None))
    }

    /// Place the next stone. Returns the `Outcome`, or None while the game goes on.
    fn play(this: &Bound<Self>, x: &Bound<PyAny>, y: &Bound<PyAny>) -> PyResult<Option<PyOutcome>> {
        let point = point(x, y, || with_game(this, |game| game.board().size()))?;
        Ok(with_game(this, move |game| game.play(Some(point)))?.map(PyOutcome))
    }

    /// Give up the turn. A second pass in a row ends the game, and returns its `Outcome`.
    fn pass_turn(this: &Bound<Self>) -> PyResult<Option<PyOutcome>> {
        Ok(with_game(this, |game| game.play(None))?.map(PyOutcome))
    }

    /// Take back the last move or pass, and with it any outcome.
    fn undo(this: &Bound<Self>) -> PyResult<()> {
        Ok(with_game(this, Game::undo)?)
    }

    /// The `Stone` to move.
    #[getter]
    fn turn(this: &Bound<Self>) -> Stone {
        with_game(this, |game| game.turn())
    }

    /// The `(x, y)` points played, in order, with None for a pass.
    #[getter]
    fn moves<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(this.py(), with_game(this, |game| game.moves().collect_vec()))
    }

    /// The `Outcome`, or None while the game goes on.
    #[getter]
    fn outcome(this: &Bound<Self>) -> Option<PyOutcome> {
        with_game(this, |game| game.outcome()).map(PyOutcome)
    }

    /// Names and their text, such as a record's players and date. Change it freely.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        self.headers.get_or_init(py, || PyDict::new(py).unbind()).bind(py).clone()
    }

    #[setter]
    fn set_headers(&self, new: &Bound<PyAny>) -> PyResult<()> {
        let new = new.cast::<PyDict>().map_err(|_| wrong_type("headers", "a dict", new))?.copy()?;
        let headers = self.headers(new.py());
        headers.clear();
        headers.update(new.as_mapping())
    }

    /// A copy of the position. Changing it does not change the game.
    #[getter]
    fn board(this: &Bound<Self>) -> PyResult<PyBoard> {
        Ok(PyBoard(with_game(this, |game| game.board().try_clone())?))
    }

    /// A 64-bit hash of the stones and the side to move, the same in every process.
    #[getter]
    fn zobrist(this: &Bound<Self>) -> u64 {
        with_game(this, |game| game.zobrist())
    }

    /// Every `(x, y)` that `play` would take, row by row; empty once the game is over.
    fn legal_moves(this: &Bound<Self>) -> Vec<Point> {
        with_game(this, |game| game.legal_moves())
    }

    /// The moves in pos notation, such as "h8i9g7".
    fn to_pos(this: &Bound<Self>) -> PyResult<String> {
        with_game(this, |game| pos::to_text(game)).map_err(PyValueError::new_err)
    }

    /// As `Board.to_svg`, with move numbers. The headers become the picture's title.
    fn to_svg<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (this.py(), with_game(this, |game| game.try_clone())?);
        let headers = this.get().copy_headers(py)?.into_iter().flatten();
        let lines = headers.map(|(name, text)| format!("{name}: {text}"));
        let title = std::iter::once("Five in a row".into()).chain(lines).join("; ");
        svg(py, game.board().size(), MAX_PICTURE_SIZE, || game_picture(&game, &title))
    }

    /// None, for a board too large to draw, makes a notebook fall back to text.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let fits = with_game(this, |game| game.board().size()) <= MAX_PICTURE_SIZE;
        fits.then(|| Self::to_svg(this)).transpose()
    }

    /// An independent game with the same moves and headers.
    fn copy(this: &Bound<Self>) -> PyResult<Self> {
        let headers = this.get().copy_headers(this.py())?;
        Ok(Self::with_headers(with_game(this, |game| game.try_clone())?, headers))
    }

    fn __copy__(this: &Bound<Self>) -> PyResult<Self> {
        Self::copy(this)
    }

    fn __eq__(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<bool> {
        let (py, theirs) = (this.py(), with_game(other, |game| game.try_clone())?);
        Ok(with_game(this, |game| *game == theirs)
            && this.get().headers(py).eq(other.get().headers(py))?)
    }

    fn __str__(this: &Bound<Self>) -> String {
        with_game(this, |game| game.board().to_string())
    }

    fn __repr__(this: &Bound<Self>) -> String {
        with_game(this, |game| source_text(game))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, game) = (this.py(), with_game(this, |game| game.try_clone())?);
        let state: State = (
            pickles::VERSION,
            game.board().size(),
            game.board().max_count(),
            game.board().rule().name().into(),
            game.moves().map(|point| point.map(|Point { x, y }| (x, y))).collect(),
            forfeit_winner(&game).map(|winner| winner.name().into()),
            this.get().headers(py),
        );
        (py.get_type::<Self>(), (), state).into_pyobject(py)
    }

    fn __setstate__(this: &Bound<Self>, state: &Bound<PyAny>) -> PyResult<()> {
        let (_, size, max_count, rule, moves, forfeit, headers): State = pickles::fields(state)?;
        let mut restored = Game::new(pickles::empty_board(size, max_count, &rule)?);
        for point in moves {
            restored.play(point.map(|(x, y)| Point { x, y })).map_err(|_| pickles::damaged())?;
        }
        if let Some(winner) = forfeit {
            let awarded = Stone::from_name(&winner).and_then(|winner| restored.award(winner).ok());
            awarded.ok_or_else(pickles::damaged)?;
        }
        with_game(this, |game| *game = restored);
        this.get().set_headers(&headers)
    }
}
