//! An exact sum of integer products, to tell whether their sum overflows.

use super::{Number, Scalar};

/// The high and the low half of `a·b`.
#[inline]
pub(crate) const fn full_product(a: u128, b: u128) -> (u128, u128) {
    const HALF: u128 = u64::MAX as u128;
    let (a_high, a_low, b_high, b_low) = (a >> 64, a & HALF, b >> 64, b & HALF);
    let first = a_high * b_low + ((a_low * b_low) >> 64);
    let second = a_low * b_high + (first & HALF);
    (a_high * b_high + (first >> 64) + (second >> 64), a.wrapping_mul(b))
}

/// A sum of 256-bit products, as three digits of 128 bits, lowest first.
#[derive(Clone, Copy, Default)]
struct ExactSum([u128; 3]);

impl ExactSum {
    #[inline]
    fn add_product(&mut self, a: u128, b: u128) {
        let (high, low) = full_product(a, b);
        let (first, carry) = self.0[0].overflowing_add(low);
        // The high half of a product is at most 2^128 - 2, so the carry fits.
        let (second, carry) = self.0[1].overflowing_add(high + u128::from(carry));
        self.0 = [first, second, self.0[2] + u128::from(carry)];
    }

    /// `self - other`, if that lies in `0..2^128`.
    #[inline]
    fn minus(self, other: Self) -> Option<u128> {
        let difference = self.0[0].wrapping_sub(other.0[0]);
        let mut check = other;
        check.add_product(difference, 1);
        (check.0 == self.0).then_some(difference)
    }
}

/// `checked_sum_of_products` for integers.
#[inline]
pub(crate) fn checked_sum<T: Scalar>(a: &[T], b: &[T], added: usize) -> Option<T> {
    let (mut gains, mut losses) = (ExactSum::default(), ExactSum::default());
    for k in 0..a.len() {
        let (
            Number::Scaled { negative: a_negative, magnitude: a_size, .. },
            Number::Scaled { negative: b_negative, magnitude: b_size, .. },
        ) = (Number::of(a[k]), Number::of(b[k]))
        else {
            return None;
        };
        let gain = (a_negative == b_negative) == (k < added);
        if gain { &mut gains } else { &mut losses }.add_product(a_size, b_size);
    }
    let (negative, magnitude) = match gains.minus(losses) {
        Some(magnitude) => (false, magnitude),
        None => (true, losses.minus(gains)?),
    };
    Number::Scaled { negative, magnitude, fraction: 0 }.to_scalar()
}
