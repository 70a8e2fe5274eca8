//! The eight rotations and reflections of a square.

use super::square::Square;
use crate::memory::{OutOfMemory, try_zeroed};

/// An optional transposition, then optional reversals of the rows and of the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub transpose: bool,
    pub flip_rows: bool,
    pub flip_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { transpose: false, flip_rows: false, flip_cols: false };

    /// All eight, the identity first.
    pub const ALL: [Self; 8] = {
        let (mut all, mut n) = ([Self::IDENTITY; 8], 0);
        while n < 8 {
            all[n] = Self { transpose: n & 1 != 0, flip_rows: n & 2 != 0, flip_cols: n & 4 != 0 };
            n += 1;
        }
        all
    };

    /// [`ALL`](Self::ALL), one by one.
    #[inline(always)]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// The four that bring each side of a board to the top, the identity first. The others only
    /// reverse the columns too, which changes nothing for a search from the top.
    #[inline]
    pub fn sides_up() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|turn| !turn.flip_cols)
    }

    /// Where a square of a board of `size` goes.
    #[inline]
    pub fn apply(self, (row, col): Square, size: usize) -> Square {
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        let flip = |flipped, at| if flipped { size - 1 - at } else { at };
        (flip(self.flip_rows, row), flip(self.flip_cols, col))
    }
}

/// Picks one solution from each class: the lexicographically least.
pub struct LeastImage {
    symmetries: Vec<Symmetry>,
    transposed: Vec<u32>,
}

impl LeastImage {
    /// For the classes that a group of `symmetries` makes on a board of `size`.
    pub fn new(size: usize, symmetries: &[Symmetry]) -> Result<Self, OutOfMemory> {
        Ok(Self { symmetries: symmetries.to_vec(), transposed: try_zeroed(size)? })
    }

    pub fn accepts(&mut self, solution: &[u32]) -> bool {
        for (row, &col) in solution.iter().enumerate() {
            self.transposed[col as usize] = row as u32;
        }
        let last = solution.len() - 1;
        self.symmetries.iter().all(|symmetry| {
            let source = if symmetry.transpose { &self.transposed } else { solution };
            let image = (0..=last).map(|row| {
                let col = source[if symmetry.flip_rows { last - row } else { row }];
                if symmetry.flip_cols { last as u32 - col } else { col }
            });
            solution.iter().copied().le(image)
        })
    }
}
