//! A limit on the length of a win.

/// The plies that are left for a win, its five included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Horizon(Option<u32>);

impl Horizon {
    pub const NONE: Self = Self(None);

    pub fn of(plies: u32) -> Self {
        Self(Some(plies))
    }

    pub fn allows(self, plies: u32) -> bool {
        self.0.is_none_or(|left| plies <= left)
    }

    /// What is left after so many more plies.
    pub fn after(self, plies: u32) -> Self {
        Self(self.0.map(|left| left.saturating_sub(plies)))
    }

    /// The key of a result that holds for this horizon alone.
    pub fn key(self, position_key: u64) -> u64 {
        position_key.wrapping_add(self.0.map_or(0, |left| u64::from(left + 1) << 8))
    }
}
