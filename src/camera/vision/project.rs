//! From a point to a pixel: to the ideal plane, through the distortion, and through the matrix.

use super::lens::Optics;
use super::{Distortion, Lens, fold};
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, Vector2, Vector3};

/// # From points to pixels
impl<T: Real> Lens<T> {
    /// The pixel of a point in the camera's frame.
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless `z` is positive, for a fisheye too.
    /// - [`Error::OutsideLens`] past the [fold](Lens#the-fold).
    /// - [`Error::Overflow`] if the pixel does not fit or, in floating point, a power of the point's
    ///   radius on the way to it. [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::from_opencv(&[0.5, 0.0, 0.0, 0.0])?)?;
    /// assert_eq!(lens.project(Vector3::new(2.0, 0.0, 2.0))?, Vector2::new(1.5, 0.0));
    /// assert_eq!(lens.project(Vector3::new(2.0, 0.0, -2.0)), Err(Error::BehindCamera));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("project3dToPixel", "spaceToPlane"))]
    #[inline]
    pub fn project(&self, point: Vector3<T>) -> Result<Vector2<T>, Error> {
        let p = precision::<T>();
        let pixel = self.image(p, &self.widen(p), point).and_then(|image| image.pixel.narrow(p));
        pixel.map_err(|error| cause(error, point.detached()))
    }

    /// [`project`](Self::project) of each point, with the same bits. A point that has no pixel
    /// gets `None`, and the others go on.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// let mut pixels = [None; 2];
    /// lens.project_each(&[-Vector3::unit(2), Vector3::new(1.0, 2.0, 4.0)], &mut pixels)?;
    /// assert_eq!(pixels, [None, Some(Vector2::new(0.25, 0.5))]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("projectPoints", "project_points"))]
    pub fn project_each(
        &self,
        points: &[Vector3<T>],
        output: &mut [Option<Vector2<T>>],
    ) -> Result<(), Error> {
        Error::check_length(points.len(), output.len())?;
        let p = precision::<T>();
        let optics = self.widen(p);
        for (&point, place) in points.iter().zip(output) {
            *place = self.image(p, &optics, point).and_then(|image| image.pixel.narrow(p)).ok();
        }
        Ok(())
    }

    /// The pixel of a point, and its derivative by the point's three coordinates.
    ///
    /// # Errors
    /// Those of [`project`](Self::project), and [`Error::Overflow`] if a derivative does not fit.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// let (_, jacobian) = lens.project_with_jacobian(Vector3::new(1.0, 0.0, 2.0))?;
    /// assert_eq!(Matrix::from_rows([[0.5, 0.0, -0.25], [0.0, 0.5, 0.0]]), jacobian);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn project_with_jacobian<L: Layout>(
        &self,
        point: Vector3<T>,
    ) -> Result<(Vector2<T>, Matrix<T, 2, 3, L>), Error> {
        let p = precision::<T>();
        let optics = self.widen(p);
        let Image { ideal, pixel } =
            self.image(p, &optics, point).map_err(|error| cause(error, point.detached()))?;
        let by_ideal = match &optics.model {
            Some(model) => model.jacobian(ideal, ideal.dot(ideal)),
            None => [Vector2::unit(0), Vector2::unit(1)],
        };
        let by_ideal = [optics.scaled(by_ideal[0]), optics.scaled(by_ideal[1])];
        let [x, y, z] = if self.distortion.is_fisheye() && !is_on_axis(ideal) {
            through_angle(by_ideal, point.widen(p), ideal)
        } else {
            through_division(by_ideal, p.widen(point.z), ideal)
        };
        let jacobian =
            Matrix::<_, 2, 3, L>::from_columns([x.to_array(), y.to_array(), z.to_array()]);
        // In a float, one finite sum shows that all its terms are finite.
        if p.is_lossless() && (pixel + x + y + z).element_sum().is_finite() {
            Ok((pixel.round_to(p), jacobian.round_to(p)))
        } else {
            narrow_both(p, pixel, jacobian).map_err(|error| cause(error, point.detached()))
        }
    }

    /// Where a point lands. NaN or infinity in the point gives either some error or a pixel that is
    /// not finite, so ordinary points need no check for them.
    #[inline(always)]
    fn image<P: Precision<Scalar = T>>(
        &self,
        p: P,
        optics: &Optics<P::Work>,
        point: Vector3<T>,
    ) -> Result<Image<P::Work>, Error> {
        if !(point.z > T::zero() && point.z <= T::largest()) {
            return Err(Error::BehindCamera);
        }
        let ideal = ideal_of(point.widen(p), self.distortion.is_fisheye());
        let Some(model) = &optics.model else {
            return Ok(Image { ideal, pixel: optics.pixel_of(ideal) });
        };
        let square = ideal.dot(ideal);
        if square <= optics.safe * optics.safe || self.distortion.reaches(point.detached()) {
            Ok(Image { ideal, pixel: optics.pixel_of(model.distort(ideal, square)) })
        } else {
            Err(Error::OutsideLens)
        }
    }
}

