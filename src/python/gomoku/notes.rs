//! A game's `headers` and `comments`, as plain dictionaries, which work wherever a `dict` does.
//!
//! They hold what the record says at the game's position. As the game steps, it hands the record
//! what belongs to the position that it leaves, and takes what belongs to the one that it reaches.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::game::PyGame;
use super::guarded::{with_game, with_record};
use crate::gomoku::IllegalMove;
use crate::gomoku::record::{Comments, Ending, Headers, RESULT_HEADERS, RecordedGame};
use crate::python::support::args::{bounded, wrong_type};
use crate::python::support::objects::string;

/// Each dictionary is made on first use, so that a tree search copies nothing.
#[derive(Default)]
pub struct Notes {
    pub headers: OnceLock<Py<PyDict>>,
    pub comments: OnceLock<Py<PyDict>>,
}

impl Notes {
    pub fn with_headers(py: Python, headers: Headers) -> PyResult<Self> {
        let notes = Self::default();
        for (name, text) in headers {
            let dict = dict_in(py, &notes.headers, |_| Ok(()))?;
            dict.set_item(string(py, &name)?, string(py, &text)?)?;
        }
        Ok(notes)
    }

    #[inline]
    pub fn copy(&self, py: Python) -> PyResult<Self> {
        let copy = |slot: &OnceLock<Py<PyDict>>| match slot.get() {
            Some(dict) => dict.bind(py).copy().map(|copy| copy.unbind().into()),
            None => Ok(OnceLock::new()),
        };
        Ok(Self { headers: copy(&self.headers)?, comments: copy(&self.comments)? })
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.headers.get().is_none() & self.comments.get().is_none()
    }

    /// The dictionaries that have been made.
    pub fn dictionaries(&self) -> impl Iterator<Item = &Py<PyDict>> {
        [&self.headers, &self.comments].into_iter().filter_map(OnceLock::get)
    }

    /// A cycle can only pass through a `dict`, which the collector knows how to clear.
    pub fn traverse(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.dictionaries().try_for_each(|dict| visit.call(dict))
    }
}

/// The headers of a game.
pub fn headers<'py>(game: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyDict>> {
    dict_in(game.py(), &game.get().notes.headers, |dict| show_result(game, dict))
}

/// The comments on a game's moves.
pub fn comments<'py>(game: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyDict>> {
    dict_in(game.py(), &game.get().notes.comments, |dict| {
        let mut comments = with_record(game, |recorded| recorded.comments()).into_iter();
        comments.try_for_each(|(number, text)| dict.set_item(number, string(game.py(), &text)?))
    })
}

/// The headers and, if they have been looked at, the comments, for a writer.
pub fn as_text(game: &Bound<PyGame>) -> PyResult<(Headers, Option<Comments>)> {
    let header = |item| text_of("a header's name and value", "strings", &item);
    let headers = headers(game)?.copy()?.into_iter();
    let headers = headers.map(|(name, text)| Ok((header(name)?, header(text)?)));
    let numbered = |(number, text): (Bound<PyAny>, Bound<PyAny>)| {
        let number = bounded("the number of a comment", &number, 1..=i32::MAX as usize)?;
        Ok((number, text_of("a comment", "a string", &text)?))
    };
    let read = |dict: &Py<PyDict>| dict.bind(game.py()).copy()?.into_iter().map(numbered).collect();
    let comments: Option<PyResult<_>> = game.get().notes.comments.get().map(read);
    Ok((headers.collect::<PyResult<_>>()?, comments.transpose()?))
}

/// Plays one move, by `play`.
#[inline(always)]
pub fn step_forward<T>(
    game: &Bound<PyGame>,
    play: impl FnOnce(&mut RecordedGame) -> Result<T, IllegalMove> + Send,
) -> PyResult<T> {
    if game.get().notes.is_empty() {
        return Ok(with_record(game, play)?);
    }
    with_critical_section(
        game,
        #[inline(never)]
        || {
            let result = step_with_headers(game, play)?;
            if let Some(comments) = game.get().notes.comments.get().map(|dict| dict.bind(game.py()))
            {
                let (number, text) =
                    with_record(game, |now| (now.game().moves().len(), now.comment()));
                // A comment that was written ahead of its move is kept.
                if !(text.is_empty() || comments.contains(number)?) {
                    comments.set_item(number, string(game.py(), &text)?)?;
                }
            }
            Ok(result)
        },
    )
}

