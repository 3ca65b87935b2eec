//! From the world to the window, and back.
//!
//! Both ways work with a point's offset from the eye, which loses nothing far from the origin,
//! and with a picture that runs from 0 to 1, which the viewport only stretches and shifts.

use super::convention::line_of_sight;
use super::{Camera, Depth, Viewport};
use crate::geometry::drift::reciprocal;
use crate::scalar::{Precision, Working, precision};
use crate::{Error, Ray, Real, Rigid, Vector2, Vector3};

/// # Points and pixels
///
/// A window point is `(x, y, depth)`, in the viewport's units and the convention's directions.
/// Fixed point works at double width and rounds only the result.
impl<T: Real> Camera<T> {
    /// Where a point of the world lands in the window. That may be outside the viewport: to ask
    /// whether it is seen, use the [`frustum`](Self::frustum).
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless the point is in front of the eye. An orthographic camera
    ///   whose `near` is not positive has chosen to see behind its eye, and refuses no point.
    /// - [`Error::InvalidViewport`] for an impossible viewport.
    /// - [`Error::Overflow`] if the result does not fit.
    /// - [`Error::NotFinite`] if the point holds NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lens = Projection::Frustum { left: -1.0, right: 1.0, bottom: -1.0, top: 1.0, near: 1.0, far: None };
    /// let camera = Camera::from_pose(Rigid::identity(), lens, Convention::OPENGL)?;
    /// let (point, window) = (Vector3::new(2.0, 0.0, -4.0), Viewport::from_size(100.0, 100.0));
    /// assert_eq!(camera.project(point, window)?, Vector3::new(75.0, 50.0, 0.75));
    /// assert_eq!(camera.unproject(Vector3::new(75.0, 50.0, 0.75), window)?, point);
    /// assert_eq!(camera.project(-point, window), Err(Error::BehindCamera));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("gluProject", "world_to_viewport", "projectPoints"))]
    #[inline(always)]
    pub fn project(&self, point: Vector3<T>, viewport: Viewport<T>) -> Result<Vector3<T>, Error> {
        self.window_map.project(precision::<T>(), point, viewport)
    }

