//! The residual board: the open squares that are left of a puzzle, however far apart they lie.
//! Lines are numbered afresh: first the free rows, then the free columns, and then the diagonals.

use rustc_hash::FxHashMap;

use crate::cancel::{CancelToken, Halt};
use crate::memory::{try_filled, try_push};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::square::{Queen, lines_through};

/// The most open squares. This many can be numbered in 16 bits.
const MAX_SQUARES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct OpenSquare {
    pub at: Queen,
    /// The numbers of its row, its column and its diagonals.
    pub lines: [u32; 4],
}

pub struct Residual {
    /// The open squares, row by row from the top, and in each row from the left.
    pub squares: Vec<OpenSquare>,
    /// The queens that have been placed because their row or column had only one open square.
    pub forced: Vec<Queen>,
    /// The lines that need a queen: the free rows and then, unless there are more of them, the free
    /// columns.
    pub required: Vec<u32>,
    /// The number of rows that need a queen.
    pub height: usize,
    pub line_count: usize,
}

impl Residual {
    /// The open squares of the free `rows` and `cols`, without those left of `first_col` in the top
    /// row. `None` if there are more than [`MAX_SQUARES`].
    pub fn of(
        puzzle: &Puzzle,
        [rows, cols]: [&[usize]; 2],
        first_col: usize,
        cancel: &mut CancelToken,
    ) -> Result<Option<Self>, Halt> {
        let (mut squares, mut diagonals) = (Vec::new(), FxHashMap::default());
        for (row_line, &row) in rows.iter().enumerate() {
            cancel.poll(cols.len())?;
            let mut window = (usize::MAX, 0);
            for (col_line, &col) in (rows.len()..).zip(cols) {
                if window.0 != col / 64 {
                    window = (col / 64, puzzle.open_window((row, col / 64 * 64)));
                }
                if window.1 >> (col % 64) & 1 == 0 || (row_line == 0 && col < first_col) {
                    continue;
                }
                if squares.len() == MAX_SQUARES {
                    return Ok(None);
                }
                diagonals.try_reserve(2)?;
                let at = [row as u32, col as u32];
                let [rising, falling] = [2, 3].map(|kind| {
                    let next = (rows.len() + cols.len() + diagonals.len()) as u32;
                    *diagonals.entry((kind as u32, lines_through(at)[kind])).or_insert(next)
                });
                let lines = [row_line as u32, col_line as u32, rising, falling];
                try_push(&mut squares, OpenSquare { at, lines })?;
            }
        }
        if rows.len() > MAX_SQUARES {
            return Ok(None);
        }
        // The caller's own queens may stand off the board, and then there are more free columns
        // than rows.
        let required = rows.len() + if cols.len() == rows.len() { cols.len() } else { 0 };
        let mut residual = Self {
            squares,
            forced: Vec::new(),
            required: (0..required as u32).collect(),
            height: rows.len(),
            line_count: rows.len() + cols.len() + diagonals.len(),
        };
        while residual.place_forced_queens(cancel)? {}
        Ok(Some(residual))
    }

    /// The number of squares on each line.
    pub fn lengths(&self) -> Result<Vec<u32>, Halt> {
        let mut lengths = try_filled(0, self.line_count)?;
        for line in self.squares.iter().flat_map(|square| square.lines) {
            lengths[line as usize] += 1;
        }
        Ok(lengths)
    }

    /// Fills the required lines that have one square, and says whether there were any.
    fn place_forced_queens(&mut self, cancel: &mut CancelToken) -> Result<bool, Halt> {
        cancel.poll(self.squares.len() + self.line_count)?;
        let (lengths, before) = (self.lengths()?, self.height);
        let kinds = if self.required.len() > self.height { 2 } else { 1 };
        let mut taken = try_filled(false, self.line_count)?;
        let is_open = |square: &OpenSquare, taken: &[bool]| {
            square.lines.iter().all(|&line| !taken[line as usize])
        };
        for square in &self.squares {
            let is_forced = square.lines[..kinds].iter().any(|&line| lengths[line as usize] == 1);
            if is_forced && is_open(square, &taken) {
                square.lines.iter().for_each(|&line| taken[line as usize] = true);
                try_push(&mut self.forced, square.at)?;
                self.height -= 1;
            }
        }
        self.squares.retain(|square| is_open(square, &taken));
        self.required.retain(|&line| !taken[line as usize]);
        Ok(self.height < before)
    }
}
