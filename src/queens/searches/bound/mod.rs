//! The bound: proving that a subtree has no solution, without searching it.
//!
//! The lexicographically first solution of a large board packs its top queens into the left
//! columns. That leaves many subtrees without a solution, which backtracking takes exponential time
//! to exhaust. Fischetti and Salvagnin got past them by integer programming:
//! <https://arxiv.org/abs/1907.08246>. This is their linear bound, without a solver.
//!
//! # The idea
//!
//! ```text
//!  a b # #      The top three rows have open squares on only two diagonals, a and b. Three queens
//!  # a b #      do not fit on two diagonals, so there is no solution. To see that by arithmetic,
//!  # # a b      give each of the two a weight of -1. The three rows must then pay -3 between them,
//!  . . . a      but a solution takes each diagonal at most once, and so pays no less than -2.
//! ```
//!
//! In general, every column and diagonal has a *weight*, and [`weights`] has the inequality. It can
//! *refute* a node, which is to prove that it has no solution, or else close some of its squares.
//! That holds for any weights. So [`sinkhorn`] may choose them in floating point, while the proof
//! is in integers. To *weigh* a node is to improve its weights for some *rounds*, and then to try
//! them.
//!
//! # Along a search
//!
//! A listing switches the bound on after long work without a solution, and off at the next
//! solution. It sees only [`Bound::follow`]. Trying a set of weights costs far less than finding
//! one. So most nodes only try those of their nearest weighed ancestor, and a node is weighed
//! itself once its subtree has proved costly. The kernel searches the last 15 rows or so.
//!
//! # Cases
//!
//! Weights cannot refute a board that fractions of queens would solve, and the first rows of even
//! sizes leave such boards. But the number of queens on one side of a diagonal must be whole. So a
//! costly node is split into *cases*, each of which supposes a range for that number: its
//! [`quota`]. A node is refuted once all its cases are.
//!
//! | kind | counts the queens beyond | finds its weights by |
//! |---|---|---|
//! | quick [`cases`] | the middle diagonal of each direction | Sinkhorn scaling |
//! | [`branching`] | any diagonals, up to 28 of them | an interior-point method |
//!
//! Cases are costly, so a node may spend on them only an [`allowance`]. In the tests, `checker.rs`
//! works out every proof again from its definition.

mod allowance;
mod branching;
mod cases;
#[cfg(test)]
pub mod checker;
mod cholesky;
mod interior;
mod lines;
mod open;
mod policy;
mod quota;
mod sinkhorn;
mod tuning;
mod weigher;
mod weights;

use fearless_simd::Level;

use self::allowance::Allowance;
use self::cases::Cases;
use self::lines::LINES;
use self::open::OpenSquares;
pub use self::policy::Policy;
#[cfg(test)]
pub use self::policy::Rate;
use self::tuning::*;
use self::weigher::{Weigher, work_of_a_round};
use self::weights::Weights;
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, try_filled};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::kernel::turner::Turner;
use crate::queens::searches::kernel::{self, MAX_WORK_OF_A_CALL};
use crate::simd::dispatch_up_to_avx2;

/// Whether weights for the whole `puzzle` prove that it has no solution. They cannot if it is wider
/// than a word.
pub fn refutes(puzzle: &Puzzle) -> Result<bool, OutOfMemory> {
    let Some(rows) = Rows::of(puzzle) else { return Ok(false) };
    let mut bound = Bound::new(Level::new(), &rows)?;
    Ok(rows.root().untried == 0
        || (0..WEIGHINGS_OF_A_BOARD).any(|_| bound.weigh(ROUNDS_ON_ENTRY) == 0))
}

/// What the bound has found out about one node of the path.
pub struct Verdict {
    pub depth: usize,
    /// Columns of its row outside which there is no solution left: none, if it is refuted.
    pub open: u64,
    /// Whether so few rows are left that the kernel should search the node.
    pub is_for_the_kernel: bool,
    pub work: usize,
}

/// What is known at one depth of the path.
#[derive(Clone)]
struct Frame {
    open: OpenSquares,
    /// The depth whose weights serve here: this one, or an ancestor's.
    weights_at: usize,
    /// The bound's `tally` when this node was entered, and when it was last weighed.
    entered: u64,
    weighed: u64,
    /// A running mean of the work in the subtrees at this depth.
    usual_work: u64,
    cases: Cases,
    for_cases: Allowance,
    for_branching: Allowance,
}

