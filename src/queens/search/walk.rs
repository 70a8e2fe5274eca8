//! What the two row-by-row searches have in common.

use crate::watch::{Halt, Watch};

/// A search that fills the free rows from the top, and so meets the solutions in order.
pub trait Walk {
    /// The steps without a solution after which it is worth reasoning about the board.
    const PATIENCE: u64;

    /// The steps that it gets for each step of that reasoning, which is far slower.
    fn steps_per_reasoning_step(&self) -> u64;

    /// Whether a solution is waiting to be [taken](Self::take).
    fn is_ready(&self) -> bool;

    /// Whether nothing is left to search.
    fn is_finished(&self) -> bool;

    /// Searches a little, and gives the steps spent. It must be neither ready nor finished.
    fn step(&mut self) -> usize;

    /// Makes the waiting solution the [placement](Self::placement), if there is one.
    fn take(&mut self) -> bool;

    /// The column of every row, in the solution that was taken last.
    fn placement(&self) -> &[u32];

    /// The columns of the queens that it has placed, and then the next column to try. The
    /// solutions that sort before this are done.
    fn frontier(&self) -> Vec<u32>;

    /// Gives up the rest of the subtree below the first `depth` queens that it has placed.
    fn skip(&mut self, depth: usize);

    /// Finds and takes the next solution, if there is one.
    #[inline]
    fn advance(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        while !self.is_ready() && !self.is_finished() {
            watch.spend(self.step())?;
        }
        Ok(self.take())
    }
}
