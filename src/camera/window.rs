//! From the world to the window, and back.
//!
//! Both ways work with a point's offset from the eye, which loses nothing far from the origin,
//! and with a picture that runs from 0 to 1, which the viewport only stretches and shifts.

use super::coefficients::Coefficients;
use super::convention::negated_if;
use super::{Axes, Camera, Convention, Depth, Projection, Viewport};
use crate::precision::{KeptMap, Precision, Work, precision};
use crate::scalar::checked::checked_sub;
use crate::simd::{Lanes, order};
use crate::transform::drift::reciprocal;
use crate::{ColumnMajor, Error, Matrix, Ray, Real, Rigid, Vector2, Vector3, Vector4};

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
        #[cold]
        fn afresh<T: Real>(
            camera: &Camera<T>,
            point: Vector3<T>,
            viewport: Viewport<T>,
        ) -> Result<Vector3<T>, Error> {
            let p = precision::<T>();
            camera.window_map(p).project(p, point, viewport)
        }
        let p = precision::<T>();
        if p.is_lossless() {
            return self.window_map(p).project(p, point, viewport);
        }
        match self.project_by_kept_map(p, point, viewport) {
            Some(window) => Ok(window),
            None => afresh(self, point, viewport),
        }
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
        let (spot, coefficients) = (spot(p, window_point, viewport)?, self.coefficients(p));
        let (depth, [corner, size]) = (p.widen(window_point.z), viewport.corner_and_size(p));
        let from_min = (depth - corner.z) / size.z;
        let from_max = (p.widen(viewport.max_depth) - depth) / size.z;
        let distance = match self.convention().depth {
            Depth::OneToZero => coefficients.distance(from_max, from_min)?,
            _ => coefficients.distance(from_min, from_max)?,
        };
        let local = coefficients.point(spot, distance, self.convention().axes);
        world_point(p, &self.pose(), local)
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
            (spot(p, pixel.extend(T::zero()), viewport)?, self.coefficients(p));
        let (origin, heading) = if coefficients.is_perspective {
            (pose.translation(), coefficients.point(spot, p.lit(1.0), axes))
        } else {
            (
                world_point(p, &pose, coefficients.point(spot, coefficients.near, axes))?,
                line_of_sight(axes),
            )
        };
        let direction = world_offset(p, &pose, heading).normalize().or(Err(Error::Overflow))?;
        Ok(Ray { origin, direction: direction.round_to(p) })
    }

    /// [`WindowMap::project`] in fixed point, from what the camera keeps of that map. It is
    /// `None` where a difference does not fit the scalar, or there may be an error to name.
    #[inline(always)]
    fn project_by_kept_map<P: Precision<Scalar = T>>(
        &self,
        p: P,
        point: Vector3<T>,
        viewport: Viewport<T>,
    ) -> Option<Vector3<T>> {
        let Viewport { x, y, width, height, min_depth, max_depth } = viewport;
        let size = [width, height, checked_sub(max_depth, min_depth)?];
        let offset = point.checked_sub(self.pose.translation())?.to_array();
        let map = self.kept_map.as_ref().filter(|_| size.iter().all(|&side| side > T::zero()))?;
        Vector3::new(x, y, min_depth).checked_add(p.apply_map(map, offset, size)?.into())
    }

    #[inline(always)]
    fn window_map<P: Precision<Scalar = T>>(&self, p: P) -> WindowMap<P::Work> {
        if const { !P::IS_LOSSLESS } {
            WindowMap::new(p, &self.pose(), &self.projection(), self.convention())
        } else {
            self.window_map.map(|entry| p.widen(entry))
        }
    }

    fn coefficients<P: Precision<Scalar = T>>(&self, p: P) -> Coefficients<P::Work> {
        if const { !P::IS_LOSSLESS } {
            window_coefficients(p, &self.projection(), self.convention())
        } else {
            self.window_map(p).coefficients
        }
    }
}

