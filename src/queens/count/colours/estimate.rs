//! How long a count by colours will take, from seeded random descents, as Knuth estimates a tree.

use super::block::Block;
use super::board::{Board, EVEN, ODD, Set};
use crate::bits::ones;
use crate::random::Random;

/// The number of random descents.
const DESCENTS: u32 = 256;

// The work for each entry of a tally and for each node of a list, fitted to random boards from 15
// to 24.
const PER_ENTRY: f64 = 5.0;
const PER_NODE: f64 = 0.85;

/// The work of so many `blocks`.
pub fn work<'a>(blocks: u64, block: impl Fn(u64) -> Block<'a>) -> f64 {
    let (mut random, mut total) = (Random::new(0), 0.0);
    for _ in (0..DESCENTS).filter(|_| blocks > 0) {
        let job = (random.below(1 << 20) as u64 * blocks) >> 20;
        let Block { board, rows, even_cols, odd_cols, .. } = block(job);
        let cells = (rows[EVEN].len() * rows[ODD].len()) as f64;
        let white = rows.map(|sets| sets[random.below(sets.len())]);
        let black = [EVEN, ODD].map(|parity| white[parity] ^ board.all(parity));
        let nodes = descend(board, EVEN, white, even_cols, &mut random)
            + descend(board, ODD, black, even_cols ^ board.all(EVEN), &mut random);
        total += cells * (PER_ENTRY * odd_cols.len() as f64 + PER_NODE * nodes);
    }
    total * blocks as f64 / f64::from(DESCENTS)
}

/// The nodes in one cell's lists, for the colour whose group is on the rows of this `parity`.
fn descend(
    board: &Board,
    parity: usize,
    rows: [Set; 2],
    even_cols: Set,
    random: &mut Random,
) -> f64 {
    let (mut width, mut nodes, mut taken) = (1.0, 0.0, 0);
    let parts = [(parity, EVEN, even_cols, 0), (1 - parity, ODD, board.all(ODD), 2)];
    for (row_parity, col_parity, mut cols, last_rows) in parts {
        let quadrant = &board.quadrants[row_parity][col_parity];
        let depth = (rows[row_parity].count_ones() as usize).saturating_sub(last_rows);
        for row in quadrant.in_order(rows[row_parity]).take(depth).map(|row| quadrant.rows[row]) {
            let safe = row.safe(taken) & cols;
            let choice = random.below(safe.count_ones() as usize);
            let Some(col) = ones(safe.into()).nth(choice) else { return nodes };
            (cols, taken) = (cols ^ 1 << col, taken | row.diagonals_at(col));
            width *= f64::from(safe.count_ones());
            nodes += if col_parity == ODD { width } else { 0.0 };
        }
    }
    nodes
}
