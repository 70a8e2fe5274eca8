//! The stones of a position, kept both cell by cell and as a bitboard for each line.

use crate::bits::ones;
use crate::gomoku::Point;
use crate::gomoku::board::Cell;

/// The longest side of a board. A line, with a margin at each end, must fit in 128 bits.
pub const MAX_SIZE: usize = 32;
/// The longest winning line, and so the most cells that matter on each side of a point.
pub const MAX_REACH: usize = 6;
const MARGIN: usize = 2 * MAX_REACH;
/// Room for the largest board and its frame. A power of two makes a bounds check one AND.
pub const CELLS: usize = 2048;

/// An [offset](Grid::offset) treats any longer distance along an axis as this one.
const MAX_OFFSET: usize = 6;
pub const OFFSETS: usize = (MAX_OFFSET + 1) * (MAX_OFFSET + 2) / 2;

/// A point, as its index in the rows laid end to end with one edge cell between them.
pub type Move = usize;
/// No point has this number.
pub const PASS: Move = 0;

pub struct Grid {
    pub size: usize,
    pub cells: [Cell; CELLS],
    /// Each cell's column and row, from 0.
    places: [[u8; 2]; CELLS],
    /// For each direction, every line's cells, two bits to each.
    lines: [[u128; 2 * MAX_SIZE]; 4],
}

impl Grid {
    pub fn empty(size: usize) -> Self {
        let lines = [[u128::MAX / 3 * Cell::Edge as u128; 2 * MAX_SIZE]; 4];
        let mut grid =
            Self { size, cells: [Cell::Edge; CELLS], places: [[u8::MAX; 2]; CELLS], lines };
        for (y, x) in itertools::iproduct!(0..size as u8, 0..size as u8) {
            let at = grid.move_at(Point { x: i32::from(x) + 1, y: i32::from(y) + 1 });
            grid.places[at] = [x, y];
            grid.set(at, Cell::Empty);
        }
        grid
    }

    pub fn move_at(&self, Point { x, y }: Point) -> Move {
        y as usize * (self.size + 1) + x as usize
    }

    pub fn move_or_pass(&self, point: Option<Point>) -> Move {
        point.map_or(PASS, |point| self.move_at(point))
    }

    pub fn point(&self, at: Move) -> Point {
        let [x, y] = self.places[at].map(|from_zero| i32::from(from_zero) + 1);
        Point { x, y }
    }

    pub fn point_or_pass(&self, at: Move) -> Option<Point> {
        (at != PASS).then(|| self.point(at))
    }

    #[inline(always)]
    pub fn set(&mut self, at: Move, cell: Cell) {
        let difference = std::mem::replace(&mut self.cells[at], cell) as u128 ^ cell as u128;
        for line in 0..4 {
            let (number, along) = self.place_on(at, line);
            self.lines[line][number] ^= difference << (2 * (along + MARGIN));
        }
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Move> {
        (0..(self.size + 1).pow(2)).filter(|&at| self.cells[at] == Cell::Empty)
    }

    /// The differences between neighbours along each direction.
    #[inline(always)]
    pub fn steps(&self) -> [isize; 4] {
        let stride = self.size as isize + 1;
        [1, stride, 1 - stride, 1 + stride]
    }

    /// The cells of a line, two bits to each, from `before` cells before a point.
    #[inline(always)]
    pub fn window(&self, at: Move, line: usize, before: usize) -> u64 {
        let (number, along) = self.place_on(at, line);
        (self.lines[line][number] >> (2 * (along + MARGIN - before))) as u64
    }

    /// The Chebyshev distance between two points, if they share a line.
    pub fn distance_in_line(&self, a: Move, b: Move) -> Option<usize> {
        let [across, down] = [0, 1].map(|axis| self.places[a][axis].abs_diff(self.places[b][axis]));
        (across == 0 || down == 0 || across == down).then_some(across.max(down).into())
    }

    /// The *offset* of two moves: a number for how far apart they are along each axis, whichever
    /// way round. A pass is far from every move.
    #[inline(always)]
    pub fn offset(&self, a: Move, b: Move) -> usize {
        let (a, b) = (self.places[a % CELLS], self.places[b % CELLS]);
        let along = |axis: usize| usize::from(a[axis].abs_diff(b[axis])).min(MAX_OFFSET);
        let (across, down) = (along(0), along(1));
        across.max(down) * (across.max(down) + 1) / 2 + across.min(down)
    }

    /// The square of twice the distance, which is a whole number on an even board too.
    pub fn distance_from_centre(&self, at: Move) -> usize {
        let doubled = self.places[at].map(|along| (2 * usize::from(along) + 1).abs_diff(self.size));
        doubled[0].pow(2) + doubled[1].pow(2)
    }

    /// Which line of a direction goes through a point, and how far along it the point is.
    #[inline(always)]
    fn place_on(&self, at: Move, line: usize) -> (usize, usize) {
        let [x, y] = self.places[at].map(usize::from);
        let (number, along) = [(y, x), (x, y), (x + y, x), (x + MAX_SIZE - y, x)][line];
        (number % (2 * MAX_SIZE), along)
    }
}

/// The empty ones among the first `2 * reach + 1` cells of a [window](Grid::window).
#[inline(always)]
pub fn empty_offsets(window: u64, reach: usize) -> impl Iterator<Item = usize> {
    let empty = !(window | window >> 1) & (u64::MAX / 3) & ((4 << (4 * reach)) - 1);
    ones(empty).map(|bit| bit / 2)
}
