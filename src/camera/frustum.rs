//! The part of the world that a camera sees.
//!
//! Each side is where a row of the projection matrix equals plus or minus its last row. The
//! planes are kept relative to the eye, so that the tests lose nothing far from the origin.

use super::coefficients::Coefficients;
use super::convention::line_of_sight;
use super::window::world_point;
use super::{Axes, Camera, Depth, Projection};
use crate::scalar::{Lanes, Precision, Work, precision};
use crate::{Error, Plane, Real, Rigid, RowMajor, Vector2, Vector3, Vector4};

/// What a [`Camera`] sees, for culling. Its faces belong to it, and it holds nothing with NaN.
///
/// The `contains_` tests are exact but for rounding. The `intersects_` tests go plane by plane:
/// they never turn down a shape that is seen, but may pass one that lies just outside an edge.
///
/// ```
/// # use laymat::row_major::*;
/// let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(10.0) };
/// let frustum = Camera::from_pose(Rigid::identity(), lens, Convention::OPENGL)?.frustum();
/// let on_the_far_plane = Vector3::new(0.0, 0.0, -10.0);
/// assert!(frustum.contains_point(on_the_far_plane));
/// assert!(frustum.intersects_sphere(on_the_far_plane, 1.0));
/// assert!(!frustum.contains_sphere(on_the_far_plane, 1.0));
/// assert!(!frustum.intersects_box(Vector3::splat(1.0), Vector3::splat(2.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum<T> {
    /// With the eye as origin. The last means nothing without a far plane.
    planes: [Plane<T>; 6],
    pose: Rigid<T>,
    projection: Projection<T>,
    axes: Axes,
}

/// # Culling
impl<T: Real> Camera<T> {
    /// The part of the world that lands inside the viewport, between the near and far planes.
    /// Take it once and test many shapes against it.
    pub fn frustum(&self) -> Frustum<T> {
        let (pose, projection, axes) = (self.pose(), self.projection(), self.convention().axes);
        let p = precision::<T>();
        let rotation = pose.rotation::<RowMajor>().widen(p);
        let planes = local_planes(&Coefficients::new(p, &projection), axes).map(|plane| {
            let normal = rotation * plane.truncate();
            let length = normal.length();
            // Only the negative of a fixed-point type's least value can fail to fit.
            let offset = p.narrow(plane.w / length).unwrap_or(T::largest());
            Plane { normal: (normal / length).round_to(p), offset }
        });
        Frustum { planes, pose, projection, axes }
    }
}

fn local_planes<W: Work>(coefficients: &Coefficients<W>, axes: Axes) -> [Vector4<W>; 6] {
    let matrix = coefficients.matrix(axes, Depth::ZeroToOne);
    let (x, y, w, ahead) = (matrix.row(0), matrix.row(1), matrix.row(3), line_of_sight::<W>(axes));
    let far = coefficients.far.unwrap_or_default();
    [w + x, w - x, w + y, w - y, ahead.extend(-coefficients.near), (-ahead).extend(far)]
}

