//! The bound and the symmetries, against searches that have neither.

use itertools::{Itertools, iproduct};

use super::choice::Strategy;
use super::ordered::KernelWalk;
use super::prefix::PrefixWalk;
use super::subtree::SubtreeLister;
use super::*;
use crate::cancel::run_to_the_end;
use crate::queens::board::rows::Rows;
use crate::queens::board::square::Square;
use crate::queens::searches::bound::{
    self, Bound, Rate,
    checker::{assert_it_proved, take_splits},
};
use crate::queens::simd_levels;
use crate::queens::tests::backtrack::plain_solutions;
use crate::random::Random;

/// Such shares of the work that quick cases, or branching, get a try every few nodes.
const EAGER: [f64; 2] = [2.5, 62.5];

/// A walk that is under the bound from the start. At one row the hand-over to the kernel stays, and
/// from more it moves as the kernel's work does.
fn bounded(
    level: Level,
    puzzle: &Puzzle,
    kernel_rows: usize,
    shares: [f64; 2],
) -> Option<KernelWalk> {
    let rows = Rows::of(puzzle).filter(|_| !puzzle.is_contradictory())?;
    let mut bound = Bound::new(level, &rows).unwrap();
    bound.policy.kernel_rows = kernel_rows;
    bound.policy.kernel_work = if kernel_rows == 1 { 0..=0 } else { 16..=64 };
    [bound.policy.cases, bound.policy.branching] = shares.map(Rate::steady);
    let mut walk = KernelWalk::new(level, rows, puzzle.placement().to_vec());
    (walk.patience, walk.bound) = (0, Some(bound));
    Some(walk)
}

/// The first `limit` solutions of a `fill` that adds one at each call, until there are no more.
fn listed(limit: usize, mut fill: impl FnMut(&mut Vec<u32>)) -> Vec<Vec<u32>> {
    let next = || {
        let mut cells = Vec::new();
        fill(&mut cells);
        Some(cells).filter(|cells| !cells.is_empty())
    };
    std::iter::from_fn(next).take(limit).collect()
}

fn solutions_of(mut walk: impl Walk, limit: usize) -> Vec<Vec<u32>> {
    listed(limit, |cells| run_to_the_end(|cancel| walk.fill(cells, 1, None, cancel)))
}

fn prefix_walk(level: Level, puzzle: &Puzzle, strategy: Strategy) -> PrefixWalk {
    run_to_the_end(|cancel| PrefixWalk::new(level, puzzle.try_clone()?, strategy, cancel))
}

/// Compares the first `limit` solutions of each strategy, at every level.
fn assert_the_strategies_list(puzzle: &Puzzle, limit: usize, expected: &[Vec<u32>]) {
    for ((name, level), strategy) in
        iproduct!(simd_levels(), [Strategy::InOrder, Strategy::Sorting])
    {
        let found = solutions_of(prefix_walk(level, puzzle, strategy), limit);
        assert!(found == expected, "{strategy:?} with {name} on {} rows", puzzle.height());
    }
}

