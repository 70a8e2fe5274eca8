//! The instruction set of the searches: the best, unless a test or a benchmark chooses another.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::queens::simd_levels;

static CHOSEN: AtomicUsize = AtomicUsize::new(0);

/// The instruction sets that this CPU can run, best first.
#[pyfunction]
pub fn simd_names() -> Vec<&'static str> {
    simd_levels().into_iter().map(|(name, _)| name).collect()
}

/// Makes every later search in this process use one of `simd_names()`.
#[pyfunction]
pub fn use_simd(name: &str) -> PyResult<()> {
    let place = simd_names().iter().position(|&known| known == name);
    CHOSEN.store(place.ok_or(PyValueError::new_err("no such instruction set"))?, Relaxed);
    Ok(())
}

/// The instruction set to search with.
pub fn level() -> Level {
    match CHOSEN.load(Relaxed) {
        0 => Level::new(),
        place => simd_levels()[place].1,
    }
}
