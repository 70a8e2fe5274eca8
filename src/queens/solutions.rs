//! Every solution of a puzzle, lazily and in lexicographic order.

use fearless_simd::Level;

use super::backtrack::Backtrack;
use super::ordered::Ordered;
use super::puzzle::Puzzle;
use super::rows::Rows;
use super::watch::{Halt, Watch};

/// A search that can be paused after any solution. Its memory does not grow as it runs.
pub struct Solutions {
    search: Search,
}

enum Search {
    Vector(Ordered),
    General(Backtrack),
}

impl Solutions {
    /// Prepares the search, on the vector path if the puzzle allows.
    pub fn new(level: Level, puzzle: Puzzle) -> Self {
        let search = match Rows::of(&puzzle) {
            Some(rows) if !puzzle.is_contradictory() => {
                Search::Vector(Ordered::new(level, rows, puzzle.placement().to_vec()))
            }
            _ => Search::General(Backtrack::new(puzzle)),
        };
        Self { search }
    }

    /// The next solution: a column for each row.
    #[inline]
    pub fn next(&mut self, watch: &mut Watch) -> Result<Option<&[u32]>, Halt> {
        match &mut self.search {
            Search::Vector(search) => search.next(watch),
            Search::General(search) => search.next(watch),
        }
    }

    /// The next solution and those found with it, end to end, up to about `max_cells` numbers.
    /// Empty when there are no more.
    pub fn next_batch(&mut self, max_cells: usize, watch: &mut Watch) -> Result<Vec<u32>, Halt> {
        let mut cells = Vec::with_capacity(max_cells);
        while let Some(solution) = self.next(watch)? {
            cells.extend_from_slice(solution);
            let ready = matches!(&self.search, Search::Vector(search) if search.is_ready());
            if !ready || cells.len() >= max_cells {
                break;
            }
        }
        Ok(cells)
    }
}
