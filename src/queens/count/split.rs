//! The ways to divide a count into jobs.

use super::colours::{self, Colours};
use super::join::{self, Joins};
use super::shares::Shares;
use super::subtrees::Subtrees;
use crate::queens::board::problem::Problem;

/// A way to divide a count into jobs. Checkpoints store its number, so a released split never
/// changes: another way is another variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Subtrees of the kernel's search.
    Subtrees = 1,
    /// Joins of half boards, which use the symmetry of an empty board.
    Joins = 2,
    /// One job, which fills the tightest line first.
    Whole = 3,
    /// Joins of half boards that leave out the closed squares.
    ConstrainedJoins = 4,
    /// Blocks of the colour split, whose tiles go by key.
    Colours = 5,
    /// Shares of the tree that fills the tightest line first.
    Shares = 6,
    /// Blocks of the colour split, whose tiles go by trunk.
    ColoursByTrunk = 7,
}

impl Split {
    /// The split with this number, if there is one and it can count `problem`.
    pub fn numbered(number: u32, problem: &Problem) -> Option<Self> {
        let mut splits = [
            Self::Subtrees,
            Self::Joins,
            Self::Whole,
            Self::ConstrainedJoins,
            Self::Colours,
            Self::Shares,
            Self::ColoursByTrunk,
        ]
        .into_iter();
        splits.find(|&split| split as u32 == number && split.takes(problem))
    }

    fn takes(self, problem: &Problem) -> bool {
        match self {
            Self::Subtrees => true,
            Self::Colours | Self::ColoursByTrunk => colours::SIZES.contains(&problem.size()),
            Self::Joins => problem.is_empty_board() && join::SIZES.contains(&problem.size()),
            Self::Whole | Self::Shares => !problem.is_empty_board(),
            Self::ConstrainedJoins => {
                !problem.is_empty_board() && join::SIZES.contains(&problem.size())
            }
        }
    }
}

/// A count that has been divided in one of those ways.
pub enum Method {
    Subtrees(Subtrees),
    Joins(Joins),
    Colours(Box<Colours>),
    Shares(Shares),
}
