//! Proving a forced win, by depth-first proof-number search.
//!
//! After each of the attacker's moves there must be a threat of a five, or of a four that wins at
//! once. The defender tries every answer to it, counter-fours included.

use std::cmp::Reverse;

use super::cross::Threat;
use super::fours::{Fours, Line, STEPS_PER_NODE};
use super::position::{Move, Position};
use super::shape::Shape;
use crate::gomoku::Stone;
use crate::watch::{Halt, Watch, try_zeroed};

const INFINITE: u32 = u32::MAX / 4;
/// The table starts small, as most proofs are, and grows to 32 MB.
const TABLE_LENS: [usize; 2] = [1 << 10, 1 << 21];

/// How many more leaves must be settled, at least, for the side to move to get its way or to fail.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
struct Numbers {
    to_succeed: u32,
    to_fail: u32,
}

const SUCCESS: Numbers = Numbers { to_succeed: 0, to_fail: INFINITE };
const FAILURE: Numbers = Numbers { to_succeed: INFINITE, to_fail: 0 };
const NO_LIMIT: Numbers = Numbers { to_succeed: INFINITE, to_fail: INFINITE };

/// A winning line for the side to move, by fours alone or also by `threes`.
pub fn winning_line(
    position: &mut Position,
    threes: bool,
    watch: &mut Watch,
) -> Result<Option<Line>, Halt> {
    let (attacker, first_empty_points) = (position.turn, position.empty_points);
    let mut prover = Prover {
        attacker,
        first_empty_points,
        fours: Fours::default(),
        table: Vec::new(),
        stored: 0,
    };
    let mut line = Line::new();
    loop {
        let mut attack = prover.fours.first_move(position, watch)?;
        if attack.is_none() && threes {
            let (numbers, best) = prover.search(position, NO_LIMIT, watch)?;
            attack = best.filter(|_| numbers == SUCCESS);
        }
        let Some(attack) = attack else { return Ok(None) };
        line.push(Some(attack));
        if position.grade(attacker, attack).threat == Threat::Five {
            return Ok(Some(line));
        }
        position.play(attack);
        // Any answer loses. A block reads better than a four that only puts off the end.
        let blocks_first = |&at: &Move| position.grade(attacker, at).threat;
        let answers = match position.has(attacker, Threat::Five) {
            true => Some(position.answers_to_a_four()),
            false => position.answers_to_a_three(),
        };
        let answer = answers.into_iter().flatten().max_by_key(blocks_first);
        let answer = answer.or_else(|| position.last_resort());
        line.push(answer);
        match answer {
            Some(at) => position.play(at),
            None => position.pass(),
        }
    }
}

struct Prover {
    attacker: Stone,
    first_empty_points: usize,
    fours: Fours,
    table: Vec<(u64, Numbers)>,
    stored: usize,
}

impl Prover {
    /// Searches until one of the numbers reaches its `limit`. Gives them, and the best move.
    fn search(
        &mut self,
        position: &mut Position,
        limit: Numbers,
        watch: &mut Watch,
    ) -> Result<(Numbers, Option<Move>), Halt> {
        watch.spend(STEPS_PER_NODE)?;
        let moves = match position.turn == self.attacker {
            true => self.attacks(position, watch)?,
            false => self.defences(position, watch)?,
        };
        let Some(moves) = moves else {
            return self.store(position, SUCCESS).map(|()| (SUCCESS, None));
        };
        // The children's numbers are kept here too, as the table may lose them.
        let with_numbers =
            |at| (at, self.known(position.key_after(at)).unwrap_or(self.guess(position, at)));
        let mut children: Vec<_> = moves.into_iter().map(with_numbers).collect();
        loop {
            let (mut numbers, mut best, mut second) = (FAILURE, 0, INFINITE);
            for (index, (_, child)) in children.iter().enumerate() {
                numbers.to_fail = (numbers.to_fail + child.to_succeed).min(INFINITE - 1);
                second = second.min(child.to_fail.max(numbers.to_succeed));
                if child.to_fail < numbers.to_succeed {
                    (numbers.to_succeed, best) = (child.to_fail, index);
                }
            }
            let numbers = if numbers.to_succeed == 0 { SUCCESS } else { numbers };
            if numbers.to_succeed >= limit.to_succeed || numbers.to_fail >= limit.to_fail {
                self.store(position, numbers)?;
                return Ok((numbers, children.get(best).map(|&(at, _)| at)));
            }
            let (at, child) = &mut children[best];
            let child_limit = Numbers {
                to_succeed: match limit.to_fail {
                    INFINITE => INFINITE,
                    finite => finite - numbers.to_fail + child.to_succeed,
                },
                // Staying a little past the runner-up saves going to and fro between the two.
                to_fail: limit.to_succeed.min(second + second / 2 + 1),
            };
            position.play(*at);
            let searched = self.search(position, child_limit, watch);
            position.undo();
            *child = searched?.0;
        }
    }

