//! Hall's condition: any `k` rows or columns must have at least `k` crossing lines between them.
//!
//! Backtracking needs exponential time to see that 20 rows cannot share 19 columns. A bipartite
//! matching sees it at once.

use std::ops::Range;

use super::lines::{COL, Cover, ROW};
use crate::cancel::{CancelToken, Halt};
use crate::memory::{try_filled, try_push};

const NONE: usize = usize::MAX;

/// Whether the required rows, or columns, cannot each have their own line of some other kind.
pub fn refutes(cover: &Cover, cancel: &mut CancelToken) -> Result<bool, Halt> {
    let sides = [(ROW, 0..cover.required_rows), (COL, cover.required_rows..cover.required)];
    for (own_kind, lines) in sides {
        for kind in (0..4).filter(|&kind| kind != own_kind) {
            if !can_match(cover, lines.clone(), kind, cancel)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Matches one line after another, by breadth-first search for an augmenting path.
fn can_match(
    cover: &Cover,
    lines: Range<usize>,
    kind: usize,
    cancel: &mut CancelToken,
) -> Result<bool, Halt> {
    let mut partner = try_filled(NONE, cover.line_count())?;
    // For each crossing line: the search that last reached it, and from which line.
    let mut reached = try_filled((NONE, NONE), cover.line_count())?;
    for root in lines {
        let mut queue = vec![root];
        let mut visited = 0;
        let mut end = 'search: loop {
            let Some(&line) = queue.get(visited) else { return Ok(false) };
            visited += 1;
            cancel.poll(cover.members(line).len())?;
            for &square in cover.members(line) {
                let crossing = cover.lines_of[square as usize][kind] as usize;
                if reached[crossing].0 != root {
                    reached[crossing] = (root, line);
                    if partner[crossing] == NONE {
                        break 'search crossing;
                    }
                    try_push(&mut queue, partner[crossing])?;
                }
            }
        };
        while end != NONE {
            let line = reached[end].1;
            partner[end] = line;
            end = std::mem::replace(&mut partner[line], end);
        }
    }
    Ok(true)
}
