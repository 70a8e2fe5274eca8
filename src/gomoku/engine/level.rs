//! The levels of play. A weaker one looks less far ahead and judges less well, so it errs by
//! overlooking something.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::MAX_PLY;

/// A level of play, from a child's match to the full search.
#[derive(Clone, Copy)]
pub struct Level(f64);

/// What a level allows the search for one move.
#[derive(Clone, Copy)]
pub struct Skill {
    pub nodes: u64,
    /// In plies. At 0, the move is a beginner's.
    pub depth: i32,
    /// Each position's value is off by up to this much.
    pub noise: i32,
    pub uses_network: bool,
}

impl Skill {
    pub const FULL: Self = Self { nodes: u64::MAX, depth: MAX_PLY, noise: 0, uses_network: true };
}

/// One step of the ladder: the mean [`Skill`] at one level.
struct Rung {
    level: f64,
    nodes: f64,
    depth: f64,
    noise: f64,
    network: f64,
}

const ANY: f64 = MAX_PLY as f64;
/// The levels between two rungs are interpolated. The rungs are placed so that every step of 0.2
/// is about as large, which the benchmarks measure.
#[rustfmt::skip]
const LADDER: [Rung; 14] = [
    Rung { level: 1.0, nodes: 300.0,       depth: 0.0,  noise: 250.0, network: 0.0 },
    Rung { level: 1.8, nodes: 300.0,       depth: 0.85, noise: 250.0, network: 0.0 },
    Rung { level: 2.0, nodes: 300.0,       depth: 1.0,  noise: 250.0, network: 0.0 },
    Rung { level: 3.0, nodes: 1_000.0,     depth: 3.0,  noise: 60.0,  network: 0.0 },
    Rung { level: 3.2, nodes: 1_000.0,     depth: 3.0,  noise: 60.0,  network: 0.85 },
    Rung { level: 3.4, nodes: 1_000.0,     depth: 4.6,  noise: 45.0,  network: 1.0 },
    Rung { level: 3.6, nodes: 1_800.0,     depth: 8.0,  noise: 20.0,  network: 1.0 },
    Rung { level: 3.8, nodes: 4_300.0,     depth: 16.0, noise: 0.0,   network: 1.0 },
    Rung { level: 4.0, nodes: 10_000.0,    depth: ANY,  noise: 0.0,   network: 1.0 },
    Rung { level: 4.2, nodes: 21_000.0,    depth: ANY,  noise: 0.0,   network: 1.0 },
    Rung { level: 4.4, nodes: 48_000.0,    depth: ANY,  noise: 0.0,   network: 1.0 },
    Rung { level: 4.6, nodes: 120_000.0,   depth: ANY,  noise: 0.0,   network: 1.0 },
    Rung { level: 4.8, nodes: 330_000.0,   depth: ANY,  noise: 0.0,   network: 1.0 },
    Rung { level: 5.0, nodes: 1_000_000.0, depth: ANY,  noise: 0.0,   network: 1.0 },
];

impl Level {
    /// The numbers that are levels.
    pub const RANGE: RangeInclusive<f64> = 1.0..=5.0;

    /// The level with a number in [`RANGE`](Self::RANGE).
    pub fn new(number: f64) -> Option<Self> {
        Self::RANGE.contains(&number).then_some(Self(number))
    }

    /// A search cannot go half a ply deep, so `luck`, from 0 up to 1, says which way to round.
    /// Only plain arithmetic is used, on which all machines agree.
    pub(super) fn skill(self, luck: f64) -> Skill {
        let mut steps = LADDER.iter().tuple_windows();
        let (low, high) = steps.find(|(_, high)| self.0 <= high.level).expect("it is in range");
        let share = (self.0 - low.level) / (high.level - low.level);
        let mean = |of: fn(&Rung) -> f64| of(low) + share * (of(high) - of(low));
        Skill {
            nodes: mean(|rung| rung.nodes).round() as u64,
            depth: (mean(|rung| rung.depth) + luck) as i32,
            noise: mean(|rung| rung.noise).round() as i32,
            uses_network: mean(|rung| rung.network) > luck,
        }
    }
}
