//! SGF's syntax: the nodes and properties of a game tree.
//!
//! The `sgf-parse` crate reports no positions, and overflows the stack on a long line of nodes.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::tokens::{Token, name, opens_a_game, run_on, tokens, value};
use crate::gomoku::record::Cause;
use crate::gomoku::record::error::{Fault, excerpt};
use crate::memory::OutOfMemory;

/// The deepest nesting of variations. It is far more than a writer needs to put every move of the
/// largest board in its own variation.
const MAX_NESTING: usize = 10_000;

/// What stands between the values of a property, when they are joined into one text.
pub const VALUE_SEPARATOR: &str = ", ";

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// One or more values, each in its brackets.
    pub brackets: &'a str,
    pub offset: usize,
    pub in_root: bool,
}

/// A part of a tree, in the order of its text.
pub enum Part<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

impl<'a> Property<'a> {
    /// Each value as it is spelt.
    pub fn escaped_values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.brackets;
        std::iter::from_fn(move || {
            let inside = rest.split_once('[')?.1;
            let (value, after) = inside.split_at(value(inside.as_bytes())?.len());
            rest = after;
            Some(value)
        })
    }

    /// Each value, unescaped.
    pub fn values(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.escaped_values().map(unescaped)
    }

    /// The values as one text.
    pub fn text(&self) -> Cow<'_, str> {
        self.values().exactly_one().unwrap_or_else(|mut values| values.join(VALUE_SEPARATOR).into())
    }

    pub fn fault(&self, cause: impl Into<Cause>) -> Fault {
        Fault::at(self.offset, cause)
    }
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let (mut letters, mut plain) = (value.chars(), String::new());
    while let Some(letter) = letters.next() {
        // An escaped line break is a soft one, which is not part of the text.
        let is_escape = letter == '\\';
        plain.extend(if is_escape {
            letters.next().filter(|&next| next != '\n')
        } else {
            Some(letter)
        });
    }
    plain.into()
}

/// The properties in the `text` of a node of a tree, which has no space between their parts.
pub fn properties(mut text: &str, in_root: bool) -> impl Iterator<Item = Property<'_>> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_at(text.find('[')?);
        text = rest;
        while let Some(inside) = text.strip_prefix('[') {
            text = &inside[value(inside.as_bytes())?.len() + 1..];
        }
        Some(Property {
            name: name.into(),
            brackets: &rest[..rest.len() - text.len()],
            offset: 0,
            in_root,
        })
    })
}

/// A value as text, in its brackets. It must not look as if it had lost one.
pub fn bracketed(value: &str) -> String {
    let text = value.replace('\\', "\\\\").replace(']', "\\]");
    format!("[{}]", if run_on(text.as_bytes()).is_some() { text.replace('[', "\\[") } else { text })
}

/// Gives `visit` the parts of the `tree` in the `text`, or says what is wrong with them.
pub fn for_each_part<'a>(
    text: &'a str,
    tree: Range<usize>,
    is_lenient: bool,
    mut visit: impl FnMut(Part<'a>) -> Result<(), OutOfMemory>,
) -> Result<(), Fault> {
    let is_space = |at| text.get(at..).is_none_or(|rest| rest.starts_with(char::is_whitespace));
    let mut tokens = tokens(&text.as_bytes()[tree.start..])
        .map(|(at, token)| (tree.start + at, token))
        .take_while(|&(at, _)| at < tree.end)
        .filter(|&(at, token)| token != Token::Stray || !is_space(at))
        .peekable();
    let (mut depth, mut nodes, mut in_node, mut is_after_a_variation) = (0, 0, false, false);
    // A game has one opening, before its first move. Some programs spread it over two nodes.
    let (mut opening, mut has_moved) = (Vec::new(), false);
    while let Some((offset, token)) = tokens.next() {
        let refuse = |cause: &str| Err(Fault::at(offset, cause));
        let part = match token {
            Token::Open if depth == MAX_NESTING => {
                return refuse(&format!("variations may nest {MAX_NESTING} deep"));
            }
            Token::Open => {
                (depth, in_node) = (depth + 1, false);
                Part::Open
            }
            Token::Close if depth > 0 => {
                (depth, in_node) = (depth - 1, false);
                Part::Close
            }
            Token::Node if is_after_a_variation && !is_lenient => {
                return refuse("a node may not follow a variation: put it in one of its own");
            }
            Token::Node => {
                (nodes, in_node) = (nodes + 1, true);
                Part::Node
            }
            Token::Word(word) if in_node || nodes == 0 => {
                (nodes, in_node) = (nodes.max(1), true);
                let (name, start) = (name(word), offset + word.len());
                let values =
                    tokens.peeking_take_while(|(_, token)| matches!(token, Token::Value(_)));
                let has_value = values.count() > 0;
                let (end, next) = tokens.peek().copied().unwrap_or((tree.end, Token::Close));
                if !has_value && !matches!(next, Token::RunOn | Token::Unclosed) {
                    return Err(Fault::at(
                        end,
                        format!("{} has no value in brackets", excerpt(&text[offset..start])),
                    ));
                }
                if opens_a_game(&name) && nodes > 1 && (has_moved || opening.contains(&name)) {
                    return refuse(&format!("{name} opens a game, so two have run together here"));
                } else if opens_a_game(&name) && !opening.contains(&name) {
                    opening.push(name.clone());
                }
                has_moved |= matches!(&*name, "B" | "W");
                let brackets = text[start..end].trim();
                Part::Property(Property { name, brackets, offset, in_root: nodes == 1 })
            }
            Token::RunOn => {
                return refuse(
                    "this value lacks its closing bracket, and runs on into the next property",
                );
            }
            Token::Unclosed => {
                return refuse("this bracket is never closed: the file is truncated");
            }
            _ => return refuse(&format!("unexpected {}", excerpt(&text[offset..tree.end]))),
        };
        is_after_a_variation = matches!(part, Part::Close);
        visit(part)?;
    }
    match depth {
        0 => Ok(()),
        _ if tree.end < text.len() => {
            Err(Fault::at(tree.start, "this game lacks its closing parenthesis"))
        }
        _ => Err(Fault::at(tree.end, "the file ends inside a game: it is truncated")),
    }
}
