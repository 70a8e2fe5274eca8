//! A game's headers and comments, and what it keeps of its record.
//!
//! A declared result belongs to a position, and a comment to a line of play. `play` and `undo` are
//! too hot to see to that, so the dictionaries catch up with the game whenever they are asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::gomoku::Game;
use crate::gomoku::record::{
    Annotations, Comments, Headers, Line, RESULT_HEADERS, Source, recorded_comments,
};
use crate::python::args::{bounded, wrong_type};
use crate::python::objects::string;

/// Each part is made on first use, so that a tree search copies nothing.
#[derive(Default)]
pub struct Notes {
    headers: LazyDict,
    comments: LazyDict,
    source: OnceLock<Arc<Source>>,
    aside: OnceLock<Box<Mutex<Aside>>>,
}

/// What the dictionaries do not show.
#[derive(Clone, Default)]
pub struct Aside {
    /// The headers of the record's result, while the game stands elsewhere.
    pub result: Option<Headers>,
    /// The caller's comments on the last moves of lines that the game has left.
    pub side_comments: Vec<(Line, String)>,
    /// The moves that the dictionary of comments is about.
    pub commented: Line,
}

impl Notes {
    pub fn of_record(py: Python, headers: Headers, source: Source) -> PyResult<Self> {
        let notes = Self::default();
        for (name, text) in headers {
            notes.headers.get(py).set_item(string(py, &name)?, string(py, &text)?)?;
        }
        notes.keep(source);
        Ok(notes)
    }

    /// Gives a new game its source.
    pub fn keep(&self, source: Source) {
        if source != Source::default() {
            self.source.get_or_init(|| source.into());
        }
    }

    pub fn source(&self) -> Arc<Source> {
        self.source.get().cloned().unwrap_or_default()
    }

    /// No Python code may run in `work`, so the lock is never held at a fork.
    pub fn with_aside<R>(&self, work: impl FnOnce(&mut Aside) -> R + Send) -> R {
        let aside = self.aside.get_or_init(Box::default);
        work(&mut aside.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn aside(&self) -> Option<Aside> {
        self.aside.get().map(|_| self.with_aside(|aside| aside.clone()))
    }

    /// The headers of the position with this key.
    pub fn headers<'py>(&self, py: Python<'py>, zobrist: u64) -> PyResult<Bound<'py, PyDict>> {
        let headers = self.headers.get(py);
        let Some(ending) = self.source.get().and_then(|source| source.ending) else {
            return Ok(headers);
        };
        let is_aside =
            self.aside.get().is_some() && self.with_aside(|aside| aside.result.is_some());
        if is_aside && ending.zobrist == zobrist {
            for (name, text) in self.with_aside(|aside| aside.result.take()).unwrap_or_default() {
                headers.call_method1("setdefault", (name, text))?;
            }
        } else if !is_aside && ending.zobrist != zobrist {
            let mut result = Headers::new();
            for name in RESULT_HEADERS {
                result.extend(take_text(&headers, name)?.map(|text| (name.into(), text)));
            }
            self.with_aside(|aside| aside.result = Some(result));
        }
        Ok(headers)
    }

    /// The comments on the moves of a `game`.
    pub fn comments<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyDict>> {
        let (comments, line) = (self.comments.get(py), game.moves().collect::<Line>());
        if self.with_aside(|aside| aside.commented == line) {
            return Ok(comments);
        }
        let Aside { mut side_comments, commented, .. } = self.aside().unwrap_or_default();
        let source = self.source();
        let shared = line.iter().zip(&commented).take_while(|(new, old)| new == old).count();
        let recorded =
            |line| recorded_comments(&source.sgf, game.board().size(), game.first(), line);
        let (mut left, mut entered) = (recorded(&commented)?, recorded(&line)?);
        for (moves, text) in side_comments.extract_if(.., |(moves, _)| line.starts_with(moves)) {
            entered.insert(moves.len(), text);
        }
        for number in shared + 1..=commented.len() {
            let text = take_text(&comments, number)?.unwrap_or_default();
            if text != left.remove(&number).unwrap_or_default() {
                side_comments.push((commented[..number].into(), text));
            }
        }
        for (number, text) in entered.range(shared + 1..).filter(|(_, text)| !text.is_empty()) {
            comments.call_method1("setdefault", (number, string(py, text)?))?;
        }
        self.with_aside(|aside| (aside.side_comments, aside.commented) = (side_comments, line));
        Ok(comments)
    }

