//! Plain backtracking, for boards whose free part does not fit in a machine word.

use super::walk::{Guidable, Walk};
use crate::queens::puzzle::Puzzle;
use crate::watch::{Halt, Watch, try_collect};

pub struct Backtrack {
    puzzle: Puzzle,
    rows: Vec<usize>,
    /// The columns that were free at the start: after a long prefix, far fewer than all.
    cols: Vec<usize>,
    /// For each row entered, the index in `cols` to try next. It replaces the call stack.
    cursors: Vec<usize>,
}

impl Backtrack {
    pub fn new(puzzle: Puzzle, watch: &mut Watch) -> Result<Self, Halt> {
        let rows = try_collect(puzzle.free_rows(), watch)?;
        let mut cursors = Vec::new();
        cursors.try_reserve_exact(rows.len() + 1)?;
        cursors.extend((!puzzle.is_contradictory()).then_some(0));
        Ok(Self { cols: try_collect(puzzle.free_cols(), watch)?, rows, cursors, puzzle })
    }

    fn clear(&mut self, depth: usize) {
        if self.puzzle.queen(self.rows[depth]).is_some() {
            self.puzzle.lift(self.rows[depth]);
        }
    }
}

impl Walk for Backtrack {
    fn is_ready(&self) -> bool {
        self.cursors.len() > self.rows.len()
    }

    fn is_finished(&self) -> bool {
        self.cursors.is_empty()
    }

    fn step(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let depth = self.cursors.len() - 1;
        self.clear(depth);
        let (row, untried) = (self.rows[depth], &self.cols[self.cursors[depth]..]);
        if let Some(skipped) = untried.iter().position(|&col| self.puzzle.is_open((row, col))) {
            self.puzzle.place((row, untried[skipped]));
            self.cursors[depth] += skipped + 1;
            self.cursors.push(0);
        } else {
            self.cursors.pop();
        }
        watch.spend(untried.len() + 1)
    }

    fn take(&mut self) -> &[u32] {
        self.cursors.pop();
        self.puzzle.placement()
    }
}

impl Guidable for Backtrack {
    const PATIENCE: u64 = 1 << 15;

    fn steps_per_census_step(&self) -> u64 {
        2
    }

    fn frontier(&self) -> Vec<u32> {
        let depth = self.cursors.len() - 1;
        let placed = self.rows[..depth].iter().map(|&row| self.puzzle.placement()[row]);
        let next = self.cols.get(self.cursors[depth]).map_or(u32::MAX, |&col| col as u32);
        placed.chain([next]).collect()
    }

    fn skip(&mut self, depth: usize) {
        (depth..self.cursors.len()).for_each(|deeper| self.clear(deeper));
        self.cursors.truncate(depth);
    }
}
