//! Wins by continuous fours, depth first. Every move of the attacker threatens a five.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cross::Threat;
use super::position::{Move, Position};
use crate::watch::{Halt, Watch};

/// Past this many, the dead ends are forgotten. They then take some 20 MB.
const MAX_DEAD_ENDS: usize = 7 << 18;
/// A position takes about as long as this many of a watch's steps.
pub const STEPS_PER_NODE: usize = 128;

/// Both sides' moves. `None` is a pass, which happens only when no point is legal.
pub type Line = Vec<Option<Move>>;

#[derive(Default)]
pub struct Fours {
    dead_ends: FxHashSet<u64>,
}

impl Fours {
    /// The first move of a win for the side to move, if it has one.
    pub fn first_move(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Option<Move>, Halt> {
        let (us, them) = (position.turn, position.turn.opponent());
        if position.has(us, Threat::Five) {
            return Ok(position.moves_with(&[us], Threat::Five).pop());
        }
        if !position.has(us, Threat::Four) || self.dead_ends.contains(&position.key()) {
            return Ok(None);
        }
        watch.spend(STEPS_PER_NODE)?;
        let mut fours = match position.has(them, Threat::Five) {
            true => position.answers_to_a_four(),
            false => position.legal_moves_with(us, Threat::Four),
        };
        fours.retain(|&at| position.grade(us, at).threat >= Threat::Four);
        fours.sort_by_key(|&at| Reverse(position.grade(us, at).threat));
        for at in fours {
            // Most positions are reached in many orders, and looking is cheaper than playing.
            if position
                .key_after_four_and_block(at)
                .is_some_and(|key| self.dead_ends.contains(&key))
            {
                continue;
            }
            position.play(at);
            let wins = self.wins_after_any_answer(position, watch);
            position.undo();
            if wins? {
                return Ok(Some(at));
            }
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.try_reserve(1)?;
        self.dead_ends.insert(position.key());
        Ok(None)
    }

    fn wins_after_any_answer(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<bool, Halt> {
        for at in position.answers_to_a_four() {
            position.play(at);
            let next = self.first_move(position, watch);
            position.undo();
            if next?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The moves of both sides to a win by fours that each build on the `last`. It misses some wins,
/// but is cheap enough for every leaf of a search.
pub fn hasty_win(
    position: &mut Position,
    last: Option<Move>,
    nodes: &mut u64,
    max_nodes: u64,
) -> Option<i32> {
    let (us, them) = (position.turn, position.turn.opponent());
    // A bare four can win only if the answer to it is forbidden.
    let least = if position.can_foul(them) { Threat::Four } else { Threat::FourAndSeed };
    if let Some(moves) = position.plain_win() {
        return Some(moves);
    }
    if !position.has(us, least) || *nodes >= max_nodes {
        return None;
    }
    let mut fours = match position.has(them, Threat::Five) {
        true => position.answers_to_a_four(),
        false => position.moves_with(&[us], least),
    };
    let may_trap =
        position.can_foul(them) && fours.iter().any(|&at| position.grade(them, at).may_foul);
    let least = if may_trap { Threat::Four } else { Threat::FourAndSeed };
    fours.retain(|&at| {
        let threat = position.grade(us, at).threat;
        let builds = threat >= Threat::FourAndThree
            || last.is_none_or(|last| position.are_in_line(last, at));
        threat >= least && builds && position.is_legal(us, at)
    });
    fours.into_iter().find_map(|at| {
        *nodes = (*nodes + 1).min(max_nodes);
        position.play(at);
        let moves = position.answers_to_a_four().into_iter().try_fold(3, |longest, answer| {
            position.play(answer);
            let rest = hasty_win(position, Some(at), nodes, max_nodes);
            position.undo();
            Some(longest.max(2 + rest?))
        });
        position.undo();
        moves
    })
}
