//! Scaling by powers of two, which is exact, to keep floats away from the ends of their range.

use core::array;

use super::Work;
use crate::Error;
use crate::scalar::{check_finite, largest_magnitude};

/// The least positive value that has all its digits.
#[inline(always)]
pub(crate) fn least_normal<W: Work>() -> W {
    W::least_safe_square() * W::eps()
}

/// The binary exponent of the largest finite value.
pub(crate) fn top_exponent<W: Work>() -> i32 {
    W::binary_exponent(W::largest())
}

/// The binary exponent of a finite value, unless it is zero.
pub(crate) fn exponent<W: Work>(value: W) -> Option<i32> {
    (value.abs() > W::zero()).then(|| W::binary_exponent(value))
}

/// The power of two that gives the largest of some finite values the exponent `target`.
pub(crate) fn shift_to<W: Work>(target: i32, values: &[W]) -> i32 {
    exponent(largest_magnitude(values)).map_or(0, |largest| target - largest)
}

/// Each value times `2^shift`.
#[inline]
pub(crate) fn shifted<W: Work, const N: usize>(values: &[W; N], shift: i32) -> [W; N] {
    if shift == 0 { *values } else { values.map(|value| W::times_power_of_two(value, shift)) }
}

/// Entry `(i, j)` of a system is to be multiplied by `2^(rows[i] + columns[j])`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaling<const N: usize> {
    pub(crate) rows: [i32; N],
    pub(crate) columns: [i32; N],
}

impl<const N: usize> Scaling<N> {
    pub(crate) const NONE: Self = Self { rows: [0; N], columns: [0; N] };

    /// Row `i` of the scaled matrix.
    pub(crate) fn row<W: Work>(&self, i: usize, row: &[W; N]) -> [W; N] {
        array::from_fn(|j| W::times_power_of_two(row[j], self.rows[i] + self.columns[j]))
    }

    /// Solves `Ax = b`, given a way to solve the scaled system. What overflows is infinite.
    pub(crate) fn solve<W: Work>(
        &self,
        b: &[W; N],
        solve_scaled: impl Fn(&[W; N]) -> [W; N],
    ) -> Result<[W; N], Error> {
        check_finite(b)?;
        let exponents = || (0..N).filter_map(|i| Some(exponent(b[i])? + self.rows[i]));
        let (lowest, highest) = (exponents().min().unwrap_or(0), exponents().max().unwrap_or(0));
        let attempt = |shift: i32| {
            let b = array::from_fn(|i| W::times_power_of_two(b[i], self.rows[i] + shift));
            let x = solve_scaled(&b);
            let unscaled = |j| W::times_power_of_two(x[j], self.columns[j] - shift);
            check_finite(&x).ok().map(|()| array::from_fn(unscaled))
        };
        // Centring keeps the small components. If the large ones then overflow, they come first.
        attempt(-lowest.midpoint(highest)).or_else(|| attempt(-highest)).ok_or(Error::Overflow)
    }
}
