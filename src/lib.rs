//! N queens and five in a row: two independent cores, and their Python bindings.

mod bits;
pub mod cancel;
pub mod gomoku;
pub mod memory;
#[cfg(feature = "python")]
mod python;
pub mod queens;
mod random;
mod simd;
