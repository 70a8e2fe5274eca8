//! The transposition table.

use super::score::from_root;
use crate::gomoku::engine::grid::Move;
use crate::watch::{OutOfMemory, try_zeroed};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Entry {
    check: u32,
    best: u16,
    pub depth: i16,
    /// A mate-distance score counts from this position, and not from the root.
    score: i16,
    pub bound: Bound,
    generation: u8,
}

impl Entry {
    /// The hash move.
    pub fn best(self) -> Option<Move> {
        (self.best != 0).then_some(self.best.into())
    }

    pub fn score(self, ply: i32) -> i32 {
        from_root(self.score.into(), ply)
    }
}

/// Each bucket has a slot that prefers depth, and one that is always replaced.
pub struct Table {
    buckets: Vec<[Entry; 2]>,
    /// Goes up with each search. An older entry is still used, but gives way however deep it is.
    pub generation: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let buckets = try_zeroed((bytes / size_of::<[Entry; 2]>()).max(1))?;
        Ok(Self { buckets, generation: 0 })
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.buckets);
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let bucket = self.buckets[self.index(key)];
        bucket.into_iter().find(|entry| entry.check == key as u32 && entry.depth > 0)
    }

    pub fn set(
        &mut self,
        key: u64,
        best: Option<Move>,
        [depth, score, ply]: [i32; 3],
        bound: Bound,
    ) {
        let (index, check, generation) = (self.index(key), key as u32, self.generation);
        let [deep, latest] = &mut self.buckets[index];
        let gives_way = depth >= deep.depth.into() || deep.generation != generation;
        let slot = if deep.check == check || gives_way { deep } else { latest };
        let best = best.map_or(if slot.check == check { slot.best } else { 0 }, |at| at as u16);
        let (depth, score) = (depth as i16, from_root(score, -ply) as i16);
        *slot = Entry { check, best, depth, score, bound, generation };
    }
}
