//! Proofs of forced wins, and the lines that show them.
//!
//! The *attacker* is the side to move, and must threaten with every move, so that the *defender*
//! has only a few answers. [`vcf`] searches for a win by fours, depth first. [`vct`] adds threes
//! and *quiet* threats: moves after which the attacker would have a VCF, if the defender passed.
//! Against a quiet threat, the defender tries only the points of that VCF's relevance [`zone`]. The
//! shortest win comes from the same searches, under a [`horizon`] that grows two plies at a time.
//!
//! A line can fill the board, which is a thousand plies. So nothing here recurses along it: the
//! caller's thread may have a stack of only 128 KiB.

mod horizon;
mod table;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;
mod zone;

use std::cmp::Reverse;

use self::horizon::Horizon;
use self::table::Table;
use self::vcf::Vcf;
use super::{Meter, Move, PASS, Position, Stop, Threat, Weights};
use crate::cancel::{CancelToken, Halt};
use crate::gomoku::{Point, Stone};

/// What each of the attacker's moves must threaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Each move threatens a five. Players call this VCF.
    Fours,
    /// Each move threatens a five, or a four that cannot be stopped.
    Threes,
    /// Each move threatens any win by fours. Players call this VCT.
    Quiet,
}

/// Whether there is a forced win.
#[derive(Debug, PartialEq, Eq)]
pub enum Proof {
    /// Both sides' moves, to the winning stone. `None` is a pass.
    Win(Vec<Option<Point>>),
    /// There is none of the kind that was asked for.
    NoWin,
    /// The answer rests on a renju foul that is too intricate to judge.
    TooIntricate,
}

/// Settles whether the side to move has a win of this `kind`.
pub fn forced_win(
    position: &mut Position,
    kind: Kind,
    shortest: bool,
    cancel: &mut CancelToken,
) -> Result<Proof, Halt> {
    let (mut tables, mut meter) = (Tables::default(), Meter::new(u64::MAX, None, cancel));
    let mut prover = Prover::new(position, kind, Weights::fitted(), &mut tables, &mut meter);
    let line = prover.attack(Horizon::NONE).and_then(|attack| match attack {
        Some(_) if shortest => prover.shortest_line(u32::MAX),
        Some(_) => prover.line(Horizon::NONE).map(Some),
        None => Ok(None),
    });
    let point = |at| position.grid.point_or_pass(at);
    Ok(match line.map_err(Stop::into_halt)? {
        _ if position.met_intricacy.get() => Proof::TooIntricate,
        Some(line) => Proof::Win(line.into_iter().map(point).collect()),
        None => Proof::NoWin,
    })
}

/// What a proof has learnt so far. With these tables, a proof that was cut short goes on where it
/// was.
#[derive(Default)]
pub struct Tables {
    vcf: Vcf,
    numbers: Table,
}

/// Proves wins for the side that is first to move.
pub struct Prover<'p, 'm, 'w> {
    position: &'p mut Position,
    attacker: Stone,
    first_empty_points: usize,
    kind: Kind,
    weights: &'p Weights,
    tables: &'p mut Tables,
    meter: &'p mut Meter<'m, 'w>,
}

impl<'p, 'm, 'w> Prover<'p, 'm, 'w> {
    /// The `tables` must be new, or those of the same position and kind.
    pub fn new(
        position: &'p mut Position,
        kind: Kind,
        weights: &'p Weights,
        tables: &'p mut Tables,
        meter: &'p mut Meter<'m, 'w>,
    ) -> Self {
        let (attacker, first_empty_points) = (position.turn, position.empty_points);
        Self { position, attacker, first_empty_points, kind, weights, tables, meter }
    }

    /// The shortest win against the longest defence, if it has fewer plies than `limit`.
    pub fn shortest_line(&mut self, limit: u32) -> Result<Option<Vec<Move>>, Stop> {
        // A defender that passes takes up no point.
        let longest = 2 * self.position.empty_points as u32;
        for horizon in (1..limit.min(longest)).step_by(2).map(Horizon::of) {
            if self.attack(horizon)?.is_some() {
                return self.line(horizon).map(Some);
            }
        }
        Ok(None)
    }

    /// The first move of a win within the `horizon`.
    fn attack(&mut self, horizon: Horizon) -> Result<Option<Move>, Stop> {
        match self.vcf(horizon)? {
            None if self.kind != Kind::Fours => self.first_threat(horizon),
            found => Ok(found),
        }
    }

    /// The moves of a win that is known. A `horizon` must be the least that it fits in.
    fn line(&mut self, mut horizon: Horizon) -> Result<Vec<Move>, Stop> {
        self.exploring(|this| {
            let mut line = Vec::new();
            while let Some(attack) = this.attack(horizon)? {
                line.push(attack);
                if this.position.grade(this.attacker, attack).threat == Threat::Five {
                    break;
                }
                this.position.play(attack);
                horizon = horizon.after(2);
                let defence = this.best_defence(horizon)?;
                line.push(defence);
                this.position.play_or_pass(defence);
            }
            Ok(line)
        })
    }

    /// A defence after which the attacker needs all of the `horizon`, or with none, a natural one.
    fn best_defence(&mut self, horizon: Horizon) -> Result<Move, Stop> {
        let position = &*self.position;
        let mut moves = match position.has(self.attacker, Threat::Five) {
            true => position.answers_to_a_four().to_vec(),
            false => position.answers_to_a_three().into_iter().flatten().collect(),
        };
        let others = Vec::from_iter(position.legal_moves().filter(|at| !moves.contains(at)));
        let answers = moves.len();
        moves.extend(others);
        // A block reads better than a four that only puts off the end.
        let rank = |&at: &Move| Reverse(self.weights.rank_as_a_block(position, at));
        moves[..answers].sort_by_key(rank);
        moves[answers..].sort_by_key(rank);
        if horizon == Horizon::NONE || !horizon.allows(3) {
            return Ok(moves.first().copied().unwrap_or(PASS));
        }
        for at in moves {
            if self.after(at, |this| this.attack(horizon.after(2)))?.is_none() {
                return Ok(at);
            }
        }
        Ok(PASS)
    }

    fn vcf(&mut self, horizon: Horizon) -> Result<Option<Move>, Stop> {
        self.tables.vcf.first_move(self.position, horizon, self.meter)
    }

    /// What `look` finds after a move or a pass.
    fn after<T>(&mut self, at: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.exploring(|this| {
            this.position.play_or_pass(at);
            look(this)
        })
    }

    /// What `look` finds. Whatever it has played is then taken back.
    fn exploring<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.position.mark();
        let found = look(self);
        self.position.return_to(start);
        found
    }

    /// What `look` finds, unless it needs more than so many `nodes`.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        look: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let budget_end = self.meter.nodes.saturating_add(nodes);
        let max_nodes = self.meter.max_nodes;
        self.meter.max_nodes = max_nodes.min(budget_end);
        let found = look(self);
        self.meter.max_nodes = max_nodes;
        match found {
            Err(Stop::OutOfNodes) if budget_end < max_nodes => Ok(None),
            found => found.map(Some),
        }
    }
}
