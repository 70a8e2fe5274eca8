//! What counts as a win.

use super::Stone;

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Exactly `max_count` in a row.
    Standard,
    /// `max_count` or more.
    Freestyle,
    /// Exactly five for Black, who has forbidden points; five or more for White.
    Renju,
    /// Exactly `max_count`, unless opposing stones touch both ends.
    Caro,
}

impl Rule {
    /// Every rule, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Standard, Self::Freestyle, Self::Renju, Self::Caro];

    /// The lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
            Self::Renju => "renju",
            Self::Caro => "caro",
        }
    }

    /// The rule that has this lower-case `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    /// The rule that Gomocup's protocol and records mean by a number.
    pub fn from_gomocup_number(number: u32) -> Option<Self> {
        match number {
            0 => Some(Self::Freestyle),
            1 => Some(Self::Standard),
            4 => Some(Self::Renju),
            9 => Some(Self::Caro),
            _ => None,
        }
    }

    /// Whether a run of at least `max_count` stones wins. It is `exact` if it is no longer, and
    /// `enclosed` if opposing stones touch both its ends.
    pub(super) fn accepts(self, stone: Stone, exact: bool, enclosed: bool) -> bool {
        match self {
            Self::Standard => exact,
            Self::Freestyle => true,
            Self::Renju => exact || stone == Stone::White,
            Self::Caro => exact && !enclosed,
        }
    }
}
