//! Which method counts which board, and why.
//!
//! | method | is best on | because |
//! |---|---|---|
//! | subtrees of the kernel | an empty board up to 15, or a few free rows | it needs no set-up, and its steps are the quickest |
//! | joins, colours | a larger board that is empty or mostly open | they never meet the solutions one by one |
//! | shares of the tightest line | any other board with constraints | it has by far the smallest tree |
//!
//! An estimate cannot tell a board that has few solutions from one that has none, and a solver may
//! prove the latter far sooner than any method counts to 0. So where no solution has been seen, a
//! solver takes turns with the jobs.
//!
//! The choice never depends on the CPU, as a count may move between machines. The constants were
//! tuned on the boards of the `constrained` and `lopsided` benchmarks.

use std::ops::RangeInclusive;

use fearless_simd::Level;

use super::colours::{self, Colours, Tiling};
use super::join::{self, Joins};
use super::shares::Shares;
use super::split::Method;
use super::subtrees::Subtrees;
use crate::cancel::{CancelToken, Halt, try_collect};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::kernel::estimate::{MAX_WORK_FOR_A_SURE_WIN, work_for_choosing};
use crate::queens::searches::tightest::{Estimate, Tightest};
use crate::queens::solve::{Finding, Solver};

/// A board with up to this many free rows is counted, however long that takes. Its count is at most
/// 32!, which fits in 128 bits.
pub const MAX_COUNTED_ROWS: usize = 32;
/// A board with more free rows is counted if it takes at most this much work, which is about twelve
/// days of one core. The manual quotes this limit.
const MAX_COUNTED_WORK: f64 = 1e15;

/// The empty boards that are counted by joins. Smaller ones take milliseconds on the kernel. Joins
/// are twice as quick as colours at 16, and a little quicker at 17.
const SIZES_FOR_JOINS: RangeInclusive<usize> = 16..=17;
/// The work that a solver gets before a board is refused: a few seconds.
const WORK_BEFORE_A_REFUSAL: u64 = 1 << 31;
/// The most work that a solver gets before the jobs are made. The tasks of an executor do not take
/// turns with it, so this is all that spares them a board that has no solution.
const MAX_WORK_BEFORE_THE_JOBS: u64 = 1 << 26;
/// A count with less work than this is over before a solver has set itself up, and gives it no turn.
pub const PATIENCE: u64 = 1 << 21;
/// The estimates are rough, so joins or colours are chosen only if they promise to take under this
/// share of a search's work.
const MARGIN: f64 = 0.7;

/// A way to count, and a solver to take turns with it if the board may have no solution.
pub struct Plan {
    pub method: Method,
    pub solver: Option<Solver>,
}

impl From<Method> for Plan {
    fn from(method: Method) -> Self {
        Self { method, solver: None }
    }
}

impl Plan {
    const NO_SOLUTION: Self = Self { method: Method::Shares(Shares::Known(0)), solver: None };

    /// A count by this `method`, on a board of which the tightest line has given an `estimate`.
    pub fn new(method: Method, estimate: Estimate, puzzle: Puzzle) -> Self {
        let is_in_doubt = estimate.solutions == 0.0 && !estimate.is_exact;
        Self { method, solver: is_in_doubt.then(|| Solver::helper(puzzle)) }
    }

    /// Lets the solver go first, for a part of the `work` that the count is expected to take.
    fn with_a_head_start(mut self, work: f64, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let Some(solver) = self.solver.as_mut().filter(|_| work > PATIENCE as f64) else {
            return Ok(self);
        };
        Ok(match solver.run_for((work as u64 / 4).min(MAX_WORK_BEFORE_THE_JOBS), cancel)? {
            Finding::Impossible => Self::NO_SOLUTION,
            Finding::Solved => self.method.into(),
            Finding::Undecided => self,
        })
    }
}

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
            None => return refuse_unless_impossible(image, cancel),
            // One job holds every solution, so it is the same job on any image.
            Some((whole, estimate)) if whole.job_count() == 1 => {
                let plan = Plan::new(Method::Shares(whole), estimate, puzzle);
                return plan.with_a_head_start(estimate.work, cancel).map(Some);
            }
            Some(_) => {}
        }
    }
    let Some((shares, estimate)) = shares(&puzzle, cancel)? else {
        return refuse_unless_impossible(puzzle, cancel);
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
        Some(Method::Colours(
            Colours::new(&problem.puzzle(cancel)?, unique, Tiling::for_size(size)).into(),
        ))
    })
}

/// The plan for a board that is too large to count, which is only to prove that it has no solution.
fn refuse_unless_impossible(
    puzzle: Puzzle,
    cancel: &mut CancelToken,
) -> Result<Option<Plan>, Halt> {
    let finding = Solver::helper(puzzle).run_for(WORK_BEFORE_A_REFUSAL, cancel)?;
    Ok((finding == Finding::Impossible).then_some(Plan::NO_SOLUTION))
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
