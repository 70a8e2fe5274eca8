//! The splits by joins: list half boards, and count the pairs that fit. The idea is Evgeny Kluev's:
//! <https://github.com/EvgenyKluev/N-Queens-Count-Sol>.
//!
//! ```text
//!  . Q . | . . .     The upper half takes some set of columns, and the lower half the rest,
//!  . . . | Q . .     so only diagonals can clash. A half is known by its signature, which
//!  . . . | . . Q     has a bit for each diagonal that it sends across the middle.
//!  ------+------
//!  Q . . | . . .     Two halves make a solution exactly if their signatures share no bit.
//!  . . Q | . . .     Each half is in turn made from a left and a right quadrant.
//!  . . . | . Q .
//! ```
//!
//! A *join* counts the solutions whose upper half takes one set of columns:
//!
//! 1. A [`quadrant`] is every placement of some columns in the rows of a half. Its placements come
//!    in *groups*, by the rows that they take.
//! 2. The [`halves`] pair each group on the left with the group on the right that takes the other
//!    rows.
//! 3. [`pairs`] splits the two lists of signatures on their commonest bit, again and again. Those
//!    that have the bit need only meet those that lack it.
//! 4. What is left is counted by brute force, a [`block`] of signatures at a time.
//!
//! A [`family`] is the joins that can share their quadrants, and a job is one [`tile`] of a family.
//! On an empty board, [`classes`] skips whole joins and groups, so that only one of a solution's
//! eight images is found. A board with constraints has no symmetry, so [`constrained`] makes every
//! join.
//!
//! Joins are the quickest method at N = 16 and 17, and on some boards with a few fixed queens or
//! many blocked squares. Their number hardly falls as squares close, while a search's tree shrinks
//! fast, so [`estimate`] prices them first. Stored checkpoints may use them up to N = 27.

mod block;
mod classes;
mod constrained;
mod estimate;
mod family;
mod halves;
mod list;
mod pairs;
mod passes;
mod quadrant;
mod sample;
mod signature;
#[cfg(test)]
mod tests;
mod tile;

use fearless_simd::Level;

use self::estimate::Estimate;
use self::family::Family;
use self::signature::Layout;
pub use self::signature::SIZES;
use self::tile::Tile;
pub use self::tile::Workspace;
use super::rotations::Rotations;
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::stored_splits::joins::tile_side;

/// The jobs of a count by joins: the tiles of each family, and then, for a unique count, those
/// that find the symmetric solutions.
pub struct Joins {
    layout: Layout,
    unique: bool,
    families: Vec<Family>,
    /// Only a constrained board has an estimate, since an empty board's costs are known.
    estimate: Option<Estimate>,
}

impl Joins {
    /// The joins of an empty board.
    pub fn new(size: usize, unique: bool) -> Self {
        let layout = Layout { size };
        Self { layout, unique, families: classes::families(layout), estimate: None }
    }

    /// The joins of a board with fixed queens or blocked squares.
    pub fn constrained(puzzle: &Puzzle) -> Self {
        let layout = Layout { size: puzzle.height() };
        let rows = Vec::from_iter(puzzle.open_columns().into_iter().map(|open| open as u32));
        let families = constrained::families(layout, &rows);
        let estimate = Some(Estimate::of(layout, &rows, &families));
        Self { layout, unique: false, families, estimate }
    }

    pub fn is_constrained(&self) -> bool {
        self.estimate.is_some()
    }

    /// The work of a constrained board's joins, unless their lists would take more memory than a
    /// thread may have.
    pub fn estimated_work(&self) -> Option<f64> {
        const MAX_BYTES: f64 = 100e6;

        self.estimate.as_ref().filter(|it| it.bytes() <= MAX_BYTES).map(Estimate::work)
    }

    /// The number of jobs. If the constraints leave no join, there is one job that does nothing.
    pub fn job_count(&self) -> u64 {
        let tiles: usize = self.families.iter().map(|family| self.tiles_in(family)).sum();
        (tiles + if self.unique { self.layout.depth() } else { 0 }).max(1) as u64
    }

    /// By Burnside's lemma, the number of classes is the mean number of solutions that each of the
    /// eight symmetries leaves as they are. The jobs give the sum.
    pub fn divisor(&self) -> u128 {
        if self.unique { 8 } else { 1 }
    }

    pub fn workspace(&self, level: Level) -> Result<Workspace, OutOfMemory> {
        Workspace::new(level, self.layout)
    }

    /// One job's contribution to the count.
    pub fn count(
        &self,
        job: u64,
        space: &mut Workspace,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let mut number = job as usize;
        for family in &self.families {
            if number < self.tiles_in(family) {
                let tile = self.tile(family, number);
                return if self.layout.is_wide() {
                    space.count::<2>(tile, cancel)
                } else {
                    space.count::<1>(tile, cancel)
                };
            }
            number -= self.tiles_in(family);
        }
        if self.unique {
            Rotations::by_top_queen(self.layout.size).count(number as u64, cancel)
        } else {
            Ok(0)
        }
    }

    fn tiles_in(&self, family: &Family) -> usize {
        family.lefts.len().div_ceil(tile_side(self.layout.size))
            * family.rights.len().div_ceil(tile_side(self.layout.size))
    }

    fn tile<'a>(&self, family: &'a Family, number: usize) -> Tile<'a> {
        let across = family.rights.len().div_ceil(tile_side(self.layout.size));
        let side = |sets: &'a [_], index| {
            sets.chunks(tile_side(self.layout.size)).nth(index).unwrap_or_default()
        };
        let lefts = side(&family.lefts, number / across);
        Tile { family, lefts, rights: side(&family.rights, number % across) }
    }
}
