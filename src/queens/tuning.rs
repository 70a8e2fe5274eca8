//! The constants by which the queens' searches share out their work, and the boards that they were
//! set on, with AVX2. Those of one numerical method, such as Sinkhorn scaling, stand beside it.
//!
//! *Work* has one unit: a step of the kernel, in which one lane tries one square. That is about a
//! nanosecond.

/// Sorting a solution and writing it out.
pub const WORK_OF_A_SOLUTION: usize = 32;

/// **These define the jobs of stored checkpoints. Never change one.**
pub mod stored {
    /// Enough jobs to balance threads and move a progress bar, where they are not too small.
    pub const USUAL_JOBS: f64 = 2048.0;

    /// Split 1. On smaller boards, the edge classes cost more to set up than they save.
    pub const MIN_SIZE_FOR_EDGES: usize = 13;
    /// Up to this many free rows, a count is too quick to be worth estimating.
    pub const MAX_ROWS_UNSPLIT: usize = 11;
    pub const SUBTREE_DESCENTS: u32 = 64;
    /// The nodes in a job: more than its set-up costs, and less than hurts to lose.
    pub const JOB_NODES: [f64; 2] = [(1 << 20) as f64, (1 << 30) as f64];
    /// A node of a board that is wider than a word counts as this many.
    pub const GENERAL_PATH_COST: f64 = 256.0;

    /// Splits 2 and 4: the most left quadrants in a tile, and the most right ones. Large tiles make
    /// fewer quadrants, and small ones keep a job under a few seconds.
    pub fn join_tile_side(size: usize) -> usize {
        match size {
            17 | 19 => 36,
            ..=21 => 16,
            22 | 23 => 8,
            25 => 4,
            24 | 27 => 2,
            _ => 1,
        }
    }

    /// Split 5: the most sets of rows on a side of a block. A larger tile shares more of its
    /// searches. It is held down by the memory of its tallies, and by the ten seconds of a job.
    pub fn colour_tile_side(size: usize) -> usize {
        match size {
            ..=23 => 256,
            24 | 25 => 160,
            26 | 27 => 128,
            28 => 64,
            29 => 40,
            30 => 24,
            31 => 12,
            _ => 8,
        }
    }

    /// A colour that has a `surplus` of queens is far slower to search. So a block has this many
    /// times fewer of its groups.
    pub fn colour_tile_divisor(size: usize, surplus: usize) -> usize {
        match (size, surplus) {
            (..=25, _) | (_, ..=2) => 1,
            (_, 3..=5) => 2,
            _ => 4,
        }
    }

    /// Split 6: the least nodes of a share at any depth where it is halved.
    pub const SHARE_WIDTH: usize = 64;
    /// The work in a job: far more than going down to its share, and less than hurts to lose.
    pub const SHARE_WORK: [f64; 2] = [(1 << 22) as f64, (1 << 30) as f64];
    pub const MAX_HALVINGS: u32 = 60;

    /// Placing a queen, in a board of so many `planes`.
    pub fn work_of_a_tightest_node(planes: usize) -> usize {
        10 + 2 * planes
    }
}

/// Set on the boards of the `constrained` and `lopsided` benchmarks.
pub mod choice {
    use std::ops::RangeInclusive;

    /// The largest keeps 25 MB at its peak. The next would need six times that, and a wider word.
    pub const SIZES_FOR_SYMMETRY: RangeInclusive<usize> = 4..=16;
    /// Empty boards. Smaller ones take milliseconds on the kernel. Joins are twice as quick as
    /// colours at 16, and a little quicker at 17.
    pub const SIZES_FOR_JOINS: RangeInclusive<usize> = 16..=17;
    /// The kernel is done with so few rows before the tightest line has set up its table.
    pub const MAX_ROWS_FOR_THE_KERNEL: usize = 10;
    /// The same goes for so little work.
    pub const MAX_WORK_WITHOUT_A_CHOICE: f64 = 3e5;
    /// With fewer rows, the tightest line exhausts a dead prefix about as soon as the bound sees it.
    pub const MIN_ROWS_FOR_THE_BOUND: usize = 25;
    /// With more work than this in the whole tree, it may never exhaust one.
    pub const MAX_WORK_WITHOUT_THE_BOUND: f64 = 1e13;
    /// The limit of a count that has many rows: about twelve days of one core. The manual quotes it.
    pub const MAX_COUNTED_WORK: f64 = 1e15;
    /// A shorter count is over before it has been checked for being plainly dead.
    pub const MIN_WORK_TO_CHECK: f64 = 1e7;
    /// The estimates are rough, so joins or colours must promise this part of the search's work.
    pub const MARGIN: f64 = 0.7;

