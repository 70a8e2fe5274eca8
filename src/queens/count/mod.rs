//! The number of solutions of a puzzle.
//!
//! A count is divided into numbered, independent *jobs*, whose results add up to the answer.
//! Threads, progress bars, checkpoints and clusters all deal in those jobs. A way to divide a count
//! is a [`Split`], and [`choice`] picks the quickest. Its [`plan`] may add a solver, in case the
//! answer is 0.
//!
//! | split | a job is |
//! |---|---|
//! | [`subtrees`] | some subtrees of the kernel's search |
//! | [`join`] | some upper and lower half boards, whose fitting pairs are counted |
//! | [`colours`] | some ways to share the rows and columns between the white and the black squares |
//! | [`shares`] | an even part of the tightest-line search |

mod choice;
mod colours;
mod jobs;
mod join;
mod plan;
mod rotations;
mod shares;
mod split;
mod subtrees;
mod threads;

pub use self::choice::MAX_COUNTED_ROWS;
pub use self::jobs::Jobs;
pub use self::split::Split;
pub use self::threads::ThreadedCount;
