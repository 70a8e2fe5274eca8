//! How much work the kernel would have with a board, so that it can be compared with other
//! searches, and with itself on the board turned.

use super::lane_bits;
use crate::bits::ones;
use crate::queens::board::rows::Rows;
use crate::queens::searches::density::is_tight;
use crate::random::Random;

/// With up to this many free rows, the kernel is done before the tightest-line search has made its
/// table.
pub const MAX_ROWS_FOR_A_SURE_WIN: usize = 10;
/// With up to this much work, the kernel is done before another search could be estimated.
pub const MAX_WORK_FOR_A_SURE_WIN: f64 = 3e5;
/// The number of nodes at each depth from which the work is estimated.
const SAMPLE_WIDTH: usize = 64;

/// About the kernel's work in counting some `rows`. It is 0 where the kernel is sure to be the
/// quickest search, and infinite where it must not be chosen.
///
/// The kernel must not get a board with a tight line. It would win only if that line were near the
/// top, and the time must not depend on which way up the board is. A tight top row does not count,
/// since a `SolutionList` makes its counts by narrowing that row.
pub fn work_for_choosing(rows: &Rows) -> f64 {
    if rows.rows.len() <= MAX_ROWS_FOR_A_SURE_WIN {
        0.0
    } else if is_tight(rows.least_length(), rows.rows.len()) {
        f64::INFINITY
    } else {
        sampled_work(rows)
    }
}

/// About the work of searching some `rows` from the top.
pub(super) fn sampled_work(rows: &Rows) -> f64 {
    // The wider its lanes are, the fewer nodes a vector holds.
    let work_of_a_try = match lane_bits(rows) {
        ..=16 => 0.5,
        17..=32 => 0.75,
        _ => 1.5,
    };
    sampled_tries(rows) * work_of_a_try
}

/// About how many squares plain backtracking would try, from a sample of the nodes at each depth.
fn sampled_tries(rows: &Rows) -> f64 {
    let (mut sample, mut weight, mut steps) = (vec![rows.root()], 1.0, 0.0);
    let mut random = Random::new(0);
    for depth in 0..rows.rows.len() - 1 {
        let tries: u32 = sample.iter().map(|node| node.untried.count_ones()).sum();
        let stride = (tries as usize).div_ceil(SAMPLE_WIDTH).max(1);
        let moves = sample.iter().flat_map(|&node| ones(node.untried).map(move |col| (node, col)));
        let moves = moves.skip(random.below(stride)).step_by(stride);
        sample = moves.map(|(node, col)| rows.child(node, depth, col as u32)).collect();
        steps += weight * f64::from(tries);
        weight *= stride as f64;
    }
    steps
}
