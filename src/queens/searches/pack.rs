//! Moving the chosen lanes of a vector to its front, which is known as left-packing. The searches
//! do this to drop the nodes that have failed.
//!
//! The `compress` of `fearless_simd` does this on any CPU. Without AVX-512 it is slow, as it must
//! clear the other lanes and cannot split its store, so the common shapes are shuffled here by
//! tables of their own.

use bytemuck::Pod;
use fearless_simd::{prelude::*, u8x16, u8x32};

/// Writes the lanes whose bits are in `chosen` to the start of `out`, and anything to the rest.
#[inline(always)]
pub fn pack<S: Simd, V: SimdInt<S, Element: Pod>>(vector: V, chosen: u64, out: &mut [V::Element]) {
    let simd = vector.token();
    if let Some(sorted) = chosen_first(vector, chosen) {
        sorted.store_slice(out);
    } else if (V::LEN, size_of::<V::Element>()) == (16, 2) {
        // A shuffle cannot cross the middle of the vector, so each half has its own store.
        let [low, high] = [chosen as u8, (chosen >> 8) as u8];
        let order = u8x16::simd_from(simd, EIGHT_SHORTS.0[usize::from(low)])
            .combine(u8x16::simd_from(simd, EIGHT_SHORTS.0[usize::from(high)]));
        let bytes = u8x32::from_slice(simd, vector.to_bytes().as_slice());
        let (first, second) = bytes.swizzle_dyn_within_blocks(order).split();
        let out: &mut [u8] = bytemuck::cast_slice_mut(out);
        first.store_slice(&mut out[..16]);
        second.store_slice(&mut out[2 * low.count_ones() as usize..][..16]);
    } else {
        vector.compress(V::Mask::from_bitmask(simd, chosen)).store_slice(out);
    }
}

/// [`pack`]s into `front`, and writes the other lanes to the end of `back`, the first of them last.
#[inline(always)]
pub fn pack_both_ends<S: Simd>(vector: S::u32s, chosen: u64, [front, back]: [&mut [u32]; 2]) {
    if let Some(sorted) = chosen_first(vector, chosen) {
        sorted.store_slice(front);
        sorted.store_slice(back);
    } else {
        let chosen = S::mask32s::from_bitmask(vector.token(), chosen);
        vector.compress(chosen).store_slice(front);
        vector.compress(!chosen).reverse().store_slice(back);
    }
}

/// The chosen lanes and then the others in reverse, if one shuffle can do that for this shape.
#[inline(always)]
fn chosen_first<S: Simd, V: SimdInt<S, Element: Pod>>(vector: V, chosen: u64) -> Option<V> {
    let (simd, chosen) = (vector.token(), chosen as usize % (1 << V::LEN.min(8)));
    let order = match (V::LEN, size_of::<V::Element>()) {
        (8, 2) => &EIGHT_SHORTS.0[chosen],
        (4, 4) => &FOUR_INTS.0[chosen],
        (2, 8) => &TWO_LONGS.0[chosen],
        #[cfg(target_arch = "x86_64")]
        (8, 4) | (4, 8) => {
            return Some(avx2::chosen_first(simd.level().as_avx2()?, vector, chosen));
        }
        _ => return None,
    };
    Some(vector.swizzle_dyn_within_blocks(V::ByteVector::from_slice(simd, order)))
}

#[repr(align(32))]
struct Aligned<T>(T);

static EIGHT_SHORTS: Aligned<[[u8; 16]; 256]> = orders(2, 2);
static FOUR_INTS: Aligned<[[u8; 16]; 16]> = orders(4, 4);
static TWO_LONGS: Aligned<[[u8; 16]; 4]> = orders(8, 8);

/// For each choice of lanes, the indices for a shuffle that puts the chosen lanes first and the
/// others last, in reverse. A lane is `width` bytes wide, and takes this many `units` of the
/// shuffle.
const fn orders<const BYTES: usize, const CHOICES: usize>(
    width: usize,
    units: usize,
) -> Aligned<[[u8; BYTES]; CHOICES]> {
    let mut orders = [[0; BYTES]; CHOICES];
    let mut index = 0;
    while index < CHOICES * BYTES {
        let (chosen, lane, byte) = (index / BYTES, index % BYTES / width, index % width);
        let earlier = (chosen % (1 << lane)).count_ones() as usize;
        let is_chosen = chosen >> lane & 1 == 1;
        let place = if is_chosen { earlier } else { BYTES / width - 1 - (lane - earlier) };
        if byte < units {
            orders[chosen][place * width + byte * (width / units)] = (lane * units + byte) as u8;
        }
        index += 1;
    }
    Aligned(orders)
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};

    use fearless_simd::{Avx2, prelude::*, u8x32};

    use super::{Aligned, orders};

    static EIGHT_INTS: Aligned<[[u8; 32]; 256]> = orders(4, 1);
    static FOUR_LONGS: Aligned<[[u8; 32]; 16]> = orders(8, 2);

    #[inline(always)]
    pub fn chosen_first<S: Simd, V: SimdInt<S>>(avx2: Avx2, vector: V, chosen: usize) -> V {
        let bytes = u8x32::from_slice(avx2, vector.to_bytes().as_slice());
        let order = if V::LEN == 8 { EIGHT_INTS.0[chosen] } else { FOUR_LONGS.0[chosen] };
        let order = u8x32::simd_from(avx2, order);
        let sorted = u8x32::simd_from(avx2, permute(avx2, bytes.into(), order.into()));
        V::from_bytes(V::ByteVector::from_slice(vector.token(), sorted.as_slice()))
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute(avx2: Avx2, vector: __m256i, order: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(vector, order)
        }
    );
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::queens::simd_levels;

    /// Every choice, or for 32 lanes a spread of them.
    fn choices(lanes: usize) -> impl Iterator<Item = u64> {
        (0..1 << lanes).step_by(if lanes > 16 { 65_537 } else { 1 })
    }

    fn assert_packs<S: Simd, V: SimdInt<S, Element: Pod>>(simd: S) {
        let vector = V::from_bytes(V::ByteVector::from_fn(simd, |byte| byte as u8 + 1));
        for chosen in choices(V::LEN) {
            let (mut out, len) = (vector.as_slice().to_vec(), chosen.count_ones() as usize);
            pack(vector, chosen, &mut out);
            let portable = vector.compress(V::Mask::from_bitmask(simd, chosen));
            assert_eq!(out[..len], portable.as_slice()[..len], "{chosen:b} of {vector:?}");
        }
    }

    fn assert_every_shape_packs<S: Simd>(simd: S) {
        assert_packs::<S, S::u16s>(simd);
        assert_packs::<S, S::u32s>(simd);
        assert_packs::<S, S::u64s>(simd);
        let lanes = S::u32s::LEN;
        let vector = S::u32s::from_fn(simd, |lane| lane as u32);
        for chosen in choices(lanes) {
            let (mut front, mut back) = (vec![0; lanes], vec![0; lanes]);
            pack_both_ends::<S>(vector, chosen, [&mut front, &mut back]);
            let (first, others): (Vec<_>, Vec<_>) =
                (0..lanes as u32).partition(|lane| chosen >> lane & 1 == 1);
            back.reverse();
            assert!(front.starts_with(&first) && back.starts_with(&others), "{chosen:b}");
        }
    }

    #[test]
    fn every_level_agrees_with_the_portable_form() {
        for (_, level) in simd_levels() {
            dispatch!(level, simd => assert_every_shape_packs(simd));
        }
    }
}
