//! In the tests, every proof is checked again here, from the definitions and one square at a time.

use std::cell::Cell;

use itertools::Itertools;

use super::open::OpenSquares;
use super::weights::{COLS, FALLING, LINES, RISING, Weights};
use crate::bits::ones;
use crate::queens::puzzle::Square;
use crate::queens::simd_levels;

thread_local! {
    /// The boards that the weights have refuted, and the squares that they have closed.
    static REFUTED: Cell<usize> = const { Cell::new(0) };
    static CLOSED: Cell<usize> = const { Cell::new(0) };
}

fn squares(open: &OpenSquares) -> Vec<Square> {
    ones(open.cols).flat_map(|col| ones(open.by_col[col]).map(move |row| (row, col))).collect()
}

fn lines((row, col): Square) -> [usize; 3] {
    [COLS + col, RISING + row + col, FALLING + row + 63 - col]
}

fn value(square: Square, weights: &Weights) -> i64 {
    lines(square).iter().map(|&line| i64::from(weights[line])).sum()
}

/// The slack and each row's best value, straight from their definitions.
fn plain_bound(open: &OpenSquares, weights: &Weights) -> (i64, [i64; 64]) {
    let (mut best, mut open_lines) = ([i64::MIN; 64], [false; LINES]);
    for square in squares(open) {
        assert!(open.rows >> square.0 & 1 == 1);
        best[square.0] = best[square.0].max(value(square, weights));
        lines(square).into_iter().for_each(|line| open_lines[line] = true);
    }
    ones(open.cols).for_each(|col| open_lines[COLS + col] = true);
    let mut total = 0;
    for line in open_lines.into_iter().positions(|is_open| is_open) {
        total += i64::from(weights[line]);
        let is_needed = line < RISING && open.cols.count_ones() == open.rows.count_ones();
        assert!(
            is_needed || weights[line] <= 0,
            "a line that may stay empty has a positive weight"
        );
    }
    let slack = ones(open.rows).fold(-total, |slack, row| slack.saturating_add(best[row]));
    (slack, best)
}

pub fn check_slack(open: &OpenSquares, weights: &Weights, slack: i32) {
    let (plain, best) = plain_bound(open, weights);
    let has_an_empty_row = ones(open.rows).any(|row| best[row] == i64::MIN);
    assert!(has_an_empty_row || plain == i64::from(slack), "{plain} is not {slack} on {open:?}");
    REFUTED.set(REFUTED.get() + usize::from(slack < 0));
}

pub fn check_closing(before: &OpenSquares, weights: &Weights, after: &OpenSquares) {
    let (slack, best) = plain_bound(before, weights);
    for (row, col) in
        squares(before).into_iter().filter(|&(row, col)| after.by_col[col] >> row & 1 == 0)
    {
        assert!(best[row] - value((row, col), weights) > slack);
        CLOSED.set(CLOSED.get() + 1);
    }
}

/// That on this thread, the weights have refuted and closed more than these at each level.
pub fn assert_it_proved(at_least: [usize; 2]) {
    let proved = [REFUTED.get(), CLOSED.get()].map(|total| total / simd_levels().len());
    assert!(
        proved[0] > at_least[0] && proved[1] > at_least[1],
        "the cases have become trivial: {proved:?}"
    );
}
