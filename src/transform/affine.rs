//! 4x4 matrices as transforms of space.

use crate::scalar::kernels::batch::affine;
use crate::{Layout, Matrix4, Scalar, Vector3};

/// # Transforms of space
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The matrix that moves every point by `offset`.
    #[doc(alias("new_translation", "translate"))]
    #[inline]
    pub fn from_translation(offset: Vector3<T>) -> Self {
        let mut matrix = Self::identity();
        matrix.set_column(3, offset.extend(T::one()));
        matrix
    }

    /// Applies an affine transform to a point. The last row is not used.
    #[doc(alias = "transform_point3")]
    #[inline]
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        affine(&self.to_columns(), point.to_array(), T::one()).into()
    }
}
