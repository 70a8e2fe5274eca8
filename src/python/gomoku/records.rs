//! Records as bytes. Files are the Python side's business.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyList, PyString};

use super::enums::Named;
use super::errors::record_error;
use super::game::{PyGame, with_game};
use crate::gomoku::record::{self, Format, Headers, Options, Record, RecordError, Writer};
use crate::gomoku::{MAX_SIZE, Rule};
use crate::python::args::{bounded, show, wrong_type};
use crate::python::interrupts::breathe;
use crate::watch::headroom;

/// Some milliseconds of reading, between two looks at the signals.
const GAMES_PER_BATCH: usize = 256;
/// More than the boards and small objects of a batch take.
const BYTES_PER_BATCH: usize = 4 << 20;

/// The games in `content`. Errors name `source`.
#[pyfunction]
pub fn parse_games<'py>(
    source: &Bound<'py, PyString>,
    content: &[u8],
    rule: Option<&Bound<PyAny>>,
    size: Option<&Bound<PyAny>>,
    encoding: Option<&Bound<PyAny>>,
    on_error: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, source) = (source.py(), source.to_string_lossy());
    let options = Options {
        rule: rule.map(|rule| Rule::parse("rule", rule)).transpose()?,
        size: size.map(|size| bounded("size", size, 1..=MAX_SIZE)).transpose()?,
    };
    let encoding = encoding.map(parse_encoding).transpose()?;
    let is_utf8 = py.detach(|| str::from_utf8(content).is_ok());
    // A byte of another encoding may take three, and the text is copied once as it is cleaned.
    headroom(content.len() * if is_utf8 { 3 } else { 9 })?;
    let text = py.detach(|| record::decode(content, encoding));
    let text = text.map_err(|cause| record_error(&source, RecordError::File(cause)))?;
    let hint = if is_utf8 || encoding.is_some() { "" } else { ENCODING_HINT };
    let as_exception = |error| match error {
        RecordError::OutOfMemory(cause) => cause.into(),
        _ => record_error(&source, RecordError::File(format!("{error}{hint}"))),
    };

    let mut records = py.detach(|| record::read(&text, options)).map_err(as_exception)?;
    let games = PyList::empty(py);
    loop {
        // At worst, the whole text is the headers of this batch: once in Rust, and once in Python.
        headroom(BYTES_PER_BATCH + 3 * text.len())?;
        let batch = py.detach(|| records.by_ref().take(GAMES_PER_BATCH).collect_vec());
        if batch.is_empty() {
            return Ok(games);
        }
        for record in batch {
            match (record, on_error) {
                (Ok(Record { game, headers }), _) => {
                    let headers = (!headers.is_empty()).then(|| headers.into_py_dict(py));
                    games.append(PyGame::with_headers(game, headers.transpose()?))?;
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

const ENCODING_HINT: &str = " (the file is not UTF-8: if it was misread, pass encoding=)";

fn parse_encoding(name: &Bound<PyAny>) -> PyResult<&'static encoding_rs::Encoding> {
    let text = name.cast::<PyString>().map_err(|_| wrong_type("encoding", "a string", name))?;
    record::encoding_named(&text.to_string_lossy()).ok_or_else(|| {
        let expected = "a name such as 'utf-8', 'gbk', 'shift_jis' or 'cp1251'";
        PyValueError::new_err(format!("encoding must be {expected}, not {}", show(name)))
    })
}

/// The content of a file with this `extension`. Errors name `target`.
#[pyfunction]
pub fn format_games<'py>(
    target: &Bound<'py, PyString>,
    extension: &str,
    games: &Bound<PyAny>,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut writer = Writer::new(match extension {
        ".psq" => Format::Psq,
        ".sgf" => Format::Sgf,
        _ => Format::Pos,
    });
    let text = |item: Bound<PyAny>| match item.cast::<PyString>() {
        Ok(text) => text.extract(),
        Err(_) => Err(wrong_type("a header's name and value", "strings", &item)),
    };
    for (number, game) in games.try_iter()?.enumerate() {
        breathe(target.py(), number)?;
        let game = game?;
        let game =
            game.cast::<PyGame>().map_err(|_| wrong_type("each of games", "a Game", &game))?;
        let mut headers = Headers::new();
        for (name, value) in game.get().copy_headers(game.py())?.into_iter().flatten() {
            headers.push((text(name)?, text(value)?));
        }
        with_game(game, |game| writer.add(game, &headers))
            .map_err(|error| record_error(&target.to_string_lossy(), error))?;
    }
    PyBytes::new_with(target.py(), writer.text().len(), |bytes| {
        bytes.copy_from_slice(writer.text().as_bytes());
        Ok(())
    })
}
