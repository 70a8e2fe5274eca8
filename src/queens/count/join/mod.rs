//! Split 2: count an empty board by listing half boards, and counting the pairs that fit.
//!
//! `docs/internals.md` explains the method. The files build on each other in this order:
//! [`signature`], [`quadrant`], [`halves`], [`pairs`] and [`block`], [`classes`], and [`tile`].

mod block;
mod classes;
mod halves;
mod list;
mod pairs;
mod passes;
mod quadrant;
mod rotations;
mod sample;
mod signature;
#[cfg(test)]
mod tests;
mod tile;

use std::ops::RangeInclusive;

use fearless_simd::Level;

use self::classes::Family;
use self::signature::Layout;
use self::tile::Tile;
pub use self::tile::Workspace;
use crate::watch::{Halt, OutOfMemory, Watch};

/// A smaller board has no room for quadrants, and a larger one's lists would take some 10 GB.
pub const SIZES: RangeInclusive<usize> = 4..=27;

/// The jobs of a count by joins: the tiles of each family, and then, for a unique count, those
/// that find the symmetric solutions.
pub struct Joins {
    layout: Layout,
    unique: bool,
    families: Vec<Family>,
    /// A tile has at most this many left quadrants, and as many right ones.
    tile_side: usize,
}

impl Joins {
    pub fn new(size: usize, unique: bool) -> Self {
        let layout = Layout { size };
        // Large tiles make fewer quadrants, and small ones keep a job under a few seconds.
        // These numbers define the jobs, so they are part of split 2's stored format: never tune them.
        let tile_side = match size {
            17 | 19 => 36,
            ..=21 => 16,
            22 | 23 => 8,
            25 => 4,
            24 | 27 => 2,
            _ => 1,
        };
        Self { layout, unique, families: Family::all(layout), tile_side }
    }

    pub fn job_count(&self) -> u64 {
        let tiles: usize = self.families.iter().map(|family| self.tiles_in(family)).sum();
        (tiles + if self.unique { self.layout.depth() } else { 0 }) as u64
    }

    /// By Burnside's lemma, the number of classes is the mean number of solutions that each of the
    /// eight symmetries leaves as they are. The jobs give the sum.
    pub fn divisor(&self) -> u128 {
        if self.unique { 8 } else { 1 }
    }

    /// A little more than one thread's lists grow to. They grow fivefold with each row of a half.
    pub fn bytes_per_thread(&self) -> u64 {
        let at_depth_ten = if self.layout.size.is_multiple_of(2) { 16e6 } else { 9e6 };
        (at_depth_ten * 5_f64.powi(self.layout.depth() as i32 - 10)) as u64
    }

    pub fn workspace(&self, level: Level) -> Result<Workspace, OutOfMemory> {
        Workspace::new(level, self.layout)
    }

    /// One job's contribution to the count.
    pub fn count(&self, job: u64, space: &mut Workspace, watch: &mut Watch) -> Result<u128, Halt> {
        let mut number = job as usize;
        for family in &self.families {
            if number < self.tiles_in(family) {
                let tile = self.tile(family, number);
                return if self.layout.is_wide() {
                    space.count::<2>(tile, watch)
                } else {
                    space.count::<1>(tile, watch)
                };
            }
            number -= self.tiles_in(family);
        }
        rotations::fixed_solutions(self.layout.size, number, watch)
    }

    fn tiles_in(&self, family: &Family) -> usize {
        family.lefts.len().div_ceil(self.tile_side) * family.rights.len().div_ceil(self.tile_side)
    }

    fn tile<'a>(&self, family: &'a Family, number: usize) -> Tile<'a> {
        let across = family.rights.len().div_ceil(self.tile_side);
        let side =
            |sets: &'a [_], index| sets.chunks(self.tile_side).nth(index).unwrap_or_default();
        let lefts = side(&family.lefts, number / across);
        Tile { family, lefts, rights: side(&family.rights, number % across) }
    }
}
