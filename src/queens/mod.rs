//! N queens, arranged by what a caller asks.
//!
//! | folder | answers |
//! |---|---|
//! | `list` | What are the solutions, in lexicographic order? |
//! | `count` | How many solutions are there? |
//! | `solve` | What is one solution, if there is any? |
//! | `check` | Is this placement a solution, and which queens attack each other? |
//!
//! Those four stand on `searches`, which holds the searches that they share, and that stands on
//! `board`, which holds the types. Imports run only downwards, except that `list` uses
//! `solve`, and `count` uses both.
//!
//! A *line* is a row, a column or a diagonal. A row or a column is *free* if it has no queen yet. A
//! square is *open* if it is neither blocked nor attacked. A *placement* is any set of queens, and
//! it is *peaceful* if no two of them share a line.

mod board;
mod check;
mod count;
mod list;
mod searches;
mod solve;
mod stored_splits;
#[cfg(test)]
mod tests;

pub use board::problem::Problem;
pub use board::puzzle::Puzzle;
pub use board::square::{Queen, Square, share_a_line};
pub use check::attacks::{Attacks, as_solution, attackers_of_row, count_attacks};
pub use check::picture::{MAX_PICTURE_SIZE, Picture};
pub use count::{Jobs, MAX_COUNTED_ROWS, Split, ThreadedCount};
pub use list::{MAX_SEARCH_SIZE, Solutions};
pub use searches::simd::simd_levels;
pub use solve::{MAX_SOLVE_SIZE, solve};
