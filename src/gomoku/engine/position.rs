//! A board for searching: moves are unchecked, and every empty point's threats are kept current.

use thiserror::Error;

use super::by_color::ByColor;
use super::cross::{Cross, Grade, Grades};
use super::grid::{CELLS, Grid, MAX_REACH, MAX_SIZE, Move, PASS, empty_offsets};
use super::shape::Shapes;
use super::threat::{Threat, ThreatCounts};
use crate::bits::ones;
use crate::gomoku::board::Cell;
use crate::gomoku::renju::Judge;
use crate::gomoku::{Board, Game, IllegalMove, Rule, Stone};
use crate::random::hash;

const MIN_MAX_COUNT: usize = 3;
/// The most stones that may be supposed in judging whether one point is a foul. Real games need a
/// handful.
const FOUL_ALLOWANCE: usize = 256;

/// A game that the engine cannot think about.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// The board is too large.
    #[error("the engine takes a size of at most {MAX_SIZE}, not {0}")]
    Size(usize),
    /// The winning line is too short or too long.
    #[error("the engine takes a max_count from {MIN_MAX_COUNT} to {MAX_REACH}, not {0}")]
    MaxCount(usize),
    /// The game is over.
    #[error(transparent)]
    Over(IllegalMove),
}

impl Refusal {
    /// Refuses a board that is beyond the engine.
    pub(super) fn check(board: &Board) -> Result<(), Self> {
        match (board.size(), board.max_count()) {
            (..=MAX_SIZE, MIN_MAX_COUNT..=MAX_REACH) => Ok(()),
            (..=MAX_SIZE, max_count) => Err(Self::MaxCount(max_count)),
            (size, _) => Err(Self::Size(size)),
        }
    }
}

/// What sums up a position. It is copied for each move, and so never undone.
#[derive(Clone, Copy)]
struct Totals {
    zobrist_key: u64,
    counts: ByColor<ThreatCounts>,
}

/// A place on the line of moves and passes, to [return to](Position::return_to).
#[derive(Clone, Copy)]
pub(super) struct Mark {
    moves: usize,
    turn: Stone,
}

/// The position of an unfinished game, to think about apart from the game.
pub struct Position {
    pub(in crate::gomoku) grid: Grid,
    pub(super) rule: Rule,
    pub(in crate::gomoku) turn: Stone,
    pub(super) empty_points: usize,
    /// Whether some point was too intricate to judge, and was taken for forbidden.
    pub(super) met_intricacy: std::cell::Cell<bool>,
    pub(super) shapes: &'static Shapes,
    pub(super) grades: &'static Grades,
    /// Each point's cross for each player. A taken point has blank ones.
    crosses: [ByColor<Cross>; CELLS],
    /// Each point's [`Threat`], as bytes that can be scanned eight at a time.
    threats: ByColor<[u8; CELLS]>,
    totals: Totals,
    /// The undo log: the crosses before each change, and for each move where its changes begin.
    changes: Vec<(u16, ByColor<Cross>)>,
    history: Vec<(usize, Totals)>,
    /// The game's last move and the one before, which the log does not hold.
    earlier_moves: [Move; 2],
}

impl Position {
    /// Copies a game's position.
    pub fn of(game: &Game) -> Result<Box<Self>, Refusal> {
        if let Some(outcome) = game.outcome() {
            return Err(Refusal::Over(IllegalMove::GameOver(outcome)));
        }
        Refusal::check(game.board())?;
        Ok(Self::new(game))
    }

    /// Searches, reviews and training all begin here, so the network gets the same inputs in each.
    pub(super) fn new(game: &Game) -> Box<Self> {
        let (mut this, mut moves) = (Self::set_up(game.board(), game.turn()), game.moves().rev());
        this.earlier_moves = [0; 2].map(|_| this.grid.move_or_pass(moves.next().flatten()));
        this
    }

