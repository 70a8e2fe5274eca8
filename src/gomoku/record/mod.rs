//! Game records as text: PSQ, SGF and pos. `docs/records.md` describes them.
//!
//! Each game's text is parsed once, into a [`Tree`] of nodes that keep their properties as they
//! were spelt. A [`RecordedGame`] is a game that stands at one node of that tree. `test_walking.py`
//! compares random walks through such games with a plain model.

mod error;
pub mod pos;
pub mod psq;
mod recorded;
mod sgf;
mod tree;

use std::collections::BTreeMap;

pub use self::error::{Cause, RecordError};
use self::error::{Fault, Locator, excerpt};
pub use self::recorded::RecordedGame;
pub use self::tree::{Ending, NodeId, Origin, Tree};
use super::{Board, Game, IllegalMove, Outcome, Point, Rule, Stone};
use crate::memory::OutOfMemory;

/// A record holds at most this many games on 15 by 15, and fewer on larger boards, in proportion to
/// their points.
const MAX_GAMES: usize = 1_000_000;
/// The most bytes that a record may have.
pub const MAX_BYTES: usize = 128 << 20;

/// The size of the board, for a record that states none.
const USUAL_SIZE: usize = 15;
/// The length of a winning line in every record, as no format can state another.
const RECORDED_WINNING_LENGTH: usize = 5;

/// The headers that declare a result, in SGF and in PSQ.
pub const RESULT_HEADERS: [&str; 2] = ["RE", psq::DIGIT];

/// Names and their text, in order.
pub type Headers = Vec<(String, String)>;
/// The comment on each move of a line, by its number from 1.
pub type Comments = BTreeMap<usize, String>;

/// A game as it was read, and the headers of the position where it stands.
pub type Record = (RecordedGame, Headers);

/// What the caller knows about a record.
#[derive(Clone, Copy)]
pub struct Options {
    /// The rule, whatever the record says.
    pub rule: Option<Rule>,
    /// The size, if the record states none.
    pub size: Option<usize>,
    /// Whether a node may follow a variation in SGF, as it may in the text of an old pickle.
    pub is_lenient: bool,
}

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Piskvork's and Gomocup's.
    Psq,
    /// The Smart Game Format.
    Sgf,
    /// `h8i9g7`, a game a line.
    Pos,
}

/// The games of a `text` in any format. Its lines must end with `\n`.
pub fn records(
    text: &str,
    options: Options,
) -> Result<impl Iterator<Item = Result<Record, RecordError>>, RecordError> {
    let (mut locator, mut tally) = (Locator::new(text), Tally::default());
    let refuse = |cause: String| RecordError::File(locator.locate(0, cause.into()));
    let records: Box<dyn Iterator<Item = _> + Send> = match format_of(text).map_err(refuse)? {
        Format::Psq => Box::new(std::iter::once_with(move || psq::read(text, options))),
        Format::Sgf => Box::new(sgf::read(text, options)),
        Format::Pos => Box::new(pos::read(text, options)),
    };
    Ok(records.map(move |record| {
        tally.add(record.as_ref().map_or(0, |(read, _): &Record| read.game().board().size()))?;
        record.map_err(|fault| locator.error(fault))
    }))
}

fn format_of(text: &str) -> Result<Format, String> {
    let start = text.trim_start();
    if psq::strip_signature(start).is_some() {
        Ok(Format::Psq)
    } else if sgf::next_tree(start.as_bytes()).is_some() {
        Ok(Format::Sgf)
    } else if pos::has_a_game(start) {
        Ok(Format::Pos)
    } else if start.is_empty() {
        Err("the file is empty".into())
    } else {
        Err(format!("not PSQ, SGF or pos: it starts with {}", excerpt(start)))
    }
}

/// Holds the games of one file to their limit.
#[derive(Default)]
struct Tally {
    games: usize,
    points: usize,
}

impl Tally {
    fn add(&mut self, size: usize) -> Result<(), RecordError> {
        self.games += 1;
        self.points += size.max(USUAL_SIZE).pow(2);
        if self.points > MAX_GAMES * USUAL_SIZE * USUAL_SIZE {
            let cause = format!("a file may hold {MAX_GAMES} games, or fewer on boards over 15x15");
            return Err(self.error(cause));
        }
        Ok(())
    }

    fn error(&self, cause: String) -> RecordError {
        RecordError::File(format!("game {}: {cause}", self.games).into())
    }
}

/// The text of a file, game by game. It refuses whatever [`records`] would.
pub struct Writer {
    format: Format,
    tally: Tally,
    text: String,
}

impl Writer {
    /// A file without games.
    pub fn new(format: Format) -> Self {
        Self { format, tally: Tally::default(), text: String::new() }
    }

