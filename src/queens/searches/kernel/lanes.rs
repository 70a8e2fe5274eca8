//! The integer widths that the kernel is compiled for.

use fearless_simd::{Simd, SimdInt, SimdIntElement};

/// An integer that holds one bit for each column. The narrower, the more fit in a vector.
pub trait Lane: SimdIntElement + bytemuck::Pod + Into<u64> {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The bits of a column number.
    const DIGIT_BITS: usize = (8 * size_of::<Self>()).ilog2() as usize;
    /// The column numbers in one word of a trail.
    const DIGITS_PER_WORD: usize = if size_of::<Self>() == 2 { 4 } else { 32 / Self::DIGIT_BITS };

    fn truncate(bits: u64) -> Self;
}

macro_rules! lanes {
    ($($int:ty => $vector:ident),*) => {$(
        impl Lane for $int {
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

lanes!(u16 => u16s, u32 => u32s, u64 => u64s);

/// Evaluates `$body` with `$lane` naming the narrowest [`Lane`] of at least `$span` bits.
macro_rules! with_lane {
    ($span:expr, $lane:ident => $body:expr) => {
        match $span {
            0..=16 => {
                type $lane = u16;
                $body
            }
            17..=32 => {
                type $lane = u32;
                $body
            }
            _ => {
                type $lane = u64;
                $body
            }
        }
    };
}

pub(super) use with_lane;
