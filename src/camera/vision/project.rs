//! From a point to a pixel: to the ideal plane, through the distortion, the tilt and the matrix.

use super::distortion::Family;
use super::{Distortion, Lens};
use crate::scalar::{Precision, Work, Working, max, precision};
use crate::{Error, Layout, Matrix, Real, Vector2, Vector3};

/// # From points to pixels
impl<T: Real> Lens<T> {
    /// The pixel of a point in the camera's frame.
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless `z` is positive. A fisheye sees further round, and gives it
    ///   only for a point on its axis.
    /// - [`Error::OutsideLens`] past the [fold](Lens#the-fold), in the ring of a hairline, or if the
    ///   ray misses the plane of a tilted sensor.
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
        self.pixel(point).map_err(|error| cause(error, point.detached()))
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
        let pairs = output.iter_mut().zip(points);
        match self.distortion.family {
            // For so little work, `for_each` makes a loop that is shorter by a tenth.
            Family::Pinhole => pairs.for_each(|(to, &point)| *to = self.pixel(point).ok()),
            _ => self.for_its_family(
                #[inline(always)]
                || {
                    for (place, &point) in pairs {
                        *place = self.pixel(point).ok();
                    }
                },
            ),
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
        let both = self.for_its_family(
            #[inline(always)]
            || self.pixel_and_jacobian(point),
        );
        both.map_err(|error| cause(error, point.detached()))
    }

    /// Runs a copy of `work` from which the compiler has dropped the branches of other families.
    /// That saves up to a third of the instructions.
    #[inline(always)]
    fn for_its_family<R>(&self, work: impl FnOnce() -> R) -> R {
        match self.distortion.family {
            Family::Pinhole => work(),
            Family::Polynomial => work(),
            Family::Tilted => work(),
            Family::Rational => work(),
            Family::Fisheye => work(),
        }
    }

    /// The steps of [`pixel`](Self::pixel), each with the derivative by the ideal point so far.
    #[inline(always)]
    fn pixel_and_jacobian<L: Layout>(
        &self,
        point: Vector3<T>,
    ) -> Result<(Vector2<T>, Matrix<T, 2, 3, L>), Error> {
        let p = precision::<T>();
        let ideal = self.distortion.admitted(point)?;
        let (mut offset, [mut u, mut v]) = match self.distortion.model(p) {
            Some(model) => (model.distort(ideal), model.jacobian(ideal)),
            None => (ideal, [Vector2::unit(0), Vector2::unit(1)]),
        };
        if let Some(tilt) = self.distortion.tilt(p) {
            [u, v] = [u, v].map(|step| tilt.derivative(offset, step));
            offset = tilt.apply(offset)?;
        }
        let k = self.intrinsics(p);
        let (pixel, by_ideal) = (k.pixel_of(offset), [k.scaled(u), k.scaled(v)]);
        let [x, y, z] = if self.distortion.is_fisheye() && !is_on_axis(ideal) {
            through_angle(by_ideal, point.widen(p), ideal)
        } else {
            let (by_x, by_y) = (by_ideal[0] / p.widen(point.z), by_ideal[1] / p.widen(point.z));
            [by_x, by_y, -(by_x * ideal.x + by_y * ideal.y)]
        };
        let jacobian = Matrix::<_, 2, 3, L>::from_column_vectors([x, y, z]);
        Ok((pixel.narrow(p)?, jacobian.narrow(p)?))
    }

    /// NaN or infinity in the point gives some error, so ordinary points need no check for them.
    #[inline(always)]
    fn pixel(&self, point: Vector3<T>) -> Result<Vector2<T>, Error> {
        let p = precision::<T>();
        if self.distortion.family == Family::Pinhole {
            // A pinhole has so little work that the tests below would add a third to it.
            let ideal = in_perspective(point.widen(p)).ok_or(Error::BehindCamera)?;
            return self.intrinsics(p).pixel_of(ideal).narrow(p);
        }
        let ideal = self.distortion.admitted(point)?;
        let mut offset = self.distortion.model(p).map_or(ideal, |model| model.distort(ideal));
        if let Some(tilt) = self.distortion.tilt(p) {
            offset = tilt.apply(offset)?;
        }
        self.intrinsics(p).pixel_of(offset).narrow(p)
    }
}

/// Why a point has no pixel: that it is not finite, or else the error that it met.
#[cold]
fn cause<T: Real>(error: Error, point: Vector3<T>) -> Error {
    if point.is_finite() { error } else { Error::NotFinite }
}

impl<T: Real> Distortion<T> {
    /// The ideal point of a point that the lens sees.
    #[inline(always)]
    fn admitted(&self, point: Vector3<T>) -> Result<Vector2<Working<T>>, Error> {
        let ideal = self.ideal_of(point.widen(precision::<T>())).ok_or(Error::BehindCamera)?;
        let is_seen = self.family == Family::Pinhole
            || self.is_central(ideal)
            || self.reaches(point.detached());
        if is_seen { Ok(ideal) } else { Err(Error::OutsideLens) }
    }

    /// Whether an ideal point lies in the first stretch, short of any hairline or fold.
    #[inline(always)]
    pub(super) fn is_central(&self, ideal: Vector2<Working<T>>) -> bool {
        let safe = precision::<T>().widen(self.fold.stretches[0][1]);
        ideal.dot(ideal) <= safe * safe
    }

    /// Whether the lens sees a point that is not [central](Self::is_central). It works in the
    /// careful precision, as the determinant's terms can cancel.
    #[cold]
    pub(super) fn reaches(&self, point: Vector3<T>) -> bool {
        let p = precision::<T>().careful();
        let ideal = self.ideal_of(point.widen(p)).filter(Vector2::is_finite);
        ideal.zip(self.model(p)).is_some_and(|(ideal, model)| self.fold.admits(&model, ideal))
    }

    /// The ideal point (see [`model`](super::model)) of a point, unless that is behind the camera.
    #[inline(always)]
    fn ideal_of<W: Work>(&self, point: Vector3<W>) -> Option<Vector2<W>> {
        if self.is_fisheye() { at_its_angle(point) } else { in_perspective(point) }
    }
}

/// `x/z` and `y/z` of a point in front of the camera.
#[inline(always)]
fn in_perspective<W: Work>(point: Vector3<W>) -> Option<Vector2<W>> {
    (point.z > W::zero() && point.z <= W::largest()).then(|| point.xy() / point.z)
}

/// The ideal point of a fisheye. A point straight behind it has none.
#[inline(never)]
fn at_its_angle<W: Work>(point: Vector3<W>) -> Option<Vector2<W>> {
    let distance = point.xy().length();
    if distance <= max(point.z, W::zero()) * W::eps() {
        // On the axis an angle equals its tangent, and the point has no direction from the axis.
        in_perspective(point)
    } else if (distance + point.z).is_finite() {
        Some(point.xy() / distance * distance.atan2(point.z))
    } else {
        // A finite point whose length has overflowed has the same angle at a smaller scale.
        point.is_finite().then(|| at_its_angle(point * W::lit(0.25)))?
    }
}

/// Whether an ideal point is so near the axis that an angle equals its tangent. A fisheye's own
/// formula would divide by zero on the axis itself.
#[inline(always)]
pub(super) fn is_on_axis<W: Work>(ideal: Vector2<W>) -> bool {
    ideal.dot(ideal) <= W::eps() * W::lit(0.5)
}

/// Turns a pixel's derivatives by a fisheye's ideal point into those by the point. A step across the
/// ray turns the ideal point, and one along it changes the angle.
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
