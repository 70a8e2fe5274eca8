//! One job: the solutions whose white queens take some given even rows, odd rows and even columns.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use itertools::{Itertools, iproduct};

use super::board::{Board, EVEN, Numbering, ODD, Set};
use super::group::by_size;
use super::orbits::Orbits;
use super::tally::{Colour, Share, Tallier};
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, headroom, try_resize};

/// More bytes than a block's lists of sets, and the like, take.
const SMALL_ALLOCATIONS: usize = 2 << 20;

/// The white queens take these even columns, and one set from each of the three lists.
pub struct Block<'a> {
    pub board: &'a Board,
    pub numbering: &'a Numbering,
    pub orbits: &'a Orbits,
    pub rows: [Cow<'a, [Set]>; 2],
    pub even_cols: Set,
    pub odd_cols: &'a [Set],
    /// How many groups are searched together.
    pub batch: usize,
}

/// What a thread keeps from one block to the next.
pub struct Workspace {
    level: Level,
    tallier: Tallier,
    /// White's tallies for the whole block, and Black's for one batch.
    tallies: [Vec<u16>; 2],
    /// An entry of a tally has 16 bits. One that reaches this value may have saturated.
    ceiling: u16,
}

impl Workspace {
    /// A workspace whose search holds at most `capacity` nodes. Only a test would lower the
    /// `ceiling`.
    pub fn new(level: Level, capacity: usize, ceiling: u16) -> Result<Self, OutOfMemory> {
        let tallier = Tallier::new(level, capacity)?;
        Ok(Self { level, tallier, tallies: [Vec::new(), Vec::new()], ceiling })
    }

    /// The block's solutions, each counted as often as [`Orbits::weight`] says.
    pub fn count(&mut self, block: &Block, cancel: &mut CancelToken) -> Result<u128, Halt> {
        headroom(SMALL_ALLOCATIONS)?;
        self.count_shares(block, [Share::ALL; 2], cancel)
    }

    /// [`count`](Self::count) for a share of each colour's members. A solution holds one member of
    /// each, so if a tally saturates, the two halves of that colour's share can be counted one by
    /// one.
    fn count_shares(
        &mut self,
        block: &Block,
        shares: [Share; 2],
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let Block { board, numbering, orbits, even_cols, batch, .. } = *block;
        let ties = |parity, arm| usize::from(orbits.ties(even_cols, parity, arm));
        let odd_cols =
            block.odd_cols.iter().copied().sorted_by_cached_key(|&it| ties(ODD, it)).collect_vec();
        let tied = odd_cols.partition_point(|&cols| ties(ODD, cols) == 0)..odd_cols.len();
        let others =
            |sets: &[Set], parity| sets.iter().map(|set| set ^ board.all(parity)).collect_vec();
        let black_cols = (even_cols ^ board.all(EVEN), &others(&odd_cols, ODD)[..]);
        let [white_groups, black_groups] = &board.quadrants.each_ref().map(|it| &it[EVEN]);
        let even_rows = by_size(white_groups, block.rows[EVEN].iter().copied(), even_cols, cancel)?;
        let black_rows =
            by_size(black_groups, others(&block.rows[ODD], ODD).into_iter(), black_cols.0, cancel)?;
        let odd_rows = others(&black_rows, ODD);
        let white = Colour::new((board, numbering), EVEN, (even_cols, &odd_cols), odd_rows.clone());
        let black = Colour::new((board, numbering), ODD, black_cols, others(&even_rows, EVEN));
        let ([white_tallies, black_tallies], len) = (&mut self.tallies, white.len);
        try_resize(white_tallies, even_rows.len() * odd_rows.len() * len, 0)?;
        try_resize(black_tallies, batch * even_rows.len() * len, 0)?;

        let batches = white_tallies.chunks_mut(batch * odd_rows.len() * len);
        for (groups, tallies) in even_rows.chunks(batch).zip(batches) {
            self.tallier.tally(&white, (groups, shares[0]), tallies, cancel)?;
        }
        let (mut total, mut largest) = (0, [0; 2]);
        for (first, groups) in (0..).step_by(batch).zip(black_rows.chunks(batch)) {
            self.tallier.tally(&black, (groups, shares[1]), black_tallies, cancel)?;
            for ((even, &rows), group) in iproduct!(even_rows.iter().enumerate(), 0..groups.len()) {
                let white = &white_tallies[(even * odd_rows.len() + first + group) * len..][..len];
                let black = &black_tallies[(group * even_rows.len() + even) * len..][..len];
                let (all, tied) = dispatch!(self.level, _ => (
                    dot_product([white, black], &mut largest),
                    dot_product([&white[tied.clone()], &black[tied.clone()]], &mut largest),
                ));
                let ties = ties(EVEN, rows) + ties(ODD, odd_rows[first + group]);
                let [weight, less] =
                    [ties, ties + 1].map(|ties| orbits.weight(rows, even_cols, ties));
                total += u128::from((all - tied) * weight + tied * less);
            }
        }
        let Some(colour) = largest.iter().position(|&entry| entry >= self.ceiling) else {
            return Ok(total);
        };
        let halves = shares[colour].halves().into_iter().map(|half| {
            let mut shares = shares;
            shares[colour] = half;
            self.count_shares(block, shares, cancel)
        });
        halves.sum()
    }
}

/// The dot product of two tallies. It is under 2⁴⁶, as a tally has under 2¹⁴ entries. `largest`
/// keeps each colour's largest entry so far.
#[inline(always)]
fn dot_product([white, black]: [&[u16]; 2], largest: &mut [u16; 2]) -> u64 {
    let ([mut largest_white, mut largest_black], mut sum) = (*largest, 0);
    for (&white, &black) in white.iter().zip(black) {
        sum += u64::from(u32::from(white) * u32::from(black));
        (largest_white, largest_black) = (largest_white.max(white), largest_black.max(black));
    }
    *largest = [largest_white, largest_black];
    sum
}
