//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! After each of the attacker's moves there must be a threat of the [`Kind`] in question. The
//! defender tries every answer to it, counter-fours included.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::horizon::Horizon;
use super::table::{DISPROVED, INFINITE, Numbers, PROVED};
use super::{Kind, Prover};
use crate::gomoku::engine::position::Mark;
use crate::gomoku::engine::{Move, PASS, Shape, Stop, Threat};

/// The nodes for a search by fours that only saves df-pn work: the attacker's, and the defender's.
const QUICK_ATTACK_NODES: u64 = 100;
const QUICK_DEFENCE_NODES: u64 = 20;
/// Whether a quiet move threatens is a search by fours that can run very long. It gets this many
/// nodes for each unit of the node's threshold, and so more each time that df-pn comes back.
const THREAT_NODES_PER_UNIT: u64 = 10;
/// The initial proof number of a move that makes not even an open two or a closed three.
const UNLIKELY: u32 = 60;

/// What a first look at a node finds.
enum Expansion {
    /// The side to move gets its way with no more search.
    Proved,
    /// A search by fours ran past its budget.
    Unfinished,
    Moves(Vec<Move>),
    /// The likely moves. The rest have a proof number above the threshold.
    LikelyMoves(Vec<Move>),
}

/// A position on the present line.
struct Node {
    mark: Mark,
    horizon: Horizon,
    /// The node is searched until its proof or disproof number reaches that of this threshold.
    threshold: Numbers,
    /// Each move and its numbers, which are kept here too as the table may lose them.
    children: Vec<(Move, Numbers)>,
    /// The most promising child.
    best: usize,
    /// Numbers that stand for all the moves that are not among the children.
    rest: Option<Numbers>,
}

impl Node {
    /// Chooses the best child. Gives its threshold, or the node's numbers if it is done.
    fn choose(&mut self) -> ControlFlow<Numbers, Numbers> {
        let (mut numbers, mut second, threshold) = (DISPROVED, INFINITE, self.threshold);
        self.best = 0;
        for (index, (_, child)) in self.children.iter().enumerate() {
            numbers.disproof = (numbers.disproof + child.proof).min(INFINITE - 1);
            second = second.min(child.disproof.max(numbers.proof));
            if child.disproof < numbers.proof {
                (numbers.proof, self.best) = (child.disproof, index);
            }
        }
        let numbers = if numbers.proof == 0 { PROVED } else { numbers };
        if numbers.proof >= threshold.proof || numbers.disproof >= threshold.disproof {
            return Break(self.rest.map_or(numbers, |rest| Numbers {
                proof: numbers.proof.min(rest.proof),
                disproof: numbers.disproof.max(rest.disproof),
            }));
        }
        Continue(Numbers {
            proof: match threshold.disproof {
                INFINITE => INFINITE,
                finite => finite - numbers.disproof + self.children[self.best].1.proof,
            },
            // The 1 + ε trick: staying past the runner-up saves going to and fro between them.
            disproof: threshold.proof.min(second + second / 2 + 1),
        })
    }
}

