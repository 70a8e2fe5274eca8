//! PSQ: a title, an `x,y,milliseconds` line for each move, and an optional trailer.

use std::iter::repeat;

use itertools::Itertools;

use super::error::{Fault, excerpt};
use super::sgf::stray_property;
use super::{Headers, Options, Record, RecordedGame, Replay, Tree};
use super::{capitalised, content_lines, empty_board, header};
use crate::gomoku::{Game, Point, Rule, Stone};
use crate::memory::headroom;

const SIGNATURE: &str = "Piskvorky";
/// The rule of a file whose tournament names none. It is Piskvork's own default.
const DEFAULT_RULE: Rule = Rule::Freestyle;

// The trailer's headers. Neither the order of the engines nor the digit says who had Black.
const ENGINES: [&str; 2] = ["Engine1", "Engine2"];
const ERROR_CODE: &str = "ErrorCode";
pub(super) const DIGIT: &str = "ResultDigit";
const TOURNAMENT: &str = "Tournament";

/// What stands in the title for a human player. Other numbers there are the levels of computer
/// players.
const TWO_PEOPLE: &str = "0:0";
const NO_ERROR: &str = "-1";
/// What we write where a game has no result. After the engines' names, any digit would be read as a
/// result, and those names may be added to a file later.
const NO_DIGIT: &str = "?";

/// What a PSQ file holds besides its moves.
#[derive(Clone, Debug)]
pub struct Extras {
    /// The first line.
    pub title: Box<str>,
    /// A line for each move, with whatever follows its point, such as `,120`.
    pub times: Box<str>,
    /// The lines after the moves.
    pub trailer: Box<str>,
}

pub(super) fn strip_signature(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(SIGNATURE.len())?;
    start.eq_ignore_ascii_case(SIGNATURE).then_some(rest)
}

pub(super) fn read<'a>(text: &'a str, options: Options) -> Result<Record, Fault> {
    let mut lines = content_lines(text).peekable();
    let (title_offset, title) = lines.next().unwrap_or_default();
    let size = parse_size(title).map_err(|cause| Fault::at(title_offset, cause))?;
    // The rule comes last in the file, so the moves are passed over once before they are played.
    let moves = lines.peeking_take_while(|(_, line)| parse_move(line).is_some()).count();
    let move_lines = || content_lines(text).skip(1).take(moves);
    let has_time = |line: &str| line.matches(',').count() == 2;
    let cut_short = move_lines().last().filter(|(_, last)| {
        lines.peek().is_none() && !has_time(last) && move_lines().any(|(_, line)| has_time(line))
    });
    let trailer = &text[lines.peek().map_or(text.len(), |&(offset, _)| offset)..];
    let headers =
        cut_short.map_or_else(|| read_trailer(title, lines), Err).map_err(|(offset, line)| {
            let expected = "expected x,y,milliseconds or a whole trailer";
            Fault::at(offset, format!("{expected}, found {}", excerpt(line)))
        })?;
    headroom(2 * text.len())?;
    let rule = options.rule.unwrap_or_else(|| rule_of(header(&headers, TOURNAMENT)));
    let mut replay = Replay::new(Game::new(empty_board(size, rule, title_offset)?));
    for ((offset, line), number) in move_lines().zip(1..) {
        let (point, game) = (parse_move(line), &mut replay.game);
        let taken = point.filter(|&point| matches!(game.board().get(point), Ok(Some(_))));
        if !taken.is_some_and(|point| number == moves && game.forfeit_by(point).is_ok()) {
            replay.play(point, offset)?;
        }
    }
    let time = |line: &'a str| line.match_indices(',').nth(1).map_or("", |(at, _)| &line[at..]);
    let times = move_lines().flat_map(|(_, line)| [time(line), "\n"]).collect::<String>().into();
    let mut tree = Tree::default();
    tree.origin.psq = Some(Extras { title: title.into(), times, trailer: trailer.into() }.into());
    replay.finish(Some(tree), headers)
}

/// The winner by a judge's digit, with `None` for a draw. Without engines, the digit means nothing.
pub(super) fn declared_winner(game: &Game, headers: &Headers) -> Option<Option<Stone>> {
    header(headers, ENGINES[0])?;
    let digit = header(headers, DIGIT).filter(|text| is_digit(text))?;
    Some((digit != "0").then(|| game.turn().opponent()))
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
    let mut fields = line.splitn(3, ',').map(str::trim);
    let point = Point { x: fields.next()?.parse().ok()?, y: fields.next()?.parse().ok()? };
    fields.next().is_none_or(|milliseconds| milliseconds.parse::<i64>().is_ok()).then_some(point)
}

