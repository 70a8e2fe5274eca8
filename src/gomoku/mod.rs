//! Five in a row: boards, rules, games and their records.
//!
//! A [`Board`] is stones on a grid, and knows what a win is. A [`Game`] adds turns to a board.
//! [`record`] reads and writes games, and [`engine`] plays them.
//!
//! A *run* is an unbroken line of one player's stones. A *five* is a run that wins. A *four* is one
//! stone short of a five, and a *three* is one stone short of a four. Under renju, some moves are
//! forbidden to Black, and such a move is a *foul*.

mod board;
pub mod engine;
mod error;
mod game;
mod outcome;
mod picture;
mod point;
pub mod record;
mod renju;
mod rule;
mod run;
#[cfg(feature = "fit")]
pub mod trainer;

pub use board::{Board, EMPTY_CELL, MAX_SIZE, MAX_WINNING_LENGTH};
pub use error::{IllegalMove, InvalidSetup};
pub use game::Game;
pub use outcome::Outcome;
pub use picture::{MAX_PICTURE_SIZE, Picture};
pub use point::{Point, Stone};
pub use renju::Foul;
pub use rule::Rule;
pub use run::is_in_winning_run;
