//! N queens and five in a row: two independent cores, and their Python bindings.

mod bits;
pub mod gomoku;
pub mod memory;
#[cfg(feature = "python")]
mod python;
pub mod queens;
mod random;
pub mod watch;