    /// Whether a board is too sparse for the bound, whose weights need crowded diagonals.
    pub fn is_mostly_closed(squares: usize, rows: usize) -> bool {
        3 * squares <= rows * rows
    }

    /// Whether a line with so few squares is too tight to be left until its turn comes.
    pub fn is_tight(squares: usize, rows: usize) -> bool {
        4 * squares < rows
    }

    /// Whether so much `work` hides the estimates of joins and colours. Those go through the sets
    /// of columns, and neither method wins on a board under 16.
    pub fn repays_an_estimate(work: f64, size: usize) -> bool {
        size >= 16 && work >= 1e7_f64.max(64.0 * 2_f64.powi(size.min(27) as i32))
    }
}

/// The work of the parts of a count by joins or colours, fitted to random boards from 15 to 24.
pub mod prices {
    pub const DESCENTS: u32 = 256;

    pub const PER_JOIN: f64 = 900.0;
    pub const PER_GROUP: f64 = 28.0;
    pub const PER_HALF: f64 = 3.8;
    pub const PER_LOOK_UP: f64 = 0.15;

    pub const PER_ENTRY: f64 = 5.0;
    pub const PER_NODE: f64 = 0.85;
}

/// Set on empty boards from 20 to 32.
pub mod colours {
    /// The nodes that one thread's lists may hold. More pay only on the largest boards, whose
    /// smaller tiles leave the memory for them.
    pub fn capacity(size: usize) -> usize {
        if size < 28 { 1 << 20 } else { 1 << 22 }
    }
}

/// Set on the boards of the `lopsided` benchmark.
pub mod tightest {
    /// The moves in a batch: enough to hide a branch, few enough to stay in the L1 cache.
    pub const BATCH: usize = 128;
    /// The most memory for a mask for each square. More would not stay in the cache.
    pub const MAX_BYTES_TO_MERGE: usize = 1 << 20;
}

/// Set on the same.
pub mod top {
    /// The solutions that are sorted at first, and then as a multiple of those that are out.
    pub const FIRST_SORT: usize = 1024;
    pub const GROWTH_OF_A_SORT: usize = 64;
    /// A sort may come to twice this, at two bytes each. A short solution costs as much as this many.
    pub const MAX_CELLS_IN_A_SORT: usize = 1 << 21;
    pub const MIN_CELLS_EACH: usize = 16;
    /// The work without a solution after which a node is checked for being plainly dead.
    pub const PATIENCE: u64 = 1 << 21;
}

/// Set on the listings of empty boards from 12 to 16.
pub mod kernel {
    /// Nodes in a pass: enough to pay for its set-up, few enough to stay in the L1 cache.
    pub const BLOCK: usize = 512;
    /// Forward checking covers every row once this few are left, which is where most nodes are.
    pub const ENDGAME_ROWS: usize = 5;
    /// The rows that it covers before that. More would prune hardly more, and slow every step.
    pub const LOOKAHEAD_ROWS: usize = 2;

    /// The nodes at each depth from which its work is estimated.
    pub const SAMPLE_WIDTH: usize = 64;

    /// Its work for each square that plain backtracking would try, on a board of this `span`.
    pub fn work_of_a_try(span: usize) -> f64 {
        if span <= 32 { 0.75 } else { 1.5 }
    }
}

/// Set on the same.
pub mod symmetric {
    /// A smaller board takes a few milliseconds, most of which its classes would add again.
    pub const MIN_SIZE_FOR_CLASSES: usize = 14;
    /// The left half of this board takes 9 MB, and that of the next would take 59.
    pub const MAX_SIZE_TO_KEEP: usize = 15;
    /// A smaller board is listed whole in microseconds.
    pub const MIN_SIZE_FOR_AN_OPENING: usize = 11;
}

