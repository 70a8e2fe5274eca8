//! The two ways in which long work ends early: it is told to, or memory runs out.

use std::collections::TryReserveError;

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The [`Watch`] said so.
    Stopped,
    /// An allocation failed.
    OutOfMemory,
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Asks its owner whether to stop, rarely enough to cost nothing.
pub struct Watch<'a> {
    should_stop: &'a mut dyn FnMut() -> bool,
    unreported: usize,
}

impl<'a> Watch<'a> {
    /// At most a few milliseconds, even if every step misses the cache.
    const STEPS_BETWEEN_QUESTIONS: usize = 1 << 15;

    /// A watch that ends the work once `should_stop` says so.
    pub fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop, unreported: 0 }
    }

    /// Accounts for `steps` constant-time steps. Every unbounded loop must call this.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.unreported += steps;
        if self.unreported >= Self::STEPS_BETWEEN_QUESTIONS { self.ask() } else { Ok(()) }
    }

    /// Asks now.
    pub fn ask(&mut self) -> Result<(), Halt> {
        self.unreported = 0;
        if (self.should_stop)() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

/// `vec![value; len]` for a length that a user chose: a failed allocation must not abort.
pub fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    items.resize(len, value);
    Ok(items)
}

/// `vec![0; len]`, likewise. Pages cost neither time nor memory until they are touched.
pub fn try_zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Halt> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| Halt::OutOfMemory)
}

/// `items.push(item)`, likewise.
#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), Halt> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

/// `items.collect()`, likewise, and under a watch.
pub fn try_collect<T>(items: impl Iterator<Item = T>, watch: &mut Watch) -> Result<Vec<T>, Halt> {
    let mut collected = Vec::new();
    for item in items {
        watch.spend(1)?;
        try_push(&mut collected, item)?;
    }
    Ok(collected)
}
