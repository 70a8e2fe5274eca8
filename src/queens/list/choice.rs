//! Which search lists which board, and why.
//!
//! | search | is best on | because |
//! |---|---|---|
//! | symmetry | an empty board up to 16 | it searches an eighth of the board |
//! | in order, with the kernel | a few rows, or rows that are mostly open | its steps are the quickest, and only its bound sees that the greedy top rows lead nowhere |
//! | the tightest line | any other board with constraints | it has by far the smallest tree |
//!
//! That is only a guess, which picks a *favourite*. If the favourite keeps a caller waiting, the
//! other of the last two takes [turns](super::turns) with it.
//!
//! The constants were tuned on the boards of the `lopsided` and `cliffs` benchmarks.

use std::ops::RangeInclusive;

use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::rows::Rows;
use crate::queens::searches::density::{is_mostly_closed, is_tight};
use crate::queens::searches::kernel::estimate::MAX_ROWS_FOR_A_SURE_WIN;

/// At 16, listing by symmetry holds 25 MB at its peak. At 17 it would hold six times that, and a
/// solution would no longer fit in 64 bits.
const SIZES_FOR_SYMMETRY: RangeInclusive<usize> = 4..=16;
/// An estimate of up to this much work, which is about a second, is trusted until it is overrun.
const MAX_TRUSTED_WORK: f64 = (1 << 30) as f64;

/// How a [`PrefixWalk`](super::prefix::PrefixWalk) lists its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// It backtracks from the top, with the kernel once the free part fits in a word.
    InOrder,
    /// It gives the tightest-line search each node whose solutions are few enough to sort.
    Sorting,
}

/// Which strategy goes first, and what the other gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// An empty board has no tight line to find, so it is only listed in order.
    Empty,
    /// The board fits the kernel, and suits it.
    Open,
    /// The board fits the kernel, but has a tight line or few open squares.
    Crowded,
    /// The board is too wide for the kernel.
    Wide,
}

pub fn lists_by_symmetry(puzzle: &Puzzle) -> bool {
    SIZES_FOR_SYMMETRY.contains(&puzzle.height()) && puzzle.is_blank()
}

impl Choice {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.is_blank() {
            return Self::Empty;
        }
        let Some(rows) = Rows::of(puzzle) else { return Self::Wide };
        let height = rows.rows.len();
        let is_crowded = height > MAX_ROWS_FOR_A_SURE_WIN
            && (is_mostly_closed(rows.squares(), height) || is_tight(rows.least_length(), height));
        if is_crowded { Self::Crowded } else { Self::Open }
    }

    /// The favourite, and then the other.
    pub fn strategies(self) -> [Strategy; 2] {
        match self {
            Self::Empty | Self::Open => [Strategy::InOrder, Strategy::Sorting],
            Self::Crowded | Self::Wide => [Strategy::Sorting, Strategy::InOrder],
        }
    }

    /// The work that the other strategy gets for each step of the favourite, which has kept the
    /// caller waiting for some `work`, and may have an `estimate` of all that it needs.
    ///
    /// The shares keep a listing within three times the time of the quicker plain scalar search. A
    /// vector search needs little for that, but on a wide board our own backtracking is scalar too.
    pub fn share_of_the_other(self, work: f64, estimate: Option<f64>) -> f64 {
        let is_on_time = |estimate| estimate <= MAX_TRUSTED_WORK && work <= 2.0 * estimate;
        match self {
            Self::Empty => 0.0,
            Self::Open => 1.0 / 4.0,
            Self::Crowded if estimate.is_some_and(is_on_time) => 1.0 / 12.0,
            Self::Crowded => 1.0,
            Self::Wide => 2.0,
        }
    }
}
