//! The searches that are shared.

pub mod bound;
pub mod cover;
pub mod density;
pub mod disproof;
pub mod kernel;
pub mod pack;
pub mod simd;
pub mod tightest;
pub mod work;
