//! `check_win`: the win check on a grid of the user's own.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString};

use crate::gomoku::{MAX_SIZE, Rule, is_in_winning_run};
use crate::python::gomoku::enums::Named;
use crate::python::support::args::{
    Arg, bounded, index_of, integer, is_tuple_or_list, require_positions, show, wrong_type,
};
use crate::python::support::cells::{Cell, Cells, scalar_of, with_list_items};
use crate::python::support::packed::{Array, Packed};
use crate::python::support::vocabulary::OFF_BOARD_ERROR;

/// Whether `grid[i][j]` equals `mark` and is part of a winning line of that mark.
///
/// `grid` is a rectangle of lists, tuples or strings, or an array. `i` and `j` are the indices that
/// you would use yourself, from 0; one off the grid is an `OffBoardError`. Only the four lines
/// through that cell are read. Exactly `max_count` in a row wins, or with `rule="freestyle"`,
/// `max_count` or more.
///
/// >>> check_win(["XO.", "OX.", "..X"], 2, 2, "X", max_count=3)
/// True
#[pyfunction]
#[pyo3(
    signature = (grid, i, j, mark, *, max_count = Arg::Omitted, rule = Arg::Omitted),
    text_signature = "(grid, i, j, mark, *, max_count=5, rule='standard')"
)]
#[inline(always)]
pub fn check_win<'py>(
    grid: &Bound<'py, PyAny>,
    i: &Bound<'py, PyAny>,
    j: &Bound<'py, PyAny>,
    mark: &Bound<'py, PyAny>,
    max_count: Arg,
    rule: Arg,
) -> PyResult<bool> {
    let check = WinCheck {
        indices: [i, j],
        mark,
        max_count: max_count.or(5, |count| bounded("max_count", count, 1..=MAX_SIZE))?,
        rule: rule.or(Rule::Standard, rule_for_one_mark)?,
    };
    let quick_answer = match grid.cast_exact::<PyList>() {
        Ok(rows) => check.on_plain_list(rows),
        Err(_) => check.on_array(grid),
    };
    quick_answer.map_or_else(|| check.on_any_grid(grid), Ok)
}

fn rule_for_one_mark(rule: &Bound<PyAny>) -> PyResult<Rule> {
    match Rule::parse("rule", rule)? {
        rule @ (Rule::Standard | Rule::Freestyle) => Ok(rule),
        rule => Err(PyValueError::new_err(format!(
            "{0} depends on both colours: use Board.from_rows(grid, black, white, rule='{0}')",
            rule.name()
        ))),
    }
}

/// The arguments of a call, other than its grid.
struct WinCheck<'a, 'py> {
    indices: [&'a Bound<'py, PyAny>; 2],
    mark: &'a Bound<'py, PyAny>,
    max_count: usize,
    rule: Rule,
}

