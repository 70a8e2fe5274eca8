//! The `Game` class.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use super::engine::{self, Effort};
use super::enums::Named;
use super::errors::record_error;
use super::guarded::{Guarded, Owner, with_game, with_record};
use super::notes::{self, Notes, refill, step_back, step_forward};
use super::outcome::PyOutcome;
use super::pickles;
use super::reprs;
use crate::gomoku::engine::{Analysis, Kind};
use crate::gomoku::record::{self, Format, RecordedGame, Writer, pos};
use crate::gomoku::{Board, Game, MAX_PICTURE_SIZE, Picture, Point, Rule, Stone};
use crate::memory::{OutOfMemory, try_to_string, try_with_capacity, try_zeroed};
use crate::python::board::grids::{square_array, stone_bytes};
use crate::python::board::points::{items, point, point_if_near, points};
use crate::python::board::{PyBoard, empty_board};
use crate::python::support::args::{Arg, Optional, bounded, wrong_type};
use crate::python::support::objects::{list, string, tuple};
use crate::python::support::svg::svg;

const DEFAULT_SIZE: usize = 15;
const DEFAULT_TOP_MOVES: usize = 3;

/// Two players taking turns on a `Board`, Black first unless `from_board` says otherwise.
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
    guarded: Guarded,
    pub(super) notes: Notes,
}

impl Owner for PyGame {
    fn guarded(&self) -> &Guarded {
        &self.guarded
    }
}

impl From<Game> for PyGame {
    fn from(game: Game) -> Self {
        Self::with_notes(game.into(), Notes::default())
    }
}

impl PyGame {
    pub fn with_notes(game: RecordedGame, notes: Notes) -> Self {
        Self { guarded: Guarded::new(game), notes }
    }

    /// A copy of the game itself, for work that calls Python.
    pub fn snapshot(this: &Bound<Self>) -> PyResult<Game> {
        Ok(with_game(this, |game| game.try_clone())?)
    }

    /// Adds the game to a file, whose errors name `target`.
    pub fn write(this: &Bound<Self>, writer: &mut Writer, target: &str) -> PyResult<()> {
        let (headers, comments) = notes::as_text(this)?;
        let recorded = with_record(this, |recorded| recorded.try_clone())?;
        let written = writer.add(recorded, &headers, comments.as_ref());
        written.map_err(|error| record_error(target, error))
    }
}

/// Who moves first on a `board`: Black, if both sides have as many stones. Otherwise it is an
/// error, as one more black stone may be a move or a handicap.
fn plain_turn(board: &Board) -> PyResult<Stone> {
    let count = |color| board.stones().filter(|&(_, stone)| stone == color).count();
    match Stone::ALL.map(count) {
        [black, white] if black == white => Ok(Stone::Black),
        [black, white] => Err(PyValueError::new_err(format!(
            "the board has {black} black and {white} white stones, so say who moves: pass \
             turn='black' or turn='white'"
        ))),
    }
}

