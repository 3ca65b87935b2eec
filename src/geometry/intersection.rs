//! Where a ray meets a plane, a sphere, a box or a triangle.
//!
//! Each works with offsets from the ray's origin, so nothing is lost far from the world's.

use core::array::from_fn;

use num_traits::Signed;

use super::{Plane, Ray};
use crate::kernels::vectors::min;
use crate::matrix::vector::at_unit_scale;
use crate::scalar::{Precision, Twice, Work, Working, max, precision};
use crate::{Real, Vector, Vector2, Vector3, Vector4};

/// # Picking
///
/// Each gives the least distance, not negative, for which [`at`](Self::at) is on the surface. From
/// inside a sphere or a box, that is where the ray leaves it. Both sides of a surface count, and so
/// do its edges. Distances are in units of the direction's length.
///
/// The result is `None` if the ray misses, if the distance does not fit the scalar, if the
/// direction is zero, and for NaN.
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
            return fitting(p, -height / rate);
        }
        // The height or the rate is zero, or has left the range. Only the plane is scaled, since a
        // small component of the ray may be the one that counts.
        let (direction, origin, zero) = (direction.widen(p), origin.widen(p), p.lit(0.0));
        let (normal, offset) = (plane.normal.widen(p), p.widen(plane.offset));
        let is_finite = origin.is_finite() && offset.is_finite();
        if !(is_finite && is_direction(direction) && is_direction(normal)) {
            return None;
        }
        // With a factor of an eighth, a dot product stays in the range of the ray's components.
        let dot = |unit: Vector4<_>, v: Vector3<_>, w| (unit * p.lit(0.125)).dot(v.extend(w));
        let distance = |[plane]: [_; 1], [normal]: [_; 1]| {
            let (height, rate) = (dot(plane, origin, p.lit(1.0)), dot(normal, direction, zero));
            let distance = (rate.abs() > zero).then(|| -height / rate);
            Some([distance.or((height.abs() <= zero).then_some(zero))?].into())
        };
        let [distance] =
            at_unit_scale([normal.extend(offset)], [normal.extend(zero)], distance)?.to_array();
        fitting(p, distance)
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
        let shape = [center.widen(p), Vector3::new(p.widen(radius), p.lit(0.0), p.lit(0.0))];
        let origins = [self.origin.widen(p), Vector3::zeros()];
        let solve =
            |direction, [center, radius]: [Vector3<_>; 2]| to_sphere(direction, center, radius.x);
        fitting(p, at_safe_scale(self.direction.widen(p), origins, shape, solve)?)
    }

    /// The distance to the surface of a box along the world's axes. It may be flat or infinite. One
    /// whose `min` passes its `max` is never met. From inside, this is the distance to the exit;
    /// [`box_span`](Self::box_span) gives both ends.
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
        let (entry, exit) = self.line_in_box(min, max)?;
        if entry >= p.lit(0.0) {
            fitting(p, entry)
        } else if (0..3).any(|i| self.origin[i] == min[i] || self.origin[i] == max[i]) {
            Some(T::zero())
        } else {
            fitting(p, (exit < Real::largest()).then_some(exit)?)
        }
    }

    /// The distances `(entry, exit)` between which the ray is in a box, as a tree of boxes needs
    /// them. From inside, the entry is zero. The box is as in [`intersect_box`](Self::intersect_box).
    ///
    /// A ray that is still inside at the scalar's largest value has that as its exit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (min, max) = (Vector3::ZERO, Vector3::splat(2.0));
    /// let ray = |z| Ray { origin: Vector3::new(1.0, 1.0, z), direction: Vector3::Z };
    /// assert_eq!(ray(-3.0).box_span(min, max), Some((3.0, 5.0)));
    /// assert_eq!(ray(0.5).box_span(min, max), Some((0.0, 1.5)));
    /// assert_eq!(ray(3.0).box_span(min, max), None);
    /// ```
    #[doc(alias("clip_ray_parameters", "slab", "IntersectP"))]
    #[inline]
    pub fn box_span(&self, min: Vector3<T>, max: Vector3<T>) -> Option<(T, T)> {
        let (p, (entry, exit)) = (precision::<T>(), self.line_in_box(min, max)?);
        let entry = if entry < p.lit(0.0) { T::zero() } else { fitting(p, entry)? };
        Some((entry, fitting(p, exit).unwrap_or(T::largest())))
    }

    /// The slab method: the line is in the box while it is between each pair of opposite faces. This
    /// gives the distances at which it enters and leaves, unless it misses or the exit lies behind.
    /// An infinite one is at least the working type's largest value.
    #[inline(always)]
    fn line_in_box(&self, low: Vector3<T>, high: Vector3<T>) -> Option<(Working<T>, Working<T>)> {
        let (p, largest) = (precision::<T>(), Working::<T>::largest());
        let (mut origin, direction) = (self.origin.widen(p), self.direction.widen(p));
        let (mut low, mut high, mut unit) = (low.widen(p), high.widen(p), p.lit(1.0));
        let is_near = origin.length_squared() <= largest;
        if !(is_near && Work::is_safe_square(direction.length_squared())) {
            if !(origin.is_finite() && is_direction(direction)) {
                return None;
            }
            // From a distant origin the offset of a finite face can overflow, but not half of it.
            unit = p.lit(2.0);
            (origin, low, high) = (origin / unit, low / unit, high / unit);
        }
        // With the exit negated, both ends take the same steps, and share a register.
        let (mut entry, mut minus_exit) = (-largest, -largest);
        for i in 0..3 {
            if low[i] <= high[i] && direction[i].abs() > p.lit(0.0) {
                let divide = Work::divider(direction[i]);
                let (a, b) = (divide(low[i] - origin[i]), divide(high[i] - origin[i]));
                (entry, minus_exit) = (max(min(a, b), entry), max(min(-b, -a), minus_exit));
            } else if !(low[i] <= origin[i] && origin[i] <= high[i]) {
                return None;
            }
        }
        (max(entry, p.lit(0.0)) <= -minus_exit).then(|| (entry * unit, -minus_exit * unit))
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
        let (origins, corners) = ([self.origin.widen(p); 3], [a.widen(p), b.widen(p), c.widen(p)]);
        fitting(p, at_safe_scale(self.direction.widen(p), origins, corners, to_triangle)?)
    }
}

