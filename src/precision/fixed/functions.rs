//! The functions of [`Real`] for a fixed-point scalar, each as exact as its step needs.

use num_traits::Signed;

use super::trigonometry::{self, Terms};
use super::{InSoft, InWide, Soft, Steps, Word, root};
use crate::Real;
use crate::precision::Precision;

#[inline(always)]
fn terms<T: Steps>() -> Terms {
    const { Terms::for_fraction(T::FRACTION) }
}

/// The nearest step to the root, or zero for a negative value.
#[inline]
pub(crate) fn square_root<T: Steps>(value: T) -> T {
    let square = T::Word::from_signed(value.to_steps().max(0)) << T::FRACTION;
    T::wrapping_from_steps(root::nearest_root(square).low_64() as i64)
}

/// The sine of `angle` plus some quarter turns.
pub(crate) fn sine<T: Steps>(angle: T, quarter_turns: u32) -> T {
    let p = InSoft::NEW;
    p.saturate(trigonometry::sine(p.widen(angle), quarter_turns, terms::<T>()))
}

pub(crate) fn tangent<T: Steps>(angle: T) -> T {
    let (p, one) = (InSoft::NEW, Soft::ONE);
    let tangent = p.widen(angle).tan();
    // Reducing the angle errs in proportion to it, and the tangent's slope is `1 + tan²`.
    let error = Soft::EPS * (one + p.widen(angle).abs()) * (one + tangent * tangent);
    if p.suffices(error) {
        p.saturate(tangent)
    } else {
        InWide::NEW.saturate(InWide::NEW.widen(angle).tan())
    }
}

/// The angle of the point `(x, y)`.
pub(crate) fn angle_of<T: Steps>(x: T, y: T) -> T {
    let p = InSoft::NEW;
    p.saturate(trigonometry::angle_of(p.widen(x), p.widen(y), terms::<T>()))
}

/// The angle that has this cosine, which must lie in `-1..=1`.
pub(crate) fn angle_of_cosine<T: Steps>(cosine: T) -> T {
    let p = InSoft::NEW;
    p.saturate(trigonometry::angle_of_cosine(p.widen(cosine), terms::<T>()))
}
