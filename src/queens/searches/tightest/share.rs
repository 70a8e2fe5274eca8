//! A share of the tree: some nodes of one depth, few enough to go down together.
//!
//! Whenever they grow too many they can be halved. So a share is spread over the whole tree, and
//! takes about as long as any other, however lopsided the tree is.

use fearless_simd::Level;

use super::frontier::{Frontier, MAX_BATCH};
use super::{Search, Tightest};
use crate::memory::OutOfMemory;
use crate::queens::tuning::stored::SHARE_WIDTH;
use crate::random::hash;

const _: () = assert!(2 * SHARE_WIDTH <= MAX_BATCH);

pub struct Share<'a> {
    board: &'a Tightest,
    level: Level,
    frontier: Frontier,
    spare: Frontier,
    /// The queens of the nodes that its moves lead to.
    queens: usize,
}

impl<'a> Share<'a> {
    pub fn whole(board: &'a Tightest, level: Level) -> Self {
        let frontier = Frontier::above_the_root(&board.table);
        Self { board, level, frontier, spare: Frontier::default(), queens: 0 }
    }

    pub fn len(&self) -> usize {
        self.frontier.moves().len()
    }

    /// Whether its moves, if it has any, are solutions.
    pub fn is_at_the_bottom(&self) -> bool {
        self.queens == self.board.height() || self.len() == 0
    }

    /// Keeps one `half`, 0 or 1, if it is wide enough to be halved.
    pub fn halve(&mut self, half: u64) -> bool {
        let len = self.len();
        if len >= 2 * SHARE_WIDTH {
            // Neighbours are alike, so each half gets one of every pair.
            self.frontier
                .retain(|place| (place as u64 ^ hash((len + place / 2) as u64)) % 2 == half);
        }
        self.len() < len
    }

    /// Goes down by one queen, and gives the work done. It must be too narrow to be halved.
    pub fn descend(&mut self) -> Result<usize, OutOfMemory> {
        let (above, moves) = (&self.frontier, self.frontier.moves());
        let work = moves.len() * self.board.work_of_a_node();
        self.spare.expand((self.level, &self.board.table), (above, moves), self.queens)?;
        std::mem::swap(&mut self.frontier, &mut self.spare);
        self.queens += 1;
        Ok(work)
    }

    pub fn into_search(self) -> Search {
        Search::below(self.board, self.level, (self.frontier, self.queens))
    }
}
