//! What the searches that list in order have in common.

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::symmetry::LeastImage;

/// About the work of one step, where a search could stop sooner.
pub const WORK_OF_A_STEP: usize = 1 << 14;

/// A search that meets the solutions in order, and can be paused at any step.
pub trait Walk {
    /// Whether a solution is waiting to be [taken](Self::take_into).
    fn is_ready(&self) -> bool;

    /// Whether nothing is left to search.
    fn is_finished(&self) -> bool;

    /// Searches a little. It must be neither ready nor finished.
    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt>;

    /// Appends the column of every row in the waiting solution. It must be ready.
    fn take_into(&mut self, cells: &mut Vec<u32>);

    /// Fills a batch for [`Solutions::next_batch`](super::Solutions::next_batch).
    fn fill(
        &mut self,
        cells: &mut Vec<u32>,
        max_cells: usize,
        mut filter: Option<&mut LeastImage>,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        loop {
            while self.is_ready() && cells.len() < max_cells {
                let start = cells.len();
                self.take_into(cells);
                if filter.as_mut().is_some_and(|filter| !filter.accepts(&cells[start..])) {
                    cells.truncate(start);
                }
            }
            if !cells.is_empty() || self.is_finished() {
                return Ok(());
            }
            self.step(cancel)?;
        }
    }
}
