//! Every solution of a puzzle, lazily and in lexicographic order.

mod backtrack;
mod guided;
pub(super) mod kernel;
mod lanes;
mod mirrored;
mod ordered;
mod rows;
mod walk;

use fearless_simd::Level;

pub(super) use self::backtrack::Backtrack;
use self::guided::Guided;
use self::mirrored::Mirrored;
use self::ordered::Ordered;
pub(super) use self::rows::Rows;
#[cfg(test)]
pub(super) use self::walk::Walk;
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::symmetry::{LeastImage, Symmetry};
use crate::watch::{Halt, Watch, try_to_vec};

/// The widest board that is searched row by row.
pub const MAX_SEARCH_SIZE: usize = 1_000_000;

/// A search that can be paused after any solution. Its memory stays within a few megabytes.
pub struct Solutions {
    search: Search,
    filter: Option<LeastImage>,
}

enum Search {
    Vector(Guided<Ordered>),
    Mirrored(Mirrored),
    General(Guided<Backtrack>),
}

impl Search {
    #[inline]
    fn advance(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        match self {
            Self::Vector(search) => search.advance(watch),
            Self::Mirrored(search) => search.advance(watch),
            Self::General(search) => search.advance(watch),
        }
    }

    #[inline]
    fn placement(&self) -> &[u32] {
        match self {
            Self::Vector(search) => search.placement(),
            Self::Mirrored(search) => search.placement(),
            Self::General(search) => search.placement(),
        }
    }

    fn is_ready(&self) -> bool {
        match self {
            Self::Vector(search) => search.is_ready(),
            Self::Mirrored(search) => search.is_ready(),
            Self::General(search) => search.is_ready(),
        }
    }
}

impl Solutions {
    /// Prepares the search, on the vector path if the puzzle allows.
    pub fn new(level: Level, puzzle: Puzzle, watch: &mut Watch) -> Result<Self, Halt> {
        let search = match Rows::of(&puzzle).filter(|_| !puzzle.is_contradictory()) {
            Some(rows) if Mirrored::suits(&rows, puzzle.height()) => {
                Search::Mirrored(Mirrored::new(level, rows))
            }
            Some(rows) => {
                let walk = Ordered::new(level, rows, try_to_vec(puzzle.placement())?);
                Search::Vector(Guided::new(walk, puzzle))
            }
            None => {
                Search::General(Guided::new(Backtrack::new(puzzle.try_clone()?, watch)?, puzzle))
            }
        };
        Ok(Self { search, filter: None })
    }

    /// The solutions that a problem asks for: if it is `unique`, the least of each class.
    pub fn of(level: Level, problem: &Problem, watch: &mut Watch) -> Result<Self, Halt> {
        let (size, mut puzzle) = (problem.size(), problem.puzzle(watch)?);
        if !problem.is_unique() {
            return Self::new(level, puzzle, watch);
        }
        // A solution that starts in the right half comes after its mirror image.
        (size.div_ceil(2)..size).try_for_each(|col| puzzle.block((0, col)))?;
        Self::new(level, puzzle, watch)?.least_under(Symmetry::all())
    }

    /// Keeps only the solutions that no member of a group of `symmetries` makes smaller.
    pub(super) fn least_under(
        self,
        symmetries: impl Iterator<Item = Symmetry>,
    ) -> Result<Self, Halt> {
        Ok(Self { filter: Some(LeastImage::new(self.height(), symmetries)?), ..self })
    }

    /// The length of each solution.
    pub fn height(&self) -> usize {
        self.search.placement().len()
    }

    /// The next solution and those found with it, end to end, up to about `max_cells` numbers.
    /// Empty when there are no more.
    pub fn next_batch(&mut self, max_cells: usize, watch: &mut Watch) -> Result<Vec<u32>, Halt> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(max_cells + self.height())?;
        while (cells.is_empty() || (cells.len() < max_cells && self.search.is_ready()))
            && self.search.advance(watch)?
        {
            cells.extend_from_slice(self.accepted().unwrap_or_default());
        }
        Ok(cells)
    }

    pub(super) fn count(mut self, watch: &mut Watch) -> Result<u128, Halt> {
        let mut total = 0;
        while self.search.advance(watch)? {
            total += u128::from(self.accepted().is_some());
        }
        Ok(total)
    }

    #[inline]
    fn accepted(&mut self) -> Option<&[u32]> {
        let solution = self.search.placement();
        self.filter.as_mut().is_none_or(|filter| filter.accepts(solution)).then_some(solution)
    }
}
