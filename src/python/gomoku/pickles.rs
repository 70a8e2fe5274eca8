//! The state in a pickle of a `Board`, an `Outcome` or a `Game`.
//!
//! A state is a tuple that starts with its format version. The newest version is written, and every
//! version is read.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::enums::Named;
use super::game::PyGame;
use super::guarded::with_record;
use super::notes::{self, refill, texts};
use crate::gomoku::record::{self, Ending, Headers, NodeId, Options, Origin, RESULT_HEADERS};
use crate::gomoku::record::{RecordedGame, Tree, psq};
use crate::gomoku::{Board, Game, Outcome, Point, Rule, Stone};
use crate::memory::{try_push, try_zeroed};
use crate::python::support::interrupts::check_signals;
use crate::python::support::objects::{list, string};

const GAME_VERSION: u32 = 5;
/// The version that every class but `Game` writes.
pub const VERSION: u32 = 1;

/// Version, size, `max_count`, rule, and one of `.XO` for each point, row by row.
pub type BoardState<'py> = (u32, usize, usize, String, Bound<'py, PyString>);

const MARKS: [u8; 3] = *b".XO";

type Pair = (i32, i32);
/// A player and a point: a move, or the winner by forfeit and the illegal move.
type Move = (String, Option<Pair>);
/// The marks of the board before the first move, and who made that.
type Start<'py> = (Bound<'py, PyString>, String);
/// Each node's parent, move and properties; each ending's node, headers and forfeit; and the
/// origin.
type TreeState<'py> = (
    Bound<'py, PyList>,
    Vec<(NodeId, [Option<String>; 2], Option<Move>)>,
    (NodeId, Option<NodeId>, bool, Option<[String; 3]>),
);
/// The record in a pickle of version 4: its SGF; its PSQ; the Zobrist key and the forfeit of the
/// position where it ends; its result, if the game stands elsewhere; and the comments on the last
/// moves of other lines.
type Kept = (
    String,
    String,
    Option<(u64, Option<Move>)>,
    Option<Headers>,
    Vec<(Vec<Option<Pair>>, String)>,
);

/// The state of a `Game`, after its version.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    size: usize,
    max_count: usize,
    rule: String,
    start: Option<Start<'py>>,
    moves: Bound<'py, PyList>,
    forfeit: Option<Move>,
    headers: Bound<'py, PyDict>,
    comments: Option<Bound<'py, PyDict>>,
    #[pyo3(default)]
    record: Option<(Option<TreeState<'py>>, bool)>,
    #[pyo3(default)]
    kept: Option<Kept>,
}

/// The fields of `state`, its version first.
pub fn fields<'py, T: FromPyObjectOwned<'py>>(state: &Bound<'py, PyAny>) -> PyResult<T> {
    match version(state) {
        Some(VERSION) => state.extract().map_err(|_| damaged()),
        Some(version) if version > VERSION => Err(PyValueError::new_err(format!(
            "this pickle has format version {version}: upgrade queens_rs to open it"
        ))),
        _ => Err(damaged()),
    }
}

fn version(state: &Bound<PyAny>) -> Option<u32> {
    state.get_item(0).and_then(|version| version.extract()).ok()
}

fn damaged() -> PyErr {
    PyValueError::new_err("this pickle is damaged")
}

pub fn board_state<'py>(py: Python<'py>, board: &Board) -> PyResult<BoardState<'py>> {
    Ok((VERSION, board.size(), board.max_count(), board.rule().name().into(), marks(py, board)?))
}

pub fn restore_board(state: &Bound<PyAny>) -> PyResult<Board> {
    let (_, size, max_count, rule, marks): BoardState = fields(state)?;
    with_marks(empty_board(size, max_count, &rule)?, &marks)
}

fn empty_board(size: usize, max_count: usize, rule: &str) -> PyResult<Board> {
    Ok(Board::new(size, max_count, Rule::from_name(rule).ok_or_else(damaged)?)?)
}

fn marks<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyString>> {
    let mut marks = try_zeroed(board.size().pow(2))?;
    board.fill(&mut marks, MARKS);
    PyString::from_bytes(py, &marks)
}

