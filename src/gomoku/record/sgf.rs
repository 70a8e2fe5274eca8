//! What SGF's properties mean for five in a row.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::sgf_syntax::{Property, Reader, VALUE_SEPARATOR, property};
use super::{
    Headers, Record, RecordError, USUAL_SIZE, capitalised, excerpt, new_game, rule_named_in,
};
use crate::gomoku::{Game, Outcome, Point, Rule, Stone};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MAX_ROOT_PROPERTIES: usize = 1000;

/// Our own property, for the headers that have no other: `name:text`, both percent-encoded.
const EXTRA: &str = "XH";
const EXTRA_ESCAPES: &AsciiSet = &CONTROLS.add(b'%').add(b':').add(b',');
/// Properties that are not headers.
const RESERVED: [&str; 11] = ["B", "W", "AB", "AW", "AE", "GM", "FF", "CA", "SZ", "RU", EXTRA];

pub fn read(text: &str, rule: Option<Rule>) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut reader = Reader::new(text);
    std::iter::from_fn(move || reader.next_tree().then(|| read_game(text, &mut reader, rule)))
}

fn read_game(text: &str, reader: &mut Reader, rule: Option<Rule>) -> Result<Record, RecordError> {
    let mut properties = std::iter::from_fn(|| reader.next_property().transpose()).peekable();
    let in_root = |next: &Result<Property, _>| next.as_ref().is_ok_and(|found| found.in_root);
    let root: Vec<_> =
        properties.peeking_take_while(in_root).take(MAX_ROOT_PROPERTIES + 1).try_collect()?;
    let error = |property: &Property, cause: String| RecordError::at(text, property.offset, cause);
    if let Some(excess) = root.get(MAX_ROOT_PROPERTIES) {
        return Err(error(
            excess,
            format!("a root node may have {MAX_ROOT_PROPERTIES} properties"),
        ));
    }

    let (mut size, mut named_rule, mut headers) = (None, None, Headers::new());
    for property in &root {
        let value = property.value.trim();
        match property.name.as_str() {
            "GM" if !matches!(value, "1" | "4" | "5") => {
                Err("this is not a five-in-a-row game".into())
            }
            "SZ" => parse_size(value).and_then(|found| set_once(&mut size, found)),
            "RU" if rule.is_none() && !value.is_empty() => {
                parse_rule(value).and_then(|found| set_once(&mut named_rule, found))
            }
            name if RESERVED.contains(&name) => Ok(()),
            name => {
                headers.push((name.into(), property.value.clone()));
                Ok(())
            }
        }
        .map_err(|cause| error(property, cause))?;
    }
    let rule = rule.or(named_rule).unwrap_or(Rule::Standard);
    let mut game = new_game(size.unwrap_or(USUAL_SIZE), rule)
        .map_err(|cause| RecordError::at(text, 0, cause))?;
    let extras = root.iter().filter(|property| property.name == EXTRA);
    let extras: Headers = extras.flat_map(|property| decode_extras(&property.value)).collect();

    for property in root.into_iter().map(Ok).chain(properties) {
        let property = property?;
        apply(&mut game, &property).map_err(|cause| error(&property, cause))?;
    }
    // A forfeit is part of the game. Any other result is a remark about it.
    headers.retain(|(name, text)| {
        forfeit_winner(name, text).is_none_or(|winner| game.award(winner).is_err())
    });
    headers.extend(extras);
    Ok(Record { game, headers })
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), String> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("this contradicts an earlier property".into());
    }
    *slot = Some(value);
    Ok(())
}

fn parse_size(value: &str) -> Result<usize, String> {
    let sides = value.splitn(2, ':').map(|side| side.trim().parse().ok()).all_equal_value();
    let size = sides.ok().flatten().filter(|size| (1..=LETTERS.len()).contains(size));
    size.ok_or_else(|| {
        format!("SZ must be a square from 1 to {}, not {}", LETTERS.len(), excerpt(value))
    })
}