impl Prover<'_, '_, '_> {
    /// The first move of a win by threats, where fours alone do not win.
    pub(super) fn first_threat(&mut self, horizon: Horizon) -> Result<Option<Move>, Stop> {
        self.exploring(|this| {
            let mut node = this.expand(horizon, Numbers { proof: INFINITE, disproof: INFINITE })?;
            let mut ancestors = Vec::new();
            loop {
                match node.choose() {
                    Continue(threshold) => {
                        this.position.play_or_pass(node.children[node.best].0);
                        let child = this.expand(node.horizon.after(1), threshold)?;
                        ancestors.push(std::mem::replace(&mut node, child));
                    }
                    Break(numbers) => {
                        this.tables.numbers.set(node.horizon.key(this.position.key()), numbers)?;
                        let Some(parent) = ancestors.pop() else {
                            let best = node.children.get(node.best).map(|&(at, _)| at);
                            return Ok(best.filter(|_| numbers == PROVED));
                        };
                        node = parent;
                        node.children[node.best].1 = numbers;
                        this.position.return_to(node.mark);
                    }
                }
            }
        })
    }

    fn expand(&mut self, horizon: Horizon, threshold: Numbers) -> Result<Node, Stop> {
        self.meter.count_node()?;
        let expansion = match self.position.turn == self.attacker {
            true => self.attacks(horizon, threshold.proof)?,
            false => self.defences(horizon, threshold.disproof)?,
        };
        let (mut moves, rest) = match expansion {
            Expansion::Proved => (Vec::new(), Some(PROVED)),
            Expansion::Unfinished => {
                (Vec::new(), Some(Numbers { proof: 1, disproof: threshold.disproof }))
            }
            Expansion::Moves(moves) => (moves, None),
            Expansion::LikelyMoves(moves) => {
                (moves, Some(Numbers { proof: UNLIKELY + self.depth_penalty(), disproof: 1 }))
            }
        };
        let priority =
            |at| if at == PASS { i32::MAX } else { self.weights.priority(self.position, at) };
        moves.sort_by_cached_key(|&at| Reverse(priority(at)));
        let known = |at| self.tables.numbers.get(horizon.after(1).key(self.position.key_after(at)));
        let with_numbers = |at| (at, known(at).unwrap_or_else(|| self.estimate(at)));
        let children = moves.into_iter().map(with_numbers).collect();
        Ok(Node { mark: self.position.mark(), horizon, threshold, children, best: 0, rest })
    }

    /// The attacker's moves that might threaten, unless fours alone win.
    fn attacks(&mut self, horizon: Horizon, threshold: u32) -> Result<Expansion, Stop> {
        if self.has_quick_vcf(horizon, QUICK_ATTACK_NODES)? {
            return Ok(Expansion::Proved);
        }
        let (position, us) = (&*self.position, self.attacker);
        if !horizon.allows(3) {
            return Ok(Expansion::Moves(Vec::new()));
        }
        if position.has(us.opponent(), Threat::Five) {
            return Ok(Expansion::Moves(position.answers_to_a_four().to_vec()));
        }
        if let Some(answers) = position.answers_to_a_three() {
            return Ok(Expansion::Moves(answers.collect()));
        }
        // A quiet threat takes two plies, and its fours five more.
        Ok(if self.kind != Kind::Quiet || !horizon.allows(7) {
            Expansion::Moves(self.position.possible_threes())
        } else if threshold <= UNLIKELY + self.depth_penalty() {
            Expansion::LikelyMoves(position.legal_moves_with(us, Threat::Seed).collect())
        } else {
            Expansion::Moves(position.legal_moves().collect())
        })
    }

    /// The defender's answers, unless there is nothing to answer or it can win first.
    fn defences(&mut self, horizon: Horizon, threshold: u32) -> Result<Expansion, Stop> {
        let position = &mut *self.position;
        if position.has(position.turn, Threat::Five) {
            return Ok(Expansion::Proved);
        }
        if position.has(self.attacker, Threat::Five) {
            return Ok(Expansion::Moves(position.answers_to_a_four().to_vec()));
        }
        if !horizon.allows(4) {
            return Ok(Expansion::Proved);
        }
        let answers = match position.answers_to_a_three().map(Vec::from_iter) {
            Some(answers) => Expansion::Moves(answers),
            None if self.kind == Kind::Quiet || position.faces_a_subtle_three() => {
                let is_budgeted = self.kind == Kind::Quiet && threshold < INFINITE;
                let nodes = u64::from(threshold) * THREAT_NODES_PER_UNIT;
                let budget = if is_budgeted { nodes } else { u64::MAX };
                self.within(budget, |this| this.answers_to_a_vcf(horizon.after(1)))?
                    .unwrap_or(Expansion::Unfinished)
            }
            None => Expansion::Proved,
        };
        let wins_first = matches!(answers, Expansion::Moves(_))
            && self.has_quick_vcf(Horizon::NONE, QUICK_DEFENCE_NODES)?;
        Ok(if wins_first { Expansion::Proved } else { answers })
    }

    /// The moves that might stop the attacker's fours from winning within the `horizon`.
    fn answers_to_a_vcf(&mut self, horizon: Horizon) -> Result<Expansion, Stop> {
        let Some(four) = self.after(PASS, |this| this.vcf(horizon))? else {
            // Fours that are too slow still threaten, and threes might win in time.
            let is_threatened = horizon != Horizon::NONE
                && horizon.allows(5)
                && self.after(PASS, |this| this.vcf(Horizon::NONE))?.is_some();
            return Ok(match is_threatened {
                true => Expansion::Moves(self.position.legal_moves().chain([PASS]).collect()),
                false => Expansion::Proved,
            });
        };
        let zone =
            self.after(PASS, |this| this.tables.vcf.zone(four, this.position, horizon, this.meter));
        if let Some(mut zone) = zone? {
            zone.sort_unstable();
            zone.dedup();
            zone.retain(|&at| self.position.is_legal(self.position.turn, at));
            return Ok(Expansion::Moves(zone));
        }
        // Nearly every move loses at once. Left in, they would make the proof look hopelessly
        // large.
        let mut answers = Vec::new();
        for at in Vec::from_iter(self.position.legal_moves()) {
            if !self.after(at, |this| this.has_quick_vcf(horizon, QUICK_DEFENCE_NODES))? {
                answers.push(at);
            }
        }
        Ok(Expansion::Moves(answers))
    }

    /// Whether the side to move is soon seen to win by fours. What this misses, df-pn finds.
    fn has_quick_vcf(&mut self, horizon: Horizon, nodes: u64) -> Result<bool, Stop> {
        Ok(self.within(nodes, |this| this.vcf(horizon))?.flatten().is_some())
    }

    /// Added to initial proof numbers, or the search would wander down threats that lead nowhere.
    fn depth_penalty(&self) -> u32 {
        (self.first_empty_points - self.position.empty_points) as u32
    }

    /// The initial numbers of the position after a move, as in df-pn+.
    fn estimate(&self, at: Move) -> Numbers {
        /// A move with this priority is as promising as any.
        const HIGH_PRIORITY: i32 = 450;

        let position = &*self.position;
        if position.turn != self.attacker {
            return Numbers { proof: 1, disproof: 1 };
        }
        let cross = position.cross(position.turn, at);
        let by_threat = match position.grade(position.turn, at).threat {
            Threat::DoubleThree | Threat::FourAndThree => 1,
            Threat::FourAndSeed => 2,
            Threat::Three if cross.lines_with(Shape::OpenTwo) > 1 => 2,
            Threat::Three | Threat::Four => 5,
            _ if cross.lines_with(Shape::Three) > 0 => 8,
            // A forced block leaves the earlier threat standing.
            _ if position.has(position.turn.opponent(), Threat::Unstoppable) => 8,
            Threat::Seed | Threat::DoubleSeed => 16,
            _ => UNLIKELY,
        };
        let by_priority = (HIGH_PRIORITY - self.weights.priority(position, at)).max(0) as u32 / 16;
        Numbers { proof: 1, disproof: by_threat + by_priority + self.depth_penalty() }
    }
}
