//! A board for searching: moves are unchecked, and every empty point's threats are kept current.

use std::sync::OnceLock;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::cross::{
    Cross, Grade, Grades, PRIORITY_TO_MAKE, PRIORITY_TO_PREVENT, Threat, fitted_weights,
};
use super::shape::{MAX_REACH, Shape, Shapes};
use crate::gomoku::board::Cell;
use crate::gomoku::renju::Judge;
use crate::gomoku::{Board, Point, Rule, Stone};

/// The longest side of a board. A line, with a margin at each end, must fit in 128 bits.
pub const MAX_SIZE: usize = 32;
const MARGIN: usize = 2 * MAX_REACH;
/// Room for the largest board and its frame. A power of two makes a bounds check one AND.
const CELLS: usize = 2048;
/// The supposed moves in judging one point. Real games need a handful.
const FOUL_ALLOWANCE: usize = 256;
/// The bits that count the points with one threat.
const COUNT_BITS: usize = 12;

/// A point, as its place in the rows laid end to end with one edge cell between them.
pub type Move = usize;

/// What is summed over the empty points. It is copied for each move, and so never undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Totals {
    key: u64,
    /// For each player, on turn and off it.
    values: [[i32; 2]; 2],
    /// For each player, [`COUNT_BITS`] for each threat.
    counts: [u128; 2],
}

pub struct Position {
    pub size: usize,
    pub rule: Rule,
    pub turn: Stone,
    pub empty_points: usize,
    /// Whether some point was too intricate to judge, and was taken for forbidden.
    pub met_intricacy: std::cell::Cell<bool>,
    shapes: &'static Shapes,
    grades: [&'static Grades; 2],
    cells: [Cell; CELLS],
    /// Each cell's column and row, from 0.
    places: [[u8; 2]; CELLS],
    /// For each direction, every line's cells, two bits to each.
    lines: [[u128; 2 * MAX_SIZE]; 4],
    /// For each player. Those of a taken point are blank.
    crosses: [[Cross; 2]; CELLS],
    threats: [[u8; CELLS]; 2],
    totals: Totals,
    /// The crosses as they were before each change, and for each move where its changes begin.
    changes: Vec<(u16, [Cross; 2])>,
    history: Vec<(usize, Totals)>,
}

/// Made once, but not under the lock: a fork in the midst of that would hang the child.
fn cached<T>(cell: &'static OnceLock<T>, make: impl FnOnce() -> T) -> &'static T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}

impl Position {
    /// `board` must be within [`MAX_SIZE`], and its `max_count` within [`MAX_REACH`].
    pub fn new(board: &Board, turn: Stone) -> Box<Self> {
        static SHAPES: [[OnceLock<Shapes>; MAX_REACH + 1]; 4] =
            [const { [const { OnceLock::new() }; MAX_REACH + 1] }; 4];
        static GRADES: [OnceLock<Grades>; 2] = [const { OnceLock::new() }; 2];

        let (size, rule, reach) = (board.size(), board.rule(), board.max_count());
        let grades = |set: usize| cached(&GRADES[set], || Grades::new(&fitted_weights()[set]));
        let all_edges = u128::MAX / 3 * Cell::Edge as u128;
        let mut position = Box::new(Self {
            size,
            rule,
            turn,
            empty_points: 0,
            met_intricacy: false.into(),
            shapes: cached(&SHAPES[rule as usize][reach], || Shapes::new(rule, reach)),
            grades: [grades(usize::from(rule == Rule::Renju)), grades(0)],
            cells: [Cell::Edge; CELLS],
            places: [[0; 2]; CELLS],
            lines: [[all_edges; 2 * MAX_SIZE]; 4],
            crosses: [Default::default(); CELLS],
            threats: [[0; CELLS]; 2],
            totals: Totals::default(),
            changes: Vec::new(),
            history: Vec::new(),
        });
        position.set_up(board);
        position
    }

