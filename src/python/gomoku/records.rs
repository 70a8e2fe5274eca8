//! Records as text. Files and their encodings are the Python side's business.

use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyString};

use super::enums::Named;
use super::errors::record_error;
use super::game::{PyGame, with_game};
use crate::gomoku::Rule;
use crate::gomoku::record::{self, Format, Headers, Record};
use crate::python::args::wrong_type;

/// Some tens of milliseconds of reading, between two looks at the signals.
const GAMES_PER_BATCH: usize = 1024;

/// The games in `text`. Errors name `source`.
#[pyfunction]
pub fn parse_games<'py>(
    source: &Bound<'py, PyString>,
    text: &str,
    rule: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = source.py();
    let mut records = record::read(text, rule.map(|rule| Rule::parse("rule", rule)).transpose()?);
    let games = PyList::empty(py);
    loop {
        let batch: Vec<_> = py
            .detach(|| records.by_ref().take(GAMES_PER_BATCH).try_collect())
            .map_err(|error| record_error(&source.to_string_lossy(), error))?;
        if batch.is_empty() {
            return Ok(games);
        }
        for Record { game, headers } in batch {
            let headers = (!headers.is_empty()).then(|| headers.into_py_dict(py)).transpose()?;
            games.append(PyGame::with_headers(game, headers))?;
        }
        py.check_signals()?;
    }
}

/// The text of game `number`, from 1, of a file with this `extension`. Errors name `target`.
#[pyfunction]
pub fn format_game(
    target: &Bound<PyString>,
    extension: &str,
    number: usize,
    game: &Bound<PyAny>,
) -> PyResult<String> {
    let format = match extension {
        ".psq" => Format::Psq,
        ".sgf" => Format::Sgf,
        _ => Format::Pos,
    };
    let game = game.cast::<PyGame>().map_err(|_| wrong_type("each of games", "a Game", game))?;
    let text = |item: Bound<PyAny>| match item.cast::<PyString>() {
        Ok(text) => text.extract(),
        Err(_) => Err(wrong_type("a header's name and value", "strings", &item)),
    };
    let mut pairs = Headers::new();
    for (name, value) in game.get().copy_headers(game.py())?.into_iter().flatten() {
        pairs.push((text(name)?, text(value)?));
    }
    with_game(game, |game| record::write(format, number, game, &pairs))
        .map_err(|error| record_error(&target.to_string_lossy(), error))
}
