//! A Lagrangian bound, which proves that a board has no solution or that a square is in none.
//!
//! Each column has a weight, each diagonal a weight of at most 0, and a square's *value* is the sum
//! for its three lines. A solution takes every column once and no diagonal twice, so its values add
//! up to at least the total weight. They also add up to at most the sum of each row's best. So with
//!
//! ```text
//! slack = (sum of each row's best value) - (total weight of the lines that have an open square)
//! ```
//!
//! there is no solution if the slack is negative, and none uses a square that is more than the
//! slack below its row's best. That holds for any weights, and all of it is in integers.
//!
//! In a case, each [`Quota`] adds its bonus to the values of the squares that it counts. The least
//! that a solution within the quota can earn by that comes off the slack.
//!
//! A vector holds a *block* of eight rows of one column, whose diagonals are neighbours too.

use std::ops::Range;

use fearless_simd::{i32x8, prelude::*};

use super::lines::{COLS, FALLING, LINES, RISING};
use super::open::OpenSquares;
use super::quota::Quota;
use crate::bits::ones;

/// With this limit on a weight, and on all the bonuses together, no sum of the proof can overflow.
pub const MAX_WEIGHT: i32 = 1 << 21;
/// Added to every value, so that a closed square can have 0 and be below all the open ones.
const BIAS: i32 = 5 * MAX_WEIGHT;

/// A weight for each column, for each rising diagonal by `row + col`, and for each falling one by
/// `row + 63 - col`.
pub type Weights = [i32; LINES];

/// The lines that have an open square.
pub struct OpenLines {
    /// For each block of eight lines, a bit for each.
    bits: [u8; LINES / 8],
    /// The blocks of each family that may have one.
    pub blocks: [Range<usize>; 3],
}

impl OpenLines {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, open: &OpenSquares) -> Self {
        let (mut bits, [rising, falling]) = ([0; LINES / 8], open.diagonals(simd));
        bits[..RISING / 8].copy_from_slice(&open.cols.to_le_bytes());
        bits[RISING / 8..FALLING / 8].copy_from_slice(&rising.to_le_bytes());
        bits[FALLING / 8..].copy_from_slice(&falling.to_le_bytes());
        let (left, right) =
            (open.cols.trailing_zeros() as usize / 8 % 8, (open.cols | 1).ilog2() as usize / 8 + 1);
        let height = open.top_row() / 8 + 1;
        let blocks = [
            left..right,
            RISING / 8 + left..RISING / 8 + right + height,
            FALLING / 8 + 8 - right..FALLING / 8 + 8 - left + height,
        ];
        Self { bits, blocks }
    }

    /// All ones in the lane of each open line of a block.
    #[inline(always)]
    pub fn mask<S: Simd>(&self, simd: S, block: usize) -> i32x8<S> {
        lanes(simd, self.bits[block])
    }

    /// The weights of the open lines in some `blocks`, added up lane by lane.
    #[inline(always)]
    pub fn total<S: Simd>(&self, simd: S, weights: &Weights, blocks: Range<usize>) -> i32x8<S> {
        let mut total = i32x8::splat(simd, 0);
        for block in blocks {
            total += i32x8::from_slice(simd, &weights[8 * block..][..8]) & self.mask(simd, block);
        }
        total
    }
}

/// What a set of weights makes of the open squares.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Values {
    /// By column, and by block.
    pub squares: [[[i32; 8]; 8]; 64],
    /// Each row's best, by block.
    pub best: [[i32; 8]; 8],
    /// The weights, with each bonus added to the diagonals that earn it.
    with_bonuses: Weights,
}

impl Values {
    /// Works out the values, and gives the slack.
    #[inline(always)]
    pub fn evaluate<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        open: &OpenSquares,
        lines: &OpenLines,
        weights: &Weights,
        quotas: &[Quota],
    ) -> i32 {
        let mut diagonals = weights;
        if !quotas.is_empty() {
            self.with_bonuses = *weights;
            for quota in quotas {
                self.with_bonuses[quota.counted()].iter_mut().for_each(|sum| *sum += quota.bonus);
            }
            diagonals = &self.with_bonuses;
        }
        let mut best = [i32x8::splat(simd, 0); BLOCKS];
        for col in ones(open.cols) {
            let (own, rows) = (weights[COLS + col] + BIAS, open.by_col[col].to_le_bytes());
            for (block, best) in best.iter_mut().enumerate() {
                let rising = i32x8::from_slice(simd, &diagonals[RISING + 8 * block + col..][..8]);
                let falling =
                    i32x8::from_slice(simd, &diagonals[FALLING + 8 * block + 63 - col..][..8]);
                let value = (rising + falling + own) & lanes(simd, rows[block]);
                value.store_slice(&mut self.squares[col][block]);
                *best = best.max(value);
            }
        }
        let mut slack = i32x8::splat(simd, 0);
        for (best, stored) in best.into_iter().zip(&mut self.best) {
            best.store_slice(stored);
            slack += best;
        }
        for blocks in lines.blocks.clone() {
            slack -= lines.total(simd, weights, blocks);
        }
        let earned: i32 = quotas.iter().map(Quota::least_earned).sum();
        slack.reduce_sum() - BIAS * open.rows.count_ones() as i32 - earned
    }

    /// Reduced-cost fixing: closes each square that is more than `slack` below its row's best.
    #[inline(always)]
    pub fn close_squares<S: Simd, const BLOCKS: usize>(
        &self,
        simd: S,
        slack: i32,
        open: &mut OpenSquares,
    ) {
        for col in ones(open.cols) {
            let mut ruled_out = 0;
            for block in 0..BLOCKS {
                let least = i32x8::simd_from(simd, self.best[block]) - slack;
                let is_below = i32x8::simd_from(simd, self.squares[col][block]).simd_lt(least);
                ruled_out |= is_below.to_bitmask() << (8 * block);
            }
            open.by_col[col] &= !ruled_out;
        }
    }
}

/// All ones in each lane whose bit is set.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S, bits: u8) -> i32x8<S> {
    #[repr(align(32))]
    struct Table([[i32; 8]; 256]);

    static TABLE: Table = {
        let (mut table, mut index) = ([[0; 8]; 256], 0);
        while index < 8 * 256 {
            table[index / 8][index % 8] = -((index as i32 / 8) >> (index % 8) & 1);
            index += 1;
        }
        Table(table)
    };
    i32x8::simd_from(simd, TABLE.0[usize::from(bits)])
}