    fn set_up(&mut self, board: &Board) {
        for (point, stone) in board.points() {
            let at = self.move_at(point);
            self.places[at] = [point.x as u8 - 1, point.y as u8 - 1];
            self.set_cell(at, stone.map_or(Cell::Empty, Cell::from));
            self.totals.key ^= stone.map_or(0, |stone| key(at, stone));
        }
        // Every point counts as blank until it is changed, and so does a taken one.
        self.totals.counts = [(self.size * self.size) as u128; 2];
        let mut totals = self.totals;
        for at in self.empty_moves() {
            let mut crosses = [Cross::default(); 2];
            for line in 0..4 {
                let shapes = self.shapes.of(self.window(at, line, self.shapes.reach));
                crosses = [0, 1].map(|side| crosses[side].with(line, shapes[side]));
            }
            self.change(at, crosses, &mut totals);
            self.empty_points += 1;
        }
        self.totals = totals;
    }

    pub fn move_at(&self, Point { x, y }: Point) -> Move {
        y as usize * (self.size + 1) + x as usize
    }

    pub fn point(&self, at: Move) -> Point {
        let [x, y] = self.places[at].map(|from_zero| i32::from(from_zero) + 1);
        Point { x, y }
    }

    /// A hash of the stones and the side to move.
    pub fn key(&self) -> u64 {
        if self.turn == Stone::White { !self.totals.key } else { self.totals.key }
    }

    pub fn key_after(&self, at: Move) -> u64 {
        !self.key() ^ key(at, self.turn)
    }

    /// Puts a stone on an empty point.
    pub fn play(&mut self, at: Move) {
        let (reach, mut totals) = (self.shapes.reach, self.totals);
        self.history.push((self.changes.len(), totals));
        totals.key ^= key(at, self.turn);
        self.change(at, Default::default(), &mut totals);
        self.set_cell(at, self.turn.into());
        let (mut changed, mut count) = ([(0, Default::default()); 64], 0);
        for (line, step) in self.steps().into_iter().enumerate() {
            let window = self.window(at, line, 2 * reach);
            let first = at.wrapping_add_signed(-step * reach as isize);
            for offset in empty_offsets(window >> (2 * reach), reach) {
                let near = first.wrapping_add_signed(step * offset as isize) % CELLS;
                let (shapes, old) = (self.shapes.of(window >> (2 * offset)), self.crosses[near]);
                let new = [old[0].with(line, shapes[0]), old[1].with(line, shapes[1])];
                // Whether a point changes is too hard to predict for a branch.
                changed[count % 64] = (near as u16, new);
                count += usize::from(new != old);
            }
        }
        for &(near, new) in &changed[..count] {
            self.change(usize::from(near) % CELLS, new, &mut totals);
        }
        (self.totals, self.turn) = (totals, self.turn.opponent());
        self.empty_points -= 1;
    }

    /// Takes back the last [`play`](Self::play).
    pub fn undo(&mut self) {
        let Some((first_change, totals)) = self.history.pop() else { return };
        self.set_cell(self.changes[first_change].0.into(), Cell::Empty);
        // No point changes twice in one move, so the order does not matter.
        for (at, crosses) in self.changes.drain(first_change..) {
            let at = usize::from(at) % CELLS;
            self.crosses[at] = crosses;
            for (side, &cross) in crosses.iter().enumerate() {
                self.threats[side][at] = self.grades[side].of(cross).threat as u8;
            }
        }
        (self.totals, self.turn) = (totals, self.turn.opponent());
        self.empty_points += 1;
    }

    /// Gives up the turn, or takes that back.
    pub fn pass(&mut self) {
        self.turn = self.turn.opponent();
    }

    #[inline(always)]
    fn change(&mut self, at: Move, crosses: [Cross; 2], totals: &mut Totals) {
        const ONE_OF: [u128; Threat::COUNT] = {
            let (mut ones, mut threat) = ([0; Threat::COUNT], 0);
            while threat < Threat::COUNT {
                ones[threat] = 1 << (COUNT_BITS * threat);
                threat += 1;
            }
            ones
        };
        let before = std::mem::replace(&mut self.crosses[at], crosses);
        self.changes.push((at as u16, before));
        for (side, grades) in self.grades.into_iter().enumerate() {
            let (old, new) = (grades.of(before[side]), grades.of(crosses[side]));
            for (row, value) in totals.values[side].iter_mut().enumerate() {
                *value += i32::from(new.weights[row] - old.weights[row]);
            }
            totals.counts[side] += ONE_OF[new.threat as usize];
            totals.counts[side] -= ONE_OF[old.threat as usize];
            self.threats[side][at] = new.threat as u8;
        }
    }

