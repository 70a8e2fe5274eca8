//! A *group*: every peaceful placement on some rows and as many columns of a quadrant. Each
//! placement is a *member*.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::board::{Diagonals, MAX_SIDE, Quadrant, Row, Set};
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};

/// About the steps of the search for each member that it finds, on a large board.
pub const STEPS_PER_MEMBER: usize = 16;

/// Gives `visit` the diagonals of each member, joined to those that are `taken` at the start.
pub fn for_each_member(
    quadrant: &Quadrant,
    [rows, cols]: [Set; 2],
    taken: Diagonals,
    visit: &mut impl FnMut(Diagonals) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let rows: ArrayVec<Row, MAX_SIDE> =
        quadrant.in_order(rows).map(|row| quadrant.rows[row]).collect();
    extend(&rows, cols, taken, visit)
}

/// Sorts some sets of `rows` by the sizes of their groups, largest first. Groups that are searched
/// together should be about as large, or some lanes would stay empty.
pub fn by_size(
    quadrant: &Quadrant,
    rows: impl Iterator<Item = Set>,
    cols: Set,
    cancel: &mut CancelToken,
) -> Result<Vec<Set>, Halt> {
    let mut sized = Vec::from_iter(rows.map(|rows| (0_u32, rows)));
    for (size, rows) in &mut sized {
        for_each_member(quadrant, [*rows, cols], 0, &mut |_| {
            *size += 1;
            cancel.poll(STEPS_PER_MEMBER)
        })?;
    }
    Ok(sized.into_iter().sorted_unstable().rev().map(|(_, rows)| rows).collect())
}

fn extend(
    rows: &[Row],
    cols: Set,
    taken: Diagonals,
    visit: &mut impl FnMut(Diagonals) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let Some((row, rest)) = rows.split_first() else { return visit(taken) };
    ones((row.safe(taken) & cols).into())
        .try_for_each(|col| extend(rest, cols ^ 1 << col, taken | row.diagonals_at(col), visit))
}
