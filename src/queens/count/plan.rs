//! A way to count, with a solver beside it if the board may have no solution.
//!
//! An estimate cannot tell a board that has few solutions from one that has none, and a solver may
//! prove the latter far sooner than any method counts to 0. So where the estimate has met no
//! solution, a solver has a head start, and then takes turns with the jobs.

use super::shares::Shares;
use super::split::Method;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::searches::tightest::Estimate;
use crate::queens::solve::{Finding, Solver};

/// A count with less work than this is over before a solver is set up, and gives it no turn.
pub const PATIENCE: u64 = 1 << 21;
/// The most work of a head start. The tasks of an executor do not take turns with the solver, so
/// this is all that spares them a board that has no solution.
const MAX_HEAD_START: u64 = 1 << 26;
/// The work that a solver gets before a board is refused. The manual quotes it as five seconds.
const WORK_BEFORE_A_REFUSAL: u64 = 1 << 31;

pub struct Plan {
    pub method: Method,
    pub solver: Option<Solver>,
}

impl From<Method> for Plan {
    fn from(method: Method) -> Self {
        Self { method, solver: None }
    }
}

impl Plan {
    const NO_SOLUTION: Self = Self { method: Method::Shares(Shares::Known(0)), solver: None };

    /// A count by this `method`, on a board of which the tightest line has given an `estimate`.
    pub fn new(method: Method, estimate: Estimate, puzzle: Puzzle) -> Self {
        let is_in_doubt = estimate.solutions == 0.0 && !estimate.is_exact;
        Self { method, solver: is_in_doubt.then(|| Solver::helper(puzzle)) }
    }

    /// Lets the solver go first, for a quarter of the `work` that the count is expected to take.
    pub fn with_a_head_start(mut self, work: f64, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let Some(solver) = self.solver.as_mut().filter(|_| work > PATIENCE as f64) else {
            return Ok(self);
        };
        Ok(match solver.run_for((work as u64 / 4).min(MAX_HEAD_START), cancel)? {
            Finding::Impossible => Self::NO_SOLUTION,
            Finding::Solved => self.method.into(),
            Finding::Undecided => self,
        })
    }

    /// The plan for a board that is too large to count. There is one only if a solver soon proves
    /// that the board has no solution.
    pub fn if_impossible(puzzle: Puzzle, cancel: &mut CancelToken) -> Result<Option<Self>, Halt> {
        let finding = Solver::helper(puzzle).run_for(WORK_BEFORE_A_REFUSAL, cancel)?;
        Ok((finding == Finding::Impossible).then_some(Self::NO_SOLUTION))
    }
}
