//! What the binding takes from the plain Python of the package.

use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A name of one of its modules. It is kept for good, so it must never lead to a user's objects.
pub struct Imported {
    module: &'static str,
    name: &'static str,
    value: PyOnceLock<Py<PyAny>>,
}

pub static ANALYSIS: Imported = Imported::of("queens_rs._gomoku.analysis", "Analysis");
pub static CHANCE: Imported = Imported::of("queens_rs._gomoku.analysis", "chance");
pub static ILLEGAL_MOVE_ERROR: Imported =
    Imported::of("queens_rs._gomoku.errors", "IllegalMoveError");
pub static IMPORT_EXTRA: Imported = Imported::of("queens_rs._extras", "import_extra");
pub static OFF_BOARD_ERROR: Imported = Imported::of("queens_rs._gomoku.errors", "OffBoardError");
pub static RECORD_ERROR: Imported = Imported::of("queens_rs._gomoku.errors", "RecordError");
pub static REVIEW: Imported = Imported::of("queens_rs._gomoku.analysis", "Review");
pub static RULE: Imported = Imported::of("queens_rs._gomoku.enums", "Rule");
pub static STONE: Imported = Imported::of("queens_rs._gomoku.enums", "Stone");
pub static SVG: Imported = Imported::of("queens_rs._svg", "Svg");

impl Imported {
    const fn of(module: &'static str, name: &'static str) -> Self {
        Self { module, name, value: PyOnceLock::new() }
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        self.value.import(py, self.module, self.name)
    }

    /// An exception of this class.
    #[cold]
    pub fn error(&self, message: String) -> PyErr {
        Python::attach(|py| match self.get(py).and_then(|class| class.call1((message,))) {
            Ok(exception) => PyErr::from_value(exception),
            Err(failure) => failure,
        })
    }
}

/// Imports every name, and gives this one.
///
/// The package takes them from the native module and never from their own. So it has the same
/// classes as the binding even after it is deleted from `sys.modules` and imported again.
pub fn find<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let classes = [&ANALYSIS, &REVIEW, &RULE, &STONE, &SVG];
    let others = [&ILLEGAL_MOVE_ERROR, &OFF_BOARD_ERROR, &RECORD_ERROR, &CHANCE, &IMPORT_EXTRA];
    let mut all = classes.into_iter().chain(others);
    let wanted = all.clone().find(|imported| imported.name == name).ok_or_else(|| {
        PyAttributeError::new_err(format!("module 'queens_rs._native' has no attribute '{name}'"))
    })?;
    all.try_for_each(|imported| imported.get(py).map(drop))?;
    wanted.get(py).cloned()
}
