//! A puzzle as the kernel sees it: one word of allowed columns for each free row.

use super::puzzle::Puzzle;
use super::square::Square;
use super::symmetry::Symmetry;
use crate::bits::ones;

/// The most rows or columns that the free part of a board may span: the bits of a word.
pub const MAX_SPAN: usize = 64;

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
    fn new(rows: Vec<Row>, first_col: usize) -> Self {
        let cols = rows.iter().fold(0, |cols, row| cols | row.allowed);
        Self { rows, first_col, cols }
    }

    /// `None` if the box is empty or does not fit in a word.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (first_col, last_col) = (puzzle.free_cols().next()?, puzzle.free_cols().next_back()?);
        let (top, bottom) = (puzzle.free_rows().next()?, puzzle.free_rows().last()?);
        if (last_col - first_col).max(bottom - top) >= MAX_SPAN {
            return None;
        }
        let row = |row| Row { index: row as u32, allowed: puzzle.open_window((row, first_col)) };
        let free = (top..=bottom).filter(|&row| puzzle.queen(row).is_none());
        Some(Self::new(free.map(row).collect(), first_col))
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
        Self::new(rows, 0)
    }

    /// What is left below a `node` at `depth`, as a board of its own. Its rows are numbered from 0,
    /// and its columns from the left of this box.
    pub fn below(&self, depth: usize, node: Node) -> Self {
        let first_col = node.free.trailing_zeros() % u64::BITS;
        let row = |row: &Row| {
            let index = row.index - self.rows[depth].index;
            let attacked = node.rightward << index | node.leftward >> index;
            let open = if index == 0 { node.untried } else { node.free & !attacked };
            Row { index, allowed: (open & row.allowed) >> first_col }
        };
        Self::new(self.rows[depth..].iter().map(row).collect(), first_col as usize)
    }

    /// A board whose rows are numbered from 0, after a `turn`, if that has the same solutions. It
    /// does not if a row has no open square, or if the columns would become rows and are not as
    /// many.
    pub fn turned(&self, turn: Symmetry) -> Option<Self> {
        let mut lines = [0; MAX_SPAN];
        for row in &self.rows {
            for col in ones(row.allowed) {
                let (line, place) = turn.apply((row.index as usize, col), MAX_SPAN);
                lines[line] |= 1 << place;
            }
        }
        let rows = (0..).zip(lines).map(|(index, allowed)| Row { index, allowed });
        let rows = Vec::from_iter(rows.filter(|row| row.allowed != 0));
        (rows.len() == self.rows.len()).then(|| Self::new(rows, 0))
    }

    /// The number of open squares.
    pub fn squares(&self) -> usize {
        self.rows.iter().map(|row| row.allowed.count_ones() as usize).sum()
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
