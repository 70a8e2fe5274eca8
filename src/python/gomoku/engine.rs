//! The engine's arguments and answers, for the methods of `Game`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::gomoku::Point;
use crate::gomoku::engine::{
    self, Engine, LEVELS, Limits, Position, Proof, Refusal, Weights, win_in,
};
use crate::python::args::{bounded, checked_int, duration, seed};
use crate::python::interrupts::{Deadline, detached, detached_with};
use crate::python::vocabulary::ANALYSIS;
use crate::watch::{OutOfMemory, Watch};

pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Over(illegal) => illegal.into(),
            _ => PyValueError::new_err(refusal.to_string()),
        }
    }
}

pub fn limits(seconds: Given, nodes: Given, level: Given, random: Given) -> PyResult<Limits> {
    Ok(Limits::new(
        seconds.map(|seconds| duration("seconds", seconds)).transpose()?,
        nodes
            .map(|nodes| checked_int("nodes", nodes, 1, i64::MAX))
            .transpose()?
            .map(i64::cast_unsigned),
        level.map(|level| bounded("level", level, LEVELS)).transpose()?,
        random.map(seed).transpose()?,
    ))
}

/// Each call has its own, so that a search by nodes or level gives the same answer every time.
fn new_engine(limits: Limits) -> Result<Engine<'static>, OutOfMemory> {
    Engine::new(Weights::fitted(), limits.table_bytes())
}

pub fn best_move(py: Python, limits: Limits, position: &mut Position) -> PyResult<Option<Point>> {
    detached(py, |watch| new_engine(limits)?.best_move(position, limits, watch))
}

pub fn analyse<'py>(
    py: Python<'py>,
    limits: Limits,
    position: &mut Position,
) -> PyResult<Bound<'py, PyAny>> {
    let found = detached(py, |watch| new_engine(limits)?.analyse(position, limits, watch))?;
    let (first, line) = (found.line.first().copied(), PyTuple::new(py, found.line)?);
    ANALYSIS.get(py)?.call1((
        first,
        found.score,
        win_in(found.score),
        line,
        found.depth,
        found.nodes,
    ))
}

pub fn forced_win(
    py: Python<'_>,
    threes: bool,
    deadline: Deadline,
    position: Box<Position>,
) -> PyResult<Option<Bound<'_, PyTuple>>> {
    let prove = |watch: &mut Watch| engine::forced_win(position, threes, watch);
    match detached_with(py, deadline, |_| Ok(()), prove)? {
        Proof::Win(line) => PyTuple::new(py, line).map(Some),
        Proof::NoWin => Ok(None),
        Proof::TooIntricate => {
            Err(PyValueError::new_err("the position is past the engine's limit for judging renju"))
        }
    }
}