/// Set on the first solutions of empty boards up to 30.
pub mod ordered {
    /// The first subtrees have this many rows, so that the first solution comes at once.
    pub const FIRST_SUBTREE_ROWS: usize = 10;
    /// After a subtree that took less work than this, its next sibling is searched whole.
    pub const SMALL_WORK: usize = 1 << 16;
    /// A subtree that takes more than this is abandoned, and searched child by child.
    pub const MAX_WORK: usize = 1 << 20;
    /// After this many subtrees without a solution, the next is expected to have none either.
    pub const BARREN_STREAK: u64 = 4;
    pub const WORK_OF_A_SCALAR_STEP: usize = 8;
}

/// Set on the first solutions of empty boards from 30 to 73.
pub mod bound {
    use std::ops::RangeInclusive;

    /// The work without a solution after which the bound is switched on.
    pub const PATIENCE: usize = 1 << 18;
    /// Placing a queen under it, and trying an ancestor's weights.
    pub const WORK_OF_A_NODE: u64 = 400;

    /// The kernel takes the last rows: so many at first, and then as many as give it this work on
    /// average over some calls.
    pub const FIRST_KERNEL_ROWS: usize = 15;
    pub const KERNEL_WORK: RangeInclusive<usize> = 400..=3200;
    pub const CALLS_TO_JUDGE: usize = 32;

    /// A node is weighed again, for these rounds, whenever this much has been done below it.
    pub const WORK_BETWEEN_WEIGHINGS: u64 = 14_400;
    pub const ROUNDS_ON_RETURN: usize = 3;
    /// It is weighed at once, for these rounds, if recent subtrees at its depth took this much.
    pub const WORK_OF_A_COSTLY_SUBTREE: u64 = 22_000;
    pub const ROUNDS_ON_ENTRY: usize = 6;
    /// A whole board that may be dead is weighed so many times.
    pub const WEIGHINGS_OF_A_BOARD: usize = 32;

    /// The share of the work below a node that it may spend on quick cases, and the work of failed
    /// tries that halves it. Quick cases settle 40, 46 and 50.
    pub const RATE_OF_CASES: (f64, u64) = (0.075, 1_000_000);
    /// The same for branching, which settles 42, 48, 58, 59, 62 and 64.
    pub const RATE_OF_BRANCHING: (f64, u64) = (0.16, 20_000_000);
    /// Failures divide a share by at most this.
    pub const MAX_FALL_OF_A_RATE: u64 = 16;
    /// The quick cases are tried for at least this many rounds, and at most this many.
    pub const ROUNDS_OF_CASES: [usize; 2] = [60, 1000];
    /// Branching needs this many cases to prove anything by a split.
    pub const MIN_BRANCHES: u64 = 3;
}

/// Set on the same.
pub mod cases {
    /// The quick cases take turns of this many rounds.
    pub const ROUNDS_IN_A_TURN: usize = 32;
    /// A case that is alone is split as soon as it has counts to be split at.
    pub const ROUNDS_TO_COUNT: usize = 4;
    /// Otherwise it must first survive this many rounds for each of the others.
    pub const ROUNDS_BEFORE_A_SPLIT: usize = 256;
}

/// Set on the boards of the `solving` benchmark.
pub mod solve {
    /// **Stored:** these three decide the answers on empty boards, which must not change. They are
    /// the columns that a row may try before it is left empty; the swaps that may pass without
    /// filling a hole, for each free row; and the rows that a small board spends on fresh starts.
    pub const GREEDY_TRIES: usize = 64;
    pub const PATIENCE: usize = 16;
    pub const SMALL_BOARD_ROWS: usize = 128;

    /// At first, a row or column is tight if it has at most this many open squares.
    pub const FIRST_TIGHTNESS: usize = 64;
    /// The dead ends that the first complete search may meet, and an attempt at packing.
    pub const FIRST_BUDGET: usize = 256;
    pub const PACKING_BUDGET: usize = 256;
    /// A quick check looks at every square of a board that has at most this many, in about 10 MB.
    pub const MAX_SQUARES_TO_CHECK: usize = 1 << 18;
    /// It gives up after a few tenths of a second, so that a refusal never takes long.
    pub const MAX_WORK_TO_CHECK: usize = 1 << 25;
}
