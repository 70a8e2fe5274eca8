//! Plain backtracking, for the tests to compare with.

use itertools::Itertools;

use crate::cancel::{CancelToken, Halt, run_to_the_end};
use crate::queens::board::puzzle::Puzzle;

/// The first `limit` solutions of a puzzle.
pub fn plain_solutions(puzzle: &Puzzle, limit: usize) -> Vec<Vec<u32>> {
    let open = |row| match puzzle.queen(row) {
        _ if puzzle.is_contradictory() => vec![],
        Some(col) => vec![col],
        None => puzzle.free_cols().filter(|&col| puzzle.is_open((row, col))).collect(),
    };
    let open = (0..puzzle.height()).map(open).collect_vec();
    run_to_the_end(|cancel| Ok(backtrack(&open, limit, cancel).0))
}

/// The first solutions on the `open` columns of each row, and whether they are all that there are.
pub fn backtrack(
    open: &[Vec<usize>],
    limit: usize,
    cancel: &mut CancelToken,
) -> (Vec<Vec<u32>>, bool) {
    // A row without a choice has no say in the order, so it is filled first and only once.
    let rows = open.iter().enumerate().sorted_by_key(|(_, cols)| cols.len() > 1).collect_vec();
    let lines = open.len() + open.iter().flatten().max().unwrap_or(&0);
    let (mut cols, mut taken, mut found) = (vec![0; open.len()], vec![[false; 3]; lines], vec![]);
    let mut keep = |solution: &[u32]| {
        found.push(solution.to_vec());
        if found.len() < limit { Ok(()) } else { Err(Halt::Cancelled) }
    };
    let is_finished =
        open.is_empty() || extend(&rows, &mut cols, &mut taken, &mut keep, cancel).is_ok();
    (found, is_finished)
}

fn extend(
    rows: &[(usize, &Vec<usize>)],
    cols: &mut [u32],
    taken: &mut [[bool; 3]],
    keep: &mut impl FnMut(&[u32]) -> Result<(), Halt>,
    cancel: &mut CancelToken,
) -> Result<(), Halt> {
    let Some((&(row, open), below)) = rows.split_first() else { return keep(cols) };
    for &col in open {
        let lines = [col, col + row, col + cols.len() - 1 - row];
        if !(0..3).fold(false, |attacked, kind| attacked | taken[lines[kind]][kind]) {
            cols[row] = col as u32;
            (0..3).for_each(|kind| taken[lines[kind]][kind] = true);
            extend(below, cols, taken, keep, cancel)?;
            (0..3).for_each(|kind| taken[lines[kind]][kind] = false);
        }
    }
    cancel.poll(open.len())
}