impl<T: Real> Frustum<T> {
    /// The planes in the world, facing inwards: left, right, bottom, top and near, then far if it
    /// is finite.
    ///
    /// # Errors
    /// [`Error::Overflow`] if one's distance from the origin does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 2.0, far: None };
    /// let frustum = Camera::from_pose(Rigid::identity(), lens, Convention::DIRECT3D)?.frustum();
    /// let planes: Vec<_> = frustum.planes()?.collect();
    /// assert_eq!(planes[4..], [Plane { normal: Vector3::unit(2), offset: -2.0 }]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn planes(&self) -> Result<impl ExactSizeIterator<Item = Plane<T>> + use<T>, Error> {
        let (mut planes, count) =
            (self.planes, 5 + usize::from(self.projection.finite_far().is_some()));
        let (p, eye) = (precision::<T>(), self.pose.translation());
        for Plane { normal, offset } in &mut planes[..count] {
            *offset = p.narrow(p.widen(*offset) - normal.widen(p).dot(eye.widen(p)))?;
        }
        Ok(planes.into_iter().take(count))
    }

    /// The corners in the world: bottom left, bottom right, top left and top right of the near
    /// plane, then the same of the far plane.
    ///
    /// # Errors
    /// [`Error::Overflow`] if one does not fit, as with an infinite far plane. For those, see
    /// [`corners_at`](Self::corners_at).
    pub fn corners(&self) -> Result<[Vector3<T>; 8], Error> {
        let far = self.corners_at(self.projection.finite_far().ok_or(Error::Overflow)?)?;
        let near = self.corners_at(self.projection.near())?;
        Ok(core::array::from_fn(|i| if i < 4 { near[i] } else { far[i - 4] }))
    }

    /// The corners of the picture at a distance along the line of sight, as cascaded shadow maps
    /// need them: bottom left, bottom right, top left and top right.
    ///
    /// # Errors
    /// [`Error::Overflow`] if one does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lens = Projection::Frustum { left: -1.0, right: 1.0, bottom: -1.0, top: 1.0, near: 1.0, far: None };
    /// let frustum = Camera::from_pose(Rigid::identity(), lens, Convention::OPENGL)?.frustum();
    /// assert_eq!(frustum.corners_at(5.0)?[3], Vector3::new(5.0, 5.0, -5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn corners_at(&self, distance: T) -> Result<[Vector3<T>; 4], Error> {
        if !distance.is_finite() {
            return Err(Error::NotFinite);
        }
        let p = precision::<T>();
        let coefficients = Coefficients::new(p, &self.projection);
        let corner = |x, y| {
            let spot = Vector2::new(p.lit(x), p.lit(y));
            world_point(&self.pose, coefficients.point(spot, p.widen(distance), self.axes))
        };
        Ok([corner(-1.0, -1.0)?, corner(1.0, -1.0)?, corner(-1.0, 1.0)?, corner(1.0, 1.0)?])
    }

    /// Whether a point is inside.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let place = LookAt::new(Vector3::new(0.0, 0.0, 4.0), Vector3::zeros(), Vector3::unit(1));
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(9.0) };
    /// # let camera = Camera::<f64>::new(place, lens, Convention::OPENGL)?;
    /// // The camera stands at z = 4, and sees from z = 3 to z = -5.
    /// assert!(camera.frustum().contains_point(Vector3::zeros()));
    /// assert!(!camera.frustum().contains_point(Vector3::new(0.0, 0.0, -6.0)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn contains_point(&self, point: Vector3<T>) -> bool {
        self.contains_sphere(point, T::zero())
    }

    /// Whether the whole of a sphere is inside. One with a negative radius is not.
    #[inline]
    pub fn contains_sphere(&self, center: Vector3<T>, radius: T) -> bool {
        radius >= T::zero() && self.clears_every_face(radius, |_| center)
    }

    /// Whether some of a sphere may be inside. One with a negative radius is not.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let place = LookAt::new(Vector3::new(0.0, 0.0, 4.0), Vector3::zeros(), Vector3::unit(1));
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(9.0) };
    /// # let camera = Camera::<f64>::new(place, lens, Convention::OPENGL)?;
    /// // The camera stands at z = 4, and sees from z = 3 to z = -5.
    /// let beyond = Vector3::new(0.0, 0.0, -6.0);
    /// assert!(camera.frustum().intersects_sphere(beyond, 2.0));
    /// assert!(!camera.frustum().intersects_sphere(beyond, 0.5));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn intersects_sphere(&self, center: Vector3<T>, radius: T) -> bool {
        radius >= T::zero() && self.clears_every_face(-radius, |_| center)
    }

    /// Whether the whole of a box along the world's axes is inside. One whose `min` passes its
    /// `max` is not.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let place = LookAt::new(Vector3::new(0.0, 0.0, 4.0), Vector3::zeros(), Vector3::unit(1));
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(9.0) };
    /// # let camera = Camera::<f64>::new(place, lens, Convention::OPENGL)?;
    /// // The camera stands at z = 4, and sees from z = 3 to z = -5.
    /// assert!(camera.frustum().contains_box(Vector3::splat(-1.0), Vector3::splat(1.0)));
    /// assert!(!camera.frustum().contains_box(Vector3::splat(-4.0), Vector3::splat(1.0)));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "contains_aabb")]
    #[inline]
    pub fn contains_box(&self, min: Vector3<T>, max: Vector3<T>) -> bool {
        is_box(min, max) && self.clears_every_face(T::zero(), |n| furthest_corner(-n, min, max))
    }

    /// Whether some of a box along the world's axes may be inside. One whose `min` passes its
    /// `max` is not.
    #[doc(alias = "intersects_aabb")]
    #[inline]
    pub fn intersects_box(&self, min: Vector3<T>, max: Vector3<T>) -> bool {
        is_box(min, max) && self.clears_every_face(T::zero(), |n| furthest_corner(n, min, max))
    }

    /// Whether, for each face, the point chosen by its normal is at least `margin` inside it.
    #[inline(always)]
    fn clears_every_face(&self, margin: T, point: impl Fn(Vector3<T>) -> Vector3<T>) -> bool {
        let p = precision::<T>().bounded();
        let (eye, margin) = (as_length(p, self.pose.translation()), p.widen_length(margin));
        let from_eye = |face: &Plane<T>| as_length(p, point(face.normal)) - eye;
        let clears = |face: &Plane<T>| {
            face.normal.widen(p).dot(from_eye(face)) + p.widen_length(face.offset) >= margin
        };
        let [a, b, c, d, near, far] = &self.planes;
        clears_sides(p, [a, b, c, d], [from_eye(a), from_eye(b), from_eye(c), from_eye(d)], margin)
            && clears(near)
            && (clears(far) || self.projection.finite_far().is_none())
    }
}

