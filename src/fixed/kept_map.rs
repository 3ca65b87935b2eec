//! Making a [`KeptMap`], and applying it.

use super::word::WHOLE_BITS;
use super::{Soft, Steps, Word};
use crate::scalar::kept_map::{KeptMap, KeptRow};
use crate::scalar::largest_magnitude;
use crate::scalar::scaling::exponent;
use crate::scalar::tolerance::GUARD_BITS;

/// The bits of a digit besides its sign. Four products with a scalar then leave a word two to spare.
const fn digit_bits<M: Word>() -> u32 {
    M::BITS / 2 - 3
}

impl KeptMap {
    /// The map with these finite rows, for scalars with `fraction` bits after the point. The last row
    /// is exact only if it holds scalars.
    pub(super) fn new<T: Steps>(
        rows: [[Soft<T::Word>; 4]; 4],
        divides: bool,
        fraction: u32,
    ) -> Self {
        Self { rows: rows.map(|row| KeptRow::new::<T>(row, fraction as i32)), divides }
    }

    /// The nearest steps to the image of a point, with each component times its positive factor.
    /// `None` if the last row is not positive, a result does not fit, or its digits have cancelled.
    #[inline(always)]
    pub(super) fn apply<T: Steps>(&self, point: [T; 3], factors: [T; 3]) -> Option<[T; 3]> {
        let (w, exponent) = self.rows[3].at(point);
        if w.is_negative() || w == Word::ZERO {
            return None;
        }
        let over_w =
            if self.divides { Soft::ONE / Soft::from_signed(w, exponent) } else { Soft::ONE };
        Some([
            self.rows[0].times(point, factors[0], over_w)?,
            self.rows[1].times(point, factors[1], over_w)?,
            self.rows[2].times(point, factors[2], over_w)?,
        ])
    }
}

impl KeptRow {
    fn new<T: Steps>([a, b, c, d]: [Soft<T::Word>; 4], fraction: i32) -> Self {
        let bits = digit_bits::<T::Word>();
        let top = |values: &[Soft<T::Word>]| exponent(largest_magnitude(values));
        let gap = top(&[d]).zip(top(&[a, b, c])).map_or(0, |(own, others)| own - others);
        let unit = (gap + fraction).clamp(0, T::WIDTH as i32 - 2);
        let row = [a, b, c, d.scaled(fraction - unit)];
        let exponent = top(&row).unwrap_or(0) + 1 - 2 * bits as i32;
        let whole = row.map(|x| x.scaled(-exponent).rounded(0).unwrap_or(Word::ZERO));
        Self {
            high: whole.map(|word| word.signed_shr(bits).low_64() as i64),
            low: whole.map(|word| (word.low_64() & !(!0 << bits)) as i64),
            unit: 1 << unit,
            exponent: exponent - fraction,
        }
    }

    /// Its value at a point, as a signed word and the power of two that this counts.
    #[inline(always)]
    fn at<T: Steps>(&self, [x, y, z]: [T; 3]) -> (T::Word, i32) {
        let steps = [x.to_word(), y.to_word(), z.to_word(), Word::from_signed(self.unit)];
        let sum = |digits: &[i64; 4]| {
            let term = |k: usize| T::Word::from_signed(digits[k]).half_product(steps[k]);
            term(0).wrapping_add(term(1)).wrapping_add(term(2).wrapping_add(term(3)))
        };
        let (high, low, bits) = (sum(&self.high), sum(&self.low), digit_bits::<T::Word>());
        // The total drops only as many of the low sum's bits as the word lacks room for.
        let size = high ^ high.signed_shr(T::Word::BITS - 1);
        let kept = (size | T::Word::TOP >> (bits + 2)).leading_zeros() - 2;
        (
            (high << kept).wrapping_add(low.signed_shr(bits - kept)),
            self.exponent + (bits - kept) as i32,
        )
    }

    /// The nearest step to its value at a point, times two positive factors.
    #[inline(always)]
    fn times<T: Steps>(&self, point: [T; 3], factor: T, other: Soft<T::Word>) -> Option<T> {
        let ((value, exponent), steps) = (self.at(point), factor.to_word::<T::Word>());
        let spare = (steps | Word::ONE).leading_zeros();
        // Read as a bounded value, this is between 1/4 and 1.
        let both = (steps << spare).high_product(other.mantissa()) >> WHOLE_BITS;
        let top = other.exponent() + 1 + (T::Word::BITS - spare) as i32;
        // A bounded product is within 2^7 units. Each coefficient is within half of its own unit.
        let sizes = point.iter().fold(self.unit as u64, |all, x| all | x.to_steps().unsigned_abs());
        let noise = (exponent + 7).max(self.exponent + 65 - Word::leading_zeros(sizes) as i32);
        if noise + top + GUARD_BITS as i32 >= 0 {
            return None;
        }
        let guard = (-exponent - top) as u32;
        let product = value.bounded_product(both);
        if guard >= T::Word::BITS {
            Some(T::zero())
        } else {
            T::from_word((product.signed_shr(guard - 1).wrapping_add(Word::ONE)).signed_shr(1))
        }
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use fixed::types::{I16F0, I32F0, I64F0};

    use super::super::samples::{Samples, assert_nearest, fractions, widened};
    use super::super::{Holder, Wide};
    use super::*;
    use crate::kernels::vectors::dot;

    /// Whether the map gives a result, which must then be the nearest steps.
    fn check<T: Steps>(samples: &mut Samples, fraction: u32) -> bool {
        let last: [T; 4] = from_fn(|_| samples.scalar());
        let mut rows: [[Soft<T::Word>; 4]; 4] = [(); 4].map(|()| {
            let scale = -(T::Word::BITS as i32) - samples.below(T::WIDTH) as i32;
            from_fn(|_| Soft::from_signed(samples.pattern(), scale + samples.below(8) as i32))
        });
        rows[3] = last.map(|x| widened(x.to_steps(), fraction));
        let (point, divides) = (from_fn(|_| samples.scalar::<T>()), samples.below(2) == 0);
        let factors = from_fn(|_| T::wrapping_from_steps(samples.steps(T::WIDTH).max(1)));
        let ours = KeptMap::new::<T>(rows, divides, fraction).apply(point, factors);

        let wide = |x: T| widened::<Wide>(x.to_steps(), fraction);
        let place = [wide(point[0]), wide(point[1]), wide(point[2]), Wide::ONE];
        let image = rows.map(|row| dot(&row.map(Holder::to_soft_of), &place));
        let Some(ours) = ours else { return false };
        assert!(image[3] > Wide::ZERO);
        for i in 0..3 {
            let truth = image[i] * wide(factors[i]) / if divides { image[3] } else { Wide::ONE };
            assert_nearest(ours[i].to_steps(), fraction, truth, &(rows, point, factors));
        }
        true
    }

    fn agrees_with_the_careful_path<T: Steps>() {
        let mut samples = Samples::new();
        for fraction in fractions(T::WIDTH) {
            let count = samples.count(60);
            let given = (0..count).filter(|_| check::<T>(&mut samples, fraction)).count();
            assert!(given as u64 > count / 8, "only {given} results at fraction {fraction}");
        }
    }

    #[test]
    fn a_kept_map_agrees_with_the_careful_path_at_every_fraction() {
        agrees_with_the_careful_path::<I16F0>();
        agrees_with_the_careful_path::<I32F0>();
        agrees_with_the_careful_path::<I64F0>();
    }
}
