//! Fitting `weights.txt` to the engine's games against itself: `cargo run -r -F fit --example fit`.
//!
//! Values are fitted by logistic regression to a blend of each search's score and the game's
//! result, and priorities by softmax regression to the move that the search chose.

use itertools::Itertools;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::cross::{
    PAIRS, PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT, Threat, VALUE_OFF_TURN, VALUE_ON_TURN,
    fitted_weights,
};
use super::position::{Move, Position, VALUE_DIVISOR};
use super::shape::Shape;
use super::{Effort, Engine};
use crate::gomoku::{Board, Game, Point, Rule, Stone};
use crate::watch::Watch;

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

/// The text of new weights, from so many games with the present ones at so many nodes a move.
pub fn refit(games: u64, nodes: u64) -> String {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut samples = std::thread::scope(|scope| {
        let share = |first| {
            (first..games).step_by(threads).flat_map(|seed| play(seed, nodes)).collect_vec()
        };
        let shares =
            (0..threads as u64).map(|first| scope.spawn(move || share(first))).collect_vec();
        shares.into_iter().flat_map(|share| share.join().expect("no game panics")).collect_vec()
    });
    let mut random = SplitMix64::seed_from_u64(0);
    samples.sort_by_cached_key(|_| random.next_u64());

    let scale = |place: usize| match place / ROW_LEN % 4 {
        VALUE_ON_TURN | VALUE_OFF_TURN => VALUE_SCALE * VALUE_DIVISOR as f32,
        _ => PRIORITY_SCALE,
    };
    let start = fitted_weights().into_iter().flatten().flatten().enumerate();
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
    format!("# Written by `fit.rs`. `cross.rs` says what the numbers mean.\n\n{rows}\n")
}

/// The positions of one game from a random opening.
fn play(seed: u64, nodes: u64) -> Vec<Sample> {
    let mut random = SplitMix64::seed_from_u64(seed ^ nodes << 32);
    let mut below = |limit: i32| (random.next_u64() % limit as u64) as i32;
    let rule = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Renju][seed as usize % 4];
    let mut game = Game::new(Board::new(15, 5, rule).expect("the size is valid"));
    let corner = [below(9), below(9)];
    for _ in 0..3 + below(6) {
        let [x, y] = corner.map(|from| from + 1 + below(7));
        game.play(Some(Point { x, y })).ok();
    }
    let (mut samples, mut winner) = (Vec::new(), None);
    while let Ok(engine) = Engine::new(&game)
        && game.moves().len() < 120
    {
        let effort = Effort { nodes: Some(nodes), ..Effort::default() };
        let analysis =
            engine.analyse(effort, &mut Watch::new(&mut || false)).expect("nothing stops it");
        let (position, chosen) =
            (Position::new(game.board(), game.turn()), analysis.line.first().copied());
        // Positions that need no judgement teach nothing.
        if position.plain_win().is_none() && !position.has(game.turn().opponent(), Threat::Five) {
            let chosen = chosen.filter(|_| analysis.win_in.is_none_or(|moves| moves > 0));
            samples.push(Sample::new(
                &position,
                chosen.map(|point| position.move_at(point)),
                analysis.score,
            ));
        }
        winner = game.play(chosen).expect("the move is legal").and_then(|outcome| outcome.winner());
    }
    for sample in &mut samples {
        let result = winner.map_or(0.5, |winner| f32::from(winner == sample.mover));
        sample.target = 0.7 * sample.target + 0.3 * result;
    }
    samples
}

impl Sample {
    fn new(position: &Position, chosen: Option<Move>, score: i32) -> Self {
        let sides = [position.turn, position.turn.opponent()];
        let start = |side, row| (4 * usize::from(position.can_foul(side)) + row) * ROW_LEN;
        let mut places = Vec::new();
        for (side, row) in sides.into_iter().zip([VALUE_ON_TURN, VALUE_OFF_TURN]) {
            let pairs =
                position.empty_moves().into_iter().flat_map(|at| position.cross(side, at).pairs());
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
        let others = position
            .answers_to_a_three()
            .unwrap_or_else(|| position.legal(position.moves_with(&sides, Threat::Seed)));
        let others = others.into_iter().filter(|&at| chosen.is_some_and(|chosen| chosen != at));
        Self {
            mover: position.turn,
            position: features(places.into_iter()),
            target: logistic(score as f32 / VALUE_SCALE),
            moves: chosen.into_iter().chain(others).map(of_move).collect(),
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
