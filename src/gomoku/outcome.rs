//! How a game ends.

use std::fmt;

use super::Stone;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player made a winning line.
    Line(Stone),
    /// No point is left.
    Full,
    /// Both players passed in a row.
    Passes,
    /// A record awards the game to this player.
    Forfeit(Stone),
    /// A record names this winner, or a draw, though by the rules the game goes on.
    Declared(Option<Stone>),
}

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Stone> {
        match self {
            Self::Line(winner) | Self::Forfeit(winner) => Some(winner),
            Self::Full | Self::Passes => None,
            Self::Declared(winner) => winner,
        }
    }

    /// The lower-case name of the variant.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Full => "full",
            Self::Passes => "passes",
            Self::Forfeit(_) => "forfeit",
            Self::Declared(_) => "declared",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.winner() {
            Some(Stone::Black) => "Black wins",
            Some(Stone::White) => "White wins",
            None => "Draw",
        })
    }
}
