//! A solution of a board up to 16 by 16, in one word.

use std::ops::BitOr;

use crate::queens::board::square::Square;
use crate::queens::board::symmetry::Symmetry;

/// A hexadecimal digit for each row from the top, so numeric order is textbook order. The solution
/// `(1, 3, 0, 2)` is `0x1302_0000_0000_0000`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedSolution(u64);

impl PackedSolution {
    #[inline(always)]
    pub fn of(queens: impl IntoIterator<Item = Square>) -> Self {
        let digit = |(row, col): Square| (col as u64) << (60 - 4 * (row % 16));
        Self(queens.into_iter().fold(0, |digits, queen| digits | digit(queen)))
    }

    #[inline(always)]
    pub fn col(self, row: usize) -> usize {
        (self.0 >> (60 - 4 * row)) as usize % 16
    }

    /// Every row's column, and zeros past the board.
    #[inline(always)]
    pub fn cols(self) -> [u32; 16] {
        let halves = [(self.0 >> 32) as u32, self.0 as u32];
        std::array::from_fn(|row| halves[row / 8] >> (28 - 4 * (row % 8)) & 15)
    }

    #[inline(always)]
    pub fn image(self, symmetry: Symmetry, size: usize) -> Self {
        const ONES: u64 = 0x1111_1111_1111_1111;
        const LOW_DIGITS: u64 = 0x0f0f_0f0f_0f0f_0f0f;

        let (Self(mut digits), unused_bits) = (self, 64 - 4 * size);
        if symmetry.transpose {
            // With a constant number of rows, this is vectorised.
            Self(digits) =
                Self::of((0..16).map(|row| (self.col(row), if row < size { row } else { 0 })));
        }
        if symmetry.flip_rows {
            let bytes = digits.swap_bytes();
            digits = ((bytes & LOW_DIGITS) << 4 | bytes >> 4 & LOW_DIGITS) << unused_bits;
        }
        if symmetry.flip_cols {
            digits = ((ONES * (size as u64 - 1)) << unused_bits) - digits;
        }
        Self(digits)
    }

    /// Its eight images, itself first.
    #[inline(always)]
    pub fn images(self, size: usize) -> [Self; 8] {
        let transposed = self.image(Symmetry { transpose: true, ..Symmetry::IDENTITY }, size);
        // `array::map` would not be inlined, and so not be compiled for the caller's vectors.
        let mut images = [self; 8];
        for (image, symmetry) in images.iter_mut().zip(Symmetry::ALL) {
            let source = if symmetry.transpose { transposed } else { self };
            *image = source.image(Symmetry { transpose: false, ..symmetry }, size);
        }
        images
    }
}

impl BitOr for PackedSolution {
    type Output = Self;

    /// These queens and those of other rows.
    #[inline(always)]
    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}
