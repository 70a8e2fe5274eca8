//! What the searches that list in order have in common.

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::symmetry::LeastImage;

/// A search that meets the solutions in order, and can be paused at any step.
pub trait Walk {
    /// Whether a solution is waiting to be [taken](Self::take).
    fn is_ready(&self) -> bool;

    /// Whether nothing is left to search.
    fn is_finished(&self) -> bool;

    /// Searches a little. It must be neither ready nor finished.
    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt>;

    /// The column of every row in the waiting solution. It must be ready.
    fn take(&mut self) -> &[u32];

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
                let solution = self.take();
                if filter.as_mut().is_none_or(|filter| filter.accepts(solution)) {
                    cells.extend_from_slice(solution);
                }
            }
            if !cells.is_empty() || self.is_finished() {
                return Ok(());
            }
            self.step(cancel)?;
        }
    }
}
