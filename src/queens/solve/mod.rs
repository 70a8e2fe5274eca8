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

/// A column for each row, or `None` if there provably is no solution.
pub fn solve(
    problem: &Problem,
    seed: Option<u64>,
    cancel: &mut CancelToken,
) -> Result<Option<Vec<u32>>, Halt> {
    let mut puzzle = problem.puzzle(cancel)?;
    if puzzle.is_contradictory() {
        return Ok(None);
    }
    Ok(search(&mut puzzle, seed, cancel)?.then(|| puzzle.into_placement()))
}

/// Completes the puzzle, or proves that nothing can.
///
/// Only the tight lines are searched completely, and local search fills in the rest. More lines
/// count as tight in each round; on a small or crowded board, all do from the start.
fn search(puzzle: &mut Puzzle, seed: Option<u64>, cancel: &mut CancelToken) -> Result<bool, Halt> {
    let random = &mut Random::new(seed.unwrap_or(0));
    // The construction is the quickest answer, but the same for every seed. A seed keeps it in
    // reserve for the boards that were cut from it, which leave no room for local search.
    let round_to_construct = if seed.is_some() { 2 } else { 1 };
    let mut whole = None;
    let mut round = 0;
    loop {
        round += 1;
        // A proof must fit in one round's budget. With budgets that grow eightfold, the rounds
        // before it waste little.
        let growth = 8_usize.saturating_pow(round as u32 - 1);
        if (round == round_to_construct && construct::fill(puzzle, cancel)?)
            || local::fill(puzzle, round, random, cancel)?
        {
            return Ok(true);
        }
        let mut search = match whole.take() {
            Some(search) => search,
            None => {
                let tightness = FIRST_TIGHTNESS.saturating_mul(growth);
                CoverSearch::new(Cover::of_tight_lines(puzzle, tightness, cancel)?)?
            }
        };
        match search.run(FIRST_BUDGET.saturating_mul(growth), random, cancel)? {
            Ending::Impossible => return Ok(false),
            Ending::OutOfBudget if round == 1 && bound::refutes(puzzle)? => return Ok(false),
            Ending::OutOfBudget => {}
            Ending::Covered => {
                search.queens().for_each(|square| puzzle.place(square));
                if local::fill(puzzle, round, random, cancel)? {
                    return Ok(true);
                }
                for (row, _) in search.queens() {
                    puzzle.lift(row);
                }
            }
        }
        whole = Some(search).filter(CoverSearch::is_whole);
    }
}