    /// The same, unless nobody has looked at them, so that they are still the record's.
    pub fn comments_if_used<'py>(
        &self,
        py: Python<'py>,
        game: &Game,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.comments.0.get().map(|_| self.comments(py, game)).transpose()
    }

    /// Gives `write` all that is written with a `game`.
    pub fn annotate<R>(
        &self,
        py: Python,
        game: Game,
        write: impl FnOnce(Game, &Annotations) -> R,
    ) -> PyResult<R> {
        let mut headers = Headers::new();
        for (name, value) in self.headers(py, game.zobrist())?.copy()? {
            let text = |item| text_of("a header's name and value", "strings", item);
            headers.push((text(&name)?, text(&value)?));
        }
        let numbered = |(number, text): (Bound<PyAny>, Bound<PyAny>)| {
            let number = bounded("the number of a comment", &number, 1..=i32::MAX as usize)?;
            Ok((number, text_of("a comment", "a string", &text)?))
        };
        let comments = self.comments_if_used(py, &game)?;
        let read = |dict: Bound<PyDict>| -> PyResult<Comments> {
            dict.copy()?.into_iter().map(numbered).collect()
        };
        let comments = comments.map(read).transpose()?;
        let Aside { side_comments, .. } = self.aside().unwrap_or_default();
        Ok(write(game, &Annotations { headers, comments, side_comments, source: &self.source() }))
    }

    #[inline]
    pub fn copy(&self, py: Python) -> PyResult<Self> {
        let aside = self.aside().map_or_else(OnceLock::new, |its| Box::new(Mutex::new(its)).into());
        let (headers, comments) = (self.headers.copy(py)?, self.comments.copy(py)?);
        Ok(Self { headers, comments, source: self.source.clone(), aside })
    }

    /// The dictionaries that have been made, as they are.
    pub fn dictionaries(&self) -> impl Iterator<Item = &Py<PyDict>> {
        [&self.headers, &self.comments].into_iter().filter_map(|lazy| lazy.0.get())
    }

    /// A cycle can only pass through a `dict`, which the collector knows how to clear.
    pub fn traverse(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.dictionaries().try_for_each(|dict| visit.call(dict))
    }
}

/// Gives a dictionary the items of a `new` one, for those who hold it too.
pub fn refill(name: &str, dict: &Bound<PyDict>, new: &Bound<PyAny>) -> PyResult<()> {
    let new = new.cast::<PyDict>().map_err(|_| wrong_type(name, "a dict", new))?.copy()?;
    dict.clear();
    dict.update(new.as_mapping())
}

/// Removes an item and gives it, if it is text. Anything else stays, for writing to refuse.
fn take_text<'py>(
    dict: &Bound<'py, PyDict>,
    key: impl IntoPyObject<'py> + Copy,
) -> PyResult<Option<String>> {
    let text = dict.get_item(key)?.and_then(|value| value.extract().ok());
    text.map(|text| dict.del_item(key).map(|()| text)).transpose()
}

fn text_of(name: &str, expected: &str, item: &Bound<PyAny>) -> PyResult<String> {
    item.cast::<PyString>().map_err(|_| wrong_type(name, expected, item))?.extract()
}

#[derive(Default)]
struct LazyDict(OnceLock<Py<PyDict>>);

impl LazyDict {
    fn get<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        let dict = self.0.get().unwrap_or_else(|| {
            // Made first, as no Python code may run while another thread waits for the lock.
            let fresh = PyDict::new(py).unbind();
            self.0.get_or_init(|| fresh)
        });
        dict.bind(py).clone()
    }

    #[inline]
    fn copy(&self, py: Python) -> PyResult<Self> {
        let copy = self.0.get().map(|dict| dict.bind(py).copy()).transpose()?;
        Ok(Self(copy.map_or_else(OnceLock::new, |copy| copy.unbind().into())))
    }
}
