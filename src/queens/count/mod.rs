//! A count as numbered, independent jobs: the unit of threads, progress, checkpoints and clusters.

mod choice;
mod colours;
mod jobs;
mod join;
mod rotations;
mod shares;
mod split;
mod subtrees;
mod threads;

pub use self::choice::MAX_COUNTED_ROWS;
pub use self::jobs::Jobs;
pub use self::split::Split;
pub use self::threads::ThreadedCount;
