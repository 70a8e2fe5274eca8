//! Two players taking turns on a board.

use super::{Board, IllegalMove, InvalidSetup, Outcome, Point, Rule, Stone};
use crate::memory::{OutOfMemory, try_to_vec};
use crate::random::hash;

/// A game: a board, and the moves that led to it.
#[derive(Debug)]
pub struct Game {
    board: Board,
    first: Stone,
    /// `[x, y]`, packed for databases of millions of moves.
    moves: Vec<[u16; 2]>,
    empty_points: usize,
    outcome: Option<Outcome>,
    /// The illegal move that lost the game by forfeit. Records keep it, but it is no part of the
    /// position or of equality.
    forfeiting_move: Option<Point>,
    stones_key: u64,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.outcome, &self.moves, &self.board)
            == (other.first, other.outcome, &other.moves, &other.board)
    }
}

const PASS: [u16; 2] = [0, 0];
/// Room for most games, which spares them from growing step by step.
const USUAL_MOVES: usize = 128;

impl Game {
    /// A game about to begin on an empty `board`.
    pub fn new(board: Board) -> Self {
        let empty_points = board.size() * board.size();
        let mut moves = Vec::new();
        // This only saves time, so a failure is ignored. The next board that is made will report
        // it.
        moves.try_reserve_exact(USUAL_MOVES).unwrap_or_default();
        Self {
            board,
            first: Stone::Black,
            moves,
            empty_points,
            outcome: None,
            forfeiting_move: None,
            stones_key: 0,
        }
    }

    /// A game that starts from any position, even one that is over.
    pub fn from_board(board: Board, first: Stone) -> Result<Self, InvalidSetup> {
        let mut game = Self { first, ..Self::new(board) };
        for (point, stone) in game.board.stones() {
            game.stones_key ^= key(pack(point), stone);
            game.empty_points -= 1;
        }
        let full = (game.empty_points == 0).then_some(Outcome::Full);
        game.outcome = game.board.winner()?.map(Outcome::Line).or(full);
        Ok(game)
    }

    /// The position before the first move.
    pub fn start(&self) -> Result<Board, OutOfMemory> {
        let mut board = self.board.try_clone()?;
        for point in self.moves().flatten() {
            board.remove(point).expect("a move's stone stays until the move is undone");
        }
        Ok(board)
    }

    /// The player who had the first move.
    pub fn first(&self) -> Stone {
        self.first
    }

    /// Whether it began otherwise than with Black to move on an empty board.
    pub fn is_set_up(&self) -> bool {
        let stones = self.board.size().pow(2) - self.empty_points;
        self.first == Stone::White || stones > self.moves().flatten().count()
    }

