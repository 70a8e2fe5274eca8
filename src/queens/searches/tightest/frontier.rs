//! One step of the search, for a batch of nodes at once.
//!
//! The nodes of a batch do not depend on each other, and none takes a branch of its own. So the CPU
//! overlaps their work, and has nothing to mispredict. Each node also has a fixed place, whether it
//! lives or not, so that no load waits to learn where a store will go.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::table::{LANES, Plane, Table};
use crate::bits::ones;
use crate::memory::{OutOfMemory, try_resize};

/// A queen to try. The top byte is the number of her node in its frontier, and the rest is her
/// square's slot in the [`Table`].
pub type Move = u32;

const NODE_SHIFT: u32 = 24;
pub const MAX_BATCH: usize = 1 << (Move::BITS - NODE_SHIFT);

/// Some nodes of one depth, and the squares of each one's tightest line.
#[derive(Default)]
pub struct Frontier {
    /// The open squares of each node.
    nodes: Vec<Plane>,
    /// For each lane of each node, its open squares less one. A line that has its queen has no
    /// square and so gets 255, which keeps it from being the tightest.
    counts: Vec<Plane>,
    /// A bit for each *live* node: one in which every line has either its queen or an open square.
    live: [u64; MAX_BATCH / 64],
    /// For each live node, the move for the first slot of its tightest lane.
    firsts: Vec<Move>,
    /// For each live node, the bytes of its tightest lane.
    bytes: Vec<u8>,
    /// The move of the frontier above that made each node.
    origins: Vec<Move>,
    /// The moves that can be made from these nodes. Only the first `len` are in use.
    moves: Vec<Move>,
    len: usize,
}

impl Frontier {
    /// The frontier that a search starts from. Its one move places no queen, and so leads to the
    /// root.
    pub fn above_the_root(table: &Table) -> Self {
        let moves = vec![table.square_at.len() as Move - 1];
        Self { nodes: table.root.clone(), moves, len: 1, ..Self::default() }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    /// Keeps the moves whose places are `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(usize) -> bool) {
        let mut kept = 0;
        for place in 0..self.len {
            self.moves[kept] = self.moves[place];
            kept += usize::from(wanted(place));
        }
        self.len = kept;
    }

    /// The square of one of its moves, and the move of the frontier above that led to it.
    #[inline]
    pub fn retrace(&self, table: &Table, made: Move) -> (u16, Move) {
        (table.square_at[slot_of(made)], self.origins[node_of(made)])
    }

    /// Makes some `moves` of the frontier `above`, and fills this one with the nodes that they lead
    /// to. Each of those nodes has this many `queens`.
    pub fn expand(
        &mut self,
        (level, table): (Level, &Table),
        (above, moves): (&Self, &[Move]),
        queens: usize,
    ) -> Result<(), OutOfMemory> {
        let Table { groups, planes, masks_per_queen, .. } = *table;
        if self.origins.len() < moves.len() {
            let room = moves.len().next_power_of_two();
            try_resize(&mut self.nodes, room * groups * planes, Plane([0; LANES]))?;
            try_resize(&mut self.counts, room * groups, Plane([0; LANES]))?;
            try_resize(&mut self.firsts, room, 0)?;
            try_resize(&mut self.bytes, room * planes, 0)?;
            try_resize(&mut self.moves, room * planes * 8, 0)?;
            try_resize(&mut self.origins, room, 0)?;
        }
        self.origins[..moves.len()].copy_from_slice(moves);
        let filled = table.spare_lanes + queens * table.lanes_per_queen;
        // The commonest numbers of groups and planes get copies of their own, in which the compiler
        // unrolls the loops.
        macro_rules! with_shapes {
            ($($pattern:pat => $shape:expr, $masks:literal;)*) => {
                match (groups, planes, masks_per_queen) {$(
                    $pattern => dispatch!(level, simd => {
                        self.place::<_, $masks>(simd, table, $shape, (above, moves), filled);
                        let live = self.choose(simd, $shape);
                        self.list_moves($shape.1, live);
                    }),
                )*}
            };
        }
        with_shapes! {
            (1, 2, 1) => (1, 2), 1;
            (2, 2, 1) => (2, 2), 1;
            (2, 3, 1) => (2, 3), 1;
            (2, 4, 1) => (2, 4), 1;
            (_, _, 1) => (groups, planes), 1;
            _ => (groups, planes), 4;
        }
        Ok(())
    }

