//! Counting the pairs of signatures, one from each of two lists, that share no bit.
//!
//! Take a bit that is common in both lists. Members of one list that have it need only meet those
//! of the other that lack it, and after that the bit is no longer *live*: no pair can clash on it.
//! The lists are split in this way until brute force is cheaper.

use fearless_simd::{Level, dispatch};

use super::block::{Tables, block_len};
use super::list::{List, Span};
use super::passes::{lacking, narrowed, narrowed_bits, partition};
use super::sample::{SAMPLE_LEN, Sample, commonest, sample};
use super::signature::Signature;
use crate::cancel::{CancelToken, Halt};
use crate::memory::OutOfMemory;

// Costs are measured in look-ups of one signature in the tables of one block.
const COST_OF_TABLES: usize = 200;
const COST_OF_A_SPLIT: usize = 50;
const SIGNATURES_SPLIT_PER_LOOK_UP: usize = 7;
/// A split never pays if brute force costs less than this range, and always pays above it. Within
/// it, both are priced.
const DOUBTFUL_COSTS: std::ops::Range<usize> = 600..4000;
/// A shorter list makes do with the sample of the list that it came from.
const MIN_LEN_TO_RESAMPLE: usize = 1500;

/// A list, with a sample that says roughly how common each bit is in it.
#[derive(Clone, Copy)]
struct Side<'a, const WORDS: usize> {
    span: Span<'a, WORDS>,
    sample: Option<&'a Sample>,
}

pub struct PairCounter {
    level: Level,
    block_len: usize,
    tables: Box<Tables>,
    /// Lists to reuse. Each depth of the recursion gets the same two back.
    spare: Vec<[List; 2]>,
}

impl PairCounter {
    pub fn new(level: Level) -> Result<Self, OutOfMemory> {
        Ok(Self { level, block_len: block_len(level), tables: Tables::new()?, spare: Vec::new() })
    }

    /// The pairs, one signature from each list, that share no `live` bit.
    pub fn count<const WORDS: usize>(
        &mut self,
        lists: [Span<WORDS>; 2],
        live: Signature,
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        self.count_sides(lists.map(|span| Side { span, sample: None }), live, cancel)
    }

    fn count_sides<const WORDS: usize>(
        &mut self,
        [a, b]: [Side<WORDS>; 2],
        live: Signature,
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        let (level, lens) = (self.level, [a.span.len, b.span.len]);
        if lens.contains(&0) {
            return Ok(0);
        }
        if WORDS == 2 && live.count_ones() <= 32 {
            return self.count_narrowed([a.span, b.span], live, cancel);
        }
        if live == 0 || self.least_cost(lens) < DOUBTFUL_COSTS.start {
            return self.count_by_blocks([a.span, b.span], live, cancel);
        }
        let mut fresh = [None; 2];
        let [fresh_a, fresh_b] = &mut fresh;
        let (in_a, in_b) = (a.good_sample(level, fresh_a), b.good_sample(level, fresh_b));
        let bit = dispatch!(level, _ => commonest::<WORDS>(in_a, in_b, live));
        let (a, b) = (Side { sample: Some(in_a), ..a }, Side { sample: Some(in_b), ..b });
        match self.side_to_split(lens, [in_a[bit].into(), in_b[bit].into()]) {
            Some(0) => self.count_by_splitting([a, b], bit, live, cancel),
            Some(_) => self.count_by_splitting([b, a], bit, live, cancel),
            None => self.count_by_blocks([a.span, b.span], live, cancel),
        }
    }

    /// Which list to split on a bit that is `sampled` so often in each, if it pays at all.
    fn side_to_split(&self, [a, b]: [usize; 2], sampled: [usize; 2]) -> Option<usize> {
        let unsplit = self.least_cost([a, b]);
        if unsplit >= DOUBTFUL_COSTS.end {
            // The longer one, unless the bit is much rarer in the other.
            return Some(usize::from(a * sampled[1].pow(2) <= b * sampled[0].pow(2)));
        }
        let (a_without, b_without) =
            (a - a * sampled[0] / SAMPLE_LEN, b - b * sampled[1] / SAMPLE_LEN);
        let by_a = self.least_cost([a - a_without, b_without]) + self.least_cost([a_without, b]);
        let by_b = self.least_cost([b - b_without, a_without]) + self.least_cost([b_without, a]);
        let splitting = COST_OF_A_SPLIT + (a + b) / SIGNATURES_SPLIT_PER_LOOK_UP;
        (by_a.min(by_b) + splitting < unsplit).then_some(usize::from(by_b <= by_a))
    }

