//! A board as four quadrants, one for each parity of row and of column.

use crate::bits::{ones, subsets};
use crate::queens::board::puzzle::Puzzle;

/// The most rows or columns of one parity.
pub const MAX_SIDE: usize = 16;

/// Some rows, or some columns, of one parity. Bit `i` is line `2 * i + parity`.
pub type Set = u32;
/// The diagonals that some queens of one colour take: the rising ones, and above them the falling.
pub type Diagonals = u64;

pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// The squares whose rows have one parity, and whose columns have one.
pub struct Quadrant {
    pub rows: Vec<Row>,
    /// The rows from the middle of the board outwards, which is from the most attacked to the
    /// least.
    pub middle_first: Vec<usize>,
}

/// A row of a quadrant.
#[derive(Clone, Copy)]
pub struct Row {
    pub open: Set,
    /// Which bits of [`Diagonals`] stand for the two diagonals through its first square. Each
    /// square to the right has the next higher bits.
    pub diagonals: [usize; 2],
}

impl Row {
    #[inline(always)]
    pub fn diagonals_at(&self, col: usize) -> Diagonals {
        (1 << self.diagonals[0] | 1 << self.diagonals[1]) << col
    }

    /// Its open squares that lie on none of the `taken` diagonals.
    #[inline(always)]
    pub fn safe(&self, taken: Diagonals) -> Set {
        self.open & !(taken >> self.diagonals[0] | taken >> self.diagonals[1]) as Set
    }
}

pub struct Board {
    pub size: usize,
    /// By the parity of their rows, and then of their columns.
    pub quadrants: [[Quadrant; 2]; 2],
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, open) = (puzzle.height(), puzzle.open_columns());
        let quadrant = |row_parity: usize, col_parity: usize| {
            // Half of the rising diagonals are of this colour.
            let rising = size - (row_parity ^ col_parity);
            let row = |row: usize| Row {
                open: ones(open[row])
                    .filter(|col| col % 2 == col_parity)
                    .fold(0, |set, col| set | 1 << (col / 2)),
                diagonals: [(row + col_parity) / 2, rising + (size - 1 - row + col_parity) / 2],
            };
            Quadrant {
                rows: (row_parity..size).step_by(2).map(row).collect(),
                middle_first: middle_first(size, row_parity),
            }
        };
        Self { size, quadrants: [EVEN, ODD].map(|row| [EVEN, ODD].map(|col| quadrant(row, col))) }
    }

    /// All the lines of a parity.
    pub fn all(&self, parity: usize) -> Set {
        (1 << side(self.size, parity)) - 1
    }

    /// The bytes of [`Diagonals`] that are in use.
    pub fn diagonal_bytes(&self) -> usize {
        (2 * self.size).div_ceil(8)
    }

    /// Whether a solution could have so many queens on one colour, and the rest on the other.
    ///
    /// A queen's two diagonals lie as far from the centre as her row and column do, in the sum of
    /// their squares. A colour has only every other diagonal, so too many of its queens would need
    /// diagonals further out than any rows and columns allow. That leaves it at most 79% of them.
    pub fn can_share_out(&self, queens: usize) -> bool {
        // In proportion to the least sum of the squares of so many numbers that are 2 apart.
        let spread = |count: usize| count.pow(3) - count;
        let most = queens.max(self.size - queens);
        2 * spread(most) <= spread(self.size) - spread(self.size - most)
    }

    /// The sets of `count` rows that could hold the white queens, with the black ones in the rest.
    pub fn white_rows(&self, parity: usize, count: usize) -> impl Iterator<Item = Set> {
        let usable = |quadrant: &Quadrant| {
            quadrant.rows.iter().rev().fold(0, |set, row| set << 1 | Set::from(row.open != 0))
        };
        let [white, black] = [parity, 1 - parity].map(|cols| usable(&self.quadrants[parity][cols]));
        self.splits(parity, count, [white, black])
    }

    /// The sets of `count` columns that could hold the white queens, with the black ones in the
    /// rest.
    pub fn white_cols(&self, parity: usize, count: usize) -> impl Iterator<Item = Set> {
        let usable = [parity, 1 - parity].map(|rows| self.quadrants[rows][parity].open_cols());
        self.splits(parity, count, usable)
    }

    fn splits(&self, parity: usize, count: usize, usable: [Set; 2]) -> impl Iterator<Item = Set> {
        let (all, [white, black]) = (self.all(parity), usable);
        subsets(side(self.size, parity), count)
            .filter(move |set| set & white == *set && set | black == all)
    }
}

impl Quadrant {
    /// The columns that have an open square.
    pub fn open_cols(&self) -> Set {
        self.rows.iter().fold(0, |cols, row| cols | row.open)
    }

    /// The members of a set of rows, from the middle outwards.
    pub fn in_order(&self, rows: Set) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.middle_first.iter().copied().filter(move |row| rows >> row & 1 == 1)
    }
}

/// The number of lines of a parity.
pub fn side(size: usize, parity: usize) -> usize {
    (size + 1 - parity) / 2
}

fn middle_first(size: usize, parity: usize) -> Vec<usize> {
    let mut lines = Vec::from_iter(0..side(size, parity));
    lines.sort_by_cached_key(|line| (2 * (2 * line + parity)).abs_diff(size - 1));
    lines
}

/// The sets of odd columns, numbered among those of their own size.
pub struct Numbering {
    /// For each size, its sets in rising order.
    pub sets: Vec<Vec<Set>>,
    numbers: Vec<u16>,
}

impl Numbering {
    pub fn new(width: usize) -> Self {
        let sets: Vec<Vec<_>> = (0..=width).map(|count| subsets(width, count).collect()).collect();
        let mut numbers = vec![0; 1 << width];
        for (number, &set) in sets.iter().flat_map(|sets| sets.iter().enumerate()) {
            numbers[set as usize] = number as u16;
        }
        Self { sets, numbers }
    }

    #[inline(always)]
    pub fn number(&self, set: Set) -> usize {
        self.numbers[set as usize].into()
    }
}
