//! A placement that is drawn as a square grid, such as `[".Q..", "...Q", "Q...", "..Q."]`.

use std::borrow::Cow;
use std::ops::Range;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::marks::{Marks, SEVERAL_BOARDS};
use crate::memory::{try_push, try_with_capacity};
use crate::python::support::args::{coordinate, require_positions, show, wrong_type};
use crate::python::support::cells::{Cell, Cells, with_cells};
use crate::python::support::interrupts::Deadline;
use crate::python::support::objects::string;
use crate::python::support::packed::{Array, Scalar, periodic_len};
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
pub fn read_rows<'py>(
    py: Python<'py>,
    name: &str,
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    deadline: Deadline,
    visit: &mut dyn FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<usize> {
    let mut rows = try_with_capacity(items.size_hint().0.min(MAX_SEARCH_SIZE))?;
    for item in items.take(MAX_SEARCH_SIZE) {
        try_push(&mut rows, item?)?;
    }
    refuse_squares_as_text(name, &rows)?;
    let mut grid = Grid::new(py, name, rows.len(), deadline)?;
    for row in &rows {
        match row.cast::<PyString>() {
            Ok(text) if text.len()? > rows.len() => grid.add_padded_row(&text.to_string_lossy())?,
            _ => with_cells(row, |cells| grid.add_row(cells))?,
        }
    }
    grid.visit_queens(visit)
}

/// [`read_rows`] for an array that has two axes.
pub fn read_array<'py>(
    py: Python<'py>,
    name: &str,
    array: &Array<'_, 'py>,
    deadline: Deadline,
    visit: &mut dyn FnMut([i64; 2]) -> PyResult<()>,
) -> PyResult<usize> {
    let mut grid = Grid::new(py, name, array.shape()[0].min(MAX_SEARCH_SIZE), deadline)?;
    (0..grid.size).try_for_each(|row| grid.add_row(Cells::Packed(array.row(row))))?;
    grid.visit_queens(visit)
}

/// Cells of one row that follow each other and have one mark.
struct Run {
    row: u32,
    cols: Range<u32>,
    /// Which of the grid's two marks they have.
    mark: usize,
}

/// A grid that is being read. Which mark is the queen can be told only at its end.
struct Grid<'a, 'py> {
    py: Python<'py>,
    name: &'a str,
    size: usize,
    deadline: Deadline,
    marks: Marks<'a>,
    /// The value that each mark last had, which is quicker to look up than its text.
    scalars: [Option<Scalar>; 2],
    runs: Vec<Run>,
    /// Where the next cell lies.
    row: usize,
    col: usize,
}

impl<'a, 'py> Grid<'a, 'py> {
    fn new(py: Python<'py>, name: &'a str, size: usize, deadline: Deadline) -> PyResult<Self> {
        // A queen divides her row into three runs.
        let (marks, runs) = (Marks::new(name), try_with_capacity(3 * size)?);
        Ok(Self { py, name, size, deadline, marks, scalars: [None; 2], runs, row: 0, col: 0 })
    }

    fn add_row(&mut self, cells: Cells<'_, 'py>) -> PyResult<()> {
        if let Cells::Other(row) = cells {
            require_positions("a row", row)?;
            let name = format!("a row of {}", self.name);
            row.try_iter().map_err(|_| wrong_type(&name, "a sequence of cells", row))?;
        }
        cells.for_each_run(self.py, self.deadline, |cell, len| self.add_cells(cell, len))?;
        self.end_row()
    }

    #[inline(always)]
    fn add_cells(&mut self, cell: &Cell<'py>, len: usize) -> PyResult<()> {
        let scalar = cell.scalar();
        let known = self.scalars.iter().position(|&known| known == scalar && known.is_some());
        let mark = match (known, scalar) {
            (Some(mark), _) => mark,
            (None, Some(Scalar::Whole(number @ (0 | 1)))) => {
                self.marks.number_of(["0", "1"][number as usize])?
            }
            (None, Some(Scalar::Letter(letter))) => {
                self.marks.number_of(letter.encode_utf8(&mut [0; 4]))?
            }
            _ => self.marks.number_of(&self.mark_of(&cell.to_object(self.py)?)?)?,
        };
        self.scalars[mark] = scalar;
        self.add_run(mark, len)
    }

    fn add_text(&mut self, mark: &str, len: usize) -> PyResult<()> {
        let mark = self.marks.number_of(mark)?;
        self.add_run(mark, len)
    }