    #[inline(always)]
    fn set_cell(&mut self, at: Move, cell: Cell) {
        let difference = std::mem::replace(&mut self.cells[at], cell) as u128 ^ cell as u128;
        for line in 0..4 {
            let (number, along) = self.place_on(at, line);
            self.lines[line][number] ^= difference << (2 * (along + MARGIN));
        }
    }

    /// The differences between neighbours along each direction.
    #[inline(always)]
    fn steps(&self) -> [isize; 4] {
        let stride = self.size as isize + 1;
        [1, stride, 1 - stride, 1 + stride]
    }

    /// Which line of a direction goes through a point, and how far along it the point is.
    #[inline(always)]
    fn place_on(&self, at: Move, line: usize) -> (usize, usize) {
        let [x, y] = self.places[at].map(usize::from);
        let (number, along) = [(y, x), (x, y), (x + y, x), (x + MAX_SIZE - y, x)][line];
        (number % (2 * MAX_SIZE), along)
    }

    /// The cells of a line, from `before` cells before a point.
    #[inline(always)]
    fn window(&self, at: Move, line: usize, before: usize) -> u64 {
        let (number, along) = self.place_on(at, line);
        (self.lines[line][number] >> (2 * (along + MARGIN - before))) as u64
    }

    #[inline(always)]
    pub fn cross(&self, side: Stone, at: Move) -> Cross {
        self.crosses[at % CELLS][side as usize]
    }

    #[inline(always)]
    pub fn grade(&self, side: Stone, at: Move) -> &Grade {
        self.grades[side as usize].of(self.cross(side, at))
    }

    /// Whether a player has a point with this threat or a greater one, legal or not.
    #[inline(always)]
    pub fn has(&self, side: Stone, least: Threat) -> bool {
        self.totals.counts[side as usize] >> (COUNT_BITS * least as usize) != 0
    }

    /// The number of points with exactly the threat that has this number.
    #[inline(always)]
    pub fn count(&self, side: Stone, threat: usize) -> usize {
        (self.totals.counts[side as usize] >> (COUNT_BITS * threat)) as usize % (1 << COUNT_BITS)
    }

    /// The points on which any of `sides` has this threat or a greater one, legal or not.
    #[inline(always)]
    pub fn moves_with(&self, sides: &[Stone], least: Threat) -> Vec<Move> {
        // Adding this carries into the top bit of each byte that is large enough.
        let (carry, top_bits) = (u64::MAX / 255 * (128 - least as u64), u64::MAX / 255 * 128);
        let mut moves = Vec::with_capacity(if least < Threat::Three { 96 } else { 16 });
        for word in (self.size + 2) / 8..=(self.size + 1).pow(2) / 8 {
            let eight =
                |side: &Stone| self.threats[*side as usize].as_chunks().0[word % (CELLS / 8)];
            let sums = sides.iter().map(|side| u64::from_le_bytes(eight(side)) + carry);
            let mut found = sums.fold(0, |any, sum| any | sum) & top_bits;
            while found != 0 {
                moves.push(8 * word + found.trailing_zeros() as usize / 8);
                found &= found - 1;
            }
        }
        moves
    }

    pub fn empty_moves(&self) -> Vec<Move> {
        (0..(self.size + 1).pow(2)).filter(|&at| self.cells[at] == Cell::Empty).collect()
    }

    /// Whether renju's fouls apply to a player.
    #[inline(always)]
    pub fn can_foul(&self, side: Stone) -> bool {
        self.rule == Rule::Renju && side == Stone::Black
    }

    /// Whether a player may take an empty point.
    #[inline(always)]
    pub fn is_legal(&self, side: Stone, at: Move) -> bool {
        !(self.can_foul(side) && self.grade(side, at).may_foul && self.is_foul(at))
    }

    fn is_foul(&self, at: Move) -> bool {
        let verdict = Judge::new(&self.cells, self.steps(), FOUL_ALLOWANCE).foul(at);
        self.met_intricacy.set(self.met_intricacy.get() || verdict.is_err());
        !matches!(verdict, Ok(None))
    }

