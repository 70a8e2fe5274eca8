//! An opponent: it chooses moves, and proves forced wins. `docs/internals.md` explains how.

mod cross;
#[cfg(feature = "fit")]
pub mod fit;
mod fours;
mod position;
mod proof;
mod search;
mod shape;
mod table;
mod tactics;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use thiserror::Error;

use self::cross::Threat;
use self::position::{MAX_SIZE, Position};
use self::search::{DECIDED, Limits, WIN};
use self::shape::{MAX_REACH, Shape};
use super::{Game, IllegalMove, Point};
use crate::watch::{Halt, Watch, headroom};

/// The levels of play, from a child's match to the full search.
pub const LEVELS: RangeInclusive<usize> = 1..=5;

const MIN_MAX_COUNT: usize = 3;
const MAX_TABLE_BYTES: usize = 24 << 20;
/// More than the position and the tables of shapes take.
const WORKING_BYTES: usize = 4 << 20;

/// A game that the engine cannot think about.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// The board is too large.
    #[error("the engine takes a size of at most {MAX_SIZE}, not {0}")]
    Size(usize),
    /// The winning line is too short or too long.
    #[error("the engine takes a max_count from {MIN_MAX_COUNT} to {MAX_REACH}, not {0}")]
    MaxCount(usize),
    /// The game is over.
    #[error(transparent)]
    Over(IllegalMove),
}

/// How hard to think. The search ends at the first limit that it meets.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// The time to take.
    pub time: Option<Duration>,
    /// The positions to visit.
    pub nodes: Option<u64>,
    /// One of [`LEVELS`].
    pub level: Option<usize>,
    /// Varies the choice among moves that are about as good.
    pub seed: Option<u64>,
    /// The most memory for the table of positions.
    pub max_bytes: Option<usize>,
}

/// What a search found.
#[derive(Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best play for both sides. It is empty if the side to move must pass.
    pub line: Vec<Point>,
    /// For the side to move.
    pub score: i32,
    /// The moves of both sides to a forced win, or if negative, to a forced loss.
    pub win_in: Option<i32>,
    /// The depth of the last search that was finished.
    pub depth: i32,
    /// The positions visited.
    pub nodes: u64,
}

/// Whether there is a forced win.
#[derive(Debug, PartialEq, Eq)]
pub enum Proof {
    /// Both sides' moves, to the winning stone. `None` is a pass by a side with no legal point.
    Win(Vec<Option<Point>>),
    /// There is none of the kind that was asked for.
    NoWin,
    /// The answer rests on a renju foul that is too intricate to judge.
    TooIntricate,
}

/// The position of an unfinished game, to think about apart from the game.
pub struct Engine {
    position: Box<Position>,
    started: Instant,
}

impl Engine {
    /// Takes the position. Any time limit runs from now.
    pub fn new(game: &Game) -> Result<Self, Refusal> {
        let (started, board) = (Instant::now(), game.board());
        if let Some(outcome) = game.outcome() {
            return Err(Refusal::Over(IllegalMove::GameOver(outcome)));
        }
        if board.size() > MAX_SIZE {
            return Err(Refusal::Size(board.size()));
        }
        if !(MIN_MAX_COUNT..=MAX_REACH).contains(&board.max_count()) {
            return Err(Refusal::MaxCount(board.max_count()));
        }
        Ok(Self { position: Position::new(board, game.turn()), started })
    }

    /// Checks that there is memory for [`new`](Self::new).
    pub fn has_room() -> Result<(), Halt> {
        Ok(headroom(WORKING_BYTES)?)
    }

    /// The best move, or `None` if no point is legal. Where there is no choice, it takes no time.
    pub fn best_move(self, effort: Effort, watch: &mut Watch) -> Result<Option<Point>, Halt> {
        if effort.level == Some(1) {
            return Ok(self.beginners_move(effort.seed.unwrap_or(0)));
        }
        Ok(self.search(effort, true, watch)?.line.first().copied())
    }

    /// Searches for as long as `effort` allows, or until the result is certain.
    pub fn analyse(self, effort: Effort, watch: &mut Watch) -> Result<Analysis, Halt> {
        self.search(effort, false, watch)
    }

    /// Settles whether the side to move wins by fours, or with `threes`, by those too.
    pub fn forced_win(mut self, threes: bool, watch: &mut Watch) -> Result<Proof, Halt> {
        let line = proof::winning_line(&mut self.position, threes, watch)?;
        let point = |at: Option<_>| at.map(|at| self.position.point(at));
        Ok(match line {
            _ if self.position.met_intricacy.get() => Proof::TooIntricate,
            Some(line) => Proof::Win(line.into_iter().map(point).collect()),
            None => Proof::NoWin,
        })
    }

    fn search(
        mut self,
        effort: Effort,
        wants_only_a_move: bool,
        watch: &mut Watch,
    ) -> Result<Analysis, Halt> {
        let limits = Limits { wants_only_a_move, ..self.limits(effort) };
        let search::Verdict { line, score, depth, nodes } =
            search::think(&mut self.position, limits, watch)?;
        let win_in = (score.abs() > DECIDED).then(|| score.signum() * (WIN - score.abs()));
        let line = line.into_iter().map(|at| self.position.point(at)).collect();
        Ok(Analysis { line, score, win_in, depth, nodes })
    }

    fn limits(&self, effort: Effort) -> Limits {
        /// Some more than a core visits, which is close enough to size the table.
        const NODES_PER_SECOND: f64 = 2e6;
        const TABLE_BYTES_PER_NODE: f64 = 8.0;

        let (level_nodes, depth, noise) = match effort.level {
            Some(..=2) => (300, 1, 250),
            Some(3) => (1_000, 3, 60),
            Some(4) => (15_000, i32::MAX, 0),
            Some(_) => (1_500_000, i32::MAX, 0),
            None => (u64::MAX, i32::MAX, 0),
        };
        let nodes = effort.nodes.unwrap_or(u64::MAX).min(level_nodes);
        let is_unlimited = effort.nodes.is_none() && effort.level.is_none();
        let time = effort.time.or(is_unlimited.then_some(Duration::from_secs(1)));
        let expected =
            time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_PER_SECOND).min(nodes as f64);
        let max_bytes = effort.max_bytes.unwrap_or(usize::MAX).min(MAX_TABLE_BYTES);
        Limits {
            deadline: time.and_then(|time| self.started.checked_add(time)),
            nodes,
            depth,
            table_bytes: ((expected * TABLE_BYTES_PER_NODE) as usize).min(max_bytes),
            noise: noise.max(if effort.seed.is_some() { 20 } else { 0 }),
            seed: SplitMix64::seed_from_u64(effort.seed.unwrap_or(0)).next_u64(),
            wants_only_a_move: false,
        }
    }

    /// Makes a five or blocks one. Otherwise it adds to its own lines, and minds no others.
    fn beginners_move(&self, seed: u64) -> Option<Point> {
        let (position, us) = (&self.position, self.position.turn);
        let mut random = SplitMix64::seed_from_u64(seed ^ position.key());
        let appeal = |&at: &usize| {
            let fives =
                [us, us.opponent()].map(|side| position.grade(side, at).threat == Threat::Five);
            let own = position.cross(us, at);
            let length =
                [Shape::Two, Shape::Three, Shape::Four].map(|shape| own.lines_with(shape).min(1));
            let whim = 4 * length.iter().sum::<usize>() + (random.next_u64() % 6) as usize;
            (fives, whim, Reverse(position.distance_from_centre(at)))
        };
        position.legal_moves().into_iter().max_by_key(appeal).map(|at| position.point(at))
    }
}
