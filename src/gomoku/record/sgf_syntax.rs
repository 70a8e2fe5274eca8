//! SGF's syntax: the properties on a game tree's main line.
//!
//! The `sgf-parse` crate reports no positions, and overflows the stack on a long line of nodes.
//! This reader keeps a few counters instead of a tree.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::error::{Fault, excerpt};
use super::sgf_outline::{Input, value_len};

/// Far more than a writer needs to put every move of the largest board in its own variation.
const MAX_NESTING: usize = 10_000;

/// Between the values of a property that has several.
pub const VALUE_SEPARATOR: &str = ", ";

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// One or more values, each in its brackets.
    brackets: &'a str,
    pub offset: usize,
    pub in_root: bool,
}

impl<'a> Property<'a> {
    /// Each value, unescaped.
    pub fn values(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let mut rest = self.brackets;
        std::iter::from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(unescaped(value))
        })
    }

    /// The values as one text.
    pub fn text(&self) -> Cow<'a, str> {
        self.values().exactly_one().unwrap_or_else(|mut values| values.join(VALUE_SEPARATOR).into())
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::at(self.offset, cause)
    }
}

/// What stands in the brackets that `text` starts with, and what comes after them.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let end = value_len(inside.as_bytes(), Input::Decoded)?;
    Some((&inside[..end], inside[end + 1..].trim_start()))
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let (mut letters, mut plain) = (value.chars(), String::new());
    while let Some(letter) = letters.next() {
        // An escaped line break is a soft one, which is not part of the text.
        plain.extend(if letter == '\\' {
            letters.next().filter(|&next| next != '\n')
        } else {
            Some(letter)
        });
    }
    plain.into()
}

/// A move in the text between two trees is an error, as it shows that a game has lost its `(`.
pub fn check_gap(text: &str, gap: Range<usize>) -> Result<(), Fault> {
    let is_move = |node: &str| ["B[", "W["].iter().any(|name| node.trim_start().starts_with(name));
    let (offset, gap) = (gap.start, &text[gap]);
    match gap.match_indices(';').find(|&(at, _)| is_move(&gap[at + 1..])) {
        Some((at, _)) => Err(Fault::at(offset + at, "unexpected move outside any game")),
        None => Ok(()),
    }
}

/// A place in a tree. A copy can read the same tree again.
#[derive(Clone)]
pub struct Reader<'a> {
    /// The offset in the whole text at which the tree ends.
    end: usize,
    rest: &'a str,
    depth: usize,
    /// Nodes met in this tree.
    nodes: usize,
    in_node: bool,
    /// The main line takes every first variation, so it is all that precedes the first `)`.
    on_main_line: bool,
    /// Whether it has passed over any other variation.
    pub has_variations: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, tree: Range<usize>) -> Self {
        let (end, rest) = (tree.end, &text[tree]);
        Self {
            end,
            rest,
            depth: 0,
            nodes: 0,
            in_node: false,
            on_main_line: true,
            has_variations: false,
        }
    }

    /// The next property of the main line; `None` once the whole tree has been read.
    pub fn next_property(&mut self) -> Result<Option<Property<'a>>, Fault> {
        while self.depth > 0 || self.on_main_line {
            self.rest = self.rest.trim_start();
            let symbol = self.rest.bytes().next();
            match symbol {
                Some(b'(') if self.depth == MAX_NESTING => {
                    return Err(self.fault(format!("variations may nest {MAX_NESTING} deep")));
                }
                Some(b'(') => self.depth += 1,
                Some(b')') => (self.depth, self.on_main_line) = (self.depth - 1, false),
                Some(b';') => self.nodes += 1,
                Some(letter) if self.in_node && letter.is_ascii_alphanumeric() => {
                    let property = self.property()?;
                    if self.on_main_line {
                        return Ok(Some(property));
                    }
                    self.has_variations = true;
                    continue;
                }
                Some(_) => return Err(self.fault(format!("unexpected {}", excerpt(self.rest)))),
                None => return Err(self.fault("the file ends inside a game: it is truncated")),
            }
            self.in_node = symbol == Some(b';');
            self.rest = &self.rest[1..];
        }
        Ok(None)
    }

    fn property(&mut self) -> Result<Property<'a>, Fault> {
        let offset = self.offset();
        let (word, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        // Old files spell names out, as in `SiZe`, where only the capitals count.
        let name = if !word.contains(char::is_lowercase) {
            word.into()
        } else if word.contains(char::is_uppercase) {
            word.replace(char::is_lowercase, "").into()
        } else {
            word.to_uppercase().into()
        };
        let brackets = rest.trim_start();
        self.rest = brackets;
        if !brackets.starts_with('[') {
            return Err(self.fault(format!("{} has no value in brackets", excerpt(word))));
        }
        while self.rest.starts_with('[') {
            let unclosed = || self.fault("this bracket is never closed: the file is truncated");
            self.rest = split_value(self.rest).ok_or_else(unclosed)?.1;
        }
        let brackets = &brackets[..brackets.len() - self.rest.len()];
        Ok(Property { name, brackets, offset, in_root: self.nodes == 1 })
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    fn fault(&self, cause: impl ToString) -> Fault {
        Fault::at(self.offset(), cause)
    }
}

/// A value as text, in its brackets.
pub fn bracketed(value: &str) -> String {
    format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}
