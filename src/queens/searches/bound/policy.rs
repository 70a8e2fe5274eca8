//! Where the bound is worth its cost. That is judged by counted work, and never by the clock.

use std::ops::RangeInclusive;

use super::tuning::*;
use crate::queens::board::rows::Rows;
use crate::queens::searches::density::is_mostly_closed;

pub struct Policy {
    /// With this many rows left, the bound hands a node over to the kernel.
    pub kernel_rows: usize,
    /// The work that one such kernel call should take. With less, the bound has cost more than it
    /// can save, as happens where many squares are blocked.
    pub kernel_work: RangeInclusive<usize>,
    /// What a node may spend on its quick cases, and on branching.
    pub cases: Rate,
    pub branching: Rate,
    /// The kernel's latest calls, and their work.
    calls: usize,
    work: usize,
}

impl Policy {
    pub fn new(rows: &Rows) -> Self {
        // Cases help where the diagonals are crowded, and not where squares are scarce.
        let [cases, branching] = if is_mostly_closed(rows.squares(), rows.rows.len()) {
            [Rate::steady(0.0); 2]
        } else {
            [Rate::new(RATE_OF_CASES), Rate::new(RATE_OF_BRANCHING).at_its_lowest()]
        };
        let (kernel_rows, kernel_work) = (FIRST_KERNEL_ROWS, KERNEL_WORK);
        Self { kernel_rows, kernel_work, cases, branching, calls: 0, work: 0 }
    }

    /// Moves the hand-over by a row if the latest calls took too much work, or too little.
    pub fn note_kernel_call(&mut self, work: usize) {
        (self.calls, self.work) = (self.calls + 1, self.work + work);
        if self.work / CALLS_TO_JUDGE > *self.kernel_work.end() {
            self.kernel_rows = (self.kernel_rows - 1).max(1);
        } else if self.calls < CALLS_TO_JUDGE {
            return;
        } else if self.work / CALLS_TO_JUDGE < *self.kernel_work.start() {
            self.kernel_rows += 1;
        }
        (self.calls, self.work) = (0, 0);
    }
}

/// The share of the work below a node that it may spend again on cases. It falls while tries fail,
/// as they mostly do on boards of odd size, and recovers when they succeed.
#[derive(Clone, Copy)]
pub struct Rate {
    pub share: f64,
    full: f64,
    /// The work of recent failures, and how much of it halves the rate.
    wasted: u64,
    tolerance: u64,
}

impl Rate {
    fn new((full, tolerance): (f64, u64)) -> Self {
        Self { share: full, full, wasted: 0, tolerance }
    }

    /// A rate that no search is long enough to lower.
    pub fn steady(share: f64) -> Self {
        Self::new((share, u64::MAX / MAX_FALL_OF_A_RATE))
    }

    fn at_its_lowest(mut self) -> Self {
        self.note_try(MAX_FALL_OF_A_RATE * self.tolerance, false);
        self
    }

    pub fn note_try(&mut self, work: u64, is_refuted: bool) {
        let wasted = if is_refuted { self.wasted / 4 * 3 } else { self.wasted + work };
        self.wasted = wasted.min((MAX_FALL_OF_A_RATE - 1) * self.tolerance);
        let divisor = 1.0 + self.wasted as f64 / self.tolerance as f64;
        self.share = self.full / divisor;
    }
}
