//! The `queens_rs._native` module: converts arguments, maps errors and polls for Ctrl-C.

mod args;
mod errors;
mod gomoku;
mod interrupts;
mod objects;
mod queens;
mod svg;

use pyo3::prelude::*;

/// The compiled part of `queens_rs`. Private: import from `queens_rs` instead.
#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        args::{checked_int, coordinate},
        gomoku::{
            board::PyBoard,
            engine::{gomocup_rule, tournament_move},
            game::PyGame,
            outcome::PyOutcome,
            points::{column_letter, parse_point},
            records::{format_games, parse_games},
            runs::longest_run,
        },
        objects::{has_room_for, import_extra},
        queens::{
            conflict::conflict,
            jobs::PyJobs,
            listing::Listing,
            picture::to_svg,
            placement::{attacks, is_solution},
            problem::{PyProblem, board_size},
            simd::{simd_names, use_simd},
            solve::solve,
        },
    };

    #[pymodule_export]
    const MAX_SEARCH_SIZE: usize = crate::queens::MAX_SEARCH_SIZE;

    #[pymodule_export]
    const MAX_RECORD_BYTES: usize = crate::gomoku::record::MAX_BYTES;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("Svg", super::svg::svg_class(module.py())?)?;
        // Whatever is made once is made now: a fork in the midst of it would hang the child.
        super::gomoku::points::common_points(module.py())?;
        super::gomoku::errors::export(module)?;
        super::gomoku::enums::export(module)
    }
}
