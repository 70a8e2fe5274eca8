//! Local search: a random greedy start, and then swaps to place the last few queens. The method is
//! Sosič and Gu's: <https://doi.org/10.1109/69.317698>.
//!
//! No queen is ever attacked, so the puzzle's bit sets are all the bookkeeping there is. What
//! remains to be placed is a list of holes: an empty row paired with an empty column.

use std::collections::VecDeque;

use crate::cancel::{CancelToken, Halt, try_collect};
use crate::memory::try_push;
use crate::queens::board::puzzle::Puzzle;
use crate::queens::board::square::Square;
use crate::random::Random;

/// The work of trying one square, and of one swap.
const WORK_OF_A_TRY: usize = 4;
const WORK_OF_A_SWAP: usize = 24;

// **These decide the answers on empty boards, which users store. Never change one.**

/// The columns that the greedy start tries in a row before it leaves that row empty.
const GREEDY_TRIES: usize = 64;
/// For each free row, the swaps that may pass without filling a hole before an attempt gives up.
const PATIENCE: usize = 16;
/// A small board gets fresh attempts until they have had about this many rows between them.
const SMALL_BOARD_ROWS: usize = 128;

/// Completes the puzzle, or gives up and leaves it as it was. More `effort` gives up later.
pub fn fill(
    puzzle: &mut Puzzle,
    effort: usize,
    random: &mut Random,
    cancel: &mut CancelToken,
) -> Result<bool, Halt> {
    let rows = try_collect(puzzle.free_rows().map(|row| row as u32), cancel)?;
    for _ in 0..=SMALL_BOARD_ROWS / (rows.len() + 1) {
        if attempt(puzzle, &rows, effort, random, cancel)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn attempt(
    puzzle: &mut Puzzle,
    rows: &[u32],
    effort: usize,
    random: &mut Random,
    cancel: &mut CancelToken,
) -> Result<bool, Halt> {
    let mut holes = place_greedily(puzzle, rows, random, cancel)?;
    let patience = (PATIENCE * rows.len()).saturating_mul(effort);
    let mut idle = 0;
    while !holes.is_empty() && idle < patience {
        cancel.poll(WORK_OF_A_SWAP)?;
        let slot = random.below(holes.len());
        let other_row = rows[random.below(rows.len())] as usize;
        let remaining = if puzzle.try_place(holes[slot]) {
            None
        } else if puzzle.queen(other_row).is_some() {
            swap(puzzle, holes[slot], other_row)
        } else {
            let other = random.below(holes.len());
            let (row, col) = holes[slot];
            Some((row, std::mem::replace(&mut holes[other].1, col)))
        };
        if let Some(hole) = remaining {
            holes[slot] = hole;
            idle += 1;
        } else {
            holes.swap_remove(slot);
            idle = 0;
        }
    }
    if !holes.is_empty() {
        for &row in rows {
            cancel.poll(1)?;
            if puzzle.queen(row as usize).is_some() {
                puzzle.lift(row as usize);
            }
        }
    }
    Ok(holes.is_empty())
}

/// Gives each row the first open column of a shuffled queue, and gives back the holes.
///
/// A refused column goes to the back. That is as good as a random draw, without its cache miss.
fn place_greedily(
    puzzle: &mut Puzzle,
    rows: &[u32],
    random: &mut Random,
    cancel: &mut CancelToken,
) -> Result<Vec<Square>, Halt> {
    cancel.poll(puzzle.height())?;
    let mut cols = try_collect(puzzle.free_cols().map(|col| col as u32), cancel)?;
    for last in 1..cols.len() {
        cancel.poll(1)?;
        cols.swap(last, random.below(last + 1));
    }
    let mut queue = VecDeque::from(cols);
    let mut empty_rows = Vec::new();
    'rows: for &row in rows {
        for _ in 0..GREEDY_TRIES.min(queue.len()) {
            cancel.poll(WORK_OF_A_TRY)?;
            match queue.pop_front() {
                Some(col) if !puzzle.try_place((row as usize, col as usize)) => {
                    queue.push_back(col)
                }
                _ => continue 'rows,
            }
        }
        try_push(&mut empty_rows, row as usize)?;
    }
    try_collect(empty_rows.into_iter().zip(queue).map(|(row, col)| (row, col as usize)), cancel)
}

/// Exchanges the columns of a hole and a queen, unless that would cost a queen.
/// Gives the hole that remains: moving it about is how the search leaves a dead end.
fn swap(puzzle: &mut Puzzle, (row, col): Square, other_row: usize) -> Option<Square> {
    let other_col = puzzle.lift(other_row);
    match (puzzle.try_place((row, other_col)), puzzle.try_place((other_row, col))) {
        (true, true) => None,
        (true, false) => Some((other_row, col)),
        (false, true) => Some((row, other_col)),
        (false, false) => {
            puzzle.place((other_row, other_col));
            Some((row, col))
        }
    }
}
