//! Which mark of a grid is the queen. There is one for her and one for an empty square.

use arrayvec::{ArrayString, ArrayVec};
use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const QUEENS: [&str; 6] = ["Q", "q", "♛", "♕", "Ｑ", "ｑ"];
/// Some people draw a queen with these, and others an empty square.
const PERHAPS_QUEENS: [&str; 4] = ["1", "X", "x", "*"];
/// Nobody draws a queen with these.
const BLANKS: [&str; 8] = ["", ".", "0", "-", "_", "·", "□", "．"];
/// A list of boards looks like a faulty grid, so every error about a grid ends with this.
pub const SEVERAL_BOARDS: &str = "If this is a list of boards, pass one board";

/// Enough of a mark to tell it from another, and to show it in a message.
type Mark = ArrayString<80>;

/// The different marks of the grid that an argument holds, and how many cells have each.
pub struct Marks<'a> {
    name: &'a str,
    counts: ArrayVec<(Mark, u64), 3>,
}

impl<'a> Marks<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, counts: ArrayVec::new() }
    }

    /// Counts so many `cells` of the mark that has this `number`.
    #[inline]
    pub fn count(&mut self, number: usize, cells: usize) {
        self.counts[number].1 += cells as u64;
    }

    /// The number of a mark, which is 0 for the first that the grid has, and 1 for the second.
    pub fn number_of(&mut self, mark: &str) -> PyResult<usize> {
        let mut tidy = Mark::new();
        mark.trim().chars().take(20).for_each(|letter| tidy.push(letter));
        if let Some(number) = self.counts.iter().position(|(known, _)| *known == tidy) {
            return Ok(number);
        }
        self.counts.push((tidy, 0));
        match self.counts.len() {
            3 => Err(self.refuse("which is one too many")),
            len => Ok(len - 1),
        }
    }

    /// The number of the queen's mark, or `None` for an empty board.
    pub fn queen(&self) -> PyResult<Option<usize>> {
        let is_queen = |mark: &str| QUEENS.contains(&mark);
        let may_be_queen = |mark: &str| is_queen(mark) || PERHAPS_QUEENS.contains(&mark);
        let marks = self.counts.iter().enumerate();
        let mut marks: ArrayVec<_, 3> =
            marks.map(|(number, (mark, cells))| (mark.as_str(), *cells, number)).collect();
        // Of two marks, the likelier queen goes first.
        let doubt = |&(mark, cells, _): &_| (!is_queen(mark), !may_be_queen(mark), cells);
        if let [first, second] = &mut *marks
            && doubt(second) < doubt(first)
        {
            std::mem::swap(first, second);
        }
        match *marks {
            [] => Ok(None),
            [(mark, cells, number)]
                if may_be_queen(mark) && (cells == 1 || !matches!(mark, "X" | "x" | "*")) =>
            {
                Ok(Some(number))
            }
            [(mark, cells, _)] if BLANKS.contains(&mark) || cells > 1 && !may_be_queen(mark) => {
                Ok(None)
            }
            // If the other mark could be a queen too, the queen's must be the rarer.
            [(mark, cells, number), (other, others, _)]
                if may_be_queen(mark)
                    && !is_queen(other)
                    && (BLANKS.contains(&other)
                        || cells < others
                        || cells == others && is_queen(mark)) =>
            {
                Ok(Some(number))
            }
            _ => Err(self.refuse("and none is clearly the queen")),
        }
    }

    fn refuse(&self, fault: &str) -> PyErr {
        let marks =
            self.counts.iter().map(|(mark, _)| format!("'{:1}'", mark.escape_debug().to_string()));
        PyValueError::new_err(format!(
            "{} is a grid of the marks {}, {fault}: write Q for a queen and . for every other \
             square, and pass the squares that no queen may take as blocked. {SEVERAL_BOARDS}",
            self.name,
            marks.format(" and ")
        ))
    }
}
