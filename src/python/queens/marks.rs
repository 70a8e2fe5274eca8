//! Which mark of a grid is the queen. There is one for her and one for an empty square.

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const QUEENS: [&str; 6] = ["Q", "q", "♛", "♕", "Ｑ", "ｑ"];
/// Some people draw a queen with these, and others an empty square.
const PERHAPS_QUEENS: [&str; 3] = ["1", "X", "x"];
/// Nobody draws a queen with these.
const BLANKS: [&str; 8] = ["", ".", "0", "-", "_", "·", "□", "．"];

/// The different marks of the grid that an argument holds, and how many cells have each.
pub struct Marks<'a> {
    name: &'a str,
    counts: Vec<(String, u64)>,
}

impl<'a> Marks<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, counts: Vec::new() }
    }

    pub fn add(&mut self, mark: &str) -> PyResult<()> {
        let mark = shortened(mark);
        match self.counts.iter_mut().find(|(known, _)| known == mark) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((mark.into(), 1)),
        }
        if self.counts.len() > 2 { Err(self.refuse("which is one too many")) } else { Ok(()) }
    }

    /// The queen's mark, or `None` for an empty board.
    pub fn queen(&self) -> PyResult<Option<&str>> {
        let is_queen = |mark: &str| QUEENS.contains(&mark);
        let may_be_queen = |mark: &str| is_queen(mark) || PERHAPS_QUEENS.contains(&mark);
        let marks = self.counts.iter().map(|(mark, count)| (mark.as_str(), *count));
        let likeliest_first =
            marks.sorted_by_key(|&(mark, count)| (!is_queen(mark), !may_be_queen(mark), count));
        match *likeliest_first.as_slice() {
            [] => Ok(None),
            [(mark, cells)] if may_be_queen(mark) && (cells == 1 || !matches!(mark, "X" | "x")) => {
                Ok(Some(mark))
            }
            [(mark, cells)] if BLANKS.contains(&mark) || cells > 1 && !may_be_queen(mark) => {
                Ok(None)
            }
            // Beside a mark that could be a queen's too, hers must be the rarer.
            [(mark, cells), (other, others)]
                if may_be_queen(mark)
                    && !is_queen(other)
                    && (BLANKS.contains(&other)
                        || cells < others
                        || cells == others && is_queen(mark)) =>
            {
                Ok(Some(mark))
            }
            _ => Err(self.refuse("and none is clearly the queen")),
        }
    }

    fn refuse(&self, fault: &str) -> PyErr {
        let marks =
            self.counts.iter().map(|(mark, _)| format!("'{:1}'", mark.escape_debug().to_string()));
        PyValueError::new_err(format!(
            "{} is a grid of the marks {}, {fault}: write Q for a queen and . for every other \
             square, and pass the squares that no queen may take as blocked",
            self.name,
            marks.format(" and ")
        ))
    }
}

/// Enough of a mark for a message.
fn shortened(mark: &str) -> &str {
    mark.char_indices().nth(20).map_or(mark, |(end, _)| &mark[..end])
}
