//! Trying a set of weights on some open squares, after improving them if that is asked for.

use bytemuck::allocation::try_zeroed_box;
use fearless_simd::{Level, prelude::*};

#[cfg(test)]
use super::checker;
use super::open::OpenSquares;
use super::quota::Quota;
use super::sinkhorn::Sinkhorn;
use super::weights::{OpenLines, Values, Weights};
use crate::memory::OutOfMemory;
use crate::simd::dispatch_up_to_avx2;

/// The working memory of a weighing.
pub struct Weigher {
    pub level: Level,
    values: Box<Values>,
    sinkhorn: Box<Sinkhorn>,
    /// The work done, in the kernel's steps.
    pub work: usize,
}

/// Placing a queen, or trying weights once, takes this many kernel steps' time.
#[inline(always)]
pub fn work_of_a_round(open: &OpenSquares) -> usize {
    10 * open.rows.count_ones() as usize
}

impl Weigher {
    pub fn new(level: Level) -> Result<Self, OutOfMemory> {
        let values = try_zeroed_box().map_err(|()| OutOfMemory)?;
        let sinkhorn = try_zeroed_box().map_err(|()| OutOfMemory)?;
        Ok(Self { level, values, sinkhorn, work: 0 })
    }

    /// The share of queens that each quota counted in the latest round.
    pub fn counts(&self) -> [f32; 2] {
        self.sinkhorn.counts
    }

    /// [`OpenSquares::propagate`], with its instruction set.
    pub fn propagate(&self, open: &mut OpenSquares) -> bool {
        dispatch_up_to_avx2!(self.level, simd => open.propagate(simd))
    }

    /// Improves the weights for some `rounds`, and closes what they rule out. Gives the columns
    /// that stay open in the top row: none, if there is no solution within the `quotas`.
    ///
    /// It can improve the bonuses of two quotas, and can try those of any number.
    pub fn weigh(
        &mut self,
        open: &mut OpenSquares,
        weights: &mut Weights,
        quotas: &mut [Quota],
        rounds: usize,
    ) -> u64 {
        dispatch_up_to_avx2!(self.level, simd => match open.top_row() / 8 + 1 {
            ..=2 => self.prove::<_, 2>(simd, open, weights, quotas, rounds),
            3 => self.prove::<_, 3>(simd, open, weights, quotas, rounds),
            4 => self.prove::<_, 4>(simd, open, weights, quotas, rounds),
            5 => self.prove::<_, 5>(simd, open, weights, quotas, rounds),
            _ => self.prove::<_, 8>(simd, open, weights, quotas, rounds),
        })
    }

    /// [`weigh`](Self::weigh), for a board whose rows fit in this many blocks of eight.
    #[inline(always)]
    fn prove<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        open: &mut OpenSquares,
        weights: &mut Weights,
        quotas: &mut [Quota],
        rounds: usize,
    ) -> u64 {
        let lines = OpenLines::of(simd, open);
        if rounds > 0 {
            self.sinkhorn.begin::<S, BLOCKS>(simd, open, &lines, weights, quotas);
        }
        let mut slack = 0;
        for round in 0..=rounds {
            if round > 0 {
                self.sinkhorn.round::<S, BLOCKS>(simd, open, &lines, &self.values, weights, quotas);
            }
            slack = self.values.evaluate::<S, BLOCKS>(simd, open, &lines, weights, quotas);
            self.work += work_of_a_round(open);
            #[cfg(test)]
            checker::check_slack(open, weights, quotas, slack);
            if slack < 0 {
                return 0;
            }
        }
        #[cfg(test)]
        let before = open.clone();
        self.values.close_squares::<S, BLOCKS>(simd, slack, open);
        #[cfg(test)]
        checker::check_closing(&before, weights, quotas, open);
        if open.propagate(simd) { open.cols_in(simd, 1 << open.top_row()) } else { 0 }
    }
}
