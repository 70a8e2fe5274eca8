//! Searching a board from its best side.
//!
//! Filling the columns from the right, say, can make the tree twenty times smaller than filling the
//! rows from the top. Low in a search, the rows that are left also lie closer together than the
//! columns do, so turning them into columns often halves the width of a lane.

use super::estimate::sampled_work;
use crate::queens::board::rows::Rows;
use crate::queens::board::symmetry::Symmetry;

/// The work before the first choice of a side, and between later ones. A choice takes about 30,000.
/// These were tuned on listings of empty boards from 17 to 30.
const WORK_BEFORE_A_CHOICE: [usize; 2] = [1 << 15, 1 << 21];

/// Turns the subtrees of one search. Neighbours mostly have the same best side, so it chooses only
/// now and then.
pub struct Turner {
    /// The turn that brings the best side to the top.
    pub turn: Symmetry,
    work_until_a_choice: usize,
}

impl Turner {
    pub fn new() -> Self {
        Self { turn: Symmetry::IDENTITY, work_until_a_choice: WORK_BEFORE_A_CHOICE[0] }
    }

    /// The next `subtree` with its best side at the top, unless it should be searched as it is.
    pub fn turned(&mut self, subtree: &Rows) -> Option<Rows> {
        if self.work_until_a_choice == 0 {
            (self.turn, self.work_until_a_choice) = (best_turn(subtree), WORK_BEFORE_A_CHOICE[1]);
        }
        if self.turn == Symmetry::IDENTITY { None } else { subtree.turned(self.turn) }
    }

    /// Notes the `work` of searching a subtree.
    pub fn note(&mut self, work: usize) {
        self.work_until_a_choice = self.work_until_a_choice.saturating_sub(work);
    }
}

fn best_turn(rows: &Rows) -> Symmetry {
    let works =
        Symmetry::sides_up().filter_map(|turn| Some((turn, sampled_work(&rows.turned(turn)?))));
    works.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Symmetry::IDENTITY, |(turn, _)| turn)
}
