//! Every constant by which the search prunes, reduces or orders. Change one only on a match.

/// Depths are in quarters of a ply.
pub const ONE_PLY: i32 = 4;

/// The aspiration window reaches this far to each side of the last score, from this iteration on.
pub const ASPIRATION_MARGIN: i32 = 40;
pub const MIN_ASPIRATION_PLIES: i32 = 4;

/// With this few empty points, all are candidates. Otherwise only those that build or block.
pub const FEW_POINTS: usize = 40;

/// The most fours that the quiescence search tries at one leaf.
pub const QUIESCENCE_NODES: u64 = 64;

/// Internal iterative reduction: from this depth, a node with no hash move loses a ply.
pub const MIN_IIR_DEPTH: i32 = 4 * ONE_PLY;

/// Nearer to the leaves than this, a four with no second threat is left to the quiescence search.
pub const MIN_DEPTH_FOR_BARE_FOURS: i32 = 3 * ONE_PLY;

/// The block of a three is extended, and a bare four reduced further than other late moves.
pub const BLOCK_EXTENSION: i32 = ONE_PLY / 2;
pub const BARE_FOUR_REDUCTION: i32 = ONE_PLY;

/// The history heuristic: the bound on an entry, and what it is divided by to add to a priority.
pub const MAX_HISTORY: i32 = 1024;
pub const HISTORY_DIVISOR: i32 = 16;

/// What a move gains for a beta cutoff, or loses for failing to make one.
pub fn history_bonus(depth: i32, is_cutoff: bool) -> i32 {
    4 * if is_cutoff { depth } else { -depth / 2 }.clamp(-100, 100)
}

/// Reverse futility pruning: a node whose static value is this far above beta is not searched.
pub fn reverse_futility_margin(depth: i32, is_improving: bool) -> i32 {
    11 * (depth - i32::from(is_improving) * ONE_PLY / 2)
}

/// Razoring: a node whose static value is this far below alpha gets only a search by fours (VCF).
pub fn razor_margin(depth: i32) -> i32 {
    35 + 20 * depth
}

/// Move-count pruning: only this many moves are tried, unless they all lose.
pub fn move_count_limit(depth: i32, is_improving: bool) -> usize {
    (2 + depth / ONE_PLY + i32::from(is_improving) * depth / 8) as usize
}

/// Late-move reductions: how much less deeply the move with this `index` is searched at first.
pub fn late_move_reduction(depth: i32, index: usize, is_pv: bool) -> i32 {
    let log = |number: i32| (number * number).ilog2() as i32;
    log((depth / ONE_PLY).max(1)) * log(index as i32 + 1) / 4 - i32::from(is_pv) * ONE_PLY
}
