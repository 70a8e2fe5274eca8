//! Which method counts which board, and why.
//!
//! | method | is best on | because |
//! |---|---|---|
//! | subtrees of the kernel | an empty board up to 15, or a few free rows | it needs no set-up, and its steps are the quickest |
//! | joins, colours | a larger board that is empty or mostly open | they never meet the solutions one by one |
//! | shares of the tightest line | any other board with constraints | it has by far the smallest tree |
//!
//! The choice never depends on the CPU, as a count may move between machines. The constants were
//! tuned on the boards of the `constrained` and `lopsided` benchmarks.

use std::ops::RangeInclusive;

use fearless_simd::Level;

use super::colours::{self, Colours};
use super::join::{self, Joins};
use super::shares::Shares;
use super::split::Method;
use super::subtrees::Subtrees;
use crate::cancel::{CancelToken, Halt, try_collect};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::disproof::has_quick_disproof;
use crate::queens::searches::kernel::estimate::{MAX_WORK_FOR_A_SURE_WIN, work_for_choosing};
use crate::queens::searches::tightest::{Residual, Tightest};

/// A board with up to this many free rows is counted, however long that takes. Its count is at most
/// 32!, which fits in 128 bits.
pub const MAX_COUNTED_ROWS: usize = 32;
/// A board with more free rows is counted if it takes at most this much work, which is about twelve
/// days of one core. The manual quotes this limit.
const MAX_COUNTED_WORK: f64 = 1e15;

/// The empty boards that are counted by joins. Smaller ones take milliseconds on the kernel. Joins
/// are twice as quick as colours at 16, and a little quicker at 17.
const SIZES_FOR_JOINS: RangeInclusive<usize> = 16..=17;
/// A count with less work than this would be over before the quick proofs that it is 0.
const MIN_WORK_TO_CHECK: f64 = 1e7;
/// The estimates are rough, so joins or colours are chosen only if they promise to take under this
/// share of a search's work.
const MARGIN: f64 = 0.7;

/// The quickest way to count. `None` if that would take too long.
pub fn counter(problem: &Problem, cancel: &mut CancelToken) -> Result<Option<Method>, Halt> {
    let (size, unique) = (problem.size(), problem.is_unique());
    if problem.is_empty_board() && size > MAX_COUNTED_ROWS {
        return Ok(None);
    }
    let puzzle = problem.puzzle(cancel)?;
    if problem.is_empty_board() {
        return Ok(Some(if size < *SIZES_FOR_JOINS.start() {
            Method::Subtrees(Subtrees::new(puzzle, unique, cancel)?)
        } else if SIZES_FOR_JOINS.contains(&size) {
            Method::Joins(Joins::new(size, unique))
        } else {
            Method::Colours(Colours::new(&puzzle, unique).into())
        }));
    }
    let rows = Rows::of(&puzzle).filter(|rows| rows.rows.len() <= MAX_COUNTED_ROWS);
    let kernel_work = rows.map_or(f64::INFINITY, |rows| work_for_choosing(&puzzle, &rows));
    if kernel_work > MAX_WORK_FOR_A_SURE_WIN {
        let Some((shares, work)) = shares(&puzzle, cancel)? else { return Ok(None) };
        if let Some(method) = quicker_than(work.min(kernel_work), &puzzle) {
            return Ok(Some(method));
        }
        if work < kernel_work {
            return Ok(Some(Method::Shares(shares)));
        }
    }
    Ok(Some(Method::Subtrees(Subtrees::new(puzzle, unique, cancel)?)))
}

/// The count by the tightest-line search, and about how much work it takes. `None` if it takes too
/// much.
pub fn shares(puzzle: &Puzzle, cancel: &mut CancelToken) -> Result<Option<(Shares, f64)>, Halt> {
    const DEAD: Option<(Shares, f64)> = Some((Shares::Known(0), 0.0));

    if puzzle.is_contradictory() {
        return Ok(DEAD);
    }
    let lines =
        [try_collect(puzzle.free_rows(), cancel)?, try_collect(puzzle.free_cols(), cancel)?];
    let residual = Residual::of(puzzle, [&lines[0], &lines[1]], 0, cancel)?;
    let Some(board) = residual.map(Tightest::new).transpose()?.flatten() else {
        return Ok(if has_quick_disproof(puzzle, cancel)? { DEAD } else { None });
    };
    let estimate = board.estimate(Level::new(), cancel)?;
    let is_suspect = estimate.solutions == 0.0 && estimate.work > MIN_WORK_TO_CHECK;
    Ok(if is_suspect && has_quick_disproof(puzzle, cancel)? {
        DEAD
    } else if estimate.work > MAX_COUNTED_WORK && has_many_rows(puzzle) {
        None
    } else {
        Some((Shares::new(board, estimate), estimate.work))
    })
}

/// Whether a board has more free rows than are counted whatever that takes.
pub fn has_many_rows(puzzle: &Puzzle) -> bool {
    puzzle.free_rows().count() > MAX_COUNTED_ROWS && !puzzle.is_contradictory()
}

/// Colours or joins, if either promises to count a constrained board with much less `work`.
///
/// Colours win on a board that is almost empty. But they go through every set of rows and of
/// columns, joins only through the sets of columns, and a search through neither. So as squares
/// close, first the joins win and then the search.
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

/// Whether a search takes so much `work` that estimating joins and colours adds little to it. Those
/// estimates go through every set of columns, and neither method wins on a board under 16.
fn repays_an_estimate(work: f64, size: usize) -> bool {
    size >= 16 && work >= 1e7_f64.max(64.0 * 2_f64.powi(size.min(27) as i32))
}
