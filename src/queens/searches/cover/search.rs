//! Backtracking search for an exact [`Cover`], with unit propagation and restarts.
//!
//! It branches by the heuristic called dom/wdeg: on the required line with the fewest squares left,
//! weighted by how often that line has run out of them. The weights outlive a restart.

use super::hall;
use super::lines::{COL, Cover, ROW};
use crate::cancel::{CancelToken, Halt};
use crate::memory::{try_filled, try_push, try_zeroed};
use crate::queens::board::square::Square;
use crate::random::Random;

// These were tuned on the boards of the `solving` benchmark.

/// The dead ends that the first run of a search may meet.
pub const FIRST_BUDGET: usize = 256;
/// The dead ends that an attempt to pack the queens from one end may meet.
const PACKING_BUDGET: usize = 256;

/// The work of closing a square, and of opening it again.
const WORK_OF_A_SQUARE: usize = 5;

/// Added to the count of a line that needs no queen, which keeps it from being chosen.
const SATISFIED: u32 = 1 << 30;

#[derive(PartialEq, Eq)]
pub enum Ending {
    Covered,
    Impossible,
    OutOfBudget,
}

struct Move {
    square: u32,
    /// Whether its line had other squares to try.
    guessed: bool,
    /// How many squares were closed before it.
    closed_before: usize,
}

pub struct CoverSearch {
    cover: Cover,
    is_open: Vec<bool>,
    /// The open squares on each line.
    counts: Vec<u32>,
    /// One more than the number of times that each required line has run out.
    failures: Vec<u64>,
    /// The trail of closed squares, to reopen on backtracking.
    closed: Stack,
    /// Required lines that have come down to one square.
    forced: Stack,
    moves: Vec<Move>,
    is_at_a_dead_end: bool,
    has_tried_last_resorts: bool,
}

impl CoverSearch {
    pub fn new(cover: Cover) -> Result<Self, Halt> {
        let mut counts = try_filled(SATISFIED, cover.line_count())?;
        counts[..cover.required].fill(0);
        for (line, count) in counts.iter_mut().enumerate() {
            *count += cover.members(line).len() as u32;
        }
        Ok(Self {
            is_open: try_filled(true, cover.lines_of.len())?,
            counts,
            failures: try_filled(1, cover.required)?,
            closed: Stack::with_room_for(cover.lines_of.len())?,
            forced: Stack::with_room_for(cover.required)?,
            moves: Vec::new(),
            is_at_a_dead_end: false,
            has_tried_last_resorts: false,
            cover,
        })
    }

