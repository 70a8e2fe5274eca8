//! One solution of a puzzle, or a proof that it has none.
//!
//! Three methods take turns, in rounds with growing budgets. The budgets are counted in steps, so
//! the answer never depends on the clock.
//!
//! 1. [`construct`] writes down a known solution, if one of its eight images fits the constraints.
//! 2. [`local`] search finishes any board that is mostly open in linear time, but proves nothing.
//! 3. Exact-[cover](crate::queens::searches::cover) search fills the rows and columns that have few
//!    open squares. If it fails, that is a proof. If it succeeds, local search fills in the rest.
//!
//! The first round also tries the [`bound`] on the whole board. That refutes bands of blocked
//! squares and the like, on boards up to 64 by 64.
//!
//! A listing or a count that has met no solution runs the same [`Solver`] beside its own search.

mod construct;
mod local;

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::searches::bound;
use crate::queens::searches::cover::{Cover, CoverSearch, Ending, FIRST_BUDGET, FIRST_TIGHTNESS};
use crate::random::Random;

/// The largest board that [`solve`] takes.
pub const MAX_SOLVE_SIZE: usize = 50_000_000;

/// The most open squares that [`solve`] keeps track of, in some hundreds of megabytes.
const MAX_SQUARES: usize = 1 << 23;
/// The same for a solver that only helps a listing or a count, in about 10 MB.
const MAX_SQUARES_OF_A_HELPER: usize = 1 << 18;
/// The dead ends that the exact-cover search may meet in one step.
const DEAD_ENDS_IN_A_STEP: usize = 32;

/// A column for each row, or `None` if there provably is no solution.
pub fn solve(
    problem: &Problem,
    seed: Option<u64>,
    cancel: &mut CancelToken,
) -> Result<Option<Vec<u32>>, Halt> {
    let mut solver = Solver::new(problem.puzzle(cancel)?, seed, MAX_SQUARES);
    loop {
        match solver.step(cancel)? {
            Finding::Solved => return Ok(Some(solver.puzzle.into_placement())),
            Finding::Impossible => return Ok(None),
            Finding::Undecided => {}
        }
    }
}

/// What a solver knows of its puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Solved,
    Impossible,
    Undecided,
}

/// The work of [`solve`], in steps, so that it can take turns with a listing or a count.
pub struct Solver {
    puzzle: Puzzle,
    random: Random,
    max_squares: usize,
    round: usize,
    round_to_construct: usize,
    /// The exact-cover search of this round, and the dead ends that it may still meet.
    search: Option<CoverSearch>,
    dead_ends_left: usize,
}

impl Solver {
    fn new(puzzle: Puzzle, seed: Option<u64>, max_squares: usize) -> Self {
        Self {
            puzzle,
            random: Random::new(seed.unwrap_or(0)),
            max_squares,
            round: 0,
            // The construction is the quickest answer, but the same for every seed. A seed keeps it
            // in reserve for the boards that were cut from it, which leave no room for local
            // search.
            round_to_construct: if seed.is_some() { 2 } else { 1 },
            search: None,
            dead_ends_left: 0,
        }
    }

    /// A solver for a search that only wants to know whether the `puzzle` has a solution.
    pub fn helper(puzzle: Puzzle) -> Self {
        Self::new(puzzle, None, MAX_SQUARES_OF_A_HELPER)
    }

    /// Takes steps until it has decided, or has done at least this much `work`. The solver must not
    /// be used again once it has decided, or after a halt.
    pub fn run_for(&mut self, work: u64, cancel: &mut CancelToken) -> Result<Finding, Halt> {
        let (end, mut finding) = (cancel.steps_taken() + work, Finding::Undecided);
        while finding == Finding::Undecided && cancel.steps_taken() < end {
            finding = self.step(cancel)?;
        }
        Ok(finding)
    }

    fn step(&mut self, cancel: &mut CancelToken) -> Result<Finding, Halt> {
        let Some(search) = self.search.as_mut().filter(|_| self.dead_ends_left > 0) else {
            return self.begin_a_round(cancel);
        };
        let budget = self.dead_ends_left.min(DEAD_ENDS_IN_A_STEP);
        self.dead_ends_left -= budget;
        let mut ending = search.guess(budget, &mut self.random, cancel)?;
        if ending == Ending::OutOfBudget && self.dead_ends_left == 0 {
            ending = search.try_last_resorts(cancel)?;
            if ending == Ending::OutOfBudget && self.round == 1 && bound::refutes(&self.puzzle)? {
                ending = Ending::Impossible;
            }
        }
        match ending {
            Ending::Impossible => return Ok(Finding::Impossible),
            Ending::OutOfBudget => {}
            Ending::Covered => {
                search.queens().for_each(|square| self.puzzle.place(square));
                if local::fill(&mut self.puzzle, self.round, &mut self.random, cancel)? {
                    return Ok(Finding::Solved);
                }
                for (row, _) in search.queens() {
                    self.puzzle.lift(row);
                }
                self.dead_ends_left = 0;
            }
        }
        Ok(Finding::Undecided)
    }

    /// Tries the methods that prove nothing, and then makes the exact-cover search ready.
    ///
    /// That search takes only the tight lines, and leaves the rest to local search. More lines
    /// count as tight in each round; on a small or crowded board, all do from the start.
    fn begin_a_round(&mut self, cancel: &mut CancelToken) -> Result<Finding, Halt> {
        if self.puzzle.is_contradictory() {
            return Ok(Finding::Impossible);
        }
        self.round += 1;
        if (self.round == self.round_to_construct && construct::fill(&mut self.puzzle, cancel)?)
            || local::fill(&mut self.puzzle, self.round, &mut self.random, cancel)?
        {
            return Ok(Finding::Solved);
        }
        // A proof must fit in one round's budget. With budgets that grow eightfold, the rounds
        // before it waste little.
        let growth = 8_usize.saturating_pow(self.round as u32 - 1);
        self.dead_ends_left = FIRST_BUDGET.saturating_mul(growth);
        self.search.take_if(|search| !search.is_whole());
        match &mut self.search {
            Some(whole) => whole.restart(cancel)?,
            None => {
                let tightness = FIRST_TIGHTNESS.saturating_mul(growth);
                let cover =
                    Cover::of_tight_lines(&self.puzzle, tightness, self.max_squares, cancel)?;
                self.search = Some(CoverSearch::new(cover)?);
            }
        }
        Ok(Finding::Undecided)
    }
}
