//! A `Game` that threads share. PyO3's own borrow flag is atomic, and would cost a tenth of `play`.

use std::cell::RefCell;

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::sync::critical_section::with_critical_section;

use crate::gomoku::Game;
use crate::gomoku::record::RecordedGame;

pub struct Guarded(RefCell<RecordedGame>);

// SAFETY: the cell is touched only inside the critical section of its one owner.
unsafe impl Sync for Guarded {}

impl Guarded {
    pub fn new(game: RecordedGame) -> Self {
        Self(game.into())
    }
}

/// The Python class that holds a [`Guarded`] game.
pub trait Owner: PyClass<Frozen = True> + Sync {
    /// This object's game. No other object may give out the same one.
    fn guarded(&self) -> &Guarded;
}

/// Lets `work` look at the game.
#[inline(always)]
pub fn with_game<R>(this: &Bound<impl Owner>, work: impl FnOnce(&Game) -> R + Send) -> R {
    with_record(
        this,
        #[inline(always)]
        |recorded| work(recorded.game()),
    )
}

/// Runs `work` on the game and its record. As `work` is `Send`, it cannot call Python, which could
/// let another thread in.
#[inline(always)]
pub fn with_record<R>(
    this: &Bound<impl Owner>,
    work: impl FnOnce(&mut RecordedGame) -> R + Send,
) -> R {
    with_critical_section(
        this.as_any(),
        #[inline(always)]
        || work(&mut this.get().guarded().0.borrow_mut()),
    )
}
