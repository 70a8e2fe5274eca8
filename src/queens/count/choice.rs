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

use super::colours::{self, Colours, Tiling};
use super::join::{self, Joins};
use super::plan::Plan;
use super::shares::Shares;
use super::split::Method;
use super::subtrees::Subtrees;
use crate::cancel::{CancelToken, Halt, try_collect};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::kernel::estimate::{MAX_WORK_FOR_A_SURE_WIN, work_for_choosing};
use crate::queens::searches::tightest::{Estimate, Tightest};

/// A board with up to this many free rows is counted, however long that takes. Its count is at most
/// 32!, which fits in 128 bits.
pub const MAX_COUNTED_ROWS: usize = 32;
/// A board with more free rows is counted if it takes at most this much work, which is about twelve
/// days of one core. The manual quotes this limit.
const MAX_COUNTED_WORK: f64 = 1e15;

/// The empty boards that are counted by joins. Smaller ones take milliseconds on the kernel. Joins
/// are twice as quick as colours at 16, and a little quicker at 17.
const SIZES_FOR_JOINS: RangeInclusive<usize> = 16..=17;
/// The estimates are rough, so joins or colours are chosen only if they promise to take under this
/// share of a search's work.
const MARGIN: f64 = 0.7;

/// The quickest way to count. `None` if that would take too long.
pub fn plan(problem: &Problem, cancel: &mut CancelToken) -> Result<Option<Plan>, Halt> {
    if problem.is_empty_board() {
        return Ok(for_an_empty_board(problem, cancel)?.map(Plan::from));
    }
    let puzzle = problem.puzzle(cancel)?;
    let rows = Rows::of(&puzzle).filter(|rows| rows.rows.len() <= MAX_COUNTED_ROWS);
    let kernel_work = rows.map_or(f64::INFINITY, |rows| work_for_choosing(&rows));
    if kernel_work <= MAX_WORK_FOR_A_SURE_WIN {
        return Ok(Some(Method::Subtrees(Subtrees::new(puzzle, false, cancel)?).into()));
    }
    if has_many_rows(&puzzle) {
        // The samples of a board's eight images differ, and must not get different answers.
        let image = problem.canonical_image(cancel)?.puzzle(cancel)?;
        match shares(&image, cancel)?.filter(is_short) {
            None => return Plan::if_impossible(image, cancel),
            // One job holds every solution, so it is the same job on any image.
            Some((whole, estimate)) if whole.job_count() == 1 => {
                let plan = Plan::new(Method::Shares(whole), estimate, puzzle);
                return plan.with_a_head_start(estimate.work, cancel).map(Some);
            }
            Some(_) => {}
        }
    }
    let Some((shares, estimate)) = shares(&puzzle, cancel)? else {
        return Plan::if_impossible(puzzle, cancel);
    };
    let work = estimate.work.min(kernel_work);
    let method = match quicker_than(work, &puzzle) {
        Some(method) => method,
        None if estimate.work < kernel_work => Method::Shares(shares),
        None => Method::Subtrees(Subtrees::new(puzzle.try_clone()?, false, cancel)?),
    };
    Plan::new(method, estimate, puzzle).with_a_head_start(work, cancel).map(Some)
}

fn for_an_empty_board(problem: &Problem, cancel: &mut CancelToken) -> Result<Option<Method>, Halt> {
    let (size, unique) = (problem.size(), problem.is_unique());
    Ok(if size > MAX_COUNTED_ROWS {
        None
    } else if size < *SIZES_FOR_JOINS.start() {
        Some(Method::Subtrees(Subtrees::new(problem.puzzle(cancel)?, unique, cancel)?))
    } else if SIZES_FOR_JOINS.contains(&size) {
        Some(Method::Joins(Joins::new(size, unique)))
    } else {
        let colours = Colours::new(&problem.puzzle(cancel)?, unique, Tiling::for_size(size));
        Some(Method::Colours(colours.into()))
    })
}

/// The count by the tightest-line search, and its estimate. `None` if the board is too large for
/// that search.
pub fn shares(
    puzzle: &Puzzle,
    cancel: &mut CancelToken,
) -> Result<Option<(Shares, Estimate)>, Halt> {
    if puzzle.is_contradictory() {
        return Ok(Some((Shares::Known(0), Estimate { is_exact: true, ..Estimate::default() })));
    }
    let lines =
        [try_collect(puzzle.free_rows(), cancel)?, try_collect(puzzle.free_cols(), cancel)?];
    let Some(board) = Tightest::of(puzzle, [&lines[0], &lines[1]], 0, cancel)? else {
        return Ok(None);
    };
    let estimate = board.estimate(Level::new(), cancel)?;
    Ok(Some((Shares::new(board, estimate), estimate)))
}

/// Whether a count by [`shares`] is short enough for a board that has many rows.
pub fn is_short((_, estimate): &(Shares, Estimate)) -> bool {
    estimate.work <= MAX_COUNTED_WORK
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
    let colours =
        colours::SIZES.contains(&size).then(|| Colours::new(puzzle, false, Tiling::for_size(size)));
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
