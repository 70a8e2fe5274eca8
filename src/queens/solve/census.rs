//! Every solution of a puzzle that has few, by the complete search behind `solve`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::complete::{Complete, Verdict};
use super::cover::{Cover, MAX_SQUARES};
use super::{FIRST_TIGHTNESS, pigeonhole};
use crate::queens::puzzle::Puzzle;
use crate::watch::{Halt, Watch};

/// The most columns that are kept, in all the solutions together.
const MAX_CELLS: usize = 1 << 21;

/// The columns of a puzzle's free rows, from the top.
type Completion = Vec<u32>;

pub enum Finding {
    /// These are all the solutions.
    All(BTreeSet<Completion>),
    /// There are more than were wanted, or the board has too much room to tell.
    Many,
    /// It needs a larger budget.
    Unfinished(Box<Census>),
}

pub struct Census {
    search: Complete,
    found: BTreeSet<Completion>,
    is_fresh: bool,
}

impl Census {
    pub fn new(puzzle: &Puzzle, watch: &mut Watch) -> Result<Box<Self>, Halt> {
        let search = Complete::new(Cover::of_tight_lines(puzzle, FIRST_TIGHTNESS, watch)?)?;
        Ok(Box::new(Self { search, found: BTreeSet::new(), is_fresh: true }))
    }

    /// Searches its `puzzle` again from the top, until it has met `budget` dead ends.
    pub fn run(
        mut self: Box<Self>,
        puzzle: &Puzzle,
        budget: usize,
        max_solutions: usize,
        watch: &mut Watch,
    ) -> Result<Finding, Halt> {
        let found = &mut self.found;
        let note = |search: &Complete| {
            if !search.is_whole() {
                return Ok(false);
            }
            let mut queens = search.queens().collect_vec();
            queens.sort_unstable();
            found.insert(queens.iter().map(|&(_, col)| col as u32).collect());
            Ok(found.len() <= max_solutions && found.len() * queens.len() <= MAX_CELLS)
        };
        Ok(match self.search.each_cover(budget, note, watch)? {
            Verdict::Impossible => Finding::All(self.found),
            Verdict::Covered if !self.search.is_whole() && is_pigeonholed(puzzle, watch)? => {
                Finding::All(self.found)
            }
            Verdict::Covered => Finding::Many,
            Verdict::OutOfBudget => {
                let worth_counting = std::mem::take(&mut self.is_fresh) && self.found.is_empty();
                if worth_counting && self.search.is_pigeonholed(watch)? {
                    Finding::All(self.found)
                } else {
                    Finding::Unfinished(self)
                }
            }
        })
    }
}

/// Even lines with much room can have too little between them.
fn is_pigeonholed(puzzle: &Puzzle, watch: &mut Watch) -> Result<bool, Halt> {
    let squares = puzzle.free_rows().count().saturating_mul(puzzle.free_cols().count());
    Ok(squares <= MAX_SQUARES
        && pigeonhole::refutes(&Cover::of_tight_lines(puzzle, usize::MAX, watch)?, watch)?)
}
