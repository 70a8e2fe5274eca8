//! How many queens stand on one side of a diagonal.
//!
//! In a solution, that count is a whole number, while the [weights](super::weights) alone let it be
//! a fraction. So a board that they cannot refute may fall once it is split into cases by that
//! count.

use std::ops::Range;

use super::lines::{FALLING, LINES, RISING};

/// Supposes that from `least` to `most` queens stand on the diagonals that it counts.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// It counts this diagonal, and those after it in the same family.
    pub first: usize,
    pub least: i32,
    pub most: i32,
    /// The quota's own weight, which is added to the value of every square that it counts.
    pub bonus: i32,
}

impl Quota {
    /// A quota that supposes nothing, on a board that needs `queens`.
    pub fn any(first: usize, queens: u32) -> Self {
        Self { first, least: 0, most: queens as i32, bonus: 0 }
    }

    /// The diagonals that it counts.
    #[inline(always)]
    pub fn counted(&self) -> Range<usize> {
        self.first..if self.first < FALLING { FALLING } else { LINES }
    }

    /// The other diagonals of their family.
    pub fn uncounted(&self) -> Range<usize> {
        (if self.first < FALLING { RISING } else { FALLING })..self.first
    }

    /// The least that the bonus can add to the values of a solution.
    #[inline(always)]
    pub fn least_earned(&self) -> i32 {
        self.bonus * if self.bonus > 0 { self.least } else { self.most }
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }

    /// Divides the quota in two at a fractional `count`. The half that is nearer to the count comes
    /// last. The quota must not be exact.
    pub fn split(self, count: f32) -> [Self; 2] {
        let below = (count as i32).clamp(self.least, self.most - 1);
        let (low, high) = (Self { most: below, ..self }, Self { least: below + 1, ..self });
        if count - below as f32 > 0.5 { [low, high] } else { [high, low] }
    }
}
