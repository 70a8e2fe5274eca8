//! The integer widths and instruction sets that the kernel is compiled for.

use fearless_simd::{Level, Simd, SimdInt, SimdIntElement};

/// An integer that holds one bit for each column. The narrower, the more fit in a vector.
pub trait Lane: SimdIntElement + bytemuck::Pod + Into<u64> {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The bits of a column number.
    const DIGIT_BITS: usize = (8 * size_of::<Self>()).ilog2() as usize;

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

/// Every instruction-set level that this CPU can run, by name, best first.
pub fn simd_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("baseline", Some(Level::baseline())),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "baseline" }, Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
