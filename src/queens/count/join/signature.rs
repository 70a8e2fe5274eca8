//! Part of a board as one word: a bit for each diagonal that its queens send across the middle.

use std::ops::RangeInclusive;

/// The boards that joins can count. A smaller one has no room for quadrants, and a larger one's
/// lists would take some 10 GB.
pub const SIZES: RangeInclusive<usize> = 4..=27;

/// Two parts that share no row or column fit together exactly if their signatures share no bit.
pub type Signature = u64;

/// The rows above the middle of the board, or those below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Upper,
    Lower,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Upper, Self::Lower];
}

/// Which bit stands for which diagonal, on a board of some size.
///
/// A square of a half is given by its column and its *depth*, from 0 for the row nearest to the
/// middle. An odd board's middle row belongs to neither half.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
}

impl Layout {
    /// The rows in a half.
    pub fn depth(self) -> usize {
        self.size / 2
    }

    /// The board's row at some depth of a half.
    pub fn row(self, half: Half, depth: usize) -> usize {
        if half == Half::Upper { self.depth() - 1 - depth } else { self.seam() + depth }
    }

    /// The columns on the left. An odd board's middle one is among them.
    pub fn seam(self) -> usize {
        self.size.div_ceil(2)
    }

    /// A bit for each row of a half.
    pub fn all_rows(self) -> u32 {
        (1 << self.depth()) - 1
    }

    /// Whether signatures need a second 32-bit word.
    pub fn is_wide(self) -> bool {
        2 * self.crossings() > 32
    }

    /// The bits of a square's two diagonals, and then those of them that truly cross the middle.
    ///
    /// A diagonal that leaves by the side of the board still matters within a quadrant. It wraps
    /// round onto the bit of a diagonal that this quadrant cannot reach.
    pub fn diagonals(self, half: Half, depth: usize, col: usize) -> (Signature, Signature) {
        let crossings = self.crossings();
        let rightward = col + depth;
        let leftward = col + crossings - (depth + 1 + self.size % 2);
        // Seen from the lower half, each diagonal leads the other way.
        let right_bit = self.bit(half as usize, rightward % crossings);
        let left_bit = self.bit(1 - half as usize, leftward % crossings);
        let if_crossing = |crosses, bit| if crosses { bit } else { 0 };
        let crossing = if_crossing(rightward < crossings, right_bit)
            | if_crossing(leftward >= crossings, left_bit);
        (right_bit | left_bit, crossing)
    }

    /// A left quadrant's diagonals that lead to the right, in their order along the middle, and
    /// its other bits. On an even board, transposing the quadrant reverses the first.
    pub fn rightward_diagonals(self, half: Half, signature: Signature) -> (u32, Signature) {
        (0..self.crossings()).fold((0, signature), |(rightward, others), at| {
            let bit = self.bit(half as usize, at);
            (rightward | u32::from(signature & bit != 0) << at, others & !bit)
        })
    }

    /// The diagonals of one direction that have a bit.
    pub fn crossings(self) -> usize {
        self.size - 1
    }

    /// Each direction and side of the board has one byte of each word. The outermost diagonals are
    /// often unused, and the central ones soon split on, so they take the high bits of a byte:
    /// there, a dead bit halves the table that a block needs.
    fn bit(self, direction: usize, at: usize) -> Signature {
        let on_left = self.depth();
        let (side, from_edge, on_side) = if at < on_left {
            (0, at, on_left)
        } else {
            (1, self.crossings() - 1 - at, self.crossings() - on_left)
        };
        let place = (from_edge + 2 * on_side - 2) % on_side;
        1 << (32 * (place / 8) + 8 * (2 * direction + side) + place % 8)
    }
}