/// All that `project` needs, in a working precision.
#[derive(Clone, Copy)]
pub(super) struct WindowMap<W> {
    /// Takes an offset from the eye to the unit cube, before any division. The last row gives a
    /// number that is positive for a point that may be projected: in perspective, the divisor.
    matrix: Matrix<W, 4, 4, ColumnMajor>,
    eye: Vector4<W>,
    coefficients: Coefficients<W>,
}

impl<T: Real> WindowMap<T> {
    /// What a camera keeps: the map in its scalar, and in fixed point the rows of the map's matrix
    /// too, since the scalar cannot hold their digits.
    pub(super) fn kept(
        pose: &Rigid<T>,
        projection: &Projection<T>,
        convention: Convention,
    ) -> (Self, Option<KeptMap>) {
        let p = precision::<T>();
        let map = WindowMap::new(p, pose, projection, convention);
        let kept = p.keep_map(map.matrix.to_rows(), map.coefficients.is_perspective);
        (map.map(|x| p.narrow(x).unwrap_or_default()), kept)
    }

    #[inline(always)]
    fn map<U: Copy>(&self, f: impl Fn(T) -> U) -> WindowMap<U> {
        WindowMap {
            matrix: self.matrix.map(&f),
            eye: self.eye.map(&f),
            coefficients: self.coefficients.map(&f),
        }
    }
}

impl<W: Work> WindowMap<W> {
    fn new<P: Precision<Work = W>>(
        p: P,
        pose: &Rigid<P::Scalar>,
        projection: &Projection<P::Scalar>,
        convention: Convention,
    ) -> Self {
        let coefficients = window_coefficients(p, projection, convention);
        let is_reversed = convention.depth == Depth::OneToZero;
        let depth = if is_reversed { Depth::OneToZero } else { Depth::ZeroToOne };
        let mut matrix = coefficients.matrix(convention.axes, depth);
        if coefficients.near > W::zero() {
            matrix.set_row(3, line_of_sight(convention.axes).extend(W::zero()));
        }
        let turned = matrix.block::<4, 3>(0, 0) * pose.rotation().transpose().widen(p);
        matrix.set_block(0, 0, &turned);
        Self { matrix, eye: pose.translation().widen(p).extend(W::zero()), coefficients }
    }

    #[inline(always)]
    fn project<P: Precision<Work = W>>(
        &self,
        p: P,
        point: Vector3<P::Scalar>,
        viewport: Viewport<P::Scalar>,
    ) -> Result<Vector3<P::Scalar>, Error> {
        let [corner, size] = viewport.corner_and_size(p);
        let (window, ahead, is_sound) = self.place(point.widen(p), corner, size);
        if !is_sound {
            check_projected(window, ahead, point.detached(), viewport)?;
        }
        if const { !P::IS_LOSSLESS } { window.narrow(p) } else { Ok(window.round_to(p)) }
    }

    /// The window point, how far ahead of the eye the point lies, and whether it is certain that
    /// neither has an error to report.
    #[inline(always)]
    fn place(
        &self,
        point: Vector3<W>,
        corner: Vector3<W>,
        size: Vector3<W>,
    ) -> (Vector3<W>, W, bool) {
        let Self { matrix, eye, coefficients } = self;
        let lanes = |v: Vector3<W>| W::Lanes::new([v.x, v.y, v.z, v.z]);
        let [x, y, z, _] = (lanes(point) - W::Lanes::new(eye.to_array())).spread();
        let [a, b, c, constant] = matrix.to_columns();
        let axes = [W::Lanes::new(a), W::Lanes::new(b), W::Lanes::new(c)];
        let image = Lanes::sum_of_products(axes, [x, y, z]) + W::Lanes::new(constant);
        let ahead = image.shuffle::<{ order(3, 3, 3, 3) }>();
        let unit = if coefficients.is_perspective { W::lanes_divider(ahead)(image) } else { image };

        let size = lanes(size);
        let window = lanes(corner) + size * unit;
        // The window point cannot be finite unless every input is. The test of the sizes stands
        // apart, so that the compiler can take it out of a caller's loop.
        let least = W::Lanes::splat(W::least_safe_square());
        let is_sound = least.all_at_most(size)
            && least.all_at_most(ahead + window * W::Lanes::splat(W::zero()));
        (window.to_xyz().into(), ahead.to_array()[0], is_sound)
    }
}

