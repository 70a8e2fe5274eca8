//! The bindings of the five-in-a-row core.

pub mod board;
pub mod brain;
pub mod check_win;
mod engine;
pub mod enums;
pub mod errors;
pub mod game;
mod game_pickles;
mod grids;
#[allow(unsafe_code)]
mod guarded;
mod legend;
mod notes;
pub mod outcome;
mod pickles;
pub mod points;
pub mod post;
pub mod records;
mod reprs;
pub mod runs;
