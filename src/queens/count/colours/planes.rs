//! The last two rows, for 256 nodes at a time.
//!
//! The nodes of a list are dealt into 32 lanes of bytes, and turned on their side, so that each
//! diagonal has a *plane* with one bit for each node. Two planes give those of a square, two
//! squares give the nodes that have room for both queens, and a population count tallies them. No
//! placement of the last two queens is ever made.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16, u64x4};

use super::board::{Diagonals, MAX_SIDE, Quadrant, Set};
use super::lists::{DEAD, PIECE};
use super::trunks::End;
use crate::bits::ones;
use crate::memory::{OutOfMemory, try_filled};

pub const LANES: usize = 32;
/// The top bits of a node are its *tag*. They say which group it comes from, and so which lanes it
/// may take.
pub const GROUP_SHIFT: u32 = Diagonals::BITS - LANES.ilog2();

/// The lanes of one [`Counts`].
pub const COUNTED_LANES: usize = LANES / 2;

/// A count for each of half of the lanes, which stops at 65,535. Unless every lane has a group of
/// its own, both halves add to the same counts, which then take half as much of the cache.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
pub struct Counts(pub [u16; COUNTED_LANES]);

/// How many [`Counts`] one entry of one end needs, with so many `groups`: one or two.
pub fn halves_for(groups: usize) -> usize {
    groups.div_ceil(COUNTED_LANES)
}

/// A *slab* is the 256 nodes that make one set of planes: one node for each bit of each lane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Slab([[Diagonals; LANES]; 8]);

const SLAB_NODES: usize = 8 * LANES;
/// The slabs that are tallied in one pass: as many as leave their planes in the L1 cache.
const PASS: usize = 4;

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
struct Plane([u8; LANES]);

#[derive(bytemuck::Zeroable)]
struct Scratch {
    /// The nodes that take each diagonal, in each slab of a pass.
    diagonals: [[Plane; PASS]; 64],
    /// The nodes that have room in each column and row.
    squares: [[[Plane; PASS]; MAX_SIDE]; MAX_SIDE],
}

pub struct Planes {
    /// Enough slabs for a whole piece, even if all its nodes go to the same lane. Between pieces,
    /// every node here is dead.
    slabs: Vec<Slab>,
    scratch: Box<Scratch>,
}

/// One [`End`] of a trunk: its place among the trunk's ends, and its two rows.
#[derive(Clone, Copy)]
pub struct EndRows(u16, [u8; 2]);

impl EndRows {
    /// For each distance between two columns, the ends whose two queens could stand that far apart.
    /// They would attack each other if their rows were as far apart as their columns.
    pub fn at_each_distance(ends: &[End]) -> Vec<Vec<Self>> {
        let ends = (0..).zip(ends).map(|(place, end)| Self(place, end.rows.map(|row| row as u8)));
        let at = |distance| ends.clone().filter(|Self(_, [a, b])| b - a != distance).collect();
        (0..MAX_SIDE as u8).map(at).collect()
    }
}

/// What is the same for all the lists of a trunk.
pub struct Task<'a> {
    pub quadrant: &'a Quadrant,
    pub ends: usize,
    /// For each distance between two columns, the ends whose two queens could stand in them.
    pub peaceful: &'a [Vec<EndRows>],
    /// The place in a tally of each set of odd columns. Those that are not wanted lie past its end.
    pub entries: &'a [u16],
    /// The rows of the ends, and the columns that have an open square.
    pub last_rows: Set,
    pub open_cols: Set,
    /// The number of groups, which is a power of two. Group `g` has the places in a slab that
    /// equal `g` modulo this.
    pub groups: usize,
    pub diagonal_bytes: usize,
}

impl Planes {
    pub fn new() -> Result<Self, OutOfMemory> {
        let scratch = bytemuck::allocation::try_zeroed_box().map_err(|()| OutOfMemory)?;
        Ok(Self { slabs: try_filled(Slab([[DEAD; LANES]; 8]), PIECE / 8)?, scratch })
    }