fn parse_rule(value: &str) -> Result<Rule, String> {
    let rule = match value.to_lowercase().as_str() {
        "gomoku" => Some(Rule::Standard),
        "rif" => Some(Rule::Renju),
        name => name.parse().map_or_else(|_| rule_named_in(name), Rule::from_gomocup_number),
    };
    rule.ok_or_else(|| format!("unknown rule {}: say which rule applies", excerpt(value)))
}

fn apply(game: &mut Game, property: &Property) -> Result<(), String> {
    let stone = match property.name.as_str() {
        "B" => Stone::Black,
        "W" => Stone::White,
        "AB" | "AW" | "AE" if !property.value.is_empty() => {
            return Err("set-up stones are not moves, so no game can hold them".into());
        }
        "SZ" | "RU" if !property.in_root => return Err("this belongs in the first node".into()),
        _ => return Ok(()),
    };
    if stone != game.turn() {
        return Err(format!("{} moves out of turn", stone.name()));
    }
    let point = parse_move(property.value.trim(), game.board().size())?;
    game.play(point).map(drop).map_err(|illegal| illegal.to_string())
}

fn parse_move(value: &str, size: usize) -> Result<Option<Point>, String> {
    // Capitals stand for 27 to 52 only on boards that need them.
    let value = if size <= 26 { &value.to_ascii_lowercase() } else { value };
    if value.is_empty() || (value == "tt" && size <= 19) {
        return Ok(None);
    }
    match value.chars().map(|letter| LETTERS.find(letter)).collect_tuple() {
        Some((Some(x), Some(y))) => Ok(Some(Point { x: x as i32 + 1, y: y as i32 + 1 })),
        _ => Err(format!("expected a point such as hh, found {}", excerpt(value))),
    }
}

fn forfeit_winner(name: &str, text: &str) -> Option<Stone> {
    match (name, text.trim().to_ascii_uppercase().as_str()) {
        ("RE", "B+F" | "B+FORFEIT") => Some(Stone::Black),
        ("RE", "W+F" | "W+FORFEIT") => Some(Stone::White),
        _ => None,
    }
}

fn decode_extras(values: &str) -> impl Iterator<Item = (String, String)> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let pairs =
        values.split(VALUE_SEPARATOR).map(|value| value.split_once(':').unwrap_or((EXTRA, value)));
    pairs.map(move |(name, text)| (decode(name), decode(text)))
}

pub fn write(game: &Game, headers: &Headers) -> Result<String, String> {
    let (size, rule) = (game.board().size(), capitalised(game.board().rule()));
    if size > LETTERS.len() {
        return Err(format!("SGF cannot hold a size over {}: use PSQ", LETTERS.len()));
    }
    let colour = |stone: Stone| ["B", "W"][stone as usize];
    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]SZ[{size}]RU[{rule}]");
    let forfeit = match game.outcome() {
        Some(Outcome::Forfeit(winner)) => property("RE", &format!("{}+F", colour(winner))),
        _ => String::new(),
    };
    text += &forfeit;
    let mut extras = String::new();
    for (position, (name, value)) in headers.iter().enumerate() {
        let reads_back = position < MAX_ROOT_PROPERTIES - RESERVED.len()
            && !name.is_empty()
            && name.bytes().all(|letter| letter.is_ascii_uppercase())
            && !RESERVED.contains(&name.as_str())
            && (name != "RE" || (forfeit.is_empty() && forfeit_winner(name, value).is_none()))
            && !value.contains(|letter: char| letter.is_control() && letter != '\n');
        if reads_back {
            text += &property(name, value);
        } else {
            let [name, value] = [name, value].map(|text| utf8_percent_encode(text, EXTRA_ESCAPES));
            extras +=
                &property(if extras.is_empty() { EXTRA } else { "" }, &format!("{name}:{value}"));
        }
    }
    text += &(extras + "\n");
    let letter = |at: i32| &LETTERS[at as usize - 1..at as usize];
    for (point, stone) in game.moves().zip(Stone::ALL.into_iter().cycle()) {
        let point = point.map_or(String::new(), |Point { x, y }| [letter(x), letter(y)].concat());
        text += &format!(";{}[{point}]", colour(stone));
    }
    Ok(text + ")\n")
}