/// Compares the first `limit` solutions, with the bound always on and with each
/// strategy. Gives their number.
fn assert_the_bound_skips_nothing(puzzle: &Puzzle, limit: usize) -> usize {
    let expected = plain_solutions(puzzle, limit);
    for ((name, level), kernel_rows) in iproduct!(simd_levels(), [1, 6]) {
        let Some(walk) = bounded(level, puzzle, kernel_rows, [0.0; 2]) else { continue };
        assert!(solutions_of(walk, limit) == expected, "{name}, to {kernel_rows} rows");
    }
    assert_the_strategies_list(puzzle, limit, &expected);
    // Checking the cases is slow, so here they get one level and the first few solutions.
    if let Some(walk) = bounded(Level::new(), puzzle, 6, EAGER.map(|work| work / 2.0)) {
        assert!(solutions_of(walk, 10) == expected[..expected.len().min(10)], "with cases");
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
        let answer = run_to_the_end(|cancel| {
            crate::queens::solve(&Problem::new(size), Some(solutions as u64), cancel)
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
fn cases_change_no_listing_below_a_greedy_prefix() {
    let mut random = Random::new(4);
    let puzzles = iproduct!([(18, 13), (20, 14), (28, 14), (40, 15)], [0, 4]).map(
        |((size, free), percent)| {
            let mut puzzle = Puzzle::new(size).unwrap();
            let prefix = first_solution(Level::new(), size).into_iter().take(size - free);
            prefix.enumerate().for_each(|(row, col)| puzzle.fix((row, col as usize)));
            block_at_random(&mut puzzle, size, percent, &mut random);
            (plain_solutions(&puzzle, usize::MAX), puzzle)
        },
    );
    let puzzles = puzzles.collect_vec();
    assert!(puzzles.iter().map(|(solutions, _)| solutions.len()).sum::<usize>() > 10);
    take_splits();
    for ((name, level), shares) in iproduct!(simd_levels(), [[EAGER[0], 0.0], [0.0, EAGER[1]]]) {
        for (expected, puzzle) in &puzzles {
            let walk = bounded(level, puzzle, 1, shares).unwrap();
            assert!(solutions_of(walk, usize::MAX) == *expected, "{name}, {shares:?}");
        }
        let splits = take_splits();
        assert!(splits > 100, "{name}, {shares:?} refuted only {splits} boards by a split");
    }
}

fn first_solution(level: Level, size: usize) -> Vec<u32> {
    let search = |cancel: &mut CancelToken| {
        Solutions::new(level, Puzzle::new(size)?, cancel)?.next_batch(1, cancel)
    };
    run_to_the_end(search)
}

#[test]
fn every_level_proves_the_same_first_solutions() {
    for size in [40, 42, 50] {
        let firsts = simd_levels().into_iter().map(|(_, level)| first_solution(level, size));
        assert_eq!(firsts.dedup().exactly_one().unwrap().len(), size);
        assert!(take_splits() > 0);
    }
}

/// No plain search gets this far, but the checker sees every proof on the way.
#[test]
#[ignore = "takes five minutes in a release build"]
fn first_solutions_of_the_hardest_sizes_are_proved() {
    for size in [48, 62, 68, 70, 72, 66, 58, 64] {
        println!("{size}: {:?}", first_solution(Level::new(), size));
        assert!(take_splits() > 0);
    }
}

/// The first `limit` solutions, from calls that are each cancelled one poll later than the last.
fn listed_between_halts(walk: &mut impl Walk, limit: usize) -> Vec<Vec<u32>> {
    listed(limit, |cells| {
        (0..).find(|&patience| {
            let mut questions = 0..patience;
            walk.fill(cells, 1, None, &mut CancelToken::new(&mut || questions.next().is_none()))
                .is_ok()
        });
    })
}

#[test]
fn a_walk_that_is_stopped_while_it_branches_loses_nothing() {
    let puzzle = Puzzle::new(22).unwrap();
    let mut walk = bounded(Level::new(), &puzzle, 1, [0.0, EAGER[1]]).unwrap();
    assert_eq!(listed_between_halts(&mut walk, 3), plain_solutions(&puzzle, 3));
}

#[test]
fn a_search_that_is_stopped_again_and_again_lists_a_sparse_board_whole() {
    let (mut random, mut solutions) = (Random::new(6), 0);
    for seed in 0..12 {
        let answer =
            run_to_the_end(|cancel| crate::queens::solve(&Problem::new(28), Some(seed), cancel));
        let mut puzzle = Puzzle::new(28).unwrap();
        for (row, kept) in answer.unwrap().into_iter().enumerate() {
            let percent = [92, 55][row % 2];
            for col in (0..28).filter(|&col| col != kept as usize && random.below(100) < percent) {
                puzzle.block((row, col)).unwrap();
            }
        }
        let kernel = KernelWalk::new(Level::new(), Rows::of(&puzzle).unwrap(), vec![0; 28]);
        let expected = solutions_of(kernel, usize::MAX);
        let mut sorting = prefix_walk(Level::new(), &puzzle, Strategy::Sorting);
        assert!(listed_between_halts(&mut sorting, usize::MAX) == expected, "seed {seed}");
        for choice in [Choice::Open, Choice::Crowded, Choice::Wide] {
            let found = listed_between_halts(&mut impatient(&puzzle, choice), usize::MAX);
            assert!(found == expected, "seed {seed}, taking turns");
        }
        solutions += expected.len();
    }
    assert!(solutions > 200, "{solutions}");
}

#[test]
fn boards_wider_than_a_word() {
    let (mut random, mut solutions) = (Random::new(5), 0);
    for (size, seed) in iproduct!([65, 70, 90, 130], 0..4) {
        let answer =
            run_to_the_end(|cancel| crate::queens::solve(&Problem::new(size), Some(seed), cancel));
        // The top row is free, and so are some that fit in a word without it.
        let mut squares =
            answer.unwrap().into_iter().map(|col| col as usize).enumerate().collect_vec();
        squares.remove(0);
        for _ in 0..16 {
            let fits = |&(row, col): &Square| row >= size - 64 && col >= size - 64;
            let candidates = squares.iter().positions(fits).collect_vec();
            squares.swap_remove(candidates[random.below(candidates.len())]);
        }
        let mut puzzle = Puzzle::new(size).unwrap();
        squares.into_iter().for_each(|square| puzzle.fix(square));
        let expected = plain_solutions(&puzzle, usize::MAX);
        assert_the_strategies_list(&puzzle, usize::MAX, &expected);
        solutions += expected.len();
    }
    assert!(solutions > 100, "{solutions}");
}

#[test]
fn a_board_with_too_many_solutions_to_sort_at_once_is_listed_in_parts() {
    let mut random = Random::new(7);
    for (height, width, percent) in
        [(13, 13, 2), (14, 14, 8), (11, 70, 50), (2, 3000, 0), (1, 70_000, 0)]
    {
        let mut puzzle = Puzzle::rectangle(height, width).unwrap();
        block_at_random(&mut puzzle, width, percent, &mut random);
        let expected = plain_solutions(&puzzle, 100_000);
        assert!(expected.len() > 40_000);
        assert_the_strategies_list(&puzzle, 100_000, &expected);
    }
}

/// Two walks that take turns from the first step on.
fn impatient(puzzle: &Puzzle, choice: Choice) -> Turns {
    let mut turns =
        run_to_the_end(|cancel| Turns::new(Level::new(), puzzle.try_clone()?, choice, cancel));
    turns.patience = 0.0;
    turns
}

#[test]
fn walks_that_take_turns_give_each_solution_once() {
    let (mut random, mut solutions) = (Random::new(8), 0);
    let shapes = [(12, 12, 10), (16, 16, 45), (22, 22, 68), (9, 70, 88), (3, 3, 0)];
    for ((height, width, percent), _) in iproduct!(shapes, 0..3) {
        let mut puzzle = Puzzle::rectangle(height, width).unwrap();
        block_at_random(&mut puzzle, width, percent, &mut random);
        let expected = plain_solutions(&puzzle, 20_000);
        for choice in [Choice::Open, Choice::Crowded, Choice::Wide] {
            assert!(solutions_of(impatient(&puzzle, choice), 20_000) == expected, "{height} rows");
        }
        solutions += expected.len();
    }
    assert!(solutions > 50_000, "{solutions}");
}

#[test]
fn every_turn_of_a_subtree_lists_the_same_solutions() {
    let (mut random, mut turns) = (Random::new(9), 0);
    for (size, free, spare) in iproduct!([14, 24, 40, 60], [1, 7, 11], [0, 1]) {
        let answer =
            run_to_the_end(|cancel| crate::queens::solve(&Problem::new(size), Some(1), cancel));
        let queens =
            answer.unwrap().into_iter().enumerate().sorted_by_cached_key(|_| random.below(1000));
        let mut puzzle = Puzzle::rectangle(size, size + spare).unwrap();
        queens.skip(free).for_each(|(row, col)| puzzle.fix((row, col as usize)));
        let rows = Rows::of(&puzzle).unwrap();
        let subtree = rows.below(0, rows.root());
        let bottom_up = |solution: Vec<u32>| {
            Vec::from_iter(
                rows.rows
                    .iter()
                    .rev()
                    .map(|row| solution[row.index as usize] - rows.first_col as u32),
            )
        };
        let expected =
            plain_solutions(&puzzle, usize::MAX).into_iter().map(bottom_up).collect_vec();
        for ((name, level), turn) in iproduct!(simd_levels(), Symmetry::sides_up()) {
            let mut lister = SubtreeLister::new(level);
            lister.turner.turn = turn;
            assert!(lister.search(&subtree).unwrap().is_some());
            let next = || lister.is_ready().then(|| lister.take().take(free).collect_vec());
            assert!(
                std::iter::from_fn(next).eq(expected.iter().cloned()),
                "{name}, {turn:?} on {size}"
            );
            turns += usize::from(turn.transpose && subtree.turned(turn).is_some());
        }
    }
    assert!(turns >= 24, "{turns}");
}

#[test]
fn symmetry_changes_nothing_but_the_time() {
    for (size, unique) in iproduct!(4..=14, [false, true]) {
        let (puzzle, mut filter) =
            (Puzzle::new(size).unwrap(), LeastImage::new(size, &Symmetry::ALL).unwrap());
        let plain = KernelWalk::new(Level::new(), Rows::of(&puzzle).unwrap(), vec![0; size]);
        let mut expected = solutions_of(plain, usize::MAX);
        expected.retain(|solution| !unique || filter.accepts(solution));
        for (name, level) in simd_levels() {
            let (mut search, mut found) = (Symmetric::new(level, size, unique), Vec::new());
            // A token that is always cancelled shows that the search can go on after any halt.
            let mut cells = Vec::new();
            while search.fill(&mut cells, 100, &mut CancelToken::new(&mut || true)).is_err()
                || !cells.is_empty()
            {
                found.append(&mut cells);
            }
            assert!(found == expected.concat(), "{name} on {size}, {unique}");
        }
    }
}