    /// Adds a game. Without `comments`, its moves keep those that its record has.
    pub fn add(
        &mut self,
        recorded: RecordedGame,
        headers: &Headers,
        comments: Option<&Comments>,
    ) -> Result<(), RecordError> {
        let game = recorded.game();
        self.tally.add(game.board().size())?;
        let text = match self.format {
            _ if game.board().max_count() != RECORDED_WINNING_LENGTH => {
                Err(format!("no format can hold a max_count other than {RECORDED_WINNING_LENGTH}"))
            }
            Format::Psq if self.tally.games > 1 => Err("PSQ holds one game a file: use SGF".into()),
            Format::Psq => psq::write(&recorded, headers),
            Format::Sgf => match sgf::check_fits(game, comments) {
                Ok(()) => Ok(sgf::write(recorded, headers, comments)?),
                Err(cause) => Err(cause),
            },
            Format::Pos => pos::write(game),
        };
        let text = text.map_err(|cause| self.tally.error(cause))?;
        if self.text.len() + text.len() > MAX_BYTES {
            return Err(self.tally.error(format!("a record may have {} MiB", MAX_BYTES >> 20)));
        }
        self.text.try_reserve(text.len()).map_err(|_| OutOfMemory)?;
        self.text += &text;
        Ok(())
    }

    /// The whole text.
    pub fn finish(self) -> String {
        if self.format == Format::Pos { pos::with_games_apart(self.text) } else { self.text }
    }
}

/// The game's outcome, or else the result that its headers declare.
pub fn result(game: &Game, headers: &Headers) -> Option<Outcome> {
    let by_sgf = || header(headers, "RE").and_then(sgf::declared_winner);
    let declared = || by_sgf().or_else(|| psq::declared_winner(game, headers));
    game.outcome().or_else(|| declared().map(Outcome::Declared))
}

/// Plays a record's moves. Black's forbidden move is a forfeit if it is last, and else an error.
struct Replay {
    game: Game,
    foul: Option<Fault>,
}

impl Replay {
    fn new(game: Game) -> Self {
        Self { game, foul: None }
    }

    fn play(&mut self, point: Option<Point>, offset: usize) -> Result<(), Fault> {
        self.foul.take().map_or(Ok(()), Err)?;
        match self.game.play(point) {
            Ok(_) => Ok(()),
            Err(foul @ IllegalMove::Forbidden(point, _)) => {
                self.foul = Some(Fault::at(offset, foul));
                self.game.forfeit_by(point).map_err(|illegal| Fault::at(offset, illegal))
            }
            Err(illegal) => Err(Fault::at(offset, illegal)),
        }
    }

    /// The game at the end of its record. Without a `tree`, the record is only its moves.
    fn finish(mut self, mut tree: Option<Tree>, headers: Headers) -> Result<Record, Fault> {
        self.game.shrink_to_fit();
        let mut ending = Ending::declared(&self.game, &headers);
        let is_folded = tree.as_mut().is_none_or(Tree::fold);
        let mut read = RecordedGame::new(self.game, tree, is_folded);
        if ending.is_none() && read.has_endings() {
            ending = Some(Ending::new(&headers, None)).filter(|any| *any != Ending::default());
        }
        if let Some(ending) = ending {
            read.set_ending(ending)?;
        }
        Ok((read, headers))
    }
}

impl Ending {
    /// The ending of a `game` that stands where its record ends, if the record says how it ends.
    pub fn declared(game: &Game, headers: &Headers) -> Option<Self> {
        let is_declared =
            header(headers, "RE").is_some() || psq::declared_winner(game, headers).is_some();
        (is_declared || game.forfeit().is_some()).then(|| Self::new(headers, game.forfeit()))
    }

    /// The ending that these `headers` and this `forfeit` make.
    pub fn new(headers: &Headers, forfeit: Option<(Stone, Option<Point>)>) -> Self {
        Self { headers: RESULT_HEADERS.map(|name| header(headers, name).map(Box::from)), forfeit }
    }

    /// The `headers`, with this ending's in the place of those that declare a result.
    fn replace_in(&self, headers: &Headers) -> Headers {
        let others = headers.iter().filter(|(name, _)| !RESULT_HEADERS.contains(&&**name));
        let own = RESULT_HEADERS.into_iter().zip(&self.headers);
        let own = own.filter_map(|(name, text)| Some((name.into(), text.as_deref()?.into())));
        others.cloned().chain(own).collect()
    }
}

/// An empty board for the game that starts at `offset`.
fn empty_board(size: usize, rule: Rule, offset: usize) -> Result<Board, Fault> {
    Board::new(size, RECORDED_WINNING_LENGTH, rule).map_err(|error| Fault::of_setup(offset, error))
}

fn header<'a>(headers: &'a Headers, name: &str) -> Option<&'a str> {
    headers.iter().find(|(key, _)| key == name).map(|(_, text)| text.as_str())
}

fn capitalised(rule: Rule) -> String {
    rule.name()[..1].to_uppercase() + &rule.name()[1..]
}

/// The lines that are not blank, trimmed, each with its byte offset.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(move |line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}
