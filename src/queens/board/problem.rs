//! What a user asks about: a size, some squares, and whether symmetric solutions count as one.

use itertools::Itertools;

use super::puzzle::Puzzle;
use super::sets::SquareSet;
use super::square::{Queen, Square};
use super::symmetry::Symmetry;
use crate::cancel::{CancelToken, Halt, try_collect};
use crate::memory::try_push;
use crate::random::hash;

/// The question as it was put, clashing queens included. A search works on its [`Puzzle`].
pub struct Problem {
    size: usize,
    fixed: Vec<Queen>,
    blocked: SquareSet,
    unique: bool,
}

impl Problem {
    /// An empty board.
    pub fn new(size: usize) -> Self {
        Self { size, fixed: Vec::new(), blocked: SquareSet::default(), unique: false }
    }

    /// Demands a queen on a square of the board.
    pub fn fix(&mut self, (row, col): Square) -> Result<(), Halt> {
        Ok(try_push(&mut self.fixed, [row as u32, col as u32])?)
    }

    /// Keeps queens off a square of the board.
    pub fn block(&mut self, square: Square) -> Result<(), Halt> {
        self.blocked.insert(square)
    }

    /// The same problem up to rotation and reflection. `None` unless the board is empty.
    pub fn up_to_symmetry(self) -> Option<Self> {
        self.is_empty_board().then_some(Self { unique: true, ..self })
    }

    /// One of its eight rotations and reflections, which is the same one for all eight.
    pub fn canonical_image(&self, cancel: &mut CancelToken) -> Result<Self, Halt> {
        let fixed = || self.fixed.iter().map(|&[row, col]| (row as usize, col as usize));
        let mut fingerprints = [0_u64; 8];
        for (kind, square) in fixed().map(|it| (0, it)).chain(self.blocked.iter().map(|it| (1, it)))
        {
            cancel.poll(fingerprints.len())?;
            for (sum, turn) in fingerprints.iter_mut().zip(Symmetry::ALL) {
                let (row, col) = turn.apply(square, self.size);
                *sum = sum.wrapping_add(hash((row as u64) << 32 | (col as u64) << 1 | kind));
            }
        }
        let turn = Symmetry::ALL[fingerprints.iter().position_min().unwrap_or(0)];
        let mut image = Self { unique: self.unique, ..Self::new(self.size) };
        fixed().try_for_each(|square| image.fix(turn.apply(square, self.size)))?;
        for square in self.blocked.iter() {
            cancel.poll(1)?;
            image.block(turn.apply(square, self.size))?;
        }
        Ok(image)
    }

    /// The number of squares on a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether the rotations and reflections of a solution count as one.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// Whether nothing is fixed or blocked.
    pub fn is_empty_board(&self) -> bool {
        self.fixed.is_empty() && self.blocked.is_empty()
    }

    /// The fixed squares, sorted and distinct.
    pub fn fixed(&self, cancel: &mut CancelToken) -> Result<Vec<Queen>, Halt> {
        sorted(self.fixed.iter().copied(), cancel)
    }

    /// The blocked squares, sorted and distinct.
    pub fn blocked(&self, cancel: &mut CancelToken) -> Result<Vec<Queen>, Halt> {
        sorted(self.blocked.iter().map(|(row, col)| [row as u32, col as u32]), cancel)
    }

    /// The board with these constraints, for one search to change as it likes.
    pub fn puzzle(&self, cancel: &mut CancelToken) -> Result<Puzzle, Halt> {
        let mut puzzle = Puzzle::with_blocked(self.size, self.blocked.try_clone()?)?;
        for &[row, col] in &self.fixed {
            cancel.poll(1)?;
            puzzle.fix((row as usize, col as usize));
        }
        Ok(puzzle)
    }
}

fn sorted(
    squares: impl Iterator<Item = Queen>,
    cancel: &mut CancelToken,
) -> Result<Vec<Queen>, Halt> {
    let mut squares = try_collect(squares, cancel)?;
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}
