//! Every instruction-set level that the CPU has, against a naive search.

pub mod backtrack;

use std::collections::HashSet;

use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::*;
use crate::cancel::{CancelToken, Halt, run_to_the_end};
use crate::queens::searches::tightest::Tightest;
use crate::queens::tests::backtrack::{backtrack, plain_solutions};
use crate::random::Random;

/// A puzzle written out in full, for the naive search.
#[derive(Debug)]
struct Case {
    size: usize,
    fixed: Vec<Square>,
    blocked: HashSet<Square>,
}

impl Case {
    fn empty(size: usize) -> Self {
        Self { size, fixed: vec![], blocked: HashSet::new() }
    }

    /// A known solution with some rows emptied and some other squares blocked.
    fn random(seed: u64, size: usize, free_rows: usize) -> Self {
        // Doubling solves the sizes that are prime to 6; emptied rows leave gaps between rows.
        assert!(size % 6 == 1 || size % 6 == 5);
        let mut random = Random::new(seed);
        let mut below = |limit| random.below(limit);
        let mut fixed: Vec<Square> = (0..size).map(|row| (row, 2 * row % size)).collect();
        for _ in 0..free_rows {
            fixed.swap_remove(below(fixed.len()));
        }
        let blocked = (0..below(size)).map(|_| (below(size), below(size))).collect();
        Self { size, fixed, blocked }
    }

    fn problem(&self) -> Problem {
        let mut problem = Problem::new(self.size);
        self.fixed.iter().for_each(|&square| problem.fix(square).unwrap());
        self.blocked.iter().for_each(|&square| problem.block(square).unwrap());
        problem
    }

    /// The columns of each row that are not blocked, and that no fixed queen attacks.
    fn open(&self) -> Vec<Vec<usize>> {
        let agree = |(row, col): Square, other: Square| {
            let (down, across) = (row.abs_diff(other.0), col.abs_diff(other.1));
            (row, col) == other || (down != 0 && across != 0 && down != across)
        };
        let is_open = |square| {
            !self.blocked.contains(&square) && self.fixed.iter().all(|&queen| agree(square, queen))
        };
        let open = |row| (0..self.size).filter(|&col| is_open((row, col))).collect();
        (0..self.size).map(open).collect()
    }

    fn naive(&self) -> Vec<Vec<u32>> {
        run_to_the_end(|cancel| Ok(backtrack(&self.open(), usize::MAX, cancel).0))
    }
}

/// Empty boards, and constrained ones for each lane width and for the general path.
fn cases() -> impl Iterator<Item = Case> {
    let shapes =
        [(5, 0), (7, 1), (11, 9), (13, 10), (23, 13), (31, 15), (47, 17), (61, 19), (97, 20)];
    let constrained = shapes
        .into_iter()
        .flat_map(|(size, free)| (0..6).map(move |seed| Case::random(seed, size, free)));
    (0..=11).map(Case::empty).chain(constrained)
}

fn take(mut solutions: Solutions, limit: usize) -> Vec<Vec<u32>> {
    let next = || Some(run_to_the_end(|cancel| solutions.next_batch(1, cancel)));
    std::iter::from_fn(next).take_while(|solution| !solution.is_empty()).take(limit).collect()
}

pub fn count(level: Level, problem: &Problem, split: Split) -> u128 {
    let jobs = run_to_the_end(|cancel| Jobs::new(problem, split, cancel)).unwrap();
    let count = ThreadedCount::new(&jobs, 0..jobs.job_count());
    let sum = run_to_the_end(|cancel| count.run(Some(3), level, cancel));
    assert!(sum.is_multiple_of(jobs.divisor()));
    sum / jobs.divisor()
}

#[test]
fn every_level_lists_and_counts_what_the_naive_search_does() {
    let mut solutions = 0;
    for case in cases() {
        let expected = case.naive();
        solutions += expected.len();
        for (name, level) in simd_levels() {
            let found = take(
                run_to_the_end(|cancel| Solutions::of(level, &case.problem(), cancel)),
                usize::MAX,
            );
            assert_eq!(found, expected, "{name} on {case:?}");
            for split in [Split::Subtrees, Split::Whole, Split::Shares] {
                let found = count(level, &case.problem(), split);
                assert_eq!(found, expected.len() as u128, "{name}, {split:?}");
            }
        }
    }
    assert!(solutions > 4000, "the cases have become trivial");
}

#[test]
fn every_level_agrees_with_the_general_path_when_subtrees_overflow() {
    // Spare columns make solutions so dense that the first subtrees must be abandoned.
    for (height, width) in [(9, 16), (12, 30), (30, 64), (1, 64), (2, 17)] {
        let puzzle = Puzzle::rectangle(height, width).unwrap();
        let expected = plain_solutions(&puzzle, 50_000);
        for (name, level) in simd_levels() {
            let found = take(
                run_to_the_end(|cancel| Solutions::new(level, puzzle.try_clone()?, cancel)),
                50_000,
            );
            assert!(found == expected, "{name} on {height} by {width}");
        }
    }
}

