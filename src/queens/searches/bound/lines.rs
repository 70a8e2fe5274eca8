//! One numbering of the columns and the diagonals.

use crate::queens::board::square::Square;

/// Where each *family* of lines starts in an array of them all: the columns, the rising diagonals
/// and the falling diagonals.
pub const COLS: usize = 0;
pub const RISING: usize = 64;
pub const FALLING: usize = RISING + 128;
pub const LINES: usize = FALLING + 128;

/// A square's column and diagonals, by their numbers.
pub fn lines_through((row, col): Square) -> [usize; 3] {
    [COLS + col, RISING + row + col, FALLING + row + 63 - col]
}
