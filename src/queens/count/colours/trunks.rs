//! Sharing a search among sets of rows.
//!
//! Nearly all the work of a search is in the rows before its last two. Those rows are its *trunk*,
//! and the last two are its *end*. One trunk serves every set that holds it, so a few well-chosen
//! ones serve a whole tile.
//!
//! A tile needs half as many trunks if it is itself made of the sets that a few trunks serve. So on
//! a large board, a family's sets are covered first, and then dealt into tiles trunk by trunk.
//!
//! **The jobs of stored checkpoints depend on both functions here, so their results must not
//! change.**

use std::cmp::Reverse;

use itertools::Itertools;

use super::board::{Quadrant, Set};

pub struct Trunk {
    /// From the middle outwards.
    pub rows: Vec<usize>,
    pub ends: Vec<End>,
}

/// The last two rows of one of the sets.
pub struct End {
    /// The set's place in its tile.
    pub set: usize,
    pub rows: [usize; 2],
}

/// A greedy cover of `sets`, if they have two rows or more. Trunks that begin alike are together.
pub fn cover(quadrant: &Quadrant, sets: &[Set]) -> Vec<Trunk> {
    // Of equally good trunks, the first leaves out the outermost rows, where a search branches
    // most.
    let trunks_of = |set: Set| {
        let pairs = quadrant.in_order(set).rev().array_combinations();
        pairs.map(move |[a, b]| set ^ 1 << a ^ 1 << b)
    };
    let (mut candidates, mut served) = (Vec::new(), vec![0_u16; 1 << quadrant.rows.len()]);
    for trunk in sets.iter().flat_map(|&set| trunks_of(set)) {
        served[trunk as usize] += 1;
        candidates.extend((served[trunk as usize] == 1).then_some(trunk));
    }
    let (mut trunks, mut unserved) = (Vec::new(), sets.iter().copied().enumerate().collect_vec());
    while let Some(&trunk) = candidates.iter().min_by_key(|&&trunk| Reverse(served[trunk as usize]))
        && !unserved.is_empty()
    {
        let mut ends = Vec::new();
        for (set, rows) in unserved.extract_if(.., |(_, rows)| *rows & trunk == trunk) {
            trunks_of(rows).for_each(|other| served[other as usize] -= 1);
            let last = rows ^ trunk;
            ends.push(End {
                set,
                rows: [last.trailing_zeros(), last.ilog2()].map(|row| row as usize),
            });
        }
        trunks.push(Trunk { rows: quadrant.in_order(trunk).collect(), ends });
    }
    trunks.sort_by(|a, b| a.rows.cmp(&b.rows));
    trunks
}

/// An order for `sets`, as their places, in which each run of `side` is served by few trunks.
pub fn order_by_trunks(quadrant: &Quadrant, sets: &[Set], side: usize) -> Vec<usize> {
    let (mut trunks, mut order) = (cover(quadrant, sets), Vec::new());
    if trunks.is_empty() {
        return (0..sets.len()).collect();
    }
    while !trunks.is_empty() {
        // A trunk is shared between two tiles only if no other fits.
        let room = side - order.len() % side;
        let next = trunks.iter().position(|trunk| trunk.ends.len() <= room).unwrap_or(0);
        order.extend(trunks.remove(next).ends.iter().map(|end| end.set));
    }
    order
}
