//! The `Game` class, with its records and its engine. `Board` has a folder of its own.

pub mod brain;
mod engine;
pub mod enums;
pub mod errors;
pub mod game;
#[allow(unsafe_code)]
mod guarded;
mod notes;
pub mod outcome;
pub mod pickles;
pub mod records;
pub mod reprs;
