//! The searches that listing, counting and solving share.
//!
//! | module | what it does |
//! |---|---|
//! | [`kernel`] | It backtracks from the top row down, on many nodes at once in vectors. |
//! | [`tightest`] | It backtracks too, but always fills the row or column with the fewest open squares. |
//! | [`bound`] | It proves that a subtree has no solution, without searching it. |
//! | [`cover`] | It finds one solution, or proves that there is none, on a board of any size. |
//!
//! They all measure their effort in one unit of [`work`].

pub mod bound;
pub mod cover;
pub mod density;
pub mod kernel;
pub mod pack;
pub mod simd;
pub mod tightest;
pub mod work;
