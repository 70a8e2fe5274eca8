//! The symmetry of an empty board: which solutions are counted, and how many each stands for.
//!
//! A solution's *arms* are the four sets of lines that its white queens take. On an odd board, the
//! symmetries reverse the even rows, reverse the even columns, and swap the two. On an even board,
//! they permute all four arms, the odd ones reversed, and complement them. Either way, this counts
//! only the solutions whose even columns have the least *rank* of all the arms. An arm's rank is
//! the least key among its images.

use std::ops::RangeInclusive;

use super::board::{Board, EVEN, ODD, Set, side};

/// When three arms tie for the least rank, a counted solution stands for 8/3 of them. So the jobs
/// give this many times the count, to keep to whole numbers.
pub const DIVISOR: u64 = 3;

pub struct Orbits {
    kind: Kind,
    /// For each parity and each set, its bits in the order of the lines from the middle outwards.
    /// So sets that differ only near the edges have keys that are close.
    keys: [Vec<Set>; 2],
    size: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Constrained,
    OddBoard,
    EvenBoard,
}

impl Orbits {
    pub fn new(board: &Board, is_empty: bool) -> Self {
        let kind = match (is_empty, board.size % 2) {
            (false, _) => Kind::Constrained,
            (true, 1) => Kind::OddBoard,
            (true, _) => Kind::EvenBoard,
        };
        let keys = [EVEN, ODD].map(|parity| {
            let lines = &board.quadrants[parity][EVEN].middle_first;
            let key = |set: Set| lines.iter().fold(0, |key, line| key << 1 | set >> line & 1);
            (0..=board.all(parity)).map(key).collect()
        });
        Self { kind, keys, size: board.size }
    }

    pub fn key(&self, parity: usize, set: Set) -> Set {
        self.keys[parity][set as usize]
    }

    /// Whether any solution with these even columns is counted.
    pub fn keeps_even_cols(&self, cols: Set) -> bool {
        let key = self.key(EVEN, cols);
        match self.kind {
            Kind::Constrained => true,
            Kind::OddBoard => key <= self.key(EVEN, self.reversed(cols)),
            Kind::EvenBoard => key < self.complement(key),
        }
    }

    /// Whether any solution with these even rows is counted.
    pub fn keeps_even_rows(&self, rows: Set) -> bool {
        self.kind != Kind::OddBoard || self.keeps_even_cols(rows)
    }

    /// The keys of the arms of a `parity` that do not rank below these even columns.
    ///
    /// An even board's odd lines lie as its even ones do from the other end. So their keys are
    /// those of their mirror images already.
    pub fn keys_beside(&self, even_cols: Set, parity: usize) -> RangeInclusive<Set> {
        let key = self.key(EVEN, even_cols);
        match (self.kind, parity) {
            (Kind::EvenBoard, _) => key..=self.complement(key),
            (Kind::OddBoard, EVEN) => key..=Set::MAX,
            _ => 0..=Set::MAX,
        }
    }

    /// Whether an arm has the same rank as the even columns.
    pub fn ties(&self, even_cols: Set, parity: usize, arm: Set) -> bool {
        let (keys, key) = (self.keys_beside(even_cols, parity), self.key(parity, arm));
        (self.kind == Kind::EvenBoard || parity == EVEN && self.kind == Kind::OddBoard)
            && (key == *keys.start() || key == *keys.end())
    }

    /// [`DIVISOR`] times the solutions that a counted one stands for, if so many of its other arms
    /// tie with its even columns.
    pub fn weight(&self, even_rows: Set, even_cols: Set, ties: usize) -> u64 {
        let images = |arm| if arm == self.reversed(arm) { 1 } else { 2 };
        let orbit = match self.kind {
            Kind::Constrained => 1,
            Kind::OddBoard => 2 * images(even_rows) * images(even_cols),
            Kind::EvenBoard => 8,
        };
        DIVISOR * orbit / (1 + ties as u64)
    }

    fn reversed(&self, even_lines: Set) -> Set {
        even_lines.reverse_bits() >> (Set::BITS as usize - side(self.size, EVEN))
    }

    fn complement(&self, set: Set) -> Set {
        set ^ ((1 << side(self.size, EVEN)) - 1)
    }
}
