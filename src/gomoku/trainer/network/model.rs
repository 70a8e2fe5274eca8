//! The network of `engine/network` in floating point, with its gradients and their optimiser,
//! AdamW.

use std::array::from_fn;

use itertools::{Itertools, iproduct};

use super::Sample;
use crate::gomoku::engine::cross::Cross;
use crate::gomoku::engine::network::*;
use crate::gomoku::trainer::examples::{logistic, softmax};
use crate::random::Random;

const WEIGHT_DECAY: f32 = 0.02;
/// How much the choice of a move counts, beside the value.
const POLICY_SHARE: f32 = 0.1;

pub const ONE: f32 = (1 << FRACTION_BITS) as f32;

type Floats = Vector<f32>;

pub struct Model {
    pub weights: Vec<Floats>,
    gradients: Vec<Floats>,
    /// Adam's running means of each weight's gradient, and of its square.
    moments: Vec<[f32; 2]>,
    /// The rows that each embedding adds up. It is summed once for a batch, and so is its gradient.
    rows_of: Vec<Vec<usize>>,
    embeddings: Vec<Floats>,
    embedding_gradients: Vec<Floats>,
}

impl Model {
    pub fn new(random: &mut Random) -> Self {
        let mut weights = vec![[0.0; CHANNELS]; row::COUNT];
        let mut scatter = |row: &mut Floats, width: f32| {
            *row = from_fn(|_| (random.below(1000) as f32 / 1000.0 - 0.45) * width);
        };
        weights[..row::PAIRS_IN_RENJU].iter_mut().for_each(|row| scatter(row, 0.1));
        weights[row::HIDDEN..row::POLICY].iter_mut().for_each(|row| scatter(row, 0.4));
        weights[row::THRESHOLD] = [0.2; CHANNELS];
        let kinds = iproduct!(Cross::classes().collect_vec(), [false, true], 0..2);
        let rows_of = kinds
            .map(|(cross, can_foul, role)| row::cross(can_foul, role, cross).collect())
            .collect_vec();
        Self {
            gradients: weights.clone(),
            moments: vec![[0.0, 1.0]; row::COUNT * CHANNELS],
            embeddings: vec![[0.0; CHANNELS]; rows_of.len()],
            embedding_gradients: vec![[0.0; CHANNELS]; rows_of.len()],
            weights,
            rows_of,
        }
    }

    /// The number of the embedding for a class of crosses.
    pub fn embedding(class: u16, can_foul: bool, role: usize) -> u16 {
        4 * class + 2 * u16::from(can_foul) + role as u16
    }

