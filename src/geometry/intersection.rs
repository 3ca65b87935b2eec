//! Where a ray meets a plane, a sphere, a box or a triangle.
//!
//! Each works with offsets from the ray's origin, so nothing is lost far from the world's.

use num_traits::Signed;

use super::{Plane, Ray};
use crate::kernels::vectors::min;
use crate::matrix::vector::at_unit_scale;
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Twice, Work, max, precision, tolerance};
use crate::{Real, Vector, Vector2, Vector3, Vector4};

/// # Picking
///
/// Each gives the least distance, not negative, for which [`at`](Self::at) is on the surface. From
/// inside a sphere or a box, that is where the ray leaves it. Both sides of a surface count, and so
/// do its edges. Distances are in units of the direction's length.
///
/// The result is `None` if the ray misses, if the distance does not fit the scalar, if the
/// direction is zero, and for NaN. In floats the shape's offset from the origin of the ray must fit
/// too.
impl<T: Real> Ray<T> {
    /// The distance to a plane. It is zero for a ray that lies in it.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ground = Plane::from_point_normal(Vector3::ZERO, Vector3::Y)?;
    /// let eye = Vector3::new(1.0, 4.0, 0.0);
    /// assert_eq!(Ray::new(eye, -Vector3::Y)?.intersect_plane(ground), Some(4.0));
    /// assert_eq!(Ray::new(eye, Vector3::X)?.intersect_plane(ground), None);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("intersectRayPlane", "intersectionParameter"))]
    #[inline]
    pub fn intersect_plane(&self, plane: Plane<T>) -> Option<T> {
        let p = precision::<T>();
        let Self { origin, direction } = *self;
        let normal = plane.normal.to_array();
        let rate = p.dot(&direction.to_array(), &normal);
        let height = p.dot(&normal, &origin.to_array()) + p.widen(plane.offset);
        if Work::is_safe_square(rate.abs()) & Work::is_safe_square(height.abs()) {
            return fitting(p, Some(-height / rate));
        }
        let (direction, origin) = (direction.detached().widen(p), origin.detached().widen(p));
        let plane = plane.normal.extend(plane.offset).widen(p);
        fitting(p, to_plane_by_short_normal(direction, origin, plane))
    }

    /// The distance to the surface of a sphere. One with a negative radius is never met.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ray = Ray::new(Vector3::ZERO, Vector3::Z)?;
    /// assert_eq!(ray.intersect_sphere(Vector3::new(3.0, 0.0, 10.0), 5.0), Some(6.0));
    /// assert_eq!(ray.intersect_sphere(Vector3::ZERO, 5.0), Some(5.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "intersectRaySphere")]
    #[inline]
    pub fn intersect_sphere(&self, center: Vector3<T>, radius: T) -> Option<T> {
        let p = precision::<T>();
        let offset = center.widen(p) - self.origin.widen(p);
        let shape = [offset, Vector3::new(p.widen(radius), p.lit(0.0), p.lit(0.0))];
        let solve =
            |direction, [center, radius]: [Vector3<_>; 2]| to_sphere(direction, center, radius.x);
        fitting(p, at_safe_scale(self.direction.widen(p), shape, solve))
    }

    /// The distance to the surface of a box along the world's axes. It may be flat or infinite. One
    /// whose `min` passes its `max` is never met. From inside, this is the distance to the exit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ray = Ray::new(Vector3::new(0.5, 1.0, -3.0), Vector3::Z)?;
    /// assert_eq!(ray.intersect_box(Vector3::ZERO, Vector3::ONE), Some(3.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("intersect_aabb", "aabb_intersection_at"))]
    #[inline]
    pub fn intersect_box(&self, min: Vector3<T>, max: Vector3<T>) -> Option<T> {
        let p = precision::<T>();
        let (entry, exit) = self.between_faces(p, min, max)?;
        if entry >= p.lit(0.0) {
            fitting(p, Some(entry))
        } else if (0..3).any(|i| self.origin[i] == min[i] || self.origin[i] == max[i]) {
            Some(T::zero())
        } else {
            fitting(p, (exit < Real::largest()).then_some(exit))
        }
    }