    /// Adds the ways to finish some `nodes` that have taken `cols`. The `counts` are for each entry
    /// of a tally, within that for each end, and within that for each [half](halves_for).
    #[inline(always)]
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        task: &Task,
        (cols, nodes): (Set, &[Diagonals]),
        counts: &mut [Counts],
    ) {
        let (used, scratch) = (deal(nodes, task.groups, &mut self.slabs), &mut *self.scratch);
        for pass in self.slabs[..used].chunks_mut(PASS) {
            for (index, slab) in pass.iter_mut().enumerate() {
                transpose(simd, slab, task.diagonal_bytes, index, &mut scratch.diagonals);
            }
            match pass.len() {
                1 => count_pairs::<S, 1>(simd, task, cols, scratch, counts),
                2 => count_pairs::<S, 2>(simd, task, cols, scratch, counts),
                3 => count_pairs::<S, 3>(simd, task, cols, scratch, counts),
                _ => count_pairs::<S, PASS>(simd, task, cols, scratch, counts),
            }
        }
    }
}

/// The group that has a lane of the [`Counts`]. This undoes the orders of [`transpose`] and of
/// [`widen`].
pub fn group_of(lane: usize, groups: usize) -> usize {
    let byte = lane % 8 + lane / 16 * 8 + lane % 16 / 8 * 16;
    (byte % 16 / 2 * 4 + byte / 16 * 2 + byte % 2) & (groups - 1)
}

/// Puts each node in the next free place of its group, and gives the slabs in use.
#[inline(always)]
fn deal(nodes: &[Diagonals], groups: usize, slabs: &mut [Slab]) -> usize {
    let places = &mut bytemuck::cast_slice_mut::<_, Diagonals>(slabs)[..PIECE * LANES];
    let mut next: [usize; LANES] = std::array::from_fn(|tag| tag * groups / LANES);
    // On the widest boards, the bits of a tag that the groups do not need are diagonals.
    let tag_mask = LANES - LANES / groups;
    for &node in nodes {
        let next = &mut next[(node >> GROUP_SHIFT) as usize & tag_mask];
        places[*next % (PIECE * LANES)] = node;
        *next += groups;
    }
    let end = next.into_iter().max().unwrap_or(0) & !(groups - 1);
    end.div_ceil(SLAB_NODES)
}

/// Turns a slab into the planes at `index`, and leaves it dead.
#[inline(always)]
fn transpose<S: Simd>(
    simd: S,
    slab: &mut Slab,
    bytes: usize,
    index: usize,
    planes: &mut [[Plane; PASS]; 64],
) {
    let mut by_byte = [[u8x32::splat(simd, 0); 8]; 8];
    for (bit, nodes) in slab.0.iter_mut().enumerate() {
        let mut vectors = [u8x32::splat(simd, 0); 8];
        for (vector, nodes) in vectors.iter_mut().zip(nodes.as_chunks::<4>().0) {
            *vector = u64x4::from_slice(simd, nodes).to_bytes();
        }
        nodes.fill(DEAD);
        for (byte, vector) in shuffle(shuffle(shuffle(shuffle(vectors)))).into_iter().enumerate() {
            by_byte[byte][bit] = vector;
        }
    }
    for (vectors, planes) in by_byte.iter().zip(planes.as_chunks_mut::<8>().0).take(bytes) {
        let vectors =
            swap_bits::<S, 1>(swap_bits::<S, 2>(swap_bits::<S, 4>(*vectors, 0x0f), 0x33), 0x55);
        for (vector, plane) in vectors.into_iter().zip(planes) {
            vector.store_slice(&mut plane[index % PASS].0);
        }
    }
}

/// A perfect shuffle of the bytes of eight vectors, within each half of a vector.
#[inline(always)]
fn shuffle<S: Simd>(vectors: [u8x32<S>; 8]) -> [u8x32<S>; 8] {
    let mut shuffled = vectors;
    for pair in 0..4 {
        let ((a_low, a_high), (b_low, b_high)) = (vectors[pair].split(), vectors[pair + 4].split());
        shuffled[2 * pair] = a_low.zip_low(b_low).combine(a_high.zip_low(b_high));
        shuffled[2 * pair + 1] = a_low.zip_high(b_low).combine(a_high.zip_high(b_high));
    }
    shuffled
}

