//! Counting disjoint pairs by brute force, 256 or 512 pairs to an instruction.
//!
//! This is the method of Four Russians. A block of signatures becomes a table for each byte: for
//! every value of that byte, a bit for each member of the block that avoids it. The partners of
//! any other signature are then the AND of one entry from each table.
//!
//! An entry is a vector `V`, in which member `V::LEN * bit + lane` has that bit of that lane.

use fearless_simd::{Level, dispatch, prelude::*, u32x8, u32x16, u64x4, u64x8};

use super::list::{Span, words_of};
use super::signature::Signature;
use crate::memory::OutOfMemory;

/// The lanes of the widest entry.
const MAX_LANES: usize = 16;
/// After a table's own entries comes one that stays empty, for padding to point at.
const PADDING_ENTRY: usize = 256;
/// The entries of a table: its own, the one for padding, and one more that keeps the next table
/// aligned to a cache line.
const ENTRIES: usize = PADDING_ENTRY + 2;
/// Signatures are looked up this many at a time.
const RUN: usize = 1024;

/// Whether an entry has 512 bits. Otherwise it has 256, even where that takes two vectors. AVX2
/// gains nothing from 512, so only AVX-512 has them.
#[inline(always)]
fn is_wide<S: Simd>(_: S) -> bool {
    S::u32s::LEN == MAX_LANES
}

/// The most signatures in a block.
pub fn block_len(level: Level) -> usize {
    if dispatch!(level, simd => is_wide(simd)) { 512 } else { 256 }
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Tables {
    /// The tables, end to end. The array is long enough for any 16-bit offset in bytes into any
    /// table, so that none needs a check.
    entries: [u32; 7 * ENTRIES * MAX_LANES + (1 << 14) + MAX_LANES],
    /// Where the entries of a run lie: for each word, those of its even and of its odd bytes.
    offsets: [[[u32; RUN + MAX_LANES]; 2]; 2],
    planes: [u32; 32 * MAX_LANES],
}

impl Tables {
    pub fn new() -> Result<Box<Self>, OutOfMemory> {
        bytemuck::allocation::try_zeroed_box().map_err(|()| OutOfMemory)
    }

    /// The pairs of a member of `block` and one of `others` that share no `live` bit.
    pub fn count<const WORDS: usize>(
        &mut self,
        level: Level,
        [block, others]: [Span<WORDS>; 2],
        live: Signature,
    ) -> u64 {
        dispatch!(level, simd => if is_wide(simd) {
            self.fill::<_, u32x16<_>, WORDS>(simd, block, live);
        } else {
            self.fill::<_, u32x8<_>, WORDS>(simd, block, live);
        });
        let mut total = 0;
        dispatch!(level, simd => for start in (0..others.len).step_by(RUN) {
            let run = others.part(start..others.len.min(start + RUN));
            total += if is_wide(simd) {
                self.locate::<_, u32x16<_>, WORDS>(simd, run, live);
                self.count_run::<_, u64x8<_>, WORDS>(simd, run.len)
            } else {
                self.locate::<_, u32x8<_>, WORDS>(simd, run, live);
                self.count_run::<_, u64x4<_>, WORDS>(simd, run.len)
            };
        });
        total
    }

    /// Makes the tables of a block, for the signatures that have only `live` bits.
    #[inline(always)]
    fn fill<S: Simd, V: SimdInt<S, Element = u32>, const WORDS: usize>(
        &mut self,
        simd: S,
        block: Span<WORDS>,
        live: Signature,
    ) {
        let rounding = V::from_fn(simd, |lane| (V::LEN - 1 - lane) as u32);
        let in_lane = (rounding + block.len as u32) >> V::LEN.ilog2();
        let spare_bits = V::splat(simd, 32) - in_lane.max(1);
        let everyone = in_lane.simd_eq(0).select(in_lane, V::splat(simd, !0) >> spare_bits);
        let mut tables = self.entries.chunks_exact_mut(ENTRIES * V::LEN);
        for (words, live) in block.words.into_iter().zip(words_of::<WORDS>(live)) {
            bit_planes::<S, V>(simd, words, block.len, &mut self.planes);
            let bytes = self.planes.chunks_exact(8 * V::LEN).take(4).zip(live.to_le_bytes());
            for ((planes, live), table) in bytes.zip(&mut tables) {
                fill_table(table, planes, everyone, live);
            }
        }
    }

    /// Vectors work out the offsets, which leaves each look-up with two instructions.
    #[inline(always)]
    fn locate<S: Simd, V: SimdInt<S, Element = u32>, const WORDS: usize>(
        &mut self,
        simd: S,
        run: Span<WORDS>,
        live: Signature,
    ) {
        let shift = size_of::<V>().ilog2();
        let words = run.words.into_iter().zip(words_of::<WORDS>(live));
        for ((words, live), [even, odd]) in words.zip(&mut self.offsets) {
            let vectors = words[..run.len.next_multiple_of(V::LEN)].chunks_exact(V::LEN);
            let offsets = even.chunks_exact_mut(V::LEN).zip(odd.chunks_exact_mut(V::LEN));
            for (words, (even, odd)) in vectors.zip(offsets) {
                let words = V::from_slice(simd, words);
                ((words & (live & 0x00ff_00ff)) << shift).store_slice(even);
                ((words & (live & 0xff00_ff00)) >> (8 - shift)).store_slice(odd);
            }
            even[run.len..][..8].fill((PADDING_ENTRY << shift) as u32);
        }
    }

    /// A Harley-Seal population count: only one vector in eight needs its bits counted.
    #[inline(always)]
    fn count_run<S: Simd, V: SimdInt<S, Element = u64>, const WORDS: usize>(
        &self,
        simd: S,
        len: usize,
    ) -> u64 {
        let zero = V::splat(simd, 0);
        let (mut ones, mut twos, mut fours, mut eights) = (zero, zero, zero, zero);
        for at in (0..len.min(RUN)).step_by(8) {
            let mut carries = [zero; 4];
            for (pair, carry) in carries.iter_mut().enumerate() {
                let first = self.partners::<S, V, WORDS>(simd, at + 2 * pair);
                let second = self.partners::<S, V, WORDS>(simd, at + 2 * pair + 1);
                *carry = carry_save(&mut ones, first, second);
            }
            let [a, b, c, d] = carries;
            let (first, second) = (carry_save(&mut twos, a, b), carry_save(&mut twos, c, d));
            eights += carry_save(&mut fours, first, second).count_ones();
        }
        let sums = ones.count_ones() + (twos.count_ones() << 1) + (fours.count_ones() << 2);
        (sums + (eights << 3)).reduce_sum()
    }

    /// The members that fit one signature of the run.
    #[inline(always)]
    fn partners<S: Simd, V: SimdInt<S, Element = u64>, const WORDS: usize>(
        &self,
        simd: S,
        index: usize,
    ) -> V {
        let bytes: &[u8] = bytemuck::cast_slice(&self.entries);
        let mut partners = V::splat(simd, !0);
        for byte in 0..4 * WORDS {
            let two_offsets = self.offsets[byte / 4][byte % 2][index];
            let offset = (two_offsets >> (16 * (byte / 2 % 2))) as u16;
            let at = byte * ENTRIES * size_of::<V>() + usize::from(offset);
            partners &=
                V::from_bytes(V::ByteVector::from_slice(simd, &bytes[at..][..size_of::<V>()]));
        }
        partners
    }
}

#[inline(always)]
fn load<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, vectors: &[u32], index: usize) -> V {
    V::from_slice(simd, &vectors[index * V::LEN..][..V::LEN])
}

