//! How much a constrained board's joins will take, before any is made.

use super::family::{ColumnSet, Family};
use super::signature::{Half, Layout};
use crate::bits::ones;
use crate::random::Random;

/// The number of random descents.
const DESCENTS: u32 = 256;

// The work for each part of a join, fitted to random boards from 15 to 24.
const PER_JOIN: f64 = 900.0;
const PER_GROUP: f64 = 28.0;
const PER_HALF: f64 = 3.8;
const PER_LOOK_UP: f64 = 0.15;

pub struct Estimate {
    joins: f64,
    /// The groups of quadrants that all the joins go through, be they empty or not.
    groups: f64,
    /// The mean length of the upper and of the lower list of a join.
    lists: [f64; 2],
}

impl Estimate {
    pub fn of(layout: Layout, rows: &[ColumnSet], families: &[Family]) -> Self {
        let (mut joins, mut groups) = (1.0, 0.0);
        for Family { lefts, rights, row_sets, .. } in families {
            let own = lefts.len() as f64 * rights.len() as f64;
            joins += own;
            groups += own * (row_sets[0].len() + row_sets[1].len()) as f64;
        }
        let lists = Half::BOTH.map(|half| {
            let middle = (layout.size % 2 == 1).then_some(layout.depth());
            let outwards =
                middle.into_iter().chain((0..layout.depth()).map(|at| layout.row(half, at)));
            placements(&Vec::from_iter(outwards.map(|row| rows[row]))) / joins
        });
        Self { joins, groups, lists }
    }

    pub fn work(&self) -> f64 {
        let [upper, lower] = self.lists;
        // Splitting the lists leaves the pairs to the power of about three quarters.
        let root = (upper * lower).sqrt();
        let each = PER_JOIN + PER_HALF * (upper + lower) + PER_LOOK_UP * root * root.sqrt();
        self.joins * each + PER_GROUP * self.groups
    }

    /// Generously, the memory that one thread's lists grow to.
    pub fn bytes(&self) -> f64 {
        const BYTES_PER_HALF: f64 = 400.0;

        BYTES_PER_HALF * (self.lists[0] + self.lists[1])
    }
}

/// Knuth's estimate of the ways to fill some neighbouring `rows`, from seeded random descents.
fn placements(rows: &[ColumnSet]) -> f64 {
    let (mut random, mut total) = (Random::new(0), 0.0);
    for _ in 0..DESCENTS {
        let (mut width, mut cols, mut rightward, mut leftward) = (1.0, 0, 0, 0);
        for row in rows {
            let open: ColumnSet = row & !(cols | rightward | leftward);
            width *= f64::from(open.count_ones());
            let chosen = random.below(open.count_ones() as usize);
            let Some(queen) = ones(open.into()).nth(chosen).map(|col| 1 << col) else { break };
            (cols, rightward, leftward) =
                (cols | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
        }
        total += width;
    }
    total / f64::from(DESCENTS)
}
