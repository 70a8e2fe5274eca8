//! The squares that are still open below a node of the search.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x4};

use crate::bits::ones;
use crate::queens::board::rows::{Row, Rows};

/// Columns are counted as in [`Rows`]. Rows are counted from the bottom, so that the bits in use
/// stay at the low end as the search goes down.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct OpenSquares {
    /// For each column, a bit for every row in which it is open.
    pub by_col: [u64; 64],
    /// The rows that need a queen.
    pub rows: u64,
    /// The columns that may take a queen. Unless there are more than rows, each needs one too.
    pub cols: u64,
    /// The rows that have one square left, whose attacks are closed already.
    forced: u64,
}

impl OpenSquares {
    pub fn of(rows: &Rows) -> Self {
        let mut open = Self { by_col: [0; 64], rows: 0, cols: rows.cols, forced: 0 };
        for row in &rows.rows {
            let bit = 1 << (rows.rows[rows.rows.len() - 1].index - row.index);
            open.rows |= bit;
            ones(row.allowed).for_each(|col| open.by_col[col] |= bit);
        }
        open
    }

    /// The same squares for the kernel, cropped so that they may fit in narrower lanes.
    #[inline(always)]
    pub fn write_to<S: Simd>(&self, simd: S, rows: &mut Rows) {
        let (top, first_col) = (self.top_row(), self.cols.trailing_zeros());
        rows.rows.clear();
        for row in ones(self.rows) {
            let allowed = self.cols_in(simd, 1 << row) >> first_col;
            rows.rows.push(Row { index: (top - row) as u32, allowed });
        }
        rows.rows.reverse();
        rows.cols = self.cols >> first_col;
    }

    #[inline(always)]
    pub fn top_row(&self) -> usize {
        (self.rows | 1).ilog2() as usize
    }

    /// The groups of four columns that hold all those in use.
    #[inline(always)]
    fn groups(&self) -> Range<usize> {
        self.cols.trailing_zeros() as usize / 4 % 16..(self.cols | 1).ilog2() as usize / 4 + 1
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, group: usize) -> u64x4<S> {
        u64x4::from_slice(simd, &self.by_col[4 * (group % 16)..][..4])
    }

    /// The columns that have an open square in any of some `rows`.
    #[inline(always)]
    pub fn cols_in<S: Simd>(&self, simd: S, rows: u64) -> u64 {
        let mut closed = 0;
        for group in self.groups() {
            closed |= (self.group(simd, group) & rows).simd_eq(0).to_bitmask() << (4 * group);
        }
        self.cols & !closed
    }

    /// A bit for each diagonal that has an open square: `row + col`, and `row + 63 - col`.
    #[inline(always)]
    pub fn diagonals<S: Simd>(&self, simd: S) -> [u128; 2] {
        let mut words = [u64x4::splat(simd, 0); 4];
        for group in self.groups() {
            let (open, cols) = (self.group(simd, group), distances(simd, 0, group));
            words[0] |= open << cols;
            words[1] |= open >> 1 >> (cols ^ 63);
            words[2] |= open << (cols ^ 63);
            words[3] |= open >> 1 >> cols;
        }
        let [a, b, c, d] = [union(words[0]), union(words[1]), union(words[2]), union(words[3])];
        [[a, b], [c, d]].map(|[low, high]| u128::from(low) | u128::from(high) << 64)
    }

    #[inline(always)]
    pub fn needs_every_col(&self) -> bool {
        self.cols.count_ones() == self.rows.count_ones()
    }

    /// Closes a square of the top row, and says whether it was open.
    #[inline(always)]
    pub fn close_in_top_row(&mut self, col: usize) -> bool {
        let (before, row) = (self.by_col[col], 1 << self.top_row());
        self.by_col[col] &= !row;
        before & row != 0
    }

    /// Puts a queen in the top row, which then is no part of the board.
    #[inline(always)]
    pub fn place<S: Simd>(&mut self, simd: S, col: usize) {
        let queen = 1 << self.top_row();
        self.close_attacks(simd, queen, col);
        (self.by_col[col], self.rows, self.cols) = (0, self.rows ^ queen, self.cols ^ 1 << col);
    }

    /// Closes the row and the diagonals of a queen in `col`. `queen` is the bit of her row.
    #[inline(always)]
    fn close_attacks<S: Simd>(&mut self, simd: S, queen: u64, col: usize) {
        let row = u64x4::splat(simd, queen);
        for group in self.groups() {
            let distance = distances(simd, col, group);
            let open = self.group(simd, group) & !(row | row << distance | row >> distance);
            open.store_slice(&mut self.by_col[4 * (group % 16)..][..4]);
        }
    }

    /// Unit propagation: closes what a line's only square attacks. False if a line has none.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S) -> bool {
        loop {
            let zero = u64x4::splat(simd, 0);
            let (mut once, mut twice, mut alone_in_col) = (zero, zero, zero);
            for group in self.groups() {
                let open = self.group(simd, group);
                (once, twice) = (once | open, twice | once & open);
                alone_in_col |= (open & (open - 1)).simd_eq(0).select(open, zero);
                self.cols &= !(open.simd_eq(0).to_bitmask() << (4 * group));
            }
            let [a, b, c, d]: [u64; 4] = once.into();
            if a | b | c | d != self.rows || self.cols.count_ones() < self.rows.count_ones() {
                return false;
            }
            let alone_in_row = self.rows & !(union(twice) | a & b | c & d | (a | b) & (c | d));
            let alone_in_col = if self.needs_every_col() { union(alone_in_col) } else { 0 };
            let rows = (alone_in_row | alone_in_col) & !self.forced;
            if rows == 0 {
                return true;
            }
            self.forced |= rows;
            for queen in ones(rows).map(|row| 1 << row) {
                let mut cols = ones(self.cols_in(simd, queen));
                // An earlier one of these queens may have attacked her square.
                let is_hers = |&col: &usize| alone_in_col & queen == 0 || self.by_col[col] == queen;
                let Some(col) = cols.find(is_hers) else { return false };
                self.close_attacks(simd, queen, col);
                self.by_col[col] = queen;
            }
        }
    }
}

/// How far each column of a group is from `col`.
#[inline(always)]
fn distances<S: Simd>(simd: S, col: usize, group: usize) -> u64x4<S> {
    static FROM_THE_MIDDLE: [u64; 127] = {
        let (mut distances, mut index) = ([0; 127], 0_usize);
        while index < 127 {
            distances[index] = index.abs_diff(63) as u64;
            index += 1;
        }
        distances
    };
    u64x4::from_slice(simd, &FROM_THE_MIDDLE[63 - col % 64 + 4 * (group % 16)..][..4])
}

#[inline(always)]
fn union<S: Simd>(sets: u64x4<S>) -> u64 {
    let [a, b, c, d]: [u64; 4] = sets.into();
    a | b | c | d
}
