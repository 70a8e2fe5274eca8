//! Quadrants: every way to place the queens of some columns in the rows of one half.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use itertools::Itertools;

use super::list::{List, Span, words_of};
use super::passes::append_unions;
use super::signature::{Half, Layout, Signature};
use crate::bits::{ones, subsets};
use crate::cancel::{CancelToken, Halt};

/// Some rows of a half: a bit for each depth.
pub type RowSet = u32;

/// A column that needs a queen, and the depths at which she may stand.
#[derive(Clone, Copy)]
pub struct Column {
    pub col: usize,
    pub open: RowSet,
}

/// The signatures of the placements, in groups that each take one set of rows.
#[derive(Default)]
pub struct Quadrant {
    pub list: List,
    /// Where each group starts in `list`, and where the last one ends.
    pub starts: Vec<u32>,
    /// The bits that a placement might have.
    pub reach: Signature,
}

impl Quadrant {
    pub fn group<const WORDS: usize>(&self, index: usize) -> Span<'_, WORDS> {
        self.list.part(self.starts[index] as usize..self.starts[index + 1] as usize)
    }
}

/// Makes quadrants a column at a time, each round from the placements of the round before.
pub struct QuadrantMaker {
    level: Level,
    layout: Layout,
    /// What [`Layout::diagonals`] gives for each half, column and depth.
    diagonals: [Vec<(Signature, Signature)>; 2],
    before: List,
    /// Where the placements that take some rows lie in their round's list. Sets of different
    /// sizes never share an index, so one table serves every round.
    groups: Vec<Range<u32>>,
    /// The squares of the column that is being added.
    squares: List,
}

impl QuadrantMaker {
    pub fn new(level: Level, layout: Layout) -> Self {
        let squares = (0..layout.size).cartesian_product(0..layout.depth());
        let diagonals = Half::BOTH.map(|half| {
            squares.clone().map(|(col, depth)| layout.diagonals(half, depth, col)).collect()
        });
        let groups = vec![0..0; 1 << layout.depth()];
        Self { level, layout, diagonals, before: List::default(), groups, squares: List::default() }
    }

    /// Fills `quadrant` with a group for each of `row_sets`, in their order.
    pub fn make<const WORDS: usize>(
        &mut self,
        (half, columns): (Half, &[Column]),
        row_sets: impl Iterator<Item = RowSet> + Clone,
        quadrant: &mut Quadrant,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        let (depth, Quadrant { list, starts, reach }) = (self.layout.depth(), quadrant);
        list.reset::<WORDS>(0)?;
        list.extend::<WORDS>([0])?;
        (self.groups[0], *reach) = (0..1, 0);
        for (&Column { col, open }, queens) in columns.iter().zip(1..) {
            let diagonals = &self.diagonals[half as usize][col * depth..][..depth];
            self.squares.reset::<WORDS>(0)?;
            self.squares.extend::<WORDS>(diagonals.iter().map(|&(all, _)| all))?;
            *reach |= ones(open.into()).fold(0, |bits, at| bits | diagonals[at].1);
            std::mem::swap(list, &mut self.before);
            dispatch!(self.level, simd => if queens < columns.len() {
                self.add_column::<_, WORDS>(simd, open, subsets(depth, queens), list, cancel)
            } else {
                self.add_column::<_, WORDS>(simd, open, row_sets.clone(), list, cancel)
            })?;
        }
        starts.clear();
        starts.push(0);
        starts.extend(row_sets.map(|rows| self.groups[rows as usize].end));
        // A diagonal that leaves by the side has wrapped round onto the bit of one that crosses the
        // middle. Unless that is cleared, it would clash falsely with another quadrant.
        let len = list.len;
        for (words, reach) in list.room::<WORDS>().into_iter().zip(words_of::<WORDS>(*reach)) {
            words[..len].iter_mut().for_each(|word| *word &= reach);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_column<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        open: RowSet,
        row_sets: impl Iterator<Item = RowSet>,
        list: &mut List,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        list.reset::<WORDS>(0)?;
        let sources = [self.before.span::<WORDS>(), self.squares.span()];
        for rows in row_sets {
            let start = list.len;
            let ranges = ones((rows & open).into()).map(|depth| {
                [self.groups[rows as usize ^ 1 << depth].clone(), depth as u32..depth as u32 + 1]
            });
            append_unions(simd, sources, ranges, list, cancel)?;
            self.groups[rows as usize] = start as u32..list.len as u32;
        }
        Ok(())
    }
}
