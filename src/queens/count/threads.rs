//! Running a range of jobs on several threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use fearless_simd::Level;

use super::jobs::{Jobs, Worker};
use super::plan::PATIENCE;
use crate::cancel::{CancelToken, Halt};
use crate::memory::times_there_is_room_for;
use crate::queens::solve::Finding;

/// The stack of a helper thread. The searches keep their nodes on the heap, so it can be small, and
/// many threads fit under a memory cap.
const STACK_BYTES: usize = 256 << 10;

/// The address space that a thread may take, with its allocator's arena. Under a hard cap, threads
/// that raced for the last of them would abort on some small allocation.
const BYTES_PER_THREAD: usize = 170 << 20;

/// A range of jobs in progress. It can be read while it runs.
pub struct ThreadedCount<'a> {
    jobs: &'a Jobs,
    state: Mutex<State>,
    /// Whether the calling thread has a solver to run whenever it polls.
    is_solving: AtomicBool,
}

struct State {
    unclaimed: Range<u64>,
    /// Jobs that a thread claimed, and had no memory for.
    returned: Vec<u64>,
    /// Every job of the range before this one is in `subtotal`.
    up_to: u64,
    subtotal: u128,
    /// The counts of later jobs that finished early.
    ahead: BTreeMap<u64, u128>,
}

impl State {
    fn claim(&mut self) -> Option<u64> {
        self.returned.pop().or_else(|| self.unclaimed.next())
    }

    fn record(&mut self, job: u64, count: u128) {
        self.ahead.insert(job, count);
        while let Some(count) = self.ahead.remove(&self.up_to) {
            self.up_to += 1;
            self.subtotal += count;
        }
    }
}

impl<'a> ThreadedCount<'a> {
    /// A range of which nothing is done yet.
    pub fn new(jobs: &'a Jobs, range: Range<u64>) -> Self {
        let state = State {
            up_to: range.start,
            unclaimed: range,
            returned: Vec::new(),
            subtotal: 0,
            ahead: BTreeMap::new(),
        };
        Self { jobs, state: state.into(), is_solving: false.into() }
    }

    /// The first job that is not done, and the count of those before it in the range.
    pub fn progress(&self) -> (u64, u128) {
        let state = self.state();
        (state.up_to, state.subtotal)
    }

    /// Counts the range on up to `threads` threads (`None`: every core), the caller's included.
    ///
    /// If the board may have no solution, the caller's thread gives half of its time to a solver,
    /// until a solution turns up. No thread outlives the call: a pool would hang in a forked child.
    pub fn run(
        &self,
        threads: Option<usize>,
        level: Level,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let end = self.state().unclaimed.end;
        let Some(mut solver) = self.jobs.take_solver(end) else {
            return self.run_jobs(threads, level, cancel);
        };
        self.is_solving.store(true, Relaxed);
        let disprove = |behind: u64, cancel: &mut CancelToken| {
            if !self.is_solving.load(Relaxed) {
                return Ok(false);
            }
            let finding = solver.run_for(behind.saturating_sub(PATIENCE), cancel)?;
            self.is_solving.store(finding == Finding::Undecided && self.progress().1 == 0, Relaxed);
            Ok(finding == Finding::Impossible)
        };
        let total = cancel.with_rival(disprove, |cancel| self.run_jobs(threads, level, cancel))?;
        Ok(total.unwrap_or(0))
    }

    fn run_jobs(
        &self,
        threads: Option<usize>,
        level: Level,
        cancel: &mut CancelToken,
    ) -> Result<u128, Halt> {
        let Range { start, end } = self.state().unclaimed;
        let wanted = match self.jobs.useful_threads(end - start) {
            0 | 1 => 1,
            useful => {
                let cores = || thread::available_parallelism().map_or(1, usize::from);
                times_there_is_room_for(BYTES_PER_THREAD, threads.unwrap_or_else(cores).min(useful))
            }
        };
        if wanted > 1 {
            self.work_with_helpers(wanted - 1, level, cancel)?;
        }
        // If every thread ran out of memory, one alone may not.
        self.work(level, cancel)?;
        Ok(self.progress().1)
    }

    /// A thread that the system refuses, or that runs out of memory, leaves its share to the rest.
    fn work_with_helpers(
        &self,
        helpers: usize,
        level: Level,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        let stop = &AtomicBool::new(false);
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last helper drops its end.
            let (alive, helpers_ended) = mpsc::channel::<()>();
            let lead = || {
                for alive in std::iter::repeat_n(alive, helpers) {
                    let help = move || {
                        let _ = self.work(level, &mut CancelToken::new(&mut || stop.load(Relaxed)));
                        drop(alive);
                    };
                    let _ =
                        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
                    cancel.poll_now()?;
                }
                if self.work(level, cancel) == Err(Halt::Cancelled) {
                    return Err(Halt::Cancelled);
                }
                let pause =
                    || Duration::from_millis(if self.is_solving.load(Relaxed) { 0 } else { 10 });
                while helpers_ended.recv_timeout(pause()) == Err(Timeout) {
                    cancel.poll_now()?;
                }
                Ok(())
            };
            lead().inspect_err(|_| stop.store(true, Relaxed))
        })
    }

    fn work(&self, level: Level, cancel: &mut CancelToken) -> Result<(), Halt> {
        let mut worker = Worker::new(self.jobs, level);
        loop {
            let Some(job) = self.state().claim() else { return Ok(()) };
            match worker.count(job, cancel) {
                Ok(count) => self.state().record(job, count),
                Err(halt) => {
                    drop(worker);
                    self.state().returned.push(job);
                    return Err(halt);
                }
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
