//! Choosing the [weights](super::weights), by Sinkhorn scaling with momentum.
//!
//! Each row spreads one queen over its open squares, in proportion to 2^value. A line's *load* is
//! the share of queens that lands on it, and its weight moves against the logarithm of that. On a
//! board with no solution the weights run away, and the slack falls through zero. Nothing here has
//! to be exact: poor weights only prove less.

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::lines::{FALLING, LINES, RISING};
use super::open::OpenSquares;
use super::quota::Quota;
use super::weights::{MAX_WEIGHT, OpenLines, Values, Weights, lanes};
use crate::bits::ones;

/// Weights are in fixed point, with this many bits after it.
const FRACTION_BITS: u32 = 10;
const ONE: i32 = 1 << FRACTION_BITS;
/// Shifts a fixed-point number's whole part onto the exponent of an `f32`. The fraction then
/// interpolates, so that reinterpreting the bits gives 2^x, or log2 x, closely enough.
const TO_EXPONENT: u32 = f32::MANTISSA_DIGITS - 1 - FRACTION_BITS;
const EXPONENT_BIAS: i32 = 127 * ONE;

/// How far a weight moves for each doubling of its load: the columns', and the two diagonals'.
/// Much larger steps make the weights oscillate, and the search many times slower.
const STEPS: [f32; 3] = [0.95, 1.25, 1.25];
const MOMENTUM: f32 = 0.7;
/// A case is weighed for many rounds on end, and does better with more momentum.
const MOMENTUM_IN_A_CASE: f32 = 0.8;
/// How far a bonus moves for each queen by which its quota is missed, and the most that it moves.
const BONUS_STEPS: [f32; 2] = [1.0, 0.7];
const MAX_BONUS_STEP: f32 = 2.0;
const MAX_BONUS: i32 = MAX_WEIGHT / 2;
/// On a board that is only just possible, scaling settles on small weights that prove little. Large
/// ones point to where it is tightest, which is where its children fail. So each weighing begins
/// by growing them, until the diagonals' add up to this much for each square of the free board.
const WEIGHT_PER_SQUARE: f32 = 6.25;
const MAX_GROWTH: f32 = 2.0;

/// The working memory of a weighing.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Sinkhorn {
    velocity: [f32; LINES],
    loads: [f32; LINES],
    /// For each column, its squares' shares of a queen, between two blocks of zeros.
    shares: [[f32; 80]; 64],
    bonus_velocity: [f32; 2],
    /// The share of queens that each quota counted in the latest round.
    pub counts: [f32; 2],
}

