//! A count as numbered, independent jobs: the unit of threads, progress, checkpoints and clusters.

mod edges;
mod subtrees;
mod threads;

use fearless_simd::Level;

use self::subtrees::Subtrees;
pub use self::threads::ThreadedCount;
use super::problem::Problem;
use super::puzzle::Puzzle;
use crate::watch::{Halt, Watch};

/// The most rows without a fixed queen in a count. 32! fits in 128 bits, so totals are exact.
pub const MAX_COUNTED_ROWS: usize = 32;

/// A way to divide a count into jobs. Checkpoints store its number, so a released split never
/// changes: another way is another variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Shares of the kernel's search tree.
    Subtrees = 1,
}

impl Split {
    /// The quickest for a problem. The CPU has no say, as a count may move between machines.
    pub fn best_for(_problem: &Problem) -> Self {
        Self::Subtrees
    }

    /// The split with this number, if there is one and it can count `problem`.
    pub fn numbered(version: u32, _problem: &Problem) -> Option<Self> {
        (version == 1).then_some(Self::Subtrees)
    }
}

/// The jobs of one count. They are the same on every machine.
pub struct Jobs {
    subtrees: Subtrees,
    /// Scatters the job numbers, so that any range of them is a fair sample of the work.
    stride: u64,
}

impl Jobs {
    /// Divides the count of a problem's puzzle, which has at most [`MAX_COUNTED_ROWS`] free rows.
    pub fn new(
        puzzle: Puzzle,
        unique: bool,
        split: Split,
        watch: &mut Watch,
    ) -> Result<Self, Halt> {
        let subtrees = match split {
            Split::Subtrees => Subtrees::new(puzzle, unique, watch)?,
        };
        Ok(Self { stride: golden_stride(subtrees.job_count()), subtrees })
    }

    /// How the count was divided.
    pub fn split(&self) -> Split {
        Split::Subtrees
    }

    /// The number of jobs: at least one.
    pub fn job_count(&self) -> u64 {
        self.subtrees.job_count()
    }

    /// The most threads that `jobs` of these jobs would repay for starting.
    fn useful_threads(&self, jobs: u64) -> usize {
        self.subtrees.useful_threads(jobs)
    }
}

/// One thread's means of doing jobs, with whatever it keeps from one to the next.
struct Worker<'a> {
    jobs: &'a Jobs,
    level: Level,
}

impl<'a> Worker<'a> {
    fn new(jobs: &'a Jobs, level: Level) -> Self {
        Self { jobs, level }
    }

    /// One job's contribution to the count.
    fn count(&mut self, job: u64, watch: &mut Watch) -> Result<u128, Halt> {
        let jobs = self.jobs;
        let scattered = u128::from(job) * u128::from(jobs.stride) % u128::from(jobs.job_count());
        jobs.subtrees.count(scattered as u64, self.level, watch)
    }
}

/// A step that visits every number below `total` once, and spreads them as evenly as any can.
fn golden_stride(total: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let golden = (total as f64 * 0.618_033_988_749_895) as u64;
    (golden..total).find(|&stride| gcd(stride, total) == 1).unwrap_or(1)
}
