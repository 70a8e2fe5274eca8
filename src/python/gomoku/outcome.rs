//! The `Outcome` class.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::enums::Named;
use super::pickles;
use crate::gomoku::{Outcome, Stone};

/// How a game ended. It is always truthy; `str` gives "Black wins", "White wins" or "Draw".
#[pyclass(name = "Outcome", module = "queens_rs", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyOutcome(pub Outcome);

#[pymethods]
impl PyOutcome {
    #[new]
    fn new(winner: Option<&Bound<PyAny>>, reason: &str) -> PyResult<Self> {
        let possible = match winner.map(|winner| Stone::parse("winner", winner)).transpose()? {
            Some(winner) => {
                [Outcome::Line(winner), Outcome::Forfeit(winner), Outcome::Declared(Some(winner))]
            }
            None => [Outcome::Full, Outcome::Passes, Outcome::Declared(None)],
        };
        possible.into_iter().find(|outcome| outcome.reason() == reason).map(Self).ok_or_else(|| {
            let [first, second, third] = possible.map(Outcome::reason);
            PyValueError::new_err(format!(
                "reason must be '{first}', '{second}' or '{third}' for this winner"
            ))
        })
    }

    /// The `Stone` that won, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<Stone> {
        self.0.winner()
    }

    /// "line", "full", "passes", "forfeit", or for a game's `result`, "declared".
    #[getter]
    fn reason(&self) -> &'static str {
        self.0.reason()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let winner = self.0.winner().map_or("None".into(), |stone| format!("'{}'", stone.name()));
        format!("Outcome(winner={winner}, reason='{}')", self.0.reason())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.0.winner().map(Stone::name), self.0.reason());
        (py.get_type::<Self>(), arguments, (pickles::VERSION,)).into_pyobject(py)
    }

    fn __setstate__(&self, state: &Bound<PyAny>) -> PyResult<()> {
        pickles::fields::<(u32,)>(state).map(drop)
    }
}
