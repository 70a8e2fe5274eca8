//! Choosing a move, by principal-variation search with iterative deepening.

use std::time::Instant;

use super::cross::Threat;
use super::fours::{STEPS_PER_NODE, hasty_win};
use super::position::{Move, Position};
use super::table::Table;
use crate::gomoku::Stone;
use crate::watch::{Halt, Watch};

/// The score of a win on the spot. A win that is some moves away scores that much less.
pub const WIN: i32 = 30_000;
/// Beyond this, a score is a forced win or loss.
pub const DECIDED: i32 = WIN - 2_000;
const MAX_VALUE: i32 = 10_000;
const MAX_PLY: i32 = 120;
/// Depths are in fractions of a move.
const ONE_MOVE: i32 = 4;
/// With this few empty points, all of them are tried. Otherwise only those that build or block.
const FEW_POINTS: usize = 40;
/// How far the score of a search is expected to be from that of the last.
const FIRST_WINDOW: i32 = 40;
/// A position whose value is this far above the window is not searched.
const SAFE_LEAD_PER_DEPTH: i32 = 11;
/// One this far below it is searched for fours only.
const HOPELESS_GAP: i32 = 35;
const HOPELESS_GAP_PER_DEPTH: i32 = 20;
/// The most fours that are tried at one leaf.
const FOURS_PER_LEAF: u64 = 64;

/// When a search must stop, and how it is to stray.
#[derive(Clone, Copy)]
pub struct Limits {
    pub deadline: Option<Instant>,
    pub nodes: u64,
    pub depth: i32,
    pub table_bytes: usize,
    /// Each position's value is off by up to this much, in a way that `seed` decides.
    pub noise: i32,
    pub seed: u64,
    /// Whether to stop as soon as the move is certain, though its score is not.
    pub wants_only_a_move: bool,
}

/// The result of the deepest search that got far enough to have one.
pub struct Verdict {
    pub line: Vec<Move>,
    pub score: i32,
    pub depth: i32,
    pub nodes: u64,
}

enum Stop {
    AtLimit,
    Halted(Halt),
}

/// Where the search stands, and what bears on how many moves it tries there.
struct Node {
    depth: i32,
    ply: i32,
    is_threatened: bool,
    /// Whether the value is higher than at the same side's last turn.
    is_improving: bool,
}

struct Search<'a, 'w> {
    position: &'a mut Position,
    limits: Limits,
    watch: &'a mut Watch<'w>,
    table: Table,
    nodes: u64,
    next_look_at_the_clock: u64,
    /// For each side and point, how well moves there have done lately.
    history: Vec<[i16; 2]>,
    /// The static value at each ply of the present line.
    values: [i32; MAX_PLY as usize + 1],
    /// The root's moves that have been found to lose.
    losing: Vec<Move>,
}

/// The best line for the side to move. It is empty if no point is legal.
pub fn think(position: &mut Position, limits: Limits, watch: &mut Watch) -> Result<Verdict, Halt> {
    let (table, history) =
        (Table::new(limits.table_bytes)?, vec![[0; 2]; (position.size + 1).pow(2)]);
    let (nodes, next_look_at_the_clock, values, losing) = (0, 0, [0; _], Vec::new());
    let mut search = Search {
        position,
        limits,
        watch,
        table,
        nodes,
        next_look_at_the_clock,
        history,
        values,
        losing,
    };
    let mut moves = search.root_moves();
    let mut verdict = Verdict { line: Vec::new(), score: search.value(), depth: 0, nodes: 0 };
    if let Some(&first) = moves.first() {
        if search.position.grade(search.position.turn, first).threat == Threat::Five {
            return Ok(Verdict { line: vec![first], score: WIN - 1, depth: 1, nodes: 1 });
        }
        if let Err(Stop::Halted(halt)) = search.deepen(&mut moves, &mut verdict) {
            return Err(halt);
        }
        // A search that was cut short may have refuted its best move, and not yet found another.
        let unrefuted = moves.iter().find(|at| !search.losing.contains(at));
        let best = *unrefuted.filter(|_| verdict.score.abs() <= DECIDED).unwrap_or(&moves[0]);
        verdict.line = search.line_from(best);
    }
    Ok(Verdict { nodes: search.nodes, ..verdict })
}

