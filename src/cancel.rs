//! Cooperative cancellation: how Ctrl-C, a timeout or another thread ends long work.

use std::collections::TryReserveError;

use crate::memory::{OutOfMemory, try_push};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its [`CancelToken`] was cancelled.
    Cancelled,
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

/// What long work polls to learn whether it should stop.
///
/// The work reports its steps as it goes, and the token asks its owner only once in many thousand
/// of them, so polling costs almost nothing.
pub struct CancelToken<'a> {
    is_cancelled: &'a mut dyn FnMut() -> bool,
    /// The steps that were taken before the owner was last asked, and those taken since.
    earlier_steps: u64,
    recent_steps: usize,
}

impl<'a> CancelToken<'a> {
    /// This many steps take at most a few milliseconds, even if every one misses the cache.
    const STEPS_BETWEEN_CHECKS: usize = 1 << 15;

    /// A token that ends the work once `is_cancelled` returns true.
    pub fn new(is_cancelled: &'a mut dyn FnMut() -> bool) -> Self {
        Self { is_cancelled, earlier_steps: 0, recent_steps: 0 }
    }

    /// Reports some constant-time `steps`, and fails if the work has been cancelled. Every
    /// unbounded loop must call this.
    #[inline]
    pub fn poll(&mut self, steps: usize) -> Result<(), Halt> {
        self.recent_steps += steps;
        if self.recent_steps >= Self::STEPS_BETWEEN_CHECKS { self.poll_now() } else { Ok(()) }
    }

    /// Asks the owner at once whether the work has been cancelled.
    pub fn poll_now(&mut self) -> Result<(), Halt> {
        self.earlier_steps += std::mem::take(&mut self.recent_steps) as u64;
        if (self.is_cancelled)() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// The result of `work`, which takes turns with a `rival`. That is called with the number of
    /// steps that it is behind. If it gives true, the work is abandoned, and the result is `None`.
    pub fn with_rival<T>(
        &mut self,
        mut rival: impl FnMut(u64, &mut CancelToken) -> Result<bool, Halt>,
        work: impl FnOnce(&mut CancelToken) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let (mut due, mut has_won) = (self.steps_taken(), Ok(false));
        let result = work(&mut CancelToken::new(&mut || {
            if has_won == Ok(false) {
                self.earlier_steps += Self::STEPS_BETWEEN_CHECKS as u64;
                due += 2 * Self::STEPS_BETWEEN_CHECKS as u64;
                let behind = due.saturating_sub(self.steps_taken());
                has_won = self.poll_now().and_then(|()| rival(behind, self));
            }
            has_won != Ok(false)
        }));
        if has_won? { Ok(None) } else { result.map(Some) }
    }

    /// All the steps that have been reported.
    pub fn steps_taken(&self) -> u64 {
        self.earlier_steps + self.recent_steps as u64
    }
}

/// The result of `work`, under a token that is never cancelled.
#[cfg(any(test, feature = "fit"))]
pub fn run_to_the_end<T>(work: impl FnOnce(&mut CancelToken) -> Result<T, Halt>) -> T {
    work(&mut CancelToken::new(&mut || false)).unwrap()
}

/// `items.collect()`, which can be stopped, and whose allocations may fail.
#[inline(always)]
pub fn try_collect<T>(
    items: impl Iterator<Item = T>,
    cancel: &mut CancelToken,
) -> Result<Vec<T>, Halt> {
    let mut collected = Vec::new();
    for item in items {
        cancel.poll(1)?;
        try_push(&mut collected, item)?;
    }
    Ok(collected)
}
