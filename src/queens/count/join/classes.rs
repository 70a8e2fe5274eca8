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

use super::family::{ColumnSet, Family, close_attacks};
use super::signature::{Half, Layout, Signature};
use crate::bits::subsets;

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

impl Join {
    /// A join without ties, in which every pair has this `weight`.
    fn untied(weight: i64) -> Self {
        Self { ties: Ties::Apart, both_plain: weight, one_tied: 0, both_tied: 0 }
    }
}

/// The families of an empty board.
pub fn families(layout: Layout) -> Vec<Family> {
    let (size, depth) = (layout.size, layout.depth());
    let middle_queens = match size % 2 {
        0 => vec![None],
        _ => (depth..size).map(Some).collect(),
    };
    let families = iproduct!(middle_queens, 0..=depth);
    families.map(|(middle_queen, on_left)| family(layout, middle_queen, on_left)).collect()
}

fn family(layout: Layout, middle_queen: Option<usize>, on_left: usize) -> Family {
    let (depth, seam) = (layout.depth(), layout.seam());
    let mut lefts = subsets(seam, on_left).collect_vec();
    let mut rights = subsets(depth, depth - on_left).map(|set| set << seam).collect_vec();
    if let Some(queen) = middle_queen {
        lefts.retain(|cols| (cols >> depth == 1) == (queen != depth));
        rights.retain(|cols| cols >> queen & 1 == 0);
    } else {
        lefts.retain(|cols| cols & 1 == 0);
        // Neighbours in these orders skip the same joins, so few tiles are half empty.
        lefts.sort_by_cached_key(|&cols| rank(reversed(cols, depth), depth));
        rights.sort_by_cached_key(|&cols| rank(cols >> depth, depth));
    }
    let lower_left = seam - usize::from(middle_queen == Some(depth)) - on_left;
    let row_sets = [on_left, lower_left].map(|count| {
        subsets(depth, count).sorted_by_cached_key(|&rows| rank(rows, depth)).collect()
    });
    let mut open = [layout.all_rows(); _];
    if let Some(queen) = middle_queen {
        close_attacks(&mut open, queen);
        // The middle column's queen stands farther out than the middle row's.
        open[depth] &= !0 << (queen - depth);
    }
    Family { layout, middle_queen, open: [open; 2], is_symmetric: true, lefts, rights, row_sets }
}

/// The groups that count in a left quadrant, when the upper one takes `upper`.
pub fn groups(family: &Family, half: Half, upper: ColumnSet) -> Groups {
    if !family.is_symmetric || family.middle_queen.is_some() {
        return Groups::default();
    }
    let (depth, row_sets) = (family.layout.depth(), &family.row_sets[half as usize]);
    let arm = reversed(if half == Half::Upper { upper } else { !upper }, depth);
    let find = |wanted| row_sets.iter().position(|&rows| rows == wanted);
    Groups {
        transposed: find(arm),
        complemented: find(arm ^ family.layout.all_rows()),
        keeps_complemented: half == Half::Upper,
        first_plain: row_sets.partition_point(|&rows| rank(rows, depth) <= rank(arm, depth)),
    }
}

/// `None` if other joins find the images of all its solutions.
pub fn join(family: &Family, left: ColumnSet, right: ColumnSet) -> Option<Join> {
    let size = family.layout.size;
    match family.middle_queen {
        _ if !family.is_symmetric => Some(Join::untied(1)),
        None => even_join(family.layout.depth(), left, right),
        Some(queen) if queen != size / 2 => Some(Join::untied(8)),
        Some(centre) => {
            let (upper, both) = (left | right, ((1 << size) - 1) ^ 1 << centre);
            let mirrored = reversed(upper, size);
            let images = [upper, both ^ upper, mirrored, both ^ mirrored];
            let is_least = images.iter().all(|&image| upper <= image);
            is_least.then(|| Join::untied(images.iter().unique().count() as i64))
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
/// Other orders are no quicker. It decides which job finds a solution, so it is part of the stored
/// format of this split.
#[inline(always)]
fn rank(arm: u32, depth: usize) -> u32 {
    let all = (1 << depth) - 1;
    let repeats = (!(arm ^ arm >> 1) & all >> 1).count_ones();
    repeats << depth | arm.min(arm ^ all)
}

fn reversed(bits: u32, len: usize) -> u32 {
    bits.reverse_bits() >> (32 - len)
}
