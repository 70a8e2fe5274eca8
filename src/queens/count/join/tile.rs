//! One job: the joins of some left quadrants with some right ones, each of which is made once.

use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::classes::{self, Join, without_transposes};
use super::family::{ColumnSet, Family};
use super::halves::{Halves, LeftQuadrant};
use super::pairs::PairCounter;
use super::quadrant::{Quadrant, QuadrantMaker};
use super::signature::{Half, Layout};
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;

/// Some of a family's column sets.
pub struct Tile<'a> {
    pub family: &'a Family,
    pub lefts: &'a [ColumnSet],
    pub rights: &'a [ColumnSet],
}

/// A thread's lists, which keep their memory from job to job. Each array of two has one item for
/// each half.
pub struct Workspace {
    level: Level,
    maker: QuadrantMaker,
    lefts: Vec<[LeftQuadrant; 2]>,
    right: [Quadrant; 2],
    halves: [Halves; 2],
    pairs: PairCounter,
}

impl Workspace {
    pub fn new(level: Level, layout: Layout) -> Result<Self, OutOfMemory> {
        Ok(Self {
            level,
            maker: QuadrantMaker::new(level, layout),
            lefts: Vec::new(),
            right: Default::default(),
            halves: Default::default(),
            pairs: PairCounter::new(level)?,
        })
    }

    /// The solutions that a tile stands for.
    pub fn count<const WORDS: usize>(
        &mut self,
        Tile { family, lefts, rights }: Tile,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let has_a_join = |lefts: &[ColumnSet], rights: &[ColumnSet]| {
            iproduct!(lefts, rights)
                .any(|(&left, &right)| classes::join(family, left, right).is_some())
        };
        self.lefts.resize_with(lefts.len().max(self.lefts.len()), Default::default);
        for (index, &left) in lefts.iter().enumerate() {
            if has_a_join(&[left], rights) {
                self.make_left::<WORDS>(family, left, index, cancel)?;
            }
        }
        let mut total = 0;
        for &right in rights.iter().filter(|&&right| has_a_join(lefts, &[right])) {
            self.make_right::<WORDS>(family, right, cancel)?;
            for (index, &left) in lefts.iter().enumerate() {
                if let Some(join) = classes::join(family, left, right) {
                    total += self.join::<WORDS>(index, join, cancel)?;
                }
            }
        }
        Ok(total)
    }

    fn make_left<const WORDS: usize>(
        &mut self,
        family: &Family,
        cols: ColumnSet,
        index: usize,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        for (half, left) in Half::BOTH.into_iter().zip(&mut self.lefts[index]) {
            let columns = family.left_columns(half, cols);
            let row_sets = &family.row_sets[half as usize];
            self.maker.make::<WORDS>((half, &columns), row_sets, &mut left.whole, cancel)?;
            left.groups = classes::groups(family, half, cols);
            if let Some(group) = left.groups.transposed {
                let placements = left.whole.group::<WORDS>(group).signatures();
                left.thinned.reset::<WORDS>(0)?;
                left.thinned.extend::<WORDS>(without_transposes(
                    family.layout,
                    half,
                    placements,
                ))?;
            }
        }
        Ok(())
    }

    fn make_right<const WORDS: usize>(
        &mut self,
        family: &Family,
        cols: ColumnSet,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        for (half, right) in Half::BOTH.into_iter().zip(&mut self.right) {
            let (columns, all_rows) = (family.right_columns(half, cols), family.layout.all_rows());
            let row_sets =
                family.row_sets[half as usize].iter().map(|rows| rows ^ all_rows).collect_vec();
            self.maker.make::<WORDS>((half, &columns), &row_sets, right, cancel)?;
        }
        Ok(())
    }

    /// Joins the left quadrants with this `index` to the right ones that were made last.
    fn join<const WORDS: usize>(
        &mut self,
        index: usize,
        join: Join,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let quadrants = self.lefts[index].iter().zip(&self.right);
        for (halves, quadrants) in self.halves.iter_mut().zip(quadrants) {
            halves.fill::<WORDS>(self.level, quadrants, join.ties, cancel)?;
        }
        let [upper, lower] = &self.halves;
        let terms = [
            (join.both_plain, [&upper.plain, &lower.plain]),
            (join.one_tied, [&upper.tied, &lower.plain]),
            (join.one_tied, [&upper.plain, &lower.tied]),
            (join.both_tied, [&upper.tied, &lower.tied]),
        ];
        let mut total = 0;
        for (weight, lists) in terms.into_iter().filter(|&(weight, _)| weight != 0) {
            let spans = lists.map(|list| list.span::<WORDS>());
            total += weight * self.pairs.count(spans, upper.reach & lower.reach, cancel)? as i64;
        }
        Ok(total as u128)
    }
}
