//! The bound and the symmetries, against searches that have neither.

use itertools::{Itertools, iproduct};

use super::*;
use crate::queens::bound::{self, checker::assert_it_proved};
use crate::queens::random::Random;
use crate::queens::simd_levels;
use crate::queens::tests::solutions_of;
use crate::watch::unwatched;

/// Compares the first `limit` solutions, with the bound always on. Gives their number.
fn assert_the_bound_skips_nothing(puzzle: &Puzzle, limit: usize) -> usize {
    let plain = unwatched(|watch| Backtrack::new(puzzle.try_clone()?, watch));
    let expected = solutions_of(plain, limit);
    for ((name, level), kernel_rows) in simd_levels().into_iter().cartesian_product([1, 6]) {
        let Some(rows) = Rows::of(puzzle).filter(|_| !puzzle.is_contradictory()) else { continue };
        let mut bounded = Ordered::new(level, rows, puzzle.placement().to_vec());
        (bounded.policy.patience, bounded.policy.kernel_rows) = (0, kernel_rows);
        // At one row it stays, and from six it moves as the kernel's work does.
        bounded.policy.kernel_work = if kernel_rows == 1 { 0..=0 } else { 16..=64 };
        assert!(solutions_of(bounded, limit) == expected, "{name}, to {kernel_rows} rows");
    }
    assert!(expected.is_empty() || !bound::refutes(puzzle).unwrap());
    expected.len()
}

fn block_at_random(puzzle: &mut Puzzle, width: usize, percent: usize, random: &mut Random) {
    for square in iproduct!(0..puzzle.height(), 0..width) {
        if random.below(100) < percent && puzzle.queen(square.0).is_none() {
            puzzle.block(square).unwrap();
        }
    }
}

#[test]
fn empty_boards() {
    for size in 2..=25 {
        assert_the_bound_skips_nothing(
            &Puzzle::new(size).unwrap(),
            if size <= 10 { usize::MAX } else { 30 },
        );
    }
    assert_it_proved([170, 1700]);
}

#[test]
fn boards_blocked_until_they_are_barely_possible() {
    let (mut random, mut counts) = (Random::new(1), Vec::new());
    for ((size, percent), _) in iproduct!([(11, 30), (15, 57), (18, 64), (21, 70), (26, 77)], 0..12)
    {
        let mut puzzle = Puzzle::new(size).unwrap();
        block_at_random(&mut puzzle, size, percent, &mut random);
        counts.push(assert_the_bound_skips_nothing(&puzzle, usize::MAX));
    }
    assert!(
        counts.contains(&0) && counts.contains(&1) && counts.iter().sum::<usize>() > 500,
        "{counts:?}"
    );
    assert_it_proved([170, 1700]);
}

#[test]
fn scattered_rows_of_boards_up_to_the_widest() {
    let (mut random, mut solutions) = (Random::new(2), 0);
    for ((size, free), _) in iproduct!([(23, 15), (37, 18), (47, 19), (60, 20), (64, 21)], 0..6) {
        let answer = unwatched(|watch| {
            crate::queens::solve(&Problem::new(size), Some(solutions as u64), watch)
        });
        // The first and the last row stay free, so that the bound has the whole height.
        let mut fixed =
            answer.unwrap().into_iter().enumerate().skip(1).take(size - 2).collect_vec();
        (2..free).for_each(|_| _ = fixed.swap_remove(random.below(fixed.len())));
        let mut puzzle = Puzzle::new(size).unwrap();
        fixed.into_iter().for_each(|(row, col)| puzzle.fix((row, col as usize)));
        solutions += assert_the_bound_skips_nothing(&puzzle, 300);
    }
    assert!(solutions > 500);
    assert_it_proved([170, 1700]);
}

#[test]
fn boards_with_columns_to_spare() {
    let (mut random, mut solutions) = (Random::new(3), 0);
    for ((height, width, percent), _) in
        iproduct!([(13, 14, 52), (17, 19, 68), (20, 64, 92)], 0..10)
    {
        let mut puzzle = Puzzle::rectangle(height, width).unwrap();
        block_at_random(&mut puzzle, width, percent, &mut random);
        solutions += assert_the_bound_skips_nothing(&puzzle, 300);
    }
    assert!(solutions > 500);
    assert_it_proved([20, 200]);
}

#[test]
fn symmetry_changes_nothing_but_the_time() {
    for (size, unique) in iproduct!(4..=14, [false, true]) {
        let (puzzle, mut filter) =
            (Puzzle::new(size).unwrap(), LeastImage::new(size, &Symmetry::ALL).unwrap());
        let plain = Ordered::new(Level::new(), Rows::of(&puzzle).unwrap(), vec![0; size]);
        let mut expected = solutions_of(plain, usize::MAX);
        expected.retain(|solution| !unique || filter.accepts(solution));
        for (name, level) in simd_levels() {
            let (mut search, mut found) = (Symmetric::new(level, size, unique), Vec::new());
            // A watch that always says stop shows that the search can go on after any halt.
            let mut cells = Vec::new();
            while search.fill(&mut cells, 100, &mut Watch::new(&mut || true)).is_err()
                || !cells.is_empty()
            {
                found.append(&mut cells);
            }
            assert!(found == expected.concat(), "{name} on {size}, {unique}");
        }
    }
}
