//! A board that is ready for the search.

use super::residual::Residual;
use super::table::Table;
use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::stored_splits::shares::work_of_a_node;

/// The work of entering an open square in the table, and of filling one plane of its masks.
const WORK_OF_A_SQUARE: usize = 64;
const WORK_OF_A_PLANE: usize = 8;

/// A board, made ready for the search.
pub struct Tightest {
    pub residual: Residual,
    pub(super) table: Table,
}

impl Tightest {
    /// The open squares of a `puzzle` on these free rows and columns, without those left of
    /// `first_col` in the top row. `None` if they are too many for a table.
    pub fn of(
        puzzle: &Puzzle,
        lines: [&[usize]; 2],
        first_col: usize,
        cancel: &mut CancelToken,
    ) -> Result<Option<Self>, Halt> {
        let Some(residual) = Residual::of(puzzle, lines, first_col, cancel)? else {
            return Ok(None);
        };
        let Some(table) = Table::of(&residual)? else { return Ok(None) };
        cancel.poll(
            WORK_OF_A_SQUARE * residual.squares.len() + WORK_OF_A_PLANE * table.masks.len(),
        )?;
        Ok(Some(Self { residual, table }))
    }

    pub(super) fn height(&self) -> usize {
        self.residual.height
    }

    pub(super) fn work_of_a_node(&self) -> usize {
        work_of_a_node(self.table.root.len())
    }
}
