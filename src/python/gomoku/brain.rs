//! What the brain for Gomocup's protocol needs beyond the public interface.

use std::time::Duration;

use pyo3::prelude::*;

use super::game::{PyGame, position};
use crate::gomoku::engine::{Engine, Limits, Weights};
use crate::gomoku::{Point, Rule};
use crate::python::interrupts::detached;

/// An engine that keeps its table from move to move.
#[pyclass(module = "queens_rs._native")]
pub struct Player(Engine<'static>);

#[pymethods]
impl Player {
    #[new]
    fn new(table_bytes: usize) -> PyResult<Self> {
        Ok(Self(Engine::new(Weights::fitted(), table_bytes)?))
    }

    /// `Game.best_move`, in at most so many `seconds`. Under a clock for the whole match, it aims
    /// at the `usual_seconds`, and takes more or less according to its doubt.
    #[pyo3(signature = (game, seconds, usual_seconds=None))]
    fn best_move(
        &mut self,
        game: &Bound<PyGame>,
        seconds: f64,
        usual_seconds: Option<f64>,
    ) -> PyResult<Option<Point>> {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let limits = Limits::new(Some(time(seconds)), None, None, None);
        let (limits, mut position) = (limits.usually(usual_seconds.map(time)), position(game)?);
        detached(game.py(), |watch| Ok(self.0.best_move(&mut position, limits, watch)?))
    }
}

/// The rule that a number in Gomocup's protocol stands for, or None if we do not play it.
#[pyfunction]
pub fn gomocup_rule(number: i64) -> Option<Rule> {
    Rule::from_gomocup_number(number.try_into().ok()?)
}
