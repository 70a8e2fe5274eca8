//! The `queens_rs._native` module: converts arguments, maps errors and polls for Ctrl-C.

mod args;
mod errors;
mod gomoku;
mod interrupts;
mod objects;
mod queens;
mod svg;
mod vocabulary;

use pyo3::prelude::*;

/// The compiled part of `queens_rs`. Private: import from `queens_rs` instead.
#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use super::gomoku::enums::Named;
    use super::gomoku::points::common_points;
    use super::vocabulary;
    use crate::gomoku::{Rule, Stone};

    #[pymodule_export]
    use super::{
        args::{checked_int, coordinate},
        gomoku::{
            board::PyBoard,
            brain::{Player, gomocup_rule},
            game::PyGame,
            outcome::PyOutcome,
            points::{column_letter, parse_point},
            records::{format_games, parse_games},
            runs::longest_run,
        },
        objects::has_room_for,
        queens::{
            conflict::conflict,
            jobs::PyJobs,
            listing::Listing,
            picture::to_svg,
            placement::{attacks, is_solution, read_placement},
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
        let py = module.py();
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        // These are made now, as a fork in the midst of making one would hang the child.
        vocabulary::import_all(py)?;
        Stone::members(py)?;
        Rule::members(py)?;
        common_points(py)?;
        // Stored pickles look for it here.
        module.add("Svg", vocabulary::SVG.get(py)?)
    }
}
