//! The static evaluation, which is updated move by move.

use super::by_color::ByColor;
use super::cross::{Cross, PAIRS};
use super::grid::Move;
use super::network::Network;
use super::network::accumulator::Accumulator;
use super::position::Position;
use super::ranked::Ranked;
use super::threat::Threat;
use super::weights::{VALUE_OFF_TURN, VALUE_ON_TURN, Weights};
use crate::gomoku::Stone;

/// A sum of weights is divided by this to give a value. Hundreds of weights are added up, so they
/// need finer steps.
pub const VALUE_DIVISOR: i32 = 8;

pub struct Evaluator<'w> {
    weights: &'w Weights,
    /// For each player, the sum of the weights of all empty points: as the side to move, and as the
    /// other side.
    sums: ByColor<[i32; 2]>,
    /// What `sums` was before each move.
    stack: Vec<ByColor<[i32; 2]>>,
    network: Option<Accumulator<'w>>,
}

impl<'w> Evaluator<'w> {
    pub fn new(weights: &'w Weights, network: Option<&'w Network>, position: &Position) -> Self {
        let sums = ByColor::new(|side| {
            let by_cross = weights.by_cross(position, side);
            let each =
                position.grid.empty_points().map(|at| by_cross[position.cross(side, at).index()]);
            each.fold([0; 2], |sums, own| [0, 1].map(|row| sums[row] + i32::from(own[row])))
        });
        let network = network.map(|network| Accumulator::new(network, position));
        Self { weights, sums, stack: Vec::new(), network }
    }

    /// Takes in the move that has just been played.
    #[inline]
    pub fn push(&mut self, position: &Position) {
        self.stack.push(self.sums);
        if let Some(network) = &mut self.network {
            network.push(position);
        }
        let by_cross = ByColor::new(|side| self.weights.by_cross(position, side));
        for (_, [before, after]) in position.last_changes() {
            for side in Stone::ALL {
                let weights = |crosses: ByColor<Cross>| by_cross[side][crosses[side].index()];
                let (old, new) = (weights(before), weights(after));
                for row in [VALUE_ON_TURN, VALUE_OFF_TURN] {
                    self.sums[side][row] += i32::from(new[row] - old[row]);
                }
            }
        }
    }

    pub fn pop(&mut self) {
        self.sums = self.stack.pop().unwrap_or_default();
        if let Some(network) = &mut self.network {
            network.pop();
        }
    }

    /// How good the position looks for the side to move.
    pub fn value(&mut self, position: &Position) -> i32 {
        let mut value = 0;
        for (row, side) in [VALUE_ON_TURN, VALUE_OFF_TURN].into_iter().zip(position.roles()) {
            value += self.sums[side][row];
            let by_threat = &self.weights.rows[usize::from(position.can_foul(side))][row][PAIRS..];
            for (&threat, &weight) in Threat::ALL.iter().zip(by_threat) {
                value += i32::from(weight) * i32::from(position.threat_counts(side).of(threat) > 0);
            }
        }
        value / VALUE_DIVISOR + self.network.as_mut().map_or(0, |network| network.value(position))
    }

    /// A move with its linear priority.
    #[inline(always)]
    pub fn rank(&self, position: &Position, at: Move) -> Ranked {
        let mut ranked = Ranked::new(at);
        ranked.raise(self.weights.priority(position, at));
        ranked
    }

    /// Refines the priorities of moves, in the position that was last valued.
    pub fn refine(&self, position: &Position, moves: &mut [Ranked]) {
        if let Some(network) = &self.network {
            network.correct(position, moves);
        }
    }
}