    /// The text of a cell, or the digit of a number that is 0 or 1.
    fn mark_of<'b>(&self, cell: &'b Bound<PyAny>) -> PyResult<Cow<'b, str>> {
        if let Ok(text) = cell.cast::<PyString>() {
            return Ok(text.to_string_lossy());
        }
        // An array cannot say whether it equals a number.
        if !cell.hasattr(intern!(self.py, "__len__"))? || cell.len().is_err() {
            for (number, digit) in [(0, "0"), (1, "1")] {
                if cell.eq(number)? {
                    return Ok(digit.into());
                }
            }
        }
        Err(PyValueError::new_err(format!(
            "{} must be columns, (row, col) pairs or a grid of 0 and 1, but a cell is {}: pass \
             the squares that no queen may take as blocked. {SEVERAL_BOARDS}",
            self.name,
            show(cell)
        )))
    }

    /// Adds a row of text that has more characters than cells. Spaces pad the cells, as they do in
    /// `prettyprint`, where an empty square may itself be a space.
    fn add_padded_row(&mut self, text: &str) -> PyResult<()> {
        if words(text).map(|(_, times)| times).sum::<usize>() == self.size {
            words(text).try_for_each(|(word, times)| self.add_text(word, times))?;
            return self.end_row();
        }
        let (len, is_ink) = (text.chars().count(), |letter: char| !letter.is_whitespace());
        let width = len / self.size;
        let is_padding = |(at, letter): (usize, char)| at % width == 0 || !is_ink(letter);
        if len % self.size == 0 && text.chars().enumerate().all(is_padding) {
            text.matches(|_| true).step_by(width).try_for_each(|mark| self.add_text(mark, 1))?;
        } else {
            text.matches(is_ink).try_for_each(|mark| self.add_text(mark, 1))?;
        }
        self.end_row()
    }

    #[inline(always)]
    fn add_run(&mut self, mark: usize, len: usize) -> PyResult<()> {
        self.deadline.check_signals(self.py, self.runs.len())?;
        self.marks.count(mark, len);
        let first = self.col as u32;
        self.col += len;
        if self.col > MAX_SEARCH_SIZE {
            return self.end_row();
        }
        Ok(try_push(
            &mut self.runs,
            Run { row: self.row as u32, cols: first..self.col as u32, mark },
        )?)
    }

    fn end_row(&mut self) -> PyResult<()> {
        let Self { name, row, size, col: len, .. } = *self;
        if len != size {
            return Err(PyValueError::new_err(format!(
                "{name} must be columns, (row, col) pairs or a square grid, but row {row} of its \
                 {size} has {len} cells. {SEVERAL_BOARDS}"
            )));
        }
        (self.row, self.col) = (row + 1, 0);
        Ok(())
    }

    fn visit_queens(self, visit: &mut dyn FnMut([i64; 2]) -> PyResult<()>) -> PyResult<usize> {
        let queen = self.marks.queen()?;
        let runs = self.runs.into_iter().filter(|run| Some(run.mark) == queen);
        let squares = runs.flat_map(|run| run.cols.map(move |col| [run.row.into(), col.into()]));
        for (round, square) in squares.enumerate() {
            self.deadline.check_signals(self.py, round)?;
            visit(square)?;
        }
        Ok(self.size)
    }
}

/// The words between the spaces of `text`, each with how many times in a row it comes.
fn words(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let word = rest.split(char::is_whitespace).next().filter(|word| !word.is_empty())?;
        // The length of the word with the spaces after it.
        let period = rest.len() - rest[word.len()..].trim_start().len();
        let times = 1 + periodic_len(rest.as_bytes(), period) / period;
        rest = &rest[times * period..];
        Some((word, times))
    })
}

/// Rows of two numerals are squares from a CSV file, unless they make a 2 by 2 grid of 0 and 1.
fn refuse_squares_as_text(name: &str, rows: &[Bound<PyAny>]) -> PyResult<()> {
    let number = |cell: &Bound<PyAny>| coordinate(name, cell).ok();
    // Two rows are looked at, as the first may be a header.
    for row in rows.iter().take(2).filter(|row| !row.is_instance_of::<PyString>()) {
        if row.len().is_ok_and(|len| len == 2)
            && let Ok([first, second]) = row.extract::<[Bound<PyAny>; 2]>()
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
