//! Game records as text: PSQ, SGF and pos. `docs/records.md` describes them.

pub mod pos;
mod psq;
mod sgf;
mod sgf_syntax;

use thiserror::Error;

use super::{Board, Game, Rule};

/// A record holds at most this many games on 15 by 15, or as many points on larger boards.
pub const MAX_GAMES: usize = 1_000_000;

/// The board of a record that names none.
const USUAL_SIZE: usize = 15;
/// No format can state the length of a winning line.
const RECORDED_WINNING_LENGTH: usize = 5;

/// Names and their text, in order.
pub type Headers = Vec<(String, String)>;

/// A game and what its record says about it.
#[derive(Debug)]
pub struct Record {
    /// The game.
    pub game: Game,
    /// Its headers.
    pub headers: Headers,
}

/// Text that is not a legal record, or a game that a format cannot hold.
#[derive(Debug, Error)]
#[error("{place}: {cause}")]
pub struct RecordError {
    place: String,
    cause: String,
}

impl RecordError {
    /// An error at a byte `offset` of `text`.
    fn at(text: &str, offset: usize, cause: impl ToString) -> Self {
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self { place: format!("line {line}, column {column}"), cause: cause.to_string() }
    }

    fn in_game(number: usize, cause: impl ToString) -> Self {
        Self { place: format!("game {number}"), cause: cause.to_string() }
    }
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

/// The games of a text whose lines end in `\n`, in whichever format it is, up to the first error.
/// A `rule` overrides the record's.
pub fn read(text: &str, rule: Option<Rule>) -> impl Iterator<Item = Result<Record, RecordError>> {
    let start = text.trim_start();
    let records: Box<dyn Iterator<Item = _> + Send> = if start.is_empty() {
        Box::new(std::iter::once(Err(RecordError::at(text, 0, "the file is empty"))))
    } else if start.starts_with('(') {
        Box::new(sgf::read(text, rule))
    } else if psq::strip_signature(start).is_some() {
        Box::new(std::iter::once_with(move || psq::read(text, rule)))
    } else {
        Box::new(pos::read(text, rule.unwrap_or(Rule::Standard)))
    };
    let mut points = 0;
    records.zip(1..).map(move |(record, number)| {
        let record = record?;
        points += record.game.board().size().max(USUAL_SIZE).pow(2);
        if points > MAX_GAMES * USUAL_SIZE * USUAL_SIZE {
            let cause = format!("a file may hold {MAX_GAMES} games, or fewer on boards over 15x15");
            return Err(RecordError::in_game(number, cause));
        }
        Ok(record)
    })
}

/// The text of a file's game `number`, from 1.
pub fn write(
    format: Format,
    number: usize,
    game: &Game,
    headers: &Headers,
) -> Result<String, RecordError> {
    let text = match format {
        _ if game.board().max_count() != RECORDED_WINNING_LENGTH => {
            Err(format!("no format can hold a max_count other than {RECORDED_WINNING_LENGTH}"))
        }
        Format::Psq if number > 1 => Err("PSQ holds one game a file: use SGF".into()),
        Format::Psq => psq::write(game, headers),
        Format::Sgf => sgf::write(game, headers),
        Format::Pos => pos::write(game),
    };
    text.map_err(|cause| RecordError::in_game(number, cause))
}

fn new_game(size: usize, rule: Rule) -> Result<Game, String> {
    Board::new(size, RECORDED_WINNING_LENGTH, rule)
        .map(Game::new)
        .map_err(|error| error.to_string())
}

/// The one rule that a name such as `Standard1` or `Free-style` mentions.
fn rule_named_in(name: &str) -> Option<Rule> {
    let letters = name.to_lowercase().replace(['-', '_', ' '], "");
    let mut named = Rule::ALL.into_iter().filter(|rule| letters.contains(rule.name()));
    named.next().filter(|_| named.next().is_none())
}

fn capitalised(rule: Rule) -> String {
    rule.name()[..1].to_uppercase() + &rule.name()[1..]
}

/// The lines that are not blank, trimmed, each with its byte offset.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(move |line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

/// The start of some text, quoted for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
