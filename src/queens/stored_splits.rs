//! **These constants define the jobs of stored checkpoints. Never change one.**
//!
//! A *split* is a way to divide a count into numbered jobs. A checkpoint records only which job
//! numbers are done, so every later release must give each number the same solutions.

/// The number of jobs to aim at: enough to balance threads and to move a progress bar. A count has
/// fewer if these would be too short, and more if they would be too long.
pub const USUAL_JOBS: f64 = 2048.0;

/// The split by subtrees of the kernel's search.
pub mod subtrees {
    /// The least size of empty board whose edge queens are placed first. On a smaller one, listing
    /// their arrangements takes longer than it saves.
    pub const MIN_SIZE_FOR_EDGES: usize = 13;
    /// With up to this many free rows, a count is so quick that it is one job.
    pub const MAX_ROWS_UNSPLIT: usize = 11;
    /// The number of random descents from which the size of the tree is estimated.
    pub const DESCENTS: u32 = 64;
    /// The fewest nodes in a job, which must repay its set-up, and the most, which may be lost.
    pub const JOB_NODES: [f64; 2] = [(1 << 20) as f64, (1 << 30) as f64];
    /// On a board that is too wide for the kernel, one node counts as this many.
    pub const COST_OF_A_WIDE_NODE: f64 = 256.0;
}

/// Both splits by joins of half boards.
pub mod joins {
    /// The most left quadrants in one job, and also the most right ones. A larger job uses each
    /// quadrant more often, and a smaller one ends within a few seconds.
    pub fn tile_side(size: usize) -> usize {
        match size {
            17 | 19 => 36,
            ..=21 => 16,
            22 | 23 => 8,
            25 => 4,
            24 | 27 => 2,
            _ => 1,
        }
    }
}

/// Both colour splits. One of them also depends on the functions in `count/colours/trunks.rs`.
pub mod colours {
    /// The most sets of even rows in one job, and also the most sets of odd rows. A larger job
    /// shares more of its searches, but its tallies take more memory, and it should end within ten
    /// seconds.
    pub fn tile_side(size: usize) -> usize {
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

    /// What [`tile_side`] is divided by for a colour that has `surplus` more queens than the other.
    /// Such a colour is far slower to search.
    pub fn tile_divisor(size: usize, surplus: usize) -> usize {
        match (size, surplus) {
            (..=25, _) | (_, ..=2) => 1,
            (_, 3..=5) => 2,
            _ => 4,
        }
    }
}

/// The split by shares of the tree that fills the tightest line first.
pub mod shares {
    /// A share is halved once it has twice this many nodes at one depth.
    pub const SHARE_WIDTH: usize = 64;
    /// The least work in a job, which must repay the descent to its share, and the most.
    pub const JOB_WORK: [f64; 2] = [(1 << 22) as f64, (1 << 30) as f64];
    /// A count has at most 2 to the power of this many jobs.
    pub const MAX_HALVINGS: u32 = 60;

    /// The work of placing one queen, where a node takes this many `planes` of 32 bytes.
    pub fn work_of_a_node(planes: usize) -> usize {
        10 + 2 * planes
    }
}
