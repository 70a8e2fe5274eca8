//! Where an SGF file's games and properties lie. It works on bytes, as it must also serve before
//! each game's encoding is known.

use std::ops::Range;

/// Properties that show a node to be the root of a game, and not the start of a variation.
const ROOT_PROPERTIES: [&[u8]; 8] = [b"GM", b"FF", b"CA", b"SZ", b"AP", b"RU", b"PB", b"PW"];

/// What is known about the bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// They are UTF-8, so every bracket and backslash is what it seems.
    Decoded,
    /// They may be in an encoding such as GBK, where a character's second byte can be `]` or `\`.
    /// Parentheses and semicolons are never part of a character.
    Raw,
}

enum Token<'a> {
    Open(usize),
    Close(usize),
    Node,
    /// A name, which is empty for a property's further values, and a value.
    Value(&'a [u8], &'a [u8]),
}

/// A game's bytes, from its `(`.
pub struct Tree {
    pub span: Range<usize>,
    /// Whether the next game begins before this one is closed.
    pub is_cut_off: bool,
}

/// Every game tree, in order. Other text may stand between them.
pub fn trees(bytes: &[u8], input: Input) -> impl Iterator<Item = Tree> {
    let (mut end, mut missing_parentheses) = (0, 0);
    std::iter::from_fn(move || {
        let start = end + next_tree(&bytes[end..])?;
        let rest = &bytes[start..];
        // Only where parentheses are known to be missing may a variation be taken for a game.
        let (mut len, mut depth) = (0, missing_parentheses);
        if missing_parentheses == 0 {
            (len, depth) = extent(rest, input, |_| false);
        }
        if depth > 0 {
            missing_parentheses = depth;
            let is_bare = !first_node(rest, input).any(is_root_property);
            (len, depth) = extent(rest, input, |nested| starts_a_game(nested, input, is_bare));
            missing_parentheses = missing_parentheses.saturating_sub(depth);
        }
        end = start + len;
        Some(Tree { span: start..end, is_cut_off: depth > 0 && end < bytes.len() })
    })
}

/// The length of the tree that `bytes` start with, and how many parentheses it leaves open.
fn extent(bytes: &[u8], input: Input, is_next_game: impl Fn(&[u8]) -> bool) -> (usize, usize) {
    let mut depth = 0;
    for token in tokens(bytes, input) {
        match token {
            Token::Open(at) if depth > 0 && is_next_game(&bytes[at..]) => return (at, depth),
            Token::Open(_) => depth += 1,
            Token::Close(at) if depth == 1 => return (at + 1, 0),
            Token::Close(_) => depth -= 1,
            Token::Node | Token::Value(..) => {}
        }
    }
    (bytes.len(), depth)
}

/// Among games that are `bare` of root properties, all that shows one is that Black begins it.
fn starts_a_game(bytes: &[u8], input: Input, bare: bool) -> bool {
    let mut names = first_node(bytes, input);
    if bare { names.next().is_some_and(|name| name != b"W") } else { names.any(is_root_property) }
}

fn is_root_property(name: &[u8]) -> bool {
    ROOT_PROPERTIES.iter().any(|root| root.eq_ignore_ascii_case(name))
}

fn first_node(tree: &[u8], input: Input) -> impl Iterator<Item = &[u8]> {
    let inside = tokens(tree, input).skip(1).skip_while(|token| matches!(token, Token::Node));
    inside.map_while(|token| if let Token::Value(name, _) = token { Some(name) } else { None })
}

/// Where the next tree begins. Further on in other text, it takes a property to show that.
pub fn next_tree(bytes: &[u8]) -> Option<usize> {
    // Whatever is not ASCII may be a space of some other kind.
    let is_blank = |byte: u8| !byte.is_ascii_graphic();
    let first = bytes.len() - skip(bytes, is_blank).len();
    (first..bytes.len()).filter(|&at| bytes[at] == b'(').find(|&at| {
        let inside = skip(&bytes[at + 1..], is_blank);
        let node = skip(inside, |byte| byte == b';' || is_blank(byte));
        let after_name = skip(node, |byte| byte.is_ascii_alphanumeric());
        let has_property = after_name.is_empty() || skip(after_name, is_blank).starts_with(b"[");
        (inside.starts_with(b";") && (at == first || has_property))
            || (at == first && bytes[at + 1..].trim_ascii().is_empty())
    })
}

/// Each value of a tree, with the name before it, which is empty unless the value is the first.
pub fn values(tree: &[u8], input: Input) -> impl Iterator<Item = (&[u8], &[u8])> {
    tokens(tree, input).filter_map(|token| match token {
        Token::Value(name, value) => Some((name, value)),
        _ => None,
    })
}

/// It passes over whatever is out of place, and ends at a bracket that is never closed.
fn tokens(bytes: &[u8], input: Input) -> impl Iterator<Item = Token<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let at = next + bytes[next..].iter().position(|byte| b"();[".contains(byte))?;
        let before = bytes[std::mem::replace(&mut next, at + 1)..at].trim_ascii_end();
        Some(match bytes[at] {
            b'(' => Token::Open(at),
            b')' => Token::Close(at),
            b';' => Token::Node,
            _ => {
                let value = &bytes[next..][..value_len(&bytes[next..], input)?];
                next += value.len() + 1;
                Token::Value(before.rsplit(|byte| !byte.is_ascii_alphanumeric()).next()?, value)
            }
        })
    })
}

/// The length of the value that starts `inside` a bracket, if it is ever closed.
pub fn value_len(inside: &[u8], input: Input) -> Option<usize> {
    let mut is_escaped = false;
    (0..inside.len()).find(|&at| {
        let was_escaped = is_escaped;
        is_escaped = inside[at] == b'\\' && !was_escaped;
        let follows_a_high_byte = || {
            inside[..at].iter().rfind(|&&byte| byte != b'\\').is_some_and(|byte| !byte.is_ascii())
        };
        inside[at] == b']'
            && if input == Input::Raw && follows_a_high_byte() {
                is_syntax(&inside[at + 1..])
            } else {
                !was_escaped
            }
    })
}

/// Whether `bytes` start as they would just after a property.
fn is_syntax(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_start();
    match bytes {
        [] | [b';' | b')', ..] => true,
        [b'(', inside @ ..] => inside.trim_ascii_start().starts_with(b";"),
        [first, ..] => {
            let after_name = skip(bytes, |byte| byte.is_ascii_alphanumeric());
            first.is_ascii_uppercase() && after_name.trim_ascii_start().starts_with(b"[")
        }
    }
}

fn skip(bytes: &[u8], skips: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&byte| skips(byte)).count()..]
}
