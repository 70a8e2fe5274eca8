//! Renju's forbidden points, by the full recursive definition.

use std::fmt;

use super::board::{Cell, Run};
use super::{Board, IllegalMove, Point, Rule};

/// Why Black may not play a point. Of several reasons, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours: lines that one more stone makes into exactly five.
    DoubleFour,
    /// Two threes: lines that one more legal stone makes into a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

impl Board {
    /// Why Black may not play on a point. `None` on a taken point, and outside renju.
    ///
    /// ```
    /// # use queens_rs::gomoku::*;
    /// // . . . X
    /// // . . . X
    /// // . X X ?
    /// let mut board = Board::new(15, 5, Rule::Renju).unwrap();
    /// for (x, y) in [(8, 6), (8, 7), (6, 8), (7, 8)] {
    ///     board.place(Point { x, y }, Stone::Black)?;
    /// }
    /// assert_eq!(board.forbidden(Point { x: 8, y: 8 })?, Some(Foul::DoubleThree));
    /// # Ok::<(), IllegalMove>(())
    /// ```
    pub fn forbidden(&self, point: Point) -> Result<Option<Foul>, IllegalMove> {
        let index = self.index(point)?;
        if self.rule() != Rule::Renju || self.cell(index) != Cell::Empty {
            return Ok(None);
        }
        Ok(match (Position { board: self, supposed: None }).judge(index) {
            Verdict::Foul(foul) => Some(foul),
            Verdict::Five | Verdict::Legal => None,
        })
    }

    /// Every point that Black may not play, row by row.
    pub fn forbidden_points(&self) -> impl Iterator<Item = Point> {
        self.points()
            .map(|(point, _)| point)
            .filter(|&at| matches!(self.forbidden(at), Ok(Some(_))))
    }
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Five,
    Foul(Foul),
    Legal,
}

/// A board with some more black stones supposed on it: the last, and the position before it.
#[derive(Clone, Copy)]
struct Position<'a> {
    board: &'a Board,
    supposed: Option<(usize, &'a Position<'a>)>,
}

impl Position<'_> {
    /// What a black stone on an empty cell would be.
    fn judge(&self, index: usize) -> Verdict {
        let lines = self.board.steps().map(|step| (step, self.run(index, step)));
        if lines.iter().any(|(_, run)| run.len == 5) {
            return Verdict::Five;
        }
        if lines.iter().any(|(_, run)| run.len > 5) {
            return Verdict::Foul(Foul::Overline);
        }
        let after = self.with(index);
        if lines.iter().map(|&(step, run)| after.fours(step, run)).sum::<usize>() >= 2 {
            return Verdict::Foul(Foul::DoubleFour);
        }
        // A three must be able to become a straight four by a move that is legal and no five.
        // That takes recursion, so the shapes are counted first.
        let shapes = lines.map(|(step, run)| after.straight_four_points(step, run));
        let is_three = |points: &&[Option<usize>; 2]| {
            points.iter().flatten().any(|&point| after.judge(point) == Verdict::Legal)
        };
        let two_shapes = shapes.iter().filter(|&&points| points != [None; 2]).count() >= 2;
        if two_shapes && shapes.iter().filter(is_three).nth(1).is_some() {
            return Verdict::Foul(Foul::DoubleThree);
        }
        Verdict::Legal
    }

    /// The fours that hold `run`. `X.XXX.X` is two, but a straight four only one.
    fn fours(&self, step: isize, run: Run) -> usize {
        let ways = self.ways_to_five(step, run);
        if run.len == 4 { ways.min(1) } else { ways }
    }

    /// The ends of `run` at which a stone makes four in a row with two ways to five.
    fn straight_four_points(&self, step: isize, run: Run) -> [Option<usize>; 2] {
        self.extensions(step, run).map(|extension| {
            let (end, longer) = extension?;
            (longer.len == 4 && self.with(end).ways_to_five(step, longer) == 2).then_some(end)
        })
    }

    fn ways_to_five(&self, step: isize, run: Run) -> usize {
        self.extensions(step, run).iter().flatten().filter(|(_, longer)| longer.len == 5).count()
    }

    /// Each end of `run` that is empty, and the run that a stone there would make.
    fn extensions(&self, step: isize, run: Run) -> [Option<(usize, Run)>; 2] {
        run.ends.map(|end| (self.cell(end) == Cell::Empty).then(|| (end, self.run(end, step))))
    }

    fn run(&self, index: usize, step: isize) -> Run {
        Run::through(index, step, |index| self.cell(index) == Cell::Black)
    }

    fn cell(&self, index: usize) -> Cell {
        match self.supposed {
            Some((supposed, _)) if supposed == index => Cell::Black,
            Some((_, before)) => before.cell(index),
            None => self.board.cell(index),
        }
    }

    fn with(&self, index: usize) -> Position<'_> {
        Position { board: self.board, supposed: Some((index, self)) }
    }
}
