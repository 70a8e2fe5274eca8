//! The colour split against the kernel, and against a plain search of single cells.

use itertools::iproduct;

use super::*;
use crate::bits::ones;
use crate::cancel::run_to_the_end;
use crate::queens::tests::count;
use crate::queens::{Problem, Split, simd_levels, solve};
use crate::random::Random;

/// How tiles are made, the side of one, the capacity of the lists, and the ceiling of a tally.
type Limits = (Tiling, usize, usize, u16);

const CAPACITY: usize = 1 << 20;
const USUAL: Limits = (Tiling::ByKey, 256, CAPACITY, u16::MAX);

fn small(tiling: Tiling, side: usize) -> Limits {
    (tiling, side, CAPACITY, u16::MAX)
}

fn by_kernel(problem: &Problem) -> u128 {
    count(Level::new(), problem, Split::Subtrees)
}

fn by_colours(problem: &Problem, level: Level, (tiling, side, capacity, ceiling): Limits) -> u128 {
    let puzzle = run_to_the_end(|cancel| problem.puzzle(cancel));
    let colours = Colours::with_tiles(&puzzle, problem.is_unique(), tiling, side);
    let mut space = Workspace::new(level, capacity, ceiling).unwrap();
    let jobs = (0..colours.job_count())
        .map(|job| run_to_the_end(|cancel| colours.count(job, &mut space, cancel)));
    let sum: u128 = jobs.sum();
    assert!(sum.is_multiple_of(colours.divisor()));
    sum / colours.divisor()
}

/// Some queens of a solution, and some squares blocked at random.
fn random_problem(size: usize, queens: usize, percent: usize, random: &mut Random) -> Problem {
    let seed = Some(random.below(1000) as u64);
    let solution =
        run_to_the_end(|cancel| solve(&Problem::new(size), seed, cancel)).unwrap_or_default();
    let mut problem = Problem::new(size);
    let squares = solution.iter().enumerate().map(|(row, &col)| (row, col as usize));
    for square in squares.sorted_by_cached_key(|_| random.below(1000)).take(queens) {
        problem.fix(square).unwrap();
    }
    for _ in 0..size * size * percent / 100 {
        problem.block((random.below(size), random.below(size))).unwrap();
    }
    problem
}

fn assert_equals_the_kernel(sizes: RangeInclusive<usize>, limits: &[Limits]) {
    let mut random = Random::new(1);
    for size in sizes {
        let mixes = [(0, 0), (0, 3), (0, 30), (1, 0), (2, 10)];
        let problems =
            mixes.map(|(queens, percent)| random_problem(size, queens, percent, &mut random));
        for (index, problem) in
            problems.into_iter().chain(Problem::new(size).up_to_symmetry()).enumerate()
        {
            let expected = by_kernel(&problem);
            for ((name, level), &limits) in iproduct!(simd_levels(), limits) {
                let found = by_colours(&problem, level, limits);
                assert_eq!(found, expected, "{name} on board {index} of {size}, within {limits:?}");
            }
        }
    }
}

#[test]
fn every_level_counts_what_the_kernel_does() {
    assert_equals_the_kernel(
        2..=12,
        &[USUAL, small(Tiling::ByKey, 1), small(Tiling::ByKey, 3), small(Tiling::ByTrunk, 4)],
    );
    assert_equals_the_kernel(13..=14, &[USUAL, small(Tiling::ByTrunk, 13)]);
}

#[test]
#[ignore = "takes minutes"]
fn every_level_counts_what_the_kernel_does_up_to_18() {
    assert_equals_the_kernel(13..=18, &[USUAL, small(Tiling::ByTrunk, 11)]);
}

#[test]
fn full_lists_and_full_tallies_lose_nothing() {
    for size in 15..=16 {
        let problem = Problem::new(size);
        let found = by_colours(&problem, Level::new(), (Tiling::ByKey, 256, 2048, u16::MAX));
        assert_eq!(found, by_kernel(&problem));
        assert_eq!(by_colours(&problem, Level::new(), (Tiling::ByKey, 256, CAPACITY, 16)), found);
    }
}

#[test]
fn the_widest_boards_with_fixed_queens_count_what_the_kernel_does() {
    let mut random = Random::new(2);
    for size in 24..=32 {
        let problem = random_problem(size, size - 13, 0, &mut random);
        let expected = by_kernel(&problem);
        assert!(expected > 0);
        for (name, level) in simd_levels() {
            assert_eq!(
                by_colours(&problem, level, small(Tiling::ByTrunk, 64)),
                expected,
                "{name} on {size}"
            );
        }
    }
}

