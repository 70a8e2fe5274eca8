//! The plain scalar bitmask searches that the benchmarks compare with.
//!
//! `baseline first N` finds the first solution, and `baseline count N` counts them all with the
//! mirror symmetry. `baseline tightest N SQUARE…` counts those of a board that has only these open
//! squares, each as `N * row + col`. Each prints the answer, then the seconds taken.

use std::time::Instant;

use itertools::Itertools;

/// `free` is the unused columns, `open` those of them to try in this row.
fn first(free: u32, rightward: u32, leftward: u32, mut open: u32, cols: &mut Vec<u32>) -> bool {
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let (free, right, left) = (free ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1);
        if free == 0 || first(free, right, left, free & !(right | left), cols) {
            cols.insert(0, queen.trailing_zeros());
            return true;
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
            let (all, mut cols) = (u32::MAX >> (32 - size), Vec::new());
            first(all, 0, 0, all, &mut cols);
            println!("{cols:?}");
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
        _ => return eprintln!("usage: baseline first|count N (to 32), or tightest N SQUARE…"),
    }
    println!("{}", start.elapsed().as_secs_f64());
}
