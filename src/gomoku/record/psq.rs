//! PSQ: a title, an `x,y,milliseconds` line for each move, and an optional trailer.

use itertools::Itertools;

use super::{
    Headers, Record, RecordError, capitalised, content_lines, excerpt, new_game, rule_named_in,
};
use crate::gomoku::{Game, IllegalMove, Outcome, Point, Rule};

const SIGNATURE: &str = "Piskvorky";
/// Piskvork's own default, for a file whose tournament names no rule.
const DEFAULT_RULE: Rule = Rule::Freestyle;

// The trailer's headers. Neither the order of the engines nor the digit says who had Black.
const ENGINES: [&str; 2] = ["Engine1", "Engine2"];
const ERROR_CODE: &str = "ErrorCode";
const DIGIT: &str = "ResultDigit";
const TOURNAMENT: &str = "Tournament";

pub fn strip_signature(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(SIGNATURE.len())?;
    start.eq_ignore_ascii_case(SIGNATURE).then_some(rest)
}

pub fn read(text: &str, rule: Option<Rule>) -> Result<Record, RecordError> {
    let mut lines = content_lines(text).peekable();
    let (title_offset, title) = lines.next().unwrap_or_default();
    let size = parse_size(title).map_err(|cause| RecordError::at(text, title_offset, cause))?;
    // The rule comes last in the file, so the moves are passed over once before they are played.
    let moves = lines.peeking_take_while(|(_, line)| parse_move(line).is_some()).count();
    let headers = read_trailer(lines).map_err(|(offset, line)| {
        let cause =
            format!("expected x,y,milliseconds or a whole trailer, found {}", excerpt(line));
        RecordError::at(text, offset, cause)
    })?;
    let rule = rule.unwrap_or_else(|| rule_of(header(&headers, TOURNAMENT)));
    let mut game =
        new_game(size, rule).map_err(|cause| RecordError::at(text, title_offset, cause))?;
    for ((offset, line), number) in content_lines(text).skip(1).zip(1..=moves) {
        let played = match game.play(parse_move(line)) {
            Err(IllegalMove::Taken(_)) if number == moves => game.award(game.turn().opponent()),
            played => played.map(drop),
        };
        played.map_err(|illegal| RecordError::at(text, offset, illegal))?;
    }
    Ok(Record { game, headers })
}

fn parse_size(title: &str) -> Result<usize, String> {
    // Without its comma, `15x1` could be the start of `15x15`.
    let sides =
        strip_signature(title).and_then(|rest| rest.split_once(',')).and_then(|(size, _)| {
            size.split(['x', 'X']).map(|side| side.trim().parse::<usize>().ok()).collect_tuple()
        });
    match sides {
        Some((Some(width), Some(height))) if width == height => Ok(width),
        Some((Some(width), Some(height))) => Err(format!("a {width}x{height} board is not square")),
        _ => Err(format!("expected a title like \"{SIGNATURE} 15x15, 11:11, 0\"")),
    }
}

fn parse_move(line: &str) -> Option<Point> {
    let (x, y, milliseconds) = line.split(',').map(str::trim).collect_tuple()?;
    milliseconds.parse::<i64>().ok()?;
    Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
}

/// The headers, or the line that does not belong.
fn read_trailer<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Headers, (usize, &'a str)> {
    let mut lines = lines.peekable();
    let mut headers = Vec::new();
    if let Some(first) = lines.next_if(|(_, line)| is_name(line)) {
        let second = lines.next_if(|(_, line)| is_name(line)).ok_or(first)?;
        headers.extend(ENGINES.into_iter().zip([first.1, second.1]));
    }
    let after_names = !headers.is_empty();
    if let Some((_, code)) = lines.next_if(|(_, line)| is_error_code(line, after_names)) {
        headers.push((ERROR_CODE, code));
    }
    if let Some((digit, tournament)) = lines.peek().and_then(|(_, line)| parse_result(line)) {
        headers.extend([(DIGIT, digit), (TOURNAMENT, tournament)]);
        lines.next();
    }
    let headers = headers.into_iter().map(|(name, text)| (name.into(), text.into()));
    lines.next().map_or_else(|| Ok(headers.collect()), Err)
}

/// Whether text makes one line that could not be a damaged move.
fn is_name(text: &str) -> bool {
    let is_number = |field: &str| field.trim().parse::<i64>().is_ok();
    !text.is_empty()
        && text == text.trim()
        && !text.contains(char::is_control)
        && !text.split(',').any(is_number)
}

/// Straight after the moves, any other number is the start of a truncated move.
fn is_error_code(text: &str, after_names: bool) -> bool {
    matches!(text, "0" | "-1") || (after_names && text.parse::<i32>().is_ok())
}

fn is_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9'])
}

fn parse_result(line: &str) -> Option<(&str, &str)> {
    let (digit, tournament) = line.split_once(',')?;
    Some((digit.trim(), tournament.trim())).filter(|(digit, name)| is_digit(digit) && is_name(name))
}

fn rule_of(tournament: Option<&str>) -> Rule {
    tournament.and_then(rule_named_in).unwrap_or(DEFAULT_RULE)
}

fn header<'a>(headers: &'a Headers, name: &str) -> Option<&'a str> {
    headers.iter().find(|(key, _)| key == name).map(|(_, text)| text.as_str())
}

pub fn write(game: &Game, headers: &Headers) -> Result<String, String> {
    let mut moves: Vec<Point> =
        game.moves().collect::<Option<_>>().ok_or("PSQ cannot hold a pass: use SGF")?;
    if let Some(Outcome::Forfeit(winner)) = game.outcome() {
        let taken = moves.first().filter(|_| winner != game.turn());
        moves
            .push(*taken.ok_or("PSQ can hold a forfeit only as a move on a taken point: use SGF")?);
    }
    let (size, rule) = (game.board().size(), game.board().rule());
    let cursor = size.div_ceil(2);
    let mut lines = vec![format!("{SIGNATURE} {size}x{size}, {cursor}:{cursor}, 0")];
    lines.extend(moves.iter().map(|Point { x, y }| format!("{x},{y},0")));

    // A header that would read back as something else is left out.
    let name = |key| header(headers, key).filter(|text| is_name(text));
    let engines = name(ENGINES[0]).zip(name(ENGINES[1]));
    lines.extend(engines.into_iter().flat_map(|(first, second)| [first.into(), second.into()]));
    let code = header(headers, ERROR_CODE).filter(|code| is_error_code(code, engines.is_some()));
    lines.extend(code.map(String::from));
    let tournament = name(TOURNAMENT).filter(|&name| rule_of(Some(name)) == rule);
    let digit = header(headers, DIGIT).filter(|text| is_digit(text));
    if tournament.is_some() || digit.is_some() || rule != DEFAULT_RULE {
        let tournament = tournament.map_or_else(|| capitalised(rule), String::from);
        lines.push(format!("{},{tournament}", digit.unwrap_or("0")));
    }
    Ok(lines.join("\r\n") + "\r\n")
}
