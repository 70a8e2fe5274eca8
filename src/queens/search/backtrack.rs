//! Plain backtracking, for the tests to compare with.

use super::walk::Walk;
use crate::queens::puzzle::Puzzle;
use crate::watch::{Halt, Watch};

pub struct Backtrack {
    puzzle: Puzzle,
    rows: Vec<usize>,
    /// For each of those, the columns that were open at the start.
    cols: Vec<Vec<usize>>,
    /// For each row entered, the index in `cols` to try next. It replaces the call stack.
    cursors: Vec<usize>,
}

impl Backtrack {
    pub fn new(puzzle: &Puzzle) -> Self {
        let open_cols =
            |row| puzzle.free_cols().filter(|&col| puzzle.is_open((row, col))).collect();
        Self {
            puzzle: puzzle.try_clone().unwrap(),
            rows: puzzle.free_rows().collect(),
            cols: puzzle.free_rows().map(open_cols).collect(),
            cursors: Vec::from_iter((!puzzle.is_contradictory()).then_some(0)),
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
        let (row, untried) = (self.rows[depth], &self.cols[depth][self.cursors[depth]..]);
        if self.puzzle.queen(row).is_some() {
            self.puzzle.lift(row);
        }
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
