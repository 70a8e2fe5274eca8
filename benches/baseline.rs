//! The plain scalar bitmask searches that the benchmarks compare with.
//!
//! `baseline first N` finds the first solution, and `baseline count N` counts them all with the
//! mirror symmetry. Both print the answer, then the seconds taken.

use std::time::Instant;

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

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let size = args.get(2).and_then(|size| size.parse::<u32>().ok());
    let Some(size @ 1..=32) = size else {
        return eprintln!("usage: baseline first|count N, for N from 1 to 32");
    };
    let all = u32::MAX >> (32 - size);
    let start = Instant::now();
    if args[1] == "first" {
        let mut cols = Vec::new();
        first(all, 0, 0, all, &mut cols);
        println!("{cols:?}");
    } else {
        let (left_half, middle) = ((1 << (size / 2)) - 1, (size % 2) << (size / 2));
        println!("{}", 2 * count(all, 0, 0, left_half) + count(all, 0, 0, middle));
    }
    println!("{}", start.elapsed().as_secs_f64());
}
