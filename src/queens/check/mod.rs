//! Checking a placement, and drawing it.

pub mod attacks;
pub mod picture;
