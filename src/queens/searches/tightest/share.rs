//! Even parts of the search tree.
//!
//! A *share* is some nodes of one depth, which go down together. Whenever they have grown to 128,
//! they can be halved, and one half is kept. So a share is spread over the whole tree, and takes
//! about as long as any other, however lopsided the tree is.
//!
//! One share, with its work doubled for each halving, estimates the whole tree. For a count, the
//! bits of a job's number say which half to keep each time, so the jobs need no list.

use fearless_simd::Level;

use super::board::Tightest;
use super::frontier::{Frontier, MAX_BATCH};
use super::search::Search;
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;
use crate::queens::stored_splits::shares::SHARE_WIDTH;
use crate::random::hash;

const _: () = assert!(2 * SHARE_WIDTH <= MAX_BATCH);

/// What a sample of the tree says of all of it.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub work: f64,
    pub solutions: f64,
    /// Whether the sample was the whole tree.
    pub is_exact: bool,
}

impl Tightest {
    /// Follows one share of the tree to the bottom, halving it as often as it grows. That is
    /// stochastic enumeration, which is far steadier than Knuth's single descents.
    pub fn estimate(&self, level: Level, cancel: &mut CancelToken) -> Result<Estimate, Halt> {
        let (mut share, mut work, mut weight) = (Share::whole(self, level), 0.0, 1.0);
        while !share.is_at_the_bottom() {
            while share.halve(0) {
                weight *= 2.0;
            }
            let steps = share.descend()?;
            cancel.poll(steps)?;
            work += weight * steps as f64;
        }
        Ok(Estimate { work, solutions: weight * share.len() as f64, is_exact: weight == 1.0 })
    }

    /// Counts the solutions in one of the shares that this many `halvings` make. Each bit of `job`
    /// picks a half.
    pub fn count(
        &self,
        (mut job, mut halvings): (u64, u32),
        level: Level,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let mut share = Share::whole(self, level);
        while halvings > 0 && !share.is_at_the_bottom() {
            if share.halve(job % 2) {
                (job, halvings) = (job / 2, halvings - 1);
            } else {
                cancel.poll(share.descend()?)?;
            }
        }
        // If the tree ends before all the halvings are made, several jobs reach this share. Only
        // the first counts it.
        if job > 0 {
            return Ok(0);
        }
        let (mut search, mut total) = (share.into_search(), 0);
        while !search.is_finished() {
            total += search.solutions() as u128;
            cancel.poll(search.step(self)?)?;
        }
        Ok(total)
    }
}

struct Share<'a> {
    board: &'a Tightest,
    level: Level,
    frontier: Frontier,
    spare: Frontier,
    /// The queens of the nodes that its moves lead to.
    queens: usize,
}

impl<'a> Share<'a> {
    fn whole(board: &'a Tightest, level: Level) -> Self {
        let frontier = Frontier::above_the_root(&board.table);
        Self { board, level, frontier, spare: Frontier::default(), queens: 0 }
    }

    fn len(&self) -> usize {
        self.frontier.moves().len()
    }

    /// Whether its moves, if it has any, are solutions.
    fn is_at_the_bottom(&self) -> bool {
        self.queens == self.board.height() || self.len() == 0
    }

    /// Keeps one `half`, 0 or 1, if it is wide enough to be halved.
    fn halve(&mut self, half: u64) -> bool {
        let len = self.len();
        if len >= 2 * SHARE_WIDTH {
            // Neighbours are alike, so each half gets one of every pair.
            self.frontier
                .retain(|place| (place as u64 ^ hash((len + place / 2) as u64)) % 2 == half);
        }
        self.len() < len
    }

    /// Goes down by one queen, and gives the work done. It must be too narrow to be halved.
    fn descend(&mut self) -> Result<usize, OutOfMemory> {
        let (above, moves) = (&self.frontier, self.frontier.moves());
        let work = moves.len() * self.board.work_of_a_node();
        self.spare.expand((self.level, &self.board.table), (above, moves), self.queens)?;
        std::mem::swap(&mut self.frontier, &mut self.spare);
        self.queens += 1;
        Ok(work)
    }

    fn into_search(self) -> Search {
        Search::below(self.board, self.level, (self.frontier, self.queens))
    }
}