/// One step in the transposition of the 8 by 8 bits in each lane. `low` has the bits that stay.
#[inline(always)]
fn swap_bits<S: Simd, const DISTANCE: usize>(mut vectors: [u8x32<S>; 8], low: u8) -> [u8x32<S>; 8] {
    for first in 0..8 {
        if first & DISTANCE == 0 {
            let a = u16x16::from_bytes(vectors[first]);
            let b = u16x16::from_bytes(vectors[first + DISTANCE]);
            let differing = (a >> DISTANCE as u32 ^ b) & u16::from_ne_bytes([low; 2]);
            vectors[first] = (a ^ differing << DISTANCE as u32).to_bytes();
            vectors[first + DISTANCE] = (b ^ differing).to_bytes();
        }
    }
    vectors
}

#[inline(always)]
fn count_pairs<S: Simd, const SLABS: usize>(
    simd: S,
    task: &Task,
    cols: Set,
    Scratch { diagonals, squares }: &mut Scratch,
    counts: &mut [Counts],
) {
    let (free, halves) = (task.open_cols & !cols, halves_for(task.groups));
    let entry_len = task.ends * halves;
    for row in ones(task.last_rows.into()) {
        let (index, row) = (row % MAX_SIDE, &task.quadrant.rows[row]);
        for col in ones(free.into()) {
            let open = u8x32::splat(simd, 0_u8.wrapping_sub((row.open >> col & 1) as u8));
            let rising = &diagonals[(row.diagonals[0] + col) % 64];
            let falling = &diagonals[(row.diagonals[1] + col) % 64];
            for slab in 0..SLABS {
                let taken = load(simd, &rising[slab]) | load(simd, &falling[slab]);
                (open & !taken).store_slice(&mut squares[col % MAX_SIDE][index][slab].0);
            }
        }
    }
    for left in ones(free.into()) {
        for right in ones((free & !((2 << left) - 1)).into()) {
            let entry = usize::from(task.entries[(cols | 1 << left | 1 << right) as usize]);
            let Some(counts) = counts.get_mut(entry * entry_len..(entry + 1) * entry_len) else {
                continue;
            };
            let (lefts, rights) = (&squares[left % MAX_SIDE], &squares[right % MAX_SIDE]);
            for &EndRows(end, rows) in &task.peaceful[right - left] {
                let [upper, lower] = rows.map(|row| usize::from(row) % MAX_SIDE);
                let mut count = u8x32::splat(simd, 0);
                for slab in 0..SLABS {
                    for (left, right) in [(upper, lower), (lower, upper)] {
                        let both =
                            load(simd, &lefts[left][slab]) & load(simd, &rights[right][slab]);
                        count += both.count_ones();
                    }
                }
                let ([first, second], end) = (widen(count), usize::from(end));
                if halves == 1 {
                    add(first + second, &mut counts[end]);
                } else {
                    add(first, &mut counts[2 * end]);
                    add(second, &mut counts[2 * end + 1]);
                }
            }
        }
    }
}

/// The first eight bytes of each half of a vector, and the last eight, as wider numbers.
#[inline(always)]
fn widen<S: Simd>(bytes: u8x32<S>) -> [u16x16<S>; 2] {
    let (low, high) = bytes.split();
    let zero = u8x16::splat(bytes.simd, 0);
    let first = low.zip_low(zero).combine(high.zip_low(zero));
    let second = low.zip_high(zero).combine(high.zip_high(zero));
    [u16x16::from_bytes(first), u16x16::from_bytes(second)]
}

#[inline(always)]
fn add<S: Simd>(more: u16x16<S>, Counts(counts): &mut Counts) {
    u16x16::from_slice(more.simd, counts).saturating_add(more).store_slice(counts);
}

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &Plane) -> u8x32<S> {
    u8x32::simd_from(simd, plane.0)
}
