//! The N-queens searches. `docs/internals.md` explains how they fit together.

mod backtrack;
mod bits;
mod kernel;
mod lanes;
mod ordered;
mod puzzle;
mod rows;
mod solutions;
#[cfg(test)]
mod tests;
mod watch;

pub use lanes::simd_levels;
pub use puzzle::{Puzzle, Square};
pub use solutions::Solutions;
pub use watch::{Halt, Watch, try_filled, try_push};

/// The widest board that is searched row by row.
pub const MAX_SEARCH_SIZE: usize = 1_000_000;