    /// The stones alone, without the moves that led to them.
    pub(super) fn set_up(board: &Board, turn: Stone) -> Box<Self> {
        let (size, rule, reach) = (board.size(), board.rule(), board.max_count());
        // Every point counts as having no threat until it is changed, and so does a taken one.
        let counts = ByColor::new(|_| ThreatCounts::none(size * size));
        let mut totals = Totals { zobrist_key: 0, counts };
        let mut this = Box::new(Self {
            grid: Grid::empty(size),
            rule,
            turn,
            empty_points: size * size,
            met_intricacy: false.into(),
            shapes: Shapes::get(rule, reach),
            grades: Grades::get(),
            crosses: [Default::default(); CELLS],
            threats: ByColor::new(|_| [0; CELLS]),
            totals,
            changes: Vec::with_capacity(4 * size * size),
            history: Vec::new(),
            earlier_moves: [PASS; 2],
        });
        for (point, stone) in board.stones() {
            let at = this.grid.move_at(point);
            this.grid.set(at, stone.into());
            totals.zobrist_key ^= zobrist_key(at, stone);
            this.empty_points -= 1;
        }
        for at in 0..(size + 1).pow(2) {
            if this.grid.cells[at] != Cell::Empty {
                continue;
            }
            let mut crosses = ByColor::<Cross>::default();
            for line in 0..4 {
                let shapes = this.shapes.of(this.grid.window(at, line, reach));
                crosses = ByColor::new(|side| crosses[side].with(line, shapes[side]));
            }
            this.change(at, crosses, &mut totals);
        }
        this.totals = totals;
        this
    }

    /// The side to move, and the other.
    #[inline(always)]
    pub(in crate::gomoku) fn roles(&self) -> [Stone; 2] {
        [self.turn, self.turn.opponent()]
    }

    /// The Zobrist key of the stones and the side to move.
    pub(super) fn key(&self) -> u64 {
        if self.turn == Stone::White { !self.totals.zobrist_key } else { self.totals.zobrist_key }
    }

    pub(super) fn key_after(&self, at: Move) -> u64 {
        !self.key() ^ if at == PASS { 0 } else { zobrist_key(at, self.turn) }
    }