impl<'py> WinCheck<'_, 'py> {
    /// The answer for a list of lists or of strings, unless something is wrong or unusual. Rows and
    /// cells are only borrowed, and no error is made, which halves the time.
    #[inline(always)]
    fn on_plain_list(&self, rows: &Bound<'py, PyList>) -> Option<bool> {
        let row_at = |row: usize| with_list_items(rows, |rows| rows.get(row).cloned());
        let (centre, mark) = (self.centre()?, self.mark);
        let middle_row = row_at(centre[0])?;
        if let Ok(text) = middle_row.cast_exact::<PyString>() {
            let (width, mark) = (Packed::of_text(text)?.len(), scalar_of(mark)?);
            return self.answer_if_sure(
                centre,
                [rows.len(), width],
                #[inline(always)]
                |[row, col]| {
                    let row = row_at(row)?;
                    let letters = Packed::of_text(row.cast_exact::<PyString>().ok()?)?;
                    if letters.len() == width { Some(letters.scalar(col)? == mark) } else { None }
                },
            );
        }
        let width = middle_row.cast_exact::<PyList>().ok().filter(|_| is_plain(mark))?.len();
        // The last two objects that were not the mark. Most grids repeat just two others.
        let mut others = [std::ptr::null_mut(); 2];
        self.answer_if_sure(
            centre,
            [rows.len(), width],
            #[inline(always)]
            |[row, col]| {
                with_list_items(
                    row_at(row)?.cast_exact::<PyList>().ok()?,
                    #[inline(always)]
                    |cells| {
                        let cell = cells.get(col).filter(|_| cells.len() == width)?;
                        if cell.is(mark)
                            | (others[0] == cell.as_ptr())
                            | (others[1] == cell.as_ptr())
                        {
                            return Some(cell.is(mark));
                        }
                        let is_mark = plainly_equal(cell, mark)?;
                        if !is_mark {
                            others = [cell.as_ptr(), others[0]];
                        }
                        Some(is_mark)
                    },
                )
            },
        )
    }

    /// The answer for an array, unless something is wrong or unusual.
    #[inline(always)]
    fn on_array(&self, grid: &Bound<'py, PyAny>) -> Option<bool> {
        let array = Array::of(grid)?;
        let (centre @ [i, j], shape) =
            (self.centre()?, <[usize; 2]>::try_from(array.shape()).ok()?);
        let middle_row = (i < shape[0] && j < shape[1]).then(|| array.row(i))?;
        let is_mark = match middle_row.scalar(j).zip(scalar_of(self.mark)) {
            Some((cell, mark)) => cell == mark,
            None => middle_row.object(j).and_then(|cell| cell.eq(self.mark)).ok()?,
        };
        // Once the centre is known to be the mark, the other cells need only equal the centre.
        let equals_centre = array.equality_with(centre);
        Some(
            is_mark
                && self.answer_if_sure(
                    centre,
                    shape,
                    #[inline(always)]
                    |cell| Some(equals_centre(cell)),
                )?,
        )
    }

    #[inline(always)]
    fn centre(&self) -> Option<[usize; 2]> {
        let [i, j] = self.indices;
        Some([index_of(i)?.try_into().ok()?, index_of(j)?.try_into().ok()?])
    }

    /// Whether the `centre` is in a winning run. `None` if it is off the grid, or if `is_mark`
    /// cannot tell about some cell.
    #[inline(always)]
    fn answer_if_sure(
        &self,
        centre: [usize; 2],
        shape: [usize; 2],
        mut is_mark: impl FnMut([usize; 2]) -> Option<bool>,
    ) -> Option<bool> {
        (centre[0] < shape[0] && centre[1] < shape[1]).then_some(())?;
        is_in_winning_run(
            centre,
            shape,
            self.max_count,
            self.rule,
            #[inline(always)]
            |cell| is_mark(cell).ok_or(()),
        )
        .ok()
    }

    /// The answer by Python's own indexing and `==`, or the error that says what is wrong.
    #[inline(never)]
    fn on_any_grid(&self, grid: &Bound<'py, PyAny>) -> PyResult<bool> {
        let (py, height) = (grid.py(), length("grid", "a list of rows, or an array", grid)?);
        let axes = match is_tuple_or_list(grid) {
            true => None,
            false => grid.getattr_opt("ndim")?.map(|axes| axes.extract::<usize>()).transpose()?,
        };
        if grid.is_instance_of::<PyString>() {
            return Err(wrong_type("grid", "a list of rows, such as text.splitlines()", grid));
        } else if let Some(axes @ 3..) = axes {
            return Err(PyValueError::new_err(format!("grid must have 2 axes, not {axes}")));
        } else if axes == Some(2) {
            // A NumPy matrix has two axes, but so has each of its rows.
            let shape: [usize; 2] = grid.getattr("shape")?.extract()?;
            let centre = [self.checked_index(0, height)?, self.checked_index(1, shape[1])?];
            let is_mark = |[row, col]: [usize; 2]| grid.get_item((row, col))?.eq(self.mark);
            return is_in_winning_run(centre, shape, self.max_count, self.rule, is_mark);
        }
        let (rows, mark) = (Cells::of(grid), Cell::Object(self.mark.clone()));
        let width_of = |row: &Bound<PyAny>| length("a row of grid", "a sequence of cells", row);
        let i = self.checked_index(0, height)?;
        let width = width_of(&rows.object(i)?)?;
        let centre = [i, self.checked_index(1, width)?];
        is_in_winning_run(centre, [height, width], self.max_count, self.rule, |[row, col]| {
            let cells = rows.object(row)?;
            match width_of(&cells)? {
                len if len == width => Cells::of(&cells).get(col)?.equals(py, &mark),
                len => Err(PyValueError::new_err(format!(
                    "grid must be a rectangle, but grid[{i}] has {width} cells and grid[{row}] {len}"
                ))),
            }
        })
    }

    /// The index `i` for axis 0, or `j` for axis 1, which must be under the axis's `len`.
    fn checked_index(&self, axis: usize, len: usize) -> PyResult<usize> {
        let name = ["i", "j"][axis];
        let index = usize::try_from(integer(name, self.indices[axis])?).ok();
        index.filter(|&index| index < len).ok_or_else(|| {
            let [i, j] = self.indices.map(show);
            let fault =
                format!("[{i}][{j}] is off the grid: {name} must be from 0 and under {len}");
            OFF_BOARD_ERROR.error(fault)
        })
    }
}

/// The length of a collection whose items have clear positions.
fn length(name: &str, expected: &str, items: &Bound<PyAny>) -> PyResult<usize> {
    require_positions(name, items)?;
    items.len().map_err(|_| wrong_type(name, expected, items))
}

/// Whether comparing this with another such object runs none of the user's code.
#[inline(always)]
fn is_plain(object: &Bound<PyAny>) -> bool {
    object.is_exact_instance_of::<PyInt>()
        || object.is_exact_instance_of::<PyString>()
        || object.is_exact_instance_of::<PyFloat>()
        || object.is_exact_instance_of::<PyBool>()
        || object.is_none()
}

/// `cell == mark` for a plain mark, if the cell is plain too.
#[inline(never)]
fn plainly_equal(cell: &Bound<PyAny>, mark: &Bound<PyAny>) -> Option<bool> {
    is_plain(cell).then(|| cell.eq(mark).ok())?
}