    fn count_by_splitting<const WORDS: usize>(
        &mut self,
        [split, other]: [Side<WORDS>; 2],
        bit: usize,
        live: Signature,
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        let (level, live) = (self.level, live & !(1 << bit));
        let [mut first, mut second] = self.spare.pop().unwrap_or_default();
        let [without, with] =
            dispatch!(level, simd => partition(simd, split.span, bit, &mut first, cancel))?;
        let fitting =
            dispatch!(level, simd => lacking(simd, other.span, bit, &mut second, cancel))?;
        let with_bit = [Side { span: with, ..split }, Side { span: fitting, ..other }];
        let without_bit = [Side { span: without, ..split }, other];
        let total = self.count_sides(with_bit, live, cancel)?
            + self.count_sides(without_bit, live, cancel)?;
        self.spare.push([first, second]);
        Ok(total)
    }

    /// Once the live bits fit in one word, everything after takes half the work.
    fn count_narrowed<const WORDS: usize>(
        &mut self,
        [a, b]: [Span<WORDS>; 2],
        live: Signature,
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        let [mut first, mut second] = self.spare.pop().unwrap_or_default();
        let a = dispatch!(self.level, simd => narrowed(simd, a, live, &mut first, cancel))?;
        let b = dispatch!(self.level, simd => narrowed(simd, b, live, &mut second, cancel))?;
        let total = self.count([a, b], narrowed_bits(live), cancel)?;
        self.spare.push([first, second]);
        Ok(total)
    }

    fn count_by_blocks<const WORDS: usize>(
        &mut self,
        [a, b]: [Span<WORDS>; 2],
        live: Signature,
        cancel: &mut CancelToken,
    ) -> Result<u64, Halt> {
        let a_in_blocks = self.cost(a.len, b.len) <= self.cost(b.len, a.len);
        let (blocked, scanned) = if a_in_blocks { (a, b) } else { (b, a) };
        let mut total = 0;
        for start in (0..blocked.len).step_by(self.block_len) {
            cancel.poll(COST_OF_TABLES + scanned.len)?;
            let block = blocked.part(start..blocked.len.min(start + self.block_len));
            total += self.tables.count(self.level, [block, scanned], live);
        }
        Ok(total)
    }

    fn cost(&self, blocked: usize, scanned: usize) -> usize {
        let blocks = (blocked + self.block_len - 1) >> self.block_len.trailing_zeros();
        blocks * (COST_OF_TABLES + scanned)
    }

    fn least_cost(&self, [a, b]: [usize; 2]) -> usize {
        self.cost(a, b).min(self.cost(b, a))
    }
}

impl<'a, const WORDS: usize> Side<'a, WORDS> {
    #[inline(always)]
    fn good_sample(self, level: Level, fresh: &'a mut Option<Sample>) -> &'a Sample {
        let inherited = self.sample.filter(|_| self.span.len < MIN_LEN_TO_RESAMPLE);
        inherited.unwrap_or_else(|| fresh.insert(sample(level, self.span)))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::queens::simd_levels;
    use crate::random::Random;

    fn assert_counts<const WORDS: usize>(lists: [&[Signature]; 2], live: Signature) {
        let expected = iproduct!(lists[0], lists[1]).filter(|&(a, b)| a & b & live == 0).count();
        let stored = lists.map(|signatures| {
            let mut list = List::default();
            list.reset::<WORDS>(0).unwrap();
            list.extend::<WORDS>(signatures.iter().copied()).unwrap();
            list
        });
        let spans = stored.each_ref().map(List::span::<WORDS>);
        for (name, level) in simd_levels() {
            let mut counter = PairCounter::new(level).unwrap();
            let found = counter.count(spans, live, &mut CancelToken::new(&mut || false));
            assert_eq!(found, Ok(expected as u64), "{name}: {:?}", spans.map(|span| span.len));
        }
    }

    #[test]
    fn every_level_counts_what_a_double_loop_does() {
        let mut random = Random::new(0);
        let mut lists = [0, 1, 7, 31, 32, 65, 255, 256, 257, 513, 1025, 3000]
            .map(|len| {
                let mut signature = || (0..10).fold(0, |bits, _| bits | 1 << random.below(64));
                std::iter::repeat_with(&mut signature).take(len).collect_vec()
            })
            .to_vec();
        lists.extend([vec![0; 1100], vec![Signature::MAX; 1100], vec![lists[1][0]; 1100]]);
        for (a, b) in iproduct!(&lists, &lists) {
            assert_counts::<1>([a, b], u32::MAX.into());
            // Every bit, then so few that the lists are narrowed after some splits, or at once.
            for live in [Signature::MAX, 0x0101_0100_ffff_ffff, 0xf0f0_000f_0ff0_f00f, 0] {
                assert_counts::<2>([a, b], live);
            }
        }
    }
}
