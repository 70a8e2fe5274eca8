//! Proof numbers, and the transposition table that holds them.

use crate::memory::{OutOfMemory, try_zeroed};

pub const INFINITE: u32 = u32::MAX / 4;
/// The table starts small, as most proofs are, and grows to 32 MB.
const MIN_LEN: usize = 1 << 9;
const MAX_LEN: usize = 1 << 21;

/// The proof and disproof numbers, for the side to move: how many more leaves must be settled, at
/// least, for it to get its way or to fail.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

pub const PROVED: Numbers = Numbers { proof: 0, disproof: INFINITE };
pub const DISPROVED: Numbers = Numbers { proof: INFINITE, disproof: 0 };

#[derive(Default)]
pub struct Table {
    entries: Vec<(u64, Numbers)>,
    stored: usize,
}

impl Table {
    pub fn get(&self, key: u64) -> Option<Numbers> {
        let slot = key as usize & self.entries.len().wrapping_sub(1);
        let &(found, numbers) = self.entries.get(slot)?;
        (found == key && key != 0).then_some(numbers)
    }

    pub fn set(&mut self, key: u64, numbers: Numbers) -> Result<(), OutOfMemory> {
        self.stored += 1;
        if 4 * self.stored > self.entries.len() && self.entries.len() < MAX_LEN {
            let len = (8 * self.entries.len()).clamp(MIN_LEN, MAX_LEN);
            for entry in std::mem::replace(&mut self.entries, try_zeroed(len)?) {
                if entry.0 != 0 {
                    self.entries[entry.0 as usize % len] = entry;
                }
            }
        }
        let slot = key as usize & (self.entries.len() - 1);
        self.entries[slot] = (key, numbers);
        Ok(())
    }
}
