//! Listing any board, by placing its top queens in order until a search can take the rest.
//!
//! That search takes the last node of a [`Path`]: all the columns of its row that have not been
//! tried. So once a first child has given the first solutions quickly, one search can take all of
//! that child's siblings. The walk's [`Strategy`] says which search it uses, and its
//! [`Refuter`] skips nodes that have no solution.

use std::ops::Range;

use fearless_simd::Level;

use super::choice::Strategy;
use super::ordered::KernelWalk;
use super::path::{FreeCols, Path};
use super::refuter::Refuter;
use super::sorted::SortedSubtree;
use super::walk::{WORK_OF_A_STEP, Walk};
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::{MAX_SPAN, Rows};
use crate::queens::searches::density::is_mostly_closed;

// These were tuned on the boards of the `lopsided` and `cliffs` benchmarks.

/// The most solutions that the first sort may have, so that the first of them come soon.
const FIRST_SORT: usize = 1024;
/// A later sort may have this many times the solutions that have been listed before it.
const GROWTH_OF_A_SORT: usize = 64;
/// The most queens that the solutions of one sort should have between them. Each takes two bytes,
/// and a sort is abandoned once it has twice this many.
const MAX_QUEENS_IN_A_SORT: usize = 1 << 21;
/// A solution with fewer queens than this counts as this many, for the memory of its sorting key.
const MIN_QUEENS_EACH: usize = 16;
/// Below the root, fewer rows than this would not repay the kernel's set-up.
const MIN_ROWS_FOR_THE_KERNEL: usize = 16;

pub struct PrefixWalk {
    level: Level,
    strategy: Strategy,
    path: Path,
    subsearch: Subsearch,
    /// The solutions that earlier sorts have held.
    listed: usize,
    /// How many nodes at the top of the path are too large for the tightest-line search, and so are
    /// listed child by child.
    oversized_nodes: usize,
    kernel_depths: Range<usize>,
    refuter: Refuter,
}

/// What is listing the last node of the path.
enum Subsearch {
    Undecided,
    /// The path has no free row left, and so is a solution, which may have been taken.
    Solution {
        is_taken: bool,
    },
    Kernel(Box<KernelWalk>),
    /// The tightest-line search, and the estimate of its work.
    Tightest(Box<SortedSubtree>, f64),
}

impl PrefixWalk {
    pub fn new(
        level: Level,
        puzzle: Puzzle,
        strategy: Strategy,
        cancel: &mut CancelToken,
    ) -> Result<Self, Halt> {
        let path = Path::new(puzzle, cancel)?;
        let mut walk = Self {
            level,
            strategy,
            kernel_depths: kernel_depths(&path),
            path,
            subsearch: Subsearch::Undecided,
            listed: 0,
            oversized_nodes: 0,
            refuter: Refuter::default(),
        };
        if strategy == Strategy::InOrder && !walk.is_finished() {
            walk.hand_over()?;
        }
        Ok(walk)
    }

    /// A walk of the same board from its start, by another `strategy`. This one must not be
    /// finished.
    pub fn afresh(&self, strategy: Strategy, cancel: &mut CancelToken) -> Result<Self, Halt> {
        Self::new(self.level, self.path.puzzle_at(0)?, strategy, cancel)
    }

    /// The length of each solution.
    pub fn height(&self) -> usize {
        self.path.placement().len()
    }

    /// The work that the present sort was expected to take, if there is one.
    pub fn estimate(&self) -> Option<f64> {
        if let Subsearch::Tightest(_, work) = self.subsearch { Some(work) } else { None }
    }

    /// Backtracks for a step, or until it has met a solution or a node for the kernel.
    fn backtrack(&mut self) -> Result<usize, Halt> {
        let (leaves, depths) = (self.path.rows().len(), &self.kernel_depths);
        let is_goal = |depth, free: FreeCols| {
            depth == leaves || depths.contains(&depth) && free.span() <= MAX_SPAN
        };
        let spell = self.path.backtrack(is_goal, WORK_OF_A_STEP);
        self.forget_below(spell.kept);
        if spell.has_arrived {
            self.hand_over()?;
        }
        Ok(spell.work)
    }

    /// Takes a node that has just been entered as a solution, or gives it to the kernel if it fits.
    fn hand_over(&mut self) -> Result<(), Halt> {
        if self.path.rows_left().is_empty() {
            self.subsearch = Subsearch::Solution { is_taken: false };
            return Ok(());
        }
        let puzzle = self.path.puzzle_at(self.path.len() - 1)?;
        if let Some(rows) = Rows::of(&puzzle) {
            let walk = KernelWalk::new(self.level, rows, puzzle.into_placement());
            self.subsearch = Subsearch::Kernel(walk.into());
        }
        Ok(())
    }

