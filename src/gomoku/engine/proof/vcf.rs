//! Victory by continuous fours (VCF), by depth-first search. Every move of the attacker threatens a
//! five.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::horizon::Horizon;
use crate::gomoku::engine::tactics::Answers;
use crate::gomoku::engine::{Meter, Move, Position, Stop, Threat};

/// The most positions that are remembered as having no win. They take some 20 MB, and are then all
/// forgotten.
const MAX_DEAD_ENDS: usize = 7 << 18;

#[derive(Default)]
pub struct Vcf {
    /// The keys of positions with no win at all, and the [`Horizon::key`]s of those with none in
    /// time.
    dead_ends: FxHashSet<u64>,
    /// How often a horizon has cut a line short.
    cuts: u64,
    /// The attacker's positions on the present line.
    path: Vec<Node>,
    /// The fours of all the nodes of the path, end to end, so that no node allocates.
    fours: Vec<Move>,
}

struct Node {
    horizon: Horizon,
    /// The number of [`Vcf::cuts`] when it was entered.
    cuts: u64,
    /// Where its fours begin, and the first that is untried.
    first_four: usize,
    next_four: usize,
    /// The untried answers to the four that is being tried.
    answers: <Answers as IntoIterator>::IntoIter,
}

/// What the search does next.
enum Step {
    Enter(Horizon),
    TryFour,
    TryAnswer,
    /// Goes back from an attacker's position, with its winning move if it has one.
    Leave(Option<Move>),
}

impl Vcf {
    /// The first move of a win for the side to move, if it has one within the `horizon`.
    pub fn first_move(
        &mut self,
        position: &mut Position,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let (start, mut step) = (position.mark(), Step::Enter(horizon));
        loop {
            let next = match step {
                Step::Enter(horizon) => self.enter(position, horizon, meter),
                Step::TryFour => self.try_four(position),
                Step::TryAnswer => Ok(self.try_answer(position)),
                Step::Leave(found) if self.path.is_empty() => return Ok(found),
                Step::Leave(Some(_)) => {
                    position.undo();
                    Ok(Step::TryAnswer)
                }
                // One answer that holds refutes the four.
                Step::Leave(None) => {
                    position.undo();
                    position.undo();
                    Ok(Step::TryFour)
                }
            };
            step = next.inspect_err(|_| {
                position.return_to(start);
                self.path.clear();
                self.fours.clear();
            })?;
        }
    }

    fn enter(
        &mut self,
        position: &Position,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Result<Step, Stop> {
        let us = position.turn;
        if position.has(us, Threat::Five) {
            return Ok(Step::Leave(position.moves_with([us], Threat::Five).last()));
        }
        if !position.has(us, Threat::Four) || self.is_dead_end(position.key(), horizon) {
            return Ok(Step::Leave(None));
        }
        meter.count_node()?;
        let (cuts, first_four, answers) = (self.cuts, self.fours.len(), Answers::new().into_iter());
        self.path.push(Node { horizon, cuts, first_four, next_four: first_four, answers });
        self.push_fours(position, horizon);
        Ok(Step::TryFour)
    }

    fn try_four(&mut self, position: &mut Position) -> Result<Step, Stop> {
        let depth = self.path.len() - 1;
        let Node { horizon, cuts, next_four, .. } = self.path[depth];
        for index in next_four..self.fours.len() {
            let at = self.fours[index];
            // Most positions are reached in many orders, and looking is cheaper than playing.
            let key = position.key_after_four_and_block(at);
            if !key.is_some_and(|key| self.is_dead_end(key, horizon.after(2))) {
                position.play(at);
                self.path[depth].next_four = index + 1;
                self.path[depth].answers = position.answers_to_a_four().into_iter();
                return Ok(Step::TryAnswer);
            }
        }
        let horizon = if self.cuts == cuts { Horizon::NONE } else { horizon };
        self.add_dead_end(horizon.key(position.key()))?;
        Ok(self.leave(None))
    }

    fn try_answer(&mut self, position: &mut Position) -> Step {
        let depth = self.path.len() - 1;
        let node = &mut self.path[depth];
        if let Some(at) = node.answers.next() {
            position.play(at);
            return Step::Enter(node.horizon.after(2));
        }
        position.undo();
        let four = self.fours[node.next_four - 1];
        self.leave(Some(four))
    }

    fn leave(&mut self, found: Option<Move>) -> Step {
        self.fours.truncate(self.path.pop().map_or(0, |node| node.first_four));
        Step::Leave(found)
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