pub struct Bound {
    /// A frame and a set of weights for every depth. Those down to `depth` are up to date.
    frames: Vec<Frame>,
    weights: Vec<Weights>,
    depth: usize,
    weigher: Weigher,
    /// Where the open squares of a node are written for the kernel.
    leaf: Rows,
    turner: Turner,
    /// The work of the search itself, which leaves out that of finding weights and cases.
    tally: u64,
    pub policy: Policy,
}

impl Bound {
    /// Starts at the root, with no weights.
    pub fn new(level: Level, rows: &Rows) -> Result<Self, OutOfMemory> {
        let root = Frame {
            open: OpenSquares::of(rows),
            weights_at: 0,
            entered: 0,
            weighed: 0,
            usual_work: 0,
            cases: Cases::default(),
            for_cases: Allowance::since(0),
            for_branching: Allowance::since(0),
        };
        Ok(Self {
            frames: try_filled(root, rows.rows.len())?,
            weights: try_filled([0; LINES], rows.rows.len())?,
            depth: 0,
            weigher: Weigher::new(level)?,
            leaf: Rows::default(),
            turner: Turner::new(),
            tally: 0,
            policy: Policy::new(rows),
        })
    }

    /// The work without a solution after which a walk of these `rows` should ask for a bound.
    pub fn patience(rows: &Rows) -> usize {
        if rows.rows.len() > FIRST_KERNEL_ROWS { PATIENCE } else { usize::MAX }
    }

    /// Goes one node further down the walk's path, or back to its `end`, where some columns are
    /// `untried`. `col_at` gives the column that the path takes at each depth.
    pub fn follow(
        &mut self,
        (end, untried): (usize, u64),
        col_at: impl Fn(usize) -> usize,
        cancel: &mut CancelToken,
    ) -> Result<Verdict, Halt> {
        let mut open = if self.depth < end {
            self.descend(col_at(self.depth))
        } else {
            self.return_to(end, cancel)?
        };
        if self.depth == end {
            open &= untried;
        }
        let is_for_the_kernel = self.frames.len() - self.depth <= self.policy.kernel_rows;
        if open != 0 && is_for_the_kernel && self.kernel_refutes()? {
            open = 0;
        }
        let work = std::mem::take(&mut self.weigher.work) + 1;
        Ok(Verdict { depth: self.depth, open, is_for_the_kernel, work })
    }

    /// Notes that the path has changed below `depth`.
    pub fn forget_below(&mut self, depth: usize) {
        self.depth = self.depth.min(depth);
    }

    /// Moves to the child in `col`, and closes that square in the parent. Gives the columns that
    /// are open in the child's row: none, if it is refuted.
    fn descend(&mut self, col: usize) -> u64 {
        (self.depth, self.tally) = (self.depth + 1, self.tally + WORK_OF_A_NODE);
        let (above, below) = self.frames.split_at_mut(self.depth);
        let (parent, child) = (&mut above[self.depth - 1], &mut below[0]);
        child.weights_at = parent.weights_at;
        (child.entered, child.weighed) = (self.tally, self.tally);
        [child.for_cases, child.for_branching] = [Allowance::since(self.tally); 2];
        child.cases.clear();
        let is_alive = dispatch_up_to_avx2!(self.weigher.level, simd => {
            child.open.clone_from(&parent.open);
            if !parent.open.close_in_top_row(col) {
                return false;
            }
            child.open.place(simd, col);
            self.weigher.work += work_of_a_round(&child.open);
            child.open.propagate(simd)
        });
        if !is_alive {
            return 0;
        }
        let open =
            self.weigher.weigh(&mut child.open, &mut self.weights[child.weights_at], &mut [], 0);
        let is_costly = self.frames[self.depth].usual_work >= WORK_OF_A_COSTLY_SUBTREE;
        if open != 0 && is_costly { self.weigh(ROUNDS_ON_ENTRY) } else { open }
    }

