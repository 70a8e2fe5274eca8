//! Bit sets of any length, and sets of squares.

use rustc_hash::FxHashMap;

use super::square::Square;
use crate::bits::ones;
use crate::cancel::Halt;
use crate::memory::{OutOfMemory, try_to_vec, try_zeroed};

/// A bit set that can be read a word at a time from any offset, as diagonals need.
pub struct Bits(Vec<u64>);

impl Bits {
    /// An empty set of numbers below `len`.
    pub fn new(len: usize) -> Result<Self, OutOfMemory> {
        // One spare word lets a window of 64 bits start at any number.
        try_zeroed(len / 64 + 2).map(Self)
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        try_to_vec(&self.0).map(Self)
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

/// Squares of a board of any size, in words of 64 columns keyed by `(row, col / 64)`.
#[derive(Default)]
pub struct SquareSet(FxHashMap<(u32, u32), u64>);

impl SquareSet {
    pub fn insert(&mut self, (row, col): Square) -> Result<(), Halt> {
        self.0.try_reserve(1)?;
        *self.0.entry((row as u32, col as u32 / 64)).or_default() |= 1 << (col % 64);
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self, Halt> {
        let mut words = FxHashMap::default();
        words.try_reserve(self.0.len())?;
        words.extend(&self.0);
        Ok(Self(words))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The squares, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.0.iter().flat_map(|(&(row, word), &bits)| {
            ones(bits).map(move |bit| (row as usize, 64 * word as usize + bit))
        })
    }

    /// A bit for each of the 64 squares of `row` from column `64 * word`.
    #[inline]
    pub fn word(&self, row: usize, word: usize) -> u64 {
        self.0.get(&(row as u32, word as u32)).copied().unwrap_or(0)
    }
}
