//! The search that always fills the tightest line: the row or column with the fewest open squares.
//!
//! Rows and columns are alike to it, and it sees only the open squares. So its time hardly depends
//! on which way up a board is, or on how far apart the free lines are. It meets the solutions in
//! no useful order.
//!
//! The files build on each other in this order: [`residual`], [`table`], [`frontier`], [`search`] and
//! [`share`]. Split 6 stores which line is taken at each node, so the rule for that must not change.

mod board;
mod frontier;
mod residual;
mod search;
mod share;
mod table;

pub use self::board::Tightest;
pub use self::residual::Residual;
pub use self::search::Search;
pub use self::share::Estimate;
