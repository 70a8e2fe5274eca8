//! Thorough cases: branch and bound, by the queens on one side of any diagonal.
//!
//! Where a board only just fails, Sinkhorn scaling takes too long to find the weights, and the
//! middle diagonals may not be the ones to count by. So here each case is solved as a linear
//! program, in about ten iterations. Once one count is whole, the fraction moves to the count
//! beyond some other diagonal, and the program also tells where to split next. The program only
//! steers: its prices are rounded to whole weights, and those go through the same proof as any
//! others.

use itertools::Itertools;

#[cfg(test)]
use super::checker;
use super::interior::{Constraints, MAX_CONSTRAINTS_EACH, Program};
use super::lines::{COLS, FALLING, LINES, RISING, lines_through};
use super::open::OpenSquares;
use super::quota::Quota;
use super::weigher::Weigher;
use super::weights::{MAX_WEIGHT, Weights};
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::memory::headroom;
use crate::simd::dispatch_up_to_avx2;

/// A square is in a constraint for its row, for three lines, and for each quota.
const MAX_QUOTAS: usize = MAX_CONSTRAINTS_EACH - 4;
/// The number of the first row. The rows are numbered after the columns and the diagonals.
const ROWS: usize = LINES;
/// A program is solved once it is within this much of a queen of its optimum.
const TOLERANCE: f64 = 0.01;
const MAX_ITERATIONS: usize = 30;
/// A count that is nearer than this to a whole number is not worth splitting at.
const MIN_FRACTION: f64 = 0.03;
/// More bytes than the largest program takes.
const MEMORY: usize = 8 << 20;

/// About how much work it takes to solve one case of a board, in the kernel's steps.
pub fn work_of_a_case(open: &OpenSquares) -> u64 {
    800 * u64::from(open.rows.count_ones().pow(2))
}

/// Whether cases refute a board within about so much `work`.
pub fn refute(
    open: &mut OpenSquares,
    weigher: &mut Weigher,
    work: u64,
    cancel: &mut CancelToken,
) -> Result<bool, Halt> {
    headroom(MEMORY)?;
    let limit = cancel.steps_taken() + work;
    // A program needs a square to start from.
    if !weigher.propagate(open) {
        return Ok(true);
    }
    let mut pending = vec![(open.clone(), Vec::new())];
    #[cfg(test)]
    let mut refuted = Vec::new();
    while let Some((mut open, mut quotas)) = pending.pop() {
        if cancel.steps_taken() > limit {
            return Ok(false);
        }
        let mut relaxation = Relaxation::of(&open, &quotas);
        if relaxation.refutes(&mut open, &mut quotas, weigher, cancel)? {
            #[cfg(test)]
            refuted.push(quotas);
            continue;
        }
        let split = dispatch_up_to_avx2!(weigher.level, _simd => relaxation.best_split());
        let Some((first, count)) = split.filter(|_| quotas.len() < MAX_QUOTAS) else {
            return Ok(false);
        };
        let halves = Quota::any(first, open.rows.count_ones()).split(count as f32);
        pending.extend(halves.map(|half| (open.clone(), [&quotas[..], &[half]].concat())));
    }
    #[cfg(test)]
    checker::check_cover(open, &refuted, []);
    Ok(true)
}

/// A case as a linear program: to place as many queens as possible, when fractions are allowed.
struct Relaxation {
    /// The column, the two diagonals and the row of each variable's square.
    squares: Vec<[usize; 4]>,
    /// The line of each constraint. After these comes one for each quota.
    lines: Vec<usize>,
    program: Program,
}

