//! Five in a row.

mod board;
mod error;
mod point;
mod rule;

pub use board::{Board, MAX_COUNT, MAX_SIZE};
pub use error::{IllegalMove, InvalidSetup};
pub use point::{Point, Stone};
pub use rule::Rule;
