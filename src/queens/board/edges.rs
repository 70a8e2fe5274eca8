//! The arrangements of queens on a board's four edges.
//!
//! A rotation or a reflection of an arrangement is one of its *images*, and the images of one
//! arrangement make a *class*. Searching one arrangement of each class divides the work by almost
//! eight. It also closes squares in every row, and narrows the board by two columns, so that N = 18
//! fits in 16-bit lanes.
//!
//! Fixing a second ring of queens would leave too little work to fill the vectors at N = 20.

use itertools::iproduct;

use super::rows::attacked_cols;
use super::square::Square;
use super::symmetry::Symmetry;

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
        (0..size).flat_map(|top| Self::classes_with_top(size, top)).collect()
    }

    /// Those of the [`classes`](Self::classes) whose top queen is in one column.
    pub fn classes_with_top(size: usize, top: usize) -> impl Iterator<Item = Self> {
        // In the least image no queen is nearer to a corner than the top one.
        let (last, span) = (size - 1, top..size - top);
        let lefts = if top == 0 { 0..1 } else { span.clone() };
        let candidates = iproduct!(span.clone(), lefts, span)
            .map(move |(bottom, left, right)| Self { top, bottom, left, right, last });
        let is_least = |edges: &Self| Symmetry::all().all(|turn| *edges <= edges.image(turn));
        candidates.filter(Self::is_peaceful).filter(is_least)
    }

    pub fn squares(self) -> [Square; 4] {
        [(0, self.top), (self.last, self.bottom), (self.left, 0), (self.right, self.last)]
    }

    /// The symmetries that map this arrangement to itself. They are all rotations, so every
    /// image has the same ones.
    pub fn stabiliser(self) -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().filter(move |&turn| self.image(turn) == self)
    }

    /// For each symmetry, the column of the image's top queen, unless an earlier image is the same.
    pub fn tops_of_images(self) -> [Option<usize>; 8] {
        let images = Symmetry::ALL.map(|turn| self.image(turn));
        std::array::from_fn(|turn| {
            (!images[..turn].contains(&images[turn])).then_some(images[turn].top)
        })
    }

    /// The image whose early rows have the fewest open squares, and so the smallest tree.
    pub fn tightest_image(self) -> Self {
        let images = Symmetry::sides_up().map(|turn| self.image(turn));
        images.min_by_key(Self::looseness).unwrap_or(self)
    }

    /// The open squares, each weighted by the number of free rows from its own to the last.
    fn looseness(&self) -> u32 {
        let free_rows = (1..self.last).rev().filter(|&row| row != self.left && row != self.right);
        let open_squares = free_rows.map(|row| {
            (!attacked_cols(&self.squares(), row) & ((1 << self.last) - 1)).count_ones()
        });
        open_squares.zip(1..).map(|(open, weight)| open * weight).sum()
    }

    fn is_peaceful(&self) -> bool {
        let squares = self.squares();
        let agree = |a: Square, b: Square| {
            let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            (a == b) | (down != 0) & (across != 0) & (down != across)
        };
        (1..4).all(|second| (0..second).all(|first| agree(squares[first], squares[second])))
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
