//! The search that always fills the *tightest line*: the row or column with the fewest open
//! squares.
//!
//! The kernel must go from the top, so it is slow to notice a row far below that has little choice.
//! This search branches there first, and so has a far smaller tree on a board with constraints.
//! That is the fail-first principle of Haralick and Elliott:
//! <https://doi.org/10.1016/0004-3702(80)90051-X>.
//!
//! ```text
//!  . . . # .   4
//!  . . . . .   5
//!  # . . # .   3
//!  . # # . #   2   <- the tightest line: the search tries each of these two squares
//!  . . # . .   4
//!  4 4 3 3 4
//! ```
//!
//! ```text
//! search(node):
//!     if every row has a queen, the node is a solution
//!     else, for each open square of the node's tightest line:
//!         search(the node, with a queen there and with all that she attacks closed)
//! ```
//!
//! Rows and columns are alike to it, and it sees only the open squares. So its time hardly depends
//! on which way up a board is, or on how far apart the free lines are. A node costs about fifteen
//! steps of the kernel, and the solutions come in no useful order.
//!
//! | file | what it adds |
//! |---|---|
//! | [`residual`] | The open squares that are left of a puzzle. |
//! | [`table`] | Those squares as bits, so that a vector counts the squares of 32 lines at once. |
//! | [`board`] | The two together. |
//! | [`frontier`] | One step for a batch of nodes, with no branch for any one of them. |
//! | [`search`] | The depth-first search over such batches. |
//! | [`share`] | Even parts of the tree, for an estimate of its size and for the jobs of a count. |
//!
//! The jobs of stored checkpoints depend on which line is taken at each node, so the rule for that
//! must not change.

mod board;
mod frontier;
mod residual;
mod search;
mod share;
mod table;

pub use self::board::Tightest;
pub use self::search::Search;
pub use self::share::Estimate;
