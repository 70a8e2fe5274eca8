//! The search down a trunk, breadth first. A *node* is the diagonals of a member and of the queens
//! added to it, and the nodes that have taken the same columns form one list.
//!
//! A list is made by *sifting* each list that lacks one of its columns: the nodes that have room
//! for a queen in that column are kept, with her added. Every lane then tests the same square, so a
//! node needs to hold neither its columns nor what it has yet to try.

use fearless_simd::prelude::*;

use super::board::{Diagonals, Numbering, Row, Set};
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::memory::{OutOfMemory, try_zeroed};
use crate::queens::searches::pack::pack;

/// A node that only fills space. It takes every diagonal, and so has no children.
pub const DEAD: Diagonals = Diagonals::MAX;
/// A *run* is this many nodes, which are sifted at once. Dead nodes fill up the last run of each
/// list.
const RUN: usize = 16;
/// A *piece* is the most nodes of a list that a visitor is given at once.
pub const PIECE: usize = 2048;

/// The lists at each depth, down to some row of a trunk.
pub struct Lists {
    runs: Vec<Run>,
    /// For each depth, where each list starts, by the number of its columns, and where the last
    /// ends.
    starts: Vec<Vec<u32>>,
    /// The rows that lead to the deepest lists.
    rows: Vec<usize>,
    piece: Vec<Diagonals>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Run([Diagonals; RUN]);

impl Lists {
    pub fn new(capacity: usize) -> Result<Self, OutOfMemory> {
        let (runs, piece) = (try_zeroed(capacity / RUN)?, try_zeroed(2 * PIECE)?);
        Ok(Self { runs, starts: Vec::new(), rows: Vec::new(), piece })
    }

    /// Begins with one list, which must be well within the capacity.
    pub fn plant(&mut self, members: &[Diagonals]) {
        let nodes = bytemuck::cast_slice_mut(&mut self.runs);
        nodes[..members.len()].copy_from_slice(members);
        let end = close(nodes, members.len());
        (self.starts, self.rows) = (vec![vec![0, end as u32]], Vec::new());
    }

    /// Makes the lists of all but the last row of a `trunk`, or gives false if they do not fit.
    /// Those that the previous trunk shares with this one are not made again.
    #[inline(always)]
    pub fn descend<S: Simd>(
        &mut self,
        simd: S,
        (rows, trunk): (&[Row], &[usize]),
        numbering: &Numbering,
        cancel: &mut CancelToken,
    ) -> Result<bool, Halt> {
        let trunk = &trunk[..trunk.len().saturating_sub(1)];
        let shared = self.rows.iter().zip(trunk).take_while(|(old, new)| old == new).count();
        self.starts.truncate(shared + 1);
        self.rows.truncate(shared);
        for (depth, &row) in trunk.iter().enumerate().skip(shared) {
            let starts = &self.starts[depth];
            let first = starts[starts.len() - 1];
            let (parents, children) = self.runs.split_at_mut(first as usize);
            let children: &mut [Diagonals] = bytemuck::cast_slice_mut(children);
            let (mut child_starts, mut len) = (vec![first], 0);
            for &cols in &numbering.sets[depth + 1] {
                for (list, queen) in sources(parents, starts, &rows[row], cols, numbering) {
                    let Some(room) = children.get_mut(len..len + (list.len() + 1) * RUN) else {
                        return Ok(false);
                    };
                    len += sift(simd, list, queen, room);
                    cancel.poll(1 + list.len())?;
                }
                len = close(children, len) * RUN;
                child_starts.push(first + (len / RUN) as u32);
            }
            self.starts.push(child_starts);
            self.rows.push(row);
        }
        Ok(true)
    }

    /// Makes the lists of the trunk's `last` row, if it has any rows. They are not stored, but
    /// given to `visit` in pieces.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        last: Option<&Row>,
        numbering: &Numbering,
        cancel: &mut CancelToken,
        visit: &mut dyn FnMut(Set, &[Diagonals]),
    ) -> Result<(), Halt> {
        let Self { runs, starts, rows, piece } = self;
        let starts = &starts[rows.len()];
        let Some(row) = last else {
            let nodes: &[Diagonals] = bytemuck::cast_slice(&runs[..starts[1] as usize]);
            let members = &nodes[..nodes.partition_point(|&node| node != DEAD)];
            members.chunks(PIECE).for_each(|piece| visit(0, piece));
            return Ok(());
        };
        for &cols in &numbering.sets[rows.len() + 1] {
            let mut len = 0;
            for (list, queen) in sources(runs, starts, row, cols, numbering) {
                for part in list.chunks(PIECE / RUN) {
                    len += sift(simd, part, queen, &mut piece[len..]);
                    if len >= PIECE {
                        len -= PIECE;
                        visit(cols, &piece[len..][..PIECE]);
                    }
                }
                cancel.poll(1 + RUN * list.len())?;
            }
            visit(cols, &piece[..len]);
        }
        Ok(())
    }
}

/// The lists from which one more queen, in this `row`, leads to the list of these `cols`. Each
/// comes with that queen's diagonals.
#[inline(always)]
fn sources<'a>(
    runs: &'a [Run],
    starts: &[u32],
    row: &Row,
    cols: Set,
    numbering: &Numbering,
) -> impl Iterator<Item = (&'a [Run], Diagonals)> {
    ones((cols & row.open).into()).map(move |col| {
        let number = numbering.number(cols ^ 1 << col);
        (&runs[starts[number] as usize..starts[number + 1] as usize], row.diagonals_at(col))
    })
}

/// Fills the run in which `len` nodes end, and gives the number of runs.
#[inline(always)]
fn close(nodes: &mut [Diagonals], len: usize) -> usize {
    nodes[len..len.next_multiple_of(RUN)].fill(DEAD);
    len.div_ceil(RUN)
}

/// Adds a `queen` to the nodes of a `list` that have room for her, writes those to `out`, and gives
/// their number.
#[inline(always)]
fn sift<S: Simd>(simd: S, list: &[Run], queen: Diagonals, out: &mut [Diagonals]) -> usize {
    let (lanes, queen, mut len) = (S::u64s::LEN, S::u64s::splat(simd, queen), 0);
    for Run(nodes) in list {
        // All the tests come first, so that no load waits to learn where a store will go.
        let mut tested = [(queen, 0); RUN / 2];
        for (tested, nodes) in tested.iter_mut().zip(nodes.chunks_exact(lanes)) {
            let nodes = S::u64s::from_slice(simd, nodes);
            *tested = (nodes | queen, (nodes & queen).simd_eq(0).to_bitmask());
        }
        let (room, mut kept) = (&mut out[len..][..RUN], 0);
        for &(children, fits) in &tested[..RUN / lanes] {
            pack(children, fits, &mut room[kept..][..lanes]);
            kept += (fits % (1 << lanes)).count_ones() as usize;
        }
        len += kept;
    }
    len
}