    /// Moves back up to `depth`. Gives columns of its row outside which there is no solution left.
    fn return_to(&mut self, depth: usize, cancel: &mut CancelToken) -> Result<u64, Halt> {
        if let Some(child) = self.frames[..=self.depth].get_mut(depth + 1)
            && self.tally > child.entered
        {
            child.usual_work = child.usual_work.midpoint(self.tally - child.entered);
        }
        self.depth = depth;
        let is_due = self.tally - self.frames[depth].weighed >= WORK_BETWEEN_WEIGHINGS;
        let mut open = if is_due { self.weigh(ROUNDS_ON_RETURN) } else { u64::MAX };
        if open != 0 {
            open &= self.try_cases()?;
        }
        if open != 0 && self.branching_refutes(cancel)? {
            open = 0;
        }
        if open == 0
            && let [.., parent, child] = &mut self.frames[..=depth]
        {
            parent.for_cases.inherit(&child.for_cases);
            parent.for_branching.inherit(&child.for_branching);
        }
        Ok(open)
    }

    /// Gives the quick cases the work that they have earned, if it is enough. Gives columns of the
    /// top row outside which there is no solution.
    fn try_cases(&mut self) -> Result<u64, OutOfMemory> {
        let rate = &mut self.policy.cases;
        let Frame { open, weights_at, cases, for_cases, .. } = &mut self.frames[self.depth];
        let [least, most] = ROUNDS_OF_CASES.map(|rounds| (rounds * work_of_a_round(open)) as u64);
        let Some(work) = for_cases.draw(self.tally, rate.share, least) else {
            return Ok(u64::MAX);
        };
        let (weights, before) = (&self.weights[*weights_at], self.weigher.work);
        let is_refuted = cases.refute(open, weights, &mut self.weigher, work.min(most) as usize)?;
        let spent = (self.weigher.work - before) as u64;
        for_cases.settle(spent, is_refuted, least);
        rate.note_try(spent, is_refuted);
        Ok(if is_refuted { 0 } else { self.weigh(0) })
    }

    /// Whether branching refutes the node, with the work that it has earned. It starts afresh each
    /// time, so it waits until it can get further.
    fn branching_refutes(&mut self, cancel: &mut CancelToken) -> Result<bool, Halt> {
        let rate = &mut self.policy.branching;
        let Frame { open, for_branching, .. } = &mut self.frames[self.depth];
        let (least, before) =
            (MIN_BRANCHES * branching::work_of_a_case(open), cancel.steps_taken());
        let Some(work) =
            for_branching.draw(self.tally, rate.share, least.max(for_branching.spent()))
        else {
            return Ok(false);
        };
        let is_refuted = branching::refute(open, &mut self.weigher, work, cancel)?;
        let spent = cancel.steps_taken() - before;
        for_branching.settle(spent, is_refuted, least);
        rate.note_try(spent, is_refuted);
        Ok(is_refuted)
    }

    /// Whether the kernel soon finds that the present node's open squares hold no solution.
    fn kernel_refutes(&mut self) -> Result<bool, OutOfMemory> {
        let (level, open, rows) =
            (self.weigher.level, &self.frames[self.depth].open, &mut self.leaf);
        dispatch_up_to_avx2!(level, simd => open.write_to(simd, rows));
        let turned = self.turner.turned(rows);
        let rows = turned.as_ref().unwrap_or(rows);
        let (is_possible, work) =
            kernel::probe(level, rows, MAX_WORK_OF_A_CALL)?.unwrap_or((true, MAX_WORK_OF_A_CALL));
        // The tally counts whole nodes' worth of work. The remainder is part of this node's own
        // cost.
        self.tally += work as u64 / WORK_OF_A_NODE * WORK_OF_A_NODE;
        self.weigher.work += work + WORK_OF_A_NODE as usize;
        self.policy.note_kernel_call(work);
        self.turner.note(work);
        Ok(!is_possible)
    }

    /// Gives the present node weights of its own, and [weighs](Weigher::weigh) it.
    fn weigh(&mut self, rounds: usize) -> u64 {
        let frame = &mut self.frames[self.depth];
        self.weights.copy_within(frame.weights_at..=frame.weights_at, self.depth);
        (frame.weights_at, frame.weighed) = (self.depth, self.tally);
        self.weigher.weigh(&mut frame.open, &mut self.weights[self.depth], &mut [], rounds)
    }
}