/// The distance as a scalar, if it is not negative and fits. Minus zero loses its sign.
#[inline(always)]
fn fitting<P: Precision>(p: P, distance: P::Work) -> Option<P::Scalar> {
    p.narrow((distance >= p.lit(0.0)).then(|| distance + p.lit(0.0))?).ok()
}

/// Whether a vector is finite, and not zero.
#[inline(always)]
fn is_direction<W: Work>(vector: Vector3<W>) -> bool {
    vector.is_finite() && vector.max_abs() > W::zero()
}

/// Runs `solve` on the offsets of a shape's points from their origins. It multiplies up to four
/// lengths, so it gets a scale at which such products stay in range.
#[inline(always)]
fn at_safe_scale<W: Work, const K: usize>(
    direction: Vector3<W>,
    origins: [Vector3<W>; K],
    points: [Vector3<W>; K],
    solve: impl Fn(Vector3<W>, [Vector3<W>; K]) -> Option<W>,
) -> Option<W> {
    let is_moderate = |square: W| Work::is_safe_square(square * square);
    let shape = from_fn(|k| points[k] - origins[k]);
    let size = Vector::<W, K>::from_fn(|k| shape[k].length_squared()).element_sum();
    if is_moderate(size) & is_moderate(direction.length_squared()) {
        return solve(direction, shape);
    }
    // An offset can overflow, but not half of it.
    let unit = if size.is_finite() { W::one() } else { W::lit(2.0) };
    let shape = from_fn(|k| points[k] / unit - origins[k] / unit);
    if !(is_direction(direction) && shape.iter().all(Vector3::is_finite)) {
        return None;
    }
    let distance = |shape, [direction]: [_; 1]| Some([solve(direction, shape)?].into());
    Some(at_unit_scale::<W, 3, K, 1, 1>(shape, [direction], distance)?[0] * unit)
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
fn to_triangle<W: Work>(direction: Vector3<W>, corners: [Vector3<W>; 3]) -> Option<W> {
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
    // Twice the area between the ray and an edge. The products are exact, since the areas of a sliver
    // would otherwise cancel, and put the hit anywhere along the ray.
    let side =
        |u: Vector2<W>, v: Vector2<W>| (Twice::product(u.x, v.y) - Twice::product(u.y, v.x)).high;
    let areas = Vector3::new(side(b, c), side(c, a), side(a, b));
    let total = areas.element_sum();
    if total.is_zero() || (areas.min_element() < zero && areas.max_element() > zero) {
        return None;
    }
    Some((areas / total).dot(Vector3::from_fn(|k| corners[k][z])) / direction[z])
}