    /// Puts a stone on an empty point.
    pub(super) fn play(&mut self, at: Move) {
        let (reach, mut totals) = (self.shapes.reach, self.totals);
        self.history.push((self.changes.len(), totals));
        totals.zobrist_key ^= zobrist_key(at, self.turn);
        self.change(at, Default::default(), &mut totals);
        self.grid.set(at, self.turn.into());
        let (mut changed, mut count) = ([(0, Default::default()); 64], 0);
        for (line, step) in self.grid.steps().into_iter().enumerate() {
            let window = self.grid.window(at, line, 2 * reach);
            let first = at.wrapping_add_signed(-step * reach as isize);
            for offset in empty_offsets(window >> (2 * reach), reach) {
                let near = first.wrapping_add_signed(step * offset as isize) % CELLS;
                let (shapes, old) = (self.shapes.of(window >> (2 * offset)), self.crosses[near]);
                let new = ByColor::new(|side| old[side].with(line, shapes[side]));
                // Every point is written, and only a changed one is kept: a branch here would be
                // mispredicted.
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
    pub(super) fn undo(&mut self) {
        let Some((first_change, totals)) = self.history.pop() else { return };
        self.grid.set(self.changes[first_change].0.into(), Cell::Empty);
        // No point changes twice in one move, so the order does not matter.
        for (at, crosses) in self.changes.drain(first_change..) {
            let at = usize::from(at) % CELLS;
            self.crosses[at] = crosses;
            for side in Stone::ALL {
                self.threats[side][at] = self.grades.of(crosses[side]).threat as u8;
            }
        }
        (self.totals, self.turn) = (totals, self.turn.opponent());
        self.empty_points += 1;
    }

    /// What `look` finds after a move.
    #[inline(always)]
    pub(super) fn after<T>(&mut self, at: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(at);
        let found = look(self);
        self.undo();
        found
    }

    /// Plays a null move, or takes one back.
    pub(super) fn pass(&mut self) {
        self.turn = self.turn.opponent();
    }

    pub(super) fn play_or_pass(&mut self, at: Move) {
        if at == PASS { self.pass() } else { self.play(at) }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { moves: self.history.len(), turn: self.turn }
    }

    /// Takes back every move and pass since the `mark`.
    pub(super) fn return_to(&mut self, mark: Mark) {
        while self.history.len() > mark.moves {
            self.undo();
        }
        self.turn = mark.turn;
    }

    /// The points that the last move changed, with their crosses before and after it.
    #[inline(always)]
    pub(super) fn last_changes(&self) -> impl Iterator<Item = (Move, [ByColor<Cross>; 2])> {
        let changes = &self.changes[self.history.last().map_or(0, |&(first, _)| first)..];
        changes.iter().map(|&(at, before)| (at.into(), [before, self.crosses_at(at.into())]))
    }

    #[inline(always)]
    fn change(&mut self, at: Move, crosses: ByColor<Cross>, totals: &mut Totals) {
        let before = std::mem::replace(&mut self.crosses[at], crosses);
        self.changes.push((at as u16, before));
        for side in Stone::ALL {
            let [old, new] = [before, crosses].map(|pair| self.grades.of(pair[side]).threat);
            totals.counts[side].replace(old, new);
            self.threats[side][at] = new as u8;
        }
    }

    #[inline(always)]
    pub(in crate::gomoku) fn cross(&self, side: Stone, at: Move) -> Cross {
        self.crosses[at % CELLS][side]
    }

    #[inline(always)]
    pub(super) fn crosses_at(&self, at: Move) -> ByColor<Cross> {
        self.crosses[at % CELLS]
    }

    /// The last move and the one before. Where the game has fewer, they count as passes.
    pub(super) fn recent_moves(&self) -> [Move; 2] {
        let logged = self.history.iter().rev().map(|&(first, _)| self.changes[first].0.into());
        let mut moves = logged.chain(self.earlier_moves);
        [0; 2].map(|_| moves.next().unwrap_or(PASS))
    }

    #[inline(always)]
    pub(in crate::gomoku) fn threat_counts(&self, side: Stone) -> ThreatCounts {
        self.totals.counts[side]
    }

    #[inline(always)]
    pub(in crate::gomoku) fn grade(&self, side: Stone, at: Move) -> Grade {
        self.grades.of(self.cross(side, at))
    }

    /// Whether a player has a point with this threat or a greater one, legal or not.
    #[inline(always)]
    pub(in crate::gomoku) fn has(&self, side: Stone, least: Threat) -> bool {
        self.threat_counts(side).has_at_least(least)
    }

    /// The points on which any of `sides` has this threat or a greater one, legal or not.
    #[inline(always)]
    pub(super) fn moves_with<const SIDES: usize>(
        &self,
        sides: [Stone; SIDES],
        least: Threat,
    ) -> impl Iterator<Item = Move> {
        // Eight points at a time: adding this carries into the top bit of each that is large
        // enough.
        let (carry, top_bits) = (u64::MAX / 255 * (128 - least as u64), u64::MAX / 255 * 128);
        let words = (self.grid.size + 2) / 8..(self.grid.size + 1).pow(2) / 8 + 1;
        words.flat_map(move |word| {
            let eight = |side| self.threats[side].as_chunks().0[word % (CELLS / 8)];
            let sums = sides.into_iter().map(|side| u64::from_le_bytes(eight(side)) + carry);
            ones(sums.fold(0, |any, sum| any | sum) & top_bits).map(move |bit| 8 * word + bit / 8)
        })
    }

    /// Whether renju's fouls apply to a player.
    #[inline(always)]
    pub(in crate::gomoku) fn can_foul(&self, side: Stone) -> bool {
        self.rule == Rule::Renju && side == Stone::Black
    }

    /// Whether a player may take an empty point.
    #[inline(always)]
    pub(super) fn is_legal(&self, side: Stone, at: Move) -> bool {
        !(self.can_foul(side)
            && self.grade(side, at).may_foul
            && self.is_foul(at, &self.grid.cells))
    }

    /// Whether a point would be forbidden after a white stone on another. Out of line, as its
    /// copy of the board must not swell the frames of the search.
    #[inline(never)]
    pub(super) fn is_foul_after(&self, white: Move, at: Move) -> bool {
        self.grade(Stone::Black, at).may_foul && {
            let mut cells = self.grid.cells;
            cells[white] = Stone::White.into();
            self.is_foul(at, &cells)
        }
    }

    /// The other points on which a `stone` would change whether a point is forbidden.
    pub(super) fn points_that_flip_a_foul(
        &self,
        point: Move,
        stone: Stone,
    ) -> impl Iterator<Item = Move> {
        let mut cells = self.grid.cells;
        let was_foul = self.is_foul(point, &cells);
        self.grid.empty_points().filter(move |&at| at != point).filter(move |&at| {
            cells[at] = stone.into();
            let is_foul = self.is_foul(point, &cells);
            cells[at] = Cell::Empty;
            is_foul != was_foul
        })
    }

    fn is_foul(&self, at: Move, cells: &[Cell]) -> bool {
        let foul = Judge::new(cells, self.grid.steps(), FOUL_ALLOWANCE).foul(at);
        self.met_intricacy.set(self.met_intricacy.get() || foul.is_err());
        !matches!(foul, Ok(None))
    }
}

#[inline(always)]
pub fn zobrist_key(at: Move, stone: Stone) -> u64 {
    hash((at << 1 | stone as usize) as u64)
}
