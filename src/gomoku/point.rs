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

    /// The point that a person means by `h8`, `8,8`, `8 8` or `(8, 8)`, even in the full-width
    /// characters of a Chinese or Japanese keyboard.
    pub fn from_typing(text: &str) -> Option<Self> {
        /// How far the full-width forms lie above their ASCII characters.
        const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

        let narrow = |letter| match letter {
            '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH).unwrap_or(letter),
            '、' => ',',
            _ => letter,
        };
        Self::from_notation(text).or_else(|| {
            let text = String::from_iter(text.trim().chars().map(narrow));
            let numbers = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
            let pair = numbers.split_once(',').or_else(|| numbers.split_once(char::is_whitespace));
            let number = |text: &str| text.trim().parse().ok();
            let point = pair.and_then(|(x, y)| Some(Self { x: number(x)?, y: number(y)? }));
            point.or_else(|| Self::from_notation(&text))
        })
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
