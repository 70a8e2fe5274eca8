//! The top rows of any board, in order. Below them, the search that [`choice`] names takes over.
//!
//! A node stands for the columns of its row that have not been tried. So once a first child has
//! given the first solutions quickly, one search can take all of its siblings.

use fearless_simd::Level;

use super::choice::{self, Lister};
use super::ordered::Ordered;
use super::sorted::Sorted;
use super::walk::Walk;
use crate::cancel::{Halt, Watch, try_collect};
use crate::memory::{try_to_vec, try_with_capacity};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::searches::disproof::is_plainly_dead;

// These were tuned on the boards of the `lopsided` benchmark.

/// The most solutions that the first sort may have, so that the first of them come soon.
const FIRST_SORT: usize = 1024;
/// A later sort may have this many times the solutions that have been listed before it.
const GROWTH_OF_A_SORT: usize = 64;
/// The most queens that the solutions of one sort should have between them. Each takes two bytes,
/// and a sort is abandoned once it has twice this many.
const MAX_QUEENS_IN_A_SORT: usize = 1 << 21;
/// A solution with fewer queens than this counts as this many, for the memory of its sorting key.
const MIN_QUEENS_EACH: usize = 16;
/// The work without a solution after which a node is given the quick proofs that it has none.
const PATIENCE: u64 = 1 << 21;

pub struct Top {
    level: Level,
    /// It has a queen in each row that has been entered, but for the last.
    puzzle: Puzzle,
    /// The rows and the columns that were free at the start: after a long prefix, far fewer than all.
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// For each row that has been entered, the least column that has not been tried.
    cursors: Vec<usize>,
    below: Below,
    /// The solution that was taken last, unless the kernel found it.
    placement: Vec<u32>,
    listed: usize,
    /// The work since a solution was met, or since a node was last checked for being dead.
    barren_work: u64,
    /// So many nodes at the top of the path have been checked.
    checked: usize,
    /// So many are taken child by child.
    too_large: usize,
}

/// What is going on at the last node of the path.
enum Below {
    Undecided,
    Ordered(Box<Ordered>),
    Sorted(Box<Sorted>),
}

impl Top {
    pub fn new(level: Level, puzzle: Puzzle, watch: &mut Watch) -> Result<Self, Halt> {
        let rows = try_collect(puzzle.free_rows(), watch)?;
        let mut cursors = try_with_capacity(rows.len() + 1)?;
        cursors.extend((!puzzle.is_contradictory()).then_some(0));
        Ok(Self {
            level,
            cols: try_collect(puzzle.free_cols(), watch)?,
            placement: try_to_vec(puzzle.placement())?,
            rows,
            puzzle,
            cursors,
            below: Below::Undecided,
            listed: 0,
            barren_work: 0,
            checked: 0,
            too_large: 0,
        })
    }

    fn depth(&self) -> usize {
        self.cursors.len() - 1
    }

    /// The most solutions to sort at once. It starts low, so that the first do not have to wait.
    fn max_solutions(&self) -> usize {
        let wanted = self.listed.saturating_mul(GROWTH_OF_A_SORT).max(FIRST_SORT);
        wanted.min(MAX_QUEENS_IN_A_SORT / (self.rows.len() - self.depth()).max(MIN_QUEENS_EACH))
    }

    fn choose(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let free = self.cols.iter().copied().filter(|&col| self.puzzle.is_free_col(col));
        let rows = &self.rows[self.depth()..];
        let lines = [rows, &if rows.is_empty() { vec![] } else { try_collect(free, watch)? }];
        let node =
            choice::Node { puzzle: &self.puzzle, lines, first_col: self.cursors[self.depth()] };
        match choice::lister(node, self.max_solutions(), self.level, watch)? {
            Lister::Kernel(rows) => {
                let placement = try_to_vec(self.puzzle.placement())?;
                self.below = Below::Ordered(Ordered::new(self.level, rows, placement).into());
            }
            Lister::Tightest(board) => {
                self.below = Below::Sorted(Sorted::new(self.level, *board)?.into());
                for &row in &self.rows[..self.depth()] {
                    self.placement[row] = self.puzzle.placement()[row];
                }
            }
            Lister::FirstChild => self.descend(),
            Lister::ChildByChild => self.too_large = self.cursors.len(),
        }
        Ok(())
    }

    /// Enters the next child of the last node, or leaves the node if it has no more.
    fn descend(&mut self) {
        let depth = self.depth();
        let (row, first) = (self.rows[depth], self.cursors[depth]);
        let untried = &self.cols[self.cols.partition_point(|&col| col < first)..];
        self.below = Below::Undecided;
        match untried.iter().find(|&&col| self.puzzle.is_open((row, col))) {
            Some(&col) => {
                self.puzzle.place((row, col));
                self.cursors[depth] = col + 1;
                self.cursors.push(0);
            }
            None => self.leave(depth),
        }
    }

    /// Gives up the rest of the node at `depth`.
    fn leave(&mut self, depth: usize) {
        for &row in &self.rows[depth.saturating_sub(1)..self.depth()] {
            self.puzzle.lift(row);
        }
        self.cursors.truncate(depth);
        self.below = Below::Undecided;
        (self.checked, self.too_large) = (self.checked.min(depth), self.too_large.min(depth));
    }

    /// No search that places queens can soon see that twenty rows have only nineteen columns. So
    /// after long work in vain, the highest node that has not had such checks gets them.
    fn check(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let mut puzzle = self.puzzle.try_clone()?;
        for &row in &self.rows[self.checked..self.depth()] {
            puzzle.lift(row);
        }
        if is_plainly_dead(&puzzle, watch)? {
            self.leave(self.checked);
        } else {
            self.checked += 1;
        }
        self.barren_work = 0;
        Ok(())
    }
}

impl Walk for Top {
    #[inline]
    fn is_ready(&self) -> bool {
        match &self.below {
            Below::Undecided => false,
            Below::Ordered(walk) => walk.is_ready(),
            Below::Sorted(list) => list.is_ready(),
        }
    }

    fn is_finished(&self) -> bool {
        self.cursors.is_empty()
    }

    fn step(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        if self.barren_work > PATIENCE && self.checked <= self.depth() {
            return self.check(watch);
        }
        let (before, max_solutions) = (watch.spent(), self.max_solutions());
        let mut work = 0;
        match &mut self.below {
            Below::Undecided if self.cursors.len() <= self.too_large => {
                work = self.cols.len();
                self.descend();
            }
            Below::Undecided => self.choose(watch)?,
            // It has the bound to tell what is dead.
            Below::Ordered(walk) if !walk.is_finished() => return walk.step(watch),
            Below::Ordered(_) => self.leave(self.depth()),
            Below::Sorted(list) if list.is_finished() => {
                self.listed = self.listed.saturating_add(list.found());
                self.leave(self.depth());
            }
            // The estimate was too low. One row alone has no more solutions than squares.
            Below::Sorted(list) if list.found() > 2 * max_solutions && list.height() > 1 => {
                self.descend();
            }
            Below::Sorted(list) => {
                work = list.step()?;
                if list.found() > 0 {
                    (self.barren_work, self.checked) = (0, self.cursors.len());
                }
            }
        }
        self.barren_work += watch.spent() - before + work as u64;
        watch.spend(work)
    }

    #[inline]
    fn take(&mut self) -> &[u32] {
        match &mut self.below {
            Below::Ordered(walk) => return walk.take(),
            Below::Sorted(list) => list.take_into(&mut self.placement),
            Below::Undecided => {}
        }
        &self.placement
    }
}
