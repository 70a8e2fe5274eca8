//! A walk that asks for help when it is stuck.
//!
//! Going row by row, a walk takes exponential time to notice a row far below that has no square
//! left. So whenever it has gone long without a solution, a [`Census`] gets a turn at the largest
//! subtree round the walk that is not known to be crowded with solutions. If it finds them all,
//! they are given out in order, and the walk skips that subtree.

use super::walk::Walk;
use crate::queens::puzzle::Puzzle;
use crate::queens::solve::{Census, Finding};
use crate::watch::{Halt, Watch, try_collect, try_to_vec};

/// A subtree with more solutions than this is crowded, and is taken child by child.
const MAX_SOLUTIONS: usize = 256;
/// The dead ends that a census may meet in its first turn. Each turn has four times the last's.
const FIRST_BUDGET: usize = 1024;

pub struct Guided<W> {
    walk: W,
    puzzle: Puzzle,
    /// The steps that the walk may take before the next turn of a census.
    credit: u64,
    /// The queens above the smallest subtree that is known to be crowded.
    crowded: Option<Vec<u32>>,
    unfinished: Option<Unfinished>,
    /// A census's solutions that are still to be given out, last first, and the one that just was.
    listed: Vec<Vec<u32>>,
    taken: Option<Vec<u32>>,
}

struct Unfinished {
    prefix: Vec<u32>,
    census: Box<Census>,
    next_budget: usize,
}

impl<W: Walk> Guided<W> {
    pub fn new(walk: W, puzzle: Puzzle) -> Self {
        let (crowded, unfinished, listed, taken) = Default::default();
        Self { walk, puzzle, credit: W::PATIENCE, crowded, unfinished, listed, taken }
    }

    /// Whether [`advance`](Self::advance) has a solution without searching.
    pub fn is_ready(&self) -> bool {
        self.walk.is_ready() || !self.listed.is_empty()
    }

    /// The solution that [`advance`](Self::advance) last found.
    pub fn placement(&self) -> &[u32] {
        self.taken.as_deref().unwrap_or(self.walk.placement())
    }

    /// Finds the next solution, if there is one.
    #[inline]
    pub fn advance(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        while !self.is_ready() && !self.walk.is_finished() {
            if self.credit == 0 {
                let before = watch.spent();
                self.reason(watch)?;
                let spent = (watch.spent() - before).max(1);
                self.credit = spent * self.walk.steps_per_reasoning_step();
            } else {
                let steps = self.walk.step();
                self.credit = self.credit.saturating_sub(steps as u64);
                watch.spend(steps)?;
            }
        }
        self.credit = self.credit.max(W::PATIENCE);
        self.taken = self.listed.last().map(|cols| self.with_fixed_queens(cols)).transpose()?;
        Ok(self.listed.pop().is_some() || self.walk.take())
    }

    /// Gives a census one turn.
    #[cold]
    fn reason(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let frontier = self.walk.frontier();
        let shared =
            |known: &Vec<u32>| known.iter().zip(&frontier).take_while(|(a, b)| a == b).count();
        let depth = self.crowded.as_ref().map_or(0, |crowded| shared(crowded) + 1);
        if depth >= frontier.len() {
            return Ok(());
        }
        let prefix = frontier[..depth].to_vec();
        let puzzle = self.puzzle_below(&prefix)?;
        let (census, budget) = match self.unfinished.take().filter(|old| old.prefix == prefix) {
            Some(old) => (old.census, old.next_budget),
            None => (Census::new(&puzzle, watch)?, FIRST_BUDGET),
        };
        match census.run(&puzzle, budget, MAX_SOLUTIONS, watch)? {
            Finding::Many => self.crowded = Some(prefix),
            Finding::Unfinished(census) => {
                let next_budget = budget.saturating_mul(4);
                self.unfinished = Some(Unfinished { prefix, census, next_budget });
            }
            Finding::All(completions) => {
                let mut listed = Vec::new();
                for cols in completions {
                    let whole = try_collect(prefix.iter().copied().chain(cols), watch)?;
                    listed.extend((whole >= frontier).then_some(whole));
                }
                listed.sort_unstable_by(|a, b| b.cmp(a));
                self.listed = listed;
                self.walk.skip(depth);
            }
        }
        Ok(())
    }

    fn puzzle_below(&self, prefix: &[u32]) -> Result<Puzzle, Halt> {
        let mut puzzle = self.puzzle.try_clone()?;
        for (row, &col) in self.puzzle.free_rows().zip(prefix) {
            puzzle.place((row, col as usize));
        }
        Ok(puzzle)
    }

    fn with_fixed_queens(&self, cols: &[u32]) -> Result<Vec<u32>, Halt> {
        let mut placement = try_to_vec(self.puzzle.placement())?;
        for (row, &col) in self.puzzle.free_rows().zip(cols) {
            placement[row] = col;
        }
        Ok(placement)
    }
}
