//! Choosing a move, by fail-soft principal-variation search (PVS):
//! <https://www.chessprogramming.org/Principal_Variation_Search>.
//!
//! [`root`] deepens the search a ply at a time, and [`questions`] has a driver for each public
//! call. [`tuning`] names each kind of pruning and reduction, and holds its constants. Blocking a
//! four or a three costs no depth, and the [`quiescence`] search at the leaves looks for a quick
//! win by fours.

mod ordering;
mod questions;
mod quiescence;
mod root;
pub mod score;
mod table;
mod tuning;

use std::ops::ControlFlow::{self, Break, Continue};

#[cfg(feature = "fit")]
pub use self::ordering::legal_candidates;
use self::score::{DECIDED, MAX_VALUE, WIN};
pub use self::table::Table;
use self::table::{Bound, Entry};
use self::tuning::*;
use super::by_color::ByColor;
use super::evaluator::Evaluator;
use super::level::Skill;
use super::{Engine, Limits, MAX_PLY, Meter, Move, Position, Ranked, Stop, Threat, Weights};
use crate::cancel::CancelToken;
use crate::random;

/// The state of one search. What outlives it is the [`Engine`]'s.
pub struct Search<'a, 'w> {
    weights: &'a Weights,
    table: &'a mut Table,
    position: &'a mut Position,
    evaluator: Evaluator<'a>,
    limits: Limits,
    skill: Skill,
    meter: Meter<'a, 'w>,
    noise_key: u64,
    /// For each point, how often moves there have lately made a cutoff.
    history: Vec<ByColor<i16>>,
    /// The untried moves of every node on the present line, so that no node allocates.
    moves: Vec<Ranked>,
    /// The static value at each ply of that line.
    values: [i32; MAX_PLY as usize + 1],
    /// The triangular PV table: for each ply, the best line from its node, last move first.
    lines: [Vec<Move>; MAX_PLY as usize + 1],
}

/// What bears on how a node's moves are pruned and reduced.
struct Node {
    depth: i32,
    ply: i32,
    /// Whether there is a three to answer.
    is_threatened: bool,
    /// Whether the static value is higher than at the same side's last turn.
    is_improving: bool,
    /// The highest priority among its moves.
    top_priority: i32,
}

impl<'a, 'w> Search<'a, 'w> {
    pub(super) fn new(
        engine: &'a mut Engine,
        position: &'a mut Position,
        limits: Limits,
        cancel: &'a mut CancelToken<'w>,
    ) -> Self {
        let skill = limits.skill(position.key());
        // The network knows only five in a row.
        let network = (skill.uses_network && position.shapes.reach == 5).then_some(engine.network);
        Self {
            weights: engine.weights,
            table: &mut engine.table,
            evaluator: Evaluator::new(engine.weights, network, position),
            limits,
            skill,
            meter: Meter::new(skill.nodes, limits.deadline(), cancel),
            noise_key: random::hash(limits.seed.unwrap_or(0)),
            history: vec![ByColor::default(); (position.grid.size + 1).pow(2)],
            moves: Vec::new(),
            values: [0; _],
            lines: [const { Vec::new() }; _],
            position,
        }
    }