    /// Gives the last node to the tightest-line search, unless it is too large for that, or seems
    /// to have too many solutions to sort at once.
    fn sort_or_descend(&mut self, cancel: &mut CancelToken) -> Result<usize, Halt> {
        if self.path.len() <= self.oversized_nodes {
            return Ok(self.next_child());
        }
        let Some(board) = self.path.for_the_tightest(cancel)? else {
            self.oversized_nodes = self.path.len();
            return Ok(0);
        };
        let estimate = board.estimate(self.level, cancel)?;
        if estimate.solutions > 0.0 {
            self.refuter.note_a_solution(&self.path);
        }
        if estimate.solutions > self.max_solutions() as f64 && board.residual.height > 1 {
            return Ok(self.next_child());
        }
        let list = SortedSubtree::new(self.level, board)?;
        self.subsearch = Subsearch::Tightest(list.into(), estimate.work);
        Ok(0)
    }

    /// The most solutions to sort at once. It starts low, so that the first do not have to wait.
    fn max_solutions(&self) -> usize {
        let wanted = self.listed.saturating_mul(GROWTH_OF_A_SORT).max(FIRST_SORT);
        wanted.min(MAX_QUEENS_IN_A_SORT / self.path.rows_left().len().max(MIN_QUEENS_EACH))
    }

    /// Enters the next child of the last node, or leaves the node if it has no more. Gives the work
    /// done.
    fn next_child(&mut self) -> usize {
        let spell = self.path.backtrack(|_, _| true, 0);
        self.subsearch = Subsearch::Undecided;
        self.forget_below(spell.kept);
        spell.work
    }

    /// Gives up the rest of the node at `depth`.
    fn leave(&mut self, depth: usize) {
        self.path.leave(depth);
        self.subsearch = Subsearch::Undecided;
        self.forget_below(depth);
    }

    /// Notes that the path has kept only so many `nodes` at its top.
    fn forget_below(&mut self, nodes: usize) {
        self.oversized_nodes = self.oversized_nodes.min(nodes);
        self.refuter.forget_below(nodes);
    }
}

/// The depths at which a node is worth handing to the kernel, if its columns fit too. A board that
/// is mostly closed has none, since backtracking is done with most of its nodes sooner than that.
fn kernel_depths(path: &Path) -> Range<usize> {
    let rows = path.rows();
    if is_mostly_closed(path.squares(), rows.len()) {
        return 0..0;
    }
    let first = rows.partition_point(|&row| rows[rows.len() - 1] - row >= MAX_SPAN);
    first..(rows.len() + 1).saturating_sub(MIN_ROWS_FOR_THE_KERNEL)
}

impl Walk for PrefixWalk {
    #[inline]
    fn is_ready(&self) -> bool {
        match &self.subsearch {
            Subsearch::Undecided => false,
            Subsearch::Solution { is_taken } => !is_taken,
            Subsearch::Kernel(walk) => walk.is_ready(),
            Subsearch::Tightest(list, _) => list.is_ready(),
        }
    }

    #[inline]
    fn is_finished(&self) -> bool {
        self.path.len() == 0
    }

    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        if self.refuter.is_due(&self.path) {
            if let Some(depth) = self.refuter.take_turn(&self.path, cancel)? {
                self.leave(depth);
            }
            return Ok(());
        }
        let (before, max_solutions) = (cancel.steps_taken(), self.max_solutions());
        let (depth, mut work) = (self.path.len() - 1, 0);
        match &mut self.subsearch {
            Subsearch::Undecided if self.strategy == Strategy::InOrder => {
                work = self.backtrack()?
            }
            Subsearch::Undecided => work = self.sort_or_descend(cancel)?,
            Subsearch::Solution { .. } => {
                self.refuter.note_a_solution(&self.path);
                self.leave(depth);
            }
            // This walk has the bound to refute its subtrees, so its work earns the refuter
            // nothing.
            Subsearch::Kernel(walk) if !walk.is_finished() => return walk.step(cancel),
            Subsearch::Kernel(_) => self.leave(depth),
            Subsearch::Tightest(list, _) if list.is_finished() => {
                self.listed = self.listed.saturating_add(list.found());
                self.leave(depth);
            }
            // The node has far more solutions than were estimated, so list its first child instead.
            // A single row has no children, and no more solutions than squares.
            Subsearch::Tightest(list, _)
                if list.found() > 2 * max_solutions && list.height() > 1 =>
            {
                work = self.next_child();
            }
            Subsearch::Tightest(list, _) => {
                work = list.step()?;
                if list.found() > 0 {
                    self.refuter.note_a_solution(&self.path);
                }
            }
        }
        self.refuter.note_work(cancel.steps_taken() - before + work as u64);
        cancel.poll(work)
    }

    #[inline]
    fn take_into(&mut self, cells: &mut Vec<u32>) {
        if let Subsearch::Kernel(walk) = &mut self.subsearch {
            return walk.take_into(cells);
        }
        let start = cells.len();
        cells.extend_from_slice(self.path.placement());
        match &mut self.subsearch {
            Subsearch::Tightest(list, _) => list.take_into(&mut cells[start..]),
            solution => *solution = Subsearch::Solution { is_taken: true },
        }
    }
}
