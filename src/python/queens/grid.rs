//! A placement that is drawn as a square grid, such as `[".Q..", "...Q", "Q...", "..Q."]`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::marks::Marks;
use crate::memory::try_push;
use crate::python::args::{coordinate, require_positions, show, wrong_type};
use crate::python::interrupts::Deadline;
use crate::python::objects::string;
use crate::queens::MAX_SEARCH_SIZE;

/// The lines of a placement that is one string, without the blank ones that triple quotes add.
pub fn lines<'py>(
    name: &str,
    expected: &str,
    placement: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Ok(text) = placement.cast::<PyString>() else { return Ok(None) };
    let text = text.to_string_lossy();
    if !text.is_empty() && !text.contains('\n') {
        return Err(wrong_type(name, expected, placement));
    }
    let text = text.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or(&text);
    string(placement.py(), text.trim_matches(['\r', '\n']))?.call_method0("splitlines").map(Some)
}

/// Whether the first item of a placement is a row of a grid. Two numbers are a `(row, col)` pair.
pub fn is_a_row(first: &Bound<PyAny>) -> bool {
    let is_text = |item: Bound<PyAny>| item.is_instance_of::<PyString>();
    first.len().is_ok_and(|len| len != 2 || first.get_item(0).is_ok_and(is_text))
}

/// Gives `visit` the row and column of each queen of a grid, and returns its size.
pub fn read<'py>(
    name: &str,
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    deadline: Deadline,
    mut visit: impl FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<usize> {
    let mut rows = Vec::new();
    for item in items.take(MAX_SEARCH_SIZE) {
        try_push(&mut rows, item?)?;
    }
    refuse_squares_as_text(name, &rows)?;
    let mut marks = Marks::new(name);
    for_each_cell(name, &rows, deadline, |_, mark| marks.add(mark))?;
    if let Some(queen) = marks.queen()? {
        let visit = |square, mark: &str| if mark == queen { visit(square) } else { Ok(()) };
        for_each_cell(name, &rows, deadline, visit)?;
    }
    Ok(rows.len())
}

/// Gives `visit` each square and its mark.
fn for_each_cell(
    name: &str,
    rows: &[Bound<PyAny>],
    deadline: Deadline,
    mut visit: impl FnMut([i64; 2], &str) -> PyResult<()>,
) -> PyResult<()> {
    let size = rows.len();
    for (row, cells) in rows.iter().enumerate() {
        let mut len = 0;
        for_each_mark(name, cells, size, |mark| {
            deadline.breathe(cells.py(), row.wrapping_mul(size).wrapping_add(len))?;
            len += 1;
            visit([row as i64, len as i64 - 1], mark.trim())
        })?;
        if len != size {
            return Err(PyValueError::new_err(format!(
                "{name} must be columns, (row, col) pairs or a square grid, but row {row} of its \
                 {size} has {len} cells"
            )));
        }
    }
    Ok(())
}

/// Gives `visit` the text of each cell in a row.
fn for_each_mark(
    name: &str,
    cells: &Bound<PyAny>,
    size: usize,
    mut visit: impl FnMut(&str) -> PyResult<()>,
) -> PyResult<()> {
    if let Ok(text) = cells.cast::<PyString>() {
        return for_each_mark_in_text(&text.to_string_lossy(), size, visit);
    }
    require_positions("a row", cells)?;
    let not_a_row = |_| wrong_type(&format!("a row of {name}"), "a sequence of cells", cells);
    for cell in cells.try_iter().map_err(not_a_row)?.take(MAX_SEARCH_SIZE + 1) {
        let cell = cell?;
        if let Ok(text) = cell.cast::<PyString>() {
            visit(&text.to_string_lossy())?;
        } else if cell.eq(0)? || cell.eq(1)? {
            visit(if cell.is_truthy()? { "1" } else { "0" })?;
        } else {
            return Err(PyValueError::new_err(format!(
                "{name} must be columns, (row, col) pairs or a grid of 0 and 1, but a cell is {}: \
                 pass the squares that no queen may take as blocked",
                show(&cell)
            )));
        }
    }
    Ok(())
}

/// A cell is a character, unless the row is too long for that. Then spaces pad the cells, as they
/// do in `prettyprint`, where an empty square may itself be a space.
fn for_each_mark_in_text(
    row: &str,
    size: usize,
    visit: impl FnMut(&str) -> PyResult<()>,
) -> PyResult<()> {
    let (len, is_ink) = (row.chars().count(), |letter: char| !letter.is_whitespace());
    let width = (len / size).max(1);
    let is_padding = |(at, letter): (usize, char)| at % width == 0 || !is_ink(letter);
    if len <= size || len % size == 0 && row.chars().enumerate().all(is_padding) {
        row.matches(|_| true).step_by(width).try_for_each(visit)
    } else if row.split_whitespace().count() == size {
        row.split_whitespace().try_for_each(visit)
    } else {
        row.matches(is_ink).try_for_each(visit)
    }
}

/// Rows of two numerals are squares from a CSV file, unless they make a 2 by 2 grid of 0 and 1.
fn refuse_squares_as_text(name: &str, rows: &[Bound<PyAny>]) -> PyResult<()> {
    let number = |cell: &Bound<PyAny>| coordinate(name, cell).ok();
    // The first may be a header.
    for row in rows.iter().take(2).filter(|row| !row.is_instance_of::<PyString>()) {
        if let Ok([first, second]) = row.extract::<[Bound<PyAny>; 2]>()
            && first.is_instance_of::<PyString>()
            && let Some(numbers) = number(&first).zip(number(&second))
            && !(rows.len() == 2 && matches!(numbers, (0 | 1, 0 | 1)))
        {
            return Err(PyTypeError::new_err(format!(
                "the square {} in {name} is text: convert its row and column with int()",
                show(row)
            )));
        }
    }
    Ok(())
}