    /// The slab method: the line is in the box while it is between each pair of opposite faces. This
    /// gives the distances at which it enters and leaves, unless it misses or the exit lies behind.
    /// Both stop at the ends of the working type's range.
    #[inline(always)]
    fn between_faces<W: Work, P: Precision<Scalar = T, Work = W>>(
        &self,
        p: P,
        low: Vector3<T>,
        high: Vector3<T>,
    ) -> Option<(W, W)> {
        let (origin, direction) = (self.origin, self.direction.widen(p));
        let is_a_box = (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z);
        if !(is_a_box && origin.is_finite() && direction.is_finite()) {
            return None;
        }
        let (mut entry, mut exit) = (-W::largest(), W::largest());
        for i in 0..3 {
            if direction[i].abs() > W::zero() {
                let (start, divide) = (p.widen(origin[i]), W::divider(direction[i]));
                let (a, b) = (divide(p.widen(low[i]) - start), divide(p.widen(high[i]) - start));
                (entry, exit) = (max(min(a, b), entry), min(max(a, b), exit));
            } else if origin[i] < low[i] || origin[i] > high[i] || direction.max_abs() <= W::zero()
            {
                return None;
            }
        }
        (max(entry, W::zero()) <= exit).then_some((entry, exit))
    }

    /// The distance to a triangle. A ray cannot slip between triangles that share an edge or a
    /// corner. One that is seen edge-on, or has no area, is met only if rounding gives it a width,
    /// and then at one of its points.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ray = Ray::new(Vector3::new(0.5, 0.5, 2.0), -Vector3::Z)?;
    /// assert_eq!(ray.intersect_triangle([Vector3::ZERO, Vector3::X, Vector3::Y]), Some(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "intersectRayTriangle")]
    #[inline]
    pub fn intersect_triangle(&self, [a, b, c]: [Vector3<T>; 3]) -> Option<T> {
        let p = precision::<T>();
        let origin = self.origin.widen(p);
        let corners = [a.widen(p) - origin, b.widen(p) - origin, c.widen(p) - origin];
        let solve = |direction, corners| to_triangle(p, direction, corners);
        fitting(p, at_safe_scale(self.direction.widen(p), corners, solve))
    }
}

/// The distance as a scalar, if it is not negative and fits. Minus zero loses its sign.
#[inline(always)]
fn fitting<P: Precision>(p: P, distance: Option<P::Work>) -> Option<P::Scalar> {
    let zero = p.lit(0.0);
    p.narrow(distance.filter(|&distance| distance >= zero)? + zero).ok()
}

/// Runs `solve`, which multiplies up to four lengths, at a scale where those products stay in
/// range. Scaling by powers of two changes no digit of the result.
#[inline(always)]
fn at_safe_scale<W: Work, const K: usize>(
    direction: Vector3<W>,
    shape: [Vector3<W>; K],
    solve: impl Fn(Vector3<W>, [Vector3<W>; K]) -> Option<W>,
) -> Option<W> {
    let is_moderate = |square: W| Work::is_safe_square(square * square);
    let size = Vector::<W, K>::from_fn(|k| shape[k].length_squared()).element_sum();
    if is_moderate(size) & is_moderate(direction.length_squared()) {
        solve(direction, shape)
    } else if direction.is_finite() && shape.iter().all(Vector3::is_finite) {
        let distance = |shape, [direction]: [_; 1]| Some([solve(direction, shape)?].into());
        Some(at_unit_scale::<W, 3, K, 1, 1>(shape, [direction], distance)?[0])
    } else {
        None
    }
}

