//! The transposition table.

use super::score::from_root;
use crate::gomoku::engine::grid::Move;
use crate::memory::{OutOfMemory, try_zeroed};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

/// What a search has found out about a position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub best_move: Option<Move>,
    pub depth: i32,
    pub score: i32,
    pub bound: Bound,
}

/// An [`Entry`] as it is stored. A mate-distance score counts from its position, not from the root.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    check: u32,
    best: u16,
    depth: i16,
    score: i16,
    bound: Bound,
    generation: u8,
}

/// Each bucket has a slot that prefers depth, and one that is always replaced.
pub struct Table {
    buckets: Vec<[Slot; 2]>,
    /// Goes up with each search. An older entry is still used, but gives way however deep it is.
    pub generation: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let buckets = try_zeroed((bytes / size_of::<[Slot; 2]>()).max(1))?;
        Ok(Self { buckets, generation: 0 })
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.buckets);
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    pub fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let mut bucket = self.buckets[self.index(key)].iter();
        let slot = bucket.find(|slot| slot.check == key as u32 && slot.depth > 0)?;
        let best_move = (slot.best != 0).then_some(slot.best.into());
        let (depth, score) = (slot.depth.into(), from_root(slot.score.into(), ply));
        Some(Entry { best_move, depth, score, bound: slot.bound })
    }

    pub fn set(&mut self, key: u64, ply: i32, Entry { best_move, depth, score, bound }: Entry) {
        let (index, check, generation) = (self.index(key), key as u32, self.generation);
        let [deep, latest] = &mut self.buckets[index];
        let gives_way = depth >= deep.depth.into() || deep.generation != generation;
        let slot = if deep.check == check || gives_way { deep } else { latest };
        let earlier_best = if slot.check == check { slot.best } else { 0 };
        let best = best_move.map_or(earlier_best, |at| at as u16);
        let (depth, score) = (depth as i16, from_root(score, -ply) as i16);
        *slot = Slot { check, best, depth, score, bound, generation };
    }
}
