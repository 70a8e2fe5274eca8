//! The network on a position that changes. The loops are plain, for the compiler to vectorise.

use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::*;
use crate::gomoku::Stone;
use crate::gomoku::engine::by_color::ByColor;
use crate::gomoku::engine::cross::Grades;
use crate::gomoku::engine::ranked::Ranked;
use crate::gomoku::engine::weights::{PRIORITY_SCALE, VALUE_SCALE};
use crate::simd::dispatch_up_to_avx2;

pub struct Accumulator<'w> {
    level: Level,
    rows: &'w [Vector; row::COUNT],
    embeddings: ByColor<&'w [[Vector; 2]]>,
    grades: &'static Grades,
    tiling: Tiling,
    /// For each tile, the sum over its empty points, by the side to move.
    tiles: Vec<ByColor<Vector>>,
    /// The undo log: a tile's sums before each change, and for each move where its changes begin.
    changes: Vec<(usize, ByColor<Vector>)>,
    first_changes: Vec<usize>,
    /// The hidden layer's outputs, from the last call of [`value`](Self::value).
    hidden: [i16; HIDDEN_UNITS],
}

impl<'w> Accumulator<'w> {
    pub fn new(network: &'w Network, position: &Position) -> Self {
        let tiling = Tiling::new(position.grid.size);
        let mut this = Self {
            level: network.level,
            rows: &network.rows,
            embeddings: ByColor::new(|side| {
                &*network.embeddings[usize::from(position.can_foul(side))]
            }),
            grades: position.grades,
            tiling,
            tiles: vec![ByColor::default(); tiling.tiles()],
            changes: Vec::new(),
            first_changes: Vec::new(),
            hidden: [0; _],
        };
        for (at, turn) in iproduct!(position.grid.empty_points().collect_vec(), Stone::ALL) {
            let point = this.point(position.crosses_at(at), turn);
            let sum = &mut this.tiles[tiling.tile_of(position.grid.point(at))][turn];
            *sum = lanes(|channel| sum[channel] + point[channel]);
        }
        this
    }

    #[inline(always)]
    fn point(&self, crosses: ByColor<Cross>, turn: Stone) -> Vector {
        let embedding = |side| {
            let class = self.grades.of(crosses[side]).class;
            &self.embeddings[side][usize::from(class)][usize::from(side != turn)]
        };
        let (black, white) = (embedding(Stone::Black), embedding(Stone::White));
        lanes(|channel| black[channel].saturating_add(white[channel]).clamp(0, MAX_ACTIVATION))
    }

    /// Takes in the move that has just been played.
    pub fn push(&mut self, position: &Position) {
        self.first_changes.push(self.changes.len());
        dispatch_up_to_avx2!(self.level, _ => {
            for (at, [before, after]) in position.last_changes() {
                let tile = self.tiling.tile_of(position.grid.point(at));
                let mut sums = self.tiles[tile];
                self.changes.push((tile, sums));
                for turn in Stone::ALL {
                    let (old, new) = (self.point(before, turn), self.point(after, turn));
                    sums[turn] = lanes(|channel| sums[turn][channel] + new[channel] - old[channel]);
                }
                self.tiles[tile] = sums;
            }
        });
    }

    #[inline]
    pub fn pop(&mut self) {
        let first = self.first_changes.pop().unwrap_or(0);
        for (tile, sums) in self.changes.drain(first..).rev() {
            self.tiles[tile] = sums;
        }
    }

    /// The board's two vectors, end to end.
    #[inline(always)]
    fn board(&self, position: &Position) -> [i16; 2 * CHANNELS] {
        let threshold = lanes(|channel| self.rows[row::THRESHOLD][channel] as u16 * POINT_DIVISOR);
        let (mut total, mut excess) = ([0_u16; CHANNELS], [0_u16; CHANNELS]);
        for window in self.tiling.windows() {
            let tile = |corner: usize| &self.tiles[window[corner]][position.turn];
            let (a, b, c, d) = (tile(0), tile(1), tile(2), tile(3));
            let sum = lanes(|channel| (a[channel] + b[channel] + c[channel] + d[channel]) as u16);
            let over = lanes(|channel| sum[channel].saturating_sub(threshold[channel]));
            excess = lanes(|channel| excess[channel].saturating_add(over[channel]));
            total = lanes(|channel| total[channel].saturating_add(d[channel] as u16));
        }
        let mut total = lanes(|channel| i32::from(total[channel] / POINT_DIVISOR));
        for role in 0..2 {
            for threat in row::threats(position, role) {
                total = lanes(|channel| total[channel] + i32::from(self.rows[threat][channel]));
            }
        }
        let excess = lanes(|channel| (excess[channel] / (POINT_DIVISOR * WINDOW_DIVISOR)) as i16);
        bytemuck::cast([lanes(|channel| narrow(total[channel])), excess])
    }

    /// What to add to the linear value.
    pub fn value(&mut self, position: &Position) -> i32 {
        dispatch_up_to_avx2!(self.level, _ => {
            let board = self.board(position);
            let bias = self.rows[row::BIAS..].as_flattened();
            for (unit, hidden) in self.hidden.iter_mut().enumerate() {
                let inputs = self.rows[row::HIDDEN + 2 * unit..].as_flattened();
                let sum = dot(&board, inputs) >> FRACTION_BITS;
                *hidden = narrow(sum + i32::from(bias[unit])).max(0);
            }
            let logit = dot(&self.hidden, self.rows[row::VALUE..].as_flattened()) >> FRACTION_BITS;
            (logit * VALUE_SCALE) >> FRACTION_BITS
        })
    }

    /// Corrects the linear priorities of moves, in the position that was last valued.
    pub fn correct(&self, position: &Position, moves: &mut [Ranked]) {
        dispatch_up_to_avx2!(self.level, _ => {
            let mut policy = [0; CHANNELS];
            for (&unit, row) in self.hidden.iter().zip(&self.rows[row::POLICY..]) {
                let unit = i32::from(unit);
                policy = lanes(|channel| policy[channel] + unit * i32::from(row[channel]));
            }
            let policy = lanes(|channel| narrow(policy[channel] >> FRACTION_BITS));
            let offset_rows = row::offsets(position);
            for ranked in moves {
                let point = self.point(position.crosses_at(ranked.at()), position.turn);
                let [last, own] = offset_rows(ranked.at());
                let (last, own) = (&self.rows[last], &self.rows[own]);
                let features = lanes(|channel| point[channel] + last[channel] + own[channel]);
                let logit = narrow(dot(&features, &policy) >> FRACTION_BITS);
                ranked.raise((i32::from(logit) * PRIORITY_SCALE) >> FRACTION_BITS);
            }
        });
    }
}

/// `array::from_fn`, but sure to be inlined, and so compiled for the caller's instruction set.
#[inline(always)]
fn lanes<T: Copy + Default>(lane: impl Fn(usize) -> T) -> Vector<T> {
    let mut vector = [T::default(); CHANNELS];
    for (channel, item) in vector.iter_mut().enumerate() {
        *item = lane(channel);
    }
    vector
}

/// Clips a layer's output, so that no sum in the next one overflows.
#[inline(always)]
fn narrow(number: i32) -> i16 {
    const MAX: i32 = 32 << FRACTION_BITS;

    number.clamp(-MAX, MAX) as i16
}

#[inline(always)]
fn dot<const LEN: usize>(a: &[i16; LEN], b: &[i16]) -> i32 {
    let mut sum = 0;
    for (&a, &b) in a.iter().zip(&b[..LEN]) {
        sum += i32::from(a) * i32::from(b);
    }
    sum
}
