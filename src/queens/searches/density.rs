//! When a board, or one of its lines, counts as crowded. Both limits were tuned on the boards of
//! the `constrained` and `lopsided` benchmarks.

/// Whether a row or a column with this many open `squares` is *tight*, on a board that has this
/// many free `rows`. A search should fill such a line at once, wherever it lies.
pub fn is_tight(squares: usize, rows: usize) -> bool {
    4 * squares < rows
}

/// Whether at most a third of the squares in the free `rows` are open. The bound proves little on
/// such a board, since it works by finding diagonals that too many queens compete for.
pub fn is_mostly_closed(squares: usize, rows: usize) -> bool {
    squares <= rows.saturating_mul(rows) / 3
}