/// The placements of one colour on these even and odd rows and columns, by plain backtracking.
fn placements(size: usize, rows: [Set; 2], cols: [Set; 2], colour: usize) -> u128 {
    fn extend(rows: &[(usize, u64)], cols: u64, rising: u64, falling: u64) -> u128 {
        let Some((&(row, open), rest)) = rows.split_first() else { return 1 };
        let safe = open & !cols & !(rising >> row) & !(falling >> (31 - row));
        let below = |col: usize| {
            extend(
                rest,
                cols | 1 << col,
                rising | 1 << (col + row),
                falling | 1 << (col + 31 - row),
            )
        };
        ones(safe).map(below).sum()
    }
    let lines = |set: Set, parity| ones(set.into()).map(move |line| 2 * line + parity);
    let rows = [EVEN, ODD].into_iter().flat_map(|parity| {
        let open =
            lines(cols[parity ^ colour], parity ^ colour).fold(0, |open, col| open | 1 << col);
        lines(rows[parity], parity).map(move |row| (row, open))
    });
    extend(&rows.sorted_by_key(|(row, _)| (2 * row).abs_diff(size)).collect_vec(), 0, 0, 0)
}

#[test]
fn a_cell_of_the_widest_boards_counts_what_a_plain_search_does() {
    let mut random = Random::new(3);
    for size in 24..=32 {
        let puzzle = Puzzle::new(size).unwrap();
        let colours = Colours::new(&puzzle, false, Tiling::ByTrunk);
        let (board, count) = (&colours.board, size / 4);
        let mut draw = |parity| {
            let sets = board.white_rows(parity, count + (1 - parity) * (size % 2)).collect_vec();
            sets[random.below(sets.len())]
        };
        let (rows, even_cols, odd_cols) =
            ([draw(EVEN), draw(ODD)], draw(EVEN), [draw(ODD), draw(ODD)]);
        let others = |sets: [Set; 2]| [EVEN, ODD].map(|parity| sets[parity] ^ board.all(parity));
        let solutions = |&odd: &Set| {
            let cols = [even_cols, odd];
            placements(size, rows, cols, 0) * placements(size, others(rows), others(cols), 1)
        };
        let expected = u128::from(DIVISOR) * odd_cols.iter().map(solutions).sum::<u128>();
        assert!(expected > 0);
        let block = Block {
            orbits: &Orbits::new(board, false),
            rows: [rows[..1].into(), rows[1..].into()],
            odd_cols: &odd_cols,
            ..colours.whole_family(even_cols)
        };
        for (name, level) in simd_levels() {
            let mut space = colours.workspace(level).unwrap();
            assert_eq!(
                run_to_the_end(|cancel| space.count(&block, cancel)),
                expected,
                "{name} on {size}"
            );
        }
    }
}

#[test]
fn tiles_by_trunk_hold_every_set_once_and_need_fewer_trunks() {
    let colours = Colours::new(&Puzzle::new(28).unwrap(), false, Tiling::ByTrunk);
    let (quadrant, sets) = (&colours.board.quadrants[ODD][ODD], &colours.classes[7].rows[ODD]);
    let trunks = |order: &[usize]| {
        let tiles =
            order.chunks(64).map(|tile| tile.iter().map(|&place| sets[place]).collect_vec());
        tiles.map(|tile| trunks::cover(quadrant, &tile).len()).sum::<usize>()
    };
    let (by_key, by_trunk) = (Vec::from_iter(0..sets.len()), order_by_trunks(quadrant, sets, 64));
    assert!(by_trunk.iter().sorted().eq(&by_key));
    assert!(2 * trunks(&by_trunk) < trunks(&by_key), "{}", trunks(&by_trunk));
}

#[test]
fn a_family_of_a_large_board_counts_the_same_by_either_tiling() {
    for size in [24, 25] {
        let sum = |tiling| {
            let colours = Colours::new(&Puzzle::new(size).unwrap(), false, tiling);
            let families = colours.families.iter().tuple_windows();
            let mut jobs =
                families.map(|(this, next)| this.first_job..next.first_job).collect_vec();
            jobs.retain(|jobs| (2..=4).contains(&(jobs.end - jobs.start)));
            let mut space = colours.workspace(Level::new()).unwrap();
            let count = |job| run_to_the_end(|cancel| colours.count(job, &mut space, cancel));
            jobs[jobs.len() / 2].clone().map(count).collect_vec()
        };
        let [by_key, by_trunk] = [Tiling::ByKey, Tiling::ByTrunk].map(sum);
        assert_ne!(by_key, by_trunk);
        assert_eq!(by_key.iter().sum::<u128>(), by_trunk.iter().sum::<u128>());
    }
}
