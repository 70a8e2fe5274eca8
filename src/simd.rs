//! Compiling vector code for fewer instruction sets, to shorten the build.

/// [`fearless_simd::dispatch!`] for code whose vectors have at most 256 bits, which gains little
/// from AVX-512. A CPU that has AVX-512 runs the copy for AVX2, so no further copy is compiled.
macro_rules! dispatch_up_to_avx2 {
    ($level:expr, $simd:pat => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = {
            macro_rules! run_with {
                ($token:expr) => {
                    fearless_simd::Simd::vectorize(
                        $token,
                        #[inline(always)]
                        || {
                            let $simd = $token;
                            $work
                        },
                    )
                };
            }
            match (level.as_avx2(), level.as_sse4_2(), level.as_sse2()) {
                (Some(avx2), ..) => run_with!(avx2),
                (_, Some(sse4_2), _) => run_with!(sse4_2),
                (.., sse2) => {
                    let sse2 = sse2.expect("every x86-64 CPU has SSE2");
                    run_with!(sse2)
                }
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}

pub(crate) use dispatch_up_to_avx2;
