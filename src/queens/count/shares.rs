//! The split by shares: a job is an even part of the tree of the
//! [tightest-line](crate::queens::searches::tightest) search. [`Split::Whole`](super::Split::Whole)
//! is the same count as one job.

use fearless_simd::Level;

use crate::cancel::{CancelToken, Halt};
use crate::queens::searches::tightest::{Estimate, Tightest};
use crate::queens::stored_splits::USUAL_JOBS;
use crate::queens::stored_splits::shares::{JOB_WORK, MAX_HALVINGS};

pub enum Shares {
    /// The count itself. The tree was so small that estimating its size searched all of it.
    Known(u128),
    /// The board, and how many times its tree is halved to make the jobs.
    Halved(Box<Tightest>, u32),
}

impl Shares {
    pub fn new(board: Tightest, estimate: Estimate) -> Self {
        if estimate.is_exact {
            return Self::Known(estimate.solutions as u128);
        }
        let jobs = USUAL_JOBS.clamp(estimate.work / JOB_WORK[1], estimate.work / JOB_WORK[0]);
        Self::Halved(board.into(), (jobs as u64).max(1).ilog2().min(MAX_HALVINGS))
    }

    pub fn into_one_job(self) -> Self {
        match self {
            Self::Halved(board, _) => Self::Halved(board, 0),
            known => known,
        }
    }

    pub fn job_count(&self) -> u64 {
        if let Self::Halved(_, halvings) = self { 1 << halvings } else { 1 }
    }

    /// One job's contribution to the count.
    pub fn count(&self, job: u64, level: Level, cancel: &mut CancelToken) -> Result<u128, Halt> {
        match self {
            Self::Known(count) => Ok(*count),
            Self::Halved(board, halvings) => board.count((job, *halvings), level, cancel),
        }
    }
}
