//! The classical explicit solution: two staircases of knight's moves.

use crate::cancel::{CancelToken, Halt};
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::symmetry::Symmetry;

/// Completes the puzzle with a rotation or reflection of the staircases, if one fits it.
pub fn fill(puzzle: &mut Puzzle, cancel: &mut CancelToken) -> Result<bool, Halt> {
    let size = puzzle.height();
    if matches!(size, 2 | 3) {
        return Ok(false);
    }
    'images: for symmetry in Symmetry::all() {
        let queens = staircases(size).enumerate().map(|square| symmetry.apply(square, size));
        for (row, col) in queens.clone() {
            cancel.poll(1)?;
            if !puzzle.queen(row).map_or_else(|| puzzle.is_open((row, col)), |fixed| fixed == col) {
                continue 'images;
            }
        }
        for square in queens {
            cancel.poll(1)?;
            puzzle.place(square);
        }
        return Ok(true);
    }
    Ok(false)
}

/// The odd columns, then the even ones.
fn staircases(size: usize) -> impl Iterator<Item = usize> + Clone {
    // For two sizes in six the staircases share a diagonal, unless a few steps are moved.
    let (first_odd, between, first_even, last): (_, &[usize], _, &[usize]) = match size % 6 {
        2 => (1, &[2, 0], 6, &[4]),
        3 => (3, &[1], 4, &[0, 2]),
        _ => (1, &[], 0, &[]),
    };
    let stairs = |first| (first..size).step_by(2);
    stairs(first_odd)
        .chain(between.iter().copied())
        .chain(stairs(first_even))
        .chain(last.iter().copied())
}
