//! Lazy, lexicographic listing on top of the kernel, which is neither.
//!
//! A scalar walk goes down to a cut-off depth and hands each subtree there to the kernel; sorting
//! a subtree's solutions restores the order. The cut-off moves so that subtrees stay large
//! enough to fill vectors, and small enough to bound both memory and the wait for an answer.

use fearless_simd::Level;

use super::kernel::{self, Key, KeyFormat};
use super::rows::{Node, Rows};
use super::walk::Walk;

/// The first subtrees have this many rows, so that the first solution comes at once.
const FIRST_SUBTREE_ROWS: usize = 10;
/// After a subtree that took less work than this, its next sibling is searched whole.
const SMALL_WORK: usize = 1 << 16;
/// A subtree that takes more than this is abandoned, and searched child by child.
const MAX_WORK: usize = 1 << 20;
/// After this many subtrees without a solution, the next is expected to have none either.
const BARREN_STREAK: u64 = 4;

pub struct Ordered {
    level: Level,
    rows: Rows,
    format: KeyFormat,
    /// The walk's nodes from the root down, each with the value of `work` when it was entered.
    path: Vec<(Node, usize)>,
    cutoff: usize,
    work: usize,
    barren_in_a_row: u64,
    /// The fixed queens, and those that the walk has placed.
    placement: Vec<u32>,
    /// Solutions not yet handed over, last first, of the subtree at depth `path.len()`.
    keys: Vec<Key>,
}

impl Ordered {
    pub fn new(level: Level, rows: Rows, placement: Vec<u32>) -> Self {
        Self {
            level,
            format: KeyFormat::of(&rows),
            path: vec![(rows.root(), 0)],
            cutoff: rows.rows.len().saturating_sub(FIRST_SUBTREE_ROWS),
            work: 0,
            barren_in_a_row: 0,
            placement,
            keys: Vec::new(),
            rows,
        }
    }

    fn walk(&mut self) -> usize {
        let depth = self.path.len() - 1;
        let (node, entered) = self.path[depth];
        if node.untried == 0 {
            self.path.pop();
            let fits_key = self.rows.rows.len() - depth <= self.format.max_rows();
            if fits_key && self.work.wrapping_sub(entered) < SMALL_WORK {
                self.cutoff = self.cutoff.min(depth.max(self.cutoff.saturating_sub(1)));
            }
        } else if depth < self.cutoff {
            let col = node.untried.trailing_zeros();
            self.path[depth].0.untried &= node.untried - 1;
            self.placement[self.rows.rows[depth].index as usize] = self.rows.first_col as u32 + col;
            self.path.push((self.rows.child(node, depth, col), self.work));
        } else {
            return self.search_subtree((depth, node));
        }
        1
    }

    /// Hands the subtree at the end of the path to the kernel, and gives the work done.
    fn search_subtree(&mut self, root: (usize, Node)) -> usize {
        let (level, rows) = (self.level, &self.rows);
        let expects_none = self.barren_in_a_row >= BARREN_STREAK;
        let work = match expects_none.then(|| kernel::probe(level, rows, root, MAX_WORK)) {
            Some(None) => None,
            Some(Some((false, work))) => Some(work),
            _ => kernel::list(level, rows, root, MAX_WORK, &mut self.keys),
        };
        self.barren_in_a_row = if self.keys.is_empty() { self.barren_in_a_row + 1 } else { 0 };
        if work.is_some() {
            self.path.pop();
            self.keys.sort_unstable_by(|a, b| b.cmp(a));
        } else {
            self.keys.clear();
            self.cutoff = root.0 + 1;
        }
        work.unwrap_or(MAX_WORK)
    }
}

impl Walk for Ordered {
    const PATIENCE: u64 = 1 << 19;

    /// The kernel is at its best on an open board, and reasoning on a sparse one.
    fn steps_per_reasoning_step(&self) -> u64 {
        let open: u32 = self.rows.rows.iter().map(|row| row.allowed.count_ones()).sum();
        if 3 * open as usize > self.rows.rows.len().pow(2) { 64 } else { 4 }
    }

    fn is_ready(&self) -> bool {
        !self.keys.is_empty()
    }

    fn is_finished(&self) -> bool {
        self.path.is_empty()
    }

    fn step(&mut self) -> usize {
        let work = self.walk();
        self.work = self.work.wrapping_add(work);
        work
    }

    #[inline]
    fn take(&mut self) -> bool {
        let Some(key) = self.keys.pop() else { return false };
        let rows = &self.rows.rows[self.path.len()..];
        for (row, col) in rows.iter().rev().zip(self.format.cols_upwards(key, rows.len())) {
            self.placement[row.index as usize] = self.rows.first_col as u32 + col;
        }
        true
    }

    fn placement(&self) -> &[u32] {
        &self.placement
    }

    fn frontier(&self) -> Vec<u32> {
        let depth = self.path.len() - 1;
        let placed = self.rows.rows[..depth].iter().map(|row| self.placement[row.index as usize]);
        let next = self.rows.first_col as u32 + self.path[depth].0.untried.trailing_zeros();
        placed.chain([next]).collect()
    }

    fn skip(&mut self, depth: usize) {
        self.path.truncate(depth);
    }
}