/// Names what is wrong with a doubtful projection. A tiny size or distance is not wrong.
#[cold]
fn check_projected<T: Real, W: Work>(
    window: Vector3<W>,
    ahead: W,
    point: Vector3<T>,
    viewport: Viewport<T>,
) -> Result<(), Error> {
    viewport.check()?;
    point.check_finite()?;
    if ahead <= W::zero() {
        return Err(Error::BehindCamera);
    }
    window.extend(ahead).check_finite().or(Err(Error::Overflow))
}

/// The projection whose picture is the unit square, with y as in the window.
fn window_coefficients<P: Precision>(
    p: P,
    projection: &Projection<P::Scalar>,
    convention: Convention,
) -> Coefficients<P::Work> {
    Coefficients::new(p, projection).flipped_if(convention.window_y_down).in_unit_square()
}

/// Where a window point lies in the unit square.
fn spot<P: Precision>(
    p: P,
    window_point: Vector3<P::Scalar>,
    viewport: Viewport<P::Scalar>,
) -> Result<Vector2<P::Work>, Error> {
    viewport.check()?;
    window_point.check_finite()?;
    let [corner, size] = viewport.corner_and_size(p);
    size.check_finite().or(Err(Error::Overflow))?;
    Ok(Vector2::from_fn(|i| (p.widen(window_point[i]) - corner[i]) / size[i]))
}

/// The direction that the camera looks in, in camera space.
pub(super) fn line_of_sight<W: Work>(axes: Axes) -> Vector3<W> {
    Vector3::new(W::zero(), W::zero(), negated_if(axes.reversals()[2], W::one()))
}

/// Undoes the view's rotation. Its transpose would do so only as far as it is orthonormal.
fn world_offset<P: Precision>(
    p: P,
    pose: &Rigid<P::Scalar>,
    local: Vector3<P::Work>,
) -> Vector3<P::Work> {
    let [x, y, z] = reciprocal(pose.basis().map(|axis| axis.widen(p)));
    x * local.x + y * local.y + z * local.z
}

/// The point of the world that the view takes to `local`.
pub(super) fn world_point<P: Precision>(
    p: P,
    pose: &Rigid<P::Scalar>,
    local: Vector3<P::Work>,
) -> Result<Vector3<P::Scalar>, Error> {
    (pose.translation().widen(p) + world_offset(p, pose, local)).narrow(p)
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use fixed::types::{I16F16, I32F32};

    use super::*;
    use crate::LookAt;

    /// Working the map out afresh would give a right answer too, at ten times the cost.
    fn is_quick<T: Real>() -> bool {
        let [eye, point] =
            [[300.0, 20.0, -900.0], [1.0, 2.0, 3.0]].map(|v| Vector3::from(v.map(T::lit)));
        let [fov_y, aspect, near, width, height] = [0.8, 1.8, 0.1, 3840.0, 2160.0].map(T::lit);
        let lens = Projection::Perspective { fov_y, aspect, near, far: None };
        let place = LookAt::new(eye, Vector3::zeros(), Vector3::unit(1));
        let camera = Camera::new(place, lens, Convention::VULKAN).unwrap();
        let (p, viewport) = (precision::<T>(), Viewport::from_size(width, height));
        let afresh = camera.window_map(p).project(p, point, viewport).unwrap();
        camera.project_by_kept_map(p, point, viewport) == Some(afresh)
    }

    #[test]
    fn an_ordinary_point_is_projected_by_the_kept_map() {
        assert!(is_quick::<I16F16>() && is_quick::<I32F32>());
    }
}
