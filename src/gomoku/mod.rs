//! Five in a row: boards, rules, games and their records.

mod board;
mod error;
mod game;
mod point;
pub mod record;
mod renju;
mod rule;

pub use board::{Board, MAX_COUNT, MAX_SIZE};
pub use error::{IllegalMove, InvalidSetup};
pub use game::{Game, Outcome};
pub use point::{Point, Stone};
pub use renju::Foul;
pub use rule::Rule;
