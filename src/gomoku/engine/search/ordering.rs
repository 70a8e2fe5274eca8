//! The moves of a node, best first: the hash move, then by priority and the history heuristic.

use itertools::Itertools;

use super::Search;
use super::tuning::{FEW_POINTS, HISTORY_DIVISOR, MAX_HISTORY};
use crate::gomoku::Stone;
use crate::gomoku::engine::tactics::Blocks;
use crate::gomoku::engine::{Move, Position, Ranked, Threat};

const HASH_MOVE_BONUS: i32 = 1 << 15;

/// Gives `visit` the moves that are worth a look where there is no four to answer. Some may be
/// fouls.
#[inline(always)]
fn for_each_candidate(position: &Position, blocks: Option<&Blocks>, visit: impl FnMut(Move)) {
    /// As values of `distance_from_centre`: the centre of any board, and the central 3 by 3.
    const AT_THE_CENTRE: usize = 2;
    const NEAR_THE_CENTRE: usize = 8;

    let grid = &position.grid;
    if let Some(blocks) = blocks {
        let fours = position.legal_moves_with(position.turn, Threat::Four);
        blocks.iter().copied().chain(fours).for_each(visit);
    } else if position.empty_points == grid.size.pow(2) {
        let limit = if position.must_play_the_centre() { AT_THE_CENTRE } else { NEAR_THE_CENTRE };
        grid.empty_points().filter(|&at| grid.distance_from_centre(at) <= limit).for_each(visit);
    } else if position.empty_points > FEW_POINTS
        && Stone::ALL.into_iter().any(|side| position.has(side, Threat::Seed))
    {
        position.moves_with(Stone::ALL, Threat::Seed).for_each(visit);
    } else {
        grid.empty_points().for_each(visit);
    }
}

/// The moves of [`for_each_candidate`], without the fouls.
pub fn legal_candidates(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    for_each_candidate(position, position.blocks_of_a_three().as_ref(), |at| moves.push(at));
    moves.retain(|&at| position.is_legal(position.turn, at));
    moves
}

impl Search<'_, '_> {
    /// Puts a node's moves on the stack, and gives the highest of their priorities.
    pub(super) fn push_moves(&mut self, blocks: Option<&Blocks>, hash_move: Option<Move>) -> i32 {
        let (position, first) = (&*self.position, self.moves.len());
        for_each_candidate(position, blocks, |at| {
            let history = i32::from(self.history[at][position.turn]) / HISTORY_DIVISOR;
            let mut ranked = self.evaluator.rank(position, at);
            ranked.raise(history);
            self.moves.push(ranked);
        });
        let moves = &mut self.moves[first..];
        self.evaluator.refine(position, moves);
        let highest = moves.iter().max().map_or(0, |best| best.priority());
        if let Some(ranked) = moves.iter_mut().find(|ranked| Some(ranked.at()) == hash_move) {
            ranked.raise(HASH_MOVE_BONUS);
        }
        highest
    }

    /// Takes the best of the moves that lie on the stack from `first` on. Few nodes need many.
    pub(super) fn pop_best(&mut self, first: usize) -> Option<Ranked> {
        let best = *self.moves[first..].iter().max()?;
        let (index, _) = self.moves[first..].iter().find_position(|&&other| other == best)?;
        Some(self.moves.swap_remove(first + index))
    }

    /// The nearer an entry is to its bound, the less it moves towards it.
    pub(super) fn update_history(&mut self, at: Move, bonus: i32) {
        let history = &mut self.history[at][self.position.turn];
        *history += (bonus - i32::from(*history) * bonus.abs() / MAX_HISTORY) as i16;
    }
}