    /// The attacker's moves that might threaten, or `None` if fours alone win.
    fn attacks(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Option<Vec<Move>>, Halt> {
        if self.fours.first_move(position, watch)?.is_some() {
            return Ok(None);
        }
        if position.has(self.attacker.opponent(), Threat::Five) {
            return Ok(Some(position.answers_to_a_four()));
        }
        let mut moves = position.answers_to_a_three().unwrap_or_else(|| {
            // A closed three threatens too, if its four would be a second one, or a trap.
            let mut moves = position.moves_with(&[self.attacker], Threat::Seed);
            moves.retain(|&at| position.cross(self.attacker, at).lines_with(Shape::Three) > 0);
            position.legal(moves)
        });
        moves.sort_by_cached_key(|&at| Reverse(position.priority(at)));
        Ok(Some(moves))
    }

    /// The defender's answers, or `None` if there is nothing to answer or it can win first.
    fn defences(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Option<Vec<Move>>, Halt> {
        if position.has(position.turn, Threat::Five) {
            return Ok(None);
        }
        if position.has(self.attacker, Threat::Five) {
            return Ok(Some(position.answers_to_a_four()));
        }
        let mut answers = match position.answers_to_a_three() {
            Some(answers) => answers,
            None if position.faces_a_subtle_three() => {
                self.moves_that_hold_off_fours(position, watch)?
            }
            None => return Ok(None),
        };
        answers.sort_by_cached_key(|&at| Reverse(position.priority(at)));
        Ok(self.fours.first_move(position, watch)?.is_none().then_some(answers))
    }

    /// Nearly every move loses at once. Left in, they would make the proof look hopelessly large.
    fn moves_that_hold_off_fours(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        for at in position.legal_moves() {
            position.play(at);
            let win = self.fours.first_move(position, watch);
            position.undo();
            moves.extend(win?.is_none().then_some(at));
        }
        Ok(moves)
    }

    /// The numbers of the position after a move, before it has been searched.
    fn guess(&self, position: &Position, at: Move) -> Numbers {
        /// A move with this priority is as promising as any.
        const HIGH_PRIORITY: i32 = 450;

        if position.turn != self.attacker {
            return Numbers { to_succeed: 1, to_fail: 1 };
        }
        let by_threat = match position.grade(position.turn, at).threat {
            Threat::DoubleThree | Threat::FourAndThree => 1,
            Threat::FourAndSeed => 2,
            Threat::Three if position.cross(position.turn, at).lines_with(Shape::OpenTwo) > 1 => 2,
            Threat::Three | Threat::Four => 5,
            _ => 8,
        };
        let by_priority = (HIGH_PRIORITY - position.priority(at)).max(0) as u32 / 16;
        // Otherwise the search wanders down endless threats that lead nowhere.
        let by_depth = (self.first_empty_points - position.empty_points) as u32;
        Numbers { to_succeed: 1, to_fail: by_threat + by_priority + by_depth }
    }

    fn known(&self, key: u64) -> Option<Numbers> {
        let &(found, numbers) = self.table.get(key as usize & self.table.len().wrapping_sub(1))?;
        (found == key && key != 0).then_some(numbers)
    }

    fn store(&mut self, position: &Position, numbers: Numbers) -> Result<(), Halt> {
        self.stored += 1;
        if 4 * self.stored > self.table.len() && self.table.len() < TABLE_LENS[1] {
            let len = (8 * self.table.len()).clamp(TABLE_LENS[0], TABLE_LENS[1]);
            for entry in std::mem::replace(&mut self.table, try_zeroed(len)?) {
                if entry.0 != 0 {
                    self.table[entry.0 as usize % len] = entry;
                }
            }
        }
        let slot = position.key() as usize & (self.table.len() - 1);
        self.table[slot] = (position.key(), numbers);
        Ok(())
    }
}
