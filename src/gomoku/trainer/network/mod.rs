//! Fitting a new network to what the linear weights get wrong.

mod model;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::model::Model;
use super::examples::{Example, examples};
use crate::gomoku::engine::evaluator::Evaluator;
use crate::gomoku::engine::network::{Tiling, row};
use crate::gomoku::engine::shape::Shape;
use crate::gomoku::engine::weights::{PRIORITY_SCALE, VALUE_SCALE, Weights};
use crate::random::Random;

const EPOCHS: usize = 10;
const BATCH_LEN: usize = 512;
/// The learning rate at the start. It falls to nothing by the end.
const LEARNING_RATE: f32 = 0.006;
/// One game in this many is kept out of the fit, to report on it.
const HELD_OUT: usize = 10;

struct Sample {
    tiling: Tiling,
    /// For each point that matters, its tile and its crosses' embeddings. The `moves` come first.
    points: Vec<(u8, [u16; 2])>,
    /// Each move's linear logit, and the rows for its offsets. The chosen one is first.
    moves: Vec<(f32, [u16; 2])>,
    threat_rows: Vec<usize>,
    linear_logit: f32,
    target: f32,
}

/// The text of a new network, for a file of `games`.
pub fn fit_network(games: &str) -> String {
    let (mut samples, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in games.lines().enumerate() {
        let part = if number % HELD_OUT == 0 { &mut held_out } else { &mut samples };
        part.extend(examples(game, Sample::new).expect("a game"));
    }
    let mut random = Random::new(0);
    let mut model = Model::new(&mut random);
    for epoch in 0..EPOCHS {
        samples.sort_by_cached_key(|_| random.below(usize::MAX));
        for (number, batch) in samples.chunks(BATCH_LEN).enumerate() {
            let done = epoch as f32 + (number * BATCH_LEN) as f32 / samples.len() as f32;
            model.learn(batch, LEARNING_RATE * (1.0 - done / EPOCHS as f32));
        }
        let [value, policy] = model.back_propagate(&held_out);
        eprintln!("epoch {epoch} of {} positions: {value:.4} {policy:.4}", samples.len());
    }
    let rows = model.quantised_rows().map(|row| row.iter().join(" ")).join("\n");
    format!("# Written by `trainer/network`. `mod.rs` says what the rows mean.\n{rows}\n")
}

impl Sample {
    fn new(Example { position, target, moves }: Example) -> Self {
        let (weights, grid) = (Weights::fitted(), &position.grid);
        let sides = position.roles();
        let is_valued =
            |at| sides.iter().any(|&side| position.cross(side, at).lines_with(Shape::Two) > 0);
        let others = grid.empty_points().filter(|at| is_valued(*at) && !moves.contains(at));
        let embedding = |at, role: usize| {
            let (class, can_foul) =
                (position.grade(sides[role], at).class, position.can_foul(sides[role]));
            Model::embedding(class, can_foul, role)
        };
        let offset_rows = row::offsets(position);
        let of_move = |&at| {
            let logit = weights.priority(position, at) as f32 / PRIORITY_SCALE as f32;
            (logit, offset_rows(at).map(|row| row as u16))
        };
        let value = Evaluator::new(weights, None, position).value(position);
        let tiling = Tiling::new(grid.size);
        let of_point =
            |at| (tiling.tile_of(grid.point(at)) as u8, [0, 1].map(|role| embedding(at, role)));
        Self {
            tiling,
            points: moves.iter().copied().chain(others).map(of_point).collect(),
            moves: moves.iter().map(of_move).collect(),
            threat_rows: (0..2).flat_map(|role| row::threats(position, role)).collect(),
            linear_logit: value as f32 / VALUE_SCALE as f32,
            target,
        }
    }
}
