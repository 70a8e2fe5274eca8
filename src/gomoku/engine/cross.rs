//! What a stone on an empty point would make of all four lines. It follows from the rules alone.

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::cached;
use super::shape::Shape;
use super::threat::Threat;

/// A [`Shape`] for each line through a point, four bits to each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cross(u16);

impl Cross {
    pub fn all() -> impl Iterator<Item = Self> {
        let span = || 0..Shape::COUNT as u16;
        iproduct!(span(), span(), span(), span())
            .map(|(a, b, c, d)| Self(a << 12 | b << 8 | c << 4 | d))
    }

    /// One cross for each set of four shapes, in the order of [`Grade::class`].
    pub fn classes() -> impl Iterator<Item = Self> {
        Self::all().filter(|cross| cross.shapes().iter().rev().is_sorted())
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn with(self, line: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * line)) | (shape as u16) << (4 * line))
    }

    /// The numbers of the four shapes.
    fn shapes(self) -> [usize; 4] {
        [0, 1, 2, 3].map(|line| usize::from(self.0 >> (4 * line) & 15))
    }

    /// Whether a line has `shape` or better.
    pub fn reaches(self, line: usize, shape: Shape) -> bool {
        self.shapes()[line] >= shape as usize
    }

    /// The number of lines that have `shape` or better.
    pub fn lines_with(self, shape: Shape) -> usize {
        (0..4).filter(|&line| self.reaches(line, shape)).count()
    }

    fn threat(self) -> Threat {
        let [fours, threes, seeds] =
            [Shape::Four, Shape::OpenThree, Shape::OpenTwo].map(|shape| self.lines_with(shape));
        match (fours, threes - fours, seeds - threes) {
            _ if self.lines_with(Shape::Five) > 0 => Threat::Five,
            _ if self.lines_with(Shape::OpenFour) > 0 => Threat::Unstoppable,
            (2.., _, _) => Threat::Unstoppable,
            (1, 1.., _) => Threat::FourAndThree,
            (1, 0, 1..) => Threat::FourAndSeed,
            (1, 0, 0) => Threat::Four,
            (0, 2.., _) => Threat::DoubleThree,
            (0, 1, _) => Threat::Three,
            (0, 0, 2..) => Threat::DoubleSeed,
            (0, 0, 1) => Threat::Seed,
            (0, 0, 0) => Threat::None,
        }
    }

    /// For each two of its shapes, their number among all unordered pairs.
    pub fn pairs(self) -> impl Iterator<Item = usize> {
        let pairs = self.shapes().into_iter().array_combinations();
        pairs.map(|[a, b]| a.max(b) * (a.max(b) + 1) / 2 + a.min(b))
    }
}

/// The number of unordered pairs of shapes.
pub const PAIRS: usize = Shape::COUNT * (Shape::COUNT + 1) / 2;

/// What the rules make of a cross.
#[derive(Clone, Copy)]
pub struct Grade {
    pub threat: Threat,
    /// Whether renju might forbid it, now or after more white stones.
    pub may_foul: bool,
    /// A number that is the same for all crosses that have the same four shapes, on whichever
    /// lines.
    pub class: u16,
}

/// The [`Grade`] of every cross.
pub struct Grades(Box<[Grade; 1 << 16]>);

impl Grades {
    pub fn get() -> &'static Self {
        static GRADES: OnceLock<Grades> = OnceLock::new();
        cached(&GRADES, || {
            let blank = Grade { threat: Threat::None, may_foul: false, class: 0 };
            let mut grades = Box::new([blank; 1 << 16]);
            for (cross, class) in Cross::classes().zip(0..) {
                let threat = cross.threat();
                let may_foul = cross.lines_with(Shape::OpenThree) >= 2
                    || threat == Threat::Unstoppable
                    || cross.shapes().contains(&(Shape::Overline as usize));
                for shapes in cross.shapes().into_iter().permutations(4) {
                    grades[shapes.iter().fold(0, |index, shape| index << 4 | shape)] =
                        Grade { threat, may_foul, class };
                }
            }
            Self(grades)
        })
    }

    #[inline(always)]
    pub fn of(&self, cross: Cross) -> Grade {
        self.0[cross.index()]
    }
}
