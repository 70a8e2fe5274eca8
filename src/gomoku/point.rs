//! Points, and the stones that stand on them.

use std::fmt;

/// Column and row, both from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The letter of column `x`, from `a` and with `i` not skipped. Only 26 columns have one.
    pub fn column_letter(x: i32) -> Option<char> {
        ('a'..='z').nth(usize::try_from(x).ok()?.checked_sub(1)?)
    }

    /// The column's letter and the row's number, such as `h10`.
    pub fn notation(self) -> Option<String> {
        Self::column_letter(self.x).map(|letter| format!("{letter}{}", self.y))
    }

    /// The point that such text names, in either case.
    pub fn from_notation(text: &str) -> Option<Self> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let digits = text[1..].trim_start();
        let y = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(Self { x: i32::from(letter.to_ascii_lowercase() - b'a') + 1, y })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A stone, or the player who owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Stone {
    /// Both, in the order of their discriminants.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// How the Gomoku post draws it.
    pub fn cell(self) -> &'static str {
        match self {
            Self::Black => " ●  ",
            Self::White => " ○  ",
        }
    }

    /// The lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}
