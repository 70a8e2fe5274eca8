//! pos notation: `h8i9g7`, a column letter and a row number for each move.

use itertools::Itertools;

use super::error::{Fault, Locator, RecordError, excerpt};
use super::{Options, Record, Replay, USUAL_SIZE, content_lines, empty_board};
use crate::gomoku::{Game, Outcome, Point, Rule};

/// The spellings of a pass. We write the first, and Rapfi writes the second.
const PASSES: [&str; 2] = ["pass", "--"];

/// A game's moves.
pub fn to_text(game: &Game) -> Result<String, String> {
    if game.is_set_up() {
        return Err("pos cannot hold a starting position, or White moving first: use SGF".into());
    }
    let name = |point: Option<Point>| match point {
        None => Ok(PASSES[0].into()),
        Some(point) => point
            .notation()
            .ok_or_else(|| format!("pos has letters for 26 columns, not for column {}", point.x)),
    };
    game.moves().map(name).collect()
}

/// Plays the moves of `text`.
pub fn play(game: &mut Game, text: &str) -> Result<(), RecordError> {
    let played = for_each_move(text, 0, |point, offset| {
        game.play(point).map(drop).map_err(|illegal| Fault::at(offset, illegal))
    });
    played.map_err(|fault| Locator::new(text).error(fault))
}

/// Gives `play` each move of a `text` that starts at `offset`. White space may stand between them,
/// and so may numbers, as in `1. h8 i9 2. g7` or `1. h8 2. i9`.
fn for_each_move(
    text: &str,
    offset: usize,
    mut play: impl FnMut(Option<Point>, usize) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (mut rest, mut played) = (text.trim_start(), 0);
    while !rest.is_empty() {
        let at = |rest: &str| offset + text.len() - rest.len();
        if let Some((number, after)) = move_number(rest) {
            if number != played + 1 && (played % 2, number) != (0, played / 2 + 1) {
                let cause = format!("the number {number} does not follow from {played} moves");
                return Err(Fault::at(at(rest), cause));
            }
            rest = after;
        }
        let not_a_move =
            || Fault::at(at(rest), format!("expected a move such as h8, found {}", excerpt(rest)));
        let (point, len) = first_move(rest).ok_or_else(not_a_move)?;
        play(point, at(rest))?;
        (rest, played) = (rest[len..].trim_start(), played + 1);
    }
    Ok(())
}

/// The number that `text` starts with, as in `2. g7`, and what follows it.
fn move_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest.strip_prefix('.')?.trim_start()))
}

fn without_number(line: &str) -> &str {
    move_number(line).map_or(line, |(_, rest)| rest)
}

/// The move that `text` starts with, and its length.
fn first_move(text: &str) -> Option<(Option<Point>, usize)> {
    let starts_with =
        |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if let Some(pass) = PASSES.into_iter().find(starts_with) {
        return Some((None, pass.len()));
    }
    let len = 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    Some((Some(Point::from_notation(text.get(..len)?)?), len))
}

/// The number of moves in a line that holds nothing else, or 0.
pub(super) fn count_moves(line: &str) -> usize {
    let mut moves = 0;
    let is_moves = for_each_move(line, 0, |_, _| {
        moves += 1;
        Ok(())
    })
    .is_ok();
    if is_moves && !line.starts_with("----") { moves } else { 0 }
}

/// Whether the text starts with a move on a point, or one of its first two lines is all moves.
pub(super) fn has_a_game(text: &str) -> bool {
    let mut lines = content_lines(text).map(|(_, line)| line).peekable();
    lines.peek().is_some_and(|line| matches!(first_move(without_number(line)), Some((Some(_), _))))
        || lines.take(2).any(|line| count_moves(line) > 0)
}

fn has_one_move_on_each_line(text: &str) -> bool {
    content_lines(text).all(|(_, line)| count_moves(without_number(line)) == 1)
}

/// Each line is a game, unless its number goes on from the last, or every line is a single move.
pub(super) fn read(text: &str, options: Options) -> impl Iterator<Item = Result<Record, Fault>> {
    let is_a_column = has_one_move_on_each_line(text);
    let goes_on = move |&(_, line): &(usize, &str)| {
        move_number(line).map_or(is_a_column, |(number, _)| number != 1)
    };
    let mut lines = content_lines(text).peekable();
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let (offset, last) = lines.peeking_take_while(goes_on).last().unwrap_or(first);
        Some(read_game(&text[first.0..offset + last.len()], first.0, options))
    })
}

/// Numbers the lines of a file that would otherwise be read as one game.
pub(super) fn with_games_apart(text: String) -> String {
    if text.lines().nth(1).is_none() || !has_one_move_on_each_line(&text) {
        return text;
    }
    text.split_inclusive('\n').flat_map(|line| ["1. ", line]).collect()
}

fn read_game(moves: &str, offset: usize, options: Options) -> Result<Record, Fault> {
    let (size, rule) = (options.size.unwrap_or(USUAL_SIZE), options.rule.unwrap_or(Rule::Standard));
    let mut replay = Replay::new(Game::new(empty_board(size, rule, offset)?));
    for_each_move(moves, offset, |point, offset| replay.play(point, offset))?;
    replay.finish(None, Vec::new())
}

pub(super) fn write(game: &Game) -> Result<String, String> {
    let lost = if game.board().size() != USUAL_SIZE {
        "a size other than 15"
    } else if game.board().rule() != Rule::Standard {
        "a rule other than standard"
    } else if matches!(game.outcome(), Some(Outcome::Forfeit(_))) {
        "a forfeit"
    } else if game.moves().len() == 0 && !game.is_set_up() {
        "a game without moves"
    } else {
        return Ok(to_text(game)? + "\n");
    };
    Err(format!("a pos file cannot hold {lost}: use SGF"))
}
