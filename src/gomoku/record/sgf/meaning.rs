//! What SGF's values mean for five in a row, and the private properties that we add.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::syntax::{Property, bracketed};
use crate::gomoku::record::Cause;
use crate::gomoku::record::error::excerpt;
use crate::gomoku::record::{NodeId, Tree};
use crate::gomoku::{Point, Rule, Stone};
use crate::memory::OutOfMemory;

pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Holds the headers that have no property of their own, as `name:text`.
pub const EXTRA: &str = "XH";
/// Marks the node where the game stands, if that is not the end of the main line.
pub const STOP: &str = "XSTOP";
/// Holds a result that belongs to such a node, as `name:text`.
pub const ENDING: &str = "XRE";
/// In an [`ENDING`], the name that goes with `B+F` or `W+F`.
pub const FORFEIT: &str = "forfeit";
/// Holds a comment that has characters which SGF turns into spaces, such as a tab.
const EXACT_COMMENT: &str = "XTEXT";

/// Properties that are not headers.
pub const RESERVED: [&str; 13] =
    ["B", "W", "AB", "AW", "AE", "GM", "FF", "CA", "SZ", "RU", EXTRA, STOP, ENDING];
/// Properties that are headers in any node. Others are only in the first.
pub const GAME_INFORMATION: [&str; 22] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "SO", "TM", "US", "WR", "WT",
];

/// The value of a private property for a `name` and its `text`, both percent-encoded.
pub fn encoded_pair(name: &str, text: &str) -> String {
    bracketed(&format!("{}:{}", encoded(name), encoded(text)))
}

/// The name and the text in such a value.
pub fn decoded_pair(value: &str) -> (String, String) {
    let (name, text) = value.split_once(':').unwrap_or((EXTRA, value));
    (decoded(name), decoded(text))
}

fn encoded(text: &str) -> String {
    const ESCAPES: &AsciiSet = &CONTROLS.add(b'%').add(b':').add(b',');
    utf8_percent_encode(text, ESCAPES).to_string()
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The comment on a node, which is empty if it has none.
pub fn comment(tree: &Tree, node: NodeId) -> String {
    let named = |name| tree.properties(node).filter(move |property| property.name == name);
    let shown = named("C").map(|property| plain_text(&property, false)).join("\n");
    // If another program has changed the comment, the exact text is out of date.
    let exact = named(EXACT_COMMENT).map(|property| decoded(&property.text())).next();
    exact.filter(|exact| without_controls(exact) == shown).unwrap_or(shown)
}

/// Replaces the comment on a node.
pub fn set_comment(tree: &mut Tree, node: NodeId, text: &str) -> Result<(), OutOfMemory> {
    let shown = without_controls(text);
    tree.remove(node, |property| matches!(&*property.name, "C" | EXACT_COMMENT))?;
    if !text.is_empty() {
        tree.append(node, ["C", &bracketed(&shown)])?;
    }
    if shown != text {
        tree.append(node, [EXACT_COMMENT, &bracketed(&encoded(text))])?;
    }
    Ok(())
}

fn without_controls(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_control() && letter != '\n', " ")
}

/// The specification makes a space of all white space, but for the line breaks of formatted text.
pub fn plain_text(property: &Property, is_ours: bool) -> String {
    let keeps_lines = keeps_lines(&property.name, is_ours);
    let is_space = |letter| matches!(letter, '\t'..='\r') && !(letter == '\n' && keeps_lines);
    property.text().replace(is_space, " ")
}

/// What we wrote must come back as it was, so there even a name keeps its lines.
pub fn keeps_lines(name: &str, is_ours: bool) -> bool {
    let is_simple = matches!(name, "N" | "AP" | "LB" | "FG") || GAME_INFORMATION.contains(&name);
    is_ours || name == "GC" || !is_simple
}

pub fn may_be_five_in_a_row(game_number: &str) -> bool {
    matches!(game_number.trim(), "1" | "4" | "5")
}

