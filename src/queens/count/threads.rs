//! Running a range of jobs on several threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use fearless_simd::Level;

use super::{Jobs, Worker};
use crate::watch::{Halt, Watch};

/// The searches keep their nodes on the heap, so many threads fit under a memory cap.
const STACK_BYTES: usize = 256 << 10;

/// A range of jobs in progress. It can be read while it runs.
pub struct ThreadedCount<'a> {
    jobs: &'a Jobs,
    range: Range<u64>,
    unclaimed: AtomicU64,
    finished: Mutex<Finished>,
}

struct Finished {
    /// Every job of the range before this one is in `subtotal`.
    up_to: u64,
    subtotal: u128,
    /// The counts of later jobs that finished early.
    ahead: BTreeMap<u64, u128>,
}

impl<'a> ThreadedCount<'a> {
    /// A range of which nothing is done yet.
    pub fn new(jobs: &'a Jobs, range: Range<u64>) -> Self {
        let finished = Finished { up_to: range.start, subtotal: 0, ahead: BTreeMap::new() };
        Self { jobs, unclaimed: range.start.into(), range, finished: finished.into() }
    }

    /// The first job that is not done, and the count of those before it in the range.
    pub fn progress(&self) -> (u64, u128) {
        let finished = self.finished();
        (finished.up_to, finished.subtotal)
    }

    /// Counts the range on up to `threads` threads (`None`: every core), the caller's included.
    ///
    /// No thread outlives the call: a pool would hang in a forked child.
    pub fn run(
        &self,
        threads: Option<usize>,
        level: Level,
        watch: &mut Watch,
    ) -> Result<u128, Halt> {
        let helpers = match self.jobs.useful_threads(self.range.end - self.range.start) {
            0 | 1 => 0,
            useful => {
                let cores = || thread::available_parallelism().map_or(1, usize::from);
                threads.unwrap_or_else(cores).clamp(1, useful) - 1
            }
        };
        if helpers == 0 {
            self.work(level, watch)?;
        } else {
            self.work_with_helpers(helpers, level, watch)?;
        }
        Ok(self.progress().1)
    }

    fn work_with_helpers(
        &self,
        helpers: usize,
        level: Level,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        let stop = &AtomicBool::new(false);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let mut lead = |sender: mpsc::Sender<_>| {
                for sender in std::iter::repeat_n(sender, helpers) {
                    // The others take the share of a thread that the system refuses.
                    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(
                        scope,
                        move || {
                            sender
                                .send(self.work(level, &mut Watch::new(&mut || stop.load(Relaxed))))
                        },
                    );
                    watch.ask()?;
                }
                self.work(level, watch)?;
                loop {
                    match results.recv_timeout(Duration::from_millis(10)) {
                        Ok(result) => result?,
                        Err(RecvTimeoutError::Timeout) => watch.ask()?,
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    }
                }
            };
            lead(sender).inspect_err(|_| stop.store(true, Relaxed))
        })
    }

    fn work(&self, level: Level, watch: &mut Watch) -> Result<(), Halt> {
        let mut worker = Worker::new(self.jobs, level);
        loop {
            let job = self.unclaimed.fetch_add(1, Relaxed);
            if job >= self.range.end {
                return Ok(());
            }
            let count = worker.count(job, watch)?;
            let finished = &mut *self.finished();
            finished.ahead.insert(job, count);
            while let Some(count) = finished.ahead.remove(&finished.up_to) {
                finished.up_to += 1;
                finished.subtotal += count;
            }
        }
    }

    fn finished(&self) -> MutexGuard<'_, Finished> {
        self.finished.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
