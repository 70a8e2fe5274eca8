//! What a stone on an empty point would make of all four lines, and what that is worth.

use itertools::{Itertools, iproduct};

use super::shape::Shape;

/// The strongest thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An open two or a closed three, from which a threat can come.
    Seed,
    DoubleSeed,
    Three,
    DoubleThree,
    Four,
    FourAndSeed,
    FourAndThree,
    /// An open four or two fours.
    Unstoppable,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;
}

/// A [`Shape`] for each line through a point, four bits to each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cross(u16);

impl Cross {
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

    /// The places in a row of [`Weights`] of each two of its shapes.
    pub fn pairs(self) -> impl Iterator<Item = usize> {
        let pairs = self.shapes().into_iter().array_combinations();
        pairs.map(|[a, b]| a.max(b) * (a.max(b) + 1) / 2 + a.min(b))
    }
}

pub const PAIRS: usize = Shape::COUNT * (Shape::COUNT + 1) / 2;

/// A weight for each pair of shapes, and then one for each threat.
pub type Row = [i16; PAIRS + Threat::COUNT];

/// The rows for one player's crosses, by what they are used for.
pub type Weights = [Row; 4];

/// A position's value adds up the pairs of every empty point, and the threats that are anywhere.
pub const VALUE_ON_TURN: usize = 0;
pub const VALUE_OFF_TURN: usize = 1;
/// A move's priority adds up the pairs and the threat that it makes, and those that it prevents.
pub const PRIORITY_TO_MAKE: usize = 2;
pub const PRIORITY_TO_PREVENT: usize = 3;

/// The fitted weights: those of most players, and those of Black in renju.
pub fn fitted_weights() -> [Weights; 2] {
    let lines = include_str!("weights.txt").lines().filter(|line| !line.starts_with('#'));
    let mut numbers = lines.flat_map(str::split_whitespace).flat_map(str::parse);
    let mut weights = [[[0; PAIRS + Threat::COUNT]; 4]; 2];
    weights.as_flattened_mut().as_flattened_mut().fill_with(|| numbers.next().unwrap_or(0));
    weights
}

#[derive(Clone, Copy)]
pub struct Grade {
    /// By [`VALUE_ON_TURN`] and the rest.
    pub weights: [i16; 4],
    pub threat: Threat,
    /// Whether renju might forbid it, now or after more white stones.
    pub may_foul: bool,
}

/// The [`Grade`] of every cross, for one player.
pub struct Grades {
    grades: Box<[Grade; 1 << 16]>,
    /// What it is worth to have each threat somewhere, on turn and off it.
    pub presence: [[i16; Threat::COUNT]; 2],
}

impl Grades {
    pub fn new(weights: &Weights) -> Self {
        let blank = Grade { weights: [0; 4], threat: Threat::None, may_foul: false };
        let mut grades = vec![blank; 1 << 16];
        let span = || 0..Shape::COUNT as u16;
        for (a, b, c, d) in iproduct!(span(), span(), span(), span()) {
            let cross = Cross(a << 12 | b << 8 | c << 4 | d);
            let threat = cross.threat();
            let mut sums = [0; 4];
            for pair in cross.pairs() {
                sums = std::array::from_fn(|row| sums[row] + weights[row][pair]);
            }
            for row in [PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT] {
                sums[row] += weights[row][PAIRS + threat as usize];
            }
            let may_foul = cross.lines_with(Shape::OpenThree) >= 2
                || threat == Threat::Unstoppable
                || cross.shapes().contains(&(Shape::Overline as usize));
            grades[usize::from(cross.0)] = Grade { weights: sums, threat, may_foul };
        }
        let presence = [VALUE_ON_TURN, VALUE_OFF_TURN]
            .map(|row| std::array::from_fn(|threat| weights[row][PAIRS + threat]));
        Self { grades: grades.try_into().unwrap_or_else(|_| unreachable!()), presence }
    }

    #[inline(always)]
    pub fn of(&self, cross: Cross) -> &Grade {
        &self.grades[usize::from(cross.0)]
    }
}
