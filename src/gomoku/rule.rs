//! What counts as a win.

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Exactly `max_count` in a row.
    Standard,
    /// `max_count` or more.
    Freestyle,
}

impl Rule {
    /// Every rule, in the order of their discriminants.
    pub const ALL: [Self; 2] = [Self::Standard, Self::Freestyle];

    /// The lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
        }
    }

    /// Whether an unbroken run of `len` stones wins.
    pub(super) fn wins(self, len: usize, max_count: usize) -> bool {
        match self {
            Self::Standard => len == max_count,
            Self::Freestyle => len >= max_count,
        }
    }
}
