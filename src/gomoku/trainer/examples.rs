//! The positions of recorded games, with what there is to learn from each.

use itertools::{Itertools, izip};

use crate::gomoku::engine::Position;
use crate::gomoku::engine::grid::Move;
use crate::gomoku::engine::search::legal_candidates;
use crate::gomoku::engine::search::score::DECIDED;
use crate::gomoku::engine::threat::Threat;
use crate::gomoku::engine::weights::VALUE_SCALE;
use crate::gomoku::{Board, Game, Point, Rule};

/// TD(λ): this much of a target is the next position's target, and the rest the search's score.
const LAMBDA: f32 = 0.8;

pub struct Example<'a> {
    pub position: &'a Position,
    /// The chance that the side to move wins.
    pub target: f32,
    /// The move that the search chose, and then the other candidates. None if they all lose.
    pub moves: Vec<Move>,
}

/// What `keep` makes of each example in a game, if its line is well formed.
pub fn examples<T>(line: &str, mut keep: impl FnMut(Example) -> T) -> Option<Vec<T>> {
    let mut words = line.split(' ');
    let (name, size) = words.next_tuple()?;
    let rule = Rule::from_name(name)?;
    let mut game = Game::new(Board::new(size.parse().ok()?, 5, rule).ok()?);
    let moves = words.map(|word| word.split_once(':').unwrap_or((word, "")));
    let (points, scores): (Vec<_>, Vec<_>) =
        moves.map(|(point, score)| (point, score.parse::<i32>().ok())).unzip();
    let mut kept = Vec::new();
    for (point, score, target) in izip!(points, &scores, targets(&scores)) {
        let (position, point) = (Position::of(&game).ok()?, Point::from_notation(point)?);
        game.play(Some(point)).ok()?;
        let (chosen, us) = (position.grid.move_at(point), position.turn);
        // Positions that need no judgement teach nothing.
        if let &Some(score) = score
            && position.static_win().is_none()
            && !position.has(us.opponent(), Threat::Five)
        {
            let mut moves = Vec::new();
            if score >= -DECIDED {
                moves.push(chosen);
                moves.extend(legal_candidates(&position).into_iter().filter(|&at| at != chosen));
            }
            kept.push(keep(Example { position: &position, target, moves }));
        }
    }
    Some(kept)
}

/// For each move of a game, the mover's chance in hindsight. An unfinished game counts as drawn.
fn targets(scores: &[Option<i32>]) -> Vec<f32> {
    let (mut targets, mut next) = (vec![0.0; scores.len()], 0.5);
    for (target, score) in targets.iter_mut().zip(scores).rev() {
        let score = score.unwrap_or(0);
        let hindsight = if score.abs() > DECIDED { 0.0 } else { LAMBDA };
        let expected = logistic(score as f32 / VALUE_SCALE as f32);
        *target = expected + hindsight * (1.0 - next - expected);
        next = *target;
    }
    targets
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn softmax(logits: Vec<f32>) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds = logits.into_iter().map(|logit| (logit - highest).max(-30.0).exp()).collect_vec();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
