//! A puzzle, or the tight part of one, as a generalised exact-cover problem.
//!
//! Every open square lies on four lines. A line takes at most one queen, and a *required* line
//! exactly one: those are Knuth's secondary and primary items. Leaving out the roomy rows and
//! columns only relaxes the problem, so a proof that the cover is impossible holds for the puzzle.

pub mod hall;
mod lines;
mod search;

pub use self::lines::{Cover, FIRST_TIGHTNESS};
pub use self::search::{CoverSearch, Ending, FIRST_BUDGET};