fn with_marks(mut board: Board, marks: &Bound<PyString>) -> PyResult<Board> {
    let (size, marks) = (board.size(), marks.to_str().map_err(|_| damaged())?);
    if marks.len() != size * size {
        return Err(damaged());
    }
    for (at, mark) in marks.bytes().enumerate() {
        let point = Point { x: (at % size + 1) as i32, y: (at / size + 1) as i32 };
        let kind = MARKS.iter().position(|&known| known == mark).ok_or_else(damaged)?;
        if kind > 0 {
            board.place(point, Stone::ALL[kind - 1])?;
        }
    }
    Ok(board)
}

pub fn game_state<'py>(this: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, recorded) = (this.py(), with_record(this, |recorded| recorded.try_clone())?);
    let (game, state) = (recorded.game(), PyDict::new(py));
    let (board, (tree, is_folded)) = (game.board(), recorded.record());
    let start = game.is_set_up().then(|| marks(py, &game.start()?)).transpose()?;
    state.set_item("size", board.size())?;
    state.set_item("max_count", board.max_count())?;
    state.set_item("rule", board.rule().name())?;
    state.set_item("start", start.map(|marks| (marks, game.first().name())))?;
    state.set_item("moves", list(py, game.moves())?)?;
    state.set_item("forfeit", game.forfeit().map(named))?;
    state.set_item("headers", notes::headers(this)?)?;
    state.set_item("comments", this.get().notes.comments.get())?;
    state.set_item("record", (tree.map(|tree| tree_state(py, tree)).transpose()?, is_folded))?;
    (GAME_VERSION, state).into_pyobject(py)
}

fn tree_state<'py>(py: Python<'py>, tree: &Tree) -> PyResult<Bound<'py, PyTuple>> {
    let nodes = PyList::empty(py);
    for node in tree.ids() {
        check_signals(py, node as usize)?;
        nodes.append((
            tree.parent(node),
            tree.played(node).map(named),
            string(py, tree.text(node))?,
        ))?;
    }
    let endings = tree.endings().iter().map(|(node, ending)| {
        (node, ending.headers.each_ref().map(Option::as_deref), ending.forfeit.map(named))
    });
    let Origin { start, end, is_ours, psq } = &tree.origin;
    let psq = psq.as_ref().map(|extras| [&*extras.title, &extras.times, &extras.trailer]);
    (nodes, list(py, endings)?, (start, end, is_ours, psq)).into_pyobject(py)
}