    pub fn quantised_rows(&self) -> impl Iterator<Item = Vector> {
        self.weights.iter().map(|row| row.map(|weight| (weight * ONE).round() as i16))
    }

    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        self.back_propagate(batch);
        let limit = f32::from(MAX_WEIGHT) / ONE;
        let each = self.weights.as_flattened_mut().iter_mut().zip(self.gradients.as_flattened());
        for ((weight, gradient), [mean, square]) in each.zip(&mut self.moments) {
            // The tiny terms keep an unused weight's moments from becoming slow subnormal numbers.
            *mean += 0.1 * (gradient - *mean) + 1e-12;
            *square += 0.01 * (gradient * gradient - *square) + 1e-12;
            let step = *mean / (square.sqrt() + 0.02) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-limit, limit);
        }
        // An empty window must count for nothing, or the size of the board would.
        self.weights[row::THRESHOLD] = self.weights[row::THRESHOLD].map(|least| least.max(0.0));
    }

    /// Sets the gradients for a batch. Gives its mean squared error, and cross-entropy of moves.
    pub fn back_propagate(&mut self, batch: &[Sample]) -> [f32; 2] {
        for (embedding, rows) in self.embeddings.iter_mut().zip(&self.rows_of) {
            *embedding =
                rows.iter().fold([0.0; CHANNELS], |sum, &row| plus(sum, self.weights[row]));
        }
        self.gradients.fill([0.0; CHANNELS]);
        self.embedding_gradients.fill([0.0; CHANNELS]);
        let losses = batch.iter().map(|sample| self.add_gradients(sample)).fold([0.0; 2], plus);
        for (gradient, rows) in self.embedding_gradients.iter().zip(&self.rows_of) {
            rows.iter().for_each(|&row| add_scaled(&mut self.gradients[row], 1.0, gradient));
        }
        losses.map(|loss| loss / batch.len() as f32)
    }

    /// A name that begins with `by_` is the derivative of the loss by that thing.
    fn add_gradients(&mut self, sample: &Sample) -> [f32; 2] {
        let (weights, gradients) = (&self.weights, &mut self.gradients);
        let (ceiling, per_point) =
            (f32::from(MAX_ACTIVATION) / ONE, 1.0 / f32::from(POINT_DIVISOR));
        let per_window = 1.0 / f32::from(WINDOW_DIVISOR);
        let [bias, output] = [row::BIAS, row::VALUE].map(|row| weights[row..].as_flattened());

        let activate = |(_, crosses): &(u8, [u16; 2])| {
            let [own, other] = crosses.map(|index| self.embeddings[usize::from(index)]);
            plus(own, other).map(|sum| sum.clamp(0.0, ceiling))
        };
        let points = sample.points.iter().map(activate).collect_vec();
        let mut tiles = vec![[0.0; CHANNELS]; sample.tiling.tiles()];
        for (&(tile, _), point) in sample.points.iter().zip(&points) {
            add_scaled(&mut tiles[usize::from(tile)], per_point, point);
        }
        let excess_in = |window: [usize; 4]| {
            let start = weights[row::THRESHOLD].map(|threshold| -threshold);
            window.iter().fold(start, |sum, &tile| plus(sum, tiles[tile])).map(|sum| sum.max(0.0))
        };
        let excesses = sample.tiling.windows().map(excess_in).collect_vec();
        let mut board = [[0.0; CHANNELS]; 2];
        tiles.iter().for_each(|tile| add_scaled(&mut board[0], 1.0, tile));
        sample.threat_rows.iter().for_each(|&row| add_scaled(&mut board[0], 1.0, &weights[row]));
        excesses.iter().for_each(|excess| add_scaled(&mut board[1], per_window, excess));
        let input =
            |unit: usize, half: usize| dot(&board[half], &weights[row::HIDDEN + 2 * unit + half]);
        let hidden: [f32; HIDDEN_UNITS] =
            from_fn(|unit| (input(unit, 0) + input(unit, 1) + bias[unit]).max(0.0));
        let error = logistic(sample.linear_logit + dot(&hidden, output)) - sample.target;
        let mut policy = [0.0; CHANNELS];
        for (&unit, row) in hidden.iter().zip(&weights[row::POLICY..]) {
            add_scaled(&mut policy, unit, row);
        }
        let features = |index: usize| {
            let (_, offsets) = sample.moves[index];
            offsets.iter().fold(points[index], |sum, &row| plus(sum, weights[usize::from(row)]))
        };
        let logit = |index: usize| sample.moves[index].0 + dot(&features(index), &policy);
        let chances = softmax((0..sample.moves.len()).map(logit).collect());

        let by_logit = |index: usize| {
            chances.get(index).map_or(0.0, |chance| POLICY_SHARE * (chance - f32::from(index == 0)))
        };
        let (mut by_policy, mut by_board) = ([0.0; CHANNELS], [[0.0; CHANNELS]; 2]);
        for (index, &(_, rows)) in sample.moves.iter().enumerate() {
            add_scaled(&mut by_policy, by_logit(index), &features(index));
            for row in rows {
                add_scaled(&mut gradients[usize::from(row)], by_logit(index), &policy);
            }
        }
        for unit in (0..HIDDEN_UNITS).filter(|&unit| hidden[unit] > 0.0) {
            let by_unit = error * output[unit] + dot(&by_policy, &weights[row::POLICY + unit]);
            gradients[row::VALUE..].as_flattened_mut()[unit] += error * hidden[unit];
            gradients[row::BIAS..].as_flattened_mut()[unit] += by_unit;
            add_scaled(&mut gradients[row::POLICY + unit], hidden[unit], &by_policy);
            for (half, row) in (row::HIDDEN + 2 * unit..).take(2).enumerate() {
                add_scaled(&mut gradients[row], by_unit, &board[half]);
                add_scaled(&mut by_board[half], by_unit, &weights[row]);
            }
        }
        for &row in &sample.threat_rows {
            add_scaled(&mut gradients[row], 1.0, &by_board[0]);
        }
        let mut by_tile = vec![by_board[0]; tiles.len()];
        for (window, excess) in sample.tiling.windows().zip(&excesses) {
            let by_sum = from_fn(|channel| f32::from(excess[channel] > 0.0) * by_board[1][channel]);
            add_scaled(&mut gradients[row::THRESHOLD], -per_window, &by_sum);
            window.iter().for_each(|&tile| add_scaled(&mut by_tile[tile], per_window, &by_sum));
        }
        for (index, ((tile, crosses), point)) in sample.points.iter().zip(&points).enumerate() {
            let by_tile = by_tile[usize::from(*tile)];
            let by_logit = by_logit(index);
            let by_point = from_fn(|channel| {
                let is_unclipped = (0.0 < point[channel]) & (point[channel] < ceiling);
                let by_channel = by_tile[channel] * per_point + by_logit * policy[channel];
                if is_unclipped { by_channel } else { 0.0 }
            });
            for &cross in crosses {
                add_scaled(&mut self.embedding_gradients[usize::from(cross)], 1.0, &by_point);
            }
        }
        [error * error, chances.first().map_or(0.0, |chosen| -chosen.max(1e-9).ln())]
    }
}

fn plus<const LEN: usize>(a: [f32; LEN], b: [f32; LEN]) -> [f32; LEN] {
    from_fn(|index| a[index] + b[index])
}

fn add_scaled(sum: &mut Floats, factor: f32, more: &Floats) {
    *sum = from_fn(|channel| sum[channel] + factor * more[channel]);
}

/// In four lanes, as the compiler may not reorder a sum of floats.
fn dot<const LEN: usize>(a: &[f32; LEN], b: &[f32]) -> f32 {
    let products = a.as_chunks::<4>().0.iter().zip(b[..LEN].as_chunks::<4>().0);
    products.map(|(a, b)| from_fn(|lane| a[lane] * b[lane])).fold([0.0; 4], plus).iter().sum()
}
