//! A move with its priority.

use super::grid::{CELLS, Move};

/// A priority in the high bits and a move in the low ones, so that the best of many is a plain
/// maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    pub fn new(at: Move) -> Self {
        Self(at as i32)
    }

    #[inline(always)]
    pub fn at(self) -> Move {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub fn priority(self) -> i32 {
        self.0 >> CELLS.ilog2()
    }

    #[inline(always)]
    pub fn raise(&mut self, priority: i32) {
        self.0 += priority << CELLS.ilog2();
    }
}
