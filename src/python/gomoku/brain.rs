//! What the brain for Gomocup's protocol needs beyond the public interface.

use std::time::Duration;

use pyo3::prelude::*;

use super::game::{PyGame, position};
use crate::gomoku::engine::{Engine, Limits, Weights};
use crate::gomoku::{Point, Rule};
use crate::python::interrupts::detached;

/// `Game.best_move` for a tournament, which also limits the memory.
#[pyfunction]
pub fn tournament_move(
    game: &Bound<PyGame>,
    seconds: f64,
    max_bytes: usize,
) -> PyResult<Option<Point>> {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    let (limits, mut position) = (Limits::new(Some(time), None, None, None), position(game)?);
    let mut engine = Engine::new(Weights::fitted(), limits.table_bytes().min(max_bytes))?;
    detached(game.py(), |watch| Ok(engine.best_move(&mut position, limits, watch)?))
}

/// The rule that a number in Gomocup's protocol stands for, or None if we do not play it.
#[pyfunction]
pub fn gomocup_rule(number: i64) -> Option<Rule> {
    Rule::from_gomocup_number(number.try_into().ok()?)
}
