//! The `queens_rs._native` module. It converts arguments, maps errors and looks for Ctrl-C.
//!
//! | folder | binds |
//! |---|---|
//! | [`textbook`] | `conflict`, `queens` and `prettyprint` |
//! | [`board`] | `Board`, with its `repeat` and `check_win`, and the rest of the Gomoku post |
//! | [`queens`] | counting, solving and checking a queens board |
//! | [`gomoku`] | `Game`, its records and its engine |
//! | [`support`] | nothing: it holds what the others share |

mod board;
mod gomoku;
mod queens;
mod support;
mod textbook;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

/// The compiled part of `queens_rs`. Private: import from `queens_rs` instead.
#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use super::{board, gomoku, queens, textbook};

    #[pymodule_export]
    use super::{
        board::{
            check_win::check_win,
            compat::{black_run, empty_rows, is_free},
            longest_run::longest_run,
            points::{column_letter, parse_point_as_pair},
        },
        gomoku::{
            brain::gomocup_rule,
            records::{format_games, parse_games},
        },
        queens::{
            checking::{attacks, conflict_counts, is_solution},
            picture::to_svg,
            problem::board_size,
            simd::{simd_names, use_simd},
            solve::solve,
        },
        support::{
            args::{checked_int, coordinate},
            memory::has_room_for,
            vocabulary::{__getattr__, load_vocabulary},
        },
        textbook::conflict::conflict,
    };

    #[pymodule_export]
    const MAX_SEARCH_SIZE: usize = crate::queens::MAX_SEARCH_SIZE;

    #[pymodule_export]
    const MAX_RECORD_BYTES: usize = crate::gomoku::record::MAX_BYTES;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        super::refuse_a_subinterpreter(py)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add_class::<textbook::queens::Listing>()?;
        module.add_class::<textbook::prettyprint::BoardText>()?;
        module.add_class::<textbook::trace::Trace>()?;
        module.add_class::<board::PyBoard>()?;
        module.add_class::<queens::jobs::PyJobs>()?;
        module.add_class::<queens::problem::PyProblem>()?;
        module.add_class::<gomoku::brain::Player>()?;
        module.add_class::<gomoku::game::PyGame>()?;
        module.add_class::<gomoku::outcome::PyOutcome>()?;
        // PyO3 lists every name in `__all__`. None of them is public, and the stub would have to
        // repeat the list.
        module.delattr("__all__")
    }
}

/// Our classes are made once for the process, so they must be the main interpreter's. This check
/// comes before the first of them is made.
#[allow(unsafe_code)]
fn refuse_a_subinterpreter(_attached: Python) -> PyResult<()> {
    // SAFETY: the thread is attached, so it has an interpreter.
    match unsafe { ffi::PyInterpreterState_GetID(ffi::PyInterpreterState_Get()) } {
        0 => Ok(()),
        _ => Err(PyImportError::new_err("queens_rs works only in the main interpreter")),
    }
}