impl Relaxation {
    /// Each of the `quotas` must have just one limit that matters.
    fn of(open: &OpenSquares, quotas: &[Quota]) -> Self {
        let mut squares = Vec::new();
        for col in ones(open.cols) {
            squares.extend(ones(open.by_col[col]).map(|row| {
                let [col, rising, falling] = lines_through((row, col));
                [col, rising, falling, ROWS + row]
            }));
        }
        let mut lengths = [0; ROWS + 64];
        squares.as_flattened().iter().for_each(|&line| lengths[line] += 1);
        // Diagonals of different colours never cross. In this order the factor keeps their zeros.
        let lines = [RISING..FALLING, FALLING..LINES, COLS..RISING, ROWS..ROWS + 64]
            .into_iter()
            .flat_map(|family| family.clone().step_by(2).chain(family.skip(1).step_by(2)))
            // A line with only one square needs no constraint, as that square's row already limits
            // it to one queen.
            .filter(|&line| lengths[line] > u8::from(line < ROWS))
            .collect_vec();

        let queens = open.rows.count_ones() as i32;
        let limits = quotas.iter().map(|quota| match quota.least {
            0 => (quota.counted(), quota.most),
            least => (quota.uncounted(), queens - least),
        });
        let (mut of_line, mut capacities) = (vec![Vec::new(); ROWS + 64], Vec::new());
        for (lines, capacity) in lines.iter().map(|&line| (line..line + 1, 1)).chain(limits) {
            lines.for_each(|line| of_line[line].push(capacities.len() as u16));
            capacities.push(f64::from(capacity));
        }
        let constraints = |lines: &[usize; 4]| -> Constraints {
            lines.iter().flat_map(|&line| &of_line[line]).copied().sorted_unstable().collect()
        };
        let variables = squares.iter().map(constraints).collect();
        Self { squares, lines, program: Program::new(variables, capacities, f64::from(queens)) }
    }

    /// Solves the program, and tries its prices as weights after every iteration.
    fn refutes(
        &mut self,
        open: &mut OpenSquares,
        quotas: &mut [Quota],
        weigher: &mut Weigher,
        cancel: &mut CancelToken,
    ) -> Result<bool, Halt> {
        for _ in 0..MAX_ITERATIONS {
            let gap = dispatch_up_to_avx2!(weigher.level, _simd => self.program.iterate());
            cancel.poll(4 * self.lines.len().pow(2))?;
            let mut weights = self.round_prices(quotas);
            if weigher.weigh(open, &mut weights, quotas, 0) == 0 {
                return Ok(true);
            }
            if gap < TOLERANCE {
                break;
            }
        }
        Ok(false)
    }

    /// Turns the prices into the largest weights and bonuses that the proof allows.
    fn round_prices(&self, quotas: &mut [Quota]) -> Weights {
        let (of_lines, of_quotas) = self.program.prices().split_at(self.lines.len());
        let dearest = |prices: &[f64]| prices.iter().copied().fold(0.0, f64::max);
        let unit = dearest(of_lines).max(dearest(of_quotas) * quotas.len() as f64);
        let whole =
            |price: f64, limit| ((price / unit * f64::from(MAX_WEIGHT)) as i32).clamp(0, limit);
        for (quota, &price) in quotas.iter_mut().zip(of_quotas) {
            let size = whole(price, MAX_WEIGHT / of_quotas.len() as i32);
            quota.bonus = if quota.least == 0 { -size } else { size };
        }
        let mut weights = [0; LINES];
        for (&line, &price) in self.lines.iter().zip(of_lines).filter(|&(&line, _)| line < ROWS) {
            weights[line] = -whole(price, MAX_WEIGHT);
        }
        weights
    }

    /// The diagonal from which to count, and the fractional count there. The best diagonal is the
    /// one whose count has the least room to move, for how far it is from a whole number.
    #[inline(always)]
    fn best_split(&self) -> Option<(usize, f64)> {
        let mut best = (0.0, None);
        for (family, diagonals) in [(1, RISING..FALLING), (2, FALLING..LINES)] {
            let mut on_line =
                self.squares.iter().map(|lines| lines[family]).zip(0..).into_group_map();
            let mut count = self.program.empty_sum();
            for first in diagonals.rev() {
                let Some(variables) = on_line.remove(&first) else { continue };
                variables.into_iter().for_each(|variable| count.add(variable));
                let spread = count.value.fract() * (1.0 - count.value.fract());
                if spread > MIN_FRACTION {
                    let score = spread / count.variance();
                    if score > best.0 {
                        best = (score, Some((first, count.value)));
                    }
                }
            }
        }
        best.1
    }
}
