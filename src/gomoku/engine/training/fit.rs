//! Fitting the weights to games, starting from the present ones.
//!
//! Values are fitted by logistic regression to a blend of each search's score and the game's
//! result, and priorities by softmax regression to the move that the search chose.

use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::gomoku::engine::cross::{PAIRS, Threat};
use crate::gomoku::engine::evaluator::VALUE_DIVISOR;
use crate::gomoku::engine::grid::Move;
use crate::gomoku::engine::position::Position;
use crate::gomoku::engine::search::for_each_candidate;
use crate::gomoku::engine::search::score::DECIDED;
use crate::gomoku::engine::shape::Shape;
use crate::gomoku::engine::weights::*;
use crate::gomoku::{Board, Game, Outcome, Rule, Stone};

const ROW_LEN: usize = PAIRS + Threat::COUNT;
/// The value, and the priority, that multiply the odds by e.
const VALUE_SCALE: f32 = 200.0;
const PRIORITY_SCALE: f32 = 64.0;
/// Pairs of shapes under a two have no value, or the size of the board would count.
const FIRST_VALUED_PAIR: usize = Shape::Two as usize * (Shape::Two as usize + 1) / 2;

/// The places of some weights, and how often each applies.
type Features = Vec<(u16, i16)>;

struct Sample {
    mover: Stone,
    position: Features,
    /// The chance that the mover wins.
    target: f32,
    /// The chosen move first.
    moves: Vec<Features>,
}

/// The text of new weights, for a file of `games`.
pub fn fit(games: &str) -> String {
    let mut samples = games.lines().flat_map(|game| samples(game).expect("a game")).collect_vec();
    let mut random = SplitMix64::seed_from_u64(0);
    samples.sort_by_cached_key(|_| random.next_u64());

    let scale = |place: usize| match place / ROW_LEN % 4 {
        VALUE_ON_TURN | VALUE_OFF_TURN => VALUE_SCALE * VALUE_DIVISOR as f32,
        _ => PRIORITY_SCALE,
    };
    let start = Weights::fitted().rows.into_iter().flatten().flatten().enumerate();
    let mut model =
        Model::new(start.map(|(place, weight)| f32::from(weight) / scale(place)).collect());
    for epoch in 1..=12 {
        let (mut value_loss, mut move_loss) = (0.0, 0.0);
        for sample in &samples {
            value_loss += f64::from(model.learn_value(sample));
            move_loss += f64::from(model.learn_move(sample));
        }
        let len = samples.len() as f64;
        eprintln!(
            "epoch {epoch} of {len} positions: {:.4} {:.4}",
            value_loss / len,
            move_loss / len
        );
    }

    let weights = model
        .weights
        .iter()
        .enumerate()
        .map(|(place, weight)| (weight * scale(place)).round() as i16);
    let rows = weights.chunks(ROW_LEN);
    let as_triangle = |mut row: itertools::Chunk<_>| {
        let lens = (1..=Shape::COUNT).chain([Threat::COUNT]);
        lens.map(|len| row.by_ref().take(len).join(" ")).join("\n")
    };
    let rows = rows.into_iter().map(as_triangle).join("\n\n");
    format!("# Written by `fit.rs`. `weights.rs` says what the numbers mean.\n\n{rows}\n")
}

/// The positions of one game, if its line is well formed.
fn samples(line: &str) -> Option<Vec<Sample>> {
    let mut words = line.split(' ');
    let (name, size) = words.next_tuple()?;
    let rule = Rule::ALL.into_iter().find(|rule| rule.name() == name)?;
    let (mut game, mut samples) =
        (Game::new(Board::new(size.parse().ok()?, 5, rule).ok()?), Vec::new());
    for word in words {
        let (point, score) = word.split_once(':').unwrap_or((word, ""));
        let (point, position) = (point.parse().ok()?, Position::of(&game).ok()?);
        // Positions that need no judgement teach nothing.
        if let Ok(score) = score.parse()
            && position.static_win().is_none()
            && !position.has(game.turn().opponent(), Threat::Five)
        {
            let chosen = (score >= -DECIDED).then(|| position.grid.move_at(point));
            samples.push(Sample::new(&position, chosen, score));
        }
        game.play(Some(point)).ok()?;
    }
    let winner = game.outcome().and_then(Outcome::winner);
    for sample in &mut samples {
        let result = winner.map_or(0.5, |winner| f32::from(winner == sample.mover));
        sample.target = 0.7 * sample.target + 0.3 * result;
    }
    Some(samples)
}

impl Sample {
    fn new(position: &Position, chosen: Option<Move>, score: i32) -> Self {
        let sides = [position.turn, position.turn.opponent()];
        let start = |side, row| (4 * usize::from(position.can_foul(side)) + row) * ROW_LEN;
        let mut places = Vec::new();
        for (side, row) in sides.into_iter().zip([VALUE_ON_TURN, VALUE_OFF_TURN]) {
            let pairs =
                position.grid.empty_points().flat_map(|at| position.cross(side, at).pairs());
            let threats = (0..Threat::COUNT).filter(|&threat| position.count(side, threat) > 0);
            let own = pairs
                .filter(|&pair| pair >= FIRST_VALUED_PAIR)
                .chain(threats.map(|threat| PAIRS + threat));
            places.extend(own.map(|place| start(side, row) + place));
        }
        let of_move = |at| {
            features(sides.into_iter().zip([PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT]).flat_map(
                |(side, row)| {
                    let threat = PAIRS + position.grade(side, at).threat as usize;
                    position
                        .cross(side, at)
                        .pairs()
                        .chain([threat])
                        .map(move |place| start(side, row) + place)
                },
            ))
        };
        let mut moves = Vec::from_iter(chosen);
        for_each_candidate(position, position.blocks_of_a_three().as_ref(), |at| {
            if chosen.is_some_and(|chosen| chosen != at) && position.is_legal(position.turn, at) {
                moves.push(at);
            }
        });
        Self {
            mover: position.turn,
            position: features(places.into_iter()),
            target: logistic(score as f32 / VALUE_SCALE),
            moves: moves.into_iter().map(of_move).collect(),
        }
    }
}

fn features(places: impl Iterator<Item = usize>) -> Features {
    places
        .sorted_unstable()
        .dedup_with_count()
        .map(|(count, place)| (place as u16, count as i16))
        .collect()
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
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
        features
            .iter()
            .map(|&(place, count)| self.weights[usize::from(place)] * f32::from(count))
            .sum()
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
        let odds = sample.moves.iter().map(|features| self.logit(features).exp()).collect_vec();
        let total: f32 = odds.iter().sum();
        for (index, (features, odds)) in sample.moves.iter().zip(&odds).enumerate() {
            self.descend(features, odds / total - f32::from(index == 0), 0.03);
        }
        odds.first().map_or(0.0, |chosen| -(chosen / total).ln())
    }
}
