//! A `Game` that threads share. PyO3's own borrow flag is atomic, and would cost a tenth of `play`.

use std::cell::RefCell;

use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;

use super::game::PyGame;
use crate::gomoku::Game;

pub struct Guarded(RefCell<Game>);

// SAFETY: the cell is touched only inside the critical section of its one owner.
unsafe impl Sync for Guarded {}

impl Guarded {
    pub fn new(game: Game) -> Self {
        Self(game.into())
    }
}

/// Runs `work` on the game. Being `Send`, it cannot capture the interpreter and let a thread in.
#[inline(always)]
pub fn with_game<R>(this: &Bound<PyGame>, work: impl FnOnce(&mut Game) -> R + Send) -> R {
    with_critical_section(this, || work(&mut this.get().guarded.0.borrow_mut()))
}
