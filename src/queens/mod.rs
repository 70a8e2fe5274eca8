//! The N-queens searches. `docs/internals.md` explains how they fit together.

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
pub use board::square::{Queen, Square, attacked_columns};
pub use check::attacks::{Attacks, as_solution, attackers_of_row, count_attacks};
pub use check::picture::{MAX_PICTURE_SIZE, Picture};
pub use count::{Jobs, MAX_COUNTED_ROWS, Split, ThreadedCount};
pub use list::{MAX_SEARCH_SIZE, Solutions};
pub use searches::simd::simd_levels;
pub use solve::{MAX_SOLVE_SIZE, solve};
