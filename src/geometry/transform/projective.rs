//! Transforms that end in a division by w.

use crate::matrix::vector::{at_unit_scale, rescaled};
use crate::scalar::{Precision, Work, is_fixed, precision};
use crate::{
    ColumnMajor, Error, Layout, Matrix3, Matrix4, Real, Scalar, Vector2, Vector3, Vector4,
};

/// # Projecting points
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// Applies the whole matrix to a point, and divides by w.
    ///
    /// Fixed point is rounded once, after the division, so only the result has to fit.
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless w is positive.
    /// - [`Error::Overflow`] if the result does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: None };
    /// let m = Matrix4::projection(lens, Convention::DIRECT3D)?;
    /// assert_eq!(m.project_point(Vector3::new(0.0, 0.0, 4.0))?, Vector3::new(0.0, 0.0, 0.75));
    /// assert_eq!(m.project_point(Vector3::new(0.0, 0.0, -4.0)), Err(Error::BehindCamera));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "project_point3")]
    #[inline]
    pub fn project_point(&self, point: Vector3<T>) -> Result<Vector3<T>, Error>
    where
        T: Real,
    {
        divided(self, point, false)
    }

    /// [`project_point`](Self::project_point) of each point.
    ///
    /// # Errors
    /// - [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    /// - The error of the first point that has one. Only the points before it are written.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let halve = Matrix4::from_diagonal(Vector4::new(1.0, 1.0, 1.0, 2.0));
    /// let mut output = [Vector3::zeros(); 10];
    /// halve.project_points(&[Vector3::splat(3.0); 10], &mut output)?;
    /// assert_eq!(output[9], Vector3::splat(1.5));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn project_points(
        &self,
        points: &[Vector3<T>],
        output: &mut [Vector3<T>],
    ) -> Result<(), Error>
    where
        T: Real,
    {
        Error::check_length(points.len(), output.len())?;
        let matrix = self.to_layout::<ColumnMajor>();
        for (&point, result) in points.iter().zip(output) {
            *result = divided(&matrix, point, false)?;
        }
        Ok(())
    }
}

/// # Homographies
impl<T: Scalar, L: Layout> Matrix3<T, L> {
    /// Applies the whole matrix to a point of the plane, and divides by w.
    ///
    /// # Errors
    /// As in space: [`Error::BehindCamera`] unless w is positive, [`Error::Overflow`] and
    /// [`Error::NotFinite`]. For a homography whose sign means nothing, call
    /// [`warp_point`](Self::warp_point).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let tilt = Matrix3::from_rows([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 1.0]]);
    /// assert_eq!(tilt.project_point(Vector2::new(2.0, 3.0))?, Vector2::new(0.5, 0.75));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "perspectiveTransform")]
    #[inline]
    pub fn project_point(&self, point: Vector2<T>) -> Result<Vector2<T>, Error>
    where
        T: Real,
    {
        Ok(divided(&self.in_space(T::zero()), point.extend(T::zero()), false)?.xy())
    }

    /// Applies a homography to a point: the whole matrix, and then a division by w. Unlike
    /// `project_point` it takes a w of either sign, so every multiple of the matrix gives the same
    /// point. Fixed point is rounded once, after the division.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the result does not fit, as where w is zero, and
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let tilt = Matrix3::from_rows([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 1.0]]);
    /// assert_eq!((tilt * -8.0).warp_point(Vector2::new(2.0, 3.0))?, Vector2::new(0.5, 0.75));
    /// assert_eq!(tilt.warp_point(Vector2::new(2.0, -1.0)), Err(Error::Overflow));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("perspectiveTransform", "hnormalized"))]
    #[inline]
    pub fn warp_point(&self, point: Vector2<T>) -> Result<Vector2<T>, Error>
    where
        T: Real,
    {
        Ok(divided(&self.in_space(T::zero()), point.extend(T::zero()), true)?.xy())
    }
}

/// The image of a point over its w, which must be positive unless the sign is to be ignored.
#[inline(always)]
fn divided<T: Real, L: Layout>(
    matrix: &Matrix4<T, L>,
    point: Vector3<T>,
    ignores_sign: bool,
) -> Result<Vector3<T>, Error> {
    let (p, point) = (precision::<T>(), point.extend(T::one()));
    let image = if const { is_fixed::<T>() } {
        Vector4::from_fn(|i| p.dot(&matrix.row(i).to_array(), &point.to_array()))
    } else {
        (matrix * point).widen(p)
    };
    let is_allowed = |w| ignores_sign || w > p.lit(0.0);
    // So large a w cannot magnify what underflow took from the other components. The last quotient is
    // `w / w`, so all are finite only if the image and the result are.
    let is_safe = is_allowed(image.w) && image.w * image.w >= Work::least_safe_square();
    if is_safe && let Ok(quotients) = (image / image.w).narrow(p) {
        return Ok(quotients.xyz());
    } else if image.is_finite() && !is_allowed(image.w) {
        return Err(Error::BehindCamera);
    }
    matrix.check_finite()?;
    point.check_finite()?;
    let [x, y, z, w] = matrix.widen(p).to_rows().map(Vector4::from);
    let point = rescaled(point.widen(p)).ok_or(Error::Overflow)?;
    let quotients = at_unit_scale([x, y, z], [w], |rows, [w]| {
        let w = w.dot(point);
        is_allowed(w).then(|| Vector3::from_fn(|i| rows[i].dot(point)) / w)
    });
    quotients.ok_or(Error::BehindCamera)?.narrow(p)
}
