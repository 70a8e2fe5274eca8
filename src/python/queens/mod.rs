//! The bindings of the queens core.

pub mod conflict;
mod grid;
pub mod jobs;
pub mod listing;
pub mod picture;
pub mod placement;
pub mod problem;
pub mod simd;
pub mod solve;
mod squares;
