//! The bound of [`weights`], kept up along the path of a row-by-row search.
//!
//! Trying a set of weights costs far less than finding one. So most nodes only try those of their
//! nearest weighed ancestor, and a node is weighed itself once its subtree has proved costly.

#[cfg(test)]
pub mod checker;
mod open;
mod policy;
mod sinkhorn;
mod weights;

use bytemuck::allocation::try_zeroed_box;
use fearless_simd::{Level, dispatch, prelude::*};

use self::open::OpenSquares;
pub use self::policy::Policy;
use self::sinkhorn::Sinkhorn;
use self::weights::{LINES, OpenLines, Values, Weights, with_blocks};
use super::puzzle::Puzzle;
use super::rows::Rows;
use crate::watch::{OutOfMemory, try_filled};

/// A node is weighed again whenever this many nodes have been visited below it, for these rounds.
const NODES_BETWEEN_WEIGHINGS: u64 = 36;
const ROUNDS_ON_RETURN: usize = 3;
/// A node is weighed at once if recent subtrees at its depth had this many nodes.
const NODES_OF_A_COSTLY_SUBTREE: u64 = 55;
const ROUNDS_ON_ENTRY: usize = 6;
/// For each row that is left, placing a queen or trying weights takes this many kernel steps' time.
const STEPS_PER_ROW: usize = 10;
/// In the tally of nodes, this many kernel steps count as one.
const STEPS_PER_NODE: usize = 400;

/// Whether weights for the whole `puzzle` prove that it has no solution. They cannot if it is wider
/// than a word.
pub fn refutes(puzzle: &Puzzle) -> Result<bool, OutOfMemory> {
    const WEIGHINGS: usize = 32;

    let Some(rows) = Rows::of(puzzle) else { return Ok(false) };
    let mut bound = Bound::new(Level::new(), &rows)?;
    Ok(rows.root().untried == 0 || (0..WEIGHINGS).any(|_| bound.weigh(ROUNDS_ON_ENTRY) == 0))
}

/// What is known at one depth of the path.
#[derive(Clone)]
struct Frame {
    open: OpenSquares,
    /// The depth whose weights serve here: this one, or an ancestor's.
    weights_at: usize,
    /// The tally of nodes when this one was entered, and when it was last weighed.
    entered: u64,
    weighed: u64,
    /// A running mean of the nodes in the subtrees at this depth.
    usual_nodes: u64,
}

pub struct Bound {
    level: Level,
    /// One of each for every depth. Those down to `depth` are up to date.
    frames: Vec<Frame>,
    weights: Vec<Weights>,
    depth: usize,
    values: Box<Values>,
    sinkhorn: Box<Sinkhorn>,
    /// The board for the kernel.
    leaf: Rows,
    nodes: u64,
    work: usize,
}

impl Bound {
    /// Starts at the root, with no weights.
    pub fn new(level: Level, rows: &Rows) -> Result<Self, OutOfMemory> {
        let open = OpenSquares::of(rows);
        let root = Frame { open, weights_at: 0, entered: 0, weighed: 0, usual_nodes: 0 };
        Ok(Self {
            level,
            frames: try_filled(root, rows.rows.len())?,
            weights: try_filled([0; LINES], rows.rows.len())?,
            depth: 0,
            values: try_zeroed_box().map_err(|()| OutOfMemory)?,
            sinkhorn: try_zeroed_box().map_err(|()| OutOfMemory)?,
            leaf: Rows::default(),
            nodes: 0,
            work: 0,
        })
    }

