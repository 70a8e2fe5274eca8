//! Victory by continuous fours (VCF), by depth-first search. Every move of the attacker threatens a five.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::horizon::Horizon;
use crate::gomoku::engine::cross::Threat;
use crate::gomoku::engine::grid::Move;
use crate::gomoku::engine::limits::{Meter, Stop};
use crate::gomoku::engine::position::Position;

/// Past this many, the dead ends are forgotten. They then take some 20 MB.
const MAX_DEAD_ENDS: usize = 7 << 18;

#[derive(Default)]
pub struct Vcf {
    /// The keys of positions with no win at all, and the [`Horizon::key`]s of those with none in time.
    dead_ends: FxHashSet<u64>,
    /// How often a horizon has cut a line short.
    cuts: u64,
    /// The untried fours of every node on the present line, so that no node allocates.
    fours: Vec<Move>,
}

impl Vcf {
    /// The first move of a win for the side to move, if it has one within the `horizon`.
    pub fn first_move(
        &mut self,
        position: &mut Position,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let us = position.turn;
        if position.has(us, Threat::Five) {
            return Ok(position.moves_with([us], Threat::Five).last());
        }
        if !position.has(us, Threat::Four) || self.is_dead_end(position.key(), horizon) {
            return Ok(None);
        }
        meter.count_node()?;
        let (first, cuts) = (self.fours.len(), self.cuts);
        self.push_fours(position, horizon);
        let found = self.try_fours(first, position, horizon, meter);
        self.fours.truncate(first);
        if let Ok(None) = found {
            let horizon = if self.cuts == cuts { Horizon::NONE } else { horizon };
            self.add_dead_end(horizon.key(position.key()))?;
        }
        found
    }

    fn push_fours(&mut self, position: &Position, horizon: Horizon) {
        let (us, them, first) = (position.turn, position.turn.opponent(), self.fours.len());
        // A four that can be blocked needs two plies more than one that cannot.
        let least = match horizon {
            _ if !horizon.allows(3) => Threat::Five,
            _ if !horizon.allows(5) && !position.can_foul(them) => Threat::Unstoppable,
            _ => Threat::Four,
        };
        self.cuts += u64::from(least > Threat::Four);
        let threat = |at| position.grade(us, at).threat;
        if position.has(them, Threat::Five) {
            let answers = position.answers_to_a_four().into_iter();
            self.fours.extend(answers.filter(|&at| threat(at) >= least));
        } else {
            position.legal_moves_with(us, least).for_each(|at| self.fours.push(at));
        }
        self.fours[first..].sort_by_key(|&at| Reverse(threat(at)));
    }

    fn try_fours(
        &mut self,
        first: usize,
        position: &mut Position,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let rest = horizon.after(2);
        for index in first..self.fours.len() {
            let at = self.fours[index];
            // Most positions are reached in many orders, and looking is cheaper than playing.
            if position.key_after_four_and_block(at).is_some_and(|key| self.is_dead_end(key, rest))
            {
                continue;
            }
            if position.after(at, |position| self.wins_after_any_answer(position, rest, meter))? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn wins_after_any_answer(
        &mut self,
        position: &mut Position,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for at in position.answers_to_a_four() {
            if position.after(at, |position| self.first_move(position, horizon, meter))?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_dead_end(&mut self, key: u64, horizon: Horizon) -> bool {
        self.dead_ends.contains(&key) || {
            let is_cut = horizon != Horizon::NONE && self.dead_ends.contains(&horizon.key(key));
            self.cuts += u64::from(is_cut);
            is_cut
        }
    }

    fn add_dead_end(&mut self, key: u64) -> Result<(), Stop> {
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.try_reserve(1).map_err(|error| Stop::Halted(error.into()))?;
        self.dead_ends.insert(key);
        Ok(())
    }
}
