//! Homographies, which are known only up to a factor of any size and either sign.

use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix3, Real, Scalar, Vector2, Vector3};

impl<T: Scalar, L: Layout> Matrix3<T, L> {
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
        let image = self.widen(p) * point.widen(p).extend(p.lit(1.0));
        if can_be_divided(image) {
            (image.xy() / image.z).narrow(p)
        } else {
            warp_at_any_scale(p, self, point.detached())?.narrow(p)
        }
    }
}

/// Whether nothing has overflowed, and w has all its digits.
#[inline(always)]
fn can_be_divided<W: Work>(image: Vector3<W>) -> bool {
    (image.z.abs() >= W::least_safe_square()) & (image.abs().element_sum() <= W::largest())
}

/// Scales each row and the point by a power of two of its own, and undoes that after the division.
#[cold]
fn warp_at_any_scale<P: Precision<Work = W>, W: Work, L: Layout>(
    p: P,
    matrix: &Matrix3<P::Scalar, L>,
    point: Vector2<P::Scalar>,
) -> Result<Vector2<W>, Error> {
    let (matrix, point) = (matrix.widen(p), point.widen(p).extend(W::one()));
    matrix.check_finite()?;
    point.check_finite()?;
    let point = Vector3::from(shifted(&point.to_array(), shift_to(0, point.as_slice())));
    let [x, y, (w, w_shift)] = matrix.to_rows().map(|row| {
        let shift = shift_to(0, &row);
        (Vector3::from(shifted(&row, shift)).dot(point), shift)
    });
    Ok([x, y].map(|(value, shift)| W::times_power_of_two(value / w, w_shift - shift)).into())
}
