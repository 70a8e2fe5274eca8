//! What a move threatens, and how many moves threaten what.

use crate::bits::ones;

/// The strongest thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An open two or a closed three, from which a threat can come.
    Seed,
    DoubleSeed,
    Three,
    DoubleThree,
    Four,
    FourAndSeed,
    FourAndThree,
    /// An open four or two fours.
    Unstoppable,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = [
        Self::None, Self::Seed, Self::DoubleSeed, Self::Three, Self::DoubleThree,
        Self::Four, Self::FourAndSeed, Self::FourAndThree, Self::Unstoppable, Self::Five,
    ];
}

/// The number of points on which one player has each threat, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreatCounts(u128);

/// The bits that count the points with one threat.
const BITS: usize = 12;
/// A table, as a shift of 128 bits by a variable is slow.
const ONE_OF: [u128; Threat::COUNT] = {
    let (mut ones, mut threat) = ([0; Threat::COUNT], 0);
    while threat < Threat::COUNT {
        ones[threat] = 1 << (BITS * threat);
        threat += 1;
    }
    ones
};

impl ThreatCounts {
    /// So many points, with no threat on any.
    pub fn none(points: usize) -> Self {
        Self(points as u128)
    }

    #[inline(always)]
    pub fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 + ONE_OF[new as usize] - ONE_OF[old as usize];
    }

    #[inline(always)]
    pub fn of(self, threat: Threat) -> usize {
        (self.0 >> (BITS * threat as usize)) as usize % (1 << BITS)
    }

    #[inline(always)]
    pub fn has_at_least(self, least: Threat) -> bool {
        self.0 >> (BITS * least as usize) != 0
    }

    /// The threats that are on some point.
    #[inline(always)]
    pub fn present(self) -> impl Iterator<Item = Threat> {
        let mut present = 0;
        for threat in Threat::ALL {
            present |= u64::from(self.of(threat) > 0) << threat as u8;
        }
        ones(present).map(|number| Threat::ALL[number])
    }
}
