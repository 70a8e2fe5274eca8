//! The colour split: count the queens on white squares and those on black squares apart, and
//! multiply.
//!
//! Queens on squares of different colours never share a diagonal. So once it is settled which rows
//! and columns the white squares' queens take, the two colours no longer affect each other. One
//! colour has far fewer placements than the board has solutions.
//!
//! ```text
//!      0 1 2 3 4 5
//!  0   . B . . . .
//!  1   . . . W . .      The queens on white squares take the rows 1 and 4, and the columns 2 and 3.
//!  2   . . . . . B      Any peaceful placement on the white squares of those lines makes a solution
//!  3   B . . . . .      with any peaceful placement on the black squares of the other lines.
//!  4   . . W . . .
//!  5   . . . . B .
//! ```
//!
//! ```text
//! for each set R of rows, and each set C of columns:
//!     total += placements(white squares, R, C) * placements(black squares, not R, not C)
//! ```
//!
//! <https://github.com/SergeyChere/colorsplit-nqueens> and
//! <https://github.com/peterallenwebb/pnqueens> found Q(28) and Q(29) by this method. The
//! arrangement below is ours.
//!
//! # Terms
//!
//! A white square has an even row and an even column, or an odd row and an odd column. So White's
//! lines are four sets: even rows, odd rows, even columns and odd columns. Black has the others.
//!
//! - A *cell* fixes all those sets but the odd columns.
//! - A *tally* counts one colour's placements in a cell, with an *entry* for each set of odd
//!   columns. The cell's solutions are the dot product of its two tallies.
//! - A *tile* is some sets of rows. A [`Tiling`] says which go together.
//! - A *block* is one job: the cells of one set of even columns, a tile of even rows and a tile of
//!   odd rows.
//! - A *family* is all the blocks that have the same even columns.
//!
//! # How a tally is made
//!
//! 1. A colour's placements on the even columns form a [`group`], whose *members* are listed once
//!    and serve many cells. Up to 32 groups are searched together.
//! 2. Its other rows are searched over all the odd columns at once. Nearly all of that work comes
//!    before the last two rows, so a few [`trunks`] of rows serve a whole tile.
//! 3. Down a trunk, the nodes that have taken the same columns are kept together in [`lists`].
//! 4. For the last two rows, the nodes are turned into bit [`planes`], and are counted without
//!    being made.
//!
//! [`tally`] runs those steps, and [`block`] multiplies the tallies. On an empty board, [`orbits`]
//! counts only one image of each solution, which leaves an eighth of the work at an odd size and a
//! sixth at an even one. Constraints are masks on the rows, and lose that symmetry.

mod block;
mod board;
mod estimate;
mod group;
mod lists;
mod orbits;
mod planes;
mod tally;
#[cfg(test)]
mod tests;
mod trunks;

use std::ops::RangeInclusive;

use fearless_simd::Level;
use itertools::Itertools;

use self::block::Block;
pub use self::block::Workspace;
use self::board::{Board, EVEN, MAX_SIDE, Numbering, ODD, Set, side};
use self::orbits::{DIVISOR, Orbits};
use self::trunks::order_by_trunks;
use super::rotations::Rotations;
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::stored_splits::colours::{tile_divisor, tile_side};

/// The diagonals of one colour must fit in 64 bits.
pub const SIZES: RangeInclusive<usize> = 2..=2 * MAX_SIDE;

/// How many groups are searched together: enough that most lists fill their planes a few times
/// over. The number of a group must also fit in a node's word, above its diagonals.
fn batch_size(size: usize) -> usize {
    match size {
        ..=24 => 32,
        25 | 26 => 16,
        27 | 28 => 8,
        29 => 4,
        30 => 2,
        _ => 1,
    }
}

/// The nodes that one thread's lists may hold. More pay only on the largest boards, whose smaller
/// tiles leave the memory for them. It was tuned on empty boards from 20 to 32.
fn capacity(size: usize) -> usize {
    if size < 28 { 1 << 20 } else { 1 << 22 }
}

/// How a family's sets of rows are dealt into tiles. Each way is a split of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    /// A tile is a run of sets in the order of their [keys](Orbits::key).
    ByKey,
    /// A tile is the sets that a few [`trunks`] serve.
    ByTrunk,
}

impl Tiling {
    /// The quicker one. Below 24, a family has so few tiles that their make-up does not matter.
    pub fn for_size(size: usize) -> Self {
        if size < 24 { Self::ByKey } else { Self::ByTrunk }
    }
}

/// The sets of lines that the white queens may take, when they have one given number of odd rows.
/// Each list is sorted by [`Orbits::key`].
struct Class {
    rows: [Vec<Set>; 2],
    odd_cols: Vec<Set>,
}

/// The jobs that have the same even columns: one for each pair of tiles.
struct Family {
    first_job: u64,
    even_cols: Set,
}

/// The blocks of each family, and then, for a unique count, the jobs that find symmetric solutions.
pub struct Colours {
    board: Board,
    numbering: Numbering,
    orbits: Orbits,
    pub tiling: Tiling,
    tile_side: usize,
    classes: Vec<Class>,
    families: Vec<Family>,
    blocks: u64,
    rotations: Option<Rotations>,
}

impl Colours {
    pub fn new(puzzle: &Puzzle, unique: bool, tiling: Tiling) -> Self {
        Self::with_tiles(puzzle, unique, tiling, tile_side(puzzle.height()))
    }