/// Undoes one move.
#[inline(always)]
pub fn step_back(game: &Bound<PyGame>) -> PyResult<()> {
    if game.get().notes.is_empty() {
        return Ok(with_record(game, RecordedGame::undo)?);
    }
    with_critical_section(
        game,
        #[inline(never)]
        || {
            if let Some(comments) = game.get().notes.comments.get().map(|dict| dict.bind(game.py()))
            {
                let number = with_game(game, |game| game.moves().len());
                let text = text_at(comments, number)?.filter(|_| number > 0);
                with_record(game, |now| now.set_comment(text.as_deref().unwrap_or_default()))?;
                text.map(|_| comments.del_item(number)).transpose()?;
            }
            step_with_headers(game, RecordedGame::undo)
        },
    )
}

fn step_with_headers<T>(
    game: &Bound<PyGame>,
    step: impl FnOnce(&mut RecordedGame) -> Result<T, IllegalMove> + Send,
) -> PyResult<T> {
    let (py, has_endings) = (game.py(), with_record(game, |now| now.has_endings()));
    let Some(dict) = game.get().notes.headers.get().filter(|_| has_endings) else {
        return Ok(with_record(game, step)?);
    };
    let [result, digit] = result_names(py);
    let headers = [text_at(dict.bind(py), result)?, text_at(dict.bind(py), digit)?];
    with_record(game, |now| now.set_ending(Ending { headers, ..now.ending() }))?;
    let result = with_record(game, step)?;
    show_result(game, dict.bind(py)).map(|()| result)
}

/// Makes the headers declare what the record does at the game's position.
fn show_result(game: &Bound<PyGame>, headers: &Bound<PyDict>) -> PyResult<()> {
    let ending = with_record(game, |recorded| recorded.ending());
    result_names(game.py()).into_iter().zip(ending.headers).try_for_each(
        |(name, text)| match text {
            Some(text) => headers.set_item(name, string(game.py(), &text)?),
            None if text_at(headers, name)?.is_some() => headers.del_item(name),
            None => Ok(()),
        },
    )
}

fn result_names(py: Python<'_>) -> [&Bound<'_, PyString>; 2] {
    [intern!(py, RESULT_HEADERS[0]), intern!(py, RESULT_HEADERS[1])]
}

/// The dictionary in a `slot`, which is made and given to `fill` if there is none yet.
fn dict_in<'py>(
    py: Python<'py>,
    slot: &OnceLock<Py<PyDict>>,
    fill: impl FnOnce(&Bound<'py, PyDict>) -> PyResult<()>,
) -> PyResult<Bound<'py, PyDict>> {
    if let Some(dict) = slot.get() {
        return Ok(dict.bind(py).clone());
    }
    // The dictionary is filled before the slot is locked, as no Python code may run while another
    // thread waits for that.
    let fresh = PyDict::new(py);
    fill(&fresh)?;
    Ok(slot.get_or_init(|| fresh.unbind()).bind(py).clone())
}

/// Gives a dictionary the items of a `new` one, in place, so that whoever holds it sees them too.
pub fn refill(name: &str, dict: &Bound<PyDict>, new: &Bound<PyAny>) -> PyResult<()> {
    let new = new.cast::<PyDict>().map_err(|_| wrong_type(name, "a dict", new))?.copy()?;
    dict.clear();
    dict.update(new.as_mapping())
}

/// The headers that are text.
pub fn texts(headers: &Bound<PyDict>) -> Headers {
    headers.iter().filter_map(|(name, text)| name.extract().ok().zip(text.extract().ok())).collect()
}

/// An item, if it is text. Anything else stays in its dictionary, for writing to refuse.
fn text_at<'py>(
    dict: &Bound<'py, PyDict>,
    key: impl IntoPyObject<'py>,
) -> PyResult<Option<Box<str>>> {
    Ok(dict.get_item(key)?.and_then(|value| value.extract::<&str>().ok().map(Box::from)))
}

fn text_of(name: &str, expected: &str, item: &Bound<PyAny>) -> PyResult<String> {
    item.cast::<PyString>().map_err(|_| wrong_type(name, expected, item))?.extract()
}
