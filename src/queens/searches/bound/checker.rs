//! In the tests, every proof is checked again here, from the definitions and one square at a time.

use std::cell::Cell;

use itertools::Itertools;

use super::lines::{COLS, FALLING, LINES, RISING};
use super::open::OpenSquares;
use super::quota::Quota;
use super::weights::Weights;
use crate::bits::ones;
use crate::queens::board::square::Square;
use crate::queens::simd_levels;

thread_local! {
    /// The boards that the weights have refuted, and the squares that they have closed.
    static REFUTED: Cell<usize> = const { Cell::new(0) };
    static CLOSED: Cell<usize> = const { Cell::new(0) };
    /// The boards that it took more than one case to refute.
    static SPLIT: Cell<usize> = const { Cell::new(0) };
}

fn squares(open: &OpenSquares) -> impl Iterator<Item = Square> {
    ones(open.cols).flat_map(|col| ones(open.by_col[col]).map(move |row| (row, col)))
}

fn lines((row, col): Square) -> [usize; 3] {
    [COLS + col, RISING + row + col, FALLING + row + 63 - col]
}

/// Whether a square is on the quota's first diagonal, or on a later one of the same family.
fn is_counted(square: Square, quota: &Quota) -> bool {
    let [_, rising, falling] = lines(square);
    quota.first <= if quota.first < FALLING { rising } else { falling }
}

fn value(square: Square, weights: &Weights, quotas: &[Quota]) -> i64 {
    let mut value = lines(square).iter().map(|&line| i64::from(weights[line])).sum();
    for quota in quotas.iter().filter(|quota| is_counted(square, quota)) {
        value += i64::from(quota.bonus);
    }
    value
}

/// The slack and each row's best value, straight from their definitions.
fn plain_bound(open: &OpenSquares, weights: &Weights, quotas: &[Quota]) -> (i64, [i64; 64]) {
    let (mut best, mut open_lines) = ([i64::MIN; 64], [false; LINES]);
    squares(open).for_each(|square| {
        assert!(open.rows >> square.0 & 1 == 1);
        best[square.0] = best[square.0].max(value(square, weights, quotas));
        lines(square).into_iter().for_each(|line| open_lines[line] = true);
    });
    ones(open.cols).for_each(|col| open_lines[COLS + col] = true);
    let weight = |line: usize| i64::from(weights[line]) * i64::from(open_lines[line]);
    let first_optional = if open.cols.count_ones() == open.rows.count_ones() { RISING } else { 0 };
    let greatest = (first_optional..LINES).map(weight).max();
    assert!(greatest <= Some(0), "a line that may stay empty has a positive weight");
    let mut total: i64 = (0..LINES).map(weight).sum();
    for quota in quotas {
        let earned =
            (quota.least..=quota.most).map(|count| i64::from(quota.bonus) * i64::from(count));
        total += earned.min().unwrap();
    }
    let slack = ones(open.rows).fold(-total, |slack, row| slack.saturating_add(best[row]));
    (slack, best)
}

pub fn check_slack(open: &OpenSquares, weights: &Weights, quotas: &[Quota], slack: i32) {
    let (plain, best) = plain_bound(open, weights, quotas);
    let has_an_empty_row = ones(open.rows).any(|row| best[row] == i64::MIN);
    assert!(has_an_empty_row || plain == i64::from(slack), "{plain} is not {slack} on {open:?}");
    REFUTED.set(REFUTED.get() + usize::from(slack < 0));
}

pub fn check_closing(
    before: &OpenSquares,
    weights: &Weights,
    quotas: &[Quota],
    after: &OpenSquares,
) {
    let (slack, best) = plain_bound(before, weights, quotas);
    for (row, col) in squares(before).filter(|&(row, col)| after.by_col[col] >> row & 1 == 0) {
        assert!(best[row] - value((row, col), weights, quotas) > slack);
        CLOSED.set(CLOSED.get() + 1);
    }
}

/// That whatever its counts, a solution would be in a case that is `refuted` or still `live`.
pub fn check_cover<'a>(
    open: &OpenSquares,
    refuted: &'a [Vec<Quota>],
    live: impl IntoIterator<Item = &'a [Quota]>,
) {
    let cases = refuted.iter().map(Vec::as_slice).chain(live).collect_vec();
    assert!(covers(&cases, open.rows.count_ones() as i32, &[]), "{cases:?} miss a count");
    SPLIT.set(SPLIT.get() + usize::from(cases.len() == refuted.len() && cases.len() > 1));
}

/// Whether some case holds for every choice of counts, when all of them hold for those `chosen`.
fn covers(cases: &[&[Quota]], queens: i32, chosen: &[usize]) -> bool {
    let Some(case) = cases.first() else { return false };
    let Some(next) = case.iter().find(|quota| !chosen.contains(&quota.first)) else { return true };
    let holds = |case: &[Quota], count| {
        let mut quotas = case.iter().filter(|quota| quota.first == next.first);
        quotas.all(|quota| (quota.least..=quota.most).contains(&count))
    };
    (0..=queens)
        .map(|count| cases.iter().positions(|case| holds(case, count)).collect_vec())
        .dedup()
        .map(|held| held.into_iter().map(|index| cases[index]).collect_vec())
        .all(|held| covers(&held, queens, &[chosen, &[next.first]].concat()))
}

#[test]
fn a_count_that_no_case_allows_is_noticed() {
    let quota = |first, least, most| Quota { first, least, most, bonus: 0 };
    let covers_up_to = |most| {
        let few = [quota(RISING + 9, 0, 3)];
        let [low, high] = [(0, most), (6, 8)]
            .map(|(least, most)| [quota(RISING + 9, 4, 8), quota(FALLING + 60, least, most)]);
        covers(&[&low, &few, &high], 8, &[])
    };
    assert!(covers_up_to(5) && !covers_up_to(4));
}

/// The boards that it took a split to refute on this thread, since the last call.
pub fn take_splits() -> usize {
    SPLIT.take()
}

/// That on this thread, the weights have refuted and closed more than these at each level.
pub fn assert_it_proved(at_least: [usize; 2]) {
    let proved = [REFUTED.get(), CLOSED.get()].map(|total| total / simd_levels().len());
    assert!(
        proved[0] > at_least[0] && proved[1] > at_least[1],
        "the cases have become trivial: {proved:?}"
    );
}
