//! The types that describe a board. They know nothing of any search.
//!
//! A call's arguments are read once, into a [`Problem`](problem::Problem). Each search makes from
//! that a [`Puzzle`](puzzle::Puzzle), which is a board that it can change. For the kernel,
//! [`Rows`](rows::Rows) reduces a puzzle to one word of open columns for each free row.

pub mod edges;
pub mod problem;
pub mod puzzle;
pub mod rows;
pub mod sets;
pub mod square;
pub mod symmetry;
