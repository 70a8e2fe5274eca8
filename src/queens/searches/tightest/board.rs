//! A board that is ready for the search.

use super::residual::Residual;
use super::table::Table;
use crate::cancel::Halt;
use crate::queens::stored_splits::shares::work_of_a_node;

/// A board, made ready for the search.
pub struct Tightest {
    pub residual: Residual,
    pub(super) table: Table,
}

impl Tightest {
    /// `None` if its table would be too large.
    pub fn new(residual: Residual) -> Result<Option<Self>, Halt> {
        Ok(Table::of(&residual)?.map(|table| Self { residual, table }))
    }

    pub(super) fn height(&self) -> usize {
        self.residual.height
    }

    pub(super) fn work_of_a_node(&self) -> usize {
        work_of_a_node(self.table.root.len())
    }
}
