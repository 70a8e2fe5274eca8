//! What the binding takes from the Python side of the package.

use pyo3::exceptions::PyAttributeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyModule;

/// A class or a function of `_vocabulary.py`, which is looked up on first use. It is kept for good,
/// so it must never lead to a user's objects.
pub struct PythonName {
    name: &'static str,
    value: PyOnceLock<Py<PyAny>>,
}

pub static ANALYSIS: PythonName = PythonName::named("Analysis");
pub static CHANCE: PythonName = PythonName::named("chance");
pub static ILLEGAL_MOVE_ERROR: PythonName = PythonName::named("IllegalMoveError");
pub static OFF_BOARD_ERROR: PythonName = PythonName::named("OffBoardError");
pub static RECORD_ERROR: PythonName = PythonName::named("RecordError");
pub static REVIEW: PythonName = PythonName::named("Review");
pub static RULE: PythonName = PythonName::named("Rule");
pub static STONE: PythonName = PythonName::named("Stone");
pub static SVG: PythonName = PythonName::named("Svg");

impl PythonName {
    const fn named(name: &'static str) -> Self {
        Self { name, value: PyOnceLock::new() }
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        let find = || vocabulary(py)?.getattr(self.name).map(Bound::unbind);
        Ok(cached(py, &self.value, find)?.bind(py))
    }

    /// An exception of this class.
    #[cold]
    pub fn error(&self, message: String) -> PyErr {
        self.error_from(|class| class.call1((message,)))
    }

    /// The exception that `make` gives for this class, or else the error that stopped it.
    #[cold]
    pub fn error_from(
        &self,
        make: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyErr {
        Python::attach(|py| match self.get(py).and_then(make) {
            Ok(exception) => PyErr::from_value(exception),
            Err(failure) => failure,
        })
    }
}

/// The value in `cell`, which `make` gives on first use.
///
/// Unlike `get_or_try_init`, this holds no lock while it makes the value, so a fork at that moment
/// leaves its child nothing to wait for. If two threads make one, the first is kept.
#[inline(always)]
pub fn cached<'a, T>(
    py: Python,
    cell: &'a PyOnceLock<T>,
    make: impl FnOnce() -> PyResult<T>,
) -> PyResult<&'a T> {
    if cell.get(py).is_none() {
        drop(cell.set(py, make()?));
    }
    Ok(cell.get(py).expect("the cell has been set"))
}

/// The module `_imports.py`, whose functions make every import that the binding needs.
pub fn imports(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(cached(py, &MODULE, || py.import("queens_rs._imports").map(Bound::unbind))?.bind(py))
}

/// The module `_vocabulary.py`, as it was first imported. The package takes its names from the
/// binding, so both have the same classes even after the package is imported a second time.
fn vocabulary(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static MODULE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let import = || imports(py)?.call_method0(intern!(py, "import_vocabulary")).map(Bound::unbind);
    Ok(cached(py, &MODULE, import)?.bind(py))
}

/// Imports the classes now, as it may be too late when a finalizer first needs one.
#[pyfunction]
pub fn load_vocabulary(py: Python) -> PyResult<()> {
    vocabulary(py).map(drop)
}

/// The classes that are defined in Python come on first use, as they are slow to import.
#[pyfunction]
pub fn __getattr__<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let errors = [&ILLEGAL_MOVE_ERROR, &OFF_BOARD_ERROR, &RECORD_ERROR];
    let mut classes = [&ANALYSIS, &REVIEW, &RULE, &STONE, &SVG].into_iter().chain(errors);
    let wanted = classes.find(|class| class.name == name).ok_or_else(|| {
        PyAttributeError::new_err(format!("module 'queens_rs._native' has no attribute '{name}'"))
    })?;
    wanted.get(py).cloned()
}
