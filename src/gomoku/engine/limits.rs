//! How hard to think, and the meter that holds a search to that.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::watch::{Halt, OutOfMemory, Watch};

/// The levels of play, from a child's match to the full search.
pub const LEVELS: RangeInclusive<usize> = 1..=5;

/// A search ends at the first limit that it meets.
#[derive(Clone, Copy)]
pub struct Limits {
    pub(super) started: Instant,
    pub(super) time: Option<Duration>,
    usual_time: Option<Duration>,
    pub(super) nodes: u64,
    /// In plies. At 0, the move is a beginner's.
    pub(super) depth: i32,
    /// Each position's value is off by up to this much, in a way that `seed` decides.
    pub(super) noise: i32,
    pub(super) seed: u64,
}

impl Limits {
    /// With no limit, the time is a second. It runs from now. A `seed` varies the choice among
    /// moves that are about as good.
    pub fn new(
        time: Option<Duration>,
        nodes: Option<u64>,
        level: Option<usize>,
        seed: Option<u64>,
    ) -> Self {
        let (level_nodes, depth, noise) = match level {
            Some(..=1) => (0, 0, 0),
            Some(2) => (300, 1, 250),
            Some(3) => (1_000, 3, 60),
            Some(4) => (10_000, i32::MAX, 0),
            Some(_) => (1_000_000, i32::MAX, 0),
            None => (u64::MAX, i32::MAX, 0),
        };
        Self {
            started: Instant::now(),
            time: time.or((nodes.is_none() && level.is_none()).then_some(Duration::from_secs(1))),
            usual_time: None,
            nodes: nodes.unwrap_or(u64::MAX).min(level_nodes),
            depth,
            noise: noise.max(if seed.is_some() { 20 } else { 0 }),
            seed: seed.unwrap_or(0),
        }
    }

    pub(super) fn is_a_low_level(self) -> bool {
        self.depth < i32::MAX
    }

    /// The same limits, for a move whose unused time is saved for later ones. A move that is in
    /// doubt may take more than the `usual_time`, and a clear one takes less.
    pub fn usually(self, usual_time: Option<Duration>) -> Self {
        Self { usual_time, ..self }
    }

    /// Whether there is a usual time, and so many percent of it have gone.
    pub(super) fn has_used(self, percent: i32) -> bool {
        let allowed = |usual: Duration| usual.as_secs_f64() * f64::from(percent) / 100.0;
        self.usual_time.is_some_and(|usual| self.started.elapsed().as_secs_f64() >= allowed(usual))
    }

    /// The same limits, with the time running from now.
    pub(super) fn afresh(self) -> Self {
        Self { started: Instant::now(), ..self }
    }

    /// A size of transposition table that suits one such search.
    pub fn table_bytes(self) -> usize {
        /// Some more than a core visits, which is close enough.
        const NODES_PER_SECOND: f64 = 2e6;
        const BYTES_PER_NODE: f64 = 8.0;
        const MAX_BYTES: usize = 24 << 20;

        let nodes = self.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_PER_SECOND);
        ((nodes.min(self.nodes as f64) * BYTES_PER_NODE) as usize).min(MAX_BYTES)
    }
}

/// Why a search was cut short.
pub enum Stop {
    OutOfNodes,
    OutOfTime,
    Halted(Halt),
}

impl Stop {
    /// For work that has no result until it is finished.
    pub fn into_halt(self) -> Halt {
        if let Self::Halted(halt) = self { halt } else { Halt::Stopped }
    }
}

impl From<OutOfMemory> for Stop {
    fn from(error: OutOfMemory) -> Self {
        Self::Halted(error.into())
    }
}

/// A node takes about as long as this many of a watch's steps.
const STEPS_PER_NODE: usize = 128;

pub struct Meter<'a, 'w> {
    pub nodes: u64,
    pub max_nodes: u64,
    deadline: Option<Instant>,
    next_look_at_the_clock: u64,
    watch: &'a mut Watch<'w>,
}

impl<'a, 'w> Meter<'a, 'w> {
    pub fn new(limits: Limits, watch: &'a mut Watch<'w>) -> Self {
        let deadline = limits.time.and_then(|time| limits.started.checked_add(time));
        Self { nodes: 0, max_nodes: limits.nodes, deadline, next_look_at_the_clock: 0, watch }
    }

    pub fn unlimited(watch: &'a mut Watch<'w>) -> Self {
        Self { nodes: 0, max_nodes: u64::MAX, deadline: None, next_look_at_the_clock: 0, watch }
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Stop> {
        const NODES_BETWEEN_LOOKS: u64 = 64;

        if self.nodes >= self.max_nodes {
            return Err(Stop::OutOfNodes);
        }
        self.nodes += 1;
        if self.nodes >= self.next_look_at_the_clock {
            self.next_look_at_the_clock = self.nodes + NODES_BETWEEN_LOOKS;
            self.watch
                .spend(NODES_BETWEEN_LOOKS as usize * STEPS_PER_NODE)
                .map_err(Stop::Halted)?;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::OutOfTime);
            }
        }
        Ok(())
    }
}