    /// The points that, taken by the other side, bring a player's threat on `target` below `least`.
    /// That must be [`Threat::Unstoppable`] or more.
    pub fn spoilers(&self, side: Stone, target: Move, least: Threat) -> Vec<Move> {
        let (reach, cross) = (self.shapes.reach, self.cross(side, target));
        let mut spoilers = vec![target];
        let lines = self.steps().into_iter().enumerate();
        for (line, step) in lines.filter(|&(line, _)| cross.reaches(line, Shape::Four)) {
            let window = self.window(target, line, reach);
            for offset in empty_offsets(window, reach).filter(|&offset| offset != reach) {
                let blocked = window | (Cell::from(side.opponent()) as u64) << (2 * offset);
                let left = cross.with(line, self.shapes.of(blocked)[side as usize]);
                if self.grades[side as usize].of(left).threat < least {
                    spoilers.push(
                        target.wrapping_add_signed(step * (offset as isize - reach as isize)),
                    );
                }
            }
        }
        spoilers
    }

    /// The key after the side to move makes a four, and the other blocks it, if it surely may.
    pub fn key_after_four_and_block(&self, four: Move) -> Option<u64> {
        let (us, them, reach) = (self.turn, self.turn.opponent(), self.shapes.reach);
        let line = (0..4).find(|&line| self.cross(us, four).reaches(line, Shape::Four))?;
        let window = self.window(four, line, reach);
        let makes_five = |offset: &usize| {
            self.shapes.of(window | (Cell::from(us) as u64) << (2 * offset))[us as usize]
                == Shape::Five
        };
        let offset = empty_offsets(window, reach).find(makes_five)? as isize - reach as isize;
        let block = four.wrapping_add_signed(self.steps()[line] * offset);
        let may_foul = self.can_foul(them) && self.grade(them, block).may_foul;
        (!may_foul).then(|| self.key() ^ key(four, us) ^ key(block, them))
    }

    /// Whether two points share a line, and are near enough to be in one five.
    pub fn are_in_line(&self, a: Move, b: Move) -> bool {
        let [across, down] = [0, 1].map(|axis| self.places[a][axis].abs_diff(self.places[b][axis]));
        (across == 0 || down == 0 || across == down)
            && usize::from(across.max(down)) < self.shapes.reach
    }

    /// The square of twice the distance.
    pub fn distance_from_centre(&self, at: Move) -> usize {
        self.places[at]
            .map(|along| (2 * usize::from(along) + 1).abs_diff(self.size).pow(2))
            .iter()
            .sum()
    }

    /// How good the position looks for the side to move.
    pub fn value(&self) -> i32 {
        let mut value = 0;
        for (row, side) in [self.turn, self.turn.opponent()].into_iter().enumerate() {
            value += self.totals.values[side as usize][row];
            for (threat, &weight) in self.grades[side as usize].presence[row].iter().enumerate() {
                value += i32::from(weight) * i32::from(self.count(side, threat) > 0);
            }
        }
        value / VALUE_DIVISOR
    }

    /// How good a move looks for the side to move.
    #[inline(always)]
    pub fn priority(&self, at: Move) -> i32 {
        i32::from(self.grade(self.turn, at).weights[PRIORITY_TO_MAKE])
            + i32::from(self.grade(self.turn.opponent(), at).weights[PRIORITY_TO_PREVENT])
    }
}

/// Weights are finer than values, as hundreds of them are added up.
pub const VALUE_DIVISOR: i32 = 8;

/// The empty ones among the first `2 * reach + 1` cells of a window.
#[inline(always)]
fn empty_offsets(window: u64, reach: usize) -> impl Iterator<Item = usize> {
    let mut empty = !(window | window >> 1) & (u64::MAX / 3) & ((4 << (4 * reach)) - 1);
    std::iter::from_fn(move || {
        let offset = (empty != 0).then_some(empty.trailing_zeros() as usize / 2)?;
        empty &= empty - 1;
        Some(offset)
    })
}

#[inline(always)]
fn key(at: Move, stone: Stone) -> u64 {
    SplitMix64::seed_from_u64((at << 1 | stone as usize) as u64).next_u64()
}
