//! The linear weights: what each cross adds to a position's value, and to a move's priority.

use std::str::FromStr;
use std::sync::OnceLock;

use itertools::Itertools;

use super::cached;
use super::cross::{Cross, Grades, PAIRS};
use super::grid::Move;
use super::position::Position;
use super::shape::Shape;
use super::threat::Threat;
use crate::gomoku::Stone;

/// A weight for each pair of shapes, and then one for each threat.
pub type Row = [i16; PAIRS + Threat::COUNT];

/// For every cross, the sum of its weights in each of the four rows.
type ByCross = [[i16; 4]; 1 << 16];

/// A position's value adds up the pairs of every empty point, and the threats that are anywhere.
pub const VALUE_ON_TURN: usize = 0;
pub const VALUE_OFF_TURN: usize = 1;
/// A move's priority adds up the pairs and the threat that it makes, and those that it prevents.
pub const PRIORITY_TO_MAKE: usize = 2;
pub const PRIORITY_TO_PREVENT: usize = 3;

/// A rise in value of this much multiplies the odds of winning by e.
pub const VALUE_SCALE: i32 = 200;
/// A rise in priority of this much multiplies the odds that a move is chosen by e.
pub const PRIORITY_SCALE: i32 = 64;
/// Pairs of shapes under a two have no value, or the size of the board would count.
pub const FIRST_VALUED_PAIR: usize = Shape::Two as usize * (Shape::Two as usize + 1) / 2;

/// A set of weights. As text it is its numbers in order, with comments after `#`.
pub struct Weights {
    /// Four rows for most players, and four for Black in renju.
    pub(in crate::gomoku) rows: [[Row; 4]; 2],
    by_cross: [Box<ByCross>; 2],
}

impl Weights {
    /// The weights that are shipped, in `weights.txt`.
    pub fn fitted() -> &'static Self {
        static FITTED: OnceLock<Weights> = OnceLock::new();
        cached(&FITTED, || include_str!("weights.txt").parse().expect("the tests parse them"))
    }

    #[inline(always)]
    pub(super) fn by_cross(&self, position: &Position, side: Stone) -> &ByCross {
        &self.by_cross[usize::from(position.can_foul(side))]
    }

    /// How good a move looks for the side to move.
    #[inline(always)]
    pub(in crate::gomoku) fn priority(&self, position: &Position, at: Move) -> i32 {
        let weight = |side, row: usize| {
            i32::from(self.by_cross(position, side)[position.cross(side, at).index()][row])
        };
        weight(position.turn, PRIORITY_TO_MAKE)
            + weight(position.turn.opponent(), PRIORITY_TO_PREVENT)
    }

    /// The most natural move for a side that cannot save itself, if any is legal.
    pub(super) fn last_resort(&self, position: &Position) -> Option<Move> {
        position.legal_moves().max_by_key(|&at| self.rank_as_a_block(position, at))
    }

    /// The threat that a move takes from the other side, and then its priority.
    pub(super) fn rank_as_a_block(&self, position: &Position, at: Move) -> (Threat, i32) {
        (position.grade(position.turn.opponent(), at).threat, self.priority(position, at))
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows: [[Row; 4]; 2] = *numbers(text)?;
        let by_cross = rows.each_ref().map(|rows| {
            let mut by_cross: Box<ByCross> = bytemuck::zeroed_box();
            for cross in Cross::all() {
                let (sums, threat) = (&mut by_cross[cross.index()], Grades::get().of(cross).threat);
                for pair in cross.pairs() {
                    *sums = std::array::from_fn(|row| sums[row] + rows[row][pair]);
                }
                for row in [PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT] {
                    sums[row] += rows[row][PAIRS + threat as usize];
                }
            }
            by_cross
        });
        Ok(Self { rows, by_cross })
    }
}

/// The numbers of a text, in order, which must fill a `T`. A line that begins with `#` is a
/// comment.
pub fn numbers<T: bytemuck::Pod>(text: &str) -> Result<Box<T>, String> {
    let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let numbers = words.map(|word| word.parse().map_err(|_| format!("{word} is no weight")));
    let numbers: Vec<i16> = numbers.try_collect()?;
    let filled = bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&numbers));
    filled.map(Box::new).map_err(|_| format!("{} weights are too few or too many", numbers.len()))
}