/// The headers, or the line that does not belong.
fn read_trailer<'a>(
    title: &str,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Headers, (usize, &'a str)> {
    let mut lines = lines.peekable();
    let mut headers = Vec::new();
    if let Some(first) = lines.next_if(|(_, line)| is_engine(line)) {
        let second = lines.next_if(|(_, line)| is_engine(line)).ok_or(first)?;
        headers.extend(ENGINES.into_iter().zip([first.1, second.1]));
    }
    let after_names = !headers.is_empty();
    if let Some((_, code)) = lines.next_if(|(_, line)| is_error_code(line, after_names)) {
        headers.push((ERROR_CODE, code));
    }
    if let Some((digit, tournament)) = lines.peek().and_then(|(_, line)| parse_result(line)) {
        headers.extend((digit != NO_DIGIT).then_some((DIGIT, digit)));
        headers.push((TOURNAMENT, tournament));
        lines.next();
    }
    if title.contains(&format!(" {TWO_PEOPLE},"))
        && matches!(headers[..], [(ERROR_CODE, NO_ERROR), .., (TOURNAMENT, _)])
    {
        headers.remove(0); // We put it there ourselves, for Piskvork's sake.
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

/// Numbers and nothing but separators, as in `7;7;0`, are a move in some other dialect.
fn is_engine(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_numeric()).filter(|part| !part.is_empty());
    is_name(text)
        && (text.contains(char::is_alphabetic) || numbers.count() < 2)
        && stray_property(text.as_bytes()).is_none()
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
    let (digit, name) = (digit.trim(), tournament.trim());
    ((is_digit(digit) || digit == NO_DIGIT) && is_name(name)).then_some((digit, name))
}

/// The one rule that a name such as `Standard1` or `Free-style` mentions, or else the default.
fn rule_of(tournament: Option<&str>) -> Rule {
    let letters = tournament.unwrap_or_default().to_lowercase().replace(['-', '_', ' '], "");
    let named = Rule::ALL.into_iter().filter(|rule| letters.contains(rule.name()));
    named.exactly_one().unwrap_or(DEFAULT_RULE)
}

/// The title, times and trailer that the game was read with stay, as far as they are still true.
pub(super) fn write(recorded: &RecordedGame, headers: &Headers) -> Result<String, String> {
    let game = recorded.game();
    if game.is_set_up() {
        return Err("PSQ cannot hold a starting position, or White moving first: use SGF".into());
    }
    let mut moves: Vec<Point> =
        game.moves().collect::<Option<_>>().ok_or("PSQ cannot hold a pass: use SGF")?;
    if let Some((winner, illegal)) = game.forfeit() {
        let last = illegal.or(moves.first().copied().filter(|_| winner != game.turn()));
        moves.push(last.ok_or("PSQ can hold a forfeit only as an illegal move: use SGF")?);
    }
    let (size, rule) = (game.board().size(), game.board().rule());
    let (tree, is_folded) = recorded.record();
    let extras = tree.and_then(|tree| tree.origin.psq.as_deref());
    // The moves that were read are the first nodes of the tree. A forfeit may follow the last.
    let as_read = recorded.path().find(|&(number, node)| number == node as usize);
    let as_read = as_read.map_or(0, |(number, _)| number);
    let timed = if is_folded || as_read == game.moves().len() { moves.len() } else { as_read };
    let times =
        extras.iter().flat_map(|extras| extras.times.lines()).take(timed).chain(repeat(",0"));
    let mut lines = moves
        .iter()
        .zip(times)
        .map(|(Point { x, y }, time)| format!("{x},{y}{time}"))
        .collect_vec();

    let with_true_trailer = extras.filter(|extras| {
        let old = read_trailer(&extras.title, content_lines(&extras.trailer));
        rule_of(header(headers, TOURNAMENT)) == rule
            && old.is_ok_and(|old| {
                old.len() == headers.len() && old.iter().all(|header| headers.contains(header))
            })
    });
    match with_true_trailer {
        Some(extras) => lines.extend(extras.trailer.lines().map(String::from)),
        None => lines.extend(trailer(headers, rule)),
    }
    let with_true_title =
        with_true_trailer.or(extras.filter(|_| header(headers, ENGINES[0]).is_some()));
    let title = with_true_title.map(|extras| extras.title.to_string());
    let title = title.unwrap_or_else(|| format!("{SIGNATURE} {size}x{size}, {TWO_PEOPLE}, 0"));
    Ok([title].iter().chain(&lines).flat_map(|line| [line, "\r\n"]).collect())
}

fn trailer(headers: &Headers, rule: Rule) -> Vec<String> {
    let mut lines = Vec::new();
    // A header that would read back as something else is left out.
    let engine = |key| header(headers, key).filter(|text| is_engine(text));
    let engines = engine(ENGINES[0]).zip(engine(ENGINES[1]));
    lines.extend(engines.into_iter().flat_map(|(first, second)| [first.into(), second.into()]));
    let code = header(headers, ERROR_CODE).filter(|code| is_error_code(code, engines.is_some()));
    let tournament =
        header(headers, TOURNAMENT).filter(|&name| is_name(name) && rule_of(Some(name)) == rule);
    let digit = header(headers, DIGIT).filter(|text| is_digit(text));
    let needs_last_line = tournament.is_some() || digit.is_some() || rule != DEFAULT_RULE;
    if needs_last_line && engines.is_none() {
        // Piskvork takes the rest of the code's line, and the next line, for engines' paths.
        lines.extend([code.unwrap_or(NO_ERROR).into(), String::new()]);
    } else {
        lines.extend(code.map(String::from));
    }
    if needs_last_line {
        let digit = digit.unwrap_or(NO_DIGIT);
        let tournament = tournament.map_or_else(|| capitalised(rule), String::from);
        lines.push(format!("{digit},{tournament}"));
    }
    lines
}
