//! Which joins to make, and how much each counts, so that no solution is found eight times.
//!
//! **On an even board** a solution has four *arms*, each with a bit for every line from the centre
//! outwards. The symmetries permute the arms and complement them.
//!
//! ```text
//!  . Q . | . . .      left arm:  whether columns 2, 1, 0 have their queens above    0 1 0
//!  . . . | Q . .      right arm: the same for columns 3, 4, 5                       1 0 1
//!  . . . | . . Q      upper arm: whether rows 2, 1, 0 have theirs on the left       0 0 1
//!  ------+------      lower arm: the same for rows 3, 4, 5                          1 1 0
//!  Q . . | . . .
//!  . . Q | . . .      The left and right arms are complements, so they tie for the least
//!  . . . | . Q .      rank. The upper and lower ones alternate less, and rank higher.
//! ```
//!
//! A solution is found only if no arm has a lower [`rank`] than its left one, and that ends in 0.
//! So if `m` arms tie for the least rank, `m` of its eight images are found, and their weights must
//! add up to 8. Above, two arms tie and the weight is 4. A half turn leaves this solution as it is,
//! so its two found images are the same one, and 4 is the whole count for 6 by 6.
//!
//! **On an odd board** the queens of the middle row and the middle column stand at different
//! distances from the centre. Only solutions with the first to the right, and the second above and
//! farther out, are counted. A queen on the centre itself leaves four reflections of the columns.

use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::{Itertools, iproduct};

use super::quadrant::{Column, RowSet};
use super::signature::{Half, Layout, Signature};
use crate::bits::{ones, subsets};

/// Some columns of the board, as bits.
pub type ColumnSet = u32;

/// The joins whose upper half takes one of `lefts` and one of `rights`. All of those have the same
/// number of columns, so any of the former goes with any of the latter.
pub struct Family {
    pub layout: Layout,
    /// On an odd board, the column of the middle row's queen.
    middle_queen: Option<usize>,
    pub lefts: Vec<ColumnSet>,
    pub rights: Vec<ColumnSet>,
    /// For each half, the rows that a left quadrant may take, in order of rank.
    pub row_sets: [Vec<RowSet>; 2],
}

/// The groups of a left quadrant that count, by their numbers. The rest have too low a rank.
#[derive(Default)]
pub struct Groups {
    /// The group whose rows are the transpose of the quadrant's columns. It ties.
    pub transposed: Option<usize>,
    /// The group that takes all the other rows. It ties too.
    pub complemented: Option<usize>,
    /// Whether that group stays when ties are [thinned](Ties::Thinned).
    pub keeps_complemented: bool,
    /// From here on, all count.
    pub first_plain: usize,
}

/// What becomes of the halves that tie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// They have lists of their own, which are joined at a lower weight.
    Apart,
    /// A solution with one tied half has a twin, its reflection in a diagonal. So half of them can
    /// stand for all at full weight, and go with the plain halves, which saves two joins.
    Thinned,
}

/// How the halves of one set of columns are joined. The weights say what a pair that fits counts
/// for, by the lists that it comes from.
#[derive(Clone, Copy)]
pub struct Join {
    pub ties: Ties,
    pub both_plain: i64,
    pub one_tied: i64,
    pub both_tied: i64,
}

impl Family {
    pub fn all(layout: Layout) -> Vec<Self> {
        let (size, depth) = (layout.size, layout.depth());
        let middle_queens = match size % 2 {
            0 => vec![None],
            _ => (depth..size).map(Some).collect(),
        };
        let families = iproduct!(middle_queens, 0..=depth);
        families.map(|(middle_queen, on_left)| Self::new(layout, middle_queen, on_left)).collect()
    }

    /// An odd board's middle column counts as a left one.
    fn new(layout: Layout, middle_queen: Option<usize>, on_left: usize) -> Self {
        let (depth, seam) = (layout.depth(), layout.size.div_ceil(2));
        let mut lefts = subsets(seam, on_left).collect_vec();
        let mut rights = subsets(depth, depth - on_left).map(|set| set << seam).collect_vec();
        if let Some(queen) = middle_queen {
            lefts.retain(|cols| (cols >> depth == 1) == (queen != depth));
            rights.retain(|cols| cols >> queen & 1 == 0);
        } else {
            lefts.retain(|cols| cols & 1 == 0);
            // Neighbours in these orders skip the same joins, so few tiles are half empty.
            lefts.sort_by_key(|&cols| rank(reversed(cols, depth), depth));
            rights.sort_by_key(|&cols| rank(cols >> depth, depth));
        }
        let lower_left = seam - usize::from(middle_queen == Some(depth)) - on_left;
        let row_sets = [on_left, lower_left]
            .map(|count| subsets(depth, count).sorted_by_key(|&rows| rank(rows, depth)).collect());
        Self { layout, middle_queen, lefts, rights, row_sets }
    }

    /// The columns of a left quadrant, when the upper one takes `upper`.
    pub fn left_columns(&self, half: Half, upper: ColumnSet) -> Vec<Column> {
        self.columns(half, upper, (1 << self.layout.size.div_ceil(2)) - 1)
    }

