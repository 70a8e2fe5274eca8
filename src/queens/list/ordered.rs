//! Lazy, lexicographic listing on top of the kernel, which is neither.
//!
//! Plain backtracking, the *walk*, goes down to a cut-off depth and hands each subtree there to the
//! kernel; sorting a [subtree](super::subtree)'s solutions restores the order. The cut-off moves so
//! that subtrees stay large enough to fill vectors, and small enough to bound both memory and the
//! wait for an answer.
//!
//! After long work without a solution, the walk goes on under a [`Bound`] until it meets one.

use fearless_simd::Level;

use super::subtree::{SubtreeLister, fits_a_key};
use super::walk::{WORK_OF_A_STEP, Walk};
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;
use crate::queens::board::rows::{Node, Rows};
use crate::queens::searches::bound::{Bound, Verdict};
use crate::queens::searches::kernel::MAX_WORK_OF_A_CALL;

// These were tuned on the first solutions of empty boards up to 30.

/// The first subtrees have this many rows, so that the first solution comes at once.
const FIRST_SUBTREE_ROWS: usize = 10;
/// If all the children of a node took less work than this, the kernel gets its next sibling whole.
const SMALL_WORK: usize = 1 << 16;
/// The work of entering or leaving one node outside the kernel.
const WORK_OF_A_MOVE: usize = 8;
/// The work of making a subtree ready for the kernel.
const WORK_OF_A_SET_UP: usize = 512;

pub struct KernelWalk {
    level: Level,
    rows: Rows,
    /// The walk's nodes from the root down, each with the value of `work` when it was entered.
    path: Vec<(Node, usize)>,
    cutoff: usize,
    work: usize,
    /// The work since the last solution.
    barren_work: usize,
    /// Once `barren_work` is over this, the walk goes on under the bound.
    pub patience: usize,
    /// It is made when it is first needed.
    pub bound: Option<Bound>,
    /// The fixed queens, and those that the walk has placed.
    placement: Vec<u32>,
    /// The solutions of the subtree at depth `path.len()` that have not been taken yet.
    subtrees: SubtreeLister,
}

impl KernelWalk {
    pub fn new(level: Level, rows: Rows, placement: Vec<u32>) -> Self {
        Self {
            level,
            path: vec![(rows.root(), 0)],
            cutoff: rows.rows.len().saturating_sub(FIRST_SUBTREE_ROWS),
            work: 0,
            barren_work: 0,
            patience: Bound::patience(&rows),
            bound: None,
            placement,
            subtrees: SubtreeLister::new(level),
            rows,
        }
    }

    /// Makes one move without the bound, and gives the work done.
    fn plain_move(&mut self) -> Result<usize, OutOfMemory> {
        let depth = self.path.len() - 1;
        let (node, entered) = self.path[depth];
        if node.untried == 0 {
            self.path.pop();
            let fits = fits_a_key(self.rows.rows.len() - depth, node.free);
            if fits && self.work.wrapping_sub(entered) < SMALL_WORK {
                self.cutoff = self.cutoff.min(depth.max(self.cutoff.saturating_sub(1)));
            }
        } else if depth < self.cutoff {
            self.descend();
        } else {
            return self.search_subtree(depth, node);
        }
        Ok(WORK_OF_A_MOVE)
    }

    /// Makes one move under the bound. The bound has its own place on the path, which may be above
    /// the path's end.
    fn bounded_move(&mut self, cancel: &mut CancelToken) -> Result<usize, Halt> {
        let bound = match &mut self.bound {
            Some(bound) => bound,
            none => none.insert(Bound::new(self.level, &self.rows)?),
        };
        let end = self.path.len() - 1;
        let untried = self.path[end].0.untried;
        if untried == 0 {
            self.path.pop();
            return Ok(WORK_OF_A_MOVE);
        }
        let Rows { rows, first_col, .. } = &self.rows;
        let col_at = |depth: usize| self.placement[rows[depth].index as usize] as usize - first_col;
        let Verdict { depth, open, is_for_the_kernel, work } =
            bound.follow((end, untried), col_at, cancel)?;
        self.path[depth].0.untried &= open;
        if open == 0 {
            self.path.truncate(depth);
        } else if is_for_the_kernel {
            (self.barren_work, self.subtrees.barren_in_a_row) = (0, 0);
            self.cutoff = self.cutoff.max(depth);
            // Without a move here, the bound could be asked the same question for ever.
            return Ok(work + self.plain_move()?);
        } else if depth == end {
            self.descend();
        }
        Ok(work)
    }

    /// Puts a queen in the next untried column of the node at the end of the path.
    fn descend(&mut self) {
        let depth = self.path.len() - 1;
        let node = self.path[depth].0;
        let col = node.untried.trailing_zeros();
        self.path[depth].0.untried &= node.untried - 1;
        self.placement[self.rows.rows[depth].index as usize] = self.rows.first_col as u32 + col;
        self.path.push((self.rows.child(node, depth, col), self.work));
        if let Some(bound) = &mut self.bound {
            bound.forget_below(depth);
        }
    }

    /// Hands the subtree at the end of the path to the kernel, and gives the work done.
    fn search_subtree(&mut self, depth: usize, node: Node) -> Result<usize, OutOfMemory> {
        let work = self.subtrees.search(&self.rows.below(depth, node))?;
        if work.is_some() {
            self.path.pop();
        } else {
            self.cutoff = depth + 1;
        }
        Ok(WORK_OF_A_SET_UP + work.unwrap_or(MAX_WORK_OF_A_CALL))
    }
}

impl Walk for KernelWalk {
    fn is_ready(&self) -> bool {
        self.subtrees.is_ready()
    }

    fn is_finished(&self) -> bool {
        self.path.is_empty()
    }

    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let mut left = WORK_OF_A_STEP;
        while left > 0 && !self.is_ready() && !self.is_finished() {
            let is_bounded = self.barren_work > self.patience;
            let work = if is_bounded { self.bounded_move(cancel)? } else { self.plain_move()? };
            self.work = self.work.wrapping_add(work);
            self.barren_work =
                if self.is_ready() { 0 } else { self.barren_work.saturating_add(work) };
            left = left.saturating_sub(work);
            cancel.poll(work)?;
        }
        Ok(())
    }

    #[inline]
    fn take_into(&mut self, cells: &mut Vec<u32>) {
        // Copying after the rows were written would have to wait for those small stores.
        let start = cells.len();
        cells.extend_from_slice(&self.placement);
        let (solution, rows) = (&mut cells[start..], &self.rows.rows[self.path.len()..]);
        for (row, col) in rows.iter().rev().zip(self.subtrees.take()) {
            solution[row.index as usize] = self.rows.first_col as u32 + col;
        }
    }
}
