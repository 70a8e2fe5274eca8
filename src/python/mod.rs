//! The `queens_rs._native` module: converts arguments, maps errors and polls for Ctrl-C.

#[allow(unsafe_code)]
mod args;
#[allow(unsafe_code)]
mod cells;
mod gomoku;
mod interrupts;
mod memory;
#[allow(unsafe_code)]
mod objects;
#[allow(unsafe_code)]
mod packed;
mod queens;
mod svg;
mod vocabulary;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

/// The compiled part of `queens_rs`. Private: import from `queens_rs` instead.
#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use super::{gomoku, queens};

    #[pymodule_export]
    use super::{
        args::{checked_int, coordinate},
        gomoku::{
            brain::gomocup_rule,
            check_win::check_win,
            points::{column_letter, parse_point_as_pair},
            post::{black_run, empty_rows, is_free},
            records::{format_games, parse_games},
            runs::longest_run,
        },
        memory::has_room_for,
        queens::{
            checking::{attacks, conflict_counts, is_solution},
            conflict::conflict,
            picture::to_svg,
            problem::board_size,
            simd::{simd_names, use_simd},
            solve::solve,
        },
        vocabulary::{__getattr__, load_vocabulary},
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
        module.add_class::<gomoku::board::PyBoard>()?;
        module.add_class::<gomoku::brain::Player>()?;
        module.add_class::<gomoku::game::PyGame>()?;
        module.add_class::<gomoku::outcome::PyOutcome>()?;
        module.add_class::<queens::jobs::PyJobs>()?;
        module.add_class::<queens::listing::Listing>()?;
        module.add_class::<queens::printing::BoardText>()?;
        module.add_class::<queens::problem::PyProblem>()?;
        module.add_class::<queens::trace::Trace>()?;
        // Nothing here is public, and the stub would have to repeat the list.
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
