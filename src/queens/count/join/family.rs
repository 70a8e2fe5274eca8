//! Joins that can share their quadrants.

use super::quadrant::{Column, RowSet};
use super::signature::{Half, Layout, SIZES};
use crate::bits::ones;

/// Some columns of the board, as bits.
pub type ColumnSet = u32;
/// For each column, the rows of a half in which it is open.
pub type OpenRows = [RowSet; *SIZES.end()];

/// The joins whose upper half takes one of `lefts` and one of `rights`. All the `lefts` have the
/// same number of columns, and so have all the `rights`, so any two of them go together.
pub struct Family {
    pub layout: Layout,
    /// On an odd board, the column of the middle row's queen.
    pub middle_queen: Option<usize>,
    pub open: [OpenRows; 2],
    /// Whether the solutions that it finds stand for their images too.
    pub is_symmetric: bool,
    pub lefts: Vec<ColumnSet>,
    pub rights: Vec<ColumnSet>,
    /// For each half, the rows that a left quadrant may take.
    pub row_sets: [Vec<RowSet>; 2],
}

impl Family {
    /// The columns of a left quadrant, when the upper one takes `upper`.
    pub fn left_columns(&self, half: Half, upper: ColumnSet) -> Vec<Column> {
        self.columns(half, upper, (1 << self.layout.seam()) - 1)
    }

    /// The columns of a right quadrant, when the upper one takes `upper`.
    pub fn right_columns(&self, half: Half, upper: ColumnSet) -> Vec<Column> {
        self.columns(half, upper, self.layout.all_rows() << self.layout.seam())
    }

    fn columns(&self, half: Half, upper: ColumnSet, side: ColumnSet) -> Vec<Column> {
        let cols = if half == Half::Upper { upper } else { side & !upper };
        let free = ones(cols.into()).filter(|&col| Some(col) != self.middle_queen);
        let mut columns =
            Vec::from_iter(free.map(|col| Column { col, open: self.open[half as usize][col] }));
        // A fixed queen's column goes first, so that no placement is made that leaves her out.
        columns.sort_by_key(|column| column.open.count_ones() > 1);
        columns
    }
}

/// Closes the squares of a half that a queen in the middle row attacks.
pub fn close_attacks(open: &mut OpenRows, queen: usize) {
    for (col, rows) in open.iter_mut().enumerate() {
        *rows &= if col == queen { 0 } else { !(1 << (col.abs_diff(queen) - 1)) };
    }
}