#[inline(always)]
fn store<S: Simd, V: SimdInt<S, Element = u32>>(vector: V, vectors: &mut [u32], index: usize) {
    vector.store_slice(&mut vectors[index * V::LEN..][..V::LEN]);
}

/// For each bit of a word, the members that have it: a 32 by 32 transposition in every lane.
#[inline(always)]
fn bit_planes<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    words: &[u32],
    len: usize,
    planes: &mut [u32; 32 * MAX_LANES],
) {
    let batches = words[..len.next_multiple_of(4 * V::LEN)].chunks_exact(4 * V::LEN);
    for (planes, batch) in planes.chunks_exact_mut(4 * V::LEN).zip(batches) {
        let mut four = [V::splat(simd, 0); 4];
        for (index, row) in four.iter_mut().enumerate() {
            *row = load(simd, batch, index);
        }
        swap_blocks(&mut four, 1, 1);
        swap_blocks(&mut four, 2, 2);
        for (index, &row) in four.iter().enumerate() {
            store(row, planes, index);
        }
    }
    for first in 0..4 {
        let mut eight = [V::splat(simd, 0); 8];
        for (index, row) in eight.iter_mut().enumerate() {
            *row = load(simd, planes, first + 4 * index);
        }
        swap_blocks(&mut eight, 1, 4);
        swap_blocks(&mut eight, 2, 8);
        swap_blocks(&mut eight, 4, 16);
        for (index, &row) in eight.iter().enumerate() {
            store(row, planes, first + 4 * index);
        }
    }
}

/// One round of a transposition, between rows that are `apart` and bits that are `shift` apart.
#[inline(always)]
fn swap_blocks<S: Simd, V: SimdInt<S, Element = u32>, const ROWS: usize>(
    rows: &mut [V; ROWS],
    apart: usize,
    shift: u32,
) {
    let low_bits = u32::MAX / ((1 << shift) + 1);
    for upper in 0..ROWS {
        if upper & apart == 0 {
            let difference = ((rows[upper] >> shift) ^ rows[upper + apart]) & low_bits;
            rows[upper + apart] ^= difference;
            rows[upper] ^= difference << shift;
        }
    }
}

/// Writes eight entries at a time: one for each value of the byte's three low bits.
#[inline(always)]
fn fill_table<S: Simd, V: SimdInt<S, Element = u32>>(
    table: &mut [u32],
    planes: &[u32],
    everyone: V,
    live: u8,
) {
    // Lengths that the compiler can see spare the loops their bounds checks.
    let (simd, table) = (everyone.token(), &mut table[..256 * V::LEN]);
    let mut avoid_low = [V::splat(simd, !0); 8];
    for bit in 0..3 {
        for value in 0..1 << bit {
            avoid_low[value + (1 << bit)] = avoid_low[value] & !load::<S, V>(simd, planes, bit);
        }
    }
    let (live, mut high, mut avoid_high) = (usize::from(live >> 3), 0, everyone);
    loop {
        let entries = &mut table[8 * V::LEN * (high % 32)..][..8 * V::LEN];
        for (low, &avoid_low) in avoid_low.iter().enumerate() {
            store(avoid_high & avoid_low, entries, low);
        }
        // The next value whose bits are all live.
        high = high.wrapping_sub(live) & live;
        if high == 0 {
            return;
        }
        let plane: V = load(simd, planes, 3 + high.trailing_zeros() as usize);
        avoid_high = load::<S, V>(simd, table, 8 * ((high & (high - 1)) % 32)) & !plane;
    }
}

/// A carry-save adder: adds two bits to each bit of `sum`, and gives the carries.
#[inline(always)]
fn carry_save<S: Simd, V: SimdInt<S>>(sum: &mut V, a: V, b: V) -> V {
    let either = a ^ b;
    let carries = (a & b) | (either & *sum);
    *sum ^= either;
    carries
}
