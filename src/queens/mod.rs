//! The N-queens searches. `docs/internals.md` explains how they fit together.

mod attacks;
mod backtrack;
mod bits;
mod edges;
mod jobs;
mod kernel;
mod lanes;
mod ordered;
mod picture;
mod puzzle;
mod random;
mod rows;
mod solutions;
mod solve;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod watch;

pub use attacks::{Attacks, Queen, drop_repeats, is_solution};
pub use jobs::{Jobs, MAX_COUNTED_ROWS, SPLIT_VERSION};
pub use lanes::simd_levels;
pub use picture::{MAX_PICTURE_SIZE, picture};
pub use puzzle::{Puzzle, Square};
pub use solutions::Solutions;
pub use solve::{MAX_SOLVE_SIZE, solve};
pub use tally::Tally;
pub use watch::{Halt, Watch, try_push};

/// The widest board that is searched row by row.
pub const MAX_SEARCH_SIZE: usize = 1_000_000;
