//! One colour's half of a block: its placements, counted by their two sets of rows and their odd
//! columns.

use fearless_simd::{Level, dispatch, prelude::*, u16x8};
use itertools::Itertools;

use super::board::{Board, Diagonals, EVEN, Numbering, ODD, Quadrant, Set};
use super::group::{STEPS_PER_MEMBER, for_each_member};
use super::lists::Lists;
use super::planes::{
    COUNTED_LANES, Counts, EndRows, GROUP_SHIFT, LANES, Planes, Task, group_of, halves_for,
};
use super::trunks::{End, Trunk, cover};
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, try_push, try_resize};

/// A tally's length is a multiple of this.
const ENTRIES_AT_ONCE: usize = 8;

/// A colour's queens on the even columns form its groups, and those on the odd ones are searched.
pub struct Colour<'a> {
    grouped: &'a Quadrant,
    searched: &'a Quadrant,
    even_cols: Set,
    /// The sets of rows to search, and the trunks that serve them.
    row_sets: Vec<Set>,
    trunks: Vec<Trunk>,
    /// The place in a tally of each set of odd columns, as in [`Task::entries`].
    entries: Vec<u16>,
    /// The entries of one tally.
    pub len: usize,
    numbering: &'a Numbering,
    diagonal_bytes: usize,
}

impl<'a> Colour<'a> {
    /// The colour whose groups are on rows of this `parity`, with an entry for each of `odd_cols`.
    pub fn new(
        (board, numbering): (&'a Board, &'a Numbering),
        parity: usize,
        (even_cols, odd_cols): (Set, &[Set]),
        row_sets: Vec<Set>,
    ) -> Self {
        let searched = &board.quadrants[1 - parity][ODD];
        let mut entries = vec![u16::MAX; 1 + board.all(ODD) as usize];
        (0..).zip(odd_cols).for_each(|(entry, &cols)| entries[cols as usize] = entry);
        Self {
            grouped: &board.quadrants[parity][EVEN],
            searched,
            even_cols,
            trunks: cover(searched, &row_sets),
            row_sets,
            entries,
            len: odd_cols.len().next_multiple_of(ENTRIES_AT_ONCE),
            numbering,
            diagonal_bytes: board.diagonal_bytes(),
        }
    }
}

/// Every `step`th member of each group, from the `first`.
#[derive(Clone, Copy)]
pub struct Share {
    first: usize,
    step: usize,
}

impl Share {
    pub const ALL: Self = Self { first: 0, step: 1 };

    pub fn halves(self) -> [Self; 2] {
        let step = self.step.checked_mul(2).expect("one member is far from filling a tally");
        [self.first, self.first + self.step].map(|first| Self { first, step })
    }
}

/// What a thread keeps from one tally to the next.
pub struct Tallier {
    level: Level,
    lists: Lists,
    planes: Planes,
    /// What the planes have counted for the present trunk. Between trunks, these are all 0.
    counts: Vec<Counts>,
    /// The most members that are searched at once. Any more wait for another turn.
    max_members: usize,
}

/// Some groups that are searched together, and their tallies.
struct Batch<'a> {
    colour: &'a Colour<'a>,
    /// The room for groups: a power of two.
    groups: usize,
    tallies: &'a mut [u16],
}

impl Tallier {
    /// A tallier whose lists hold at most `capacity` nodes.
    pub fn new(level: Level, capacity: usize) -> Result<Self, OutOfMemory> {
        let (lists, planes) = (Lists::new(capacity)?, Planes::new()?);
        Ok(Self { level, lists, planes, counts: Vec::new(), max_members: capacity / 16 })
    }

    /// Counts the placements that hold a `share` of the members of at most 32 groups. There is a
    /// tally for each group, and within that for each set of searched rows. An entry saturates.
    pub fn tally(
        &mut self,
        colour: &Colour,
        (group_rows, share): (&[Set], Share),
        tallies: &mut [u16],
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        tallies.fill(0);
        let batch = &mut Batch { colour, groups: group_rows.len().next_power_of_two(), tallies };
        let (mut members, mut seen) = (Vec::new(), 0);
        for (group, &rows) in group_rows.iter().enumerate() {
            let tag = ((group * (LANES / batch.groups)) as Diagonals) << GROUP_SHIFT;
            for_each_member(colour.grouped, [rows, colour.even_cols], tag, &mut |member| {
                if seen & (share.step - 1) == share.first {
                    try_push(&mut members, member)?;
                }
                if members.len() == self.max_members {
                    self.add(batch, &std::mem::take(&mut members), &colour.trunks, cancel)?;
                }
                seen += 1;
                cancel.poll(STEPS_PER_MEMBER)
            })?;
        }
        self.add(batch, &members, &colour.trunks, cancel)
    }

