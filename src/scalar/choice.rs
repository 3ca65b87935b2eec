//! The choice between the quick precision of a fixed-point scalar and its careful one.
//!
//! These are macros because the two precisions have different types, and a closure cannot be generic.

/// `quick_then_careful!(p of T, work)` is the `Result` of `work`, in which `p` is the precision of `T`.
/// Where fixed point gets an error from that, it works again in the careful precision. So `work` can
/// give up with any error when it lacks the digits for the nearest step.
macro_rules! quick_then_careful {
    ($p:ident of $scalar:ty, $work:expr) => {{
        let $p = $crate::scalar::precision::<$scalar>();
        if const { <$scalar as $crate::Real>::Precision::IS_LOSSLESS } {
            $work
        } else {
            match $crate::scalar::choice::in_own_frame(|| $work) {
                Err(_) => $crate::scalar::choice::in_own_frame(|| {
                    let $p = $p.careful();
                    $work
                }),
                result => result,
            }
        }
    }};
}
pub(crate) use quick_then_careful;

/// `careful_in_fixed_point!(p of T, work)` evaluates `work`, in which `p` is the precision of a float
/// or the careful one of fixed point. It serves where no cheap test can tell that the quick one has
/// digits enough.
macro_rules! careful_in_fixed_point {
    ($p:ident of $scalar:ty, $work:expr) => {{
        let $p = $crate::scalar::precision::<$scalar>();
        if const { <$scalar as $crate::Real>::Precision::IS_LOSSLESS } {
            $work
        } else {
            let $p = $p.careful();
            $work
        }
    }};
}
pub(crate) use careful_in_fixed_point;

/// Calls `work` out of line, so that its working copies leave the stack when it returns.
#[inline(never)]
pub(crate) fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}
