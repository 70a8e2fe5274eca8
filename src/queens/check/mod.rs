//! Checking a placement.

pub mod attacks;
pub mod picture;
