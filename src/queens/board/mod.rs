//! The types that describe a board.

pub mod edges;
pub mod problem;
pub mod puzzle;
pub mod rows;
pub mod sets;
pub mod square;
pub mod symmetry;