impl Search<'_, '_> {
    /// Best first, as far as can be told at a glance.
    fn root_moves(&self) -> Vec<Move> {
        let (position, us) = (&*self.position, self.position.turn);
        let mut moves = if position.has(us, Threat::Five) {
            position.moves_with(&[us], Threat::Five)
        } else if position.has(us.opponent(), Threat::Five) {
            position.answers_to_a_four()
        } else {
            position.answers_to_a_three().unwrap_or_else(|| position.legal(self.quiet_moves()))
        };
        if moves.is_empty() {
            moves.extend(position.last_resort());
        }
        moves.sort_by_key(|&at| (-position.priority(at), position.distance_from_centre(at)));
        moves
    }

    fn quiet_moves(&self) -> Vec<Move> {
        let position = &*self.position;
        let mut moves = position.moves_with(&Stone::ALL, Threat::Seed);
        if position.empty_points <= FEW_POINTS || moves.is_empty() {
            moves = position.empty_moves();
        }
        if position.empty_points == position.size.pow(2) {
            moves.retain(|&at| position.distance_from_centre(at) <= 8);
        }
        moves
    }

    /// Searches ever deeper. The best move so far is always the first of `moves`.
    fn deepen(&mut self, moves: &mut [Move], verdict: &mut Verdict) -> Result<(), Stop> {
        for depth in 1..=self.limits.depth.min(MAX_PLY) {
            let mut margin = if depth > 3 { FIRST_WINDOW } else { WIN };
            let (mut alpha, mut beta) = (verdict.score - margin, verdict.score + margin);
            loop {
                let window = [alpha.max(-WIN), beta.min(WIN)];
                let score = self.search_root(moves, depth * ONE_MOVE, window, verdict)?;
                margin = if score.abs() > DECIDED { 2 * WIN } else { 2 * margin };
                if score <= alpha {
                    alpha = score - margin;
                } else if score >= beta {
                    beta = score + margin;
                } else {
                    verdict.score = score;
                    break;
                }
            }
            verdict.depth = depth;
            // A few more moves of depth may find a quicker win, or a longer defence.
            let is_settled = verdict.score.abs() > DECIDED && depth >= WIN - verdict.score.abs();
            let has_no_choice = self.limits.wants_only_a_move && moves.len() == 1;
            if is_settled || has_no_choice || depth > 2 * self.position.empty_points as i32 + 8 {
                break;
            }
        }
        Ok(())
    }

