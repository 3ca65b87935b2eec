//! The functions of [`Real`] for a fixed-point scalar, each as exact as its step needs.

use num_traits::Signed;

use super::taylor::Terms;
use super::trigonometry::{Wave, angle_of_steps, wave_of_steps};
use super::{Bounded, InSoft, Soft, Steps, Word, root};
use crate::Real;
use crate::math::saturated;
use crate::scalar::Precision;

#[inline(always)]
fn terms<T: Steps>() -> Terms {
    const { Terms::for_fraction(T::FRACTION) }
}

/// A count of steps that is known to fit.
#[inline(always)]
fn scalar<T: Steps>(steps: T::Word) -> T {
    T::wrapping_from_steps(steps.low_64() as i64)
}

/// The nearest value in range, with ties to even, or zero for NaN. For a constant it folds away.
#[inline(always)]
pub(crate) fn nearest_to_float<T: Steps>(value: f64) -> T {
    let exact = Soft::<T::Word>::from_float(value);
    let limit = T::Word::ONE << (T::WIDTH - 1);
    let size = if exact.exponent() + (T::FRACTION as i32) < T::WIDTH as i32 {
        let halves = exact.truncated(T::FRACTION + 1);
        let spare = (T::Word::BITS as i32 - 2 - T::FRACTION as i32 - exact.exponent()) as u32;
        let is_exact = spare < T::Word::BITS && halves << spare == exact.mantissa();
        let is_even_tie = is_exact && halves.low_64() & 3 == 1;
        (halves + (!is_even_tie).into()) >> 1
    } else if value.to_bits() << 1 > f64::INFINITY.to_bits() << 1 {
        T::Word::ZERO
    } else {
        limit
    };
    let negative = value.is_sign_negative();
    scalar(size.min(limit - (!negative).into()).negated_if(negative))
}

/// The product, rounded toward zero, if it fits.
#[inline(always)]
pub(crate) fn product_toward_zero<T: Steps>(a: T, b: T) -> Option<T> {
    // Shifting rounds down, so a negative product first gains all but a unit of a step.
    let product = a.times::<T::Word>(b);
    let below_step = (T::Word::ONE << T::FRACTION) - T::Word::ONE;
    let gain = below_step & T::Word::mask(product.is_negative());
    T::from_word(product.wrapping_add(gain).signed_shr(T::FRACTION))
}

/// The nearest step to the root, or zero for a negative value.
#[inline]
pub(crate) fn square_root<T: Steps>(value: T) -> T {
    scalar(root::nearest_root(T::Word::from_signed(value.to_steps().max(0)) << T::FRACTION))
}

pub(crate) fn wave<T: Steps>(wave: Wave, angle: T) -> T {
    scalar(wave_of_steps(wave, angle.to_word(), T::FRACTION, terms::<T>()).to_steps(T::FRACTION))
}

pub(crate) fn tangent<T: Steps>(angle: T) -> T {
    let (p, one) = (InSoft::NEW, Soft::ONE);
    let tangent = p.widen(angle).tan();
    // Reducing the angle errs in proportion to it, and the tangent's slope is `1 + tan²`.
    let error = Soft::EPS * (one + p.widen(angle).abs()) * (one + tangent * tangent);
    if p.suffices(error) {
        saturated(p, tangent)
    } else {
        saturated(p.careful(), p.careful().widen(angle).tan())
    }
}

/// The angle of the point `(x, y)`.
pub(crate) fn angle_of<T: Steps>(x: T, y: T) -> T {
    scalar(angle_of_steps(x.to_word(), y.to_word(), terms::<T>()).to_steps(T::FRACTION))
}

/// The angle that has this cosine. One beyond ±1 counts as ±1.
pub(crate) fn angle_of_cosine<T: Steps>(cosine: T) -> T {
    let steps = cosine.to_steps().clamp(-1 << T::FRACTION, 1 << T::FRACTION);
    scalar(arccosine(Word::from_signed(steps), T::FRACTION, terms::<T>()))
}

/// The angle that has this cosine, both in steps of `2^-fraction`. The square of the sine is exact,
/// so its root keeps its digits.
#[inline(always)]
pub(super) fn arccosine<M: Word>(cosine: M, fraction: u32, terms: Terms) -> M {
    let square = (M::ONE << (2 * fraction)) - cosine.half_product(cosine);
    let spare = Bounded::<M>::FRACTION - fraction;
    let sine = Bounded(square << (spare - fraction)).square_root().0;
    angle_of_steps(cosine << spare, sine, terms).to_steps(fraction)
}