/// Why a point has no pixel: that it is not finite, or else the error that it met.
#[cold]
fn cause<T: Real>(error: Error, point: Vector3<T>) -> Error {
    if point.is_finite() { error } else { Error::NotFinite }
}

#[inline(never)]
fn narrow_both<P: Precision, L: Layout>(
    p: P,
    pixel: Vector2<P::Work>,
    jacobian: Matrix<P::Work, 2, 3, L>,
) -> Result<WithJacobian<P::Scalar, L>, Error> {
    Ok((pixel.narrow(p)?, jacobian.narrow(p)?))
}

type WithJacobian<T, L> = (Vector2<T>, Matrix<T, 2, 3, L>);

impl<T: Real> Distortion<T> {
    /// Whether a point in front of the camera lies short of the fold. This is for points beyond the
    /// safe radius. It works in the careful precision, as the determinant's terms can cancel.
    #[cold]
    pub(super) fn reaches(&self, point: Vector3<T>) -> bool {
        let p = precision::<T>().careful();
        let ideal = ideal_of(point.widen(p), self.is_fisheye());
        let is_beyond = |radius: T| ideal.dot(ideal) >= p.widen(radius) * p.widen(radius);
        ideal.is_finite()
            && !self.fold.folded.is_some_and(is_beyond)
            && self
                .model(p)
                .is_none_or(|model| fold::is_reached(&model, ideal, p.widen(self.fold.safe)))
    }
}

/// Where a point lands, before and after the distortion and the matrix.
struct Image<W> {
    ideal: Vector2<W>,
    pixel: Vector2<W>,
}

/// The ideal point (see [`model`](super::model)) of a point in front of the camera.
#[inline(always)]
fn ideal_of<W: Work>(point: Vector3<W>, is_fisheye: bool) -> Vector2<W> {
    let perspective = point.xy() / point.z;
    if !is_fisheye || is_on_axis(perspective) { perspective } else { at_its_angle(point) }
}

/// The ideal point of a fisheye, off its axis.
#[inline(never)]
fn at_its_angle<W: Work>(point: Vector3<W>) -> Vector2<W> {
    let distance = point.xy().length();
    point.xy() / distance * distance.atan2(point.z)
}

/// Whether an ideal point is so near the axis that an angle equals its tangent. A fisheye's own
/// formula would divide by zero on the axis itself.
#[inline(always)]
pub(super) fn is_on_axis<W: Work>(ideal: Vector2<W>) -> bool {
    ideal.dot(ideal) <= W::eps() * W::lit(0.5)
}

/// Turns a pixel's derivatives by the ideal point into those by the point, for a perspective.
#[inline(always)]
fn through_division<W: Work>([u, v]: [Vector2<W>; 2], z: W, ideal: Vector2<W>) -> [Vector2<W>; 3] {
    let (by_x, by_y) = (u / z, v / z);
    [by_x, by_y, -(by_x * ideal.x + by_y * ideal.y)]
}

/// The same for a fisheye. A step across the ray turns the ideal point, and one along it changes
/// the angle.
#[inline(never)]
fn through_angle<W: Work>(
    [u, v]: [Vector2<W>; 2],
    point: Vector3<W>,
    ideal: Vector2<W>,
) -> [Vector2<W>; 3] {
    let (distance, range) = (point.xy().length(), point.length());
    let (ray, across) = (point.xy() / distance, ideal.length() / distance);
    let by_angle = u * ray.x + v * ray.y;
    let extra = by_angle * (point.z / range / range - across);
    [u * across + extra * ray.x, v * across + extra * ray.y, by_angle * (-distance / range / range)]
}
