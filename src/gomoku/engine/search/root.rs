//! Iterative deepening with aspiration windows, over the root's candidate moves.

use super::Search;
use super::ordering::for_each_candidate;
use super::score::{DECIDED, WIN, win_in};
use super::tuning::{ASPIRATION_MARGIN, MIN_ASPIRATION_PLIES, ONE_PLY, late_move_reduction};
use crate::gomoku::engine::cross::Threat;
use crate::gomoku::engine::grid::Move;
use crate::gomoku::engine::limits::Stop;
use crate::gomoku::engine::{Analysis, MAX_PLY};
use crate::watch::Halt;

struct Candidate {
    at: Move,
    /// Its score and line when it was last the best. A search that is cut short leaves them alone.
    score: i32,
    line: Vec<Move>,
    is_refuted: bool,
}

/// The best move so far is always the first of the `candidates`.
struct Root {
    candidates: Vec<Candidate>,
    score: i32,
    depth: i32,
}

impl Search<'_, '_> {
    /// If it `wants_only_a_move`, it stops once that is certain, and gives no more of the line.
    pub fn run(mut self, wants_only_a_move: bool) -> Result<Analysis, Halt> {
        let mut root = Root { candidates: self.candidates(), score: self.value(), depth: 0 };
        if self.position.has(self.position.turn, Threat::Five) {
            (root.score, root.depth, self.meter.nodes) = (WIN - 1, 1, 1);
        } else if !root.candidates.is_empty()
            && let Err(Stop::Halted(halt)) = self.deepen(&mut root, wants_only_a_move)
        {
            return Err(halt);
        }
        // A search that was cut short may have refuted its best move, and not yet found another.
        let is_open = |best: &&Candidate| !best.is_refuted && win_in(root.score).is_none();
        let best = root.candidates.iter().find(is_open).or(root.candidates.first());
        let line = best.into_iter().flat_map(|best| &best.line);
        let line = line.map(|&at| self.position.grid.point(at)).collect();
        Ok(Analysis { line, score: root.score, depth: root.depth, nodes: self.meter.nodes })
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (position, us, mut moves) = (&*self.position, self.position.turn, Vec::new());
        if position.has(us, Threat::Five) {
            moves.extend(position.moves_with([us], Threat::Five));
        } else if position.has(us.opponent(), Threat::Five) {
            moves.extend(position.answers_to_a_four());
        } else {
            for_each_candidate(position, position.blocks_of_a_three().as_ref(), |at| {
                moves.push(at)
            });
            moves.retain(|&at| position.is_legal(us, at));
        }
        if moves.is_empty() {
            moves.extend(self.weights.last_resort(position));
        }
        moves.sort_by_key(|&at| {
            (-self.weights.priority(position, at), position.grid.distance_from_centre(at))
        });
        let candidate = |at| Candidate { at, score: -WIN, line: vec![at], is_refuted: false };
        moves.into_iter().map(candidate).collect()
    }

    fn deepen(&mut self, root: &mut Root, wants_only_a_move: bool) -> Result<(), Stop> {
        for depth in 1..=self.limits.depth.min(MAX_PLY) {
            let mut margin = if depth >= MIN_ASPIRATION_PLIES { ASPIRATION_MARGIN } else { WIN };
            let (mut alpha, mut beta) = (root.score - margin, root.score + margin);
            root.score = loop {
                let window = [alpha.max(-WIN), beta.min(WIN)];
                let score = self.search_root(root, depth * ONE_PLY, window, !wants_only_a_move)?;
                margin = if score.abs() > DECIDED { 2 * WIN } else { 2 * margin };
                if score <= alpha {
                    alpha = score - margin;
                } else if score >= beta {
                    beta = score + margin;
                } else {
                    break score;
                }
            };
            root.depth = depth;
            // A few more plies may find a quicker win, or a longer defence.
            let is_settled = win_in(root.score).is_some_and(|plies| depth >= plies.abs());
            let has_no_choice = wants_only_a_move && root.candidates.len() == 1;
            if is_settled || has_no_choice || depth > 2 * self.position.empty_points as i32 + 8 {
                break;
            }
        }
        Ok(())
    }

    fn search_root(
        &mut self,
        root: &mut Root,
        depth: i32,
        [mut alpha, beta]: [i32; 2],
        wants_lines: bool,
    ) -> Result<i32, Stop> {
        let mut best = -WIN;
        self.values[0] = self.value();
        for index in 0..root.candidates.len() {
            let candidate = &mut root.candidates[index];
            let depths = [depth - ONE_PLY, late_move_reduction(depth, index, true)];
            let score = self.try_move(candidate.at, index, depths, [alpha, beta], 0)?;
            best = best.max(score);
            candidate.is_refuted |= score < -DECIDED;
            if score > alpha {
                (alpha, candidate.score) = (score, score);
                if wants_lines {
                    candidate.line = self.principal_variation(candidate.at);
                }
                root.candidates[..=index].rotate_right(1);
                // The position is lost only once every move has been tried.
                if score >= -DECIDED {
                    root.score = score;
                }
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The moves that the table expects, from `first` on.
    fn principal_variation(&mut self, first: Move) -> Vec<Move> {
        let (position, mut line) = (&mut *self.position, Vec::new());
        let mut next = Some(first);
        while let Some(at) = next {
            let is_five = position.grade(position.turn, at).threat == Threat::Five;
            line.push(at);
            position.play(at);
            next = if is_five {
                None
            } else if let Some(win) = position.static_winning_move() {
                Some(win)
            } else if position.has(position.turn.opponent(), Threat::Five) {
                position.answers_to_a_four().pop().or_else(|| self.weights.last_resort(position))
            } else {
                let hash_move = self.table.get(position.key()).and_then(|entry| entry.best());
                position.legal_moves().find(|&at| hash_move == Some(at))
            };
        }
        line.iter().for_each(|_| position.undo());
        line
    }
}
