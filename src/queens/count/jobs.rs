//! The jobs of one count, whichever way it has been divided.

use std::sync::Mutex;

use fearless_simd::Level;

use super::choice;
use super::colours::{self, Colours, Tiling};
use super::join::{self, Joins};
use super::plan::Plan;
use super::split::{Method, Split};
use super::subtrees::Subtrees;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::problem::Problem;
use crate::queens::solve::Solver;

/// The jobs of one count. They are the same on every machine.
pub struct Jobs {
    method: Method,
    job_count: u64,
    /// Scatters the job numbers, so that any range of them is a fair sample of the work.
    stride: u64,
    solver: Mutex<Option<Solver>>,
}

impl Jobs {
    /// Divides a count in the quickest way. `None` if it would take too long.
    pub fn quickest(problem: &Problem, cancel: &mut CancelToken) -> Result<Option<Self>, Halt> {
        Ok(choice::plan(problem, cancel)?.map(Self::by))
    }

    /// Divides a count by a split that [`Split::numbered`] gave for it. `None` if it would take too
    /// long.
    pub fn new(
        problem: &Problem,
        split: Split,
        cancel: &mut CancelToken,
    ) -> Result<Option<Self>, Halt> {
        let (puzzle, unique) = (problem.puzzle(cancel)?, problem.is_unique());
        let by_colours =
            |tiling| Method::Colours(Colours::new(&puzzle, unique, tiling).into()).into();
        let plan = match split {
            Split::Colours => by_colours(Tiling::ByKey),
            Split::ColoursByTrunk => by_colours(Tiling::ByTrunk),
            Split::Joins => Method::Joins(Joins::new(problem.size(), unique)).into(),
            Split::ConstrainedJoins => Method::Joins(Joins::constrained(&puzzle)).into(),
            Split::Subtrees if choice::has_many_rows(&puzzle) => return Ok(None),
            Split::Subtrees => Method::Subtrees(Subtrees::new(puzzle, unique, cancel)?).into(),
            Split::Shares | Split::Whole => {
                let own = choice::shares(&puzzle, cancel)?;
                // A split is no way round a refusal, and never causes one.
                if choice::has_many_rows(&puzzle) && !own.as_ref().is_some_and(choice::is_short) {
                    let fresh = Self::quickest(problem, cancel)?;
                    if fresh.as_ref().is_none_or(|jobs| jobs.split() == split) {
                        return Ok(fresh);
                    }
                }
                let Some((shares, estimate)) = own else { return Ok(None) };
                let shares = if split == Split::Whole { shares.into_one_job() } else { shares };
                Plan::new(Method::Shares(shares), estimate, puzzle)
            }
        };
        Ok(Some(Self::by(plan)))
    }

    fn by(Plan { method, solver }: Plan) -> Self {
        let job_count = match &method {
            Method::Subtrees(subtrees) => subtrees.job_count(),
            Method::Joins(joins) => joins.job_count(),
            Method::Colours(colours) => colours.job_count(),
            Method::Shares(shares) => shares.job_count(),
        };
        Self { method, job_count, stride: golden_stride(job_count), solver: solver.into() }
    }

    /// How the count was divided.
    pub fn split(&self) -> Split {
        match &self.method {
            Method::Subtrees(_) => Split::Subtrees,
            Method::Joins(joins) if joins.is_constrained() => Split::ConstrainedJoins,
            Method::Joins(_) => Split::Joins,
            Method::Colours(colours) if colours.tiling == Tiling::ByKey => Split::Colours,
            Method::Colours(_) => Split::ColoursByTrunk,
            Method::Shares(_) if self.job_count == 1 => Split::Whole,
            Method::Shares(_) => Split::Shares,
        }
    }

    /// The number of jobs: at least one.
    pub fn job_count(&self) -> u64 {
        self.job_count
    }

    /// What the sum of the jobs must be divided by, to give the answer.
    pub fn divisor(&self) -> u128 {
        match &self.method {
            Method::Joins(joins) => joins.divisor(),
            Method::Colours(colours) => colours.divisor(),
            _ => 1,
        }
    }

    /// The solver that should take turns with the jobs up to `end`, if they are the last.
    ///
    /// An executor's other tasks get none, as each would begin the same proof and not finish it.
    pub(super) fn take_solver(&self, end: u64) -> Option<Solver> {
        self.solver.lock().ok()?.take_if(|_| end == self.job_count)
    }

    /// The most threads that `jobs` of these jobs would repay for starting.
    pub(super) fn useful_threads(&self, jobs: u64) -> usize {
        match &self.method {
            Method::Subtrees(subtrees) => subtrees.useful_threads(jobs),
            _ => jobs as usize,
        }
    }
}

/// Does jobs on one thread, and keeps its working memory from one job to the next.
pub struct Worker<'a> {
    jobs: &'a Jobs,
    level: Level,
    for_joins: Option<join::Workspace>,
    for_colours: Option<colours::Workspace>,
}

impl<'a> Worker<'a> {
    pub fn new(jobs: &'a Jobs, level: Level) -> Self {
        Self { jobs, level, for_joins: None, for_colours: None }
    }

    /// One job's contribution to the count.
    pub fn count(&mut self, job: u64, cancel: &mut CancelToken) -> Result<u128, Halt> {
        let Jobs { method, job_count, stride, .. } = self.jobs;
        let job = (u128::from(job) * u128::from(*stride) % u128::from(*job_count)) as u64;
        match method {
            Method::Subtrees(subtrees) => subtrees.count(job, self.level, cancel),
            Method::Joins(joins) => {
                let workspace = match &mut self.for_joins {
                    Some(workspace) => workspace,
                    empty => empty.insert(joins.workspace(self.level)?),
                };
                joins.count(job, workspace, cancel)
            }
            Method::Colours(colours) => {
                let workspace = match &mut self.for_colours {
                    Some(workspace) => workspace,
                    empty => empty.insert(colours.workspace(self.level)?),
                };
                colours.count(job, workspace, cancel)
            }
            Method::Shares(shares) => shares.count(job, self.level, cancel),
        }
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