/// Makes `this` the game of a `state`.
pub fn restore_game(this: &Bound<PyGame>, state: &Bound<PyAny>) -> PyResult<()> {
    let is_a_dict = matches!(version(state), Some(4..=GAME_VERSION));
    let (mut state, recorded_turn) = match is_a_dict {
        true => (state.get_item(1)?.extract().map_err(|_| damaged())?, None),
        false => upgrade_tuple(state)?,
    };
    let game = state.game()?;
    let recorded = match (state.record.take(), state.kept.take()) {
        (Some((tree, is_folded)), _) => {
            let tree = tree.map(|tree| restore_tree(tree, &game)).transpose()?;
            RecordedGame::new(game, tree, is_folded)
        }
        (_, Some(kept)) => upgrade_kept(game, kept, &state.headers)?,
        _ if is_a_dict => game.into(),
        _ => upgrade_result(game, &state.headers, recorded_turn)?,
    };
    with_record(this, |old| *old = recorded);
    refill("headers", &notes::headers(this)?, &state.headers)?;
    state.comments.map_or(Ok(()), |comments| refill("comments", &notes::comments(this)?, &comments))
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

fn restore_tree(
    (nodes, endings, (start, end, is_ours, psq)): TreeState,
    game: &Game,
) -> PyResult<Tree> {
    let (mut tree, mut last_children) = (Tree::default(), Vec::new());
    for (number, item) in nodes.iter().enumerate() {
        check_signals(item.py(), number)?;
        let (parent, played, text): (Option<NodeId>, Option<Move>, Bound<PyString>) =
            item.extract().map_err(|_| damaged())?;
        if number > 0 {
            let elder = parent.and_then(|parent| last_children.get_mut(parent as usize));
            let (parent, elder): (_, &mut Option<NodeId>) =
                parent.zip(elder).ok_or_else(damaged)?;
            *elder = Some(tree.add_child(parent, *elder)?);
        }
        try_push(&mut last_children, None)?;
        if let Some(played) = played {
            tree.set_move(number as NodeId, unnamed(played, game)?);
        }
        tree.append(number as NodeId, [text.to_str()?])?;
    }
    if !endings.iter().map(|ending| &ending.0).chain([&start]).all(|node| tree.ids().contains(node))
    {
        return Err(damaged());
    }
    for (node, headers, forfeit) in endings {
        let forfeit = forfeit.map(|forfeit| unnamed(forfeit, game)).transpose()?;
        tree.set_ending(node, Ending { headers: headers.map(|text| text.map(Box::from)), forfeit });
    }
    let psq = psq.map(|texts| texts.map(Box::from));
    let psq = psq.map(|[title, times, trailer]| psq::Extras { title, times, trailer }.into());
    tree.origin = Origin { start, end, is_ours, psq };
    Ok(tree)
}

/// Version 4 holds the text of the record, and beside it what the game had changed.
fn upgrade_kept(game: Game, kept: Kept, headers: &Bound<PyDict>) -> PyResult<RecordedGame> {
    let (sgf, psq, ending, result_elsewhere, side_comments) = kept;
    let (text, board, line) = (sgf + &psq, game.board(), Vec::from_iter(game.moves()));
    let options = Options { rule: Some(board.rule()), size: Some(board.size()), is_lenient: true };
    let mut recorded = RecordedGame::from(game.try_clone()?);
    if !text.is_empty() {
        let read = record::records(&text, options).ok().and_then(|mut games| games.next()?.ok());
        recorded = read.ok_or_else(damaged)?.0;
    }
    if let Some((key, forfeit)) = ending {
        // Without a text, the record ended at one of the game's own positions.
        while text.is_empty() && recorded.game().zobrist() != key && recorded.undo().is_ok() {}
        let forfeit = forfeit.map(|forfeit| unnamed(forfeit, &game)).transpose()?;
        if recorded.game().zobrist() == key {
            recorded
                .set_ending(Ending::new(&result_elsewhere.unwrap_or(texts(headers)), forfeit))?;
        }
    }
    for (pairs, comment) in side_comments {
        let side: PyResult<Vec<_>> = pairs.into_iter().map(|pair| point(pair, &game)).collect();
        recorded.go_to(&side?).map_err(|_| damaged())?;
        recorded.set_comment(&comment)?;
    }
    recorded.go_to(&line).map_err(|_| damaged())?;
    Ok(recorded)
}

/// Version 1 is a flat tuple. Version 2 wraps it with the start and the side that was to move where
/// the record ended, and version 3 wraps either with the move that forfeited.
fn upgrade_tuple<'py>(state: &Bound<'py, PyAny>) -> PyResult<(State<'py>, Option<Stone>)> {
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
    let (comments, record, kept) = (None, None, None);
    Ok((
        State { size, max_count, rule, start, moves, forfeit, headers, comments, record, kept },
        turn,
    ))
}

/// Ties an old pickle's result to its position. PSQ's digit blames the side to move, so once the
/// turn has changed, only `RE` can name the same winner.
fn upgrade_result(
    game: Game,
    headers: &Bound<PyDict>,
    turn: Option<Stone>,
) -> PyResult<RecordedGame> {
    if turn.is_some_and(|turn| turn != game.turn())
        && !headers.contains(RESULT_HEADERS[0])?
        && let Some(Outcome::Declared(Some(loser))) = record::result(&game, &texts(headers))
    {
        headers.del_item(RESULT_HEADERS[1])?;
        headers.set_item(RESULT_HEADERS[0], if loser == Stone::Black { "W+" } else { "B+" })?;
    }
    let ending = Ending::declared(&game, &texts(headers));
    let mut recorded = RecordedGame::new(game, None, ending.is_some());
    recorded.set_ending(ending.unwrap_or_default())?;
    Ok(recorded)
}

fn named((stone, point): (Stone, Option<Point>)) -> (&'static str, Option<Point>) {
    (stone.name(), point)
}

fn unnamed((name, pair): Move, game: &Game) -> PyResult<(Stone, Option<Point>)> {
    Ok((stone(&name)?, point(pair, game)?))
}

fn stone(name: &str) -> PyResult<Stone> {
    Stone::from_name(name).ok_or_else(damaged)
}

fn point(pair: Option<Pair>, game: &Game) -> PyResult<Option<Point>> {
    let point = pair.map(|(x, y)| Point { x, y });
    point.map(|point| game.board().get(point).map(|_| point).map_err(|_| damaged())).transpose()
}