    /// Makes the moves, and finds the live nodes. `filled` is the number of lanes that need no
    /// square.
    #[inline(always)]
    fn place<S: Simd, const MASKS: usize>(
        &mut self,
        simd: S,
        table: &Table,
        (groups, planes): (usize, usize),
        (above, moves): (&Self, &[Move]),
        filled: usize,
    ) {
        let (size, parents, all_masks) = (groups * planes, &above.nodes[..], &table.masks[..]);
        let masks_at = table.masks_at.as_chunks::<MASKS>().0;
        let mut children =
            self.nodes.chunks_exact_mut(size).zip(self.counts.chunks_exact_mut(groups));
        self.live = [0; _];
        for (moves, live) in moves.chunks(64).zip(&mut self.live) {
            let mut alive = 0;
            for ((bit, &made), (child, counts)) in moves.iter().enumerate().zip(&mut children) {
                let parent = &parents[node_of(made) * size..][..size];
                let mut masks = [parent; MASKS];
                for (mask, &at) in masks.iter_mut().zip(&masks_at[slot_of(made)]) {
                    *mask = &all_masks[at as usize..][..size];
                }
                let mut empty = 0;
                for (group, counts) in counts.iter_mut().enumerate() {
                    let mut count = u8x32::splat(simd, 0);
                    for at in group * planes..(group + 1) * planes {
                        let mut open = load(simd, &parent[at]);
                        for mask in masks {
                            open &= load(simd, &mask[at]);
                        }
                        open.store_slice(&mut child[at].0);
                        count = count.saturating_add(open.count_ones());
                    }
                    empty += count.simd_eq(0).to_bitmask().count_ones() as usize;
                    (count - 1).store_slice(&mut counts.0);
                }
                alive |= u64::from(empty == filled) << bit;
            }
            *live = alive;
        }
    }

    /// Finds the tightest lane of each live node, and gives their number.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, (groups, planes): (usize, usize)) -> usize {
        let (nodes, all_counts) = (&self.nodes[..], &self.counts[..]);
        let mut chosen = self.firsts.iter_mut().zip(self.bytes.chunks_exact_mut(planes));
        for (word, live) in self.live.into_iter().enumerate() {
            for (bit, (first, bytes)) in ones(live).zip(&mut chosen) {
                let node = 64 * word + bit;
                let counts = &all_counts[node * groups..][..groups];
                let mut least = load(simd, &counts[0]);
                for counts in &counts[1..] {
                    least = least.min(load(simd, counts));
                }
                let (least, mut lane) = (least.reduce_min(), 0);
                for (group, counts) in counts.iter().enumerate().rev() {
                    let tightest = load(simd, counts).simd_eq(least).to_bitmask();
                    let first = group * LANES + tightest.trailing_zeros() as usize;
                    lane = std::hint::select_unpredictable(tightest != 0, first, lane);
                }
                *first = (node << NODE_SHIFT | (lane * planes * 8)) as Move;
                let group = &nodes[(node * groups + lane / LANES) * planes..][..planes];
                for (byte, plane) in bytes.iter_mut().zip(group) {
                    *byte = plane.0[lane % LANES];
                }
            }
        }
        self.live.iter().map(|live| live.count_ones() as usize).sum()
    }

    /// Lists a move for each open square of each live node's tightest lane.
    #[inline(always)]
    fn list_moves(&mut self, planes: usize, live: usize) {
        let (moves, mut len) = (&mut self.moves[..], 0);
        for (&first, bytes) in self.firsts[..live].iter().zip(self.bytes.chunks_exact(planes)) {
            for (word, bytes) in bytes.chunks(8).enumerate() {
                let mut open = bytes.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte));
                let end = len + open.count_ones() as usize;
                // Four moves are written even if there are fewer, which spares a branch: few
                // tightest lanes have more.
                loop {
                    for made in &mut moves[len..][..4] {
                        *made = first + 64 * word as Move + open.trailing_zeros();
                        open &= open.wrapping_sub(1);
                    }
                    len += 4;
                    if open == 0 {
                        break;
                    }
                }
                len = end;
            }
        }
        self.len = len;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &Plane) -> u8x32<S> {
    u8x32::from_slice(simd, &plane.0)
}

#[inline(always)]
fn node_of(made: Move) -> usize {
    (made >> NODE_SHIFT) as usize
}

#[inline(always)]
fn slot_of(made: Move) -> usize {
    made as usize % (1 << NODE_SHIFT)
}
