//! The `queens_rs._native` module: converts arguments, maps errors and polls for Ctrl-C.

mod args;
mod board;
mod conflict;
mod errors;
mod game;
mod interrupts;
mod jobs;
mod objects;
mod outcome;
mod pickles;
mod pictures;
mod placement;
mod records;
mod runs;
mod search;
mod solve;
mod squares;
mod vocabulary;

use pyo3::prelude::*;

/// The compiled part of `queens_rs`. Private: import from `queens_rs` instead.
#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        args::{board_size, checked_int, coordinate},
        board::PyBoard,
        conflict::conflict,
        game::PyGame,
        jobs::{PyJobs, simd_names},
        objects::import_extra,
        outcome::PyOutcome,
        pictures::to_svg,
        placement::{attacks, is_solution},
        records::{format_game, parse_games},
        runs::longest_run,
        search::Search,
        solve::solve,
        squares::square_set,
    };

    #[pymodule_export]
    const MAX_SEARCH_SIZE: usize = crate::queens::MAX_SEARCH_SIZE;
    #[pymodule_export]
    const MAX_SOLVE_SIZE: usize = crate::queens::MAX_SOLVE_SIZE;
    #[pymodule_export]
    const SPLIT_VERSION: u32 = crate::queens::SPLIT_VERSION;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("Svg", super::pictures::svg_class(module.py())?)?;
        super::errors::export(module)?;
        super::vocabulary::export(module)
    }
}
