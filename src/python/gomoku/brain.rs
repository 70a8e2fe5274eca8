//! What the brain for Gomocup's protocol needs beyond the public interface.

use std::time::Duration;

use pyo3::prelude::*;

use super::engine::{checked_level, position};
use super::game::PyGame;
use crate::gomoku::engine::{Engine, Level, Limits};
use crate::gomoku::{Point, Rule};
use crate::python::support::args::Optional;
use crate::python::support::interrupts::detached;

/// An engine that keeps its table from move to move.
#[pyclass(module = "queens_rs._native")]
pub struct Player {
    engine: Engine<'static>,
    level: Option<Level>,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (table_bytes, level=None))]
    fn new(table_bytes: usize, level: Optional) -> PyResult<Self> {
        let level = level.map(checked_level).transpose()?;
        let useful_bytes = level.map(|_| Limits { level, ..Limits::default() }.table_bytes());
        let table_bytes = table_bytes.min(useful_bytes.unwrap_or(usize::MAX));
        Ok(Self { engine: Engine::fitted(table_bytes)?, level })
    }

    /// `Game.best_move`, in at most so many `seconds` and `nodes`. Under a clock for the whole
    /// match, it aims at the `usual_seconds`, and takes more or less according to its doubt.
    #[pyo3(signature = (game, seconds, usual_seconds=None, nodes=None))]
    fn best_move(
        &mut self,
        game: &Bound<PyGame>,
        seconds: f64,
        usual_seconds: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Option<Point>> {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let (time, usual_time) = (Some(time(seconds)), usual_seconds.map(time));
        let limits = Limits { time, usual_time, nodes, level: self.level, ..Limits::default() };
        let mut position = position(game)?;
        detached(game.py(), |cancel| Ok(self.engine.best_move(&mut position, limits, cancel)?))
    }
}

/// The rule that a number in Gomocup's protocol stands for, or None if we do not play it.
#[pyfunction]
pub fn gomocup_rule(number: i64) -> Option<Rule> {
    Rule::from_gomocup_number(number.try_into().ok()?)
}