    /// The score for the side to move. Outside `alpha` and `beta` it is only a bound.
    ///
    /// [`MAX_PLY`] of these calls must fit in a small thread's stack. So what recurses is inlined
    /// into one frame, and what needs room is kept out of it.
    fn search(&mut self, depth: i32, [alpha, beta]: [i32; 2], ply: i32) -> Result<i32, Stop> {
        self.meter.count_node()?;
        self.lines[ply as usize].clear();
        if let Some(plies) = self.position.static_win() {
            return Ok(WIN - ply - plies);
        }
        if self.position.empty_points == 0 || ply == MAX_PLY {
            return Ok(0);
        }
        if self.position.has(self.position.turn.opponent(), Threat::Five) {
            return self.answer_a_four(depth, [alpha, beta], ply);
        }
        let first = self.moves.len();
        let node = match self.open(depth, [alpha, beta], ply) {
            Break(score) => return Ok(score),
            Continue(node) => node,
        };
        let Node { depth, is_threatened, .. } = node;
        let found = self.try_moves(first, node, [alpha, beta]);
        self.moves.truncate(first);
        let Some((best, best_move)) = found? else {
            // With no legal move, Black in renju must pass.
            let value = self.values[ply as usize];
            return Ok(if is_threatened { ply + 4 - WIN } else { value.min(0) });
        };
        let bound = match best {
            _ if best <= alpha => Bound::Upper,
            _ if best >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        self.table.set(self.position.key(), ply, Entry { best_move, depth, score: best, bound });
        Ok(best)
    }

    /// Settles a node without trying its moves, or else puts them on the stack.
    #[inline(never)]
    fn open(
        &mut self,
        mut depth: i32,
        [alpha, beta]: [i32; 2],
        ply: i32,
    ) -> ControlFlow<i32, Node> {
        // Mate-distance pruning: a win in three plies or fewer would have been a static one.
        if alpha >= WIN - ply - 3 {
            return Break(alpha);
        }
        let value = self.value();
        self.values[ply as usize] = value;
        if depth <= 0 {
            let win = if value < beta { self.quiescence(ply) } else { None };
            return Break(win.unwrap_or(value));
        }

        let (key, is_pv) = (self.position.key(), beta > alpha + 1);
        let entry = self.table.get(key, ply);
        if let Some(entry) = entry.filter(|_| !is_pv) {
            let (score, is_deep) = (entry.score, entry.depth >= depth);
            if entry.bound != Bound::Upper && score >= beta && (is_deep || score > DECIDED)
                || entry.bound != Bound::Lower && score <= alpha && (is_deep || score < -DECIDED)
            {
                return Break(score);
            }
        }
        let blocks = self.position.blocks_of_a_three();
        let is_threatened = blocks.is_some();
        let is_improving = ply >= 2 && value > self.values[ply as usize - 2];
        if !is_pv && beta.abs() < DECIDED {
            let at_least = value - reverse_futility_margin(depth, is_improving);
            if !is_threatened && at_least >= beta {
                return Break(at_least);
            }
            if value + razor_margin(depth) <= alpha {
                return Break(self.quiescence(ply).unwrap_or(value));
            }
        }
        if entry.is_none()
            && let Some(score) = self.quiescence(ply)
        {
            return Break(score);
        }
        let hash_move = entry.and_then(|entry| entry.best_move);
        if hash_move.is_none() && depth >= MIN_IIR_DEPTH {
            depth -= ONE_PLY;
        }

        let top_priority = self.push_moves(blocks.as_ref(), hash_move);
        Continue(Node { depth, ply, is_threatened, is_improving, top_priority })
    }

    /// The best score of the stack's moves from `first` on, if any is legal, and its move if that
    /// beats `alpha`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        first: usize,
        Node { depth, ply, is_threatened, is_improving, top_priority }: Node,
        [mut alpha, beta]: [i32; 2],
    ) -> Result<Option<(i32, Option<Move>)>, Stop> {
        let (us, is_pv) = (self.position.turn, beta > alpha + 1);
        let (mut best, mut best_move, mut index) = (-WIN, None, 0);
        while let Some(ranked) = self.pop_best(first) {
            let at = ranked.at();
            let threat = self.position.grade(us, at).threat;
            // A loss counts only when every move has been tried.
            let may_prune = best > -DECIDED;
            if may_prune && index >= move_count_limit(depth, is_improving) {
                break;
            }
            let is_bare_four = threat == Threat::Four;
            if may_prune && is_bare_four && depth < MIN_DEPTH_FOR_BARE_FOURS
                || !self.position.is_legal(us, at)
            {
                continue;
            }
            let reduction = late_move_reduction(depth, index, is_pv)
                + priority_reduction(top_priority - ranked.priority())
                + i32::from(is_bare_four) * BARE_FOUR_REDUCTION;
            // Blocking a three costs no depth, just as blocking a four does not.
            let is_a_block = is_threatened && threat < Threat::Four;
            let depths = [depth - i32::from(!is_a_block) * ONE_PLY, reduction];
            let score = self.try_move(at, index, depths, [alpha, beta], ply)?;
            (best, index) = (best.max(score), index + 1);
            if score > alpha {
                (alpha, best_move) = (score, Some(at));
                if is_pv {
                    self.extend_line(ply, at);
                }
            }
            self.update_history(at, history_bonus(depth, score >= beta));
            if score >= beta {
                break;
            }
        }
        Ok((index > 0).then_some((best, best_move)))
    }

    /// The score of a move. All but the first are expected to fail low, so they get a reduced
    /// search and a null-window search first, and go on to the next only if they beat `alpha`.
    #[inline(always)]
    fn try_move(
        &mut self,
        at: Move,
        index: usize,
        [depth, reduction]: [i32; 2],
        [alpha, beta]: [i32; 2],
        ply: i32,
    ) -> Result<i32, Stop> {
        self.position.play(at);
        self.evaluator.push(self.position);
        let mut score = Ok(alpha + 1);
        let mut search_if_hopeful = |depth, beta: i32| {
            if score.as_ref().is_ok_and(|&score| score > alpha) {
                score = self.search(depth, [-beta, -alpha], ply + 1).map(|score| -score);
            }
        };
        if index > 0 && reduction > 0 && depth > ONE_PLY {
            search_if_hopeful((depth - reduction).max(ONE_PLY), alpha + 1);
        }
        if index > 0 && beta > alpha + 1 {
            search_if_hopeful(depth, alpha + 1);
        }
        search_if_hopeful(depth, beta);
        self.evaluator.pop();
        self.position.undo();
        score
    }

    /// The score of a position in which a four must be blocked. That forced move costs no depth.
    #[inline(always)]
    fn answer_a_four(
        &mut self,
        depth: i32,
        [alpha, beta]: [i32; 2],
        ply: i32,
    ) -> Result<i32, Stop> {
        let mut best = ply + 2 - WIN;
        self.values[ply as usize] = -self.values[ply as usize - 1];
        for at in self.position.answers_to_a_four() {
            if best >= beta {
                break;
            }
            let score = self.try_move(at, 0, [depth, 0], [alpha.max(best), beta], ply)?;
            if score > best.max(alpha) && score < beta {
                self.extend_line(ply, at);
            }
            best = best.max(score);
        }
        Ok(best)
    }

    /// Makes a node's line the move that it has just tried, and then that move's line.
    fn extend_line(&mut self, ply: i32, at: Move) {
        self.lines.swap(ply as usize, ply as usize + 1);
        self.lines[ply as usize].push(at);
    }

    /// The static value, with the noise that a level or a seed asks for.
    fn value(&mut self) -> i32 {
        let hash = (self.position.key() ^ self.noise_key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let noise = ((hash as i64 >> 48) as i32 * self.skill.noise) >> 15;
        (self.evaluator.value(self.position) + noise).clamp(-MAX_VALUE, MAX_VALUE)
    }
}