    /// The queens placed, which after [`Ending::Covered`] fill every required line.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.moves.iter().map(|made| self.cover.position(made.square))
    }

    /// Whether the cover is the whole puzzle.
    pub fn is_whole(&self) -> bool {
        self.cover.is_whole
    }

    /// Takes back all the queens, and keeps what it has learnt of the lines.
    pub fn restart(&mut self, cancel: &mut CancelToken) -> Result<(), Halt> {
        while self.undo().is_some() {
            cancel.poll(self.cover.required)?;
        }
        self.is_at_a_dead_end = false;
        Ok(())
    }

    /// Goes on with random guesses, until it has met `budget` more dead ends.
    pub fn guess(
        &mut self,
        budget: usize,
        random: &mut Random,
        cancel: &mut CancelToken,
    ) -> Result<Ending, Halt> {
        self.go_on(budget, |open| random.below(open), cancel)
    }

    /// Tests Hall's condition, and tries to pack the queens from each end of the board. Only the
    /// first call does anything.
    pub fn try_last_resorts(&mut self, cancel: &mut CancelToken) -> Result<Ending, Halt> {
        if std::mem::replace(&mut self.has_tried_last_resorts, true) {
            return Ok(Ending::OutOfBudget);
        }
        if hall::refutes(&self.cover, cancel)? {
            return Ok(Ending::Impossible);
        }
        // Where the queens barely fit, packing them from one end succeeds and guessing fails.
        for choose in [|_| 0, |open: usize| open.saturating_sub(1)] {
            self.failures.fill(1);
            self.restart(cancel)?;
            let ending = self.go_on(PACKING_BUDGET, choose, cancel)?;
            if ending != Ending::OutOfBudget {
                return Ok(ending);
            }
        }
        Ok(Ending::OutOfBudget)
    }

    /// `choose` says which of a line's open squares to try, given their number.
    fn go_on(
        &mut self,
        mut dead_ends_left: usize,
        mut choose: impl FnMut(usize) -> usize,
        cancel: &mut CancelToken,
    ) -> Result<Ending, Halt> {
        while dead_ends_left > 0 {
            let emptied = if self.is_at_a_dead_end {
                let Some(emptied) = self.retract_guess() else { return Ok(Ending::Impossible) };
                emptied
            } else {
                let Some(line) = self.next_line() else { return Ok(Ending::Covered) };
                let square = self.open_squares(line).nth(choose(self.counts[line] as usize));
                match square {
                    Some(square) => self.place(square, self.counts[line] > 1, cancel)?,
                    None => Some(line),
                }
            };
            self.is_at_a_dead_end = emptied.is_some();
            if let Some(line) = emptied {
                self.failures[line] += 1;
                self.forced.len = 0;
                dead_ends_left -= 1;
            }
        }
        Ok(Ending::OutOfBudget)
    }

    /// Takes back the last guess, if there is one, and closes its square. That may empty a line.
    fn retract_guess(&mut self) -> Option<Option<usize>> {
        let guess = std::iter::from_fn(|| self.undo()).find(|made| made.guessed)?;
        self.is_open[guess.square as usize] = false;
        self.closed.push_if(true, guess.square);
        Some(self.discount(guess.closed_before))
    }

    /// The most urgent line that still needs a queen.
    fn next_line(&mut self) -> Option<usize> {
        while let Some(line) = self.forced.pop() {
            if self.counts[line as usize] < SATISFIED {
                return Some(line as usize);
            }
        }
        let lines = self.counts.iter().zip(&self.failures).zip(0..);
        let ranks = lines.map(|((&count, &failures), line): (_, u64)| {
            // Positive floats order like their bits, which makes the minimum free of branches.
            let slack = (count.saturating_sub(1) as f32 / failures as i64 as f32).to_bits();
            if count < SATISFIED { u64::from(slack) << 32 | line } else { u64::MAX }
        });
        ranks.min().filter(|&rank| rank != u64::MAX).map(|rank| rank as u32 as usize)
    }

    fn open_squares(&self, line: usize) -> impl Iterator<Item = u32> {
        self.cover.members(line).iter().copied().filter(|&square| self.is_open[square as usize])
    }

    /// Closes every square that a queen on `square` attacks. Gives a line that is left empty.
    fn place(
        &mut self,
        square: u32,
        guessed: bool,
        cancel: &mut CancelToken,
    ) -> Result<Option<usize>, Halt> {
        let closed_before = self.closed.len;
        try_push(&mut self.moves, Move { square, guessed, closed_before })?;
        let lines = self.cover.lines_of[square as usize];
        for line in lines {
            for &attacked in self.cover.members(line as usize) {
                self.closed.push_if(std::mem::take(&mut self.is_open[attacked as usize]), attacked);
            }
        }
        for kind in [ROW, COL] {
            self.counts[lines[kind] as usize] += SATISFIED;
        }
        // Only a guess has looked at every line to be chosen.
        let choosing = if guessed { self.cover.required / 2 } else { 0 };
        cancel
            .poll(choosing + WORK_OF_A_SQUARE * (self.closed.len - closed_before + lines.len()))?;
        Ok(self.discount(closed_before))
    }

    /// Subtracts the squares of `closed[first..]` from the counts of their lines. Gives a line that
    /// is left with none, if there is one.
    fn discount(&mut self, first: usize) -> Option<usize> {
        let mut emptied = u32::MAX;
        for &square in self.closed.since(first) {
            for &line in &self.cover.lines_of[square as usize][ROW..=COL] {
                let count = &mut self.counts[line as usize];
                *count -= 1;
                self.forced.push_if(*count == 1, line);
                emptied = std::hint::select_unpredictable(*count == 0, line, emptied);
            }
        }
        (emptied != u32::MAX).then_some(emptied as usize)
    }

    fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        for &line in &self.cover.lines_of[last.square as usize][ROW..=COL] {
            self.counts[line as usize] -= SATISFIED;
        }
        for &square in self.closed.since(last.closed_before) {
            self.is_open[square as usize] = true;
            for &line in &self.cover.lines_of[square as usize][ROW..=COL] {
                self.counts[line as usize] += 1;
            }
        }
        self.closed.len = last.closed_before;
        Some(last)
    }
}

/// A stack with a conditional push that does not branch. The search's conditions are too random to
/// predict.
struct Stack {
    items: Vec<u32>,
    len: usize,
}

impl Stack {
    fn with_room_for(items: usize) -> Result<Self, Halt> {
        Ok(Self { items: try_zeroed(items + 1)?, len: 0 })
    }

    #[inline]
    fn push_if(&mut self, condition: bool, item: u32) {
        self.items[self.len] = item;
        self.len += usize::from(condition);
    }

    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    fn since(&self, first: usize) -> &[u32] {
        &self.items[first..self.len]
    }
}
