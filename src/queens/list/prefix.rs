//! Listing any board, by placing its top queens in order until a search can take the rest.
//!
//! Those queens are the *prefix*. A *node* is a prefix together with the columns of the next row
//! that have not been tried. So once a first child has given the first solutions quickly, one
//! search can take all of that child's siblings. [`choice`] names the search for each node.

use fearless_simd::Level;

use super::choice::{self, Lister};
use super::ordered::KernelWalk;
use super::sorted::SortedSubtree;
use super::walk::Walk;
use crate::cancel::{CancelToken, Halt, try_collect};
use crate::memory::{try_to_vec, try_with_capacity};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::searches::disproof::has_quick_disproof;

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

pub struct PrefixWalk {
    level: Level,
    /// The board with the prefix on it. Every row that has been entered has its queen, except the
    /// last.
    puzzle: Puzzle,
    /// The rows and the columns that were free at the start: after a long prefix, far fewer than
    /// all.
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// For each row that has been entered, the least column that has not been tried.
    cursors: Vec<usize>,
    subsearch: Subsearch,
    /// The solution that was taken last, unless the kernel found it.
    placement: Vec<u32>,
    /// The solutions that earlier sorts have held.
    listed: usize,
    /// The work since a solution was met, or since a node was last given the quick proofs.
    barren_work: u64,
    /// How many nodes at the top of the path have had the quick proofs, or are known to have a
    /// solution.
    checked_nodes: usize,
    /// How many nodes at the top of the path are too large for any search, and so are listed child
    /// by child.
    oversized_nodes: usize,
}

/// The search that is listing the last node of the path.
enum Subsearch {
    Undecided,
    Kernel(Box<KernelWalk>),
    Tightest(Box<SortedSubtree>),
}

impl PrefixWalk {
    pub fn new(level: Level, puzzle: Puzzle, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let rows = try_collect(puzzle.free_rows(), cancel)?;
        let mut cursors = try_with_capacity(rows.len() + 1)?;
        cursors.extend((!puzzle.is_contradictory()).then_some(0));
        Ok(Self {
            level,
            cols: try_collect(puzzle.free_cols(), cancel)?,
            placement: try_to_vec(puzzle.placement())?,
            rows,
            puzzle,
            cursors,
            subsearch: Subsearch::Undecided,
            listed: 0,
            barren_work: 0,
            checked_nodes: 0,
            oversized_nodes: 0,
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

    fn choose(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let free = self.cols.iter().copied().filter(|&col| self.puzzle.is_free_col(col));
        let rows = &self.rows[self.depth()..];
        let lines = [rows, &if rows.is_empty() { vec![] } else { try_collect(free, cancel)? }];
        let node =
            choice::Node { puzzle: &self.puzzle, lines, first_col: self.cursors[self.depth()] };
        match choice::lister(node, self.max_solutions(), self.level, cancel)? {
            Lister::Kernel(rows) => {
                let placement = try_to_vec(self.puzzle.placement())?;
                self.subsearch =
                    Subsearch::Kernel(KernelWalk::new(self.level, rows, placement).into());
            }
            Lister::Tightest(board) => {
                self.subsearch =
                    Subsearch::Tightest(SortedSubtree::new(self.level, *board)?.into());
                for &row in &self.rows[..self.depth()] {
                    self.placement[row] = self.puzzle.placement()[row];
                }
            }
            Lister::FirstChild => self.descend(),
            Lister::ChildByChild => self.oversized_nodes = self.cursors.len(),
        }
        Ok(())
    }

    /// Enters the next child of the last node, or leaves the node if it has no more.
    fn descend(&mut self) {
        let depth = self.depth();
        let (row, first) = (self.rows[depth], self.cursors[depth]);
        let untried = &self.cols[self.cols.partition_point(|&col| col < first)..];
        self.subsearch = Subsearch::Undecided;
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
        self.subsearch = Subsearch::Undecided;
        (self.checked_nodes, self.oversized_nodes) =
            (self.checked_nodes.min(depth), self.oversized_nodes.min(depth));
    }

    /// Tries the quick proofs on the highest node that has not had them. They see at once that
    /// twenty rows have only nineteen columns between them, which takes backtracking exponential
    /// time.
    fn try_to_disprove(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let mut puzzle = self.puzzle.try_clone()?;
        for &row in &self.rows[self.checked_nodes..self.depth()] {
            puzzle.lift(row);
        }
        if has_quick_disproof(&puzzle, cancel)? {
            self.leave(self.checked_nodes);
        } else {
            self.checked_nodes += 1;
        }
        self.barren_work = 0;
        Ok(())
    }
}

impl Walk for PrefixWalk {
    #[inline]
    fn is_ready(&self) -> bool {
        match &self.subsearch {
            Subsearch::Undecided => false,
            Subsearch::Kernel(walk) => walk.is_ready(),
            Subsearch::Tightest(list) => list.is_ready(),
        }
    }

    fn is_finished(&self) -> bool {
        self.cursors.is_empty()
    }

    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        if self.barren_work > PATIENCE && self.checked_nodes <= self.depth() {
            return self.try_to_disprove(cancel);
        }
        let (before, max_solutions) = (cancel.steps_taken(), self.max_solutions());
        let mut work = 0;
        match &mut self.subsearch {
            Subsearch::Undecided if self.cursors.len() <= self.oversized_nodes => {
                work = self.cols.len();
                self.descend();
            }
            Subsearch::Undecided => self.choose(cancel)?,
            // This walk has the bound to refute its subtrees, so its work does not count as barren
            // here.
            Subsearch::Kernel(walk) if !walk.is_finished() => return walk.step(cancel),
            Subsearch::Kernel(_) => self.leave(self.depth()),
            Subsearch::Tightest(list) if list.is_finished() => {
                self.listed = self.listed.saturating_add(list.found());
                self.leave(self.depth());
            }
            // The node has far more solutions than were estimated, so list its first child instead.
            // A single row has no children, and no more solutions than squares.
            Subsearch::Tightest(list) if list.found() > 2 * max_solutions && list.height() > 1 => {
                self.descend();
            }
            Subsearch::Tightest(list) => {
                work = list.step()?;
                if list.found() > 0 {
                    (self.barren_work, self.checked_nodes) = (0, self.cursors.len());
                }
            }
        }
        self.barren_work += cancel.steps_taken() - before + work as u64;
        cancel.poll(work)
    }

    #[inline]
    fn take(&mut self) -> &[u32] {
        match &mut self.subsearch {
            Subsearch::Kernel(walk) => return walk.take(),
            Subsearch::Tightest(list) => list.take_into(&mut self.placement),
            Subsearch::Undecided => {}
        }
        &self.placement
    }
}
