//! Counting the solutions that a rotation leaves as they are. They are so few that plain
//! backtracking is quick enough.

use itertools::Itertools;

use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::square::Square;
use crate::queens::board::symmetry::Symmetry;

/// The jobs that count how many solutions each of the three rotations leaves as they are, summed.
/// No reflection leaves any solution as it is.
///
/// A job fixes the columns of the first few queens. The first is in the left half, and stands for
/// her mirror image too. How many are fixed is part of the stored formats.
pub struct Rotations {
    size: usize,
    fixed_queens: u32,
}

impl Rotations {
    /// The jobs of a count by joins, which fix only the top queen.
    pub fn by_top_queen(size: usize) -> Self {
        Self { size, fixed_queens: 1 }
    }

    /// The jobs of a count by colours, which fix more queens on a larger board, to stay short.
    pub fn in_short_jobs(size: usize) -> Self {
        Self { size, fixed_queens: 1 + (size.saturating_sub(20) / 4) as u32 }
    }

    pub fn job_count(&self) -> u64 {
        (self.size / 2 * self.size.pow(self.fixed_queens - 1)) as u64
    }

    pub fn count(&self, job: u64, cancel: &mut CancelToken) -> Result<u128, Halt> {
        let col = |queen| job as usize / self.size.pow(queen) % self.size;
        let cols = (0..self.fixed_queens).rev().map(col).collect_vec();
        let half_turn = Symmetry { transpose: false, flip_rows: true, flip_cols: true };
        let quarter_turn = Symmetry { transpose: true, flip_rows: false, flip_cols: true };
        let by_half_turn = Rotating::new(self.size, half_turn).count(&cols, cancel)?;
        let by_quarter_turn = Rotating::new(self.size, quarter_turn).count(&cols, cancel)?;
        Ok((2 * (by_half_turn + 2 * by_quarter_turn)).into())
    }
}

/// The lines that some queens take.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    cols: u64,
    rising: u64,
    falling: u64,
}

impl Lines {
    fn through((row, col): Square, size: usize) -> Self {
        let falling = 1 << (col + size - 1 - row);
        Self { rows: 1 << row, cols: 1 << col, rising: 1 << (row + col), falling }
    }

    fn with(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            cols: self.cols | other.cols,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    /// The columns that are attacked in a free row.
    fn attacked(self, row: usize, size: usize) -> u64 {
        self.cols | self.rising >> row | self.falling >> (size - 1 - row)
    }
}

/// A board on which queens are placed together with all their images under a rotation.
struct Rotating {
    size: usize,
    /// For each square, the lines of a queen there and of her images.
    orbits: Vec<Lines>,
    /// For each row, the columns from which a queen attacks none of her images.
    peaceful: Vec<u64>,
}

impl Rotating {
    fn new(size: usize, rotation: Symmetry) -> Self {
        let mut board = Self { size, orbits: Vec::new(), peaceful: vec![0; size] };
        for square in (0..size).cartesian_product(0..size) {
            let next =
                |&image: &Square| Some(rotation.apply(image, size)).filter(|&at| at != square);
            let (mut lines, mut is_peaceful) = (Lines::default(), true);
            for (row, col) in std::iter::successors(Some(square), next) {
                is_peaceful &= (lines.rows >> row | lines.attacked(row, size) >> col) & 1 == 0;
                lines = lines.with(Lines::through((row, col), size));
            }
            board.orbits.push(lines);
            board.peaceful[square.0] |= u64::from(is_peaceful) << square.1;
        }
        board
    }

    /// The solutions whose first queens, each in the highest row that is free, are in `cols`.
    fn count(&self, cols: &[usize], cancel: &mut CancelToken) -> Result<u64, Halt> {
        // Only the centre is its own image, so an odd board needs a queen there.
        let centre =
            if self.size % 2 == 1 { self.orbits[self.orbits.len() / 2] } else { Lines::default() };
        self.completions(centre, cols, cancel)
    }

    /// The ways to go on from `taken`, with the next queens in `cols`.
    fn completions(
        &self,
        taken: Lines,
        cols: &[usize],
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        let row = taken.rows.trailing_ones() as usize;
        if row == self.size {
            return Ok(1);
        }
        cancel.poll(1)?;
        let (allowed, rest) = cols.split_first().map_or((!0, cols), |(col, rest)| (1 << col, rest));
        let mut total = 0;
        for col in ones(allowed & self.peaceful[row] & !taken.attacked(row, self.size)) {
            total +=
                self.completions(taken.with(self.orbits[row * self.size + col]), rest, cancel)?;
        }
        Ok(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::run_to_the_end;

    #[test]
    fn rotations_count_the_same_however_many_queens_a_job_fixes() {
        let sum = |jobs: Rotations| {
            (0..jobs.job_count())
                .map(|job| run_to_the_end(|cancel| jobs.count(job, cancel)))
                .sum::<u128>()
        };
        for size in [12, 13, 16] {
            assert_eq!(
                sum(Rotations { size, fixed_queens: 3 }),
                sum(Rotations::by_top_queen(size))
            );
        }
    }
}
