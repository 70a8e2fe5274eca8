//! Runs: unbroken lines of equal stones.

use std::convert::Infallible;

use super::{Rule, Stone};

/// The run along one of the four lines through a cell.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The cells just before and just after it.
    pub ends: [usize; 2],
    pub len: usize,
}

impl Run {
    /// The run that goes through a cell, or would if the cell belonged to it.
    #[inline]
    pub fn through(index: usize, step: isize, belongs: impl Fn(usize) -> bool) -> Self {
        let Ok(run) = Self::try_through(index, step, |other| Ok::<_, Infallible>(belongs(other)));
        run
    }

    /// [`through`](Self::through), where looking at a cell may fail.
    #[inline(always)]
    fn try_through<E>(
        index: usize,
        step: isize,
        mut belongs: impl FnMut(usize) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let (mut before, mut after) =
            (index.wrapping_add_signed(-step), index.wrapping_add_signed(step));
        let mut len = 1;
        while belongs(before)? {
            (before, len) = (before.wrapping_add_signed(-step), len + 1);
        }
        while belongs(after)? {
            (after, len) = (after.wrapping_add_signed(step), len + 1);
        }
        Ok(Self { ends: [before, after], len })
    }
}

/// Whether the cell at `centre` is part of a winning run, on a grid that is not a `Board`.
///
/// `is_own` says whether a cell holds the player's mark, and is asked only about cells within the
/// grid's `shape`. It cannot tell colours apart, so the `rule` must be standard or freestyle.
#[inline(always)]
pub fn is_in_winning_run<E>(
    centre: [usize; 2],
    shape: [usize; 2],
    max_count: usize,
    rule: Rule,
    mut is_own: impl FnMut([usize; 2]) -> Result<bool, E>,
) -> Result<bool, E> {
    if !is_own(centre)? {
        return Ok(false);
    }
    for direction in [[0, 1], [1, 0], [1, 1], [1, -1_isize]] {
        // The run's indices are distances from the centre, and wrap round to be negative.
        let run = Run::try_through(
            0,
            1,
            #[inline(always)]
            |distance| {
                let along = |axis: usize| {
                    centre[axis].wrapping_add_signed(direction[axis] * distance as isize)
                };
                let cell = [along(0), along(1)];
                // Once a run is known to be too long, its exact length makes no difference.
                let is_near = (distance as isize).unsigned_abs() <= max_count;
                Ok((is_near & (cell[0] < shape[0]) & (cell[1] < shape[1])) && is_own(cell)?)
            },
        )?;
        if run.len >= max_count && rule.accepts(Stone::Black, run.len == max_count, false) {
            return Ok(true);
        }
    }
    Ok(false)
}
