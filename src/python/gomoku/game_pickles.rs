//! The state of a pickled `Game`. The newest version is written, and every version is read.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::enums::Named;
use super::notes::{Notes, refill};
use super::pickles::{damaged, empty_board, fields, marks, version, with_marks};
use crate::gomoku::record::{self, Ending, Headers, Line, RESULT_HEADERS, Source};
use crate::gomoku::{Game, Outcome, Point, Stone};
use crate::python::objects::{list, string};

const VERSION: u32 = 4;

type Pair = (i32, i32);
/// The winner by forfeit, and the illegal move.
type Forfeit = (String, Option<Pair>);
/// The marks of the board before the first move, and who made that.
type Start<'py> = (Bound<'py, PyString>, String);
/// The SGF, the PSQ, the ending, the result that is put aside, and the side comments.
type KeptState = (
    String,
    String,
    Option<(u64, Option<Forfeit>)>,
    Option<Headers>,
    Vec<(Vec<Option<Pair>>, String)>,
);

/// What follows the version.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    size: usize,
    max_count: usize,
    rule: String,
    start: Option<Start<'py>>,
    moves: Bound<'py, PyList>,
    forfeit: Option<Forfeit>,
    headers: Bound<'py, PyDict>,
    comments: Option<Bound<'py, PyDict>>,
    kept: Option<KeptState>,
}

pub fn state<'py>(py: Python<'py>, game: &Game, notes: &Notes) -> PyResult<Bound<'py, PyTuple>> {
    let (board, state) = (game.board(), PyDict::new(py));
    let named = |(winner, point): (Stone, Option<Point>)| (winner.name(), point);
    let start = game.is_set_up().then(|| marks(py, &game.start()?)).transpose()?;
    state.set_item("size", board.size())?;
    state.set_item("max_count", board.max_count())?;
    state.set_item("rule", board.rule().name())?;
    state.set_item("start", start.map(|marks| (marks, game.first().name())))?;
    state.set_item("moves", list(py, game.moves())?)?;
    state.set_item("forfeit", game.forfeit().map(named))?;
    state.set_item("headers", notes.headers(py, game.zobrist())?)?;
    state.set_item("comments", notes.comments_if_used(py, game)?)?;
    let (source, aside) = (notes.source(), notes.aside().unwrap_or_default());
    let has_more = *source != Source::default() || !aside.side_comments.is_empty();
    let ending = source.ending.map(|ending| (ending.zobrist, ending.forfeit.map(named)));
    let (sgf, psq) = (string(py, &source.sgf)?, string(py, &source.psq)?);
    let kept = (sgf, psq, ending, aside.result, aside.side_comments);
    state.set_item("kept", has_more.then_some(kept))?;
    (VERSION, state).into_pyobject(py)
}

/// The game, whose headers and the like are put in `notes`.
pub fn restore(state: &Bound<PyAny>, notes: &Notes) -> PyResult<Game> {
    let py = state.py();
    let is_old = version(state) != Some(VERSION);
    let (state, recorded_turn) = match is_old {
        true => upgrade(state)?,
        false => (state.get_item(1)?.extract().map_err(|_| damaged())?, None),
    };
    let game = state.game()?;
    if is_old {
        upgrade_result(&game, &state.headers, recorded_turn, notes)?;
    }
    refill("headers", &notes.headers(py, game.zobrist())?, &state.headers)?;
    if let Some(comments) = &state.comments {
        refill("comments", &notes.comments(py, &game)?, comments)?;
    }
    state.kept.map(|kept| restore_kept(kept, &game, notes)).transpose()?;
    Ok(game)
}

impl State<'_> {
    fn game(&self) -> PyResult<Game> {
        let board = empty_board(self.size, self.max_count, &self.rule)?;
        let mut game = match &self.start {
            Some((marks, first)) => Game::from_board(with_marks(board, marks)?, stone(first)?)?,
            None => Game::new(board),
        };
        for pair in &self.moves {
            let pair: Option<Pair> = pair.extract().map_err(|_| damaged())?;
            game.play(point(pair, &game)?).map_err(|_| damaged())?;
        }
        if let Some((winner, illegal)) = &self.forfeit {
            game.award(stone(winner)?, point(*illegal, &game)?).map_err(|_| damaged())?;
        }
        Ok(game)
    }
}

fn restore_kept(kept: KeptState, game: &Game, notes: &Notes) -> PyResult<()> {
    let (sgf, psq, ending, result, side) = kept;
    let forfeit =
        |(winner, illegal): Forfeit| PyResult::Ok((stone(&winner)?, point(illegal, game)?));
    let ending = match ending {
        Some((zobrist, its)) => Some(Ending { zobrist, forfeit: its.map(forfeit).transpose()? }),
        None => None,
    };
    let mut side_comments = Vec::new();
    for (pairs, text) in side {
        let line: PyResult<Line> = pairs.into_iter().map(|pair| point(pair, game)).collect();
        side_comments.push((line?, text));
    }
    notes.keep(Source { sgf: sgf.into(), psq: psq.into(), ending });
    notes.with_aside(|aside| (aside.result, aside.side_comments) = (result, side_comments));
    Ok(())
}

/// Version 1 is a flat tuple. Version 2 wraps it with the start and the side that was to move where
/// the record ended, and version 3 wraps either with the move that forfeited.
fn upgrade<'py>(state: &Bound<'py, PyAny>) -> PyResult<(State<'py>, Option<Stone>)> {
    let (state, illegal) = match state.extract() {
        Ok((3, earlier, pair)) => (earlier, Some(pair)),
        _ => (state.clone(), None),
    };
    let (state, start, turn) = match state.extract::<(u32, _, _, _, String)>() {
        Ok((2, earlier, marks, first, turn)) => {
            (earlier, Some((marks, first)), Some(stone(&turn)?))
        }
        _ => (state, None, None),
    };
    let (_, size, max_count, rule, moves, winner, headers): (u32, _, _, _, _, Option<_>, _) =
        fields(&state)?;
    let forfeit = winner.map(|winner| (winner, illegal));
    let (comments, kept) = (None, None);
    Ok((State { size, max_count, rule, start, moves, forfeit, headers, comments, kept }, turn))
}

/// Ties an old pickle's result to its position. PSQ's digit blames the side to move, so once the
/// turn has changed, only `RE` can name the same winner.
fn upgrade_result(
    game: &Game,
    headers: &Bound<PyDict>,
    turn: Option<Stone>,
    notes: &Notes,
) -> PyResult<()> {
    let texts =
        headers.iter().filter_map(|(name, text)| name.extract().ok().zip(text.extract().ok()));
    let texts = texts.collect();
    if turn.is_some_and(|turn| turn != game.turn())
        && !headers.contains(RESULT_HEADERS[0])?
        && let Some(Outcome::Declared(Some(loser))) = record::result(game, &texts)
    {
        headers.del_item(RESULT_HEADERS[1])?;
        headers.set_item(RESULT_HEADERS[0], if loser == Stone::Black { "W+" } else { "B+" })?;
    }
    notes.keep(Source { ending: Ending::of(game, &texts), ..Source::default() });
    Ok(())
}

fn stone(name: &str) -> PyResult<Stone> {
    Stone::from_name(name).ok_or_else(damaged)
}

fn point(pair: Option<Pair>, game: &Game) -> PyResult<Option<Point>> {
    let point = pair.map(|(x, y)| Point { x, y });
    point.map(|point| game.board().get(point).map(|_| point).map_err(|_| damaged())).transpose()
}