#[test]
fn reasoning_changes_nothing_but_the_time() {
    let shapes = [(31, 24), (47, 30), (61, 24), (67, 28), (97, 25), (101, 30)];
    let mut solutions = 0;
    for ((size, free), seed) in iproduct!(shapes, 0..3) {
        let case = Case { blocked: HashSet::new(), ..Case::random(seed, size, free) };
        // The plain search is slow, so it gets a limited number of steps.
        let (problem, mut questions) = (case.problem(), 0..1000);
        let mut is_over = || questions.next().is_none();
        let (expected, is_finished) =
            backtrack(&case.open(), usize::MAX, &mut CancelToken::new(&mut is_over));
        let limit = expected.len() + usize::from(is_finished);
        let found =
            take(run_to_the_end(|cancel| Solutions::of(Level::new(), &problem, cancel)), limit);
        assert!(found == expected, "seed {seed} on {size}");
        if is_finished {
            assert_eq!(count(Level::new(), &problem, Split::Whole), expected.len() as u128);
        }
        solutions += expected.len();
    }
    assert!(solutions > 500, "the cases have become trivial");
}

#[test]
fn every_level_counts_by_edge_classes() {
    // OEIS A000170 and A002562.
    for (size, total, unique) in [(13, 73_712, 9_233), (14, 365_596, 45_752)] {
        for (name, level) in simd_levels() {
            let counts = [Problem::new(size), Problem::new(size).up_to_symmetry().unwrap()]
                .map(|problem| count(level, &problem, Split::Subtrees));
            assert_eq!(counts, [total, unique], "{name}");
        }
    }
}

#[test]
fn every_level_counts_by_joins_what_the_kernel_does() {
    for (size, unique) in iproduct!(4..=15, [false, true]) {
        let problem = Problem::new(size);
        let problem = if unique { problem.up_to_symmetry().unwrap() } else { problem };
        let expected = count(Level::new(), &problem, Split::Subtrees);
        for (name, level) in simd_levels() {
            assert_eq!(
                count(level, &problem, Split::Joins),
                expected,
                "{name} on {size}, {unique}"
            );
        }
    }
}

#[test]
fn every_level_counts_by_constrained_joins_and_by_shares_what_the_kernel_does() {
    let (mut random, mut counts) = (Random::new(1), Vec::new());
    for (size, queens, percent, _) in iproduct!(4..=14, 0..=3, [1, 10, 40], 0..2) {
        let mut square = || (random.below(size), random.below(size));
        let fixed = (0..queens).map(|_| square()).collect();
        let blocked = (0..=size * size * percent / 100).map(|_| square()).collect();
        let case = Case { size, fixed, blocked };
        let expected = count(Level::new(), &case.problem(), Split::Subtrees);
        for (name, level) in simd_levels() {
            for split in [Split::ConstrainedJoins, Split::Shares] {
                assert_eq!(count(level, &case.problem(), split), expected, "{name} on {case:?}");
            }
        }
        counts.push(expected);
    }
    assert!(counts.contains(&0) && counts.iter().filter(|&&count| count > 0).count() > 90);
}

#[test]
fn shares_add_up_however_many_there_are() {
    let mut solutions = 0;
    for ((size, free), seed) in iproduct!([(13, 12), (23, 16), (97, 22)], 0..3) {
        let problem = Case::random(seed, size, free).problem();
        let puzzle = run_to_the_end(|cancel| problem.puzzle(cancel));
        let expected = plain_solutions(&puzzle, usize::MAX).len() as u128;
        let lines = [puzzle.free_rows().collect_vec(), puzzle.free_cols().collect_vec()];
        let board =
            run_to_the_end(|cancel| Tightest::of(&puzzle, [&lines[0], &lines[1]], 0, cancel));
        let Some(board) = board.filter(|_| expected > 0) else { continue };
        for ((name, level), halvings) in iproduct!(simd_levels(), [0, 1, 4, 9]) {
            let share = |job| run_to_the_end(|cancel| board.count((job, halvings), level, cancel));
            assert_eq!((0..1 << halvings).map(share).sum::<u128>(), expected, "{name} on {size}");
        }
        solutions += expected;
    }
    assert!(solutions > 4000, "{solutions}");
}

#[test]
fn solve_finds_a_solution_exactly_when_the_naive_search_does() {
    for case in cases() {
        let expected = case.naive();
        for seed in [None, Some(1)] {
            let found = run_to_the_end(|cancel| solve(&case.problem(), seed, cancel));
            assert!(found.map_or(expected.is_empty(), |cols| expected.contains(&cols)), "{case:?}");
        }
    }
}

#[test]
fn cancellation_stops_narrow_and_wide_boards() {
    for size in [62, 500] {
        let mut solutions =
            run_to_the_end(|cancel| Solutions::of(Level::new(), &Problem::new(size), cancel));
        assert_eq!(
            solutions.next_batch(1, &mut CancelToken::new(&mut || true)),
            Err(Halt::Cancelled)
        );
    }
}
