//! The arrangements of queens on a board's four edges, one for each class under its symmetries.
//!
//! Fixing the edges first divides the work by almost eight, tightens every row, and narrows the
//! board by two columns, so that N = 18 fits in 16-bit lanes.

use itertools::{Itertools, iproduct};

use crate::queens::puzzle::Square;
use crate::queens::symmetry::Symmetry;

/// Where each edge's queen stands along it. A queen in a corner serves two edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edges {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
    /// The number of the last row and column.
    last: usize,
}

impl Edges {
    /// The least arrangement of each class, for a `size` from 2 to 32.
    pub fn classes(size: usize) -> Vec<Self> {
        let last = size - 1;
        // In the least image no queen is nearer to a corner than the top one.
        let candidates = (0..=last / 2).flat_map(|top| {
            let span = top..last - top + 1;
            iproduct!(span.clone(), span.clone(), span).map(move |(bottom, left, right)| Self {
                top,
                bottom,
                left,
                right,
                last,
            })
        });
        let is_least = |edges: &Self| Symmetry::all().all(|turn| *edges <= edges.image(turn));
        candidates.filter(Self::is_peaceful).filter(is_least).collect()
    }

    pub fn squares(self) -> [Square; 4] {
        [(0, self.top), (self.last, self.bottom), (self.left, 0), (self.right, self.last)]
    }

    /// The symmetries that map this arrangement to itself. They are all rotations, so every
    /// image has the same ones.
    pub fn stabiliser(self) -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().filter(move |&turn| self.image(turn) == self)
    }

    /// The image whose early rows have the fewest open squares, and so the smallest tree.
    pub fn tightest_image(self) -> Self {
        // Reversing the columns changes no row's count.
        let images = Symmetry::all().filter(|turn| !turn.flip_cols).map(|turn| self.image(turn));
        images.min_by_key(Self::looseness).unwrap_or(self)
    }

    /// The open squares, each weighted by the number of free rows from its own to the last.
    fn looseness(&self) -> u32 {
        let free_rows = (1..self.last).rev().filter(|&row| row != self.left && row != self.right);
        let open_squares = free_rows.map(|row| {
            let attacked = self.squares().iter().fold(0, |attacked, &(queen_row, col)| {
                let (queen, distance) = (1_u64 << col, queen_row.abs_diff(row));
                attacked | queen | queen << distance | queen >> distance
            });
            (!attacked & ((1 << self.last) - 1)).count_ones()
        });
        open_squares.zip(1..).map(|(open, weight)| open * weight).sum()
    }

    fn is_peaceful(&self) -> bool {
        self.squares().into_iter().array_combinations().all(|[a, b]| {
            let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            a == b || (down != 0 && across != 0 && down != across)
        })
    }

    fn image(self, symmetry: Symmetry) -> Self {
        let Self { mut top, mut bottom, mut left, mut right, last } = self;
        if symmetry.transpose {
            (top, bottom, left, right) = (left, right, top, bottom);
        }
        if symmetry.flip_rows {
            (top, bottom, left, right) = (bottom, top, last - left, last - right);
        }
        if symmetry.flip_cols {
            (top, bottom, left, right) = (last - top, last - bottom, right, left);
        }
        Self { top, bottom, left, right, last }
    }
}
