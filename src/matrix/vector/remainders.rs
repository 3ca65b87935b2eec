//! Remainders and whole quotients, for the cells of a grid.

use core::ops::{Rem, RemAssign};

use super::Vector;
use crate::Scalar;
use crate::math::is_nan;
use crate::matrix::operator_macros::operator;
use crate::scalar::checked;

operator!(
    impl[T: Scalar, const N: usize]
    Rem::rem(v: Vector<T, N>, w: Vector<T, N>) -> Vector<T, N> { v.zip_map(*w, T::rem) }
);
operator!(
    impl[T: Scalar, const N: usize]
    Rem::rem(v: Vector<T, N>, t: T) -> Vector<T, N> { v.map(|x| x % *t) }
);
operator!(impl[T: Scalar, const N: usize] RemAssign::rem_assign(Vector<T, N>, Vector<T, N>) by %);
operator!(impl[T: Scalar, const N: usize] RemAssign::rem_assign(Vector<T, N>, T) by %);

/// # Grids
///
/// The operators `v % w` and `v % t` keep the sign of `v`, as the scalar's `%` does. These two treat
/// both sides of zero alike. With all of them a divisor of zero panics, or in floats gives NaN.
impl<T: Scalar + PartialOrd, const N: usize> Vector<T, N> {
    /// The cell that this point is in, on a grid with cells of this size: for each component, the
    /// whole number of sizes that leaves [`rem_euclid`](Self::rem_euclid).
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(-1, 17).div_euclid(Vector2::splat(16)), Vector2::new(-1, 1));
    /// ```
    #[doc(alias = "floor_divide")]
    #[inline]
    pub fn div_euclid(&self, size: Self) -> Self {
        self.zip_map(size, |x, size| {
            let rest = x % size;
            let toward_zero = nearest_whole(checked::div(x - rest, size));
            match (rest < T::zero(), size < T::zero()) {
                (false, _) => toward_zero,
                (true, false) => checked::sub(toward_zero, T::one()),
                (true, true) => checked::add(toward_zero, T::one()),
            }
        })
    }

    /// The place of this point within its cell: each component is from zero up to the absolute value
    /// of its size. It reaches that only in floats, when a tiny negative component rounds up to it.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(-1, 17).rem_euclid(Vector2::splat(16)), Vector2::new(15, 1));
    /// ```
    #[doc(alias = "mod")]
    #[inline]
    pub fn rem_euclid(&self, size: Self) -> Self {
        self.zip_map(size, |x, size| {
            let rest = x % size;
            match (rest < T::zero(), size < T::zero()) {
                (false, _) => rest,
                (true, false) => rest + size,
                (true, true) => rest - size,
            }
        })
    }
}

/// Takes a float's rounding error off a quotient that should be whole. Infinity stays as it is.
#[inline(always)]
fn nearest_whole<T: Scalar + PartialOrd>(quotient: T) -> T {
    let (one, fraction) = (T::one(), quotient % T::one());
    match fraction + fraction {
        twice if is_nan(twice) => quotient,
        twice if twice > one => quotient - fraction + one,
        twice if twice + one < T::zero() => quotient - fraction - one,
        _ => quotient - fraction,
    }
}
