//! The engine's arguments and answers, for the methods of `Game`.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::game::{PyGame, with_game};
use crate::gomoku::engine::{Effort, Engine, LEVELS, Proof, Refusal};
use crate::gomoku::{Point, Rule};
use crate::python::args::{bounded, checked_int, duration, seed};
use crate::python::interrupts::{Deadline, detached, detached_with};
use crate::python::vocabulary::ANALYSIS;
use crate::watch::Watch;

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Over(illegal) => illegal.into(),
            _ => PyValueError::new_err(refusal.to_string()),
        }
    }
}

pub fn effort(seconds: Given, nodes: Given, level: Given, random: Given) -> PyResult<Effort> {
    Ok(Effort {
        time: seconds.map(|seconds| duration("seconds", seconds)).transpose()?,
        nodes: nodes
            .map(|nodes| checked_int("nodes", nodes, 1, i64::MAX))
            .transpose()?
            .map(i64::cast_unsigned),
        level: level.map(|level| bounded("level", level, LEVELS)).transpose()?,
        seed: random.map(seed).transpose()?,
        max_bytes: None,
    })
}

/// The game's lock is held only while its position is copied.
fn engine(game: &Bound<PyGame>) -> PyResult<Engine> {
    Engine::has_room()?;
    Ok(with_game(game, |game| Engine::new(game))?)
}

pub fn best_move(game: &Bound<PyGame>, effort: Effort) -> PyResult<Option<Point>> {
    let engine = engine(game)?;
    detached(game.py(), |watch| engine.best_move(effort, watch))
}

pub fn analyse<'py>(game: &Bound<'py, PyGame>, effort: Effort) -> PyResult<Bound<'py, PyAny>> {
    let (py, engine) = (game.py(), engine(game)?);
    let found = detached(py, |watch| engine.analyse(effort, watch))?;
    let (first, line) = (found.line.first().copied(), PyTuple::new(py, found.line)?);
    let fields = (first, found.score, found.win_in, line, found.depth, found.nodes);
    ANALYSIS.get(py)?.call1(fields)
}

pub fn forced_win<'py>(
    game: &Bound<'py, PyGame>,
    threes: bool,
    timeout: Given,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let (deadline, engine) = (Deadline::after(timeout)?, engine(game)?);
    let prove = |watch: &mut Watch| engine.forced_win(threes, watch);
    match detached_with(game.py(), deadline, |_| Ok(()), prove)? {
        Proof::Win(line) => PyTuple::new(game.py(), line).map(Some),
        Proof::NoWin => Ok(None),
        Proof::TooIntricate => {
            Err(PyValueError::new_err("the position is past the engine's limit for judging renju"))
        }
    }
}

/// `Game.best_move` for a tournament, which also limits the memory.
#[pyfunction]
pub fn tournament_move(
    game: &Bound<PyGame>,
    seconds: f64,
    max_bytes: usize,
) -> PyResult<Option<Point>> {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    best_move(game, Effort { time: Some(time), max_bytes: Some(max_bytes), ..Effort::default() })
}

/// The rule that a number in Gomocup's protocol stands for, or None if we do not play it.
#[pyfunction]
pub fn gomocup_rule(number: i64) -> Option<Rule> {
    Rule::from_gomocup_number(number.try_into().ok()?)
}
