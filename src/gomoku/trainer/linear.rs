//! Fitting the linear weights to games, starting from the present ones.
//!
//! Values are fitted by logistic regression to a blend of each search's score and the game's
//! result, and priorities by softmax regression to the move that the search chose.

use itertools::Itertools;

use super::examples::{Example, examples, logistic, softmax};
use crate::gomoku::engine::cross::PAIRS;
use crate::gomoku::engine::evaluator::VALUE_DIVISOR;
use crate::gomoku::engine::shape::Shape;
use crate::gomoku::engine::threat::Threat;
use crate::gomoku::engine::weights::*;
use crate::random::Random;

const ROW_LEN: usize = PAIRS + Threat::COUNT;

/// The places of some weights, and how often each applies.
type Features = Vec<(u16, i16)>;

struct Sample {
    position: Features,
    /// The chance that the mover wins.
    target: f32,
    /// The chosen move first.
    moves: Vec<Features>,
}

/// The text of new weights, for a file of `games`.
pub fn fit_linear(games: &str) -> String {
    let mut samples =
        games.lines().flat_map(|game| examples(game, Sample::new).expect("a game")).collect_vec();
    let mut random = Random::new(0);
    samples.sort_by_cached_key(|_| random.below(usize::MAX));

    let scale = |place: usize| match place / ROW_LEN % 4 {
        VALUE_ON_TURN | VALUE_OFF_TURN => (VALUE_SCALE * VALUE_DIVISOR) as f32,
        _ => PRIORITY_SCALE as f32,
    };
    let start = Weights::fitted().rows.into_iter().flatten().flatten().enumerate();
    let mut model =
        Model::new(start.map(|(place, weight)| f32::from(weight) / scale(place)).collect());
    for epoch in 1..=12 {
        let (mut value, mut policy, len) = (0.0, 0.0, samples.len() as f64);
        for sample in &samples {
            value += f64::from(model.learn_value(sample)) / len;
            policy += f64::from(model.learn_move(sample)) / len;
        }
        eprintln!("epoch {epoch} of {len} positions: {value:.4} {policy:.4}");
    }

    let quantise = |(place, weight): (usize, f32)| (weight * scale(place)).round() as i16;
    let rows = model.weights.into_iter().enumerate().map(quantise).chunks(ROW_LEN);
    let as_triangle = |mut row: itertools::Chunk<_>| {
        let lens = (1..=Shape::COUNT).chain([Threat::COUNT]);
        lens.map(|len| row.by_ref().take(len).join(" ")).join("\n")
    };
    let rows = rows.into_iter().map(as_triangle).join("\n\n");
    format!(
        "# Written by `trainer/linear.rs`. `weights.rs` says what the numbers mean.\n\n{rows}\n"
    )
}

impl Sample {
    fn new(Example { position, target, moves }: Example) -> Self {
        let sides = position.roles();
        let start = |side, row| (4 * usize::from(position.can_foul(side)) + row) * ROW_LEN;
        let mut places = Vec::new();
        for (side, row) in sides.into_iter().zip([VALUE_ON_TURN, VALUE_OFF_TURN]) {
            let pairs =
                position.grid.empty_points().flat_map(|at| position.cross(side, at).pairs());
            let own = pairs.filter(|&pair| pair >= FIRST_VALUED_PAIR).chain(
                position.threat_counts(side).present().map(|threat| PAIRS + threat as usize),
            );
            places.extend(own.map(|place| start(side, row) + place));
        }
        let of_move = |at| {
            let of_side = |(side, row)| {
                let threat = PAIRS + position.grade(side, at).threat as usize;
                let own = position.cross(side, at).pairs().chain([threat]);
                own.map(move |place| start(side, row) + place)
            };
            features(
                sides.into_iter().zip([PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT]).flat_map(of_side),
            )
        };
        Self { position: features(places), target, moves: moves.into_iter().map(of_move).collect() }
    }
}

fn features(places: impl IntoIterator<Item = usize>) -> Features {
    let counted = places.into_iter().sorted_unstable().dedup_with_count();
    counted.map(|(count, place)| (place as u16, count as i16)).collect()
}

/// A linear model that learns by AdaGrad.
struct Model {
    weights: Vec<f32>,
    squared_gradients: Vec<f32>,
}

impl Model {
    fn new(weights: Vec<f32>) -> Self {
        Self { squared_gradients: vec![1.0; weights.len()], weights }
    }

    fn logit(&self, features: &Features) -> f32 {
        let weight = |place: u16| self.weights[usize::from(place)];
        features.iter().map(|&(place, count)| weight(place) * f32::from(count)).sum()
    }

    fn descend(&mut self, features: &Features, error: f32, rate: f32) {
        for &(place, count) in features {
            let (place, gradient) = (usize::from(place), error * f32::from(count));
            self.squared_gradients[place] += gradient * gradient;
            self.weights[place] -= rate * gradient / self.squared_gradients[place].sqrt();
        }
    }

    fn learn_value(&mut self, sample: &Sample) -> f32 {
        let error = logistic(self.logit(&sample.position)) - sample.target;
        self.descend(&sample.position, error, 0.02);
        error * error
    }

    fn learn_move(&mut self, sample: &Sample) -> f32 {
        let chances = softmax(sample.moves.iter().map(|features| self.logit(features)).collect());
        for (index, (features, chance)) in sample.moves.iter().zip(&chances).enumerate() {
            self.descend(features, chance - f32::from(index == 0), 0.03);
        }
        chances.first().map_or(0.0, |chosen| -chosen.ln())
    }
}
