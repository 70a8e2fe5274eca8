//! The joins of a board with fixed queens or blocked squares, which has no symmetry to use.
//!
//! Which families there are, and the order of their column sets, are part of the stored format of
//! this split.

use itertools::Itertools;

use super::family::{ColumnSet, Family, OpenRows, close_attacks};
use super::quadrant::RowSet;
use super::signature::{Half, Layout};
use crate::bits::{ones, subsets};

pub fn families(layout: Layout, rows: &[ColumnSet]) -> Vec<Family> {
    let depth = layout.depth();
    let middle_queens = match layout.size % 2 {
        0 => vec![None],
        _ => ones(rows[depth].into()).map(Some).collect(),
    };
    let halves = Half::BOTH.map(|half| {
        let mut open: OpenRows = [0; _];
        for at in 0..depth {
            ones(rows[layout.row(half, at)].into()).for_each(|col| open[col] |= 1 << at);
        }
        open
    });
    let mut families = Vec::new();
    for middle_queen in middle_queens {
        let mut open = halves;
        if let Some(queen) = middle_queen {
            open.iter_mut().for_each(|half| close_attacks(half, queen));
        }
        families
            .extend((0..=depth).filter_map(|on_left| family(layout, middle_queen, open, on_left)));
    }
    families
}

/// `None` if the lower half would have no room for its queens on the left, or on the right.
fn family(
    layout: Layout,
    middle_queen: Option<usize>,
    open: [OpenRows; 2],
    on_left: usize,
) -> Option<Family> {
    let (depth, seam) = (layout.depth(), layout.seam());
    let free_on_left = seam - usize::from(middle_queen.is_some_and(|queen| queen < seam));
    let lower_left = free_on_left.checked_sub(on_left).filter(|&count| count <= depth)?;

    // A column can only go to a half in which it has an open square.
    let column_sets = |first: usize, len: usize, count: usize| {
        let is_possible = |&upper: &ColumnSet| {
            (first..first + len).all(|col| match upper >> col & 1 {
                1 => open[Half::Upper as usize][col] != 0,
                _ => open[Half::Lower as usize][col] != 0 || Some(col) == middle_queen,
            })
        };
        subsets(len, count).map(|set| set << first).filter(is_possible).collect_vec()
    };
    // Likewise, a row can only go to a side.
    let row_sets = |half: Half, count: usize| {
        let (left, right) = open[half as usize].split_at(seam);
        let [left, right] = [left, right].map(|side| side.iter().fold(0, |any, rows| any | rows));
        let is_possible = |&rows: &RowSet| rows & left == rows && rows | right == layout.all_rows();
        subsets(depth, count).filter(is_possible).collect_vec()
    };
    Some(Family {
        layout,
        middle_queen,
        open,
        is_symmetric: false,
        lefts: column_sets(0, seam, on_left),
        rights: column_sets(seam, depth, depth - on_left),
        row_sets: [row_sets(Half::Upper, on_left), row_sets(Half::Lower, lower_left)],
    })
}
