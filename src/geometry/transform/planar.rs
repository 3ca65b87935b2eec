//! 3x3 matrices as transforms of the plane, under the names that 4x4 ones have in space.

use super::trs::scaled_axes;
use crate::math::Elementary;
use crate::scalar::{Precision, precision};
use crate::{Error, Layout, Matrix2, Matrix3, Matrix4, Real, Scalar, Vector2};

/// # Transforms of the plane
///
/// ```
/// # use laymat::row_major::*;
/// let m = Matrix3::from_translation(Vector2::new(10, 0)) * Matrix3::from_scale(Vector2::new(2, 3));
/// assert_eq!(m.transform_point(Vector2::new(1, 1)), Vector2::new(12, 3));
/// assert_eq!(m.transform_vector(Vector2::new(1, 1)), Vector2::new(2, 3));
/// ```
impl<T: Scalar, L: Layout> Matrix3<T, L> {
    /// The matrix that moves every point of the plane by `offset`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let right = Matrix3::from_translation(Vector2::new(5, 0));
    /// assert_eq!(right.to_rows(), [[1, 0, 5], [0, 1, 0], [0, 0, 1]]);
    /// ```
    #[inline]
    pub fn from_translation(offset: Vector2<T>) -> Self {
        let mut matrix = Self::identity();
        matrix.set_column(2, offset.extend(T::one()));
        matrix
    }

    /// The matrix that stretches each axis of the plane by its factor.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // For a 3x3 that scales space, use `from_diagonal`.
    /// let stretch = Matrix3::from_scale(Vector2::new(2, 3));
    /// assert_eq!(stretch, Matrix3::from_diagonal(Vector3::new(2, 3, 1)));
    /// ```
    #[inline]
    pub fn from_scale(factors: Vector2<T>) -> Self {
        Self::from_diagonal(factors.extend(T::one()))
    }

    /// The matrix that turns the plane about the origin, from +x towards +y, by `angle` radians.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let turned = Matrix3::from_angle(90_f64.to_radians()).transform_vector(Vector2::unit(0));
    /// assert!(turned.distance(Vector2::unit(1)) < 1e-15);
    /// ```
    #[doc(alias("new_rotation", "from_rotation"))]
    #[inline]
    pub fn from_angle(angle: T) -> Self
    where
        T: Real,
    {
        Self::from_trs(Vector2::zeros(), angle, Vector2::splat(T::one()))
    }

    /// The matrix that scales, then turns by `angle` radians, then translates.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix3::from_trs(Vector2::new(1.0, 2.0), 0.5_f64, Vector2::new(-3.0, 4.0));
    /// let (_, angle, scale) = m.to_trs()?;
    /// assert!((angle - 0.5).abs() < 1e-15 && scale.distance(Vector2::new(-3.0, 4.0)) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "from_scale_angle_translation")]
    #[inline]
    pub fn from_trs(translation: Vector2<T>, angle: T, scale: Vector2<T>) -> Self
    where
        T: Real,
    {
        let mut matrix = Self::from_translation(translation);
        let p = precision::<T>();
        let (sin, cos) = p.widen(angle).sin_cos();
        for (i, axis) in [Vector2::new(cos, sin), Vector2::new(-sin, cos)].iter().enumerate() {
            matrix.set_column(i, (axis * p.widen(scale[i])).round_to(p).extend(T::zero()));
        }
        matrix
    }

    /// The translation, angle in `-π..=π` and scale from which `from_trs` makes this matrix. A
    /// mirror comes back as a negative x scale.
    ///
    /// # Errors
    /// As in space: [`Error::NotTrs`] if it shears or projects, [`Error::Singular`] if a scale is
    /// zero, [`Error::Overflow`] and [`Error::NotFinite`].
    #[doc(alias = "to_scale_angle_translation")]
    pub fn to_trs(&self) -> Result<(Vector2<T>, T, Vector2<T>), Error>
    where
        T: Real,
    {
        let p = precision::<T>();
        let ([x, y, _], scale) = scaled_axes(p, &self.in_space(T::one()))?;
        // The y axis also tells where x points. Rounding turns a longer column less, so each counts
        // by its length.
        let weights = scale.xy().abs() / scale.xy().max_abs();
        let scale = scale.xy().narrow(p)?;
        let axis = x.xy() * weights.x + Vector2::new(y.y, -y.x) * weights.y;
        Ok((self.column(2).truncate(), p.round(Real::atan2(&axis.y, axis.x)), scale))
    }

    /// Applies an affine transform to a point of the plane. The last row is not used.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let right = Matrix3::from_translation(Vector2::new(5, 0));
    /// assert_eq!(right.transform_point(Vector2::new(1, 1)), Vector2::new(6, 1));
    /// ```
    #[doc(alias = "transform_point2")]
    #[inline]
    pub fn transform_point(&self, point: Vector2<T>) -> Vector2<T> {
        self.block::<2, 3>(0, 0) * point.extend(T::one())
    }

    /// Applies an affine transform to a direction, which the translation does not move.
    #[doc(alias = "transform_vector2")]
    #[inline]
    pub fn transform_vector(&self, vector: Vector2<T>) -> Vector2<T> {
        self.block::<2, 2>(0, 0) * vector
    }

    /// The matrix that transforms a curve's normals: the inverse transpose of the top left 2x2.
    ///
    /// # Errors
    /// Those of [`inverse`](Self::inverse), for that block.
    #[inline]
    pub fn normal_matrix(&self) -> Result<Matrix2<T, L>, Error>
    where
        T: Real,
    {
        Ok(self.block::<2, 2>(0, 0).inverse()?.transpose())
    }

    /// The transform of space that does this to x and y, and scales z.
    #[inline(always)]
    pub(super) fn in_space(&self, z_scale: T) -> Matrix4<T, L> {
        let zero = T::zero();
        let [x, y, t] = self.to_columns().map(|[x, y, w]| [x, y, zero, w]);
        Matrix4::from_columns([x, y, [zero, zero, z_scale, zero], t])
    }
}
