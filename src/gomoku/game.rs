//! Two players taking turns on a board.

use std::fmt;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Board, IllegalMove, Point, Rule, Stone};
use crate::watch::{OutOfMemory, try_to_vec};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player made a winning line.
    Line(Stone),
    /// No point is left.
    Full,
    /// Both players passed in a row.
    Passes,
    /// A record awards the game to this player.
    Forfeit(Stone),
}

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Stone> {
        match self {
            Self::Line(winner) | Self::Forfeit(winner) => Some(winner),
            Self::Full | Self::Passes => None,
        }
    }

    /// The lower-case name of the variant.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Full => "full",
            Self::Passes => "passes",
            Self::Forfeit(_) => "forfeit",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.winner() {
            Some(Stone::Black) => "Black wins",
            Some(Stone::White) => "White wins",
            None => "Draw",
        })
    }
}

/// A game: a board, and the moves that led to it.
#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// `[x, y]`, packed for databases of millions of moves.
    moves: Vec<[u16; 2]>,
    empty_points: usize,
    outcome: Option<Outcome>,
    stones_hash: u64,
}

const PASS: [u16; 2] = [0, 0];
/// Room for most games, which spares them from growing step by step.
const USUAL_MOVES: usize = 128;

impl Game {
    /// A game about to begin on an empty `board`.
    pub fn new(board: Board) -> Self {
        let empty_points = board.size() * board.size();
        let mut moves = Vec::new();
        // Only a head start, so a failure can wait for the next board to report it.
        moves.try_reserve_exact(USUAL_MOVES).unwrap_or_default();
        Self { board, moves, empty_points, outcome: None, stones_hash: 0 }
    }

    /// As [`Board::try_clone`].
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { board: self.board.try_clone()?, moves: try_to_vec(&self.moves)?, ..*self })
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player to move.
    #[inline]
    pub fn turn(&self) -> Stone {
        Stone::ALL[self.moves.len() % 2]
    }

    /// The moves so far, Black's first. `None` is a pass.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Option<Point>> + Clone {
        self.moves.iter().copied().map(unpack)
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A hash of the stones and the side to move, the same in every process.
    pub fn zobrist(&self) -> u64 {
        self.stones_hash ^ if self.turn() == Stone::White { key(PASS, Stone::White) } else { 0 }
    }

    /// The points that [`play`](Self::play) would take, row by row.
    pub fn legal_moves(&self) -> Vec<Point> {
        let mut legal = Vec::with_capacity(self.empty_points);
        self.board.points().for_each(|(point, stone)| {
            if stone.is_none() && self.check(Some(point)).is_ok() {
                legal.push(point);
            }
        });
        legal
    }

    /// Places the next stone, or with `None` passes.
    #[inline(always)]
    pub fn play(&mut self, point: Option<Point>) -> Result<Option<Outcome>, IllegalMove> {
        self.check(point)?;
        let Some(point) = point else {
            self.outcome = (self.moves.last() == Some(&PASS)).then_some(Outcome::Passes);
            self.moves.push(PASS);
            return Ok(self.outcome);
        };
        let (stone, packed) = (self.turn(), [point.x as u16, point.y as u16]);
        self.board.place(point, stone)?;
        self.moves.push(packed);
        self.stones_hash ^= key(packed, stone);
        self.empty_points -= 1;
        if self.board.check_win(point)? {
            self.outcome = Some(Outcome::Line(stone));
        } else if self.empty_points == 0 {
            self.outcome = Some(Outcome::Full);
        }
        Ok(self.outcome)
    }

    /// Ends an unfinished game in favour of `winner`.
    pub fn award(&mut self, winner: Stone) -> Result<(), IllegalMove> {
        self.check(None)?;
        self.outcome = Some(Outcome::Forfeit(winner));
        Ok(())
    }

    /// Takes back the last move or pass, and any outcome.
    pub fn undo(&mut self) -> Result<(), IllegalMove> {
        if self.outcome.take().is_none() && self.moves.is_empty() {
            return Err(IllegalMove::NothingToUndo);
        }
        let packed = self.moves.pop().unwrap_or(PASS);
        if let Some(point) = unpack(packed) {
            self.stones_hash ^= key(packed, self.board.remove(point)?);
            self.empty_points += 1;
        }
        Ok(())
    }

    /// What a game refuses beyond what its board does.
    #[inline(always)]
    fn check(&self, point: Option<Point>) -> Result<(), IllegalMove> {
        if let Some(outcome) = self.outcome {
            return Err(IllegalMove::GameOver(outcome));
        }
        match point {
            Some(point) if self.board.rule() == Rule::Renju && self.turn() == Stone::Black => self
                .board
                .forbidden(point)?
                .map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(point, foul))),
            _ => Ok(()),
        }
    }
}

fn unpack(packed: [u16; 2]) -> Option<Point> {
    (packed != PASS).then_some(Point { x: packed[0].into(), y: packed[1].into() })
}

/// Computing a key is as quick as looking one up, and needs no table for each size.
#[inline]
fn key([x, y]: [u16; 2], stone: Stone) -> u64 {
    SplitMix64::seed_from_u64(u64::from(x) << 17 | u64::from(y) << 1 | stone as u64).next_u64()
}
