//! The bindings of the queens core.

pub mod checking;
pub mod jobs;
pub mod picture;
pub mod placement;
pub mod problem;
pub mod simd;
pub mod solve;
pub mod squares;
