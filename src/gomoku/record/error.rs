//! What is wrong with a record, and where.

use thiserror::Error;

use crate::gomoku::InvalidSetup;
use crate::memory::OutOfMemory;

/// Text that is not a legal record, or a game that a format cannot hold.
#[derive(Debug, Error)]
pub enum RecordError {
    /// One game is at fault, and any after it can still be read.
    #[error("{0}")]
    Game(String),
    /// The whole file is.
    #[error("{0}")]
    File(String),
    /// An allocation failed.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// Why a game cannot be read.
pub(super) enum Fault {
    /// The cause lies at this byte of the text.
    At(usize, String),
    OutOfMemory,
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Fault {
    pub fn at(offset: usize, cause: impl ToString) -> Self {
        Self::At(offset, cause.to_string())
    }

    pub fn followed_by(self, hint: &str) -> Self {
        match self {
            Self::At(offset, cause) => Self::At(offset, cause + hint),
            Self::OutOfMemory => self,
        }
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
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    pub fn error(&mut self, fault: Fault) -> RecordError {
        let Fault::At(offset, cause) = fault else { return OutOfMemory.into() };
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        for letter in self.text[self.offset..offset].chars() {
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        RecordError::Game(format!("line {}, column {}: {cause}", self.line, self.column))
    }
}

/// The start of some text, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
