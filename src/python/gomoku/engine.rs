//! The engine's work for the methods of `Game`.

use std::time::Duration;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::guarded::{Owner, with_game};
use crate::cancel::{CancelToken, Halt};
use crate::gomoku::Point;
use crate::gomoku::engine::{
    self, Analysis, Engine, Kind, Level, Limits, Position, Proof, Refusal, Review, Reviewer,
    WORKING_BYTES, win_in,
};
use crate::memory::{OutOfMemory, headroom};
use crate::python::support::args::{self, Optional, checked_int, duration, real, show, wrong_type};
use crate::python::support::interrupts::{Deadline, detached, detached_with};
use crate::python::support::vocabulary::{ANALYSIS, CHANCE, REVIEW, imports};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_REVIEW_TIME: Duration = Duration::from_millis(200);

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Over(illegal) => illegal.into(),
            _ => PyValueError::new_err(refusal.to_string()),
        }
    }
}

impl<'py> IntoPyObject<'py> for Analysis {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (best, Self { line, score, depth, nodes }) = (self.best_move(), self);
        ANALYSIS.get(py)?.call1((best, score, win_in(score), PyTuple::new(py, line)?, depth, nodes))
    }
}

impl<'py> IntoPyObject<'py> for Review {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self { number, player, played, best, before, after } = self;
        let chance = |score| CHANCE.get(py)?.call1((score,));
        REVIEW.get(py)?.call1((number, player, played, best, chance(before)?, chance(after)?))
    }
}

/// The arguments that say how hard to think.
#[derive(Default)]
pub struct Effort<'a, 'py> {
    pub seconds: Optional<'a, 'py>,
    pub nodes: Optional<'a, 'py>,
    pub level: Optional<'a, 'py>,
    pub seed: Optional<'a, 'py>,
    pub stop: Optional<'a, 'py>,
}

impl Effort<'_, '_> {
    /// The limits that the arguments set. If they set none, a search has the `usual` time.
    fn checked(self, usual: Duration) -> PyResult<(Limits, Event)> {
        let Self { seconds, nodes, level, seed, stop } = self;
        let time = seconds.map(|seconds| duration("seconds", seconds)).transpose()?;
        let nodes = nodes.map(|nodes| checked_int("nodes", nodes, 1, i64::MAX)).transpose()?;
        let limits = Limits {
            time: time.or((nodes.is_none() && level.is_none()).then_some(usual)),
            nodes: nodes.map(i64::cast_unsigned),
            level: level.map(checked_level).transpose()?,
            seed: seed.map(args::seed).transpose()?,
            ..Limits::default()
        };
        Ok((limits, Event::new(stop)?))
    }
}

pub fn checked_level(level: &Bound<PyAny>) -> PyResult<Level> {
    Level::new(real("level", level)?).ok_or_else(|| {
        let (low, high) = Level::RANGE.into_inner();
        PyValueError::new_err(format!("level must be from {low} to {high}, not {}", show(level)))
    })
}

/// A `stop` argument.
struct Event(Option<Py<PyAny>>);

impl Event {
    fn new(stop: Optional) -> PyResult<Self> {
        if let Some(stop) = stop
            && !stop.getattr_opt("is_set")?.is_some_and(|is_set| is_set.is_callable())
        {
            return Err(wrong_type("stop", "a threading.Event or None", stop));
        }
        Ok(Self(stop.map(|stop| stop.clone().unbind())))
    }

    fn is_set(&self, py: Python) -> PyResult<bool> {
        let Some(event) = &self.0 else { return Ok(false) };
        event.bind(py).call_method0(intern!(py, "is_set"))?.is_truthy()
    }
}

/// The engine's copy of the position. The game is locked only while that is made.
pub fn position(game: &Bound<impl Owner>) -> PyResult<Box<Position>> {
    headroom(WORKING_BYTES)?;
    Ok(with_game(game, Position::of)?)
}

