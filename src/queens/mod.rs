//! The N-queens searches. `docs/internals.md` explains how they fit together.

mod board;
mod check;
mod count;
mod list;
mod searches;
mod solve;
#[cfg(test)]
mod tests;
mod tuning;

pub use board::problem::Problem;
pub use board::puzzle::{Puzzle, Square};
pub use check::attacks::{
    Attacks, Queen, as_solution, attacked_columns, attackers_of_row, count_attacks,
};
pub use check::picture::{MAX_PICTURE_SIZE, Picture};
pub use count::choice::MAX_COUNTED_ROWS;
pub use count::{Jobs, Split, ThreadedCount};
pub use list::{MAX_SEARCH_SIZE, Solutions};
pub use searches::simd::simd_levels;
pub use solve::{MAX_SOLVE_SIZE, solve};
