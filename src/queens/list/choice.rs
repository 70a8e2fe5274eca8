//! Which search lists which board, and why.
//!
//! | search | is best on | because |
//! |---|---|---|
//! | symmetry | an empty board up to 16 | it searches an eighth of the board |
//! | the kernel | a few rows, or rows that are all about as open | it needs no set-up, and its steps are the quickest |
//! | the kernel, under the bound | a large board that is mostly open | only the bound sees that the greedy top rows lead nowhere |
//! | the tightest line | any other board with constraints | it has by far the smallest tree |
//!
//! The constants were tuned on the boards of the `constrained` and `lopsided` benchmarks.

use std::ops::RangeInclusive;

use fearless_simd::Level;

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::density::{is_mostly_closed, is_tight};
use crate::queens::searches::kernel::estimate::{MAX_WORK_FOR_A_SURE_WIN, work_for_choosing};
use crate::queens::searches::tightest::{Estimate, Residual, Tightest};

/// At 16, listing by symmetry holds 25 MB at its peak. At 17 it would hold six times that, and a
/// solution would no longer fit in 64 bits.
const SIZES_FOR_SYMMETRY: RangeInclusive<usize> = 4..=16;
/// With fewer free rows than this, the tightest-line search exhausts a subtree that has no solution
/// about as soon as the bound could refute it.
const MIN_ROWS_FOR_THE_BOUND: usize = 25;
/// If its whole tree takes more work than this, the tightest-line search may never exhaust such a
/// subtree.
const MAX_WORK_WITHOUT_THE_BOUND: f64 = 1e13;

/// A part of a listing: the solutions of a `puzzle` whose top free row has its queen in `first_col`
/// or further right.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub puzzle: &'a Puzzle,
    /// The free rows, and the free columns.
    pub lines: [&'a [usize]; 2],
    pub first_col: usize,
}

/// How to list a node.
pub enum Lister {
    Kernel(Rows),
    Tightest(Box<Tightest>),
    /// The node has too many solutions to sort at once. List its first child, and then choose again
    /// for the others.
    FirstChild,
    /// The node is too large for both searches. Choose for each of its children in turn.
    ChildByChild,
}

pub fn lists_by_symmetry(puzzle: &Puzzle) -> bool {
    SIZES_FOR_SYMMETRY.contains(&puzzle.height()) && puzzle.is_blank()
}

/// The search for a `node`. The tightest line sorts all that it finds, so it only gets one that
/// seems to have at most `max_solutions`.
pub fn lister(
    node: Node,
    max_solutions: usize,
    level: Level,
    cancel: &mut CancelToken,
) -> Result<Lister, Halt> {
    let rows = Rows::from_col(node.puzzle, node.lines, node.first_col);
    let kernel_work =
        rows.as_ref().map_or(f64::INFINITY, |rows| work_for_choosing(node.puzzle, rows));
    let in_order = rows.map_or(Lister::ChildByChild, Lister::Kernel);
    if kernel_work <= MAX_WORK_FOR_A_SURE_WIN {
        return Ok(in_order);
    }
    let Some(residual) = Residual::of(node.puzzle, node.lines, node.first_col, cancel)? else {
        return Ok(in_order);
    };
    let suits_the_bound = residual.height >= MIN_ROWS_FOR_THE_BOUND
        && !is_mostly_closed(residual.squares.len(), residual.height);
    if suits_the_bound && !is_tight(residual.least_length()?, residual.height) {
        return Ok(in_order);
    }
    let Some(board) = Tightest::new(residual)? else { return Ok(in_order) };
    let Estimate { work, solutions, .. } = board.estimate(level, cancel)?;
    Ok(if kernel_work < work || (suits_the_bound && work > MAX_WORK_WITHOUT_THE_BOUND) {
        in_order
    } else if solutions > max_solutions as f64 && board.residual.height > 1 {
        Lister::FirstChild
    } else {
        Lister::Tightest(board.into())
    })
}
