//! The items and the options of the exact-cover problem: lines, and the open squares on them.

use rustc_hash::FxHashMap;

use crate::cancel::{CancelToken, Halt, try_collect};
use crate::memory::{try_push, try_zeroed};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::square::Square;
use crate::queens::board::square::lines_through;

/// The first search requires the rows and columns that have at most this many open squares.
pub const FIRST_TIGHTNESS: usize = 64;

/// Indices into a square's lines.
pub(super) const ROW: usize = 0;
pub(super) const COL: usize = 1;

pub struct Cover {
    /// The lines numbered below this are required: the rows first, then the columns.
    pub(super) required: usize,
    pub(super) required_rows: usize,
    /// Whether every free row is required, so that nothing is left out.
    pub(super) is_whole: bool,
    /// Each square's row, column and two diagonals, as line numbers.
    pub(super) lines_of: Vec<[u32; 4]>,
    squares: Vec<[u32; 2]>,
    /// Every line's squares, end to end, and where each line's begin.
    members: Vec<u32>,
    starts: Vec<u32>,
}

impl Cover {
    /// Requires the rows and columns that have at most `tightness` open squares, as long as those
    /// are at most `max_squares` in all.
    pub fn of_tight_lines(
        puzzle: &Puzzle,
        tightness: usize,
        max_squares: usize,
        cancel: &mut CancelToken,
    ) -> Result<Self, Halt> {
        let rows = try_collect(puzzle.free_rows().map(|row| row as u32), cancel)?;
        let cols = try_collect(puzzle.free_cols().map(|col| col as u32), cancel)?;
        cancel.poll(puzzle.height())?;
        let mut numbers = LineNumbers::default();
        let mut squares = Vec::new();
        let mut required_rows = 0;
        for (kind, lines, crossings) in [(ROW, &rows, &cols), (COL, &cols, &rows)] {
            required_rows = numbers.0.len();
            if kind == COL && cols.len() > rows.len() {
                // Queens of a prefix may stand off the board, and leave columns to spare.
                break;
            }
            // With every row required, the squares are all there and each column needs one.
            let all_rows = required_rows == rows.len();
            for &line in lines {
                let along =
                    crossings.iter().map(|&at| if kind == ROW { [line, at] } else { [at, line] });
                let mut scanned = 0;
                let open = along
                    .inspect(|_| scanned += 1)
                    .filter(|&[row, col]| puzzle.is_open((row as usize, col as usize)))
                    .take(if all_rows { 0 } else { tightness.saturating_add(1) });
                let mut open = try_collect(open, cancel)?;
                cancel.poll(scanned)?;
                if open.len() <= tightness && squares.len() + open.len() <= max_squares {
                    open.retain(|&[row, _]| !numbers.0.contains_key(&(ROW, row)));
                    numbers.number(kind, line)?;
                    squares.try_reserve(open.len())?;
                    squares.extend(open);
                }
            }
        }
        let required = numbers.0.len();
        let mut lines_of = Vec::new();
        for &square in &squares {
            cancel.poll(4)?;
            let mut lines = lines_through(square);
            for (kind, line) in lines.iter_mut().enumerate() {
                *line = numbers.number(kind, *line)?;
            }
            try_push(&mut lines_of, lines)?;
        }
        let (members, starts) = invert(&lines_of, numbers.0.len(), cancel)?;
        let is_whole = required_rows == rows.len();
        Ok(Self { required, required_rows, is_whole, lines_of, squares, members, starts })
    }

    pub(super) fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The squares on a line.
    #[inline]
    pub(super) fn members(&self, line: usize) -> &[u32] {
        &self.members[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// Where a square is on the board.
    pub(super) fn position(&self, square: u32) -> Square {
        self.squares[square as usize].map(|at| at as usize).into()
    }
}

/// Numbers the lines in the order in which they are met.
#[derive(Default)]
struct LineNumbers(FxHashMap<(usize, u32), u32>);

impl LineNumbers {
    fn number(&mut self, kind: usize, line: u32) -> Result<u32, Halt> {
        self.0.try_reserve(1)?;
        let next = self.0.len() as u32;
        Ok(*self.0.entry((kind, line)).or_insert(next))
    }
}

/// Each line's squares from each square's lines, by a counting sort.
fn invert(
    lines_of: &[[u32; 4]],
    lines: usize,
    cancel: &mut CancelToken,
) -> Result<(Vec<u32>, Vec<u32>), Halt> {
    let mut starts = try_zeroed(lines + 1)?;
    for &line in lines_of.as_flattened() {
        starts[line as usize] += 1;
    }
    for line in 0..lines {
        starts[line + 1] += starts[line];
    }
    let mut members = try_zeroed(4 * lines_of.len())?;
    for (slot, &line) in lines_of.as_flattened().iter().enumerate() {
        cancel.poll(1)?;
        starts[line as usize] -= 1;
        members[starts[line as usize] as usize] = (slot / 4) as u32;
    }
    Ok((members, starts))
}
