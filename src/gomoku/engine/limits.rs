//! How hard to think, and the meter that holds a search to that.

use std::time::{Duration, Instant};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::level::{Level, Skill};
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;

/// The noise with which a seed varies the play, at the least.
const SEEDED_NOISE: i32 = 20;

/// A search ends at the first limit that it meets. The default is none at all.
#[derive(Clone, Copy)]
pub struct Limits {
    /// When the time began to run.
    pub started: Instant,
    /// The most time to take.
    pub time: Option<Duration>,
    /// The time to aim at, in a match where unused time is saved for later moves. A move that is in
    /// doubt may take more than this, and a clear one takes less.
    pub usual_time: Option<Duration>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// How well to play.
    pub level: Option<Level>,
    /// Varies the choice among moves that are about as good.
    pub seed: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        let started = Instant::now();
        Self { started, time: None, usual_time: None, nodes: None, level: None, seed: None }
    }
}

impl Limits {
    /// What the level, the nodes and the seed allow in the position that has this Zobrist `key`.
    pub(super) fn skill(self, key: u64) -> Skill {
        let draw = SplitMix64::seed_from_u64(!key ^ self.seed.unwrap_or(0)).next_u32();
        let luck = f64::from(draw) / (f64::from(u32::MAX) + 1.0);
        let skill = self.level.map_or(Skill::FULL, |level| level.skill(luck));
        Skill {
            nodes: skill.nodes.min(self.nodes.unwrap_or(u64::MAX)),
            noise: skill.noise.max(self.seed.map_or(0, |_| SEEDED_NOISE)),
            ..skill
        }
    }

    pub(super) fn deadline(self) -> Option<Instant> {
        self.started.checked_add(self.time?)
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
        /// Somewhat more nodes than one core visits in a second. The figure need not be exact.
        const NODES_PER_SECOND: f64 = 2e6;
        const BYTES_PER_NODE: f64 = 8.0;
        const MAX_BYTES: usize = 24 << 20;

        let nodes = self.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_PER_SECOND);
        ((nodes.min(self.skill(0).nodes as f64) * BYTES_PER_NODE) as usize).min(MAX_BYTES)
    }
}

/// Why a search was cut short.
pub enum Stop {
    OutOfNodes,
    OutOfTime,
    Halted(Halt),
}

impl Stop {
    /// The reason to report, for work that has no result until it is finished.
    pub fn into_halt(self) -> Halt {
        if let Self::Halted(halt) = self { halt } else { Halt::Cancelled }
    }
}

impl From<OutOfMemory> for Stop {
    fn from(error: OutOfMemory) -> Self {
        Self::Halted(error.into())
    }
}

/// A node takes about as long as this many of the steps that a [`CancelToken`] counts.
const STEPS_PER_NODE: usize = 128;

/// Counts a search's nodes, and stops it at its limits.
pub struct Meter<'a, 'w> {
    pub nodes: u64,
    pub max_nodes: u64,
    deadline: Option<Instant>,
    next_look_at_the_clock: u64,
    cancel: &'a mut CancelToken<'w>,
}

impl<'a, 'w> Meter<'a, 'w> {
    pub fn new(max_nodes: u64, deadline: Option<Instant>, cancel: &'a mut CancelToken<'w>) -> Self {
        Self { nodes: 0, max_nodes, deadline, next_look_at_the_clock: 0, cancel }
    }

    /// Replaces the limits by this many more nodes.
    pub fn allow_only(&mut self, nodes: u64) {
        (self.max_nodes, self.deadline) = (self.nodes + nodes, None);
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
            self.cancel
                .poll(NODES_BETWEEN_LOOKS as usize * STEPS_PER_NODE)
                .map_err(Stop::Halted)?;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::OutOfTime);
            }
        }
        Ok(())
    }
}
