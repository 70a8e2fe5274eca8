//! Renju's forbidden points, by the full recursive definition in the rules of the Renju
//! International Federation.
//!
//! Black may not make an overline, two fours or two threes with one stone, unless it also makes a
//! five. A shape counts as a three only if Black could legally turn it into a *straight four*,
//! which has two ways to five. So judging one point may mean *supposing* further stones, and
//! judging those in turn.

use thiserror::Error;

use super::board::Cell;
use super::run::Run;
use super::{Board, IllegalMove, Point, Rule};

/// The most stones that may be supposed in judging one point. Real games need a handful, but a
/// pattern that repeats can need exponentially many.
pub(super) const MAX_SUPPOSED: usize = 100_000;
/// The most supposed stones that may rest on each other, which is the depth of the recursion.
pub(super) const MAX_CHAIN: usize = 32;

/// Why Black may not play a point. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    #[error("overline")]
    Overline,
    /// Two fours: lines that one more stone makes into exactly five.
    #[error("double-four")]
    DoubleFour,
    /// Two threes: lines that one more legal stone makes into a straight four.
    #[error("double-three")]
    DoubleThree,
}

impl Board {
    /// Why Black may not play on a point. `None` on a taken point, and outside renju.
    pub fn forbidden(&self, point: Point) -> Result<Option<Foul>, IllegalMove> {
        self.judge_with(&Judge::new(self.cells(), self.steps(), MAX_SUPPOSED), point)
    }

    /// Every point that Black may not play, row by row. They share one allowance of work.
    pub fn forbidden_points(&self) -> Result<Vec<Point>, IllegalMove> {
        let mut forbidden = Vec::new();
        if self.rule() == Rule::Renju {
            let judge = Judge::new(self.cells(), self.steps(), MAX_SUPPOSED + self.size().pow(2));
            for (point, _) in self.points() {
                forbidden.extend(self.judge_with(&judge, point)?.map(|_| point));
            }
        }
        Ok(forbidden)
    }

    fn judge_with(&self, judge: &Judge, point: Point) -> Result<Option<Foul>, IllegalMove> {
        let index = self.index(point)?;
        if self.rule() != Rule::Renju || self.cells()[index] != Cell::Empty {
            return Ok(None);
        }
        judge.foul(index).map_err(|TooIntricate| IllegalMove::TooIntricate(point))
    }
}

/// The work or the depth has passed its limit.
pub(super) struct TooIntricate;

/// Judges Black's moves on any grid of cells that has a frame of edges.
pub(super) struct Judge<'a> {
    cells: &'a [Cell],
    steps: [isize; 4],
    /// How many more moves may be supposed.
    allowance: std::cell::Cell<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(cells: &'a [Cell], steps: [isize; 4], allowance: usize) -> Self {
        Self { cells, steps, allowance: allowance.into() }
    }

    /// Why Black may not play on an empty cell.
    pub fn foul(&self, index: usize) -> Result<Option<Foul>, TooIntricate> {
        Ok(match (Supposition { judge: self, supposed: None }).ruling(index, 0)? {
            Ruling::Foul(foul) => Some(foul),
            Ruling::Five | Ruling::Legal => None,
        })
    }
}

#[derive(PartialEq, Eq)]
enum Ruling {
    Five,
    Foul(Foul),
    Legal,
}

/// A grid with some more black stones supposed on it: the last, and the position before it.
#[derive(Clone, Copy)]
struct Supposition<'a> {
    judge: &'a Judge<'a>,
    supposed: Option<(usize, &'a Supposition<'a>)>,
}

impl Supposition<'_> {
    /// What a black stone on an empty cell would be, after a `chain` of supposed ones.
    fn ruling(&self, index: usize, chain: usize) -> Result<Ruling, TooIntricate> {
        // `array::map` is not inlined in a build of several parts, and would double the time.
        let ([a, b, c, d], line) = (self.judge.steps, |step| (step, self.run(index, step)));
        let lines = [line(a), line(b), line(c), line(d)];
        if lines.iter().any(|(_, run)| run.len == 5) {
            return Ok(Ruling::Five);
        }
        if lines.iter().any(|(_, run)| run.len > 5) {
            return Ok(Ruling::Foul(Foul::Overline));
        }
        let after = self.with(index);
        if lines.iter().map(|&(step, run)| after.fours(step, run)).sum::<usize>() >= 2 {
            return Ok(Ruling::Foul(Foul::DoubleFour));
        }
        // A three must be able to become a straight four by a move that is legal and no five.
        // That takes recursion, which stops as soon as too few shapes are left to matter.
        let shape = |line: usize| after.straight_four_points(lines[line].0, lines[line].1);
        let shapes = [shape(0), shape(1), shape(2), shape(3)];
        let is_shape = |points: &&[Option<usize>; 2]| **points != [None; 2];
        let (mut threes, mut untested) = (0, shapes.iter().filter(is_shape).count());
        for &points in shapes.iter().filter(is_shape) {
            if threes == 2 || threes + untested < 2 {
                break;
            }
            threes += usize::from(after.has_a_legal_one(points, chain + 1)?);
            untested -= 1;
        }
        Ok(if threes == 2 { Ruling::Foul(Foul::DoubleThree) } else { Ruling::Legal })
    }

    fn has_a_legal_one(
        &self,
        points: [Option<usize>; 2],
        chain: usize,
    ) -> Result<bool, TooIntricate> {
        for point in points.into_iter().flatten() {
            let allowance = self.judge.allowance.get().checked_sub(1);
            self.judge.allowance.set(allowance.filter(|_| chain <= MAX_CHAIN).ok_or(TooIntricate)?);
            if self.ruling(point, chain)? == Ruling::Legal {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fours that hold `run`. `X.XXX.X` is two, but a straight four only one.
    fn fours(&self, step: isize, run: Run) -> usize {
        let ways = self.ways_to_five(step, run);
        if run.len == 4 { ways.min(1) } else { ways }
    }

    /// The ends of `run` at which a stone makes four in a row with two ways to five.
    fn straight_four_points(&self, step: isize, run: Run) -> [Option<usize>; 2] {
        let point = |end| {
            let longer = self.extension(end, step)?;
            (longer.len == 4 && self.with(end).ways_to_five(step, longer) == 2).then_some(end)
        };
        [point(run.ends[0]), point(run.ends[1])]
    }

    fn ways_to_five(&self, step: isize, run: Run) -> usize {
        let makes_five = |end| self.extension(end, step).is_some_and(|longer| longer.len == 5);
        usize::from(makes_five(run.ends[0])) + usize::from(makes_five(run.ends[1]))
    }

    /// The run that a stone at the `end` of another would make, if that cell is empty.
    #[inline(always)]
    fn extension(&self, end: usize, step: isize) -> Option<Run> {
        (self.cell(end) == Cell::Empty).then(|| self.run(end, step))
    }

    #[inline(always)]
    fn run(&self, index: usize, step: isize) -> Run {
        Run::through(index, step, |index| self.cell(index) == Cell::Black)
    }

    fn cell(&self, index: usize) -> Cell {
        match self.supposed {
            Some((supposed, _)) if supposed == index => Cell::Black,
            Some((_, before)) => before.cell(index),
            None => self.judge.cells[index],
        }
    }

    fn with(&self, index: usize) -> Supposition<'_> {
        Supposition { judge: self.judge, supposed: Some((index, self)) }
    }
}
