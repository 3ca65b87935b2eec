//! Whole powers of a square matrix, and of a fixed-point scalar.

#[cfg(feature = "fixed")]
use super::arrays::from_fn;
#[cfg(feature = "fixed")]
use super::vectors::map;
use super::{Kernels, of};
use crate::Scalar;
#[cfg(feature = "fixed")]
use crate::fixed::InWide;
#[cfg(feature = "fixed")]
use crate::fixed::Steps;
#[cfg(feature = "fixed")]
use crate::fixed::Word;
#[cfg(feature = "fixed")]
use crate::scalar::tolerance::GUARD_BITS;

/// A positive power of a matrix given as columns.
#[inline]
pub(crate) fn by_squaring<T: Scalar, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
) -> [[T; N]; N] {
    raised(base, exponent, |a, b| of::<T>().multiply_columns(a, b))
}

/// Reads the exponent from its top bit down, so that every product on the way is a lower power and
/// none can overflow needlessly.
#[inline(always)]
fn raised<M: Copy>(base: &M, exponent: u32, times: impl Fn(&M, &M) -> M) -> M {
    let mut power = *base;
    for bit in (0..exponent.ilog2()).rev() {
        power = times(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = times(&power, base);
        }
    }
    power
}

/// [`by_squaring`] for fixed point. The error grows with the exponent, so a high power takes the
/// careful working type.
#[cfg(feature = "fixed")]
#[inline]
pub(crate) fn rounded_once<T: Steps, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
) -> [[T; N]; N] {
    use crate::scalar::Precision;
    #[inline(never)]
    fn carefully<T: Steps, const N: usize>(base: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        InWide::NEW.round_all(&by_squaring(&InWide::NEW.widen_all(base), exponent))
    }
    in_finest_format(base, exponent, T::FRACTION).unwrap_or_else(|| carefully(base, exponent))
}

/// The most bits after the point with which 64 bits hold the number one.
#[cfg(feature = "fixed")]
const FINEST_FRACTION: u32 = 62;

/// The power in the finest 64-bit format, if that leaves digits enough and the result fits.
///
/// The matrix is first halved until its norm is at most one. Then no power leaves the range, and the
/// errors of the products only add up.
#[cfg(feature = "fixed")]
#[inline(always)]
fn in_finest_format<T: Steps, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
    fraction: u32,
) -> Option<[[T; N]; N]> {
    let add = |sum: u64, entry: &T| sum.saturating_add(entry.to_steps().unsigned_abs());
    let norm = base.iter().map(|column| column.iter().fold(0, add)).fold(1 << fraction, u64::max);
    let halvings = u64::BITS - (norm - 1).leading_zeros() - fraction;
    // A product moves each of the `N` entries of a column by up to a unit.
    let noise = N.next_power_of_two().ilog2() + exponent.ilog2() + 1;
    let used = halvings.checked_mul(exponent)?.checked_add(fraction)?;
    let spare = FINEST_FRACTION.checked_sub(used).filter(|&spare| spare >= noise + GUARD_BITS)?;
    let lift = FINEST_FRACTION - fraction - halvings;
    let lifted = from_fn(|j| from_fn(|i| base[j][i].to_steps() << lift));
    let power = raised(&lifted, exponent, finest_product::<N>);
    let steps = |entry: i64| u64::from_signed(entry).rounded_shr(spare);
    // No entry of a power is larger than that power of the norm.
    let fits = used + 1 < T::WIDTH
        || power.as_flattened().iter().all(|&entry| T::from_word(steps(entry)).is_some());
    fits.then(|| map(&power, |entry| T::wrapping_from_steps(steps(entry) as i64)))
}

/// The product in the finest format, rounded down. It tests nothing, so no norm may be above one.
#[cfg(feature = "fixed")]
#[inline(always)]
fn finest_product<const N: usize>(a: &[[i64; N]; N], b: &[[i64; N]; N]) -> [[i64; N]; N] {
    let mut product = [[0; N]; N];
    for j in 0..N {
        product[j] = from_fn(|i| {
            let term =
                |k: usize| u128::from_signed(a[k][i]).half_product(Word::from_signed(b[j][k]));
            ((0..N).map(term).fold(0, u128::wrapping_add) >> FINEST_FRACTION) as i64
        });
    }
    product
}

/// The nearest step to a positive power, if that fits and its exact count of steps fits 128 bits.
#[cfg(feature = "fixed")]
#[inline(always)]
pub(crate) fn of_scalar<T: Steps>(base: T, exponent: u32, fraction: u32) -> Option<T> {
    if !(1..=u128::BITS / T::WIDTH).contains(&exponent) {
        return None;
    }
    let steps = base.to_word::<u128>();
    let power = (1..exponent).fold(steps, |power, _| power.wrapping_mul(steps));
    T::from_word(power.rounded_shr(fraction * (exponent - 1)))
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use core::array::from_fn;

    use fixed::types::{I16F0, I32F0, I64F0};

    use super::*;
    use crate::fixed::Wide;
    use crate::fixed::samples::{Samples, assert_nearest, fractions, widened};

    fn agrees_with_the_careful_path<T: Steps>() {
        let (mut samples, mut given) = (Samples::new(), 0);
        for fraction in fractions(T::WIDTH) {
            for _ in 0..samples.count(6) {
                let width = (fraction + 1 + samples.below(8)).min(T::WIDTH);
                let base: [[T; 3]; 3] =
                    from_fn(|_| from_fn(|_| T::wrapping_from_steps(samples.steps(width))));
                let exponent = 1 + samples.below(9);
                let Some(ours) = in_finest_format(&base, exponent, fraction) else { continue };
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
    fn a_quick_power_agrees_with_the_careful_path_at_every_fraction() {
        agrees_with_the_careful_path::<I16F0>();
        agrees_with_the_careful_path::<I32F0>();
        agrees_with_the_careful_path::<I64F0>();
    }

    fn of_a_scalar_agrees<T: Steps>() {
        let (mut samples, mut given) = (Samples::new(), 0);
        for fraction in fractions(T::WIDTH) {
            for _ in 0..samples.count(20) {
                let (base, exponent) = (samples.scalar::<T>(), 1 + samples.below(128 / T::WIDTH));
                let [[truth]] =
                    by_squaring(&[[widened::<Wide>(base.to_steps(), fraction)]], exponent);
                let ours = of_scalar(base, exponent, fraction);
                match ours {
                    Some(ours) => {
                        assert_nearest(ours.to_steps(), fraction, truth, &(base, exponent))
                    }
                    None => assert!(truth.magnitude() > widened(T::largest().to_steps(), fraction)),
                }
                given += u32::from(ours.is_some());
            }
        }
        assert!(given > T::WIDTH);
    }

    #[test]
    fn the_power_of_a_scalar_agrees_with_the_careful_path_at_every_fraction() {
        of_a_scalar_agrees::<I16F0>();
        of_a_scalar_agrees::<I32F0>();
        of_a_scalar_agrees::<I64F0>();
    }

    #[test]
    fn a_quick_power_stops_at_the_end_of_the_range() {
        let power = |base, exponent| in_finest_format(&[[I16F0::from_num(base)]], exponent, 0);
        assert_eq!(power(2, 14), Some([[I16F0::from_num(16384)]]));
        assert_eq!([power(2, 15), power(-2, 15)], [None, Some([[I16F0::MIN]])]);
    }
}
