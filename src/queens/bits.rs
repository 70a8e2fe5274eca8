//! Sets of small numbers, in one word or in many.

use super::watch::{Halt, try_zeroed};

/// The positions of a word's set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// A bit set that can be read a word at a time from any offset, as diagonals need.
#[derive(Clone)]
pub struct Bits(Vec<u64>);

impl Bits {
    /// An empty set of numbers below `len`.
    pub fn new(len: usize) -> Result<Self, Halt> {
        // The spare word lets a window start anywhere.
        try_zeroed(len / 64 + 2).map(Self)
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, index: usize, present: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(present) << (index % 64);
    }

    /// The 64 bits from `start` up.
    #[inline]
    pub fn window(&self, start: usize) -> u64 {
        let pair = u128::from(self.0[start / 64 + 1]) << 64 | u128::from(self.0[start / 64]);
        (pair >> (start % 64)) as u64
    }
}
