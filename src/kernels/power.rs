//! Whole powers of a square matrix.

use super::{Kernels, of};
use crate::Scalar;
#[cfg(feature = "fixed")]
use {
    super::vectors::map,
    crate::precision::fixed::{Bounded, Holder, InWide, Steps, Word},
    crate::precision::tolerance::GUARD_BITS,
    core::ops::Add,
};

/// A positive power of a matrix given as columns. It reads the exponent from its top bit down, so
/// that every matrix on the way is a lower power and none can overflow needlessly.
#[inline]
pub(super) fn by_squaring<T: Scalar, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
) -> [[T; N]; N] {
    let mut power = *base;
    for bit in (0..exponent.ilog2()).rev() {
        power = of::<T>().multiply_columns(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = of::<T>().multiply_columns(&power, base);
        }
    }
    power
}

/// The same in the careful working type, which has room for an error that grows with the exponent.
#[cfg(feature = "fixed")]
#[inline]
pub(super) fn rounded_once<T: Steps, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
) -> [[T; N]; N] {
    use crate::precision::Precision;
    #[inline(never)]
    fn carefully<T: Steps, const N: usize>(base: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        InWide::NEW.round_all(&by_squaring(&InWide::NEW.widen_all(base), exponent))
    }
    bounded(base, exponent, T::FRACTION).unwrap_or_else(|| carefully(base, exponent))
}

/// The power in the bounded type, if that leaves digits enough and the result fits.
///
/// The matrix is first halved until its norm is at most one. Then no power leaves the range, and the
/// errors of the products only add up.
#[cfg(feature = "fixed")]
#[inline(always)]
fn bounded<T: Steps, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
    fraction: u32,
) -> Option<[[T; N]; N]> {
    let size = |entry: &T| entry.to_word::<T::Word>().magnitude();
    let sums = base.iter().map(|column| column.iter().map(size).fold(T::Word::ZERO, Add::add));
    let norm = sums.fold(T::Word::ONE << fraction, Ord::max);
    let halvings = T::Word::BITS - (norm - Word::ONE).leading_zeros() - fraction;
    // Each of the `N²` terms in a column of a product is within `2^7·N` units.
    let noise = 8 + 3 * N.next_power_of_two().ilog2() + exponent.ilog2() + 1;
    let of_power = halvings.checked_mul(exponent)?.checked_add(fraction)?;
    if of_power > Bounded::<T::Word>::FRACTION.checked_sub(noise + GUARD_BITS)? {
        return None;
    }
    let small =
        map(base, |entry| Bounded::from_steps(entry.to_word::<T::Word>(), fraction + halvings));
    let (power, mut result) = (by_squaring(&small, exponent), *base);
    for (to, from) in result.as_flattened_mut().iter_mut().zip(power.as_flattened()) {
        *to = T::from_word(from.nearest_steps(of_power)?)?;
    }
    Some(result)
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use core::array::from_fn;

    use fixed::types::{I16F0, I32F0, I64F0};

    use super::*;
    use crate::precision::fixed::Wide;
    use crate::precision::fixed::samples::{Samples, assert_nearest, fractions, widened};

    fn agrees_with_the_careful_path<T: Steps>() {
        let (mut samples, mut given) = (Samples::new(), 0);
        for fraction in fractions(T::WIDTH) {
            for _ in 0..samples.count(6) {
                let width = (fraction + 1 + samples.below(8)).min(T::WIDTH);
                let base: [[T; 3]; 3] =
                    from_fn(|_| from_fn(|_| T::wrapping_from_steps(samples.steps(width))));
                let exponent = 1 + samples.below(9);
                let Some(ours) = bounded(&base, exponent, fraction) else { continue };
                let truth =
                    by_squaring(&map(&base, |x| widened::<Wide>(x.to_steps(), fraction)), exponent);
                for (ours, &truth) in ours.as_flattened().iter().zip(truth.as_flattened()) {
                    assert_nearest(ours.to_steps(), fraction, truth, &(base, exponent));
                }
                given += 1;
            }
        }
        assert!(given > T::WIDTH / 2);
    }

    #[test]
    fn a_bounded_power_agrees_with_the_careful_path_at_every_fraction() {
        agrees_with_the_careful_path::<I16F0>();
        agrees_with_the_careful_path::<I32F0>();
        agrees_with_the_careful_path::<I64F0>();
    }
}