#[inline(always)]
fn as_length<P: Precision>(p: P, v: Vector3<P::Scalar>) -> Vector3<P::Work> {
    Vector3::new(p.widen_length(v.x), p.widen_length(v.y), p.widen_length(v.z))
}

/// Whether each of four points is at least `margin` inside its plane, worked out side by side.
#[inline(always)]
fn clears_sides<P: Precision>(
    p: P,
    [a, b, c, d]: [&Plane<P::Scalar>; 4],
    points: [Vector3<P::Work>; 4],
    margin: P::Work,
) -> bool {
    let lanes = <P::Work as Work>::Lanes::new;
    let row = |&Plane { normal, offset }: &Plane<P::Scalar>| {
        lanes([p.widen(normal.x), p.widen(normal.y), p.widen(normal.z), p.widen_length(offset)])
    };
    let [x, y, z, offsets] = Lanes::transposed([row(a), row(b), row(c), row(d)]);
    let along = |i: usize| lanes([points[0][i], points[1][i], points[2][i], points[3][i]]);
    let heights = Lanes::sum_of_products([x, y, z], [along(0), along(1), along(2)]) + offsets;
    lanes([margin; 4]).all_at_most(heights)
}

#[inline]
fn is_box<T: Real>(min: Vector3<T>, max: Vector3<T>) -> bool {
    (0..3).all(|i| min[i] <= max[i])
}

/// The corner of a box that lies furthest in a direction. An axis at right angles to it is left
/// at zero, so that a box may be infinite.
#[inline]
fn furthest_corner<T: Real>(direction: Vector3<T>, min: Vector3<T>, max: Vector3<T>) -> Vector3<T> {
    Vector3::from_fn(|i| match direction[i].partial_cmp(&T::zero()) {
        Some(core::cmp::Ordering::Less) => min[i],
        Some(core::cmp::Ordering::Greater) => max[i],
        _ => T::zero(),
    })
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use super::*;
    use crate::fixed::samples::{AtFraction, Samples, at_every_fraction};
    use crate::fixed::{Bounded, Wide, Word};

    fn culling<M: Word>(samples: &mut Samples, width: u32, fraction: u32) {
        let face = Plane { normal: samples.direction(fraction), offset: samples.lengths(width).x };
        let input @ (point, eye) = (samples.lengths(width), samples.lengths(width));
        let careful = AtFraction::<Wide>::new(fraction).of_width(width);
        let from_eye = as_length(careful, point) - as_length(careful, eye);
        let height = face.normal.widen(careful).dot(from_eye) + careful.widen_length(face.offset);
        if num_traits::abs(height) < Wide::lit(0.499) {
            let p = AtFraction::<Bounded<M>>::new(fraction).of_width(width);
            let points = [as_length(p, point) - as_length(p, eye); 4];
            let clears = |margin| clears_sides(p, [&face; 4], points, p.widen_length(margin));
            let (nearest, step) = (careful.round_length(height), fixed::types::I64F0::ONE);
            assert!(clears(nearest - step) && !clears(nearest + step), "{face:?} {input:?}");
        }
    }

    #[test]
    fn a_face_is_within_a_step_of_where_the_careful_path_puts_it() {
        at_every_fraction(culling::<u64>, culling::<u128>);
    }
}
