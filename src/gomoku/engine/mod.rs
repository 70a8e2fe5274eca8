//! An opponent: it chooses moves, and proves forced wins. The ideas come from reading Rapfi,
//! PentaZen, Carbon and quintet, and the code and the weights are our own.
//!
//! # What follows from the rules
//!
//! ```text
//!  . . X X ? . .      A black stone on ? would make an open three on this line.
//! ```
//!
//! For each empty point, player and line, a [`Position`] knows the *shape* that a stone there would
//! make, such as that open three. A point's four shapes are its *cross*, and a table gives the
//! *threat* of each cross, such as a four and a three at once. A move updates only the points in
//! line with it. `tactics.rs` lists the few answers to a threat that might not lose.
//!
//! # What is judgement
//!
//! The evaluator gives a position its static *value*, and each move its *priority*, in two parts.
//! The linear [`Weights`] are a sum over the pairs of shapes in each cross. They serve alone for
//! levels 1 to 3, for the proofs, and for a `max_count` other than 5. A small [`Network`] corrects
//! them. The program in `src/gomoku/trainer` fits both.
//!
//! # The searches
//!
//! - `search/` chooses a move, by alpha-beta search.
//! - `proof/` proves or refutes a forced win. A *VCF* is a victory by continuous fours, in which
//!   every move of the attacker is a four. A *VCT* is a victory by continuous threats.
//! - `review.rs` judges each move of a game.
//!
//! The tournament brain keeps one [`Engine`] for a whole game. Each public call makes a new one, so
//! that a search by nodes or level repeats itself, which `test_pinned_search.py` checks.

mod by_color;
pub(super) mod cross;
pub(super) mod evaluator;
pub(super) mod grid;
mod level;
mod limits;
pub(super) mod network;
mod position;
mod proof;
mod ranked;
mod review;
pub(super) mod search;
pub(super) mod shape;
mod tactics;
#[cfg(test)]
mod tests;
pub(super) mod threat;
pub(super) mod weights;

use std::cmp::Reverse;
use std::sync::OnceLock;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use self::grid::{Move, PASS};
pub use self::level::Level;
pub use self::limits::Limits;
use self::limits::{Meter, Stop};
pub use self::network::Network;
pub use self::position::{Position, Refusal};
pub use self::proof::{Kind, Proof, forced_win};
use self::ranked::Ranked;
pub use self::review::{Review, Reviewer};
pub use self::search::Search;
use self::search::Table;
pub use self::search::score::win_in;
use self::shape::Shape;
use self::threat::Threat;
pub use self::weights::Weights;
use super::{Point, Rule};
use crate::cancel::CancelToken;
use crate::memory::OutOfMemory;

/// More bytes than a position and the tables of shapes, weights and embeddings take.
pub const WORKING_BYTES: usize = 4 << 20;
const MAX_PLY: i32 = 120;

/// What a search found.
#[derive(Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The principal variation, which in a forced win runs to the five. It is empty if no point
    /// is legal, and later in it, `None` is such a pass.
    pub line: Vec<Option<Point>>,
    /// For the side to move. [`win_in`] tells whether it is a forced win.
    pub score: i32,
    /// The depth of the last iteration that was finished.
    pub depth: i32,
    /// The positions visited.
    pub nodes: u64,
}

impl Analysis {
    /// The first move of the line. `None` is a pass.
    pub fn best_move(&self) -> Option<Point> {
        self.line.first().copied().flatten()
    }
}

/// A searcher. It keeps its table between searches, so only a new one is sure to repeat itself.
///
/// A search that its [`CancelToken`] stops gives its best so far, as it does at its [`Limits`].
pub struct Engine<'w> {
    weights: &'w Weights,
    network: &'w Network,
    table: Table,
    context: Option<Context>,
}

/// What the table's scores depend on, but its keys leave out. The table is cleared when this
/// changes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Context {
    rule: Rule,
    size: usize,
    max_count: usize,
    noise: i32,
    seed: Option<u64>,
}

impl<'w> Engine<'w> {
    /// An engine with an empty table.
    pub fn new(
        weights: &'w Weights,
        network: &'w Network,
        table_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self { weights, network, table: Table::new(table_bytes)?, context: None })
    }

    /// A new engine with the weights and the network that are shipped.
    pub fn fitted(table_bytes: usize) -> Result<Self, OutOfMemory> {
        Self::new(Weights::fitted(), Network::fitted(), table_bytes)
    }

    /// The best move, or `None` if no point is legal. Where there is no choice, it takes no time.
    pub fn best_move(
        &mut self,
        position: &mut Position,
        limits: Limits,
        cancel: &mut CancelToken,
    ) -> Result<Option<Point>, OutOfMemory> {
        if limits.skill(position.key()).depth == 0 {
            let at = beginners_move(position, limits.seed.unwrap_or(0));
            return Ok(at.map(|at| position.grid.point(at)));
        }
        Ok(self.search(position, limits, cancel).best_move()?.best_move())
    }

    /// A search that is ready to be asked one question.
    pub fn search<'a, 'v>(
        &'a mut self,
        position: &'a mut Position,
        limits: Limits,
        cancel: &'a mut CancelToken<'v>,
    ) -> Search<'a, 'v> {
        let context = Context {
            rule: position.rule,
            size: position.grid.size,
            max_count: position.shapes.reach,
            noise: limits.skill(position.key()).noise,
            seed: limits.seed,
        };
        if self.context.replace(context).is_some_and(|last| last != context) {
            self.table.clear();
        }
        self.table.generation = self.table.generation.wrapping_add(1);
        Search::new(self, position, limits, cancel)
    }
}

/// Makes a five or blocks one. Otherwise it adds to its own lines, and minds no others.
fn beginners_move(position: &Position, seed: u64) -> Option<Move> {
    let (us, mut random) = (position.turn, SplitMix64::seed_from_u64(seed ^ position.key()));
    position.legal_moves().max_by_key(|&at| {
        let fives = [us, us.opponent()].map(|side| position.grade(side, at).threat == Threat::Five);
        let reached = [Shape::Two, Shape::Three, Shape::Four]
            .map(|shape| position.cross(us, at).lines_with(shape).min(1));
        let noisy_length = 4 * reached.iter().sum::<usize>() + (random.next_u64() % 6) as usize;
        let length = if position.must_play_the_centre() { 0 } else { noisy_length };
        (fives, length, Reverse(position.grid.distance_from_centre(at)))
    })
}

/// A table that is made on first use, but not under the lock: a fork in the midst of that would
/// hang the child.
fn cached<T>(cell: &'static OnceLock<T>, make: impl FnOnce() -> T) -> &'static T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}
