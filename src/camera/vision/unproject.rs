//! From a pixel back to what it shows.

use num_traits::Signed;

use super::Lens;
use super::project::is_on_axis;
use crate::math::Elementary;
use crate::scalar::{Precision, Work, Working, precision};
use crate::{Error, Ray, Real, Rigid, Vector2, Vector3};

/// # From pixels to points
///
/// These undo the distortion to the scalar's precision, in a bounded number of steps.
impl<T: Real> Lens<T> {
    /// The unit direction, in the camera's frame, of the points that [`project`](Self::project) to
    /// a pixel.
    ///
    /// # Errors
    /// - [`Error::OutsideLens`] if no point that the lens sees has this pixel: see
    ///   [the fold](Lens#the-fold). The search may also miss a point within `√eps` of a pole that
    ///   ends the lens, and in floating point one so far out that a power of its or the pixel's radius
    ///   overflows.
    /// - [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if the pixel's distance from
    ///   the centre, in focal lengths, does not fit a float.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::from_opencv(&[-0.25, 0.0, 0.0, 0.0])?)?;
    /// let direction = Vector3::new(0.6, 0.0, 0.8);
    /// assert!(lens.unproject(lens.project(direction)?)?.distance(direction) < 1e-15);
    /// assert_eq!(lens.unproject(Vector2::new(0.8, 0.0)), Err(Error::OutsideLens));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("projectPixelTo3dRay", "liftProjective", "bearing", "back_project"))]
    pub fn unproject(&self, pixel: Vector2<T>) -> Result<Vector3<T>, Error> {
        let p = precision::<T>();
        Ok(self.line_of_sight(pixel)?.normalize()?.round_to(p))
    }

    /// The ray through a pixel, in the world. It starts at the camera, whose `pose` takes the
    /// camera's frame to the world. OpenCV's `rvec` and `tvec` are the inverse of that.
    ///
    /// # Errors
    /// Those of [`unproject`](Self::unproject).
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// let ray = lens.ray(Rigid::from_translation(Vector3::Y), Vector2::new(0.75, 0.0))?;
    /// assert!(ray.at(5.0).distance(Vector3::new(3.0, 1.0, 4.0)) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "viewport_to_world")]
    pub fn ray(&self, pose: Rigid<T>, pixel: Vector2<T>) -> Result<Ray<T>, Error> {
        Ray::new(pose.translation(), pose.transform_vector(self.unproject(pixel)?))
    }

    /// The point that a pixel shows at the depth `z`, as a depth camera measures it: along the axis
    /// and not along the ray. A `z` of one gives the result of `cv::undistortPoints`.
    ///
    /// # Errors
    /// Those of [`unproject`](Self::unproject), [`Error::BehindCamera`] unless `z` is positive and
    /// the pixel is less than 90° from the axis, and [`Error::Overflow`] if the point does not fit.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// assert_eq!(lens.unproject_at(Vector2::new(0.5, 0.25), 4.0)?, Vector3::new(2.0, 1.0, 4.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("deproject", "rs2_deproject_pixel_to_point"))]
    pub fn unproject_at(&self, pixel: Vector2<T>, z: T) -> Result<Vector3<T>, Error> {
        pixel.extend::<3>(z).check_finite()?;
        if z <= T::zero() {
            return Err(Error::BehindCamera);
        }
        let p = precision::<T>();
        (self.at_unit_depth(pixel)? * p.widen(z)).narrow(p)
    }

    /// Where a pixel would be with the same camera matrix and no distortion. Straight lines are
    /// straight among such pixels, and [`to_projection`](Self::to_projection) draws over them.
    ///
    /// # Errors
    /// Those of [`unproject`](Self::unproject), [`Error::BehindCamera`] unless the pixel is less than
    /// 90° from the axis, and [`Error::Overflow`] if the result does not fit.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let k = Matrix3::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
    /// let lens = Lens::new(&k, Distortion::from_opencv(&[-0.25, 0.0, 0.0, 0.0])?)?;
    /// let straight = lens.undistort(Vector2::new(554.375, 240.0))?;
    /// assert!(straight.distance(Vector2::new(570.0, 240.0)) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("undistortPoints", "undistortImagePoints", "rectifyPoint"))]
    pub fn undistort(&self, pixel: Vector2<T>) -> Result<Vector2<T>, Error> {
        let p = precision::<T>();
        self.intrinsics(p).pixel_of(self.at_unit_depth(pixel)?.truncate()).narrow(p)
    }

    /// The point with a `z` of one that a pixel shows.
    fn at_unit_depth(&self, pixel: Vector2<T>) -> Result<Vector3<Working<T>>, Error> {
        let sight = self.line_of_sight(pixel)?;
        match self.distortion.is_fisheye() {
            false => Ok(sight),
            true if sight.z.is_positive() => Ok(sight / sight.z),
            true => Err(Error::BehindCamera),
        }
    }

    /// A point that a pixel shows. Its `z` is one, unless the lens is a fisheye.
    #[inline(always)]
    fn line_of_sight(&self, pixel: Vector2<T>) -> Result<Vector3<Working<T>>, Error> {
        let p = precision::<T>();
        let (distortion, one) = (&self.distortion, p.lit(1.0));
        let mut offset = self.intrinsics(p).offset_of(pixel.widen(p));
        if let Some(tilt) = distortion.tilt(p).filter(|_| offset.is_finite()) {
            offset = tilt.undo(offset)?;
        }
        offset.check_finite().map_err(|_| pixel.check_finite().err().unwrap_or(Error::Overflow))?;
        let Some(model) = distortion.model(p) else {
            return Ok(offset.extend(one));
        };
        let ideal = model.undistort(p, offset, &distortion.fold).ok_or(Error::OutsideLens)?;
        let is_angle = distortion.is_fisheye() && !is_on_axis(ideal);
        let sight = if is_angle { at_angle(ideal)? } else { ideal.extend(one) };
        if distortion.is_central(ideal) || distortion.reaches(sight.normalize()?.round_to(p)) {
            Ok(sight)
        } else {
            Err(Error::OutsideLens)
        }
    }
}

/// The direction that has this ideal point in a fisheye.
fn at_angle<W: Work>(ideal: Vector2<W>) -> Result<Vector3<W>, Error> {
    let angle = ideal.dot(ideal).sqrt();
    let (sin, cos) = angle.sin_cos();
    if angle < W::pi() { Ok((ideal * (sin / angle)).extend(cos)) } else { Err(Error::OutsideLens) }
}
