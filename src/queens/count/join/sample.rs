//! Choosing the bit on which to split two lists, from a sample of each.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::list::Span;
use super::signature::Signature;

pub const SAMPLE_LEN: usize = 128;

/// For each bit, how many of [`SAMPLE_LEN`] signatures have it.
pub type Sample = [u8; 64];

/// Samples a list that is not empty, at even steps.
#[inline(never)]
pub fn sample<const WORDS: usize>(level: Level, span: Span<WORDS>) -> Sample {
    let mut counts = [0; 64];
    for (counts, words) in counts.as_chunks_mut().0.iter_mut().zip(span.words) {
        *counts = dispatch!(level, simd => sample_word(simd, &words[..span.len]));
    }
    counts
}

#[inline(always)]
fn sample_word<S: Simd>(simd: S, words: &[u32]) -> [u8; 32] {
    let mut picked = [0; SAMPLE_LEN];
    for (index, picked) in picked.iter_mut().enumerate() {
        *picked = words[(index * words.len() / SAMPLE_LEN).min(words.len() - 1)];
    }
    // Each byte of a sum counts one bit of that byte of the words.
    let mut sums = [u32x8::splat(simd, 0); 8];
    for &picked in picked.as_chunks::<8>().0 {
        for (bit, sum) in sums.iter_mut().enumerate() {
            *sum += (u32x8::simd_from(simd, picked) >> bit as u32) & 0x0101_0101;
        }
    }
    let mut counts = [0; 32];
    for (bit, sum) in sums.into_iter().enumerate() {
        for (byte, count) in sum.reduce_sum().to_le_bytes().into_iter().enumerate() {
            counts[8 * byte + bit] = count;
        }
    }
    counts
}

/// The live bit on which the most pairs clash. It has no branch, so that it is vectorised.
#[inline(always)]
pub fn commonest<const WORDS: usize>(a: &Sample, b: &Sample, live: Signature) -> usize {
    let mut best = 0;
    for word in 0..WORDS {
        let live = (live >> (32 * word)) as u32;
        for bit in 0..32 {
            let at = 32 * word + bit;
            let score = (u32::from(a[at]) * u32::from(b[at]) + 1) << 6 | at as u32;
            best = best.max(if live & 1 << bit != 0 { score } else { 0 });
        }
    }
    best as usize % 64
}
