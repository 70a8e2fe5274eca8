//! A path down the tree of plain backtracking, on a board of any size.
//!
//! The queens that it has placed in the top free rows are the *prefix*. A *node* is a prefix
//! together with the columns of the next row that have not been tried.

use std::ops::Range;

use crate::cancel::{CancelToken, Halt, try_collect};
use crate::memory::{try_filled, try_push, try_to_vec, try_with_capacity};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::square::Square;
use crate::queens::searches::tightest::Tightest;

/// Rows get lists of their own open columns until those hold this many between them.
const MAX_LISTED_SQUARES: usize = 1 << 18;
/// The work of entering or leaving a node, besides one for each column that is looked at.
const WORK_OF_A_MOVE: usize = 3;

pub struct Path {
    /// The board without the prefix.
    root: Puzzle,
    /// The rows and the columns that are free at the root: on a long board, far fewer than all.
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// The free columns, and after them the open columns of each row that has a list of its own.
    candidates: Vec<u32>,
    /// For each depth, its part of the `candidates`.
    parts: Vec<Range<usize>>,
    /// For each node of the path, the candidates that have not been tried.
    untried: Vec<Range<usize>>,
    /// The columns of the fixed queens and of the prefix.
    placement: Vec<u32>,
    /// Which columns, rising diagonals and falling ones the prefix takes. Bytes are quicker to test
    /// and to change than the bits of a [`Puzzle`].
    taken: Vec<[bool; 3]>,
}

/// What a spell of backtracking has done.
pub struct Spell {
    pub work: usize,
    /// How many nodes at the top of the path it has not left.
    pub kept: usize,
    /// Whether it ended by entering a goal.
    pub has_arrived: bool,
}

/// The columns that are free at a node.
pub struct FreeCols<'a> {
    cols: &'a [usize],
    taken: &'a [[bool; 3]],
}

impl FreeCols<'_> {
    fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.cols.iter().copied().filter(|&col| !self.taken[col][0])
    }

    /// The width of the narrowest box that holds them.
    pub fn span(&self) -> usize {
        let outermost = self.iter().next().zip(self.iter().next_back());
        outermost.map_or(0, |(left, right)| right - left + 1)
    }
}

impl Path {
    /// The path that ends at the root.
    pub fn new(root: Puzzle, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let rows = try_collect(root.free_rows(), cancel)?;
        let cols = try_collect(root.free_cols(), cancel)?;
        let mut candidates = try_collect(cols.iter().map(|&col| col as u32), cancel)?;
        let mut parts = try_filled(0..cols.len(), rows.len() + 1)?;
        for (&row, part) in rows.iter().zip(&mut parts) {
            let start = candidates.len();
            if start > MAX_LISTED_SQUARES {
                break;
            }
            cancel.poll(cols.len())?;
            for col in root.open_cols(row) {
                try_push(&mut candidates, col as u32)?;
            }
            *part = start..candidates.len();
        }
        let mut untried = try_with_capacity(parts.len())?;
        untried.extend((!root.is_contradictory()).then(|| parts[0].clone()));
        let taken = try_filled([false; 3], root.height() + cols.last().unwrap_or(&0))?;
        let placement = try_to_vec(root.placement())?;
        Ok(Self { root, rows, cols, candidates, parts, untried, placement, taken })
    }

    /// The number of its nodes, which is 0 once the root has been left.
    #[inline]
    pub fn len(&self) -> usize {
        self.untried.len()
    }

    /// The rows that are free at the root.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// The open squares of the root, or on a very large board, more.
    pub fn squares(&self) -> usize {
        self.parts[..self.rows.len()].iter().fold(0, |all, part| all.saturating_add(part.len()))
    }

    /// The rows that are free at its last node.
    pub fn rows_left(&self) -> &[usize] {
        &self.rows[self.len() - 1..]
    }

    /// The columns of the fixed queens and of the prefix.
    #[inline]
    pub fn placement(&self) -> &[u32] {
        &self.placement
    }

    /// The board as it is at the node at `depth`.
    pub fn puzzle_at(&self, depth: usize) -> Result<Puzzle, Halt> {
        let mut puzzle = self.root.try_clone()?;
        for &row in &self.rows[..depth] {
            puzzle.place((row, self.placement[row] as usize));
        }
        Ok(puzzle)
    }

    /// The last node as the tightest-line search sees it, if it is not too large for that.
    pub fn for_the_tightest(&self, cancel: &mut CancelToken) -> Result<Option<Tightest>, Halt> {
        let (depth, rows) = (self.len() - 1, self.rows_left());
        let untried = &self.candidates[self.untried[depth].clone()];
        let first_col = untried.first().map_or(usize::MAX, |&col| col as usize);
        let free = FreeCols { cols: &self.cols, taken: &self.taken };
        let cols = if rows.is_empty() { vec![] } else { try_collect(free.iter(), cancel)? };
        Tightest::of(&self.puzzle_at(depth)?, [rows, &cols], first_col, cancel)
    }

    /// Backtracks until it enters a node that `is_goal`, going by its depth and its free columns,
    /// has done this much work, or has left the root. It makes one move at least, so the last node
    /// must have a free row.
    pub fn backtrack(&mut self, is_goal: impl Fn(usize, FreeCols) -> bool, budget: usize) -> Spell {
        let Self { root, rows, cols, candidates, parts, untried, placement, taken } = self;
        let (mut depth, height) = (untried.len() - 1, placement.len());
        let mut spell = Spell { work: 0, kept: untried.len(), has_arrived: false };
        loop {
            let (row, Range { start, end }) = (rows[depth], untried[depth].clone());
            let is_listed = end > cols.len();
            let found = candidates[start..end].iter().position(|&col| {
                let [col, rising, falling] = lines((row, col as usize), height);
                !(taken[col][0] | taken[rising][1] | taken[falling][2])
                    && (is_listed || root.is_open((row, col)))
            });
            spell.work += WORK_OF_A_MOVE + found.unwrap_or(end - start);
            if let Some(place) = found {
                placement[row] = candidates[start + place];
                mark(taken, lines((row, placement[row] as usize), height), true);
                untried[depth].start += place + 1;
                depth += 1;
                untried.push(parts[depth].clone());
                spell.has_arrived = is_goal(depth, FreeCols { cols, taken });
            } else {
                untried.pop();
                spell.kept = spell.kept.min(depth);
                let Some(above) = depth.checked_sub(1) else { return spell };
                depth = above;
                mark(taken, lines((rows[depth], placement[rows[depth]] as usize), height), false);
            }
            if spell.has_arrived || spell.work >= budget {
                return spell;
            }
        }
    }

    /// Gives up the rest of the node at `depth`.
    pub fn leave(&mut self, depth: usize) {
        for &row in &self.rows[depth.saturating_sub(1)..self.len() - 1] {
            let queen = (row, self.placement[row] as usize);
            mark(&mut self.taken, lines(queen, self.placement.len()), false);
        }
        self.untried.truncate(depth);
    }
}

#[inline(always)]
fn lines((row, col): Square, height: usize) -> [usize; 3] {
    [col, col + row, col + height - 1 - row]
}

#[inline(always)]
fn mark(taken: &mut [[bool; 3]], [col, rising, falling]: [usize; 3], is_taken: bool) {
    (taken[col][0], taken[rising][1], taken[falling][2]) = (is_taken, is_taken, is_taken);
}
