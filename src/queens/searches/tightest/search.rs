//! The depth-first search over batches, which can be paused after any of them.

use fearless_simd::Level;

use super::board::Tightest;
use super::frontier::{Frontier, MAX_BATCH};
use super::table::LANES;
use crate::memory::OutOfMemory;

/// The moves that are made together: enough to hide a mispredicted branch, and few enough to stay
/// in the L1 cache. It was tuned on the boards of the `lopsided` benchmark.
const BATCH: usize = 128;

/// The most memory for the nodes of all depths. A board of very many rows has smaller batches, to
/// stay within it.
const MAX_BYTES: usize = 4 << 20;

const _: () = assert!(BATCH <= MAX_BATCH);

pub struct Search {
    level: Level,
    batch: usize,
    /// The frontier of each depth from `top` down, and how many of its moves have been made.
    stack: Vec<(Frontier, usize)>,
    /// The number of queens that were placed above the first frontier of the stack.
    top: usize,
    /// How much of the stack is in use.
    len: usize,
}

impl Search {
    /// Searches all of a `board`.
    pub fn new(board: &Tightest, level: Level) -> Self {
        Self::below(board, level, (Frontier::above_the_root(&board.table), 0))
    }

    /// Searches below a frontier, whose moves lead to nodes with so many `queens`.
    pub(super) fn below(board: &Tightest, level: Level, (top, queens): (Frontier, usize)) -> Self {
        let bytes_of_a_path = board.table.root.len() * LANES * (board.height() + 1);
        let batch = (MAX_BYTES / bytes_of_a_path).clamp(1, BATCH);
        let mut stack = vec![(top, 0)];
        stack.resize_with(board.height() + 1 - queens, Default::default);
        Self { level, batch, stack, top: queens, len: 1 }
    }

    pub fn is_finished(&self) -> bool {
        self.len == 0
    }

    /// The number of solutions that it has just reached. The next step leaves them.
    pub fn solutions(&self) -> usize {
        if self.len == self.stack.len() { self.stack[self.len - 1].0.moves().len() } else { 0 }
    }

    /// The squares of one of the [`solutions`](Self::solutions), in no particular order. The search
    /// must have begun at the root.
    #[inline]
    pub fn squares_of(&self, board: &Tightest, solution: usize) -> impl Iterator<Item = u16> {
        let mut made = self.stack[self.len - 1].0.moves()[solution];
        self.stack[1..].iter().rev().map(move |(frontier, _)| {
            let (square, origin) = frontier.retrace(&board.table, made);
            made = origin;
            square
        })
    }

    /// Makes a batch of moves or goes back up, and gives the work done. It must not be finished.
    pub fn step(&mut self, board: &Tightest) -> Result<usize, OutOfMemory> {
        let (above, below) = self.stack.split_at_mut(self.len);
        let (frontier, made) = &mut above[self.len - 1];
        let untried = &frontier.moves()[*made..];
        let (Some(child), false) = (below.first_mut(), untried.is_empty()) else {
            self.len -= 1;
            return Ok(1);
        };
        // Where less than two batches are left, they are made equal, so that the last is not a
        // small one.
        let is_last = untried.len() <= self.batch;
        let len = if is_last { untried.len() } else { self.batch.min(untried.len().div_ceil(2)) };
        let moves = &untried[..len];
        child.0.expand((self.level, &board.table), (frontier, moves), self.top + self.len - 1)?;
        (*made, child.1, self.len) = (*made + moves.len(), 0, self.len + 1);
        Ok(moves.len() * board.work_of_a_node())
    }
}
