//! Victory by continuous fours (VCF), by depth-first search. Every move of the attacker threatens a five.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cross::Threat;
use super::grid::Move;
use super::limits::STEPS_PER_NODE;
use super::position::Position;
use crate::watch::{Halt, Watch};

/// Past this many, the dead ends are forgotten. They then take some 20 MB.
const MAX_DEAD_ENDS: usize = 7 << 18;

#[derive(Default)]
pub struct Vcf {
    dead_ends: FxHashSet<u64>,
}

impl Vcf {
    /// The first move of a win for the side to move, if it has one.
    pub fn first_move(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Option<Move>, Halt> {
        let (us, them) = (position.turn, position.turn.opponent());
        if position.has(us, Threat::Five) {
            return Ok(position.moves_with([us], Threat::Five).last());
        }
        if !position.has(us, Threat::Four) || self.dead_ends.contains(&position.key()) {
            return Ok(None);
        }
        watch.spend(STEPS_PER_NODE)?;
        let mut fours = match position.has(them, Threat::Five) {
            true => position.answers_to_a_four().to_vec(),
            false => position.legal_moves_with(us, Threat::Four).collect(),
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
