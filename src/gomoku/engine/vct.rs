//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! After each of the attacker's moves there must be a threat of a five, or of a four that wins at
//! once. The defender tries every answer to it, counter-fours included.

use std::cmp::Reverse;

use super::cross::Threat;
use super::grid::Move;
use super::limits::STEPS_PER_NODE;
use super::position::Position;
use super::shape::Shape;
use super::vcf::Vcf;
use super::weights::Weights;
use crate::gomoku::{Point, Stone};
use crate::watch::{Halt, Watch, try_zeroed};

const INFINITE: u32 = u32::MAX / 4;
/// The table starts small, as most proofs are, and grows to 32 MB.
const TABLE_LENS: [usize; 2] = [1 << 10, 1 << 21];

/// The proof and disproof numbers, for the side to move: how many more leaves must be settled, at
/// least, for it to get its way or to fail.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

const PROVED: Numbers = Numbers { proof: 0, disproof: INFINITE };
const DISPROVED: Numbers = Numbers { proof: INFINITE, disproof: 0 };
const NO_THRESHOLD: Numbers = Numbers { proof: INFINITE, disproof: INFINITE };

/// Whether there is a forced win.
#[derive(Debug, PartialEq, Eq)]
pub enum Proof {
    /// Both sides' moves, to the winning stone. `None` is a pass by a side with no legal point.
    Win(Vec<Option<Point>>),
    /// There is none of the kind that was asked for.
    NoWin,
    /// The answer rests on a renju foul that is too intricate to judge.
    TooIntricate,
}

/// Settles whether the side to move wins by fours, or with `threes`, by those too.
pub fn forced_win(
    mut position: Box<Position>,
    threes: bool,
    watch: &mut Watch,
) -> Result<Proof, Halt> {
    let (attacker, first_empty_points) = (position.turn, position.empty_points);
    let (weights, vcf, table) = (Weights::fitted(), Vcf::default(), Vec::new());
    let mut prover = Prover { attacker, first_empty_points, weights, vcf, table, stored: 0 };
    let mut line = Vec::new();
    let proof = loop {
        let mut attack = prover.vcf.first_move(&mut position, watch)?;
        if attack.is_none() && threes {
            let (numbers, best) = prover.search(&mut position, NO_THRESHOLD, watch)?;
            attack = best.filter(|_| numbers == PROVED);
        }
        let Some(attack) = attack else { break Proof::NoWin };
        line.push(Some(position.grid.point(attack)));
        if position.grade(attacker, attack).threat == Threat::Five {
            break Proof::Win(line);
        }
        position.play(attack);
        // Any answer loses. A block reads better than a four that only puts off the end.
        let blocks_first = |&at: &Move| position.grade(attacker, at).threat;
        let answer = match position.has(attacker, Threat::Five) {
            true => position.answers_to_a_four().into_iter().max_by_key(blocks_first),
            false => position.answers_to_a_three().into_iter().flatten().max_by_key(blocks_first),
        };
        let answer = answer.or_else(|| weights.last_resort(&position));
        line.push(answer.map(|at| position.grid.point(at)));
        match answer {
            Some(at) => position.play(at),
            None => position.pass(),
        }
    };
    Ok(if position.met_intricacy.get() { Proof::TooIntricate } else { proof })
}

struct Prover {
    attacker: Stone,
    first_empty_points: usize,
    weights: &'static Weights,
    vcf: Vcf,
    table: Vec<(u64, Numbers)>,
    stored: usize,
}