    /// How far down the path it has come.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The work since the last call, in the kernel's steps.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + 1
    }

    /// Notes that the path has changed below `depth`.
    pub fn forget_below(&mut self, depth: usize) {
        self.depth = self.depth.min(depth);
    }

    /// Moves to the child in `col`, which the parent will then have done with. Gives the columns
    /// that are open in the child's row: none, if it is refuted.
    pub fn descend(&mut self, col: usize) -> u64 {
        (self.depth, self.nodes) = (self.depth + 1, self.nodes + 1);
        let open = dispatch!(self.level, simd => {
            let (above, below) = self.frames.split_at_mut(self.depth);
            let (parent, child) = (&mut above[self.depth - 1], &mut below[0]);
            child.open.clone_from(&parent.open);
            (child.weights_at, child.entered, child.weighed) = (parent.weights_at, self.nodes, self.nodes);
            if !parent.open.close_in_top_row(col) {
                return 0;
            }
            child.open.place(simd, col);
            self.work += STEPS_PER_ROW * child.open.rows.count_ones() as usize;
            if !child.open.propagate(simd) {
                return 0;
            }
            with_blocks!(child.open, BLOCKS => self.prove::<_, BLOCKS>(simd, 0))
        });
        let is_costly = self.frames[self.depth].usual_nodes >= NODES_OF_A_COSTLY_SUBTREE;
        if open != 0 && is_costly { self.weigh(ROUNDS_ON_ENTRY) } else { open }
    }

    /// Moves back up to `depth`. Gives columns of its row outside which there is no solution left.
    pub fn return_to(&mut self, depth: usize) -> u64 {
        if let Some(child) = self.frames[..=self.depth].get_mut(depth + 1)
            && self.nodes > child.entered
        {
            child.usual_nodes = child.usual_nodes.midpoint(self.nodes - child.entered);
        }
        self.depth = depth;
        let is_due = self.nodes - self.frames[depth].weighed >= NODES_BETWEEN_WEIGHINGS;
        if is_due { self.weigh(ROUNDS_ON_RETURN) } else { u64::MAX }
    }

    /// The squares that are open at the present node.
    pub fn open_rows(&mut self) -> &Rows {
        dispatch!(self.level, simd => self.frames[self.depth].open.write_to(simd, &mut self.leaf));
        &self.leaf
    }

    /// Counts the kernel's `work` at the present node as part of the cost of its ancestors.
    pub fn note_work(&mut self, work: usize) {
        self.nodes += (work / STEPS_PER_NODE) as u64;
        self.work += work + STEPS_PER_NODE;
    }

    /// Gives the present node weights of its own, and then [proves](Self::prove) what it can.
    fn weigh(&mut self, rounds: usize) -> u64 {
        let frame = &mut self.frames[self.depth];
        self.weights.copy_within(frame.weights_at..=frame.weights_at, self.depth);
        (frame.weights_at, frame.weighed) = (self.depth, self.nodes);
        dispatch!(self.level, simd => {
            with_blocks!(self.frames[self.depth].open, BLOCKS => self.prove::<_, BLOCKS>(simd, rounds))
        })
    }

    /// Improves the weights for some `rounds`, closes what they rule out, and gives the columns
    /// that stay open in the top row.
    #[inline(always)]
    fn prove<S: Simd, const BLOCKS: usize>(&mut self, simd: S, rounds: usize) -> u64 {
        let Frame { open, weights_at, .. } = &mut self.frames[self.depth];
        let (weights, lines) = (&mut self.weights[*weights_at], OpenLines::of(simd, open));
        if rounds > 0 {
            self.sinkhorn.begin::<S, BLOCKS>(simd, open, &lines, weights);
        }
        let mut slack = 0;
        for round in 0..=rounds {
            if round > 0 {
                self.sinkhorn.round::<S, BLOCKS>(simd, open, &lines, &self.values, weights);
            }
            slack = self.values.evaluate::<S, BLOCKS>(simd, open, &lines, weights);
            self.work += STEPS_PER_ROW * open.rows.count_ones() as usize;
            #[cfg(test)]
            checker::check_slack(open, weights, slack);
            if slack < 0 {
                return 0;
            }
        }
        #[cfg(test)]
        let before = open.clone();
        self.values.close_squares::<S, BLOCKS>(simd, slack, open);
        #[cfg(test)]
        checker::check_closing(&before, weights, open);
        if open.propagate(simd) { open.cols_in(simd, 1 << open.top_row()) } else { 0 }
    }
}
