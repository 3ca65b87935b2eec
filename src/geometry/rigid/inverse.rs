//! The inverse of a rigid motion, which takes a pose to a view.

use super::Rigid;
use crate::kernels::checked_sum_of_products;
use crate::scalar::{Lanes, in_lanes, is_fixed};
use crate::{ColumnMajor, Error, Real, Vector3};

impl<T: Real> Rigid<T> {
    /// The motion that undoes this one: the transposed rotation, and minus each axis dotted with
    /// the translation. It needs no division and cannot be singular.
    ///
    /// # Panics
    /// In fixed point, if the translation does not fit: see [`checked_inverse`](Self::checked_inverse).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0));
    /// assert_eq!(pose.inverse() * pose, Rigid::identity());
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let [a, b, c, translation] = self.columns;
        let [x, y, z, _] =
            Lanes::transposed([in_lanes(a), in_lanes(b), in_lanes(c), in_lanes([T::zero(); 4])]);
        let [tx, ty, tz, _] = in_lanes(translation).spread();
        let back = Lanes::signed_sum([x, y, z], [tx, ty, tz], 0);
        Self { columns: [x.to_array(), y.to_array(), z.to_array(), back.to_array()] }
    }

    /// Undoes [`transform_vector`](Self::transform_vector): it takes a direction of the world into
    /// the frame of this pose.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::new(Quaternion::from_xyzw(0.5, 0.5, 0.5, 0.5)?, Vector3::splat(9.0));
    /// assert_eq!(pose.transform_vector(Vector3::X), Vector3::Y);
    /// assert_eq!(pose.inverse_transform_vector(Vector3::Y), Vector3::X);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "InverseTransformDirection")]
    #[inline(always)]
    pub fn inverse_transform_vector(&self, vector: Vector3<T>) -> Vector3<T> {
        vector * self.rotation::<ColumnMajor>()
    }

    /// The [`inverse`](Self::inverse), or `None` if its translation does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let far = Rigid::new(Quaternion::from_rotation_z(0.8), Vector3::splat(f32::MAX));
    /// assert_eq!(far.checked_inverse(), None);
    /// ```
    #[inline]
    pub fn checked_inverse(&self) -> Option<Self> {
        self.try_inverse().ok()
    }

    /// [`inverse`](Self::inverse), or [`Error::Overflow`] if its translation does not fit.
    #[inline(always)]
    pub(crate) fn try_inverse(&self) -> Result<Self, Error> {
        // A float shows an overflow afterwards, but fixed point would panic.
        let translation = self.translation().to_array();
        let fits =
            |i| checked_sum_of_products(&self.column(i).to_array(), &translation, 0).is_some();
        if is_fixed::<T>() && !(fits(0) && fits(1) && fits(2)) {
            return Err(Error::Overflow);
        }
        let inverse = self.inverse();
        if inverse.translation().is_finite() { Ok(inverse) } else { Err(Error::Overflow) }
    }
}
