//! The unit in which the searches measure and compare their effort.
//!
//! *Work* is counted in steps of the kernel. In one step, one lane of a vector tries one square,
//! which takes about a nanosecond. No search looks at the clock, so each makes the same choices on
//! every machine. All constants that are given as work were tuned with AVX2.

/// The work of sorting one solution into its place and writing it out.
pub const WORK_OF_A_SOLUTION: usize = 32;
