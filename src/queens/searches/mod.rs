//! The searches that are shared.

pub mod bound;
pub mod cover;
pub mod kernel;
pub mod pack;
pub mod simd;
pub mod tightest;
