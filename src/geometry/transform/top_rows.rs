//! The top three rows of an affine matrix, which are all that it needs: `[A | t]`.

use crate::{Layout, Matrix, Matrix4, Scalar, Vector3};

/// # Transforms of space in three rows
impl<T: Scalar, L: Layout> Matrix<T, 3, 4, L> {
    /// `A·point + t`: the same as under a last row of `(0, 0, 0, 1)`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[2, 0, 0, 10], [0, 2, 0, 20], [0, 0, 2, 30]]);
    /// assert_eq!(m.transform_point(Vector3::new(1, 2, 3)), Vector3::new(12, 24, 36));
    /// ```
    #[doc(alias = "transform_point3")]
    #[inline(always)]
    #[must_use]
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        self * point.extend(T::one())
    }

    /// `A·vector`, for a direction, which the translation does not move.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[2, 0, 0, 10], [0, 2, 0, 20], [0, 0, 2, 30]]);
    /// assert_eq!(m.transform_vector(Vector3::new(1, 2, 3)), Vector3::new(2, 4, 6));
    /// ```
    #[doc(alias = "transform_vector3")]
    #[inline(always)]
    #[must_use]
    pub fn transform_vector(&self, vector: Vector3<T>) -> Vector3<T> {
        self.block::<3, 3>(0, 0) * vector
    }

    /// The last column: where the origin goes.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[2, 0, 0, 10], [0, 2, 0, 20], [0, 0, 2, 30]]);
    /// assert_eq!(m.translation(), Vector3::new(10, 20, 30));
    /// ```
    #[inline(always)]
    pub fn translation(&self) -> Vector3<T> {
        Vector3::from(self.to_columns()[3])
    }
}

impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// Where an affine transform takes the origin: the top of the last column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let offset = Vector3::new(1, 2, 3);
    /// assert_eq!(Matrix4::from_translation(offset).translation(), offset);
    /// ```
    #[doc(alias = "w_axis")]
    #[inline(always)]
    pub fn translation(&self) -> Vector3<T> {
        Vector3::new(self[(0, 3)], self[(1, 3)], self[(2, 3)])
    }
}
