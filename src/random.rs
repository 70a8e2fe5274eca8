//! Random numbers that are the same on every platform and in every release.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A hash of a number, such as a Zobrist key. Computing one is as quick as looking it up, and needs
/// no table.
#[inline(always)]
pub fn hash(number: u64) -> u64 {
    SplitMix64::seed_from_u64(number).next_u64()
}

/// A seeded generator.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number under `limit`, with a bias of at most `limit / 2^64`.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }
}
