//! Counting the solutions that a rotation leaves as they are. They are few, so backtracking does.

use itertools::Itertools;

use crate::bits::ones;
use crate::queens::puzzle::Square;
use crate::queens::symmetry::Symmetry;
use crate::watch::{Halt, Watch};

/// How many solutions each of the three rotations leaves as they are, summed, among those whose
/// top queen is in a column of the left half or in its mirror image. No reflection leaves any.
pub fn fixed_solutions(size: usize, col: usize, watch: &mut Watch) -> Result<u128, Halt> {
    let half_turn = Symmetry { transpose: false, flip_rows: true, flip_cols: true };
    let quarter_turn = Symmetry { transpose: true, flip_rows: false, flip_cols: true };
    let by_half_turn = Rotating::new(size, half_turn).count(col, watch)?;
    let by_quarter_turn = Rotating::new(size, quarter_turn).count(col, watch)?;
    Ok((2 * (by_half_turn + 2 * by_quarter_turn)).into())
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

    /// The solutions whose top queen is in `col`.
    fn count(&self, col: usize, watch: &mut Watch) -> Result<u64, Halt> {
        // Only the centre is its own image, so an odd board needs a queen there.
        let centre =
            if self.size % 2 == 1 { self.orbits[self.orbits.len() / 2] } else { Lines::default() };
        self.completions(centre, 1 << col, watch)
    }

    /// The ways to go on from `taken`, with the next queen in one of `cols`.
    fn completions(&self, taken: Lines, cols: u64, watch: &mut Watch) -> Result<u64, Halt> {
        let row = taken.rows.trailing_ones() as usize;
        if row == self.size {
            return Ok(1);
        }
        watch.spend(1)?;
        let mut total = 0;
        for col in ones(cols & self.peaceful[row] & !taken.attacked(row, self.size)) {
            total +=
                self.completions(taken.with(self.orbits[row * self.size + col]), u64::MAX, watch)?;
        }
        Ok(total)
    }
}
