//! A puzzle as the kernel sees it: one word of allowed columns for each free row.

use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use super::square::Square;
use crate::bits::ones;

/// The most rows or columns that the free part of a board may span: the bits of a word.
const MAX_SPAN: usize = 64;

/// A row that needs a queen.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its number on the board.
    pub index: u32,
    /// The columns that the puzzle leaves open, counted from [`Rows::first_col`].
    pub allowed: u64,
}

/// The free rows of a puzzle, cropped to the smallest box that holds its free rows and columns. The
/// kernel fills them from the top, as any other order would need lanes twice as wide.
#[derive(Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// The board's column at the left of the box.
    pub first_col: usize,
    /// The longer side of the box, and so the bits that a lane needs.
    pub span: usize,
    /// The columns that some row allows.
    pub cols: u64,
}

/// A partial placement, seen from the row that is to be filled next.
#[derive(Clone, Copy)]
pub struct Node {
    /// The columns that have no queen.
    pub free: u64,
    /// Columns attacked along diagonals that lead to higher and to lower columns.
    pub rightward: u64,
    pub leftward: u64,
    /// This row's open columns that have not been searched yet.
    pub untried: u64,
}

impl Rows {
    /// `None` if the box is empty or does not fit in a word.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let cols = puzzle.free_cols().next()?..=puzzle.free_cols().next_back()?;
        let rows = puzzle.free_rows().next()?..=puzzle.free_rows().last()?;
        Self::in_box(puzzle, rows, cols)
    }

    /// [`of`](Self::of), for a caller that knows the free rows and columns. It leaves out the
    /// squares of the top row that are left of `first_col`.
    pub fn from_col(
        puzzle: &Puzzle,
        [rows, cols]: [&[usize]; 2],
        first_col: usize,
    ) -> Option<Self> {
        let mut rows =
            Self::in_box(puzzle, *rows.first()?..=*rows.last()?, *cols.first()?..=*cols.last()?)?;
        let tried = first_col.saturating_sub(rows.first_col) as u32;
        rows.rows[0].allowed &= u64::MAX.unbounded_shl(tried);
        Some(rows)
    }

    fn in_box(
        puzzle: &Puzzle,
        rows: RangeInclusive<usize>,
        cols: RangeInclusive<usize>,
    ) -> Option<Self> {
        let (first_col, span) = (*cols.start(), rows.clone().count().max(cols.count()));
        if span > MAX_SPAN {
            return None;
        }
        let free = rows.filter(|&row| puzzle.queen(row).is_none());
        let rows =
            Vec::from_iter(free.map(|row| Row {
                index: row as u32,
                allowed: puzzle.open_window((row, first_col)),
            }));
        let cols = rows.iter().fold(0, |cols, row| cols | row.allowed);
        Some(Self { rows, first_col, span, cols })
    }

    /// The fewest open squares on any column, or on any row other than the top one.
    pub fn least_length(&self) -> usize {
        if self.root().untried == 0 {
            return 0;
        }
        let in_col = |col| self.rows.iter().filter(|row| row.allowed >> col & 1 == 1).count();
        let in_rows = self.rows[1..].iter().map(|row| row.allowed.count_ones() as usize);
        in_rows.chain(ones(self.cols).map(in_col)).min().unwrap_or(0)
    }

    /// The free rows of a board of `size`, at most 32, that holds only these peaceful `queens`.
    pub fn round(queens: &[Square], size: usize) -> Self {
        let mut rows = Vec::with_capacity(size);
        for row in (0..size).filter(|&row| queens.iter().all(|queen| queen.0 != row)) {
            let allowed = !attacked_cols(queens, row) & ((1 << size) - 1);
            rows.push(Row { index: row as u32, allowed });
        }
        let cols = rows.iter().fold(0, |cols, row| cols | row.allowed);
        Self { rows, first_col: 0, span: size, cols }
    }

    /// The node with nothing placed.
    pub fn root(&self) -> Node {
        let enough_cols = self.cols.count_ones() as usize >= self.rows.len();
        let untried = if enough_cols { self.rows[0].allowed } else { 0 };
        Node { free: self.cols, rightward: 0, leftward: 0, untried }
    }

    /// The node after a queen is put in column `col` of the row at `depth`, which is not the last.
    pub fn child(&self, node: Node, depth: usize, col: u32) -> Node {
        let next = self.rows[depth + 1];
        let (queen, gap) = (1 << col, next.index - self.rows[depth].index);
        let free = node.free ^ queen;
        let rightward = (node.rightward | queen) << gap;
        let leftward = (node.leftward | queen) >> gap;
        Node { free, rightward, leftward, untried: free & next.allowed & !(rightward | leftward) }
    }
}

/// The columns of `row` that some `queens` in other rows attack.
#[inline]
pub fn attacked_cols(queens: &[Square], row: usize) -> u64 {
    queens.iter().fold(0, |attacked, &(queen_row, col)| {
        let (queen, distance) = (1 << col, queen_row.abs_diff(row));
        attacked | queen | queen << distance | queen >> distance
    })
}
