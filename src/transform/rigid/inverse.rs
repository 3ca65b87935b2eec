//! The inverse of a rigid motion, which takes a pose to a view.

use super::Rigid;
use crate::kernels::checked_sum_of_products;
use crate::precision::{Precision, is_fixed, precision};
use crate::simd::Lanes;
use crate::{Error, Real, Vector3};

impl<T: Real> Rigid<T> {
    /// The motion that undoes this one: the transposed rotation, and minus each axis dotted with
    /// the translation. It needs no division and cannot be singular.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0));
    /// assert_eq!(pose.inverse() * pose, Rigid::identity());
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let (p, [a, b, c, translation]) = (precision::<T>(), self.columns);
        let [x, y, z, _] =
            Lanes::transposed([p.lanes(a), p.lanes(b), p.lanes(c), p.lanes([T::zero(); 4])]);
        let [tx, ty, tz, _] = p.lanes(translation).spread();
        let back = Lanes::negated_sum_of_products([x, y, z], [tx, ty, tz]);
        Self { columns: [x.to_array(), y.to_array(), z.to_array(), back.to_array()] }
    }

    /// [`inverse`](Self::inverse), or [`Error::Overflow`] if its translation does not fit.
    #[inline(always)]
    pub(crate) fn try_inverse(&self) -> Result<Self, Error> {
        if const { is_fixed::<T>() } {
            // A fixed-point sum wraps, so it must be checked as it is made.
            let ([x, y, z], translation) = (self.basis(), self.translation().to_array());
            let back = |axis: Vector3<T>| {
                checked_sum_of_products(&axis.to_array(), &translation, 0).ok_or(Error::Overflow)
            };
            let row = |i: usize| Vector3::new(x[i], y[i], z[i]);
            let translation = Vector3::new(back(x)?, back(y)?, back(z)?);
            return Ok(Self::from_basis([row(0), row(1), row(2)], translation));
        }
        let inverse = self.inverse();
        if precision::<T>().lanes(inverse.columns[3]).is_finite() {
            Ok(inverse)
        } else {
            Err(Error::Overflow)
        }
    }
}