pub fn parse_size(value: &str) -> Result<usize, String> {
    let sides = value.splitn(2, ':').map(|side| side.trim().parse().ok()).all_equal_value();
    let size = sides.ok().flatten().filter(|size| (1..=LETTERS.len()).contains(size));
    size.ok_or_else(|| {
        format!("SZ must be a square from 1 to {}, not {}", LETTERS.len(), excerpt(value))
    })
}

/// The rule that a number or a name stands for. A word that we do not know may change the rule, as
/// in "Ninuki Renju", so every word must be known.
pub fn parse_rule(value: &str) -> Result<Rule, Cause> {
    const RENJU: [&str; 8] =
        ["连珠", "連珠", "rif", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata"];
    const GOMOKU: [&str; 6] = ["五子棋", "gomoku", "swap", "pro", "long", "longpro"];
    const NEUTRAL: [&str; 4] = ["opening", "rule", "rules", "规则"];

    let spaced = value.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), " ");
    // Chinese has no spaces between its words.
    let spaced = spaced
        .replace("free style", "freestyle")
        .replace("五子棋", " 五子棋 ")
        .replace("规则", " 规则");
    let words = || spaced.split_whitespace().filter(|word| !NEUTRAL.contains(word));
    let has_one_of = |known: &[&str]| words().any(|word| known.contains(&word));
    let is_known =
        |word| Rule::from_name(word).is_some() || RENJU.contains(&word) || GOMOKU.contains(&word);
    let rule = match (value.parse(), words().filter_map(Rule::from_name).all_equal_value()) {
        (Ok(number), _) => Rule::from_gomocup_number(number),
        _ if !words().all(is_known) => None,
        (_, Ok(named)) => Some(named),
        _ if words().any(|word| Rule::from_name(word).is_some()) => None,
        _ if has_one_of(&RENJU) => Some(Rule::Renju),
        _ => has_one_of(&GOMOKU).then_some(Rule::Standard),
    };
    rule.ok_or_else(|| Cause {
        text: format!("unknown rule {}: to say which applies,", excerpt(value)),
        remedy: Some("rule"),
    })
}

pub fn mover(property: &Property) -> Option<Stone> {
    match &*property.name {
        "B" => Some(Stone::Black),
        "W" => Some(Stone::White),
        _ => None,
    }
}

/// Whether a property in a node's text sets up stones, or is a move that could not be read.
pub fn changes_the_board(property: &Property) -> bool {
    matches!(&*property.name, "B" | "W" | "AB" | "AW" | "AE") && !property.text().trim().is_empty()
}

pub fn parse_move(value: &str, size: usize) -> Result<Option<Point>, String> {
    match value.trim() {
        "" | "--" => Ok(None),
        "tt" | "TT" if size <= 19 => Ok(None),
        value => parse_point(value, size).map(Some),
    }
}

pub fn parse_point(value: &str, size: usize) -> Result<Point, String> {
    let place = |letter: u8| match letter {
        // Capitals stand for 27 to 52 only on boards that need them.
        b'A'..=b'Z' if size > 26 => i32::from(letter - b'A') + 27,
        _ => i32::from(letter.to_ascii_lowercase() - b'a') + 1,
    };
    match *value.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Ok(Point { x: place(x), y: place(y) })
        }
        _ => Err(format!("expected a point such as hh, found {}", excerpt(value))),
    }
}

/// The winner that the text of `RE` names, with `None` for a draw.
pub fn declared_winner(text: &str) -> Option<Option<Stone>> {
    let text = text.to_ascii_uppercase();
    match text.split('+').next()?.trim() {
        "B" | "BLACK" | "黑胜" | "黑勝" | "黒勝" => Some(Some(Stone::Black)),
        "W" | "WHITE" | "白胜" | "白勝" => Some(Some(Stone::White)),
        "0" | "D" | "DRAW" | "JIGO" | "和棋" => Some(None),
        _ => None,
    }
}

pub fn forfeit_winner(result: &str) -> Option<Stone> {
    match result.trim().to_ascii_uppercase().as_str() {
        "B+F" | "B+FORFEIT" => Some(Stone::Black),
        "W+F" | "W+FORFEIT" => Some(Stone::White),
        _ => None,
    }
}

pub fn colour(stone: Stone) -> &'static str {
    ["B", "W"][stone as usize]
}
