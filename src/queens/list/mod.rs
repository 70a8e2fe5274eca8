//! Every solution of a puzzle, lazily and in lexicographic order.
//!
//! The shared searches are neither lazy nor ordered. So a listing walks the top rows in order
//! itself, gives one subtree at a time to a search, and sorts what that finds. [`choice`] says
//! which search gets which board.
//!
//! | file | lists | with |
//! |---|---|---|
//! | [`symmetric`] | an empty board up to 16 | the kernel, on one image of each solution |
//! | [`turns`] | any other board | two prefix walks, of which one uses each of the last two below |
//! | [`prefix`] | any board | one of the next two, below as short a [`path`] as it can |
//! | [`ordered`] | a board whose free part is at most 64 by 64 | the kernel on each [`subtree`], and the bound when it is stuck |
//! | [`sorted`] | a board with tight lines or few open squares | the tightest-line search |

mod choice;
mod ordered;
mod packed;
mod path;
mod prefix;
mod refuter;
mod sorted;
mod subtree;
mod symmetric;
#[cfg(test)]
mod tests;
mod turns;
mod walk;

use fearless_simd::Level;
use itertools::Itertools;

use self::choice::Choice;
use self::symmetric::Symmetric;
use self::turns::Turns;
use self::walk::Walk;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::problem::Problem;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::symmetry::{LeastImage, Symmetry};

/// The widest board that is searched row by row.
pub const MAX_SEARCH_SIZE: usize = 1_000_000;

/// A search that can be paused after any solution.
pub struct Solutions {
    search: Search,
    height: usize,
    filter: Option<LeastImage>,
}

enum Search {
    Symmetric(Box<Symmetric>),
    Turns(Box<Turns>),
}

impl Solutions {
    /// Every solution of a puzzle.
    pub fn new(level: Level, puzzle: Puzzle, cancel: &mut CancelToken) -> Result<Self, Halt> {
        Self::least_under(&[], level, puzzle, cancel)
    }

    /// The solutions that a problem asks for: if it is `unique`, the least of each class.
    pub fn of(level: Level, problem: &Problem, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let symmetries = Symmetry::all().filter(|_| problem.is_unique()).collect_vec();
        Self::least_under(&symmetries, level, problem.puzzle(cancel)?, cancel)
    }

    /// The solutions that are the least among their images under a group of `symmetries`. On an
    /// empty board, the group must have all eight or be empty.
    pub(in crate::queens) fn least_under(
        symmetries: &[Symmetry],
        level: Level,
        mut puzzle: Puzzle,
        cancel: &mut CancelToken,
    ) -> Result<Self, Halt> {
        let (height, unique) = (puzzle.height(), !symmetries.is_empty());
        if choice::lists_by_symmetry(&puzzle) {
            let search = Search::Symmetric(Symmetric::new(level, height, unique).into());
            return Ok(Self { search, height, filter: None });
        }
        let choice = Choice::of(&puzzle);
        if puzzle.is_blank() && unique {
            // A solution that starts in the right half comes after its mirror image.
            (height.div_ceil(2)..height).try_for_each(|col| puzzle.block((0, col)))?;
        }
        let search = Search::Turns(Turns::new(level, puzzle, choice, cancel)?.into());
        let filter = unique.then(|| LeastImage::new(height, symmetries)).transpose()?;
        Ok(Self { search, height, filter })
    }

    /// The length of each solution.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The next solution and those found with it, end to end, up to about `max_cells` numbers.
    /// Empty when there are no more.
    pub fn next_batch(
        &mut self,
        max_cells: usize,
        cancel: &mut CancelToken,
    ) -> Result<Vec<u32>, Halt> {
        let (mut cells, filter) = (Vec::new(), self.filter.as_mut());
        cells.try_reserve_exact(max_cells + self.height)?;
        match &mut self.search {
            Search::Symmetric(search) => search.fill(&mut cells, max_cells, cancel),
            Search::Turns(search) => search.fill(&mut cells, max_cells, filter, cancel),
        }?;
        Ok(cells)
    }

    pub(in crate::queens) fn count(mut self, cancel: &mut CancelToken) -> Result<u128, Halt> {
        const CELLS_PER_BATCH: usize = 1 << 10;

        let mut total = 0;
        while let cells @ 1.. = self.next_batch(CELLS_PER_BATCH, cancel)?.len() {
            total += (cells / self.height) as u128;
        }
        Ok(total)
    }
}
