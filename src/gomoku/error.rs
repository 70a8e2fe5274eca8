//! What the rules refuse.

use thiserror::Error;

use super::renju::{MAX_CHAIN, MAX_SUPPOSED};
use super::{Foul, MAX_SIZE, MAX_WINNING_LENGTH, Outcome, Point};
use crate::memory::OutOfMemory;

/// A board that cannot be made.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum InvalidSetup {
    /// The side is out of range.
    #[error("size must be from 1 to {MAX_SIZE}, not {0}")]
    Size(usize),
    /// The length of a winning line is out of range.
    #[error("max_count must be from 1 to {MAX_WINNING_LENGTH}, not {0}")]
    MaxCount(usize),
    /// Renju is defined for five only.
    #[error("max_count must be 5 under renju, not {0}")]
    RenjuMaxCount(usize),
    /// No game can have led to the position.
    #[error("both Black and White have a winning line")]
    TwoWinners,
    /// An allocation failed.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// A refused move. It has changed nothing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    /// The point is outside a board of this size.
    #[error("{0} is off the board: x and y must be from 1 to {1}")]
    OffBoard(Point, usize),
    /// A stone is already on the point.
    #[error("{0} is taken")]
    Taken(Point),
    /// There is no stone to remove.
    #[error("{0} is empty")]
    Empty(Point),
    /// Renju forbids the point to Black.
    #[error("{0} is forbidden to Black: {1}")]
    Forbidden(Point, Foul),
    /// Renju's rules recurse too far to say whether the point is forbidden.
    #[error(
        "{0} is past the limit for judging renju: its threes depend on over {MAX_SUPPOSED} other \
         moves, or on a chain of over {MAX_CHAIN}"
    )]
    TooIntricate(Point),
    /// The game has ended.
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    /// The game has not begun.
    #[error("there is no move to undo")]
    NothingToUndo,
    /// The record has no move from this position.
    #[error("there is no recorded move to redo")]
    NothingToRedo,
    /// An allocation failed.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
