//! The bindings of the queens core.

pub mod checking;
pub mod conflict;
mod grid;
pub mod jobs;
pub mod listing;
mod marks;
pub mod picture;
mod placement;
pub mod printing;
pub mod problem;
pub mod simd;
pub mod solve;
mod squares;
pub mod trace;
