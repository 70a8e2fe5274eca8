//! The text of `prettyprint` and `format_board`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::cancel::Halt;
use crate::memory::{OutOfMemory, try_push, try_with_capacity};
use crate::python::queens::placement::{Form, for_each_queen, queen_on_board};
use crate::python::queens::squares::SOLUTION;
use crate::python::support::args::{Optional, bounded, wrong_type};
use crate::python::support::interrupts::Deadline;
use crate::python::support::objects::string;
use crate::queens::MAX_SEARCH_SIZE;

const MAX_WIDTH: usize = 1000;
const MAX_CHARACTERS: u64 = 100_000_000;
/// A board of up to this many characters is written at once, as `print` takes longer than a row.
const SMALL_TEXT: u64 = 4096;

/// Yields the text of a board: all of a small one at once, and a large one a row at a time.
#[pyclass(module = "queens_rs._native")]
pub struct BoardText {
    gaps: std::vec::IntoIter<Gap>,
    queen: String,
    /// Enough empty cells for the longest gap.
    blank: String,
    bytes_per_cell: usize,
    characters: u64,
}

#[pymethods]
impl BoardText {
    /// Checks everything, so that a bad argument prints nothing.
    #[new]
    fn new(
        solution: &Bound<PyAny>,
        width: &Bound<PyAny>,
        queen: &Bound<PyAny>,
        empty: &Bound<PyAny>,
        size: Optional,
    ) -> PyResult<Self> {
        let width = bounded("width", width, 0..=MAX_WIDTH)?;
        let (queen, empty) = (padded("queen", queen, width)?, padded("empty", empty, width)?);
        let gaps = Layout::read(solution, size)?.gaps()?;
        let [queen_len, empty_len] = [&queen, &empty].map(|cell| cell.chars().count() as u64);
        let (mut characters, mut longest_gap) = (0, 0);
        for row in gaps.split_inclusive(|gap| gap.ends_row) {
            let (cells, queens) = (row.iter().map(|gap| gap.cells), row.len() as u64 - 1);
            let len = cells.clone().sum::<usize>() as u64 * empty_len + queens * queen_len;
            characters += check_length(len, " in a row")?;
            longest_gap = cells.fold(longest_gap, usize::max);
        }
        let blank = followed_by("", &empty, longest_gap)?;
        Ok(Self { gaps: gaps.into_iter(), queen, blank, bytes_per_cell: empty.len(), characters })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        let is_large = self.characters > SMALL_TEXT;
        (self.gaps.len() > 0).then(|| self.write(py, is_large)).transpose()
    }

    /// The whole board, in one string.
    fn whole<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        check_length(self.characters, "; prettyprint writes a row at a time")?;
        self.write(py, false)
    }
}

impl BoardText {
    fn write<'py>(&mut self, py: Python<'py>, one_row: bool) -> PyResult<Bound<'py, PyString>> {
        let mut text = String::with_capacity(512);
        for gap in &mut self.gaps {
            let blank = &self.blank[..gap.cells * self.bytes_per_cell];
            let after = if gap.ends_row { "\n" } else { &self.queen };
            text.try_reserve(blank.len() + after.len()).map_err(Halt::from)?;
            text.extend([blank, after]);
            if gap.ends_row && one_row {
                break;
            }
        }
        string(py, &text)
    }
}

/// Some empty cells, and then a queen or the end of the row.
struct Gap {
    cells: usize,
    ends_row: bool,
}

/// The queens to draw, sorted and distinct, and the side of their board.
struct Layout {
    queens: Vec<[i64; 2]>,
    size: usize,
}

impl Layout {
    /// The board has the `size` asked for, or else the placement's own, or else just holds it.
    fn read(solution: &Bound<PyAny>, size: Optional) -> PyResult<Self> {
        const LIMIT: i64 = MAX_SEARCH_SIZE as i64;

        let size = size.map(|size| bounded("size", size, 0..=MAX_SEARCH_SIZE)).transpose()?;
        let mut queens = Vec::with_capacity(16);
        let add = |queen| Ok(try_push(&mut queens, queen)?);
        let form = for_each_queen(SOLUTION, solution, MAX_SEARCH_SIZE, Deadline::NONE, add)?;
        if size.is_none() && form == Form::Columns(queens.len()) {
            // As in the original, a queen off the board makes her row longer.
            return match queens.iter().find(|[_, col]| !(-LIMIT..=LIMIT).contains(col)) {
                None => Ok(Self { queens, size: form.len() }),
                Some([_, col]) => Err(PyValueError::new_err(format!(
                    "a column of solution must be from -{LIMIT} to {LIMIT}, not {col}"
                ))),
            };
        }
        let (size, mut needed) = (size.or(form.size()), 0);
        for &queen in &queens {
            let (row, col) = queen_on_board(SOLUTION, queen, size.unwrap_or(MAX_SEARCH_SIZE))?;
            needed = needed.max(row.max(col) + 1);
        }
        queens.sort_unstable();
        queens.dedup();
        Ok(Self { queens, size: size.unwrap_or(needed) })
    }

    fn gaps(self) -> Result<Vec<Gap>, OutOfMemory> {
        let mut gaps = try_with_capacity(self.queens.len() + self.size)?;
        let mut queens = self.queens.into_iter().peekable();
        for row in 0..self.size as i64 {
            let mut start = 0;
            while let Some([_, col]) = queens.next_if(|queen| queen[0] == row) {
                gaps.push(Gap { cells: (col - start).max(0) as usize, ends_row: false });
                start = col + 1;
            }
            gaps.push(Gap { cells: (self.size as i64 - start).max(0) as usize, ends_row: true });
        }
        Ok(gaps)
    }
}

fn padded(name: &str, cell: &Bound<PyAny>, width: usize) -> PyResult<String> {
    let text = cell.cast::<PyString>().map_err(|_| wrong_type(name, "a string", cell))?.to_str()?;
    Ok(followed_by(text, " ", width.saturating_sub(text.chars().count()))?)
}

fn followed_by(start: &str, filler: &str, times: usize) -> Result<String, OutOfMemory> {
    let mut text = String::new();
    text.try_reserve_exact(start.len() + filler.len() * times).map_err(|_| OutOfMemory)?;
    text.push_str(start);
    text.extend(std::iter::repeat_n(filler, times));
    Ok(text)
}

fn check_length(characters: u64, remark: &str) -> PyResult<u64> {
    if characters > MAX_CHARACTERS {
        return Err(PyValueError::new_err(format!(
            "solution at this width needs more than {MAX_CHARACTERS} characters{remark}"
        )));
    }
    Ok(characters)
}
