//! SGF's syntax: the nodes and properties of a game tree.
//!
//! The `sgf-parse` crate reports no positions, and overflows the stack on a long line of nodes.
//! This reader keeps a few counters instead of a tree.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::error::{Fault, excerpt};
use super::sgf_tokens::{Token, name, opens_a_game, tokens, value};
use crate::memory::{OutOfMemory, try_push};

/// Far more than a writer needs to put every move of the largest board in its own variation.
const MAX_NESTING: usize = 10_000;

/// Between the values of a property that has several.
pub const VALUE_SEPARATOR: &str = ", ";

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// One or more values, each in its brackets.
    pub brackets: Cow<'a, str>,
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

impl Property<'_> {
    /// Each value, unescaped.
    pub fn values(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let mut rest = &*self.brackets;
        std::iter::from_fn(move || {
            let inside = rest.split_once('[')?.1;
            let (value, after) = inside.split_at(value(inside.as_bytes())?.len());
            rest = after;
            Some(unescaped(value))
        })
    }

    /// The values as one text.
    pub fn text(&self) -> Cow<'_, str> {
        self.values().exactly_one().unwrap_or_else(|mut values| values.join(VALUE_SEPARATOR).into())
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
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

/// The properties on the main line of a `tree` in the `text`.
pub fn main_line(text: &str, tree: Range<usize>) -> Result<Vec<Property<'_>>, Fault> {
    // The main line takes every first variation, so it is all that precedes the first `)`.
    let (mut properties, mut has_ended) = (Vec::new(), false);
    for_each_part(text, tree, |part| {
        has_ended |= matches!(part, Part::Close);
        match part {
            Part::Property(property) if !has_ended => try_push(&mut properties, property),
            _ => Ok(()),
        }
    })?;
    Ok(properties)
}

pub fn for_each_part<'a>(
    text: &'a str,
    tree: Range<usize>,
    mut visit: impl FnMut(Part<'a>) -> Result<(), OutOfMemory>,
) -> Result<(), Fault> {
    let is_space = |at| text.get(at..).is_none_or(|rest| rest.starts_with(char::is_whitespace));
    let mut tokens = tokens(&text.as_bytes()[tree.start..])
        .map(|(at, token)| (tree.start + at, token))
        .take_while(|&(at, _)| at < tree.end)
        .filter(|&(at, token)| token != Token::Stray || !is_space(at))
        .peekable();
    let (mut depth, mut nodes, mut in_node) = (0, 0, false);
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
                let brackets = text[start..end].trim().into();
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
