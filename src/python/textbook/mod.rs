//! The textbook's names, with a file for each: [`conflict`], [`queens`] and [`prettyprint`].
//! [`trace`] shows the textbook's search step by step.

pub mod conflict;
pub mod prettyprint;
pub mod queens;
pub mod trace;