    /// A copy, or an error if there is no memory for one.
    #[inline]
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { board: self.board.try_clone()?, moves: try_to_vec(&self.moves)?, ..*self })
    }

    /// Gives up the room for further moves, which most games of a database never make.
    pub fn shrink_to_fit(&mut self) {
        self.moves.shrink_to_fit();
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player to move.
    #[inline]
    pub fn turn(&self) -> Stone {
        Stone::ALL[(self.first as usize + self.moves.len()) % 2]
    }

    /// The moves so far. `None` is a pass.
    pub fn moves(
        &self,
    ) -> impl ExactSizeIterator<Item = Option<Point>> + DoubleEndedIterator + Clone {
        self.moves.iter().copied().map(unpack_move)
    }

    /// The player of each move from the first on, without end.
    pub fn turns(&self) -> impl Iterator<Item = Stone> + use<> {
        [self.first, self.first.opponent()].into_iter().cycle()
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The Zobrist key of the stones and the side to move, the same in every process.
    pub fn zobrist(&self) -> u64 {
        self.stones_key ^ if self.turn() == Stone::White { key(PASS, Stone::White) } else { 0 }
    }

    /// Whether [`play`](Self::play) would take a point.
    pub fn is_legal(&self, point: Point) -> Result<bool, IllegalMove> {
        match self.check_legal(point) {
            Err(error @ IllegalMove::TooIntricate(_)) => Err(error),
            checked => Ok(checked.is_ok()),
        }
    }

    /// Why [`play`](Self::play) would refuse a point, if it would.
    #[inline]
    pub fn check_legal(&self, point: Point) -> Result<(), IllegalMove> {
        self.check(Some(point))?;
        self.board.get(point)?.map_or(Ok(()), |_| Err(IllegalMove::Taken(point)))
    }

    /// Sets to 1 the legal points of a `mask` of zeros, which has a byte for each, row by row.
    pub fn mark_legal_points(&self, mask: &mut [u8]) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Ok(());
        }
        self.board.fill(mask, [1, 0, 0]);
        if self.turn() == Stone::Black {
            for Point { x, y } in self.board.forbidden_points()? {
                mask[(y as usize - 1) * self.board.size() + x as usize - 1] = 0;
            }
        }
        Ok(())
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
        let (stone, packed) = (self.turn(), pack(point));
        self.board.place(point, stone)?;
        self.moves.push(packed);
        self.stones_key ^= key(packed, stone);
        self.empty_points -= 1;
        if self.board.check_win(point)? {
            self.outcome = Some(Outcome::Line(stone));
        } else if self.empty_points == 0 {
            self.outcome = Some(Outcome::Full);
        }
        Ok(self.outcome)
    }

    /// Ends an unfinished game in favour of `winner`, perhaps for an `illegal` move.
    pub fn award(&mut self, winner: Stone, illegal: Option<Point>) -> Result<(), IllegalMove> {
        self.check(None)?;
        (self.outcome, self.forfeiting_move) = (Some(Outcome::Forfeit(winner)), illegal);
        Ok(())
    }

    /// Ends an unfinished game, as the player to move has tried an illegal `point`.
    pub fn forfeit_by(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.award(self.turn().opponent(), Some(point))
    }

    /// The arguments of the [`award`](Self::award) that ended the game, if one did.
    pub fn forfeit(&self) -> Option<(Stone, Option<Point>)> {
        let Some(Outcome::Forfeit(winner)) = self.outcome else { return None };
        Some((winner, self.forfeiting_move))
    }

    /// The player and the point of the forbidden move that forfeited the game, if one did.
    pub fn foul(&self) -> Option<(Stone, Option<Point>)> {
        let point = self.forfeit()?.1.filter(|&point| self.board.get(point) == Ok(None))?;
        Some((self.turn(), Some(point)))
    }

    /// Takes back an [`award`](Self::award), if there is one.
    pub fn withdraw_award(&mut self) {
        self.outcome.take_if(|outcome| matches!(outcome, Outcome::Forfeit(_)));
    }

    /// Takes back the last move or pass, and any outcome.
    #[inline]
    pub fn undo(&mut self) -> Result<(), IllegalMove> {
        if self.moves.is_empty() && !matches!(self.outcome, Some(Outcome::Forfeit(_))) {
            return Err(IllegalMove::NothingToUndo);
        }
        self.outcome = None;
        let packed = self.moves.pop().unwrap_or(PASS);
        if let Some(point) = unpack_move(packed) {
            self.stones_key ^= key(packed, self.board.remove(point)?);
            self.empty_points += 1;
        }
        Ok(())
    }

    /// Refuses what the board alone would allow: a move after the end, and a foul.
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

#[inline]
fn pack(point: Point) -> [u16; 2] {
    [point.x as u16, point.y as u16]
}

/// A move in four bytes. `None` is a pass.
pub(super) fn pack_move(point: Option<Point>) -> [u16; 2] {
    point.map_or(PASS, pack)
}

pub(super) fn unpack_move(packed: [u16; 2]) -> Option<Point> {
    (packed != PASS).then_some(Point { x: packed[0].into(), y: packed[1].into() })
}

#[inline]
fn key([x, y]: [u16; 2], stone: Stone) -> u64 {
    hash(u64::from(x) << 17 | u64::from(y) << 1 | stone as u64)
}