    /// [`project`](Self::project) of each point.
    ///
    /// # Errors
    /// - [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    /// - The error of the first point that has one. Only the points before it are written.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: None };
    /// let camera = Camera::from_pose(Rigid::identity(), lens, Convention::DIRECT3D)?;
    /// let mut spots = [Vector3::zeros(); 10];
    /// camera.project_points(&[Vector3::unit(2); 10], Viewport::from_size(8.0, 8.0), &mut spots)?;
    /// assert_eq!(spots[9], Vector3::new(4.0, 4.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn project_points(
        &self,
        points: &[Vector3<T>],
        viewport: Viewport<T>,
        output: &mut [Vector3<T>],
    ) -> Result<(), Error> {
        Error::check_length(points.len(), output.len())?;
        for (&point, result) in points.iter().zip(output) {
            *result = self.project(point, viewport)?;
        }
        Ok(())
    }

    /// The point of the world that [`project`](Self::project) takes to this window point.
    ///
    /// # Errors
    /// - [`Error::Overflow`] if the point does not fit, as at the depth of an infinite far plane.
    /// - [`Error::BehindCamera`] for a depth beyond that of infinity, which nothing in front has.
    /// - [`Error::InvalidViewport`] for an impossible viewport.
    /// - [`Error::NotFinite`] if the window point holds NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let place = LookAt::new(Vector3::new(0.0, 0.0, 4.0), Vector3::zeros(), Vector3::unit(1));
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(9.0) };
    /// # let camera = Camera::<f64>::new(place, lens, Convention::OPENGL)?;
    /// let (point, window) = (Vector3::new(0.5, 1.0, -1.0), Viewport::from_size(600.0, 600.0));
    /// let x_y_depth = camera.project(point, window)?;
    /// assert!(camera.unproject(x_y_depth, window)?.distance(point) < 1e-13);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("gluUnProject", "unProject", "unproject_point"))]
    pub fn unproject(
        &self,
        window_point: Vector3<T>,
        viewport: Viewport<T>,
    ) -> Result<Vector3<T>, Error> {
        let p = precision::<T>();
        let (spot, coefficients) = (spot(window_point, viewport)?, &self.window_map.coefficients);
        let (depth, [corner, size]) = (p.widen(window_point.z), viewport.corner_and_size(p));
        let from_min = (depth - corner.z) / size.z;
        let from_max = (p.widen(viewport.max_depth) - depth) / size.z;
        let distance = match self.convention().depth {
            Depth::OneToZero => coefficients.distance(from_max, from_min)?,
            _ => coefficients.distance(from_min, from_max)?,
        };
        let local = coefficients.point(spot, distance, self.convention().axes);
        world_point(&self.pose(), local)
    }

    /// The ray of all that lands on a spot of the window. It starts at the eye, or for an
    /// orthographic camera on the near plane, and its direction has length one.
    ///
    /// The centre of the pixel in column `i` and row `j` is `(i + ½, j + ½)`.
    ///
    /// # Errors
    /// [`Error::InvalidViewport`] for an impossible viewport, [`Error::Overflow`] if the ray does
    /// not fit, and [`Error::NotFinite`] if the pixel holds NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: None };
    /// let camera = Camera::from_pose(Rigid::identity(), lens, Convention::DIRECT3D)?;
    /// let ray = camera.ray(Vector2::new(4.0, 4.0), Viewport::from_size(8.0, 8.0))?;
    /// assert_eq!(ray, Ray { origin: Vector3::zeros(), direction: Vector3::unit(2) });
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("viewport_to_world", "ScreenPointToRay", "pick"))]
    pub fn ray(&self, pixel: Vector2<T>, viewport: Viewport<T>) -> Result<Ray<T>, Error> {
        let (pose, axes) = (self.pose(), self.convention().axes);
        let p = precision::<T>();
        let (spot, coefficients) =
            (spot(pixel.extend(T::zero()), viewport)?, &self.window_map.coefficients);
        let (origin, heading) = if coefficients.is_perspective {
            (pose.translation(), coefficients.point(spot, p.lit(1.0), axes))
        } else {
            let on_near_plane = coefficients.point(spot, coefficients.near, axes);
            (world_point(&pose, on_near_plane)?, line_of_sight(axes))
        };
        let direction = world_offset(&pose, heading).normalize().or(Err(Error::Overflow))?;
        Ok(Ray { origin, direction: direction.round_to(p) })
    }
}

/// Where a window point lies in the unit square.
fn spot<T: Real>(
    window_point: Vector3<T>,
    viewport: Viewport<T>,
) -> Result<Vector2<Working<T>>, Error> {
    let p = precision::<T>();
    viewport.check()?;
    window_point.check_finite()?;
    let [corner, size] = viewport.corner_and_size(p);
    size.check_finite().or(Err(Error::Overflow))?;
    Ok(Vector2::from_fn(|i| (p.widen(window_point[i]) - corner[i]) / size[i]))
}

/// Undoes the view's rotation. Its transpose would do so only as far as it is orthonormal.
fn world_offset<T: Real>(pose: &Rigid<T>, local: Vector3<Working<T>>) -> Vector3<Working<T>> {
    let [x, y, z] = reciprocal(pose.basis().map(|axis| axis.widen(precision::<T>())));
    x * local.x + y * local.y + z * local.z
}

/// The point of the world that the view takes to `local`.
pub(super) fn world_point<T: Real>(
    pose: &Rigid<T>,
    local: Vector3<Working<T>>,
) -> Result<Vector3<T>, Error> {
    let p = precision::<T>();
    (pose.translation().widen(p) + world_offset(pose, local)).narrow(p)
}
