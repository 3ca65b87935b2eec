//! Transforms that end in a division by w.

use num_traits::Signed;

use crate::matrix::vector::{at_unit_scale, rescaled};
use crate::scalar::{Precision, Work, precision};
use crate::{
    ColumnMajor, Error, Layout, Matrix, Matrix3, Matrix4, Real, Scalar, Vector, Vector2, Vector3,
};

/// # Projecting points
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// Applies the whole matrix to a point, and divides by w.
    ///
    /// Fixed point is rounded once, after the division, so only the result has to fit.
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless w is positive.
    /// - [`Error::Overflow`] if the result does not fit, or in floats the product before the division.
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
        project(precision::<T>(), self, point).ok_or_else(|| *why_not(self, point.detached()))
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
        let (p, matrix) = (precision::<T>(), self.to_layout::<ColumnMajor>());
        for (&point, result) in points.iter().zip(output) {
            *result = project(p, &matrix, point).ok_or_else(|| *why_not(self, point.detached()))?;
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
        project(precision::<T>(), self, point).ok_or_else(|| *why_not(self, point.detached()))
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
        let p = precision::<T>();
        let image = image(p, self, point);
        let is_safe = |size| size >= Work::least_safe_square();
        if image.is_finite() && is_safe(image.xy().max_abs()) && is_safe(image.z.abs()) {
            return (image.xy() / image.z).narrow(p);
        }
        // The image has overflowed, or may have lost digits to underflow.
        self.check_finite()?;
        point.check_finite()?;
        let [x, y, w] = self.widen(p).to_rows().map(Vector3::from);
        let warped = at_unit_scale([x, y], [w], |[x, y], [w]| {
            let point = rescaled(point.widen(p).extend(p.lit(1.0)))?;
            Some(Vector2::new(x.dot(point), y.dot(point)) / w.dot(point))
        });
        warped.ok_or(Error::Overflow)?.narrow(p)
    }
}

/// Projects a point of `N` components by a matrix of size `H`, which is `N + 1`.
#[inline(always)]
fn project<P: Precision, const N: usize, const H: usize, L: Layout>(
    p: P,
    matrix: &Matrix<P::Scalar, H, H, L>,
    point: Vector<P::Scalar, N>,
) -> Option<Vector<P::Scalar, N>> {
    let image = image(p, matrix, point);
    // The last quotient is `w / w`, so all are finite only if the image and the result are.
    let quotients = (image[N] > p.lit(0.0)).then(|| image / image[N])?.narrow(p).ok()?;
    Some(Vector::from_fn(|i| quotients[i]))
}

/// The point's image, before the division.
#[inline(always)]
fn image<P: Precision, const N: usize, const H: usize, L: Layout>(
    p: P,
    matrix: &Matrix<P::Scalar, H, H, L>,
    point: Vector<P::Scalar, N>,
) -> Vector<P::Work, H> {
    let point = Vector::<_, H>::from_fn(|i| if i < N { point[i] } else { num_traits::one() });
    Vector::from_fn(|i| p.dot(&matrix.row(i).to_array(), &point.to_array()))
}

/// Names what kept a point from being projected.
/// It returns a reference, since an error written in place would keep the caller's result in memory.
#[cold]
fn why_not<T: Real, const N: usize, const H: usize, L: Layout>(
    matrix: &Matrix<T, H, H, L>,
    point: Vector<T, N>,
) -> &'static Error {
    let p = precision::<T>();
    let image = image(p, matrix, point);
    if !(matrix.is_finite() && point.is_finite()) {
        &Error::NotFinite
    } else if image.is_finite() && image[H - 1] <= p.lit(0.0) {
        &Error::BehindCamera
    } else {
        &Error::Overflow
    }
}
