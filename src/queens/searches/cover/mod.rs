//! Finding one solution, or proving that there is none, by treating a puzzle as a generalised
//! exact-cover problem. Knuth describes such problems in <https://arxiv.org/abs/cs/0011047>.
//!
//! Every open square lies on four lines. Any line takes at most one queen, and a *required* line
//! takes exactly one. Those are Knuth's secondary and primary items.
//!
//! ```text
//! until every required line has a queen:
//!     choose a required line that has few open squares, and has often run out of them
//!     put a queen on one of its squares, and close all that she attacks
//!     if a required line has no square left, take back the last guess and close its square
//! ```
//!
//! A large board has too many open squares to keep. So only its *tight* rows and columns, those
//! with few open squares, are required, and the others are left out. That only makes the problem
//! easier, so a proof that the cover is impossible holds for the whole puzzle.

mod hall;
mod lines;
mod search;

pub use self::lines::{Cover, FIRST_TIGHTNESS};
pub use self::search::{CoverSearch, Ending, FIRST_BUDGET};
