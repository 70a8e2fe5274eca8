//! Stones on a grid, and the lines that they make.

use std::fmt;

use itertools::iproduct;

use super::run::Run;
use super::{IllegalMove, InvalidSetup, Point, Rule, Stone};
use crate::memory::{OutOfMemory, try_filled, try_to_vec};

/// The longest side of a board.
pub const MAX_SIZE: usize = 1000;
/// The longest winning line that can be asked for.
pub const MAX_WINNING_LENGTH: usize = i32::MAX as usize;
/// An empty point, as the Gomoku post prints it.
pub const EMPTY_CELL: &str = " □  ";

/// The width of the frame round the grid: as far as [`Board::may_win`] looks.
const FRAME: usize = 2;

/// What the grid holds. A frame of edges ends every line, so that none can wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    Edge,
    Black,
    White,
}

impl From<Stone> for Cell {
    fn from(stone: Stone) -> Self {
        [Self::Black, Self::White][stone as usize]
    }
}

impl Cell {
    fn stone(self) -> Option<Stone> {
        match self {
            Self::Black => Some(Stone::Black),
            Self::White => Some(Stone::White),
            _ => None,
        }
    }
}

/// Stones on a square grid, with no notion of turns.
#[derive(Debug, PartialEq, Eq)]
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
        if !(1..=MAX_WINNING_LENGTH).contains(&max_count) {
            return Err(InvalidSetup::MaxCount(max_count));
        }
        if rule == Rule::Renju && max_count != 5 {
            return Err(InvalidSetup::RenjuMaxCount(max_count));
        }
        let mut cells = try_filled(Cell::Edge, (size + 2 * FRAME).pow(2))?;
        for row in cells.chunks_mut(size + 2 * FRAME).skip(FRAME).take(size) {
            row[FRAME..][..size].fill(Cell::Empty);
        }
        Ok(Self { size, max_count, rule, cells })
    }

    /// A copy, or an error if there is no memory for one. A tree search may keep millions.
    #[inline]
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { cells: try_to_vec(&self.cells)?, ..*self })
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
        let span = 1..self.size as i32 + 1;
        let points = iproduct!(span.clone(), span).map(|(y, x)| Point { x, y });
        points.map(|point| (point, self.cells[self.index_unchecked(point)].stone()))
    }

    /// Every stone and its point, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.points().filter_map(|(point, stone)| Some((point, stone?)))
    }

    /// Writes `empty`, `black` or `white` for each point, row by row. This is many times quicker
    /// than [`points`](Self::points).
    pub fn fill(&self, out: &mut [u8], [empty, black, white]: [u8; 3]) {
        let rows = self.cells.chunks(self.stride()).skip(FRAME);
        for (out, row) in out.chunks_mut(self.size).zip(rows) {
            for (out, &cell) in out.iter_mut().zip(&row[FRAME..]) {
                // Without a branch or a table, the compiler can do many cells at once.
                let if_it_is = |kind, byte| u8::from(cell == kind).wrapping_neg() & byte;
                *out = if_it_is(Cell::Empty, empty)
                    | if_it_is(Cell::Black, black)
                    | if_it_is(Cell::White, white);
            }
        }
    }

    /// Who has a winning line anywhere.
    pub fn winner(&self) -> Result<Option<Stone>, InvalidSetup> {
        let mut winner = None;
        for (index, cell) in self.cells.iter().enumerate() {
            let is_new = cell.stone().is_some() && cell.stone() != winner;
            if is_new && self.may_win(index) && self.winning_run(index).is_some() {
                if winner.is_some() {
                    return Err(InvalidSetup::TwoWinners);
                }
                winner = cell.stone();
            }
        }
        Ok(winner)
    }

    /// Puts a stone on an empty point.
    #[inline]
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), IllegalMove> {
        let index = self.index(point)?;
        if self.cells[index] != Cell::Empty {
            return Err(IllegalMove::Taken(point));
        }
        self.cells[index] = stone.into();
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
    #[inline(always)]
    pub fn check_win(&self, point: Point) -> Result<bool, IllegalMove> {
        let index = self.index(point)?;
        Ok(self.may_win(index) && self.winning_run(index).is_some())
    }

    /// The first winning line through a point, in the order and direction of [`Self::lines`].
    pub fn winning_line(&self, point: Point) -> Result<Option<Vec<Point>>, IllegalMove> {
        Ok(self.winning_run(self.index(point)?).map(|(step, run)| {
            let inside = self.ray(run.ends[0], step).take(run.len);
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

    /// Rules out most cells without the unpredictable branches of measuring their runs: a run of
    /// four or more has two stones straight to one side of any of its cells.
    #[inline(always)]
    fn may_win(&self, index: usize) -> bool {
        let stride = self.stride();
        let corner = index - FRAME * (stride + 1);
        let row = |row: usize| &self.cells[corner + row * stride..][..5];
        let rows = [row(0), row(1), row(2), row(3), row(4)];
        let same = |dx: isize, dy: isize| rows[(2 + dy) as usize][(2 + dx) as usize] == rows[2][2];
        let mut two_beside = false;
        for (dx, dy) in [(1, 0), (0, 1), (1, -1), (1, 1)] {
            two_beside |= same(dx, dy) & same(2 * dx, 2 * dy);
            two_beside |= same(-dx, -dy) & same(-2 * dx, -2 * dy);
        }
        two_beside || self.max_count < 4
    }

    /// The first and last point of every winning line on the board.
    pub(super) fn all_winning_lines(&self) -> impl Iterator<Item = [Point; 2]> {
        let starts = iproduct!(0..self.cells.len(), self.steps()).filter(|&(index, step)| {
            self.cells[index].stone().is_some()
                && self.cells[index.wrapping_add_signed(-step)] != self.cells[index]
        });
        starts.filter_map(|(index, step)| {
            let last = self.winning_run_along(index, step)?.ends[1].wrapping_add_signed(-step);
            Some([self.point(index), self.point(last)])
        })
    }

    /// The first winning run through a cell, and its direction.
    fn winning_run(&self, index: usize) -> Option<(isize, Run)> {
        self.steps().into_iter().find_map(|step| Some((step, self.winning_run_along(index, step)?)))
    }

    /// The run through a cell in one direction, if it wins.
    #[inline(always)]
    fn winning_run_along(&self, index: usize, step: isize) -> Option<Run> {
        let stone = self.cells[index].stone()?;
        let run = Run::through(index, step, |other| self.cells[other] == self.cells[index]);
        let enclosed = || run.ends.iter().all(|&end| self.cells[end] == stone.opponent().into());
        let wins = run.len >= self.max_count
            && self.rule.accepts(stone, run.len == self.max_count, enclosed());
        wins.then_some(run)
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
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
            Ok(self.index_unchecked(point))
        } else {
            Err(IllegalMove::OffBoard(point, self.size))
        }
    }

    #[inline]
    fn index_unchecked(&self, Point { x, y }: Point) -> usize {
        (y as usize + FRAME - 1) * self.stride() + x as usize + FRAME - 1
    }

    fn point(&self, index: usize) -> Point {
        let [x, y] =
            [index % self.stride(), index / self.stride()].map(|at| (at + 1 - FRAME) as i32);
        Point { x, y }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size + 2 * FRAME
    }
}

/// The drawing that the Gomoku post prints, less its final newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (point, stone) in self.points() {
            if point.x == 1 && point.y > 1 {
                f.write_str("\n")?;
            }
            f.write_str(stone.map_or(EMPTY_CELL, Stone::cell))?;
        }
        Ok(())
    }
}
