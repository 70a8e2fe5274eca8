//! The join at its plainest: no quadrants, symmetries, splitting or vectors.

use itertools::{Itertools, iproduct};

use super::Joins;
use crate::cancel::run_to_the_end;
use crate::queens::simd_levels;

/// Every peaceful placement in some `rows`, as the bits of its columns and of its diagonals.
fn halves(rows: std::ops::Range<usize>, size: usize) -> Vec<(u64, u64)> {
    rows.fold(vec![(0, 0)], |above, row| {
        let queens = (0..size).map(|col| (1 << col, 1 << (row + col) | 1 << (48 + row - col)));
        let fitting = iproduct!(above, queens).filter(|(a, b)| a.0 & b.0 == 0 && a.1 & b.1 == 0);
        fitting.map(|(a, b)| (a.0 | b.0, a.1 | b.1)).collect()
    })
}

fn plain_join(size: usize) -> usize {
    let lower = halves(size / 2..size, size).into_iter().into_group_map();
    let partners = |(cols, upper): (u64, u64)| {
        let others = lower.get(&(cols ^ ((1 << size) - 1))).into_iter().flatten();
        others.filter(|&lower| upper & lower == 0).count()
    };
    halves(0..size / 2, size).into_iter().map(partners).sum()
}

#[test]
fn every_level_counts_what_the_plain_join_does() {
    for (size, (name, level)) in iproduct!(4..=12, simd_levels().into_iter().collect_vec()) {
        let joins = Joins::new(size, false);
        let mut space = joins.workspace(level).unwrap();
        let jobs = (0..joins.job_count())
            .map(|job| run_to_the_end(|cancel| joins.count(job, &mut space, cancel)));
        assert_eq!(jobs.sum::<u128>(), plain_join(size) as u128, "{name} on {size}");
    }
}
