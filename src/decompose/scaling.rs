//! Scaling by powers of two, which is exact, to keep floats away from the ends of their range.

use core::array;

use super::lines::check_finite;
use crate::scalar::largest_magnitude;
use crate::{Error, Real};

/// The least positive value that has all its digits.
#[inline(always)]
pub(super) fn least_normal<W: Real>() -> W {
    W::least_safe_square() * W::eps()
}

/// The binary exponent of the largest finite value.
pub(super) fn top_exponent<W: Real>() -> i32 {
    W::binary_exponent(W::largest())
}

/// The binary exponent of a finite value, unless it is zero.
pub(super) fn exponent<W: Real>(value: W) -> Option<i32> {
    (value.abs() > W::zero()).then(|| W::binary_exponent(value))
}

/// The power of two that gives the largest of some finite values the exponent `target`.
pub(super) fn shift_to<W: Real>(target: i32, values: &[W]) -> i32 {
    exponent(largest_magnitude(values)).map_or(0, |largest| target - largest)
}

/// Each value times `2^shift`.
#[inline]
pub(super) fn shifted<W: Real, const N: usize>(values: &[W; N], shift: i32) -> [W; N] {
    if shift == 0 { *values } else { values.map(|value| W::times_power_of_two(value, shift)) }
}

/// Solves `Ax = b` by `solve` as it is, unless underflow or overflow may have done harm.
#[inline(always)]
pub(super) fn solve_unscaled<W: Real, const N: usize>(
    b: &[W; N],
    solve: impl FnOnce(&[W; N]) -> [W; N],
) -> Option<[W; N]> {
    let size = |values: &[W; N]| values.iter().fold(W::zero(), |sum, value| sum + value.abs());
    let x = solve(b);
    (size(b) >= W::least_safe_square() && size(&x) <= W::largest()).then_some(x)
}

/// Entry `(i, j)` of a system is to be multiplied by `2^(rows[i] + columns[j])`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scaling<const N: usize> {
    pub(super) rows: [i32; N],
    pub(super) columns: [i32; N],
}

impl<const N: usize> Scaling<N> {
    pub(super) const NONE: Self = Self { rows: [0; N], columns: [0; N] };

    /// The scaled matrix, as rows.
    pub(super) fn apply<W: Real>(&self, a: &[[W; N]; N]) -> [[W; N]; N] {
        array::from_fn(|i| {
            array::from_fn(|j| W::times_power_of_two(a[i][j], self.rows[i] + self.columns[j]))
        })
    }

    /// Solves `Ax = b`, given a way to solve the scaled system. What overflows is infinite.
    pub(super) fn solve<W: Real>(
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
