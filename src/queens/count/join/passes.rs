//! The vector passes that make one list of signatures from others.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use super::list::{List, SLACK, Span};
use super::signature::Signature;
use crate::bits::ones;
use crate::cancel::{CancelToken, Halt};
use crate::queens::searches::pack::{pack, pack_both_ends};

/// Signatures are moved this many at a time, so that several vectors share a bounds check.
const BATCH: usize = 32;
const BATCHES_BETWEEN_POLLS: usize = 1 << 10;

/// Appends to `list` the union of every two signatures that share no bit, taking one from each
/// source within each pair of `ranges`.
#[inline(always)]
pub fn append_unions<S: Simd, const WORDS: usize>(
    simd: S,
    sources: [Span<WORDS>; 2],
    ranges: impl Iterator<Item = [Range<u32>; 2]>,
    list: &mut List,
    cancel: &mut CancelToken,
) -> Result<(), Halt> {
    let (lanes, zero) = (S::u32s::LEN, S::u32s::splat(simd, 0));
    let mut len = list.len as u32;
    let mut room = list.room::<WORDS>();
    for ranges in ranges {
        let ranges = ranges.map(|range| range.start as usize..range.end as usize);
        let lens = [ranges[0].end - ranges[0].start, ranges[1].end - ranges[1].start];
        let pairs = lens[0] * lens[1];
        cancel.poll(pairs)?;
        if room[0].len() < len as usize + pairs + SLACK {
            list.len = len as usize;
            list.reserve::<WORDS>(pairs)?;
            room = list.room();
        }
        // Vectors run along the longer range.
        let long = usize::from(lens[1] > lens[0]);
        let singles = sources[1 - long].words.map(|words| &words[ranges[1 - long].clone()]);
        let Range { start: mut at, end } = ranges[long];
        while at < end {
            let inside = (1 << lanes.min(end - at)) - 1;
            let mut vectors = [zero; WORDS];
            for (vector, words) in vectors.iter_mut().zip(sources[long].words) {
                *vector = S::u32s::from_slice(simd, &words[at..at + lanes]);
            }
            for index in 0..singles[0].len() {
                let (mut unions, mut common) = (vectors, zero);
                for (union, singles) in unions.iter_mut().zip(singles) {
                    common |= *union & singles[index];
                    *union |= singles[index];
                }
                let fits = common.simd_eq(0).to_bitmask() & inside;
                for (union, room) in unions.into_iter().zip(&mut room) {
                    pack(union, fits, &mut room[len as usize..len as usize + lanes]);
                }
                len += fits.count_ones();
            }
            at += lanes;
        }
    }
    list.len = len as usize;
    Ok(())
}

/// The signatures of `source` that lack a bit, written to `list`.
#[inline(always)]
pub fn lacking<'a, S: Simd, const WORDS: usize>(
    simd: S,
    source: Span<WORDS>,
    bit: usize,
    list: &'a mut List,
    cancel: &mut CancelToken,
) -> Result<Span<'a, WORDS>, Halt> {
    let lanes = S::u32s::LEN;
    list.reset::<WORDS>(source.len)?;
    let (mut room, mut len) = (list.room::<WORDS>(), 0);
    for_each_batch(
        simd,
        source,
        bit,
        cancel,
        #[inline(always)]
        |batch| {
            let mut filled = 0;
            for (word, room) in room.iter_mut().enumerate() {
                let window = &mut room[len..len + BATCH];
                filled = 0;
                for vector in 0..BATCH / lanes {
                    let (lacks, out) = (batch.lacks[vector], &mut window[filled..filled + lanes]);
                    pack(batch.vector(simd, word, vector), lacks, out);
                    filled += lacks.count_ones() as usize;
                }
            }
            len += filled;
        },
    )?;
    Ok(list.part(0..len))
}

/// The signatures of `source` that lack a bit and those that have it, both written to `list`:
/// the first from the front, and the second from the back.
#[inline(always)]
pub fn partition<'a, S: Simd, const WORDS: usize>(
    simd: S,
    source: Span<WORDS>,
    bit: usize,
    list: &'a mut List,
    cancel: &mut CancelToken,
) -> Result<[Span<'a, WORDS>; 2], Halt> {
    let lanes = S::u32s::LEN;
    // The two ends never come so near that they overlap.
    let top = source.len + 2 * BATCH;
    list.reset::<WORDS>(top)?;
    let (mut room, mut front, mut back) = (list.room::<WORDS>(), 0, top);
    for_each_batch(
        simd,
        source,
        bit,
        cancel,
        #[inline(always)]
        |batch| {
            let mut to_front = 0;
            for (word, room) in room.iter_mut().enumerate() {
                let (low, high) = room.split_at_mut(back - BATCH);
                let (low, high) = (&mut low[front..front + BATCH], &mut high[..BATCH]);
                to_front = 0;
                for vector in 0..BATCH / lanes {
                    let (lacks, at) =
                        (batch.lacks[vector], BATCH - lanes * (vector + 1) + to_front);
                    let ends = [&mut low[to_front..to_front + lanes], &mut high[at..at + lanes]];
                    pack_both_ends::<S>(batch.vector(simd, word, vector), lacks, ends);
                    to_front += lacks.count_ones() as usize;
                }
            }
            (front, back) = (front + to_front, back - (BATCH - to_front));
        },
    )?;
    // What lay past the source's end went to the back last of all.
    Ok([list.part(0..front), list.part(top - (source.len - front)..top)])
}

