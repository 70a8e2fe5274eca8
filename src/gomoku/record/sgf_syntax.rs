//! SGF's syntax: the properties on each game tree's main line.
//!
//! The `sgf-parse` crate reports no positions, and overflows the stack on a long line of nodes.
//! This reader keeps two counters instead of a tree.

use super::{RecordError, excerpt};

/// Far more than a writer needs to put every move of the largest board in its own variation.
const MAX_NESTING: usize = 10_000;

pub struct Property {
    pub name: String,
    /// Unescaped. Several values are joined by [`VALUE_SEPARATOR`].
    pub value: String,
    pub offset: usize,
    pub in_root: bool,
}

pub const VALUE_SEPARATOR: &str = ", ";

pub struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    /// Nodes met in this tree.
    nodes: usize,
    in_node: bool,
    /// The main line takes every first variation, so it is all that precedes the first `)`.
    on_main_line: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, depth: 0, nodes: 0, in_node: false, on_main_line: false }
    }

    /// Moves to the next game tree, if there is one.
    pub fn next_tree(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        (self.depth, self.nodes, self.on_main_line) = (0, 0, true);
        !self.rest.is_empty()
    }

    /// The next property of the main line; `None` once the whole tree has been read.
    pub fn next_property(&mut self) -> Result<Option<Property>, RecordError> {
        while self.depth > 0 || self.on_main_line {
            self.rest = self.rest.trim_start();
            let symbol = self.rest.bytes().next();
            match symbol {
                Some(b'(') if self.depth == MAX_NESTING => {
                    return Err(self.error(format!("variations may nest {MAX_NESTING} deep")));
                }
                Some(b'(') => self.depth += 1,
                Some(b')') if self.nodes > 0 => {
                    (self.depth, self.on_main_line) = (self.depth - 1, false)
                }
                Some(b';') if self.depth > 0 => self.nodes += 1,
                Some(letter) if self.in_node && letter.is_ascii_alphabetic() => {
                    let property = self.property()?;
                    if self.on_main_line {
                        return Ok(Some(property));
                    }
                    continue;
                }
                Some(_) => return Err(self.error(format!("unexpected {}", excerpt(self.rest)))),
                None => return Err(self.error("the file ends inside a game: it is truncated")),
            }
            self.in_node = symbol == Some(b';');
            self.rest = &self.rest[1..];
        }
        Ok(None)
    }

    fn property(&mut self) -> Result<Property, RecordError> {
        let offset = self.offset();
        let (word, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        // Old files spell names out, as in `SiZe`, where only the capitals count.
        let mut name = word.replace(char::is_lowercase, "");
        if name.is_empty() {
            name = word.to_uppercase();
        }
        self.rest = rest.trim_start();
        if !self.rest.starts_with('[') {
            return Err(self.error(format!("{} has no value in brackets", excerpt(word))));
        }
        let mut value = String::new();
        loop {
            self.value(&mut value)?;
            if !self.rest.starts_with('[') {
                return Ok(Property { name, value, offset, in_root: self.nodes == 1 });
            }
            value += VALUE_SEPARATOR;
        }
    }

    fn value(&mut self, value: &mut String) -> Result<(), RecordError> {
        let mut letters = self.rest[1..].chars();
        while let Some(letter) = letters.next() {
            match letter {
                ']' => {
                    self.rest = letters.as_str().trim_start();
                    return Ok(());
                }
                // An escaped line break is a soft one, which is not part of the text.
                '\\' => value.extend(letters.next().filter(|&escaped| escaped != '\n')),
                _ => value.push(letter),
            }
        }
        Err(self.error("this bracket is never closed: the file is truncated"))
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn error(&self, cause: impl ToString) -> RecordError {
        RecordError::at(self.text, self.offset(), cause)
    }
}

/// A property as text.
pub fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}
