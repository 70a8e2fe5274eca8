//! Counting, solving, checking and drawing a queens board. The textbook's own names have a folder
//! of their own.

pub mod checking;
pub mod jobs;
pub mod picture;
pub mod placement;
pub mod problem;
pub mod simd;
pub mod solve;
pub mod squares;