/// Some signatures, and which of them lack a certain bit.
struct Batch<'a, const WORDS: usize> {
    words: [&'a [u32; BATCH]; WORDS],
    /// For each vector, the lanes that lack the bit. Those past the list's end count as having it.
    lacks: [u64; BATCH / 4],
}

impl<'a, const WORDS: usize> Batch<'a, WORDS> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, words: [&'a [u32; BATCH]; WORDS], bit: usize, inside: u32) -> Self {
        let (lanes, mut lacks) = (S::u32s::LEN, [0; BATCH / 4]);
        let keys = if bit < 32 { words[0] } else { words[WORDS - 1] };
        for (vector, keys) in keys.chunks_exact(lanes).enumerate() {
            let is_clear = (S::u32s::from_slice(simd, keys) & 1 << (bit % 32)).simd_eq(0);
            lacks[vector] = is_clear.to_bitmask() & u64::from(inside >> (vector * lanes));
        }
        Self { words, lacks }
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, word: usize, vector: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.words[word][vector * S::u32s::LEN..][..S::u32s::LEN])
    }
}

#[inline(always)]
fn for_each_batch<S: Simd, const WORDS: usize>(
    simd: S,
    source: Span<WORDS>,
    bit: usize,
    cancel: &mut CancelToken,
    mut visit: impl FnMut(&Batch<WORDS>),
) -> Result<(), Halt> {
    let whole = source.len / BATCH;
    let batches = source.words.map(|words| &words.as_chunks::<BATCH>().0[..whole + 1]);
    for stretch in stretches(whole) {
        cancel.poll(stretch.len() * BATCH)?;
        for index in stretch {
            visit(&Batch::new(simd, batches.map(|batches| &batches[index]), bit, u32::MAX));
        }
    }
    let inside = (1 << (source.len % BATCH)) - 1;
    visit(&Batch::new(simd, batches.map(|batches| &batches[whole]), bit, inside));
    Ok(())
}

/// Divides the batches into stretches, between which cancellation is polled. Polling within the
/// innermost loop would push its vectors out of their registers.
#[inline(always)]
fn stretches(batches: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..batches).step_by(BATCHES_BETWEEN_POLLS);
    starts.map(move |start| start..batches.min(start + BATCHES_BETWEEN_POLLS))
}

/// The low words of `source`, with the high word's `live` bits moved into places that are not
/// live, from the lowest up. There must be enough of those.
#[inline(always)]
pub fn narrowed<'a, S: Simd, const WORDS: usize>(
    simd: S,
    source: Span<WORDS>,
    live: Signature,
    list: &'a mut List,
    cancel: &mut CancelToken,
) -> Result<Span<'a, 1>, Halt> {
    list.reset::<1>(source.len)?;
    let [room] = list.room();
    let room = room.as_chunks_mut::<16>().0.as_chunks_mut::<2>().0;
    let [low, high] =
        [0, WORDS - 1].map(|word| source.words[word].as_chunks::<16>().0.as_chunks::<2>().0);
    for stretch in stretches(source.len.div_ceil(BATCH)) {
        cancel.poll(stretch.len() * BATCH)?;
        let batches = low[stretch.clone()].iter().zip(&high[stretch.clone()]);
        for (([first, second], high), out) in batches.zip(&mut room[stretch]) {
            let mut words = [
                u32x16::simd_from(simd, *first) & live as u32,
                u32x16::simd_from(simd, *second) & live as u32,
            ];
            for (from, to) in ones(live >> 32).zip(ones(!live)) {
                for (words, &high) in words.iter_mut().zip(high) {
                    *words |= (u32x16::simd_from(simd, high) >> from as u32 & 1) << to as u32;
                }
            }
            *out = [words[0].into(), words[1].into()];
        }
    }
    Ok(list.part(0..source.len))
}

/// Where [`narrowed`] puts the `live` bits.
pub fn narrowed_bits(live: Signature) -> Signature {
    let places = ones(!live).take(ones(live >> 32).count());
    places.fold(live & Signature::from(u32::MAX), |bits, place| bits | 1 << place)
}