/// The distance to a plane, given as its normal and offset, where the ray's height above it or its
/// rate of rising is zero, or has left the range. Every multiple of the four numbers is the same
/// plane, and with a normal of about 1/8 a dot product stays in the range of the other factor.
#[cold]
fn to_plane_by_short_normal<W: Work>(
    direction: Vector3<W>,
    origin: Vector3<W>,
    plane: Vector4<W>,
) -> Option<W> {
    if !(direction.is_finite() && origin.is_finite() && plane.is_finite()) {
        return None;
    }
    let plane = Vector4::from(shifted(&plane.to_array(), shift_to(-3, plane.xyz().as_slice())));
    let (normal, height) = (plane.xyz(), plane.dot(origin.extend(W::one())));
    let rate = direction.dot(normal);
    if rate.abs() > W::zero() {
        return Some(-height / rate);
    }
    let is_a_ray_and_a_plane = direction.max_abs() > W::zero() && normal.max_abs() > W::zero();
    (height.is_zero() && is_a_ray_and_a_plane).then(W::zero)
}

/// The roots of `|t·direction - center|² = radius²`.
#[inline(always)]
fn to_sphere<W: Work>(direction: Vector3<W>, center: Vector3<W>, radius: W) -> Option<W> {
    let (square, zero) = (direction.length_squared(), W::zero());
    let middle = center.dot(direction) / square;
    // The textbook discriminant subtracts squares of the whole distance, and loses a small sphere.
    let room = radius * radius - (center - direction * middle).length_squared();
    if !(room >= zero && radius >= zero) {
        return None;
    }
    // The root further from zero has no cancellation, and their product then gives the other.
    let half_chord = (room / square).sqrt();
    let outer = if middle < zero { middle - half_chord } else { middle + half_chord };
    let product = (center.length_squared() - radius * radius) / square;
    // For a ray that grazes the sphere from its surface, the product and that root are both mere
    // rounding, and their ratio could be anything.
    let inner =
        if product.abs() < outer * outer { product / outer } else { middle + middle - outer };
    Some(if inner >= zero { inner } else { outer })
}

/// Slides the corners along the ray onto a coordinate plane, where the ray is the origin, and asks
/// on which side of each edge that lies. Neighbouring triangles compute the same numbers for what
/// they share, and rounding can turn a side into zero but never into the other side.
#[inline(always)]
fn to_triangle<W: Work, P: Precision<Work = W>>(
    p: P,
    direction: Vector3<W>,
    corners: [Vector3<W>; 3],
) -> Option<W> {
    let (z, zero) = (direction.abs().max_position(), W::zero());
    let (x, y) = ((z + 1) % 3, (z + 2) % 3);
    let flat = |v: Vector3<W>| {
        let across =
            |i| Vector2::new(v[i], v[z]).perp_dot(Vector2::new(direction[i], direction[z]));
        Vector2::new(across(x), across(y))
    };
    let [a, b, c] = [flat(corners[0]), flat(corners[1]), flat(corners[2])];
    // Rule out a triangle whose bounding box misses the ray. That is quick, and without it rounding
    // could make a thin, distant triangle seem to be hit.
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    if low.x > zero || low.y > zero || high.x < zero || high.y < zero {
        return None;
    }
    let side = |u: Vector2<W>, v: Vector2<W>| u.x * v.y - u.y * v.x;
    let mut areas = Vector3::new(side(b, c), side(c, a), side(a, b));
    // The areas of a sliver have cancelled, and would put the hit anywhere along the ray. Fixed
    // point has digits to spare.
    let extent = high - low;
    if p.is_lossless()
        && areas.element_sum().abs() < W::lit(tolerance::SLIVER) * extent.x * extent.y
    {
        areas = areas_in_two_words([a, b, c]);
    }
    let total = areas.element_sum();
    if total.is_zero() || (areas.min_element() < zero && areas.max_element() > zero) {
        return None;
    }
    Some((areas / total).dot(Vector3::from_fn(|k| corners[k][z])) / direction[z])
}

/// Twice the signed area between the origin and the edge opposite each corner, from exact products.
#[cold]
fn areas_in_two_words<W: Work>([a, b, c]: [Vector2<W>; 3]) -> Vector3<W> {
    let side =
        |u: Vector2<W>, v: Vector2<W>| (Twice::product(u.x, v.y) - Twice::product(u.y, v.x)).high;
    Vector3::new(side(b, c), side(c, a), side(a, b))
}
