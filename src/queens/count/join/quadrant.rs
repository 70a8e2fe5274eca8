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
    /// For each number of rows, every set of that many.
    row_sets: Vec<Vec<RowSet>>,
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
        let row_sets =
            (0..=layout.depth()).map(|count| subsets(layout.depth(), count).collect()).collect();
        Self {
            level,
            layout,
            diagonals,
            row_sets,
            before: List::default(),
            groups,
            squares: List::default(),
        }
    }

    /// Fills `quadrant` with a group for each of `row_sets`, in their order.
    pub fn make<const WORDS: usize>(
        &mut self,
        (half, columns): (Half, &[Column]),
        row_sets: &[RowSet],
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
            // Only the last round is limited to the sets of rows that were asked for.
            let all = std::mem::take(&mut self.row_sets[queens]);
            let wanted = if queens < columns.len() { &all } else { row_sets };
            let added = dispatch!(self.level, simd => self.add_column::<_, WORDS>(simd, open, wanted, list, cancel));
            self.row_sets[queens] = all;
            added?;
        }
        starts.clear();
        starts.push(0);
        starts.extend(row_sets.iter().map(|&rows| self.groups[rows as usize].end));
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
        row_sets: &[RowSet],
        list: &mut List,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        list.reset::<WORDS>(0)?;
        let sources = [self.before.span::<WORDS>(), self.squares.span()];
        for &rows in row_sets {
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
