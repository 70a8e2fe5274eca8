//! SGF's tokens, and the signs that a value has lost its closing bracket.

use std::borrow::Cow;

/// How every game begins that we wrote from scratch.
pub const OUR_OPENING: &str = "(;GM[4]FF[4]CA[UTF-8]SZ[";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    Word(&'a [u8]),
    /// What stands between two brackets.
    Value(&'a [u8]),
    /// A value that has lost its closing bracket. The tokens go on with what it ran into.
    RunOn,
    /// A bracket with no other after it.
    Unclosed,
    /// Any other byte.
    Stray,
}

/// The tokens of the game that `bytes` start with, and of all after it, each with its offset.
pub fn tokens(bytes: &[u8]) -> impl Iterator<Item = (usize, Token<'_>)> {
    let (mut next, mut trusted) = (0, None);
    std::iter::from_fn(move || {
        let at = bytes.len() - bytes[next..].trim_ascii_start().len();
        let (token, len) = match &bytes[at..] {
            [] => return None,
            [b'(', ..] => (Token::Open, 1),
            [b')', ..] => (Token::Close, 1),
            [b';', ..] => (Token::Node, 1),
            [b'[', inside @ ..] => match value(inside) {
                None => (Token::Unclosed, 1 + inside.len()),
                Some(value) => match run_on(value) {
                    Some(len) if at >= *trusted.get_or_insert_with(|| our_root_len(bytes)) => {
                        (Token::RunOn, 1 + len)
                    }
                    _ => (Token::Value(value), value.len() + 2),
                },
            },
            rest => match word(rest) {
                [] => (Token::Stray, 1),
                word => (Token::Word(word), word.len()),
            },
        };
        next = at + len;
        Some((at, token))
    })
}

/// A property's name. Old files spell names out, as in `SiZe`, where only the capitals count.
pub fn name(word: &[u8]) -> Cow<'_, str> {
    let word = String::from_utf8_lossy(word);
    match (word.contains(char::is_lowercase), word.contains(char::is_uppercase)) {
        (false, _) => word,
        (true, true) if word.len() > 2 => word.replace(char::is_lowercase, "").into(),
        (true, _) => word.to_uppercase().into(),
    }
}

/// Whether a property stands only at the opening of a game.
pub fn opens_a_game(name: &str) -> bool {
    matches!(name, "GM" | "FF" | "SZ")
}

/// The value that starts `inside` a bracket, if it is ever closed.
pub fn value(inside: &[u8]) -> Option<&[u8]> {
    let mut is_escaped = false;
    let end = inside.iter().position(|&byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b']' && !was_escaped
    });
    Some(&inside[..end?])
}

/// The true length of a value that ends in the opening of a move or a game, such as `;B[jj`.
pub fn run_on(value: &[u8]) -> Option<usize> {
    // A quotation such as `;B[jj\]` closes its bracket.
    let mut closed = 0_usize;
    (0..value.len()).rev().find_map(|at| {
        let is_open = value[at] == b'[' && closed == 0;
        closed =
            (closed + usize::from(value[at] == b']')).saturating_sub((value[at] == b'[').into());
        let named = is_open.then(|| value[..at].trim_ascii_end())?;
        let start = trim_end(named, |byte| byte.is_ascii_alphanumeric());
        let (word, before) = (&named[start.len()..], start.trim_ascii_end());
        let (name, node) = (name(word), before.strip_suffix(b";").map(<[u8]>::trim_ascii_end));
        let is_a_game = match node {
            Some(before) => !word.is_empty() && before.ends_with(b"("),
            None => opens_a_game(&name) && before.ends_with(b"("),
        };
        // The text may run straight into the name, as in `hmmB[jj`.
        let names_a_player = node.is_some() && matches!(&*name, "B" | "W")
            || matches!(word, [b'B' | b'W'] | [.., b'0'..=b'9' | b'a'..=b'z', b'B' | b'W']);
        let is_a_point = is_a_move(&value[at + 1..]);
        let is_structure = |byte: u8| b"();".contains(&byte) || byte.is_ascii_whitespace();
        (is_a_game || names_a_player && is_a_point).then(|| trim_end(start, is_structure).len())
    })
}

/// Whether a value is a point or a pass.
pub fn is_a_move(value: &[u8]) -> bool {
    matches!(value.len(), 0 | 2) && value.iter().all(u8::is_ascii_alphabetic)
}

/// The length of a first node that is laid out just as we write it, or else 0. Its values are
/// taken as they stand, since files of ours may have a header that ends like `;B[jj`.
pub fn our_root_len(bytes: &[u8]) -> usize {
    let Some(mut rest) = bytes.strip_prefix(OUR_OPENING.trim_end_matches('[').as_bytes()) else {
        return 0;
    };
    while let Some(value) = rest.strip_prefix(b"[").and_then(value) {
        rest = &rest[value.len() + 2..];
        if let [b'\n', b';' | b'(' | b')', ..] = rest {
            return bytes.len() - rest.len();
        } else if !opens_a_game(&name(word(rest))) {
            rest = &rest[word(rest).len()..];
        }
    }
    0
}

pub fn word(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()]
}

pub fn after_word(bytes: &[u8]) -> &[u8] {
    bytes[word(bytes).len()..].trim_ascii_start()
}

fn trim_end(bytes: &[u8], trims: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| !trims(byte)).map_or(0, |last| last + 1)]
}
