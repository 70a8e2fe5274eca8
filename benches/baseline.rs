//! The plain scalar bitmask searches that the benchmarks compare with.
//!
//! | command | finds |
//! |---|---|
//! | `first N` | the first solution |
//! | `first N SQUARE…` | the first solution that keeps to these squares, or `[]` |
//! | `list N LIMIT COL…` | the number of solutions below a prefix, from the first, up to a limit |
//! | `count N` | the number of solutions, with the mirror symmetry |
//! | `tightest N SQUARE…` | the number of solutions that keep to these squares |
//!
//! A square is `N * row + col`. Each command prints its answer, and then the seconds taken.

use std::time::Instant;

use itertools::Itertools;

/// Backtracks from the top, until `visit` gives true for a solution. `free` is the unused columns.
fn search(
    free: u32,
    [rightward, leftward]: [u32; 2],
    cols: &mut Vec<u32>,
    visit: &mut impl FnMut(&[u32]) -> bool,
) -> bool {
    let mut open = free & !(rightward | leftward);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        cols.push(queen.trailing_zeros());
        if search(free ^ queen, [(rightward | queen) << 1, (leftward | queen) >> 1], cols, visit) {
            return true;
        }
        cols.pop();
    }
    free == 0 && visit(cols)
}

/// The same on a board of any size, with a list of the open columns of each row. `taken` is for the
/// columns and the two kinds of diagonal.
fn first_on(open: &[Vec<usize>], taken: &mut [[bool; 3]], cols: &mut Vec<usize>) -> bool {
    let row = cols.len();
    let Some(candidates) = open.get(row) else { return true };
    for &col in candidates {
        let lines = [col, col + row, col + open.len() - row];
        if !(taken[lines[0]][0] | taken[lines[1]][1] | taken[lines[2]][2]) {
            (0..3).for_each(|kind| taken[lines[kind]][kind] = true);
            cols.push(col);
            if first_on(open, taken, cols) {
                return true;
            }
            cols.pop();
            (0..3).for_each(|kind| taken[lines[kind]][kind] = false);
        }
    }
    false
}

fn count(free: u32, rightward: u32, leftward: u32, mut open: u32) -> u64 {
    let mut total = u64::from(free == 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let (free, right, left) = (free ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1);
        total += count(free, right, left, free & !(right | left));
    }
    total
}

/// For each free row and column, the columns of every free row that a queen there attacks.
type Attacks = [Vec<Vec<u64>>];

/// Always fills the row that has the fewest open squares. Each is its index, and those squares.
fn count_tightest(rows: &[(usize, u64)], attacks: &Attacks, stack: &mut [(usize, u64)]) -> u64 {
    let Some(&(row, mut open)) = rows.iter().min_by_key(|(_, open)| open.count_ones()) else {
        return 1;
    };
    let (mut total, (rest, stack)) = (0, stack.split_at_mut(rows.len() - 1));
    while open != 0 {
        let attacked = &attacks[row][open.trailing_zeros() as usize];
        open &= open - 1;
        let others = rows.iter().filter(|&&(other, _)| other != row);
        let is_possible = others.zip(&mut *rest).all(|(&(other, open), child)| {
            *child = (other, open & !attacked[other]);
            child.1 != 0
        });
        if is_possible {
            total += count_tightest(rest, attacks, stack);
        }
    }
    total
}

/// Numbers the rows and the columns that have any of some `squares`: at most 64 of each.
fn count_squares(squares: &[(u64, u64)]) -> u64 {
    let rows = squares.iter().map(|square| square.0).sorted().dedup().collect_vec();
    let cols = squares.iter().map(|square| square.1).sorted().dedup().collect_vec();
    let bit = |col: u64| cols.binary_search(&col).map_or(0, |place| 1_u64 << place);
    let mut open = Vec::from_iter((0..rows.len()).map(|row| (row, 0)));
    let mut attacks = vec![vec![vec![]; cols.len()]; rows.len()];
    for &(row, col) in squares {
        let place = rows.partition_point(|&above| above < row);
        let distances = rows.iter().map(|other| other.abs_diff(row));
        open[place].1 |= bit(col);
        attacks[place][bit(col).trailing_zeros() as usize] =
            distances.map(|by| bit(col) | bit(col + by) | bit(col.wrapping_sub(by))).collect();
    }
    count_tightest(&open, &attacks, &mut [(0, 0); 64 * 32])
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let numbers: Vec<u64> = args.iter().filter_map(|number| number.parse().ok()).collect();
    let start = Instant::now();
    match (args.first().map(String::as_str), &numbers[..]) {
        (Some("first"), &[size @ 1..=32]) => {
            let mut cols = Vec::new();
            search(u32::MAX >> (32 - size), [0, 0], &mut cols, &mut |_| true);
            println!("{cols:?}");
        }
        (Some("first"), &[size, ref squares @ ..]) => {
            let (mut open, mut cols) = (vec![vec![]; size as usize], Vec::new());
            for square in squares.iter().sorted() {
                open[(square / size) as usize].push((square % size) as usize);
            }
            first_on(&open, &mut vec![[false; 3]; 2 * open.len()], &mut cols);
            println!("{cols:?}");
        }
        (Some("list"), &[size @ 1..=32, limit, ref prefix @ ..]) => {
            let (mut free, [mut right, mut left], mut total) = (u32::MAX >> (32 - size), [0, 0], 0);
            for queen in prefix.iter().map(|col| 1 << col) {
                (free, right, left) = (free ^ queen, (right | queen) << 1, (left | queen) >> 1);
            }
            search(free, [right, left], &mut Vec::new(), &mut |cols| {
                std::hint::black_box(cols);
                total += 1;
                total == limit
            });
            println!("{total}");
        }
        (Some("count"), &[size @ 1..=32]) => {
            let all = u32::MAX >> (32 - size);
            let (left_half, middle) = ((1 << (size / 2)) - 1, (size as u32 % 2) << (size / 2));
            println!("{}", 2 * count(all, 0, 0, left_half) + count(all, 0, 0, middle));
        }
        (Some("tightest"), [size, squares @ ..]) => {
            let squares = squares.iter().map(|square| (square / size, square % size));
            println!("{}", count_squares(&squares.collect_vec()));
        }
        _ => return eprintln!("the commands are at the top of benches/baseline.rs"),
    }
    println!("{}", start.elapsed().as_secs_f64());
}