/// For each point, row by row, 1 if it is legal and else 0.
fn legal_mask(this: &Bound<PyGame>) -> PyResult<Vec<u8>> {
    let mask = with_game(this, |game| {
        try_zeroed(game.board().size().pow(2))
            .map(|mut mask| game.mark_legal_points(&mut mask).map(|()| mask))
    });
    Ok(mask??)
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (size = Arg::Omitted, max_count = Arg::Omitted, *, rule = Arg::Omitted),
        text_signature = "(size=15, max_count=5, *, rule='standard')"
    )]
    fn new(size: Arg, max_count: Arg, rule: Arg) -> PyResult<Self> {
        Ok(Game::new(empty_board(size, DEFAULT_SIZE, max_count, rule)?).into())
    }

    /// The game that pos notation such as "h8i9g7" describes. A bad move is a `RecordError`.
    #[staticmethod]
    #[pyo3(
        signature = (text, size = Arg::Omitted, *, rule = Arg::Omitted, max_count = Arg::Omitted),
        text_signature = "(text, size=15, *, rule='standard', max_count=5)"
    )]
    fn from_pos(text: &str, size: Arg, rule: Arg, max_count: Arg) -> PyResult<Self> {
        let mut game = Game::new(empty_board(size, DEFAULT_SIZE, max_count, rule)?);
        pos::play(&mut game, text).map_err(|error| record_error("pos", error))?;
        Ok(game.into())
    }

    /// A game that starts from a copy of `board`, with `turn` to move.
    ///
    /// Without `turn`, Black moves if both sides have as many stones, and otherwise it is a
    /// `ValueError`. If the position is won or full, the game has its outcome at once.
    #[staticmethod]
    #[pyo3(signature = (board, turn = None))]
    fn from_board(board: &Bound<PyAny>, turn: Optional) -> PyResult<Self> {
        let board = board.cast::<PyBoard>().map_err(|_| wrong_type("board", "a Board", board))?;
        let board = board.try_borrow()?.0.try_clone()?;
        let turn = turn.map_or_else(|| plain_turn(&board), |turn| Stone::parse("turn", turn))?;
        Ok(Game::from_board(board, turn)?.into())
    }

    /// Place the next stone. Returns the `Outcome`, or None while the game goes on.
    ///
    /// The point may be given as `8, 8`, `(8, 8)` or `"h8"`. None is a pass.
    #[pyo3(signature = (x, y = None))]
    fn play(this: &Bound<Self>, x: &Bound<PyAny>, y: Optional) -> PyResult<Option<PyOutcome>> {
        if y.is_none() && x.is_none() {
            return Self::pass_turn(this);
        }
        let point = point(x, y, || Self::size(this))?;
        Ok(step_forward(
            this,
            #[inline(always)]
            move |game| game.play(Some(point)),
        )?
        .map(PyOutcome))
    }

    /// Give up the turn. A second pass in a row ends the game, and returns its `Outcome`.
    fn pass_turn(this: &Bound<Self>) -> PyResult<Option<PyOutcome>> {
        Ok(step_forward(this, |game| game.play(None))?.map(PyOutcome))
    }

    /// Take back the last move or pass, and with it any outcome. It stops at `start`.
    fn undo(this: &Bound<Self>) -> PyResult<()> {
        step_back(this)
    }

    /// Play the first of the `variations`, and return as `play` does.
    ///
    /// If there is none, it is an `IllegalMoveError`.
    fn redo(this: &Bound<Self>) -> PyResult<Option<PyOutcome>> {
        Ok(step_forward(this, RecordedGame::redo)?.map(PyOutcome))
    }

    /// The moves that the game's record has from this position, the main one first.
    #[getter]
    fn variations<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let moves =
            with_record(this, |recorded| recorded.variations().unique().collect_vec()).into_iter();
        tuple(this.py(), moves.map(|point| point.into_bound_py_any(this.py())))
    }

    /// The `Stone` to move.
    #[getter]
    fn turn(this: &Bound<Self>) -> Stone {
        with_game(this, |game| game.turn())
    }

    /// The `(x, y)` points played, in order, with None for a pass.
    #[getter]
    fn moves<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let moves = with_game(this, |game| {
            let mut moves = try_with_capacity(game.moves().len())?;
            moves.extend(game.moves());
            Ok::<_, OutOfMemory>(moves)
        })?;
        tuple(py, moves.into_iter().map(|point| point.into_bound_py_any(py)))
    }

    /// The `Outcome`, or None while the game goes on.
    #[getter]
    fn outcome(this: &Bound<Self>) -> Option<PyOutcome> {
        with_game(this, |game| game.outcome()).map(PyOutcome)
    }

    /// The `outcome`, or else what the headers declare, such as a resignation; or None.
    ///
    /// A record's result holds only in the position where that record ends.
    #[getter]
    fn result(this: &Bound<Self>) -> PyResult<Option<PyOutcome>> {
        let texts = notes::texts(&Self::headers(this)?.copy()?);
        Ok(with_game(this, |game| record::result(game, &texts)).map(PyOutcome))
    }

    /// Names and their text, such as a record's players and date. Change it freely.
    #[getter]
    fn headers<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        notes::headers(this)
    }

    #[setter]
    fn set_headers(this: &Bound<Self>, new: &Bound<PyAny>) -> PyResult<()> {
        refill("headers", &Self::headers(this)?, new)
    }

    /// The comment on each move, by its number from 1. Change it freely.
    ///
    /// A move that is undone takes its comment with it, and brings it back if it is played again.
    /// That holds for a dictionary that you already have, too.
    #[getter]
    fn comments<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        notes::comments(this)
    }

    #[setter]
    fn set_comments(this: &Bound<Self>, new: &Bound<PyAny>) -> PyResult<()> {
        refill("comments", &Self::comments(this)?, new)
    }

    /// A copy of the position. Changing it does not change the game.
    #[getter]
    fn board(this: &Bound<Self>) -> PyResult<PyBoard> {
        Ok(PyBoard(with_game(this, |game| game.board().try_clone())?))
    }

    /// A copy of the position before the first move.
    #[getter]
    fn start(this: &Bound<Self>) -> PyResult<PyBoard> {
        Ok(PyBoard(with_game(this, |game| game.start())?))
    }

    /// The number of points on a side.
    #[getter]
    fn size(this: &Bound<Self>) -> usize {
        with_game(this, |game| game.board().size())
    }

    /// The length of a winning line.
    #[getter]
    fn max_count(this: &Bound<Self>) -> usize {
        with_game(this, |game| game.board().max_count())
    }

    /// The `Rule` in force.
    #[getter]
    fn rule(this: &Bound<Self>) -> Rule {
        with_game(this, |game| game.board().rule())
    }

    /// A 64-bit hash of the stones and the side to move, the same in every process.
    #[getter]
    fn zobrist(this: &Bound<Self>) -> u64 {
        with_game(this, |game| game.zobrist())
    }

    /// Every `(x, y)` that `play` would take, row by row; empty once the game is over.
    fn legal_moves<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let mask = legal_mask(this)?;
        let mut legal = try_with_capacity(mask.len())?;
        for (row, y) in mask.chunks(mask.len().isqrt()).zip(1..) {
            let xs = row.iter().zip(1..).filter(|&(&byte, _)| byte == 1);
            legal.extend(xs.map(|(_, x)| Point { x, y }));
        }
        list(this.py(), legal)
    }

    /// Whether `play` would take the point. Off the board it is False, not an error.
    #[pyo3(signature = (x, y = None))]
    fn is_legal(this: &Bound<Self>, x: &Bound<PyAny>, y: Optional) -> PyResult<bool> {
        if y.is_none() && x.is_none() {
            return Ok(Self::outcome(this).is_none());
        }
        let Some(point) = point_if_near(x, y)? else { return Ok(false) };
        Ok(with_game(this, move |game| game.is_legal(point))?)
    }

    /// A new `bool` array indexed `[y - 1, x - 1]`, which is True on the legal points.
    fn legal_mask<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        square_array(this.py(), &legal_mask(this)?, true)
    }

    /// As `Board.to_numpy`.
    fn to_numpy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        square_array(this.py(), &with_game(this, |game| stone_bytes(game.board()))?, false)
    }

    /// The engine's choice of `(x, y)`, or None for a pass if no point is legal.
    ///
    /// With no limit it thinks for a second. Without `seconds`, but with `nodes` or `level`, the
    /// answer is the same on every run and machine.
    ///
    /// Args:
    ///     seconds: The most time to take.
    ///     nodes: The most positions to look at.
    ///     level: Any number from 1, which a child can beat, to 5.
    ///     seed: Any integer. It varies the choice among moves that are about as good.
    ///     stop: A `threading.Event`. Once it is set, the search returns its best so far.
    #[pyo3(signature = (seconds = None, *, nodes = None, level = None, seed = None, stop = None))]
    fn best_move(
        this: &Bound<Self>,
        seconds: Optional,
        nodes: Optional,
        level: Optional,
        seed: Optional,
        stop: Optional,
    ) -> PyResult<Option<Point>> {
        engine::best_move(this, Effort { seconds, nodes, level, seed, stop })
    }

    /// The engine's `Analysis` of the position. The limits and `stop` are as for `best_move`.
    ///
    /// `progress` is called with an `Analysis` after each depth. If it raises, so does this.
    #[pyo3(signature = (seconds = None, *, nodes = None, stop = None, progress = None))]
    fn analyse(
        this: &Bound<Self>,
        seconds: Optional,
        nodes: Optional,
        stop: Optional,
        progress: Optional,
    ) -> PyResult<Analysis> {
        engine::analyse(this, Effort { seconds, nodes, stop, ..Effort::default() }, progress)
    }

    /// An `Analysis` for each of the `count` best moves, best first, from one search.
    ///
    /// `among` restricts it to those points. The limits and `stop` are as for `best_move`.
    #[pyo3(
        signature = (count = Arg::Omitted, seconds = None, *, nodes = None, among = None, stop = None),
        text_signature = "($self, count=3, seconds=None, *, nodes=None, among=None, stop=None)"
    )]
    fn top_moves(
        this: &Bound<Self>,
        count: Arg,
        seconds: Optional,
        nodes: Optional,
        among: Optional,
        stop: Optional,
    ) -> PyResult<Vec<Analysis>> {
        let count =
            count.or(DEFAULT_TOP_MOVES, |count| bounded("count", count, 1..=i32::MAX as _))?;
        let among =
            among.is_some().then(|| points("among", among, Self::size(this))).transpose()?;
        engine::top_moves(this, count, among, Effort { seconds, nodes, stop, ..Effort::default() })
    }

    /// A `Review` of each move, in order. The game may be over.
    ///
    /// The limits are for each position, and the default is 0.2 seconds. `progress` is True for a
    /// bar on stderr, or a callable that is given `(done, total)` moves.
    #[pyo3(
        signature = (seconds = None, *, nodes = None, progress = None),
        text_signature = "($self, seconds=None, *, nodes=None, progress=False)"
    )]
    fn review<'py>(
        this: &Bound<'py, Self>,
        seconds: Optional,
        nodes: Optional,
        progress: Optional<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        engine::review(this, Effort { seconds, nodes, ..Effort::default() }, progress)
    }

    /// Both sides' moves in a forced win for the side to move, or None if it has none.
    ///
    /// Every move of the attacker must be a four (VCF), unless `threes` or `quiet` allows more.
    ///
    /// Args:
    ///     threes: Allow threes too.
    ///     quiet: Allow any move that threatens a win by fours (VCT). It implies `threes`.
    ///     shortest: Find the fewest moves against the longest defence, and show that defence.
    ///     timeout: The seconds after which it gives up with a `TimeoutError`.
    ///     stop: A `threading.Event`. Once it is set, the search gives up likewise.
    #[pyo3(
        signature = (*, threes = Arg::Omitted, quiet = Arg::Omitted, shortest = Arg::Omitted, timeout = None, stop = None),
        text_signature = "($self, *, threes=False, quiet=False, shortest=False, timeout=None, stop=None)"
    )]
    fn forced_win<'py>(
        this: &Bound<'py, Self>,
        threes: Arg,
        quiet: Arg,
        shortest: Arg,
        timeout: Optional,
        stop: Optional,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let is_on = |flag: Arg| flag.or(false, Bound::is_truthy);
        let kind = match (is_on(threes)?, is_on(quiet)?) {
            (_, true) => Kind::Quiet,
            (true, false) => Kind::Threes,
            (false, false) => Kind::Fours,
        };
        engine::forced_win(this, kind, is_on(shortest)?, timeout, stop)
    }

    /// The moves in pos notation, such as "h8i9g7". A starting position is a `ValueError`.
    fn to_pos(this: &Bound<Self>) -> PyResult<String> {
        with_game(this, pos::to_text).map_err(PyValueError::new_err)
    }

    /// The text that `write_games` would put in an SGF file.
    fn to_sgf<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyString>> {
        let mut writer = Writer::new(Format::Sgf);
        Self::write(this, &mut writer, "SGF")?;
        string(this.py(), &writer.finish())
    }

    /// As `Board.to_svg`, with move numbers. The headers become the picture's title.
    ///
    /// `line` is drawn as numbered, translucent stones, with the side to move first.
    #[pyo3(
        signature = (*, line = None, marked = None),
        text_signature = "($self, *, line=(), marked=())"
    )]
    fn to_svg<'py>(
        this: &Bound<'py, Self>,
        line: Optional,
        marked: Optional,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (this.py(), Self::snapshot(this)?);
        let size = game.board().size();
        let point_or_pass =
            |item| (!Bound::is_none(item)).then(|| point(item, None, || size)).transpose();
        let line = items("line", line)?;
        let line: Vec<_> = line.iter().map(point_or_pass).try_collect()?;
        let marked = points("marked", marked, size)?;
        let headers = Self::headers(this)?.copy()?.into_iter();
        let lines = headers.map(|(name, text)| format!("{name}: {text}"));
        let title = std::iter::once("Five in a row".into()).chain(lines).join("; ");
        svg(py, size, MAX_PICTURE_SIZE, || Ok(Picture::of_game(&game, &title, &line, &marked)?))
    }

    /// The picture for a notebook. It is None for a board too large to draw, which is then shown as
    /// text.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let fits = Self::size(this) <= MAX_PICTURE_SIZE;
        fits.then(|| Self::to_svg(this, None, None)).transpose()
    }

    /// An independent game with the same moves, headers, comments and record.
    fn copy(this: &Bound<Self>) -> PyResult<Self> {
        let notes = this.get().notes.copy(this.py())?;
        Ok(Self::with_notes(with_record(this, |game| game.try_clone())?, notes))
    }

    fn __copy__(this: &Bound<Self>) -> PyResult<Self> {
        Self::copy(this)
    }

    fn __eq__(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<bool> {
        let theirs = Self::snapshot(other)?;
        Ok(with_game(this, |game| *game == theirs)
            && Self::headers(this)?.eq(Self::headers(other)?)?
            && Self::comments(this)?.eq(Self::comments(other)?)?)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(
        this: &Bound<'py, Self>,
        memo: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, Self>> {
        let (py, copy) = (this.py(), Bound::new(this.py(), Self::copy(this)?)?);
        let is_plain = |item: &Bound<PyAny>| {
            item.is_exact_instance_of::<PyString>() || item.is_exact_instance_of::<PyInt>()
        };
        for dict in copy.get().notes.dictionaries().map(|dict| dict.bind(py)) {
            if !dict.iter().all(|(key, value)| is_plain(&key) && is_plain(&value)) {
                // A value may refer back to this game, so the copy is entered in `memo` first.
                memo.set_item(this.as_ptr().addr(), &copy)?;
                let deep = py.import("copy")?.call_method1("deepcopy", (dict, memo))?;
                refill("a copy", dict, &deep)?;
            }
        }
        Ok(copy)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.notes.traverse(visit)
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyString>> {
        string(this.py(), &with_game(this, |game| try_to_string(game.board()))?)
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyString>> {
        string(this.py(), &with_game(this, reprs::of_game)?)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let state = pickles::game_state(this)?;
        (this.py().get_type::<Self>(), (), state).into_pyobject(this.py())
    }

    fn __setstate__(this: &Bound<Self>, state: &Bound<PyAny>) -> PyResult<()> {
        pickles::restore_game(this, state)
    }
}
