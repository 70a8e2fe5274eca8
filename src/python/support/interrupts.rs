//! Keeping Ctrl-C and other threads alive during long work.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use super::args::duration;
use crate::cancel::{CancelToken, Halt};

/// How often detached work looks for signals: promptly for a person, but so rarely that waiting for
/// a busy interpreter costs little.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Runs `work` detached from the interpreter, until it ends or a signal handler raises.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce(&mut CancelToken) -> Result<T, Halt> + Send,
) -> PyResult<T> {
    detached_with(py, Deadline::NONE, |_| Ok(false), work)
}

/// [`detached`], which also ends at a `deadline`. At each look at the signals it calls `tick`,
/// which may raise, or give true to stop work that then has a result all the same.
pub fn detached_with<T: Send>(
    py: Python,
    deadline: Deadline,
    mut tick: impl FnMut(Python) -> PyResult<bool> + Send,
    work: impl FnOnce(&mut CancelToken) -> Result<T, Halt> + Send,
) -> PyResult<T> {
    let mut checked = None;
    let mut check = || {
        deadline.check()?;
        if checked.get_or_insert_with(Instant::now).elapsed() < SIGNAL_INTERVAL {
            return Ok(false);
        }
        // An interpreter that is shutting down has no signals to deliver.
        let stops =
            Python::try_attach(|py| tick(py).and_then(|stops| py.check_signals().and(Ok(stops))));
        checked = Some(Instant::now());
        stops.unwrap_or(Ok(false))
    };
    let (mut raised, mut is_stopped) = (None, false);
    let result = py.detach(|| {
        work(&mut CancelToken::new(&mut || {
            // A signal is delivered only once, but work that is made of several searches must stop
            // each of them.
            is_stopped = is_stopped
                || check().unwrap_or_else(|error| {
                    raised = Some(error);
                    true
                });
            is_stopped
        }))
    });
    raised.map_or_else(|| Ok(result?), Err)
}

/// Runs `work`, and detaches from the interpreter only if that takes more than a moment. Beside a
/// busy thread, getting the interpreter back takes longer than most calls do. `work` may be called
/// twice.
pub fn briefly_attached<T: Send>(
    py: Python,
    mut work: impl FnMut(&mut CancelToken) -> Result<T, Halt> + Send,
) -> PyResult<T> {
    const POLLS_IN_A_MOMENT: usize = 16;

    let mut polls = 0;
    let mut moment_is_over = || {
        polls += 1;
        polls > POLLS_IN_A_MOMENT
    };
    work(&mut CancelToken::new(&mut moment_is_over)).or_else(|_| detached(py, work))
}

/// When work must end in a `TimeoutError`, if ever.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NONE: Self = Self(None);

    /// The deadline that a `timeout` argument sets.
    pub fn after(timeout: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let timeout = timeout.map(|timeout| duration("timeout", timeout)).transpose()?;
        Ok(Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout))))
    }

    fn check(self) -> PyResult<()> {
        if self.0.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(PyTimeoutError::new_err(
                "timed out with neither a solution nor a disproof",
            ));
        }
        Ok(())
    }

    /// [`check_signals`], which also raises once the deadline has passed.
    #[inline(always)]
    pub fn check_signals(self, py: Python, round: usize) -> PyResult<()> {
        if round % 4096 == 4095 {
            self.check()?;
        }
        check_signals(py, round)
    }
}

/// Lets signal handlers and other threads run now and then. A loop over Python objects must call
/// this with the number of each round.
#[inline]
pub fn check_signals(py: Python, round: usize) -> PyResult<()> {
    if round % 64 == 63 {
        py.check_signals()?;
        // A waiting thread asks for the interpreter only after some milliseconds without a switch,
        // so letting go much more often would starve it.
        if round % (1 << 20) == (1 << 20) - 1 {
            py.detach(|| ());
        }
    }
    Ok(())
}
