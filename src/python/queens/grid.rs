//! A placement that is drawn as a square grid, such as `[".Q..", "...Q", "Q...", "..Q."]`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::python::args::{show, wrong_type};
use crate::python::interrupts::breathe;
use crate::queens::{MAX_SEARCH_SIZE, Queen};
use crate::watch::try_push;

const QUEENS: [char; 5] = ['Q', 'q', 'X', 'x', '1'];

/// Whether the first item of a placement is a row of a grid. Two numbers are a `(row, col)` pair.
pub fn is_a_row(first: &Bound<PyAny>) -> bool {
    let is_text = |item: Bound<PyAny>| item.is_instance_of::<PyString>();
    first.len().is_ok_and(|len| len != 2 || first.get_item(0).is_ok_and(is_text))
}

/// The queens of a grid, and its size.
pub fn read<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<(Vec<Queen>, usize)> {
    let (mut rows, mut queens) = (Vec::new(), Vec::new());
    for item in items.take(MAX_SEARCH_SIZE) {
        try_push(&mut rows, item?)?;
    }
    let size = rows.len();
    for (row, cells) in rows.iter().enumerate() {
        let mut len = 0;
        let mut add = |is_queen| {
            breathe(cells.py(), row * size + len)?;
            if is_queen {
                try_push(&mut queens, [row as u32, len as u32])?;
            }
            len += 1;
            PyResult::Ok(())
        };
        if let Ok(text) = cells.cast::<PyString>() {
            // Spaces pad the cells, as in `prettyprint`, unless it takes them to fill the row.
            let (is_padded, text) = (text.len()? > size, text.to_string_lossy());
            let mut letters = text.chars().filter(|letter| !(is_padded && letter.is_whitespace()));
            letters.try_for_each(|letter| add(QUEENS.contains(&letter)))?;
        } else {
            let not_a_row = |_| wrong_type("a row of placement", "a sequence of cells", cells);
            for cell in cells.try_iter().map_err(not_a_row)?.take(MAX_SEARCH_SIZE + 1) {
                add(is_queen(&cell?)?)?;
            }
        }
        if len != size {
            return Err(PyValueError::new_err(format!(
                "placement must be columns, (row, col) pairs or a square grid, but row {row} of its \
                 {size} has {len} cells"
            )));
        }
    }
    Ok((queens, size))
}

fn is_queen(cell: &Bound<PyAny>) -> PyResult<bool> {
    if let Ok(text) = cell.cast::<PyString>() {
        return Ok(text
            .to_string_lossy()
            .trim()
            .parse()
            .is_ok_and(|letter| QUEENS.contains(&letter)));
    }
    if cell.eq(0)? || cell.eq(1)? {
        return cell.is_truthy();
    }
    Err(PyValueError::new_err(format!(
        "placement must be columns, (row, col) pairs or a grid of 0 and 1, but a cell is {}",
        show(cell)
    )))
}
