//! Quick proofs that a puzzle has no solution, for searches that would take very long to find out.

use super::bound;
use super::cover::{Cover, CoverSearch, Ending, FIRST_BUDGET, FIRST_TIGHTNESS, hall};
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::random::Random;

/// On a board of up to this many free squares, every line is looked at, in about 10 MB. On a larger
/// one, only the tight lines are.
const MAX_SQUARES_TO_CHECK: usize = 1 << 18;
/// The work after which the proofs give up. It takes a few tenths of a second.
const MAX_WORK_TO_CHECK: usize = 1 << 25;

/// Whether Hall's condition, a short exact-cover search or the bound shows that there is no
/// solution.
pub fn has_quick_disproof(puzzle: &Puzzle, cancel: &mut CancelToken) -> Result<bool, Halt> {
    Ok(cancel.within(MAX_WORK_TO_CHECK, |cancel| find_disproof(puzzle, cancel))? == Some(true))
}

fn find_disproof(puzzle: &Puzzle, cancel: &mut CancelToken) -> Result<bool, Halt> {
    let squares = puzzle.free_rows().count().saturating_mul(puzzle.free_cols().count());
    let tightness = if squares <= MAX_SQUARES_TO_CHECK { usize::MAX } else { FIRST_TIGHTNESS };
    let cover = Cover::of_tight_lines(puzzle, tightness, cancel)?;
    if hall::refutes(&cover, cancel)? {
        return Ok(true);
    }
    Ok(match CoverSearch::new(cover)?.run(FIRST_BUDGET, &mut Random::new(0), cancel)? {
        Ending::Impossible => true,
        Ending::Covered => false,
        Ending::OutOfBudget => bound::refutes(puzzle)?,
    })
}
