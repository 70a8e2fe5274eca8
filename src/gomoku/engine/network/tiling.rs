//! The windows over which the network pools its points.

use crate::gomoku::Point;

/// The board in tiles of 3 by 3 points, row by row, in a frame of tiles that stay empty.
#[derive(Clone, Copy)]
pub struct Tiling {
    stride: usize,
}

impl Tiling {
    const SIDE: usize = 3;

    pub fn new(size: usize) -> Self {
        Self { stride: size.div_ceil(Self::SIDE) + 1 }
    }

    pub fn tiles(self) -> usize {
        self.stride * (self.stride + 1) + 1
    }

    #[inline(always)]
    pub fn tile_of(self, Point { x, y }: Point) -> usize {
        (y as usize).div_ceil(Self::SIDE) * self.stride + (x as usize).div_ceil(Self::SIDE)
    }

    /// Every square of four tiles. Each tile on the board is the last of one of them.
    #[inline(always)]
    pub fn windows(self) -> impl Iterator<Item = [usize; 4]> {
        (0..self.stride.pow(2)).map(move |at| [at, at + 1, at + self.stride, at + self.stride + 1])
    }
}