    fn with_tiles(puzzle: &Puzzle, unique: bool, tiling: Tiling, tile_side: usize) -> Self {
        let (board, size) = (Board::new(puzzle), puzzle.height());
        let orbits = Orbits::new(&board, puzzle.is_blank());
        let by_key = |parity, sets: &mut dyn Iterator<Item = Set>| {
            sets.sorted_by_cached_key(|&set| orbits.key(parity, set)).collect()
        };
        // An odd board has one more even line than odd ones, and it must be White's.
        let (odd_counts, extra) = (0..=side(size, ODD), size % 2);
        let class = |count| {
            let even_rows = board.white_rows(EVEN, count + extra);
            let even_rows =
                by_key(EVEN, &mut even_rows.filter(|&rows| orbits.keeps_even_rows(rows)));
            let rows = [even_rows, by_key(ODD, &mut board.white_rows(ODD, count))];
            Class { rows, odd_cols: by_key(ODD, &mut board.white_cols(ODD, count)) }
        };
        let fits = |count: &usize| board.can_share_out(2 * count + extra);
        let even_cols =
            odd_counts.clone().filter(fits).flat_map(|count| board.white_cols(EVEN, count + extra));
        let even_cols = even_cols.filter(|&cols| orbits.keeps_even_cols(cols)).collect_vec();
        let mut colours = Self {
            classes: odd_counts.map(class).collect(),
            numbering: Numbering::new(side(size, ODD)),
            rotations: unique.then(|| Rotations::in_short_jobs(size)),
            families: Vec::new(),
            blocks: 0,
            board,
            orbits,
            tiling,
            tile_side,
        };
        for even_cols in even_cols {
            let Block { rows, odd_cols, .. } = colours.whole_family(even_cols);
            let sides = colours.tile_sides(even_cols);
            let tiles = [EVEN, ODD].map(|parity| rows[parity].len().div_ceil(sides[parity]) as u64);
            let blocks = if odd_cols.is_empty() { 0 } else { tiles[EVEN] * tiles[ODD] };
            colours.families.push(Family { first_job: colours.blocks, even_cols });
            colours.blocks += blocks;
        }
        colours
    }

    /// The number of jobs. If the constraints leave no block, there is one job that does nothing.
    pub fn job_count(&self) -> u64 {
        (self.blocks + self.rotations.as_ref().map_or(0, Rotations::job_count)).max(1)
    }

    /// By Burnside's lemma, the number of classes is the mean number of solutions that each of the
    /// eight symmetries leaves as they are. The jobs of a unique count give the sum.
    pub fn divisor(&self) -> u128 {
        u128::from(DIVISOR) * if self.rotations.is_some() { 8 } else { 1 }
    }

    /// Roughly the work of the count.
    pub fn estimated_work(&self) -> f64 {
        // Either tiling has the same cells, and this one takes no time to make.
        estimate::work(self.blocks, |job| self.block(job, Tiling::ByKey))
    }

    pub fn workspace(&self, level: Level) -> Result<Workspace, OutOfMemory> {
        Workspace::new(level, capacity(self.board.size), u16::MAX)
    }

    /// One job's contribution to the count.
    pub fn count(
        &self,
        job: u64,
        space: &mut Workspace,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        match (job.checked_sub(self.blocks), &self.rotations) {
            (None, _) => space.count(&self.block(job, self.tiling), cancel),
            (Some(job), Some(rotations)) => Ok(u128::from(DIVISOR) * rotations.count(job, cancel)?),
            (Some(_), None) => Ok(0),
        }
    }

    fn block(&self, job: u64, tiling: Tiling) -> Block<'_> {
        let family = &self.families[self.families.partition_point(|it| it.first_job <= job) - 1];
        let (mut block, mut number) =
            (self.whole_family(family.even_cols), (job - family.first_job) as usize);
        let sides = self.tile_sides(family.even_cols);
        for parity in [EVEN, ODD] {
            let (sets, side) = (&block.rows[parity], sides[parity]);
            let order = match tiling {
                Tiling::ByKey => (0..sets.len()).collect(),
                Tiling::ByTrunk => {
                    // White searches its own odd rows, and Black the even rows that White leaves.
                    let others = if parity == EVEN { self.board.all(EVEN) } else { 0 };
                    let searched = sets.iter().map(|set| set ^ others).collect_vec();
                    order_by_trunks(&self.board.quadrants[parity][ODD], &searched, side)
                }
            };
            let tiles = sets.len().div_ceil(side);
            let tile = order.chunks(side).nth(number % tiles).unwrap_or_default();
            block.rows[parity] = tile.iter().map(|&place| sets[place]).collect();
            number /= tiles;
        }
        block
    }

    /// The most sets of even rows in a block, which give White's groups, and of odd ones.
    fn tile_sides(&self, even_cols: Set) -> [usize; 2] {
        let size = self.board.size;
        let white = 2 * even_cols.count_ones() as usize - size % 2;
        let surpluses = [white, size - white].map(|queens| (2 * queens).saturating_sub(size));
        surpluses.map(|surplus| self.tile_side.div_ceil(tile_divisor(size, surplus)))
    }

    fn whole_family(&self, even_cols: Set) -> Block<'_> {
        let Self { board, numbering, orbits, classes, .. } = self;
        let class = &classes[even_cols.count_ones() as usize - board.size % 2];
        let beside = |parity, sets: &'_ [Set]| {
            let keys = orbits.keys_beside(even_cols, parity);
            let start = sets.partition_point(|&set| orbits.key(parity, set) < *keys.start());
            start
                ..start
                    + sets[start..].partition_point(|&set| keys.contains(&orbits.key(parity, set)))
        };
        let rows = [EVEN, ODD]
            .map(|parity| class.rows[parity][beside(parity, &class.rows[parity])].into());
        let odd_cols = &class.odd_cols[beside(ODD, &class.odd_cols)];
        Block { board, numbering, orbits, rows, even_cols, odd_cols, batch: batch_size(board.size) }
    }
}
