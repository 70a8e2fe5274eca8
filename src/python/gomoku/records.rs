//! Records as text. Files and encodings are the Python side's business.

use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::enums::Named;
use super::errors::record_error;
use super::game::PyGame;
use super::notes::Notes;
use crate::gomoku::record::{self, Format, Options, RecordError, Writer};
use crate::gomoku::{MAX_SIZE, Rule};
use crate::memory::headroom;
use crate::python::support::args::{Optional, bounded, wrong_type};
use crate::python::support::interrupts::check_signals;
use crate::python::support::objects::string;

/// The games that are read between two looks for Ctrl-C. They take some milliseconds.
const GAMES_PER_BATCH: usize = 256;
/// More bytes than the boards and small objects of a batch take.
const BYTES_PER_BATCH: usize = 4 << 20;

/// The games in `text`, whose lines end with a line feed. Errors start with `name`.
#[pyfunction]
pub fn parse_games<'py>(
    name: &Bound<'py, PyString>,
    text: &str,
    rule: Optional,
    size: Optional,
    on_error: Optional,
) -> PyResult<Bound<'py, PyList>> {
    let (py, name) = (name.py(), name.to_string_lossy());
    let options = Options {
        rule: rule.map(|rule| Rule::parse("rule", rule)).transpose()?,
        size: size.map(|size| bounded("size", size, 1..=MAX_SIZE)).transpose()?,
        is_lenient: false,
    };
    let as_exception = |error| record_error(&name, error);
    let mut records = py.detach(|| record::records(text, options)).map_err(as_exception)?;
    let games = PyList::empty(py);
    loop {
        headroom(BYTES_PER_BATCH)?;
        let batch = py.detach(|| records.by_ref().take(GAMES_PER_BATCH).collect_vec());
        if batch.is_empty() {
            return Ok(games);
        }
        for record in batch {
            match (record, on_error) {
                (Ok((game, headers)), _) => {
                    games.append(PyGame::with_notes(game, Notes::with_headers(py, headers)?))?;
                }
                (Err(error @ RecordError::Game(_)), Some(on_error)) => {
                    on_error.call1((as_exception(error),))?;
                }
                (Err(error), _) => return Err(as_exception(error)),
            }
        }
        py.check_signals()?;
    }
}

/// The text of a file with this `extension`. Errors start with `name`.
#[pyfunction]
pub fn format_games<'py>(
    name: &Bound<'py, PyString>,
    extension: &str,
    games: &Bound<PyAny>,
) -> PyResult<Bound<'py, PyString>> {
    let (py, name) = (name.py(), name.to_string_lossy());
    let mut writer = Writer::new(match extension {
        ".psq" => Format::Psq,
        ".sgf" => Format::Sgf,
        _ => Format::Pos,
    });
    for (number, game) in games.try_iter()?.enumerate() {
        check_signals(py, number)?;
        let game = game?;
        let game = game.cast().map_err(|_| wrong_type("each of games", "a Game", &game))?;
        PyGame::write(game, &mut writer, &name)?;
    }
    string(py, &writer.finish())
}
