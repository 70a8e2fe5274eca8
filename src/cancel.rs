//! Ending long work early.

use std::collections::TryReserveError;

use crate::memory::{OutOfMemory, try_push};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The [`Watch`] said so.
    Stopped,
    /// An allocation failed.
    OutOfMemory,
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Asks its owner whether to stop, rarely enough to cost nothing.
pub struct Watch<'a> {
    should_stop: &'a mut dyn FnMut() -> bool,
    reported: u64,
    unreported: usize,
}

impl<'a> Watch<'a> {
    /// At most a few milliseconds, even if every step misses the cache.
    const STEPS_BETWEEN_QUESTIONS: usize = 1 << 15;

    /// A watch that ends the work once `should_stop` says so.
    pub fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop, reported: 0, unreported: 0 }
    }

    /// Accounts for `steps` constant-time steps. Every unbounded loop must call this.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.unreported += steps;
        if self.unreported >= Self::STEPS_BETWEEN_QUESTIONS { self.ask() } else { Ok(()) }
    }

    /// Asks now.
    pub fn ask(&mut self) -> Result<(), Halt> {
        self.reported += std::mem::take(&mut self.unreported) as u64;
        if (self.should_stop)() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The result of `work`, or `None` if it takes more than about so many `steps`.
    pub fn within<T>(
        &mut self,
        steps: usize,
        work: impl FnOnce(&mut Watch) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let (mut questions, mut outer) = (0..steps / Self::STEPS_BETWEEN_QUESTIONS, Ok(()));
        let result = work(&mut Watch::new(&mut || {
            outer = self.spend(Self::STEPS_BETWEEN_QUESTIONS);
            outer.is_err() || questions.next().is_none()
        }));
        outer?;
        if matches!(result, Err(Halt::Stopped)) { Ok(None) } else { result.map(Some) }
    }

    /// The steps spent so far.
    pub fn spent(&self) -> u64 {
        self.reported + self.unreported as u64
    }
}

/// The result of `work` that nothing may stop.
#[cfg(any(test, feature = "fit"))]
pub fn unwatched<T>(work: impl FnOnce(&mut Watch) -> Result<T, Halt>) -> T {
    work(&mut Watch::new(&mut || false)).unwrap()
}

/// `items.collect()`, which can be stopped, and whose allocations may fail.
pub fn try_collect<T>(items: impl Iterator<Item = T>, watch: &mut Watch) -> Result<Vec<T>, Halt> {
    let mut collected = Vec::new();
    for item in items {
        watch.spend(1)?;
        try_push(&mut collected, item)?;
    }
    Ok(collected)
}
