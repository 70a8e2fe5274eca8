//! N queens and five in a row: two independent cores, and their Python binding.
//!
//! # The five names that this package exists for
//!
//! Each row follows one name from Python to the loop that does its work. The package is in
//! `python/queens_rs`, and the other paths are under `src`.
//!
//! | name | package | binding | loop |
//! |---|---|---|---|
//! | `conflict` | none | `python/textbook/conflict.rs` | `is_attacked`, in the same file |
//! | `queens` | `_textbook/__init__.py` | `python/textbook/queens.rs` | `queens/list/mod.rs`, and then `queens/searches/kernel/mod.rs` |
//! | `prettyprint` | `_textbook/__init__.py` | `python/textbook/prettyprint.rs` | `BoardText::write`, in the same file |
//! | `Board.repeat` | none | `python/board/mod.rs` | `Board::get` in `gomoku/board.rs`, which reads one cell |
//! | `Board.check_win` | none | `python/board/mod.rs` | `Board::check_win` in `gomoku/board.rs`, and then `gomoku/run.rs` |
//!
//! `tests/reference.py` has a plain Python version of each. `tests/queens/test_textbook.py` and
//! `tests/queens/test_printing.py` compare the first three with those, and
//! `tests/gomoku/test_board.py` compares the other two.
//!
//! `docs/internals.md` shows where everything else is.

mod bits;
pub mod cancel;
pub mod gomoku;
pub mod memory;
#[cfg(feature = "python")]
mod python;
pub mod queens;
mod random;
mod simd;
