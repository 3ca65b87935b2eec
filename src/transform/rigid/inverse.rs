//! The inverse of a rigid motion, which takes a pose to a view.

use super::Rigid;
use crate::precision::{Precision, is_fixed, precision};
use crate::simd::Lanes;
use crate::{Error, Matrix, Real, RowMajor};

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
            let axes = self.rotation::<RowMajor>().transpose();
            let translation = Matrix::from_columns([self.translation().to_array()]);
            return (-axes)
                .checked_mul(&translation)
                .map(|_| self.inverse())
                .ok_or(Error::Overflow);
        }
        let inverse = self.inverse();
        if precision::<T>().lanes(inverse.columns[3]).is_finite() {
            Ok(inverse)
        } else {
            Err(Error::Overflow)
        }
    }
}
