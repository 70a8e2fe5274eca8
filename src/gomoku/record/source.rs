//! What a game keeps of its record, besides its moves and headers.

use super::{Headers, header, psq};
use crate::gomoku::{Game, Point, Stone};

/// A game's own text. Writing changes only what the game has changed, and so loses nothing else.
#[derive(Debug, Default, PartialEq)]
pub struct Source {
    /// The game's tree, if it came from SGF.
    pub sgf: Box<str>,
    /// The file, if it came from PSQ.
    pub psq: Box<str>,
    /// Where the record ends, if it says how.
    pub ending: Option<Ending>,
}

/// The position that a record's result belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    /// Its key.
    pub zobrist: u64,
    /// The winner by forfeit, and the illegal move if that is known.
    pub forfeit: Option<(Stone, Option<Point>)>,
}

impl Ending {
    /// That of a game which stands where its record ends.
    pub fn of(game: &Game, headers: &Headers) -> Option<Self> {
        let forfeit = game.forfeit();
        let is_declared =
            header(headers, "RE").is_some() || psq::declared_winner(game, headers).is_some();
        (is_declared || forfeit.is_some()).then(|| Self { zobrist: game.zobrist(), forfeit })
    }
}

impl Source {
    /// Puts back the forfeit that an undo took away, if the game has come back to it.
    pub fn restore_forfeit(&self, game: &mut Game) {
        if let Some(Ending { zobrist, forfeit: Some((winner, point)) }) = self.ending
            && zobrist == game.zobrist()
        {
            // A game that is over keeps its outcome.
            game.award(winner, point).unwrap_or_default();
        }
    }
}