/// Runs a `search` on a new engine. Each call has its own, so that a search by nodes or level
/// always gives the same answer.
fn think<T: Send>(
    py: Python,
    limits: Limits,
    stop: Event,
    search: impl FnOnce(Engine<'static>, &mut CancelToken) -> Result<T, OutOfMemory> + Send,
) -> PyResult<T> {
    let work =
        |cancel: &mut CancelToken| Ok(search(Engine::fitted(limits.table_bytes())?, cancel)?);
    detached_with(py, Deadline::NONE, |py| stop.is_set(py), work)
}

pub fn best_move(game: &Bound<impl Owner>, effort: Effort) -> PyResult<Option<Point>> {
    let (limits, stop) = effort.checked(DEFAULT_TIME)?;
    let position = &mut *position(game)?;
    think(game.py(), limits, stop, |mut engine, cancel| engine.best_move(position, limits, cancel))
}

pub fn top_moves(
    game: &Bound<impl Owner>,
    count: usize,
    among: Option<Vec<Point>>,
    effort: Effort,
) -> PyResult<Vec<Analysis>> {
    let (limits, stop) = effort.checked(DEFAULT_TIME)?;
    headroom(WORKING_BYTES)?;
    // The points are checked under the same lock as the copy is made, so that they are legal in the
    // very position that is searched.
    let position = &mut *with_game(game, |game| {
        let mut points = among.iter().flatten();
        Position::of(game)
            .map(|position| points.try_for_each(|&at| game.check_legal(at)).map(|()| position))
    })??;
    think(game.py(), limits, stop, |mut engine, cancel| {
        engine.search(position, limits, cancel).top_moves(count, among.as_deref())
    })
}

pub fn analyse(game: &Bound<impl Owner>, effort: Effort, progress: Optional) -> PyResult<Analysis> {
    let (limits, stop) = effort.checked(DEFAULT_TIME)?;
    let position = &mut *position(game)?;
    if let Some(progress) = progress.filter(|progress| !progress.is_callable()) {
        return Err(wrong_type("progress", "a callable or None", progress));
    }
    let (progress, mut raised) = (progress.map(Bound::as_unbound), None);
    let report = |found| {
        let call =
            |progress: &Py<PyAny>| Python::try_attach(|py| progress.call1(py, (found,)).err());
        raised = progress.and_then(call).flatten();
        if raised.is_some() { Err(Halt::Cancelled) } else { Ok(()) }
    };
    let found = think(game.py(), limits, stop, |mut engine, cancel| {
        engine.search(position, limits, cancel).analyse(report)
    })?;
    raised.map_or(Ok(found), Err)
}

/// Yields the `Review` of each move of a game, from the last move to the first.
#[pyclass(module = "queens_rs._native")]
struct ReviewsBackwards(Reviewer<'static>);

#[pymethods]
impl ReviewsBackwards {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Review>> {
        detached(py, |cancel| Ok(self.0.step_back(cancel)?))
    }
}

/// The list of reviews. Python collects it, and reports the `progress` as it does for a count.
pub fn review<'py>(
    game: &Bound<'py, impl Owner>,
    effort: Effort,
    progress: Optional<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (limits, _) = effort.checked(DEFAULT_REVIEW_TIME)?;
    headroom(WORKING_BYTES)?;
    let (py, game) = (game.py(), with_game(game, |game| game.try_clone())?);
    let total = game.moves().len();
    let reviews =
        ReviewsBackwards(Reviewer::new(Engine::fitted(limits.table_bytes())?, game, limits)?);
    imports(py)?
        .call_method0("import_progress")?
        .call_method1("collect_reviews", (reviews, total, progress))
}

pub fn forced_win<'py>(
    game: &Bound<'py, impl Owner>,
    kind: Kind,
    shortest: bool,
    timeout: Optional,
    stop: Optional,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let (py, deadline, stop) = (game.py(), Deadline::after(timeout)?, Event::new(stop)?);
    let position = &mut *position(game)?;
    let tick = |py: Python| match stop.is_set(py)? {
        true => Err(PyTimeoutError::new_err("stopped with neither a solution nor a disproof")),
        false => Ok(false),
    };
    let prove = |cancel: &mut CancelToken| engine::forced_win(position, kind, shortest, cancel);
    match detached_with(py, deadline, tick, prove)? {
        Proof::Win(line) => PyTuple::new(py, line).map(Some),
        Proof::NoWin => Ok(None),
        Proof::TooIntricate => {
            Err(PyValueError::new_err("the position is past the engine's limit for judging renju"))
        }
    }
}
