//! How much the bound spends on each of its methods. These were tuned on the first solutions of
//! empty boards from 30 to 73. All work is in [steps of the kernel](crate::queens::searches::work).

use std::ops::RangeInclusive;

/// The work without a solution after which a listing switches the bound on.
pub const PATIENCE: usize = 1 << 18;
/// The work of entering a node: placing its queen, and trying an ancestor's weights on it.
pub const WORK_OF_A_NODE: u64 = 400;

/// At first, the kernel takes over from the bound when this many rows are left.
pub const FIRST_KERNEL_ROWS: usize = 15;
/// That number of rows then moves, so as to keep the mean work of a kernel call within this range.
pub const KERNEL_WORK: RangeInclusive<usize> = 400..=3200;
/// The number of kernel calls over which that mean is taken.
pub const CALLS_TO_JUDGE: usize = 32;

/// A node's weights are improved again whenever this much work has been done below it.
pub const WORK_BETWEEN_WEIGHINGS: u64 = 14_400;
/// The rounds of Sinkhorn scaling in such a later weighing.
pub const ROUNDS_ON_RETURN: usize = 3;
/// A node is weighed as soon as it is entered, if recent subtrees at its depth took this much work.
pub const WORK_OF_A_COSTLY_SUBTREE: u64 = 22_000;
/// The rounds of Sinkhorn scaling in such a first weighing.
pub const ROUNDS_ON_ENTRY: usize = 6;
/// The number of weighings that try to refute a whole board.
pub const WEIGHINGS_OF_A_BOARD: usize = 32;

/// The share of the work below a node that it may spend on quick cases, and the work of failed
/// tries that halves this share. Quick cases are what settles the sizes 40, 46 and 50.
pub const RATE_OF_CASES: (f64, u64) = (0.075, 1_000_000);
/// Those two numbers for branching, which is what settles the sizes 42, 48, 58, 59, 62 and 64.
pub const RATE_OF_BRANCHING: (f64, u64) = (0.32, 20_000_000);
/// Failed tries divide either share by at most this.
pub const MAX_FALL_OF_A_RATE: u64 = 16;
/// The fewest and the most rounds of Sinkhorn scaling in one try of a node's quick cases.
pub const ROUNDS_OF_CASES: [usize; 2] = [60, 1000];
/// Branching is tried only if it can afford this many cases: the whole, and its two halves.
pub const MIN_BRANCHES: u64 = 3;

/// The quick cases of a node take turns, each of this many rounds.
pub const ROUNDS_IN_A_TURN: usize = 32;
/// A node's only case is split after this many rounds, which show where to split it.
pub const ROUNDS_TO_COUNT: usize = 4;
/// One of several cases is split once it has survived this many rounds for each of the others.
pub const ROUNDS_BEFORE_A_SPLIT: usize = 256;
