//! Listing a half board from its two quadrants.

use fearless_simd::{Level, dispatch};

use super::classes::{Groups, Ties};
use super::list::{List, Span};
use super::passes::append_unions;
use super::quadrant::Quadrant;
use super::signature::Signature;
use crate::cancel::{CancelToken, Halt};

/// A left quadrant, which serves many joins.
#[derive(Default)]
pub struct LeftQuadrant {
    pub whole: Quadrant,
    pub groups: Groups,
    /// Of the transposed group, one of every two placements that are each other's transposes.
    pub thinned: List,
}

/// The signatures of the half boards that take one set of columns.
#[derive(Default)]
pub struct Halves {
    pub plain: List,
    /// The halves whose own arm ties with the left arm, as [`classes`](super::classes) defines
    /// that.
    pub tied: List,
    /// Every bit that any of the signatures might have.
    pub reach: Signature,
}

impl Halves {
    /// Each group on the left meets the one of the same number on the right, which takes the
    /// other rows. Only diagonals can clash, and every one that they share crosses the middle.
    pub fn fill<const WORDS: usize>(
        &mut self,
        level: Level,
        (left, right): (&LeftQuadrant, &Quadrant),
        ties: Ties,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        let LeftQuadrant { whole: left, groups, thinned } = left;
        self.reach = left.reach | right.reach;
        self.tied.reset::<WORDS>(0)?;
        let mut add_tied = |lefts: Span<WORDS>, group| {
            let sources = [lefts, right.group(group)];
            let ranges = std::iter::once(sources.map(|span| 0..span.len as u32));
            dispatch!(level, simd => append_unions(simd, sources, ranges, &mut self.tied, cancel))
        };
        if let Some(group) = groups.transposed {
            add_tied(
                if ties == Ties::Thinned { thinned.span() } else { left.group(group) },
                group,
            )?;
        }
        if let Some(group) = groups.complemented
            && (ties == Ties::Apart || groups.keeps_complemented)
        {
            add_tied(left.group(group), group)?;
        }

        self.plain.reset::<WORDS>(0)?;
        if ties == Ties::Thinned {
            self.plain.extend::<WORDS>(self.tied.span::<WORDS>().signatures())?;
        }
        let sources = [left.list.span::<WORDS>(), right.list.span()];
        let [lefts, rights] =
            [left, right].map(|side| side.starts[groups.first_plain..].windows(2));
        let ranges = lefts.zip(rights).map(|(left, right)| [left[0]..left[1], right[0]..right[1]]);
        dispatch!(level, simd => append_unions(simd, sources, ranges, &mut self.plain, cancel))
    }
}
