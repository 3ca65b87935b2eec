//! Undoing a rigid motion: for a direction, or with a check of the range.

use super::Rigid;
use crate::{ColumnMajor, Real, Vector3};

impl<T: Real> Rigid<T> {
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
    #[must_use]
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
}
