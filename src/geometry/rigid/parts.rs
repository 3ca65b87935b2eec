//! A rigid motion as a value: its constant, its parts, and equality.

use core::hash::{Hash, Hasher};

use num_traits::{ConstOne, ConstZero};

use super::Rigid;
use crate::{ColumnMajor, Matrix4, Real, Scalar, Vector3};

impl<T: Copy + ConstZero + ConstOne> Rigid<T> {
    /// [`identity`](Self::identity) as a constant, for scalars with num-traits' `ConstZero` and
    /// `ConstOne`.
    ///
    /// ```
    /// # use laymat::Rigid;
    /// const AT_REST: [Rigid<f32>; 4] = [Rigid::IDENTITY; 4];
    /// assert_eq!(AT_REST[0], Rigid::identity());
    /// ```
    pub const IDENTITY: Self = {
        let mut columns = Matrix4::<T, ColumnMajor>::IDENTITY.to_columns();
        columns[3][3] = T::ZERO;
        Self { columns }
    };
}

impl<T: Scalar> Rigid<T> {
    /// The same rotation, with another translation.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::from(Quaternion::from_rotation_z(0.5)).with_translation(Vector3::X);
    /// assert_eq!(pose, Rigid::new(Quaternion::from_rotation_z(0.5), Vector3::X));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn with_translation(&self, translation: Vector3<T>) -> Self {
        let ([a, b, c, _], [x, y, z]) = (self.columns, translation.to_array());
        Self { columns: [a, b, c, [x, y, z, T::zero()]] }
    }
}

impl<T: Real> Rigid<T> {
    /// Whether no entry is NaN or infinite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert!(!Rigid::from_translation(Vector3::splat(f32::INFINITY)).is_finite());
    /// ```
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.check_finite().is_ok()
    }
}

impl<T: Eq> Eq for Rigid<T> {}

impl<T: Hash> Hash for Rigid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries().hash(state);
    }
}
