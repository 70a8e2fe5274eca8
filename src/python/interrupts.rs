//! Keeping Ctrl-C and other threads alive during long work.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::queens::{Halt, Watch};

/// Prompt for a person, yet rare enough that waiting for a busy interpreter costs little.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Runs `work` detached from the interpreter, until it ends or a signal handler raises.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Watch) -> Result<T, Halt> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        let mut checked = None;
        work(&mut Watch::new(&mut || {
            let now = Instant::now();
            if now - *checked.get_or_insert(now) >= SIGNAL_INTERVAL {
                checked = Some(now);
                // An interpreter that is shutting down has no signals to deliver.
                raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            }
            raised.is_some()
        }))
    });
    result.map_err(|halt| raised.unwrap_or_else(|| halt.into()))
}

/// For a loop over Python objects to call with the number of each round.
#[inline]
pub fn breathe(py: Python, round: usize) -> PyResult<()> {
    if round % 64 == 63 {
        py.check_signals()?;
        // Much more often, and a waiting thread would never get to ask for its turn.
        if round % (1 << 20) == (1 << 20) - 1 {
            py.detach(|| ());
        }
    }
    Ok(())
}

impl From<Halt> for PyErr {
    /// Whoever stops the work raises its own reason, which leaves only one.
    fn from(_: Halt) -> Self {
        PyMemoryError::new_err("not enough memory for a board of this size")
    }
}
