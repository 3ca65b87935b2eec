//! Lengths and directions in fixed point, from the exact sum of the squares of the step counts.

use crate::fixed::root::{nearest_root, raised_by_fours};
use crate::fixed::{Steps, Word};

/// The sum's overflows, and its low word.
#[inline(always)]
fn sum_of_squares<T: Steps>(components: &[T]) -> (u32, T::Word) {
    // Three squares always fit, so for most vectors the compiler drops the count.
    let can_overflow = components.len() > 3;
    let (mut carries, mut sum) = (0, T::Word::ZERO);
    for &component in components {
        let (next, carry) = sum.overflowing_add(component.times(component));
        (carries, sum) = (carries + u32::from(carry & can_overflow), next);
    }
    (carries, sum)
}

/// The nearest step to the length, if that fits.
#[inline(always)]
pub(super) fn length<T: Steps>(components: &[T]) -> Option<T> {
    let (carries, sum) = sum_of_squares(components);
    if carries == 0 { T::from_word(nearest_root(sum)) } else { None }
}

/// The unit vector with `fraction` bits after the point, within 0.501 of a step, unless it is zero.
#[inline(always)]
pub(super) fn direction<T: Steps, const N: usize>(
    vector: &[T; N],
    fraction: u32,
) -> Option<[T; N]> {
    let (bits, (carries, sum)) = (T::Word::BITS, sum_of_squares(vector));
    // `square / 2^bits` is the sum of the squares of `(steps << lift) / 2^bits`.
    let (square, lift) = if carries != 0 {
        let fours = (u32::BITS - carries.leading_zeros()).div_ceil(2);
        let above = T::Word::from(u64::from(carries)) << (bits - 2 * fours);
        (above | sum >> (2 * fours), bits / 2 - fours)
    } else if sum != T::Word::ZERO {
        let (square, fours) = raised_by_fours(sum);
        (square, bits / 2 + fours)
    } else {
        return None;
    };
    let reciprocal = square.reciprocal_root();
    // The reciprocal is a little low. Adding a little more than half a step lets ties round upwards.
    let dropped = bits - 1 - fraction;
    let half = (T::Word::ONE << (dropped - 1)) + (T::Word::TOP >> (bits / 2 + 9));
    let mut unit = *vector;
    for component in &mut unit {
        let steps = component.to_word::<T::Word>();
        let size = (reciprocal.high_product(steps.magnitude() << lift) + half) >> dropped;
        *component = T::wrapping_from_steps(size.negated_if(steps.is_negative()).low_64() as i64);
    }
    Some(unit)
}

#[cfg(test)]
mod tests {
    use fixed::types::{I16F0, I32F0, I64F0};

    use super::*;
    use crate::Vector;
    use crate::fixed::Wide;
    use crate::fixed::samples::{Samples, assert_nearest, fractions, widened};

    fn check<T: Steps, const N: usize>(vector: [T; N], fraction: u32) {
        let wide = Vector::from(vector).map(|x| widened::<Wide>(x.to_steps(), 0));
        match length(&vector) {
            Some(length) => assert_nearest(length.to_steps(), 0, wide.length(), &vector),
            None => assert!(wide.length() > widened(T::largest().to_steps(), 0), "{vector:?}"),
        }
        let (unit, truth) = (direction(&vector, fraction), wide.normalize());
        assert_eq!(unit.is_some(), truth.is_ok());
        for (unit, truth) in unit.iter().zip(truth) {
            (0..N).for_each(|i| assert_nearest(unit[i].to_steps(), fraction, truth[i], &vector));
        }
    }

    fn agree_with_the_careful_path<T: Steps>() {
        let mut samples = Samples::new();
        for fraction in fractions(T::WIDTH) {
            for _ in 0..samples.count(30) {
                check::<T, 3>(core::array::from_fn(|_| samples.scalar()), fraction);
                // The sum of so many squares can overflow its word.
                let (common, other) = (samples.scalar(), samples.scalar());
                check::<T, 9>(
                    core::array::from_fn(|i| if i > 0 { common } else { other }),
                    fraction,
                );
            }
        }
    }

    #[test]
    fn lengths_and_directions_agree_with_the_careful_path_at_every_fraction() {
        agree_with_the_careful_path::<I16F0>();
        agree_with_the_careful_path::<I32F0>();
        agree_with_the_careful_path::<I64F0>();
    }

    #[test]
    fn a_tie_does_not_round_a_direction_to_zero() {
        let ones = [1, -1, 1, 1].map(I32F0::from_bits);
        assert_eq!(direction(&ones, 0), Some(ones));
    }
}
