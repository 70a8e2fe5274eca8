//! The search that always fills the tightest line: the row or column with the fewest open squares.
//!
//! Rows and columns are alike to it, and it sees only the open squares. So its time hardly depends
//! on which way up a board is, or on how far apart the free lines are. It meets the solutions in
//! no useful order.
//!
//! The files build on each other in this order: [`residual`], [`table`], [`frontier`], [`search`] and
//! [`share`]. Split 6 stores which line is taken at each node, so the rule for that must not change.

mod frontier;
mod residual;
mod search;
mod share;
mod table;

use fearless_simd::Level;

pub use self::residual::Rest;
pub use self::search::Search;
use self::share::Share;
use self::table::Table;
use crate::cancel::{Halt, Watch};
use crate::queens::tuning::stored::work_of_a_tightest_node;

/// A board, made ready for the search.
pub struct Tightest {
    pub rest: Rest,
    table: Table,
}

/// What a sample of the tree says of all of it.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub work: f64,
    pub solutions: f64,
    /// Whether the sample was the whole tree.
    pub is_exact: bool,
}

impl Tightest {
    /// `None` if its table would be too large.
    pub fn new(rest: Rest) -> Result<Option<Self>, Halt> {
        Ok(Table::of(&rest)?.map(|table| Self { rest, table }))
    }

    fn height(&self) -> usize {
        self.rest.height
    }

    fn work_of_a_node(&self) -> usize {
        work_of_a_tightest_node(self.table.root.len())
    }

    /// Follows one share of the tree to the bottom, halving it as often as it grows. That is
    /// stochastic enumeration, which is far steadier than Knuth's single descents.
    pub fn estimate(&self, level: Level, watch: &mut Watch) -> Result<Estimate, Halt> {
        let (mut share, mut work, mut weight) = (Share::whole(self, level), 0.0, 1.0);
        while !share.is_at_the_bottom() {
            while share.halve(0) {
                weight *= 2.0;
            }
            let steps = share.descend()?;
            watch.spend(steps)?;
            work += weight * steps as f64;
        }
        Ok(Estimate { work, solutions: weight * share.len() as f64, is_exact: weight == 1.0 })
    }

    /// The solutions in one of the shares that so many `halvings` make. Each bit of `job` picks a
    /// half.
    pub fn count(
        &self,
        (mut job, mut halvings): (u64, u32),
        level: Level,
        watch: &mut Watch,
    ) -> Result<u128, Halt> {
        let mut share = Share::whole(self, level);
        while halvings > 0 && !share.is_at_the_bottom() {
            if share.halve(job % 2) {
                (job, halvings) = (job / 2, halvings - 1);
            } else {
                watch.spend(share.descend()?)?;
            }
        }
        // Where the tree ends before the halvings do, the first of the jobs that are left takes it.
        if job > 0 {
            return Ok(0);
        }
        let (mut search, mut total) = (share.into_search(), 0);
        while !search.is_finished() {
            total += search.solutions() as u128;
            watch.spend(search.step(self)?)?;
        }
        Ok(total)
    }
}
