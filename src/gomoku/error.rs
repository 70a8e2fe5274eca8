//! What the rules refuse.

use thiserror::Error;

use super::{MAX_COUNT, MAX_SIZE, Point};

/// A board that cannot be made.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum InvalidSetup {
    /// The side is out of range.
    #[error("size must be from 1 to {MAX_SIZE}, not {0}")]
    Size(usize),
    /// The length of a winning line is out of range.
    #[error("max_count must be from 1 to {MAX_COUNT}, not {0}")]
    MaxCount(usize),
}

/// A refused move. It has changed nothing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    /// The point is outside a board of this size.
    #[error("{0} is off the board: x and y must be from 1 to {1}")]
    OffBoard(Point, usize),
    /// A stone is already there.
    #[error("{0} is taken")]
    Taken(Point),
    /// There is no stone to remove.
    #[error("{0} is empty")]
    Empty(Point),
}
