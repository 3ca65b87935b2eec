//! Affine transforms of space, as a 4x4 matrix or as its top three rows `[A | t]`.

use crate::kernels::{self, Kernels};
use crate::{Error, Layout, Matrix, Matrix3, Matrix4, Real, Scalar, Vector3};

/// # Transforms of space
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The matrix that moves every point by `offset`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Matrix4::from_translation(Vector3::new(1, 2, 3));
    /// assert_eq!(step.column(3), Vector4::new(1, 2, 3, 1));
    /// ```
    #[doc(alias("new_translation", "translate"))]
    #[inline]
    pub fn from_translation(offset: Vector3<T>) -> Self {
        let mut matrix = Self::identity();
        matrix.set_column(3, offset.extend(T::one()));
        matrix
    }

    /// The matrix that stretches each axis by its factor.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix4::from_scale(Vector3::new(2, 3, 4)).diagonal(), Vector4::new(2, 3, 4, 1));
    /// ```
    #[doc(alias("new_nonuniform_scaling", "scale"))]
    #[inline]
    pub fn from_scale(factors: Vector3<T>) -> Self {
        Self::from_diagonal(factors.extend(T::one()))
    }

    /// Applies an affine transform to a point. The last row is not used: for a perspective, see
    /// [`project_point`](Self::project_point).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Matrix4::from_translation(Vector3::new(1, 2, 3));
    /// assert_eq!(step.transform_point(Vector3::new(10, 0, 0)), Vector3::new(11, 2, 3));
    /// ```
    #[doc(alias = "transform_point3")]
    #[inline(always)]
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        kernels::of::<T>().affine(self.stored(), point.to_array(), true).into()
    }

    /// Applies an affine transform to a direction, which the translation does not move.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Matrix4::from_translation(Vector3::new(1, 2, 3));
    /// assert_eq!(step.transform_vector(Vector3::new(10, 0, 0)), Vector3::new(10, 0, 0));
    /// ```
    #[doc(alias = "transform_vector3")]
    #[inline(always)]
    pub fn transform_vector(&self, vector: Vector3<T>) -> Vector3<T> {
        kernels::of::<T>().affine(self.stored(), vector.to_array(), false).into()
    }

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

    /// The matrix that transforms a surface's normals: the inverse transpose of the top left 3x3.
    /// It keeps them at right angles to the surface, but not their length.
    ///
    /// # Errors
    /// Those of [`inverse`](Self::inverse), for that block.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let stretch = Matrix4::from_scale(Vector3::new(2.0, 1.0, 1.0));
    /// assert_eq!(stretch.normal_matrix()? * Vector3::splat(1.0), Vector3::new(0.5, 1.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "inverseTranspose")]
    #[inline]
    pub fn normal_matrix(&self) -> Result<Matrix3<T, L>, Error>
    where
        T: Real,
    {
        Ok(self.block::<3, 3>(0, 0).inverse()?.transpose())
    }
}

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
