//! Finding out at run time whether the processor has AVX2, and running code compiled for it.

/// Runs `work` compiled for AVX2 where the processor has it, and otherwise as it is. The bits are
/// the same. Only what is inlined into the closure gains, so mark it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(work);
    }
    work()
}

/// Proof that the processor has AVX2.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Avx2 {
    /// Without `std` only the compiler's flags can tell.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let present = std::is_x86_feature_detected!("avx2");
        #[cfg(not(feature = "std"))]
        let present = cfg!(target_feature = "avx2");
        present.then_some(Self(()))
    }

    /// Calls `work` from a function in which the compiler may use AVX2.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { enabled(work) }
    }
}
