//! Every constant by which the search prunes, reduces or orders. Change one only if the change wins
//! a match.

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

/// A four with no second threat is reduced this much further than other late moves.
pub const BARE_FOUR_REDUCTION: i32 = 7;

/// The history heuristic: the bound on an entry, and what it is divided by to add to a priority.
pub const MAX_HISTORY: i32 = 1024;
pub const HISTORY_DIVISOR: i32 = 6;

/// What a move gains for a beta cutoff, or loses for failing to make one.
pub fn history_bonus(depth: i32, is_cutoff: bool) -> i32 {
    4 * if is_cutoff { depth } else { -depth / 2 }.clamp(-100, 100)
}

/// Reverse futility pruning: a node whose static value is this far above beta is not searched.
pub fn reverse_futility_margin(depth: i32, is_improving: bool) -> i32 {
    6 * (depth - ONE_PLY - i32::from(is_improving) * ONE_PLY / 2)
}

/// Razoring: a node whose static value is this far below alpha gets only a search by fours (VCF).
pub fn razor_margin(depth: i32) -> i32 {
    80 + 20 * depth
}

/// Move-count pruning: only this many moves are tried, unless they all lose.
pub fn move_count_limit(depth: i32, is_improving: bool) -> usize {
    (24 + depth * (5 + i32::from(is_improving))) as usize / 16
}

/// Late-move reductions: how much less deeply the move with this `index` is searched at first.
pub fn late_move_reduction(depth: i32, index: usize, is_pv: bool) -> i32 {
    const LESS_AT_A_PV_NODE: i32 = 7;

    let log = |number: i32| (number * number).ilog2() as i32;
    let reduction = log((depth / ONE_PLY).max(1)) * log(index as i32 + 1) * 7 / 16;
    reduction - i32::from(is_pv) * LESS_AT_A_PV_NODE
}

/// A further reduction, for a move whose priority is this far below the highest at its node.
pub fn priority_reduction(gap: i32) -> i32 {
    gap.max(0) / 53
}

/// Time management: no iteration is begun after this percentage of the usual time, plus the doubt.
pub const PERCENT_WITHOUT_DOUBT: i32 = 50;

/// Doubt fades with each iteration, and grows when the best move changes or its score falls.
pub fn doubt_after(doubt: i32, has_changed: bool, fall: i32) -> i32 {
    doubt * 2 / 3 + 80 * i32::from(has_changed) + fall.clamp(0, 80)
}

/// What a ranking may spend past its limits to score one move: under a millisecond.
pub const NODES_FOR_ONE_MOVE: u64 = 500;
