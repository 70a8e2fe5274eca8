//! pos notation: `h8i9g7`, a column letter and a row number for each move.

use std::ops::Range;

use super::{Record, RecordError, USUAL_SIZE, content_lines, excerpt, new_game};
use crate::gomoku::{Game, Outcome, Point, Rule};

const PASS: &str = "pass";

/// A game's moves.
pub fn to_text(game: &Game) -> Result<String, String> {
    let name = |point: Option<Point>| match point {
        None => Ok(PASS.into()),
        Some(point) => point
            .notation()
            .ok_or_else(|| format!("pos has letters for 26 columns, not for column {}", point.x)),
    };
    game.moves().map(name).collect()
}

/// Plays the moves in a `span` of `text`. White space may stand between them.
pub fn play(game: &mut Game, text: &str, span: Range<usize>) -> Result<(), RecordError> {
    let mut rest = text[span.clone()].trim_start();
    while !rest.is_empty() {
        let error = |cause: String| RecordError::at(text, span.end - rest.len(), cause);
        let (point, len) = first_move(rest)
            .ok_or_else(|| error(format!("expected a move such as h8, found {}", excerpt(rest))))?;
        game.play(point).map_err(|illegal| error(illegal.to_string()))?;
        rest = rest[len..].trim_start();
    }
    Ok(())
}

/// The move that `text` starts with, and its length.
fn first_move(text: &str) -> Option<(Option<Point>, usize)> {
    if text.get(..PASS.len()).is_some_and(|word| word.eq_ignore_ascii_case(PASS)) {
        return Some((None, PASS.len()));
    }
    let len = 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    Some((Some(text.get(..len)?.parse().ok()?), len))
}

pub(super) fn read(text: &str, rule: Rule) -> impl Iterator<Item = Result<Record, RecordError>> {
    content_lines(text).enumerate().map(move |(earlier_games, (offset, line))| {
        let error = |cause| RecordError::at(text, offset, cause);
        if earlier_games == 0 && first_move(line).is_none() {
            return Err(error(format!("not PSQ, SGF or pos: it starts with {}", excerpt(line))));
        }
        let mut game = new_game(USUAL_SIZE, rule).map_err(error)?;
        play(&mut game, text, offset..offset + line.len())?;
        Ok(Record { game, headers: Vec::new() })
    })
}

pub(super) fn write(game: &Game) -> Result<String, String> {
    let lost = if game.board().size() != USUAL_SIZE {
        "a size other than 15"
    } else if game.board().rule() != Rule::Standard {
        "a rule other than standard"
    } else if matches!(game.outcome(), Some(Outcome::Forfeit(_))) {
        "a forfeit"
    } else if game.moves().len() == 0 {
        "a game without moves"
    } else {
        return Ok(to_text(game)? + "\n");
    };
    Err(format!("a pos file cannot hold {lost}: use SGF"))
}
