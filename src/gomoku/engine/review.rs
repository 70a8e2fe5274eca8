//! Judging every move of a game, from the last to the first.
//!
//! A move that was played needs no search: its score follows from that of the next position. So
//! what is proved late in the game is known earlier, and the time goes to the other moves.

use super::search::score::{WIN, from_root};
use super::{Engine, Limits, Position, Refusal};
use crate::cancel::CancelToken;
use crate::gomoku::{Game, Outcome, Point, Stone};
use crate::memory::OutOfMemory;

/// The engine's view of one move. `None` is a pass.
pub struct Review {
    /// The number of the move, from 1.
    pub number: usize,
    /// Who moved.
    pub player: Stone,
    /// The move that was played.
    pub played: Option<Point>,
    /// The engine's move.
    pub best: Option<Point>,
    /// The mover's score with the engine's move.
    pub before: i32,
    /// The mover's score with the move that was played.
    pub after: i32,
}

/// A review in progress.
pub struct Reviewer<'w> {
    engine: Engine<'w>,
    limits: Limits,
    /// The game up to the last move that is still to be judged.
    game: Game,
    /// The score of that game's position, for the side to move, once it is known.
    score: Option<i32>,
}

impl<'w> Reviewer<'w> {
    /// The `limits` are for each position.
    pub fn new(engine: Engine<'w>, mut game: Game, limits: Limits) -> Result<Self, Refusal> {
        Refusal::check(game.board())?;
        // A forfeit says nothing about the position.
        game.withdraw_award();
        let score = game.outcome().map(|outcome| match outcome {
            Outcome::Line(_) => -WIN,
            _ => 0,
        });
        Ok(Self { engine, limits, game, score })
    }

    /// Judges the last move that is left, if there is one.
    pub fn step_back(&mut self, cancel: &mut CancelToken) -> Result<Option<Review>, OutOfMemory> {
        let number = self.game.moves().len();
        let Some(played) = self.game.moves().last() else { return Ok(None) };
        let (engine, limits) = (&mut self.engine, self.limits);
        let next_score = match self.score {
            Some(known) => known,
            None => {
                let position = &mut *Position::new(&self.game);
                engine.search(position, limits.afresh(), cancel).analyse(|_| Ok(()))?.score
            }
        };
        self.game.undo().expect("there is a move");
        let (player, after) = (self.game.turn(), from_root(-next_score, 1));
        let position = &mut *Position::new(&self.game);
        let (best, before) =
            engine.search(position, limits.afresh(), cancel).improve_on(played, after)?;
        self.score = Some(before);
        Ok(Some(Review { number, player, played, best, before, after }))
    }
}
