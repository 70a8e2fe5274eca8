//! The N-queens searches. `docs/internals.md` explains how they fit together.

mod attacks;
#[cfg(test)]
mod backtrack;
mod bound;
mod choice;
mod count;
mod cover;
mod edges;
mod pack;
mod picture;
mod problem;
mod puzzle;
mod rows;
mod search;
mod sets;
mod simd;
mod solve;
mod symmetry;
#[cfg(test)]
mod tests;
mod tightest;
mod tuning;

pub use attacks::{Attacks, Queen, as_solution, attacked_columns, attackers_of_row, count_attacks};
pub use choice::MAX_COUNTED_ROWS;
pub use count::{Jobs, Split, ThreadedCount};
pub use picture::{MAX_PICTURE_SIZE, Picture};
pub use problem::Problem;
pub use puzzle::{Puzzle, Square};
pub use search::{MAX_SEARCH_SIZE, Solutions};
pub use simd::simd_levels;
pub use solve::{MAX_SOLVE_SIZE, solve};
