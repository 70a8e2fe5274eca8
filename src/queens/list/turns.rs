//! Two ways to list one board, which take turns.
//!
//! No estimate can say which search will be first to a solution: one may take milliseconds where
//! the other takes years. So when the favourite has been silent for a moment, the other starts too.
//! Both meet the same solutions in the same order, so each solution is handed out by whichever gets
//! there first, and is skipped by the other. A listing is thus never far behind the better of the
//! two.

use fearless_simd::Level;

use super::choice::Choice;
use super::prefix::PrefixWalk;
use super::walk::Walk;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;

/// The work without a new solution after which the favourite must take turns: about 10 ms.
const PATIENCE: f64 = (1 << 23) as f64;
/// A favourite that has given a solution gets this many times the patience.
const GROWTH_OF_PATIENCE: f64 = 8.0;

pub struct Turns {
    choice: Choice,
    /// The favourite, and the other once it has had a turn.
    runners: Vec<Runner>,
    /// The runner that took the last step. No other can be ready.
    active: usize,
    handed_out: u64,
    /// The favourite's work since it last had a new solution.
    wait: f64,
    /// As [`PATIENCE`], unless a test has changed it.
    pub patience: f64,
    has_delivered: bool,
    /// The work that the other runner is owed.
    owed: f64,
    /// Room for a solution that has been handed out already.
    skipped: Vec<u32>,
}

struct Runner {
    walk: PrefixWalk,
    /// The solutions that it has handed out or skipped.
    passed: u64,
}

impl Turns {
    pub fn new(
        level: Level,
        puzzle: Puzzle,
        choice: Choice,
        cancel: &mut CancelToken,
    ) -> Result<Self, Halt> {
        let walk = PrefixWalk::new(level, puzzle, choice.strategies()[0], cancel)?;
        let runners = vec![Runner { walk, passed: 0 }];
        Ok(Self {
            choice,
            runners,
            active: 0,
            handed_out: 0,
            wait: 0.0,
            patience: PATIENCE,
            has_delivered: false,
            owed: 0.0,
            skipped: vec![],
        })
    }
}

impl Walk for Turns {
    #[inline]
    fn is_ready(&self) -> bool {
        self.runners[self.active].walk.is_ready()
    }

    fn is_finished(&self) -> bool {
        self.runners[self.active].walk.is_finished()
    }

    fn step(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        let is_the_others_turn = self.owed > 0.0;
        if is_the_others_turn && self.runners.len() == 1 {
            let walk = self.runners[0].walk.afresh(self.choice.strategies()[1], cancel)?;
            self.skipped.try_reserve(walk.height())?;
            self.runners.push(Runner { walk, passed: 0 });
        }
        self.active = usize::from(is_the_others_turn);
        let (runner, before) = (&mut self.runners[self.active], cancel.steps_taken());
        let result = runner.walk.step(cancel);
        while runner.passed < self.handed_out && runner.walk.is_ready() {
            self.skipped.clear();
            runner.walk.take_into(&mut self.skipped);
            runner.passed += 1;
        }
        let work = (cancel.steps_taken() - before) as f64;
        if is_the_others_turn {
            self.owed -= work;
        } else if runner.walk.is_ready() {
            (self.wait, self.has_delivered) = (0.0, true);
        } else {
            self.wait += work;
            let growth = if self.has_delivered { GROWTH_OF_PATIENCE } else { 1.0 };
            if self.wait > self.patience * growth {
                self.owed +=
                    work * self.choice.share_of_the_other(self.wait, runner.walk.estimate());
            }
        }
        result
    }

    #[inline]
    fn take_into(&mut self, cells: &mut Vec<u32>) {
        let runner = &mut self.runners[self.active];
        runner.walk.take_into(cells);
        runner.passed += 1;
        self.handed_out += 1;
    }
}
