//! What is wrong with a record, and where.

use std::fmt::Display;

use thiserror::Error;

use crate::gomoku::InvalidSetup;
use crate::memory::OutOfMemory;

/// Text that is not a legal record, or a game that a format cannot hold.
#[derive(Debug, Error)]
pub enum RecordError {
    /// One game is at fault, and any after it can still be read.
    #[error("{}", .0.text)]
    Game(Cause),
    /// The whole file is at fault.
    #[error("{}", .0.text)]
    File(Cause),
    /// An allocation failed.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// What is wrong, in words for the user.
#[derive(Debug)]
pub struct Cause {
    /// The message. If there is a `remedy`, it leads up to the advice to pass that argument.
    pub text: String,
    /// The name of an argument with which the record might be read. Each interface spells it its
    /// way.
    pub remedy: Option<&'static str>,
}

impl<T: Display> From<T> for Cause {
    fn from(text: T) -> Self {
        Self { text: text.to_string(), remedy: None }
    }
}

impl Cause {
    /// The same cause, with the `place` where it lies in front.
    pub fn at(self, place: impl Display) -> Self {
        Self { text: format!("{place}{}", self.text), ..self }
    }

    /// The same cause, for a text that `has_zeros`, as UTF-16 does when it is read as UTF-8.
    fn perhaps_utf_16(self, has_zeros: bool) -> Self {
        if !has_zeros || self.remedy.is_some() {
            return self;
        }
        let text =
            self.text + "; if the file is in an encoding such as utf-16-le, without its mark,";
        Self { text, remedy: Some("encoding") }
    }
}

/// Why a game cannot be read.
pub(super) enum Fault {
    /// The cause lies at this byte of the text.
    At(usize, Cause),
    OutOfMemory,
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Fault {
    pub fn at(offset: usize, cause: impl Into<Cause>) -> Self {
        Self::At(offset, cause.into())
    }

    pub fn of_setup(offset: usize, error: InvalidSetup) -> Self {
        match error {
            InvalidSetup::OutOfMemory(_) => Self::OutOfMemory,
            _ => Self::at(offset, error),
        }
    }
}

/// Finds the line and column of each fault. It goes on from the last, as a file may have millions.
pub(super) struct Locator<'a> {
    text: &'a str,
    has_zeros: bool,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, has_zeros: text.contains('\0'), offset: 0, line: 1, column: 1 }
    }

    pub fn error(&mut self, fault: Fault) -> RecordError {
        match fault {
            Fault::At(offset, cause) => RecordError::Game(self.locate(offset, cause)),
            Fault::OutOfMemory => OutOfMemory.into(),
        }
    }

    /// The `cause`, with the line and column of the byte at `offset` in front.
    pub fn locate(&mut self, offset: usize, cause: Cause) -> Cause {
        if offset < self.offset {
            (self.offset, self.line, self.column) = (0, 1, 1);
        }
        for letter in self.text[self.offset..offset].chars() {
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        let cause = cause.perhaps_utf_16(self.has_zeros);
        cause.at(format_args!("line {}, column {}: ", self.line, self.column))
    }
}

/// The start of some text, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