    fn search_root(
        &mut self,
        moves: &mut [Move],
        depth: i32,
        [mut alpha, beta]: [i32; 2],
        verdict: &mut Verdict,
    ) -> Result<i32, Stop> {
        let mut best = -WIN;
        self.values[0] = self.value();
        for index in 0..moves.len() {
            let reduction = (reduction(depth, index) - ONE_MOVE).max(0);
            let score = self.try_move(
                moves[index],
                index,
                [depth - ONE_MOVE, reduction],
                [alpha, beta],
                0,
            )?;
            best = best.max(score);
            let loses = score < -DECIDED;
            if loses && !self.losing.contains(&moves[index]) {
                self.losing.push(moves[index]);
            }
            if score > alpha {
                moves[..=index].rotate_right(1);
                alpha = score;
                // The position is lost only once every move has been tried.
                if !loses {
                    verdict.score = score;
                }
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The score of a move. All but the first are expected to fail, and get a cheap search first.
    fn try_move(
        &mut self,
        at: Move,
        index: usize,
        [depth, reduction]: [i32; 2],
        [alpha, beta]: [i32; 2],
        ply: i32,
    ) -> Result<i32, Stop> {
        self.position.play(at);
        let mut search =
            |depth, beta: i32| self.search(depth, [-beta, -alpha], ply + 1).map(|score| -score);
        let mut score = Ok(alpha + 1);
        let mut search_if_hopeful = |depth, beta| {
            if score.as_ref().is_ok_and(|&score| score > alpha) {
                score = search(depth, beta);
            }
        };
        if index > 0 && reduction > 0 && depth > ONE_MOVE {
            search_if_hopeful((depth - reduction).max(ONE_MOVE), alpha + 1);
        }
        if index > 0 && beta > alpha + 1 {
            search_if_hopeful(depth, alpha + 1);
        }
        search_if_hopeful(depth, beta);
        self.position.undo();
        score
    }

    /// The score for the side to move. Outside `alpha` and `beta` it is only a bound.
    fn search(&mut self, mut depth: i32, [alpha, beta]: [i32; 2], ply: i32) -> Result<i32, Stop> {
        self.count_node()?;
        if let Some(moves) = self.position.plain_win() {
            return Ok(WIN - ply - moves);
        }
        if self.position.empty_points == 0 || ply == MAX_PLY {
            return Ok(0);
        }
        if self.position.has(self.position.turn.opponent(), Threat::Five) {
            return self.answer_a_four(depth, [alpha, beta], ply);
        }
        if alpha >= WIN - ply - 3 {
            return Ok(alpha);
        }
        let value = self.value();
        self.values[ply as usize] = value;
        if depth <= 0 {
            return Ok(if value >= beta { value } else { self.win_by_fours(ply).unwrap_or(value) });
        }

        let (key, is_principal) = (self.position.key(), beta > alpha + 1);
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|_| !is_principal) {
            let [at_least, at_most] =
                [entry.at_least, entry.at_most].map(|score| farther(score.into(), ply));
            let is_deep = i32::from(entry.depth) >= depth;
            if at_least >= beta && (is_deep || at_least > DECIDED) {
                return Ok(at_least);
            }
            if at_most <= alpha && (is_deep || at_most < -DECIDED) {
                return Ok(at_most);
            }
        }
        let answers = self.position.answers_to_a_three();
        let is_threatened = answers.is_some();
        let is_improving = ply >= 2 && value > self.values[ply as usize - 2];
        if !is_principal && beta.abs() < DECIDED {
            let margin = (depth - i32::from(is_improving) * ONE_MOVE / 2) * SAFE_LEAD_PER_DEPTH;
            if !is_threatened && value - margin >= beta {
                return Ok(value - margin);
            }
            if value + HOPELESS_GAP + depth * HOPELESS_GAP_PER_DEPTH <= alpha {
                return Ok(self.win_by_fours(ply).unwrap_or(value));
            }
        }
        if entry.is_none()
            && let Some(score) = self.win_by_fours(ply)
        {
            return Ok(score);
        }
        let remembered = entry.and_then(|entry| entry.best());
        if remembered.is_none() && depth >= 4 * ONE_MOVE {
            depth -= ONE_MOVE;
        }

        let moves = self.ranked(answers.unwrap_or_else(|| self.quiet_moves()), remembered);
        let node = Node { depth, ply, is_threatened, is_improving };
        let Some((best, best_move)) = self.try_moves(moves, node, [alpha, beta])? else {
            // With no legal move, Black in renju must pass.
            return Ok(if is_threatened { ply + 4 - WIN } else { value.min(0) });
        };
        let stored = farther(best, -ply);
        let bounds =
            [if best > alpha { stored } else { -WIN }, if best < beta { stored } else { WIN }];
        self.table.set(key, best_move, depth, bounds);
        Ok(best)
    }

    /// The best score of the ranked `moves`, if any is legal, and its move if that beats `alpha`.
    fn try_moves(
        &mut self,
        mut moves: Vec<i32>,
        Node { depth, ply, is_threatened, is_improving }: Node,
        [mut alpha, beta]: [i32; 2],
    ) -> Result<Option<(i32, Option<Move>)>, Stop> {
        let is_principal = beta > alpha + 1;
        let us = self.position.turn;
        let (mut best, mut best_move, mut index) = (-WIN, None, 0);
        let worth_trying = (2 + depth / ONE_MOVE + i32::from(is_improving) * depth / 8) as usize;
        while let Some(at) = take_best(&mut moves) {
            let threat = self.position.grade(us, at).threat;
            // A loss counts only when every move has been tried.
            if best > -DECIDED {
                if index >= worth_trying {
                    break;
                }
                if threat == Threat::Four && depth < 3 * ONE_MOVE {
                    continue;
                }
            }
            if !self.position.is_legal(us, at) {
                continue;
            }
            let cost = if is_threatened && threat < Threat::Four { ONE_MOVE / 2 } else { ONE_MOVE };
            let reduction = reduction(depth, index) - i32::from(is_principal) * ONE_MOVE
                + i32::from(threat == Threat::Four) * ONE_MOVE;
            let score = self.try_move(at, index, [depth - cost, reduction], [alpha, beta], ply)?;
            (best, index) = (best.max(score), index + 1);
            if score > alpha {
                (alpha, best_move) = (score, Some(at));
            }
            self.note(at, if score >= beta { depth } else { -depth / 2 });
            if score >= beta {
                break;
            }
        }
        Ok((index > 0).then_some((best, best_move)))
    }

    /// A forced move costs no depth.
    fn answer_a_four(
        &mut self,
        depth: i32,
        [alpha, beta]: [i32; 2],
        ply: i32,
    ) -> Result<i32, Stop> {
        let mut best = ply + 2 - WIN;
        self.values[ply as usize] = -self.values[ply as usize - 1];
        for at in self.position.answers_to_a_four() {
            if best < beta {
                best = best.max(self.try_move(at, 0, [depth, 0], [alpha.max(best), beta], ply)?);
            }
        }
        Ok(best)
    }

    fn win_by_fours(&mut self, ply: i32) -> Option<i32> {
        let max_nodes = self.limits.nodes.min(self.nodes + FOURS_PER_LEAF);
        hasty_win(self.position, None, &mut self.nodes, max_nodes).map(|moves| WIN - ply - moves)
    }

    fn value(&self) -> i32 {
        let Limits { noise, seed, .. } = self.limits;
        let random = (self.position.key() ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) as i64 >> 48;
        (self.position.value() + ((random as i32 * noise) >> 15)).clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// Each move in the low bits of a number by which to rank it.
    fn ranked(&self, moves: Vec<Move>, remembered: Option<Move>) -> Vec<i32> {
        let rank = |at: Move| match remembered {
            Some(best) if best == at => i16::MAX.into(),
            _ => {
                self.position.priority(at)
                    + i32::from(self.history[at][self.position.turn as usize]) / 16
            }
        };
        moves.into_iter().map(|at| rank(at) << 11 | at as i32).collect()
    }

    fn note(&mut self, at: Move, bonus: i32) {
        let history = &mut self.history[at][self.position.turn as usize];
        let bonus = 4 * bonus.clamp(-100, 100);
        *history += (bonus - i32::from(*history) * bonus.abs() / 1024) as i16;
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        const NODES_BETWEEN_LOOKS: u64 = 64;

        if self.nodes >= self.limits.nodes {
            return Err(Stop::AtLimit);
        }
        self.nodes += 1;
        if self.nodes >= self.next_look_at_the_clock {
            self.next_look_at_the_clock = self.nodes + NODES_BETWEEN_LOOKS;
            self.watch
                .spend(NODES_BETWEEN_LOOKS as usize * STEPS_PER_NODE)
                .map_err(Stop::Halted)?;
            if self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::AtLimit);
            }
        }
        Ok(())
    }

    /// The moves that the table expects after `first`. It leaves them on the board.
    fn line_from(&mut self, first: Move) -> Vec<Move> {
        let (position, mut line) = (&mut *self.position, Vec::new());
        let mut next = Some(first);
        while let Some(at) = next {
            line.push(at);
            if position.grade(position.turn, at).threat == Threat::Five {
                break;
            }
            position.play(at);
            let (us, them) = (position.turn, position.turn.opponent());
            let remembered = self.table.get(position.key()).and_then(|entry| entry.best());
            next = if position.plain_win().is_some() {
                position
                    .legal_moves_with(us, Threat::DoubleThree)
                    .into_iter()
                    .max_by_key(|&at| position.winning_order(at))
            } else if position.has(them, Threat::Five) {
                position.answers_to_a_four().pop().or_else(|| position.last_resort())
            } else {
                remembered.filter(|at| position.legal_moves().contains(at))
            };
        }
        line
    }
}

/// How much less deeply a late move is searched at first.
fn reduction(depth: i32, index: usize) -> i32 {
    let log = |number: i32| (number * number).ilog2() as i32;
    log((depth / ONE_MOVE).max(1)) * log(index as i32 + 1) / 4
}

/// A score as it is seen from `plies` earlier in the game.
fn farther(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED && score.abs() != WIN { score - score.signum() * plies } else { score }
}

fn take_best(ranked: &mut Vec<i32>) -> Option<Move> {
    let best = *ranked.iter().max()?;
    ranked.swap_remove(ranked.iter().position(|&other| other == best)?);
    Some(best as usize % (1 << 11))
}
