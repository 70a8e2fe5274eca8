//! Which search serves which board, and why. `solve` has no choice: its searches take turns.
//!
//! | search | is best on | because |
//! |---|---|---|
//! | the kernel | a few rows, or rows that are all about as open | it needs no set-up, and its steps are the quickest |
//! | the kernel, under the bound | a large, roomy board's first solutions | only the bound sees that a greedy prefix is dead |
//! | the tightest line | any other board with constraints | it has by far the smallest tree |
//! | symmetry | a small empty board's listing | it searches an eighth of the board |
//! | joins, colours | a large, roomy board's count | they never meet the solutions one by one |
//!
//! The CPU has no say, as a count may move between machines.

use fearless_simd::Level;

use crate::cancel::{Halt, Watch, try_collect};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::count::Method;
use crate::queens::count::colours::{self, Colours};
use crate::queens::count::join::{self, Joins};
use crate::queens::count::shares::Shares;
use crate::queens::count::subtrees::Subtrees;
use crate::queens::searches::tightest::{Estimate, Rest, Tightest};
use crate::queens::solve::is_plainly_dead;
use crate::queens::tuning::choice::*;

/// So many rows without a fixed queen are counted, however long that takes. 32! fits in 128 bits.
pub const MAX_COUNTED_ROWS: usize = 32;

/// A part of a listing: the solutions of a `puzzle` whose top free row has no column left of
/// `first_col`.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub puzzle: &'a Puzzle,
    /// The free rows, and the free columns.
    pub lines: [&'a [usize]; 2],
    pub first_col: usize,
}

pub enum Lister {
    Kernel(Rows),
    Tightest(Box<Tightest>),
    /// It has too many solutions to sort. What is left after its first child may not.
    FirstChild,
    /// It is too large for either.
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
    watch: &mut Watch,
) -> Result<Lister, Halt> {
    let rows = Rows::from_col(node.puzzle, node.lines, node.first_col);
    let kernel_work =
        rows.as_ref().map_or(f64::INFINITY, |rows| work_of_the_kernel(node.puzzle, rows));
    let in_order = rows.map_or(Lister::ChildByChild, Lister::Kernel);
    if kernel_work <= MAX_WORK_WITHOUT_A_CHOICE {
        return Ok(in_order);
    }
    let Some(rest) = Rest::of(node.puzzle, node.lines, node.first_col, watch)? else {
        return Ok(in_order);
    };
    let suits_the_bound =
        rest.height >= MIN_ROWS_FOR_THE_BOUND && !is_mostly_closed(rest.squares.len(), rest.height);
    if suits_the_bound && !is_tight(rest.least_length()?, rest.height) {
        return Ok(in_order);
    }
    let Some(board) = Tightest::new(rest)? else { return Ok(in_order) };
    let Estimate { work, solutions, .. } = board.estimate(level, watch)?;
    Ok(if kernel_work < work || (suits_the_bound && work > MAX_WORK_WITHOUT_THE_BOUND) {
        in_order
    } else if solutions > max_solutions as f64 && board.rest.height > 1 {
        Lister::FirstChild
    } else {
        Lister::Tightest(board.into())
    })
}

/// About the kernel's work on the `rows` of a puzzle, for choosing: none where it is sure to win.
///
/// A board with a tight line is never for the kernel. That wins only if the line is near the top,
/// and the time must not depend on which way up the board is. The top row itself is excepted, since
/// a `SolutionList` makes its counts by narrowing that.
fn work_of_the_kernel(puzzle: &Puzzle, rows: &Rows) -> f64 {
    if rows.rows.len() <= MAX_ROWS_FOR_THE_KERNEL || puzzle.is_blank() {
        0.0
    } else if is_tight(rows.least_length(), rows.rows.len()) {
        f64::INFINITY
    } else {
        rows.estimated_work()
    }
}

/// The quickest way to count. `None` if that would take too long.
pub(super) fn counter(problem: &Problem, watch: &mut Watch) -> Result<Option<Method>, Halt> {
    let (size, unique) = (problem.size(), problem.is_unique());
    if problem.is_empty_board() && size > MAX_COUNTED_ROWS {
        return Ok(None);
    }
    let puzzle = problem.puzzle(watch)?;
    if problem.is_empty_board() {
        return Ok(Some(if size < *SIZES_FOR_JOINS.start() {
            Method::Subtrees(Subtrees::new(puzzle, unique, watch)?)
        } else if SIZES_FOR_JOINS.contains(&size) {
            Method::Joins(Joins::new(size, unique))
        } else {
            Method::Colours(Colours::new(&puzzle, unique).into())
        }));
    }
    let rows = Rows::of(&puzzle).filter(|rows| rows.rows.len() <= MAX_COUNTED_ROWS);
    let kernel_work = rows.map_or(f64::INFINITY, |rows| work_of_the_kernel(&puzzle, &rows));
    if kernel_work > MAX_WORK_WITHOUT_A_CHOICE {
        let Some((shares, work)) = shares(&puzzle, watch)? else { return Ok(None) };
        if let Some(method) = quicker_than(work.min(kernel_work), &puzzle) {
            return Ok(Some(method));
        }
        if work < kernel_work {
            return Ok(Some(Method::Shares(shares)));
        }
    }
    Ok(Some(Method::Subtrees(Subtrees::new(puzzle, unique, watch)?)))
}

/// The count by the tightest line, and about its work. `None` if that is too much.
pub fn shares(puzzle: &Puzzle, watch: &mut Watch) -> Result<Option<(Shares, f64)>, Halt> {
    const DEAD: Option<(Shares, f64)> = Some((Shares::Known(0), 0.0));

    if puzzle.is_contradictory() {
        return Ok(DEAD);
    }
    let lines = [try_collect(puzzle.free_rows(), watch)?, try_collect(puzzle.free_cols(), watch)?];
    let rest = Rest::of(puzzle, [&lines[0], &lines[1]], 0, watch)?;
    let Some(board) = rest.map(Tightest::new).transpose()?.flatten() else {
        return Ok(if is_plainly_dead(puzzle, watch)? { DEAD } else { None });
    };
    let estimate = board.estimate(Level::new(), watch)?;
    let is_suspect = estimate.solutions == 0.0 && estimate.work > MIN_WORK_TO_CHECK;
    Ok(if is_suspect && is_plainly_dead(puzzle, watch)? {
        DEAD
    } else if estimate.work > MAX_COUNTED_WORK && has_many_rows(puzzle) {
        None
    } else {
        Some((Shares::new(board, estimate), estimate.work))
    })
}

pub fn has_many_rows(puzzle: &Puzzle) -> bool {
    puzzle.free_rows().count() > MAX_COUNTED_ROWS && !puzzle.is_contradictory()
}

/// Colours or joins, if either promises to count a constrained board with much less `work`.
///
/// Colours win on a roomy board. But they go through every set of rows and of columns, joins only
/// through the sets of columns, and a search through neither. So as squares close, first the joins
/// win and then the search.
fn quicker_than(work: f64, puzzle: &Puzzle) -> Option<Method> {
    let size = Some(puzzle.height()).filter(|&size| repays_an_estimate(work, size))?;
    let joins = join::SIZES.contains(&size).then(|| Joins::constrained(puzzle));
    let joins = joins.and_then(|joins| Some((joins.estimated_work()?, Method::Joins(joins))));
    let colours = colours::SIZES.contains(&size).then(|| Colours::new(puzzle, false));
    let colours =
        colours.map(|colours| (colours.estimated_work(), Method::Colours(colours.into())));
    let (least, method) = joins.into_iter().chain(colours).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < MARGIN * work).then_some(method)
}