impl Sinkhorn {
    /// Prepares for some rounds on one board.
    #[inline(always)]
    pub fn begin<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        open: &OpenSquares,
        lines: &OpenLines,
        weights: &mut Weights,
        quotas: &mut [Quota],
    ) {
        let [cols, rising, falling] = lines.blocks.clone();
        let total = lines.total(simd, weights, rising) + lines.total(simd, weights, falling);
        let wanted = WEIGHT_PER_SQUARE * (ONE as u32 * open.rows.count_ones().pow(2)) as f32;
        let growth = (wanted / (1 - total.reduce_sum()) as f32).clamp(1.0, MAX_GROWTH);
        for quota in quotas {
            quota.bonus = ((quota.bonus as f32 * growth) as i32).clamp(-MAX_BONUS, MAX_BONUS);
        }
        self.bonus_velocity = [0.0; 2];
        for blocks in lines.blocks.clone() {
            for block in blocks {
                let weights = &mut weights[8 * block..][..8];
                let grown = i32x8::from_slice(simd, weights).to_float::<f32x8<S>>() * growth;
                grown.to_int::<i32x8<S>>().min(MAX_WEIGHT).max(-MAX_WEIGHT).store_slice(weights);
                self.velocity[8 * block..][..8].fill(0.0);
            }
        }
        for shares in &mut self.shares[8 * cols.start..8 * cols.end] {
            for block in 1..BLOCKS + 2 {
                f32x8::splat(simd, 0.0).store_slice(&mut shares[8 * block..][..8]);
            }
        }
    }

    /// Improves the `weights`, which gave these `values`.
    #[inline(always)]
    pub fn round<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        open: &OpenSquares,
        lines: &OpenLines,
        values: &Values,
        weights: &mut Weights,
        quotas: &mut [Quota],
    ) {
        self.spread_queens::<S, BLOCKS>(simd, open, values);
        self.add_up_loads::<S, BLOCKS>(simd, lines);
        for (family, quota) in quotas.iter_mut().enumerate() {
            self.move_bonus(simd, family, quota, lines);
        }
        let momentum = if quotas.is_empty() { MOMENTUM } else { MOMENTUM_IN_A_CASE };
        let ceilings = [if open.needs_every_col() { MAX_WEIGHT } else { 0 }, 0, 0];
        for ((blocks, ceiling), step) in lines.blocks.clone().into_iter().zip(ceilings).zip(STEPS) {
            for block in blocks {
                let [loads, velocity] =
                    [&mut self.loads, &mut self.velocity].map(|lines| &mut lines[8 * block..][..8]);
                let load: i32x8<S> = f32x8::from_slice(simd, loads).bitcast();
                let shortfall = -(load >> TO_EXPONENT) + EXPONENT_BIAS;
                let stride = f32x8::from_slice(simd, velocity) * momentum
                    + shortfall.to_float::<f32x8<S>>() * step;
                let old = i32x8::from_slice(simd, &weights[8 * block..][..8]);
                let new = (old + (stride.to_int::<i32x8<S>>() & lines.mask(simd, block)))
                    .min(ceiling)
                    .max(-MAX_WEIGHT);
                new.store_slice(&mut weights[8 * block..][..8]);
                (new - old).to_float::<f32x8<S>>().store_slice(velocity);
                loads.fill(0.0);
            }
        }
    }

    /// Moves a bonus so as to bring the count within its `quota`.
    #[inline(always)]
    fn move_bonus<S: Simd>(
        &mut self,
        simd: S,
        family: usize,
        quota: &mut Quota,
        lines: &OpenLines,
    ) {
        let mut loads = f32x8::splat(simd, 0.0);
        for block in lines.blocks[1 + family].clone() {
            let is_counted = (0xff_u32 << quota.first.saturating_sub(8 * block).min(8)) as u8;
            let all: i32x8<S> = f32x8::from_slice(simd, &self.loads[8 * block..][..8]).bitcast();
            loads += (all & lanes(simd, is_counted)).bitcast::<f32x8<S>>();
        }
        let (count, velocity) = (loads.as_slice().iter().sum::<f32>(), self.bonus_velocity[family]);
        let towards = |limit: i32| {
            let step = (limit as f32 - count) * BONUS_STEPS[family];
            let step = step.clamp(-MAX_BONUS_STEP, MAX_BONUS_STEP) * ONE as f32;
            quota.bonus + (velocity * MOMENTUM_IN_A_CASE + step) as i32
        };
        // A positive bonus stands for the least count, and a negative one for the most.
        let new =
            towards(quota.least).clamp(0, MAX_BONUS) + towards(quota.most).clamp(-MAX_BONUS, 0);
        (self.counts[family], self.bonus_velocity[family]) = (count, (new - quota.bonus) as f32);
        quota.bonus = new;
    }

    #[inline(always)]
    fn spread_queens<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        open: &OpenSquares,
        values: &Values,
    ) {
        /// A floor for the powers, which keeps them clear of the slow subnormal floats.
        const LEAST_EXPONENT: i32 = EXPONENT_BIAS - 40 * ONE;

        let mut scales = [f32x8::splat(simd, 0.0); BLOCKS];
        for col in ones(open.cols) {
            for (block, sum) in scales.iter_mut().enumerate() {
                let offset = i32x8::simd_from(simd, values.best[block]) - EXPONENT_BIAS;
                let exponent = i32x8::simd_from(simd, values.squares[col][block]) - offset;
                let power: f32x8<S> = (exponent.max(LEAST_EXPONENT) << TO_EXPONENT).bitcast();
                power.store_slice(&mut self.shares[col][8 + 8 * block..][..8]);
                *sum += power;
            }
        }
        for (scale, rows) in scales.iter_mut().zip(open.rows.to_le_bytes()) {
            let inverse: i32x8<S> = (f32x8::splat(simd, 1.0) / *scale).bitcast();
            *scale = (inverse & lanes(simd, rows)).bitcast();
        }
        for col in ones(open.cols) {
            for (block, scale) in scales.into_iter().enumerate() {
                let shares = &mut self.shares[col][8 + 8 * block..][..8];
                (f32x8::from_slice(simd, shares) * scale).store_slice(shares);
            }
        }
    }

    /// Adds up the shares along every line, eight columns at a time. Adding one column after
    /// another into the loads would make overlapping stores, each of which waits for the last.
    #[inline(always)]
    fn add_up_loads<S: Simd, const BLOCKS: usize>(&mut self, simd: S, lines: &OpenLines) {
        let zero = f32x8::splat(simd, 0.0);
        for across in lines.blocks[0].clone() {
            let (tile, mut cols) = (&self.shares.as_chunks::<8>().0[across], [zero; 8]);
            for block in 0..=BLOCKS {
                let (mut rising, mut falling) = (zero, zero);
                for (col, shares) in tile.iter().enumerate() {
                    rising += f32x8::from_slice(simd, &shares[8 * block + 8 - col..][..8]);
                    falling += f32x8::from_slice(simd, &shares[8 * block + 1 + col..][..8]);
                    if block < BLOCKS {
                        cols[col] += f32x8::from_slice(simd, &shares[8 * block + 8..][..8]);
                    }
                }
                for (start, sum) in
                    [(RISING + 8 * across, rising), (FALLING + 56 - 8 * across, falling)]
                {
                    let loads = &mut self.loads[start + 8 * block..][..8];
                    (f32x8::from_slice(simd, loads) + sum).store_slice(loads);
                }
            }
            sum_of_each(cols).store_slice(&mut self.loads[8 * across..][..8]);
        }
    }
}

/// The sum of each vector's lanes, as the lanes of one.
#[inline(always)]
fn sum_of_each<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> f32x8<S> {
    #[inline(always)]
    fn pairs<S: Simd>(low: f32x8<S>, high: f32x8<S>) -> f32x8<S> {
        low.unzip_low(high) + low.unzip_high(high)
    }
    pairs(pairs(pairs(a, b), pairs(c, d)), pairs(pairs(e, f), pairs(g, h)))
}