impl Prover {
    /// Searches until one of the numbers reaches its `threshold`. Gives them, and the best move.
    fn search(
        &mut self,
        position: &mut Position,
        threshold: Numbers,
        watch: &mut Watch,
    ) -> Result<(Numbers, Option<Move>), Halt> {
        watch.spend(STEPS_PER_NODE)?;
        let moves = match position.turn == self.attacker {
            true => self.attacks(position, watch)?,
            false => self.defences(position, watch)?,
        };
        let Some(moves) = moves else {
            return self.store(position, PROVED).map(|()| (PROVED, None));
        };
        // The children's numbers are kept here too, as the table may lose them.
        let with_numbers = |at| {
            (at, self.known(position.key_after(at)).unwrap_or_else(|| self.estimate(position, at)))
        };
        let mut children: Vec<_> = moves.into_iter().map(with_numbers).collect();
        loop {
            let (mut numbers, mut best, mut second) = (DISPROVED, 0, INFINITE);
            for (index, (_, child)) in children.iter().enumerate() {
                numbers.disproof = (numbers.disproof + child.proof).min(INFINITE - 1);
                second = second.min(child.disproof.max(numbers.proof));
                if child.disproof < numbers.proof {
                    (numbers.proof, best) = (child.disproof, index);
                }
            }
            let numbers = if numbers.proof == 0 { PROVED } else { numbers };
            if numbers.proof >= threshold.proof || numbers.disproof >= threshold.disproof {
                self.store(position, numbers)?;
                return Ok((numbers, children.get(best).map(|&(at, _)| at)));
            }
            let (at, child) = &mut children[best];
            let child_threshold = Numbers {
                proof: match threshold.disproof {
                    INFINITE => INFINITE,
                    finite => finite - numbers.disproof + child.proof,
                },
                // The 1 + ε trick: staying past the runner-up saves going to and fro between them.
                disproof: threshold.proof.min(second + second / 2 + 1),
            };
            position.play(*at);
            let searched = self.search(position, child_threshold, watch);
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
        if self.vcf.first_move(position, watch)?.is_some() {
            return Ok(None);
        }
        if position.has(self.attacker.opponent(), Threat::Five) {
            return Ok(Some(position.answers_to_a_four().to_vec()));
        }
        let mut moves = position.answers_to_a_three().map(Vec::from_iter).unwrap_or_else(|| {
            // A closed three threatens too, if its four would be a second one, or a trap.
            let seeds = position.legal_moves_with(self.attacker, Threat::Seed);
            seeds
                .filter(|&at| position.cross(self.attacker, at).lines_with(Shape::Three) > 0)
                .collect()
        });
        moves.sort_by_cached_key(|&at| Reverse(self.weights.priority(position, at)));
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
            return Ok(Some(position.answers_to_a_four().to_vec()));
        }
        let mut answers = match position.answers_to_a_three().map(Vec::from_iter) {
            Some(answers) => answers,
            None if position.faces_a_subtle_three() => {
                self.moves_that_hold_off_fours(position, watch)?
            }
            None => return Ok(None),
        };
        answers.sort_by_cached_key(|&at| Reverse(self.weights.priority(position, at)));
        Ok(self.vcf.first_move(position, watch)?.is_none().then_some(answers))
    }

    /// Nearly every move loses at once. Left in, they would make the proof look hopelessly large.
    fn moves_that_hold_off_fours(
        &mut self,
        position: &mut Position,
        watch: &mut Watch,
    ) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        for at in Vec::from_iter(position.legal_moves()) {
            position.play(at);
            let win = self.vcf.first_move(position, watch);
            position.undo();
            moves.extend(win?.is_none().then_some(at));
        }
        Ok(moves)
    }

    /// The initial numbers of the position after a move, as in df-pn+.
    fn estimate(&self, position: &Position, at: Move) -> Numbers {
        /// A move with this priority is as promising as any.
        const HIGH_PRIORITY: i32 = 450;

        if position.turn != self.attacker {
            return Numbers { proof: 1, disproof: 1 };
        }
        let by_threat = match position.grade(position.turn, at).threat {
            Threat::DoubleThree | Threat::FourAndThree => 1,
            Threat::FourAndSeed => 2,
            Threat::Three if position.cross(position.turn, at).lines_with(Shape::OpenTwo) > 1 => 2,
            Threat::Three | Threat::Four => 5,
            _ => 8,
        };
        let by_priority = (HIGH_PRIORITY - self.weights.priority(position, at)).max(0) as u32 / 16;
        // Otherwise the search wanders down endless threats that lead nowhere.
        let by_depth = (self.first_empty_points - position.empty_points) as u32;
        Numbers { proof: 1, disproof: by_threat + by_priority + by_depth }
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
