//! A small neural network that corrects the linear value and priorities. It is updated move by
//! move (NNUE), and uses only integers, so that every machine agrees.
//!
//! 1. Each empty point has a [`Vector`]: the sum of an embedding for each pair of shapes in both
//!    players' crosses, clipped to lie from 0 to [`MAX_ACTIVATION`].
//! 2. The board has two vectors. One is the sum of the points', and of one for each threat that is
//!    anywhere. The other tells whether the points lie close together: it adds up what exceeds a
//!    threshold in each window of the [`Tiling`].
//! 3. A hidden layer makes of those the value, and a *policy* vector that says what to look for.
//! 4. A move's priority is the product of the policy with its point's vector, to which its
//!    offsets from the last two moves add theirs.

pub mod accumulator;
#[cfg(test)]
mod tests;
mod tiling;

use std::array::from_fn;
use std::str::FromStr;
use std::sync::OnceLock;

use fearless_simd::Level;

pub use self::tiling::Tiling;
use super::cached;
use super::cross::{Cross, PAIRS};
use super::grid::{Move, OFFSETS};
use super::position::Position;
use super::threat::Threat;
use super::weights::{FIRST_VALUED_PAIR, numbers};

/// The numbers in a vector. A network with 32 is no stronger at equal time.
pub const CHANNELS: usize = 16;
pub const HIDDEN_UNITS: usize = 32;
pub type Vector<T = i16> = [T; CHANNELS];

/// Weights and activations have this many bits after the binary point.
pub const FRACTION_BITS: u32 = 8;
pub const MAX_ACTIVATION: i16 = 2 << FRACTION_BITS;
/// The largest weight. With this bound, no sum overflows.
#[cfg(any(test, feature = "fit"))]
pub const MAX_WEIGHT: i16 = 8 << FRACTION_BITS;
/// The sum of the points' vectors is divided by this, as a board has many points.
pub const POINT_DIVISOR: u16 = 8;
/// The sum over the windows is also divided by this, as the windows overlap.
pub const WINDOW_DIVISOR: u16 = 2;

/// Where each kind of weight lies among the network's rows. A `role` is 0 for the side to move.
pub mod row {
    use super::*;

    pub const PAIRS_IN_RENJU: usize = 2 * PAIRS;
    const THREATS: usize = 2 * PAIRS_IN_RENJU;
    const RECENT_MOVES: usize = THREATS + 4 * Threat::COUNT;
    pub const THRESHOLD: usize = RECENT_MOVES + 2 * OFFSETS;
    /// For each hidden unit, two rows of its inputs, and a row of its part of the policy.
    pub const HIDDEN: usize = THRESHOLD + 1;
    pub const POLICY: usize = HIDDEN + 2 * HIDDEN_UNITS;
    /// One number for each hidden unit: its bias, and its part of the value.
    pub const BIAS: usize = POLICY + HIDDEN_UNITS;
    pub const VALUE: usize = BIAS + HIDDEN_UNITS / CHANNELS;
    pub const COUNT: usize = VALUE + HIDDEN_UNITS / CHANNELS;

    /// The rows that a cross adds up to make its embedding. Black in renju has further ones.
    pub fn cross(can_foul: bool, role: usize, cross: Cross) -> impl Iterator<Item = usize> {
        let pairs = cross.pairs().filter(|&pair| pair >= FIRST_VALUED_PAIR);
        pairs.flat_map(move |pair| {
            (0..=usize::from(can_foul)).map(move |set| set * PAIRS_IN_RENJU + role * PAIRS + pair)
        })
    }

    /// The rows for the threats that the player in a `role` has anywhere.
    #[inline(always)]
    pub fn threats(position: &Position, role: usize) -> impl Iterator<Item = usize> {
        let side = position.roles()[role];
        let first = THREATS + (2 * usize::from(position.can_foul(side)) + role) * Threat::COUNT;
        position.threat_counts(side).present().map(move |threat| first + threat as usize)
    }

    /// Gives, for a move, the rows for its offsets from the last move and from the one before.
    #[inline(always)]
    pub fn offsets(position: &Position) -> impl Fn(Move) -> [usize; 2] {
        let ([last, before], grid) = (position.recent_moves(), &position.grid);
        move |at| {
            [RECENT_MOVES + grid.offset(at, last), RECENT_MOVES + OFFSETS + grid.offset(at, before)]
        }
    }
}

/// A set of the network's weights. As text it is their numbers in order, with comments after `#`.
pub struct Network {
    /// The instruction set that it runs with.
    level: Level,
    rows: Box<[Vector; row::COUNT]>,
    /// For most players and for Black in renju, by the class of a cross, its embedding in each
    /// role.
    embeddings: [Vec<[Vector; 2]>; 2],
}

impl Network {
    /// The network that is shipped, in `weights.txt`.
    pub fn fitted() -> &'static Self {
        static FITTED: OnceLock<Network> = OnceLock::new();
        cached(&FITTED, || include_str!("weights.txt").parse().expect("the tests parse it"))
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows: Box<[Vector; row::COUNT]> = numbers(text)?;
        let embeddings = [false, true].map(|can_foul| {
            let embed = |role, cross| {
                let each = row::cross(can_foul, role, cross).map(|row| rows[row]);
                each.fold([0; CHANNELS], |sum, row| from_fn(|channel| sum[channel] + row[channel]))
            };
            Cross::classes().map(|cross| [0, 1].map(|role| embed(role, cross))).collect()
        });
        Ok(Self { level: Level::new(), rows, embeddings })
    }
}
