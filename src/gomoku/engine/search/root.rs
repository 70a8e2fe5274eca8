//! Iterative deepening with aspiration windows, over the root's candidate moves.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::Search;
use super::score::{DECIDED, MAX_VALUE, WIN, win_in};
use super::tuning::{ASPIRATION_MARGIN, MIN_ASPIRATION_PLIES, ONE_PLY, late_move_reduction};
use crate::gomoku::engine::{Analysis, Move, PASS, Ranked, Stop, Threat};

pub struct Candidate {
    pub at: Move,
    /// Its score and line when it was last the best. A search that is cut short leaves them alone.
    pub score: i32,
    /// What follows the move.
    pub line: Vec<Move>,
    /// Whether the score comes from a search or a five, and is not just the root's static value.
    pub is_scored: bool,
    pub is_refuted: bool,
}

impl Candidate {
    fn whole_line(&self) -> impl Iterator<Item = Move> {
        chain([self.at], self.line.iter().copied())
    }
}

/// The best moves so far are always the first of the `candidates`.
pub struct Root {
    pub candidates: Vec<Candidate>,
    /// How many of them get an exact score (multi-PV).
    count: usize,
    /// The depth of the last iteration that was finished, and its best score.
    pub depth: i32,
    score: i32,
}

impl Search<'_, '_> {
    pub(super) fn root(&mut self, moves: Vec<Move>, count: usize) -> Root {
        let (value, position) = (self.value(), &*self.position);
        let mut moves =
            Vec::from_iter(moves.into_iter().map(|at| self.evaluator.rank(position, at)));
        self.evaluator.refine(position, &mut moves);
        let is_five = |at| position.grade(position.turn, at).threat == Threat::Five;
        let distance = |at| position.grid.distance_from_centre(at);
        moves.sort_by_key(|each| (!is_five(each.at()), -each.priority(), distance(each.at())));
        let candidate = |at| {
            let score = if is_five(at) { WIN - 1 } else { value };
            Candidate { at, score, line: Vec::new(), is_scored: is_five(at), is_refuted: false }
        };
        let candidates = moves.into_iter().map(Ranked::at).map(candidate).collect_vec();
        Root { count: count.min(candidates.len()), candidates, depth: 0, score: value }
    }

    /// The best move and its score, even in the midst of an iteration.
    pub(super) fn best_so_far(&self, root: &Root) -> Analysis {
        // The iteration may have refuted its best move, and not yet found another.
        match root.candidates.iter().position(|candidate| !candidate.is_refuted) {
            Some(index @ 1..) if win_in(root.score).is_none() => {
                self.analysis(root, root.score, [root.candidates[index].at])
            }
            _ => match root.candidates.first() {
                Some(best) => self.analysis(root, best.score, best.whole_line()),
                None => self.analysis(root, root.score, []),
            },
        }
    }

    /// The moves that have an exact score, best first. It must be called between iterations, or
    /// during the first, as only then can the scores be compared.
    pub(super) fn ranking(&self, root: &Root) -> Vec<Analysis> {
        let scored = root.candidates[..root.count].iter().filter(|each| each.is_scored);
        let ranked = scored.sorted_by_cached_key(|each| Reverse(each.score));
        let row = |each: &Candidate| self.analysis(root, each.score, each.whole_line());
        ranked.map(|each| Analysis { depth: root.depth.max(1), ..row(each) }).collect()
    }

    fn analysis(&self, root: &Root, score: i32, line: impl IntoIterator<Item = Move>) -> Analysis {
        let line = line.into_iter().map(|at| self.position.grid.point_or_pass(at)).collect();
        Analysis { line, score, depth: root.depth, nodes: self.meter.nodes.max(1) }
    }

    /// Searches one ply deeper. Gives false if there is nothing to learn from a further one.
    pub(super) fn deepen(&mut self, root: &mut Root) -> Result<bool, Stop> {
        let (candidates, depth) = (&mut root.candidates, root.depth + 1);
        let Some(last) = root.count.checked_sub(1) else { return Ok(false) };
        for rank in 0..last {
            self.aspirate(&mut candidates[rank..=rank], depth)?;
        }
        // The other moves need only be compared with the worst of those that get a score.
        for _ in 0..=last {
            self.aspirate(&mut candidates[last..], depth)?;
            let best_of_the_rest = candidates[last].at;
            candidates[..=last].sort_by_cached_key(|candidate| Reverse(candidate.score));
            if candidates[last].at == best_of_the_rest {
                break;
            }
        }
        (root.depth, root.score) = (depth, candidates[0].score);
        // A few more plies may find a quicker win, or a longer defence.
        let is_settled =
            |each: &Candidate| win_in(each.score).is_some_and(|win| depth >= win.abs());
        Ok(!candidates[..=last].iter().all(is_settled)
            && depth < self.skill.depth
            && depth <= 2 * self.position.empty_points as i32 + 8)
    }

    /// Brings the best of the `candidates` to the front, with an exact score.
    fn aspirate(&mut self, candidates: &mut [Candidate], plies: i32) -> Result<(), Stop> {
        let (expected, depth) = (candidates[0].score, plies * ONE_PLY);
        if expected == WIN - 1 {
            return Ok(());
        }
        // A win is never given up, except for a quicker one.
        if expected > DECIDED {
            return self.search_root(candidates, depth, [expected, WIN]).map(drop);
        }
        let is_narrow = plies >= MIN_ASPIRATION_PLIES && expected >= -DECIDED;
        let mut margin = if is_narrow { ASPIRATION_MARGIN } else { 2 * WIN };
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        loop {
            let score = self.search_root(candidates, depth, [alpha.max(-WIN), beta.min(WIN)])?;
            margin = if score.abs() > DECIDED { 2 * WIN } else { 2 * margin };
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta {
                beta = score + margin;
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(
        &mut self,
        candidates: &mut [Candidate],
        depth: i32,
        [mut alpha, beta]: [i32; 2],
    ) -> Result<i32, Stop> {
        let mut best = -WIN;
        self.values[0] = self.value();
        for index in 0..candidates.len() {
            let candidate = &mut candidates[index];
            let depths = [depth - ONE_PLY, late_move_reduction(depth, index, true)];
            let score = self.try_move(candidate.at, index, depths, [alpha, beta], 0)?;
            best = best.max(score);
            candidate.is_refuted |= score < -DECIDED;
            if score > alpha {
                // A search that fails high has no whole line, and so may not yet claim a win.
                candidate.score = if score < beta { score } else { score.min(MAX_VALUE) };
                (candidate.is_scored, candidate.is_refuted) = (true, score < -DECIDED);
                self.copy_line(candidate);
                candidates[..=index].rotate_right(1);
                alpha = score;
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Keeps the line of a candidate that has just been searched. The search leaves off where a win
    /// is plain, so that is played out here.
    fn copy_line(&mut self, Candidate { at, score, line, .. }: &mut Candidate) {
        line.clear();
        line.extend(self.lines[1].iter().rev());
        let Some(plies) = win_in(*score) else { return };
        let (start, position) = (self.position.mark(), &mut *self.position);
        chain([&*at], &*line).for_each(|&at| position.play(at));
        while 1 + line.len() < plies.unsigned_abs() as usize {
            let block = || match position.has(position.turn.opponent(), Threat::Five) {
                true => position.answers_to_a_four().pop(),
                false => None,
            };
            let forced = position.static_winning_move().or_else(block);
            let at = forced.or_else(|| self.weights.last_resort(position)).unwrap_or(PASS);
            line.push(at);
            position.play_or_pass(at);
        }
        position.return_to(start);
    }
}