    /// The same for a right quadrant.
    pub fn right_columns(&self, half: Half, upper: ColumnSet) -> Vec<Column> {
        self.columns(half, upper, self.layout.all_rows() << self.layout.size.div_ceil(2))
    }

    fn columns(&self, half: Half, upper: ColumnSet, side: ColumnSet) -> Vec<Column> {
        let (centre, all_rows) = (self.layout.depth(), self.layout.all_rows());
        let closed_rows = |col: usize| match self.middle_queen {
            None => 0,
            // The middle column's queen stands farther out than the middle row's.
            Some(queen) if col == centre => (1 << (queen - centre)) - 1,
            Some(queen) => 1 << (col.abs_diff(queen) - 1),
        };
        let cols = if half == Half::Upper { upper } else { side & !upper };
        let free = ones(cols.into()).filter(|&col| Some(col) != self.middle_queen);
        free.map(|col| Column { col, open: all_rows & !closed_rows(col) }).collect()
    }

    /// The groups that count in a left quadrant, when the upper one takes `upper`.
    pub fn groups(&self, half: Half, upper: ColumnSet) -> Groups {
        if self.middle_queen.is_some() {
            return Groups::default();
        }
        let (depth, row_sets) = (self.layout.depth(), &self.row_sets[half as usize]);
        let arm = reversed(if half == Half::Upper { upper } else { !upper }, depth);
        let find = |wanted| row_sets.iter().position(|&rows| rows == wanted);
        Groups {
            transposed: find(arm),
            complemented: find(arm ^ self.layout.all_rows()),
            keeps_complemented: half == Half::Upper,
            first_plain: row_sets.partition_point(|&rows| rank(rows, depth) <= rank(arm, depth)),
        }
    }

    /// `None` if other joins find the images of all its solutions.
    pub fn join(&self, left: ColumnSet, right: ColumnSet) -> Option<Join> {
        let size = self.layout.size;
        let plain =
            |weight| Join { ties: Ties::Apart, both_plain: weight, one_tied: 0, both_tied: 0 };
        match self.middle_queen {
            None => even_join(self.layout.depth(), left, right),
            Some(queen) if queen != size / 2 => Some(plain(8)),
            Some(centre) => {
                let (upper, both) = (left | right, ((1 << size) - 1) ^ 1 << centre);
                let mirrored = reversed(upper, size);
                let images = [upper, both ^ upper, mirrored, both ^ mirrored];
                let is_least = images.iter().all(|&image| upper <= image);
                is_least.then(|| plain(images.iter().unique().count() as i64))
            }
        }
    }
}

/// A join knows whether the right arm ties with the left, and a half is tied if its own arm does.
///
/// One arm alone weighs 8, two that tie weigh 4 each, and four weigh 2 each. Three cannot share 8
/// evenly, so the image whose odd arm is on the right weighs 0, and the other two weigh 4.
///
/// Thinning keeps one of every two images that weigh 4, and puts its tied half in the plain list,
/// where it weighs 8. Two such halves then meet at 8 as well, though they are three tied arms with
/// the odd one on the right, and must weigh 0. Joining the tied lists at -8 takes them off again.
fn even_join(depth: usize, left: ColumnSet, right: ColumnSet) -> Option<Join> {
    let (left_rank, right_rank) = (rank(reversed(left, depth), depth), rank(right >> depth, depth));
    // A quadrant with a single queen can be its own transpose.
    let can_thin = (2..depth - 1).contains(&(left.count_ones() as usize));
    match right_rank.cmp(&left_rank) {
        Less => None,
        Equal => Some(Join { ties: Ties::Apart, both_plain: 4, one_tied: 4, both_tied: 2 }),
        Greater if can_thin => {
            Some(Join { ties: Ties::Thinned, both_plain: 8, one_tied: 0, both_tied: -8 })
        }
        Greater => Some(Join { ties: Ties::Apart, both_plain: 8, one_tied: 4, both_tied: 0 }),
    }
}

/// One of every two placements of a left quadrant that are each other's transposes.
pub fn without_transposes(
    layout: Layout,
    half: Half,
    group: impl Iterator<Item = Signature>,
) -> impl Iterator<Item = Signature> {
    let key = |&signature: &Signature| {
        let (rightward, others) = layout.rightward_diagonals(half, signature);
        (others, rightward.min(reversed(rightward, layout.crossings())), rightward)
    };
    group.sorted_by_cached_key(key).step_by(2)
}

/// An order of the arms, in which one equals its complement. Those that alternate most come first.
/// It decides which job finds a solution, so it is part of split 2's stored format.
#[inline(always)]
fn rank(arm: u32, depth: usize) -> u32 {
    let all = (1 << depth) - 1;
    let repeats = (!(arm ^ arm >> 1) & all >> 1).count_ones();
    repeats << depth | arm.min(arm ^ all)
}

fn reversed(bits: u32, len: usize) -> u32 {
    bits.reverse_bits() >> (32 - len)
}
