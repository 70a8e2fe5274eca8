//! Squares, and the lines through them.

/// `(row, column)`, both from 0.
pub type Square = (usize, usize);

/// The square of a queen as `[row, column]`. It is half as large as a [`Square`], as a placement
/// may have millions.
pub type Queen = [u32; 2];

/// Numbers for the row, the column and the two diagonals through a square.
pub fn lines_through([row, col]: Queen) -> [u32; 4] {
    [row, col, row + col, row.wrapping_sub(col)]
}

/// The columns that a queen in `col` attacks, in a row that is `distance` above or below her.
#[inline(always)]
pub fn attacked_columns(col: i64, distance: usize) -> [i64; 3] {
    [col, col.wrapping_sub(distance as i64), col.wrapping_add(distance as i64)]
}
