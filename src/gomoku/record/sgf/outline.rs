//! Where an SGF file's games lie, damaged ones included.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Token, after_word, is_a_move, name, opens_a_game, tokens, word};

/// The bytes of every game tree, from its `(`. Other text may stand between them.
pub fn trees(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut end, mut missing_parentheses) = (0, 0);
    std::iter::from_fn(move || {
        let start = end + next_tree(&bytes[end..])?;
        let (rest, mut len, mut depth) = (&bytes[start..], 0, missing_parentheses);
        if missing_parentheses == 0 {
            (len, depth) = extent(rest, |tree| first_node(tree).any(|n| opens_a_game(&n)));
        }
        // Only where parentheses are known to be missing may a variation be taken for a game.
        if depth > 0 {
            let is_root = |tree| first_node(tree).any(|name| is_usually_in_the_root(&name));
            // Among games that are bare of such properties, all that shows one is that Black
            // begins.
            let is_bare = !is_root(rest);
            let black_begins = |tree| first_node(tree).next().is_some_and(|name| name != "W");
            missing_parentheses = depth;
            (len, depth) = extent(rest, |tree| is_root(tree) || is_bare && black_begins(tree));
            missing_parentheses = missing_parentheses.saturating_sub(depth);
        }
        end = start + len;
        Some(start..end)
    })
}

/// The length of the tree that `bytes` start with, and how many parentheses it leaves open.
fn extent<'a>(bytes: &'a [u8], is_next_game: impl Fn(&'a [u8]) -> bool) -> (usize, usize) {
    let mut depth = 0;
    for (at, token) in tokens(bytes) {
        match token {
            Token::Open if depth > 0 && is_next_game(&bytes[at..]) => return (at, depth),
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return (at + 1, 0),
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    (bytes.len(), depth)
}

fn is_usually_in_the_root(name: &str) -> bool {
    opens_a_game(name) || matches!(name, "CA" | "AP" | "RU" | "PB" | "PW")
}

fn first_node(tree: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    let inside = tokens(tree).skip(1).map(|(_, token)| token);
    let node = inside.skip_while(|&token| token == Token::Node);
    node.take_while(|token| !matches!(token, Token::Open | Token::Close | Token::Node))
        .filter_map(|token| if let Token::Word(word) = token { Some(name(word)) } else { None })
}

/// Where the next tree begins. Further on in other text, it takes a property to show that.
pub fn next_tree(bytes: &[u8]) -> Option<usize> {
    // Whatever is not ASCII may be a space of some other kind.
    let next = |from: usize, skipped: &[u8]| {
        (from..bytes.len())
            .find(|&at| bytes[at].is_ascii_graphic() && !skipped.contains(&bytes[at]))
    };
    let first = next(0, b"")?;
    (first..bytes.len()).filter(|&at| bytes[at] == b'(').find(|&at| {
        let has_property = || {
            next(at + 1, b";")
                .is_none_or(|node| matches!(after_word(&bytes[node..]), [] | [b'[', ..]))
        };
        match bytes[at + 1..].trim_ascii_start() {
            [] | [b'(', ..] => at == first,
            // Some programs leave out the first semicolon.
            inside if !word(inside).is_empty() && after_word(inside).starts_with(b"[") => {
                at == first || is_usually_in_the_root(&name(word(inside)))
            }
            _ => {
                next(at + 1, b"").is_some_and(|at| bytes[at] == b';')
                    && (at == first || has_property())
            }
        }
    })
}

/// Where some text that lies in no tree has a move, or the opening of a game.
pub fn stray_property(text: &[u8]) -> Option<usize> {
    let is_in_a_word = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let mut words =
        (0..text.len()).filter(|&at| is_in_a_word(at) && !is_in_a_word(at.wrapping_sub(1)));
    words.find(|&at| match after_word(&text[at..]) {
        [b'[', value @ ..] => match &*name(word(&text[at..])) {
            "B" | "W" => {
                let is_a_point = value
                    .iter()
                    .take(3)
                    .position(|&byte| byte == b']')
                    .is_some_and(|len| is_a_move(&value[..len]));
                is_a_point || text[..at].trim_ascii_end().ends_with(b";")
            }
            name => opens_a_game(name),
        },
        _ => false,
    })
}
