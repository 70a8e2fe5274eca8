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

/// Whether two squares in these columns, whose rows are `distance` apart, share a line.
#[inline(always)]
pub fn share_a_line(col: i64, other_col: i64, distance: usize) -> bool {
    let across = col.abs_diff(other_col);
    across == 0 || across == distance as u64
}
