//! What the search remembers about positions that it has seen.

use super::position::Move;
use crate::watch::{OutOfMemory, try_zeroed};

/// The score of a position lies between two bounds, of which one is usually unknown.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Entry {
    check: u32,
    best: u16,
    pub depth: i16,
    pub at_least: i16,
    pub at_most: i16,
}

impl Entry {
    pub fn best(self) -> Option<Move> {
        (self.best != 0).then_some(self.best.into())
    }
}

/// Each key has two slots: one keeps the deepest search, and the other the latest.
pub struct Table(Vec<[Entry; 2]>);

impl Table {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        try_zeroed((bytes / size_of::<[Entry; 2]>()).max(1)).map(Self)
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.0.len() as u64) >> 32) as usize
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.index(key)]
            .into_iter()
            .find(|entry| entry.check == key as u32 && entry.depth > 0)
    }

    pub fn set(&mut self, key: u64, best: Option<Move>, depth: i32, [at_least, at_most]: [i32; 2]) {
        let (index, check) = (self.index(key), key as u32);
        let [deepest, latest] = &mut self.0[index];
        let is_deeper = depth >= deepest.depth.into();
        let slot = if deepest.check == check || is_deeper { deepest } else { latest };
        let best = best.map_or(if slot.check == check { slot.best } else { 0 }, |at| at as u16);
        let [depth, at_least, at_most] = [depth, at_least, at_most].map(|number| number as i16);
        *slot = Entry { check, best, depth, at_least, at_most };
    }
}
