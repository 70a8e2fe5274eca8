//! Solving a symmetric, positive definite system, by Cholesky's method without square roots.

use itertools::izip;

/// A pivot below this is taken for zero, and its equation is dropped.
const MIN_PIVOT: f64 = 1e-12;

/// The upper triangle of a symmetric matrix, or of its factor.
pub struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    /// It must have at least one row.
    pub fn new(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    pub fn clear(&mut self) {
        self.cells.fill(0.0);
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }

    /// Eliminates the lower triangle, and leaves the inverse of each pivot on the diagonal.
    #[inline(always)]
    pub fn factor(&mut self) {
        let (size, mut earlier) = (self.size, vec![0; self.size]);
        for index in 0..size {
            let (above, below) = self.cells.split_at_mut(index * size);
            let row = &mut below[index..size];
            // Most rows above have a zero in this column, at no pattern that a branch could learn.
            let mut len = 0;
            for other in 0..index {
                earlier[len] = other;
                len += usize::from(above[other * size + index] != 0.0);
            }
            let multiple = |other: usize| {
                let tail = &above[other * size + index..][..size - index];
                (tail[0] * above[other * size + other], tail)
            };
            // Four at a time, so that the row is loaded and stored less often.
            let (fours, rest) = earlier[..len].as_chunks::<4>();
            for &[a, b, c, d] in fours {
                let [(p, a), (q, b), (r, c), (s, d)] =
                    [multiple(a), multiple(b), multiple(c), multiple(d)];
                for at in 0..row.len() {
                    row[at] -= (p * a[at] + q * b[at]) + (r * c[at] + s * d[at]);
                }
            }
            for &other in rest {
                let (factor, tail) = multiple(other);
                subtract(row, factor, tail);
            }
            row[0] = if row[0] > MIN_PIVOT { 1.0 / row[0] } else { 0.0 };
        }
    }

    /// `vᵀM⁻¹v`, which leaves `v` as forward substitution does. The matrix must be factored.
    #[inline(always)]
    pub fn inverse_form(&self, vector: &mut [f64]) -> f64 {
        let mut sum = 0.0;
        for (index, row) in self.cells.chunks_exact(self.size).enumerate() {
            if vector[index] != 0.0 {
                let factor = vector[index] * row[index];
                sum += factor * vector[index];
                subtract(&mut vector[index + 1..], factor, &row[index + 1..]);
            }
        }
        sum
    }

    /// Turns a right-hand side into the solution. The matrix must be factored.
    #[inline(always)]
    pub fn solve(&self, side: &mut [f64]) {
        self.inverse_form(side);
        for (index, row) in self.cells.chunks_exact(self.size).enumerate().rev() {
            let known: f64 = izip!(&side[index + 1..], &row[index + 1..]).map(|(a, b)| a * b).sum();
            side[index] = (side[index] - known) * row[index];
        }
    }
}

#[inline(always)]
fn subtract(from: &mut [f64], factor: f64, row: &[f64]) {
    izip!(from, row).for_each(|(cell, other)| *cell -= factor * other);
}
