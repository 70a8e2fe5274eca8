//! Plain backtracking, for boards whose free part does not fit in a machine word.

use crate::queens::puzzle::Puzzle;
use crate::watch::{Halt, Watch};

pub struct Backtrack {
    puzzle: Puzzle,
    rows: Vec<usize>,
    /// The columns that were free at the start: after a long prefix, far fewer than all.
    cols: Vec<usize>,
    /// For each row entered, the index in `cols` to try next. It replaces the call stack.
    cursors: Vec<usize>,
}

impl Backtrack {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            rows: puzzle.free_rows().collect(),
            cols: puzzle.free_cols().collect(),
            cursors: if puzzle.is_contradictory() { vec![] } else { vec![0] },
            puzzle,
        }
    }

    /// The solution that [`advance`](Self::advance) last found.
    pub fn placement(&self) -> &[u32] {
        self.puzzle.placement()
    }

    /// Finds the next solution, if there is one.
    pub fn advance(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        while let Some(&cursor) = self.cursors.last() {
            let depth = self.cursors.len() - 1;
            let Some(&row) = self.rows.get(depth) else {
                self.cursors.pop();
                return Ok(true);
            };
            let untried = &self.cols[cursor..];
            watch.spend(untried.len() + 1)?;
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
        }
        Ok(false)
    }
}