    fn add(
        &mut self,
        batch: &mut Batch,
        members: &[Diagonals],
        trunks: &[Trunk],
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        let Colour { searched, numbering, .. } = *batch.colour;
        if members.is_empty() || trunks.is_empty() {
            batch.add_shallow(members);
            return Ok(());
        }
        self.lists.plant(members);
        for (done, trunk) in trunks.iter().enumerate() {
            let rows = (&searched.rows[..], &trunk.rows[..]);
            if dispatch!(self.level, simd => self.lists.descend(simd, rows, numbering, cancel))? {
                self.finish(batch, trunk, cancel)?;
            } else if members.len() == 1 {
                return Err(Halt::OutOfMemory);
            } else {
                let half = |first| members.iter().copied().skip(first).step_by(2).collect_vec();
                return (0..2)
                    .try_for_each(|at| self.add(batch, &half(at), &trunks[done..], cancel));
            }
        }
        Ok(())
    }

    /// Tallies the ends of a trunk whose lists are made.
    fn finish(
        &mut self,
        batch: &mut Batch,
        trunk: &Trunk,
        cancel: &mut CancelToken,
    ) -> Result<(), Halt> {
        let (Self { level, lists, planes, counts, .. }, colour) = (self, batch.colour);
        let task = Task {
            quadrant: colour.searched,
            ends: trunk.ends.len(),
            peaceful: &EndRows::at_each_distance(&trunk.ends),
            entries: &colour.entries,
            last_rows: trunk
                .ends
                .iter()
                .flat_map(|end| end.rows)
                .fold(0, |set, row| set | 1 << row),
            open_cols: colour.searched.open_cols(),
            groups: batch.groups,
            diagonal_bytes: colour.diagonal_bytes,
        };
        let len = colour.len * trunk.ends.len() * halves_for(batch.groups);
        try_resize(counts, len.max(counts.len()), Counts([0; _]))?;
        let counts = &mut counts[..len];
        let mut count = |cols, nodes: &[Diagonals]| {
            dispatch!(*level, simd => planes.count(simd, &task, (cols, nodes), counts));
        };
        let last = trunk.rows.last().map(|&row| &colour.searched.rows[row]);
        let result = dispatch!(*level, simd => lists.finish(simd, last, colour.numbering, cancel, &mut count));
        dispatch!(*level, simd => batch.collect(simd, &trunk.ends, counts));
        result
    }
}

impl Batch<'_> {
    /// Moves the count in each lane to the tally of its group.
    #[inline(always)]
    fn collect<S: Simd>(&mut self, simd: S, ends: &[End], counts: &mut [Counts]) {
        let (len, sets) = (self.colour.len, self.colour.row_sets.len());
        let halves = halves_for(self.groups);
        let entry_len = ends.len() * halves;
        for (index, end) in ends.iter().enumerate() {
            for first_lane in (0..halves * COUNTED_LANES).step_by(8) {
                let place = index * halves + first_lane / COUNTED_LANES;
                let parts = counts.chunks_exact(ENTRIES_AT_ONCE * entry_len);
                for (counts, first) in parts.zip((end.set * len..).step_by(ENTRIES_AT_ONCE)) {
                    let mut vectors = [u16x8::splat(simd, 0); ENTRIES_AT_ONCE];
                    for (entry, vector) in vectors.iter_mut().enumerate() {
                        let lanes =
                            &counts[entry * entry_len + place].0[first_lane % COUNTED_LANES..][..8];
                        *vector = u16x8::from_slice(simd, lanes);
                    }
                    for (lane, vector) in (first_lane..).zip(shuffle(shuffle(shuffle(vectors)))) {
                        let start = group_of(lane, self.groups) * sets * len + first;
                        // The number of groups was rounded up to a power of two, and the extra ones
                        // have no tally.
                        if let Some(entries) = self.tallies.get_mut(start..start + 8) {
                            vector
                                .saturating_add(u16x8::from_slice(simd, entries))
                                .store_slice(entries);
                        }
                    }
                }
            }
        }
        counts.fill(Counts([0; _]));
    }

    /// With one row to search or none, a group has at most two members, and needs no trunk.
    fn add_shallow(&mut self, members: &[Diagonals]) {
        let Colour { searched, row_sets, entries, len, .. } = self.colour;
        for &member in members {
            let group = (member >> GROUP_SHIFT) as usize / (LANES / self.groups);
            let tallies = self.tallies[group * row_sets.len() * len..].chunks_mut(*len);
            for (&rows, tally) in row_sets.iter().zip(tallies) {
                let col_sets = match searched.rows.get(rows.trailing_zeros() as usize) {
                    Some(row) => ones(row.safe(member).into()).map(|col| 1 << col).collect(),
                    None => vec![0],
                };
                for cols in col_sets {
                    tally.get_mut(usize::from(entries[cols])).into_iter().for_each(|it| *it += 1);
                }
            }
        }
    }
}

/// A perfect shuffle. Three of them transpose the eight vectors.
#[inline(always)]
fn shuffle<S: Simd>(vectors: [u16x8<S>; 8]) -> [u16x8<S>; 8] {
    let mut shuffled = vectors;
    for pair in 0..4 {
        (shuffled[2 * pair], shuffled[2 * pair + 1]) = vectors[pair].interleave(vectors[pair + 4]);
    }
    shuffled
}
