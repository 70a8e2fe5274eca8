//! Stones on a grid, and the lines that they make.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::{IllegalMove, InvalidSetup, Point, Rule, Stone};

/// The longest side of a board.
pub const MAX_SIZE: usize = 1000;
/// The longest winning line that can be asked for.
pub const MAX_COUNT: usize = i32::MAX as usize;

/// What the grid holds. A frame of edges ends every line, so that none can wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    Edge,
    Stone(Stone),
}

impl Cell {
    fn stone(self) -> Option<Stone> {
        match self {
            Self::Stone(stone) => Some(stone),
            _ => None,
        }
    }
}

/// An unbroken line of equal stones, as the cell indices just outside its two ends.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub before: usize,
    #[allow(dead_code)]
    pub after: usize,
    pub len: usize,
}

/// Stones on a square grid, with no notion of turns.
///
/// ```
/// # use queens_rs::gomoku::*;
/// let mut board = Board::new(3, 2, Rule::Standard).unwrap();
/// board.place(Point { x: 1, y: 2 }, Stone::Black)?;
/// board.place(Point { x: 2, y: 1 }, Stone::Black)?;
/// // . X .
/// // X . .
/// // . . .
/// assert!(board.check_win(Point { x: 1, y: 2 })?);
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    max_count: usize,
    rule: Rule,
    cells: Vec<Cell>,
}

impl Board {
    /// An empty board on which `max_count` in a row wins.
    pub fn new(size: usize, max_count: usize, rule: Rule) -> Result<Self, InvalidSetup> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(InvalidSetup::Size(size));
        }
        if !(1..=MAX_COUNT).contains(&max_count) {
            return Err(InvalidSetup::MaxCount(max_count));
        }
        let mut cells = vec![Cell::Edge; (size + 2) * (size + 2)];
        for row in cells.chunks_mut(size + 2).skip(1).take(size) {
            row[1..=size].fill(Cell::Empty);
        }
        Ok(Self { size, max_count, rule, cells })
    }

    /// The number of points on a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The length of a winning line.
    pub fn max_count(&self) -> usize {
        self.max_count
    }

    /// The rule set.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The stone on a point.
    pub fn get(&self, point: Point) -> Result<Option<Stone>, IllegalMove> {
        Ok(self.cells[self.index(point)?].stone())
    }

    /// Every point and what stands on it, row by row.
    pub fn points(&self) -> impl Iterator<Item = (Point, Option<Stone>)> {
        iproduct!(1..self.size + 1, 1..self.size + 1).map(|(y, x)| {
            (Point { x: x as i32, y: y as i32 }, self.cells[y * self.stride() + x].stone())
        })
    }

    /// Puts a stone on an empty point.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), IllegalMove> {
        let index = self.index(point)?;
        if self.cells[index] != Cell::Empty {
            return Err(IllegalMove::Taken(point));
        }
        self.cells[index] = Cell::Stone(stone);
        Ok(())
    }

    /// Takes a stone off.
    pub fn remove(&mut self, point: Point) -> Result<Stone, IllegalMove> {
        let index = self.index(point)?;
        let stone = self.cells[index].stone().ok_or(IllegalMove::Empty(point))?;
        self.cells[index] = Cell::Empty;
        Ok(stone)
    }

    /// Whether the stone on a point is part of a winning line.
    pub fn check_win(&self, point: Point) -> Result<bool, IllegalMove> {
        Ok(self.winning_run(self.index(point)?).is_some())
    }

    /// The first winning line through a point, in the order and direction of [`Self::lines`].
    pub fn winning_line(&self, point: Point) -> Result<Option<Vec<Point>>, IllegalMove> {
        Ok(self.winning_run(self.index(point)?).map(|(step, run)| {
            let inside = self.ray(run.before, step).take(run.len);
            inside.map(|index| self.point(index)).collect()
        }))
    }

    /// The row, column, rising and falling diagonal through a point, from the left or the top.
    pub fn lines(&self, point: Point) -> Result<[Vec<Option<Stone>>; 4], IllegalMove> {
        let index = self.index(point)?;
        let on_board = |index: &usize| self.cells[*index] != Cell::Edge;
        Ok(self.steps().map(|step| {
            let first = self.ray(index, -step).take_while(on_board).last().unwrap_or(index);
            let line = std::iter::once(first).chain(self.ray(first, step).take_while(on_board));
            line.map(|index| self.cells[index].stone()).collect()
        }))
    }

    /// The one definition of a win: a winning run through a cell, and its direction.
    #[inline]
    fn winning_run(&self, index: usize) -> Option<(isize, Run)> {
        let stone = self.cells[index].stone()?;
        let mut runs = self.steps().into_iter().map(|step| (step, self.run(index, step, stone)));
        runs.find(|(_, run)| self.rule.wins(run.len, self.max_count))
    }

    /// The run of `stone` that goes through a cell, or would if the cell held one.
    #[inline]
    pub(super) fn run(&self, index: usize, step: isize, stone: Stone) -> Run {
        let mut len = 1;
        let [before, after] = [-step, step].map(|step| {
            let mut end = index.wrapping_add_signed(step);
            while self.cells[end] == Cell::Stone(stone) {
                end = end.wrapping_add_signed(step);
                len += 1;
            }
            end
        });
        Run { before, after, len }
    }

    /// The cell indices after `from`, without end: the caller stops at the frame.
    fn ray(&self, from: usize, step: isize) -> impl Iterator<Item = usize> {
        (1..).map(move |distance| from.wrapping_add_signed(distance * step))
    }

    /// The difference in index between neighbours along each of the four lines.
    #[inline]
    pub(super) fn steps(&self) -> [isize; 4] {
        let stride = self.stride() as isize;
        [1, stride, 1 - stride, 1 + stride]
    }

    #[inline]
    pub(super) fn index(&self, point: Point) -> Result<usize, IllegalMove> {
        let range = 1..=self.size as i32;
        if range.contains(&point.x) && range.contains(&point.y) {
            Ok(point.y as usize * self.stride() + point.x as usize)
        } else {
            Err(IllegalMove::OffBoard(point, self.size))
        }
    }

    fn point(&self, index: usize) -> Point {
        Point { x: (index % self.stride()) as i32, y: (index / self.stride()) as i32 }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size + 2
    }
}

/// The drawing that the Gomoku post prints, less its final newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.points().map(|(_, stone)| match stone {
            None => " □  ",
            Some(Stone::Black) => " ●  ",
            Some(Stone::White) => " ○  ",
        });
        let rows = cells.chunks(self.size);
        write!(f, "{}", rows.into_iter().map(|row| row.format("")).format("\n"))
    }
}
