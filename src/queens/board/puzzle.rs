//! A board with some queens placed and some squares blocked: what every search starts from.

use super::sets::{Bits, SquareSet};
use super::square::Square;
use crate::bits::ones;
use crate::cancel::Halt;
use crate::memory::{try_filled, try_to_vec};

const NO_QUEEN: u32 = u32::MAX;

/// A board on which every row needs one queen. Memory is linear in its side.
pub struct Puzzle {
    width: usize,
    queens: Vec<u32>,
    taken_cols: Bits,
    taken_rising: Bits,
    taken_falling: Bits,
    blocked: SquareSet,
    contradictory: bool,
}

impl Puzzle {
    /// An empty square board.
    pub fn new(size: usize) -> Result<Self, Halt> {
        Self::rectangle(size, size)
    }

    /// A square board without queens.
    pub fn with_blocked(size: usize, blocked: SquareSet) -> Result<Self, Halt> {
        Ok(Self { blocked, ..Self::new(size)? })
    }

    /// An empty board of any shape, such as the rows that a prefix leaves.
    pub fn rectangle(height: usize, width: usize) -> Result<Self, Halt> {
        Ok(Self {
            width,
            queens: try_filled(NO_QUEEN, height)?,
            taken_cols: Bits::new(width)?,
            taken_rising: Bits::new(height + width)?,
            taken_falling: Bits::new(height + width)?,
            blocked: SquareSet::default(),
            // The textbook search yields nothing for a board without rows.
            contradictory: height == 0,
        })
    }

    /// A copy, or an error if there is no memory for one.
    pub fn try_clone(&self) -> Result<Self, Halt> {
        Ok(Self {
            queens: try_to_vec(&self.queens)?,
            taken_cols: self.taken_cols.try_clone()?,
            taken_rising: self.taken_rising.try_clone()?,
            taken_falling: self.taken_falling.try_clone()?,
            blocked: self.blocked.try_clone()?,
            ..*self
        })
    }

    /// Adds a queen `distance` (from 1) rows above the board, in a column that may be off it too.
    pub fn attack_from_above(&mut self, distance: usize, col: i64) {
        let (height, width) = (self.height() as i128, self.width as i128);
        let (row, col) = (-(distance as i128), i128::from(col));
        let lines = [
            (&mut self.taken_cols, col, width),
            (&mut self.taken_rising, col + row, height + width),
            (&mut self.taken_falling, col - row + height - 1, height + width),
        ];
        for (taken, line, lines) in lines {
            if (0..lines).contains(&line) {
                taken.set(line as usize, true);
            }
        }
    }

    /// Keeps queens off a square of the board.
    pub fn block(&mut self, (row, col): Square) -> Result<(), Halt> {
        self.blocked.insert((row, col))?;
        self.contradictory |= self.queen(row) == Some(col);
        Ok(())
    }

    /// Demands a queen on a square of the board. If none can stand there, nothing solves it.
    pub fn fix(&mut self, (row, col): Square) {
        let present = self.queen(row);
        self.contradictory |= !present.map_or_else(|| self.try_place((row, col)), |at| at == col);
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.queens.len()
    }

    /// Whether nothing is fixed or blocked.
    pub fn is_blank(&self) -> bool {
        self.blocked.is_empty() && self.free_rows().count() == self.width
    }

    /// Whether the constraints clash before any search.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    /// The rows that still need a queen, from the top.
    pub fn free_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.height()).filter(|&row| self.queens[row] == NO_QUEEN)
    }

    /// The columns that no queen has taken, from the left.
    pub fn free_cols(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.width).filter(|&col| !self.taken_cols.contains(col))
    }

    /// The column of a row's queen, if it has one.
    pub fn queen(&self, row: usize) -> Option<usize> {
        Some(self.queens[row]).filter(|&col| col != NO_QUEEN).map(|col| col as usize)
    }

    /// Each row's column. Free rows hold no meaningful value.
    pub fn placement(&self) -> &[u32] {
        &self.queens
    }

    /// Each row's column, for a puzzle that has been solved.
    pub fn into_placement(self) -> Vec<u32> {
        self.queens
    }

    /// Whether a square of a free row is neither attacked nor blocked.
    #[inline(always)]
    pub fn is_open(&self, (row, col): Square) -> bool {
        // Using `|` makes one unpredictable branch, where `||` would make three.
        let attacked = self.taken_cols.contains(col)
            | self.taken_rising.contains(row + col)
            | self.taken_falling.contains(self.falling((row, col)));
        !attacked && self.blocked.word(row, col / 64) >> (col % 64) & 1 == 0
    }

    /// [`is_open`](Self::is_open) for the 64 squares from `(row, col)` rightwards, as bits.
    pub fn open_window(&self, (row, col): Square) -> u64 {
        let word = |index| u128::from(self.blocked.word(row, index));
        let blocked = ((word(col / 64 + 1) << 64 | word(col / 64)) >> (col % 64)) as u64;
        let attacked = self.taken_cols.window(col)
            | self.taken_rising.window(row + col)
            | self.taken_falling.window(self.falling((row, col)));
        !(attacked | blocked) & u64::MAX >> 64_usize.saturating_sub(self.width - col)
    }

    /// Each row's open columns, on a board of at most 64. The row of a fixed queen has only her
    /// column.
    pub fn open_columns(&self) -> Vec<u64> {
        let open = |row| match self.queen(row) {
            _ if self.contradictory => 0,
            Some(col) => 1 << col,
            None => self.open_window((row, 0)),
        };
        (0..self.height()).map(open).collect()
    }

    /// The open columns of a free row, from the left.
    pub fn open_cols(&self, row: usize) -> impl Iterator<Item = usize> {
        (0..self.width)
            .step_by(64)
            .flat_map(move |start| ones(self.open_window((row, start))).map(move |bit| start + bit))
    }

    /// Puts a queen on an open square of a free row.
    #[inline(always)]
    pub fn place(&mut self, (row, col): Square) {
        self.queens[row] = col as u32;
        self.mark_lines((row, col), true);
    }

    /// Puts a queen on a square of a free row if it is open, and says whether it was.
    #[inline(always)]
    pub fn try_place(&mut self, square: Square) -> bool {
        let open = self.is_open(square);
        if open {
            self.place(square);
        }
        open
    }

    /// Takes back the queen that was placed in `row`, and gives its column.
    #[inline]
    pub fn lift(&mut self, row: usize) -> usize {
        let col = std::mem::replace(&mut self.queens[row], NO_QUEEN) as usize;
        self.mark_lines((row, col), false);
        col
    }

    #[inline(always)]
    fn mark_lines(&mut self, (row, col): Square, taken: bool) {
        self.taken_cols.set(col, taken);
        self.taken_rising.set(row + col, taken);
        self.taken_falling.set(self.falling((row, col)), taken);
    }

    #[inline]
    fn falling(&self, (row, col): Square) -> usize {
        col + self.height() - 1 - row
    }
}
