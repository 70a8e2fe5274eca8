//! What the bindings of both games need: reading arguments, making objects and seeing Ctrl-C.

#[allow(unsafe_code)]
pub mod args;
#[allow(unsafe_code)]
pub mod cells;
pub mod interrupts;
pub mod memory;
#[allow(unsafe_code)]
pub mod objects;
#[allow(unsafe_code)]
pub mod packed;
pub mod svg;
pub mod vocabulary;
