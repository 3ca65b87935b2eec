//! Shortest arcs: from one direction to another, and from one rotation to another.
//!
//! Angles come from the chords `|a - b|` and `|a + b|`, which keep their digits where the dot
//! product, close to ±1, has lost them.

use core::hint::select_unpredictable;

use num_traits::abs;

use super::Quaternion;
use super::product::conjugate;
use crate::math::Elementary;
use crate::matrix::vector::across_and_cosine;
use crate::scalar::{Precision, Work, precision, tolerance};
use crate::{Error, Real, Vector3, Vector4};

/// # Arcs
impl<T: Real> Quaternion<T> {
    /// The smallest rotation that turns the direction `from` into `to`. Their lengths do not
    /// matter. Opposite directions give a half turn about some axis at right angles to them.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if either is zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let up = Vector3::new(0.0, 2.0, 0.0);
    /// assert_eq!(Quaternion::between(up, -up)? * up, -up);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_rotation_arc", "rotation_between", "FromTwoVectors"))]
    #[inline]
    pub fn between(from: Vector3<T>, to: Vector3<T>) -> Result<Self, Error> {
        let p = precision::<T>();
        let multiple = arc(from.widen(p).normalize()?, to.widen(p).normalize()?);
        Ok(Self { xyzw: unit(multiple).round_to(p) })
    }

    /// The rotation a share `t` of the way to `other`, by the shorter way and at a steady speed.
    /// Outside `0..=1` it carries on along the same circle.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let turn = |angle: f64| Quaternion::from_axis_angle(Vector3::unit(2), angle);
    /// assert!(turn(1.0)?.slerp(turn(3.0)?, 0.25).angle_to(turn(1.5)?) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn slerp(&self, other: Self, t: T) -> Self {
        // The bounded precision cannot hold the angles beyond the ends, nor the squares of quaternions
        // that the coarsest steps leave far from length one.
        if T::eps() <= T::lit(1.0 / 64.0) && T::zero() <= t && t <= T::one() {
            self.slerp_in(precision::<T>().bounded(), other, t)
        } else {
            self.slerp_in(precision::<T>(), other, t)
        }
    }

    #[inline]
    fn slerp_in<P: Precision<Scalar = T>>(&self, p: P, other: Self, t: T) -> Self {
        Self::rounded(p, along_arc(self.xyzw.widen(p), other.xyzw.widen(p), p.widen(t)))
    }

    /// A quicker [`slerp`](Self::slerp): it takes the same path, by the shorter way, and agrees at
    /// 0, ½ and 1, but its speed is not steady.
    ///
    /// ```
    /// # use laymat::Quaternion;
    /// let turn = Quaternion::<f64>::from_rotation_z;
    /// assert!(turn(1.0).nlerp(-turn(3.0), 0.5).angle_to(turn(2.0)) < 1e-15);
    /// ```
    #[doc(alias = "lerp")]
    #[inline]
    #[must_use]
    pub fn nlerp(&self, other: Self, t: T) -> Self {
        let p = precision::<T>();
        let (from, to) = (self.xyzw.widen(p), other.xyzw.widen(p));
        let chord = to * side(from.dot(to)) - from;
        Self { xyzw: unit(from + chord * p.widen(t)).round_to(p) }
    }

    /// The rotation `max_angle` radians nearer to `other`, by the shorter way, or exactly `other`
    /// if that is no further away. A negative angle leads away from it.
    ///
    /// ```
    /// # use laymat::Quaternion;
    /// let turn = Quaternion::<f64>::from_rotation_z;
    /// assert!(turn(1.0).rotate_towards(turn(3.0), 0.5).angle_to(turn(1.5)) < 1e-15);
    /// assert_eq!(turn(1.0).rotate_towards(turn(3.0), 2.5), turn(3.0));
    /// ```
    #[doc(alias = "RotateTowards")]
    #[inline]
    #[must_use]
    pub fn rotate_towards(&self, other: Self, max_angle: T) -> Self {
        if max_angle >= T::pi() {
            return other;
        }
        let p = precision::<T>();
        // The stored lengths are one only to the scalar's rounding, which the working type would notice.
        let (from, to) = (unit(self.xyzw.widen(p)), unit(other.xyzw.widen(p)));
        let (across, cosine) = across_and_cosine(from, to);
        let (sin, cos) = (p.widen(max_angle) * p.lit(0.5)).sin_cos();
        let remaining = across.length();
        // Sines alone could not order two half angles that are both near a right angle.
        let arrives = max_angle > T::zero() && remaining * cos <= abs(cosine) * sin;
        if arrives || remaining <= Real::eps() {
            return other;
        }
        Self::rounded(p, from * cos + across * (sin * side(cosine) / remaining))
    }

    /// The angle in `0..=π` of the rotation that leads from this one to `other`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let q = Quaternion::from_xyzw(1.0, 2.0, 3.0, 4.0)?;
    /// assert_eq!(q.angle_to(-q), 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "angle_between")]
    #[inline]
    pub fn angle_to(&self, other: Self) -> T {
        let p = precision::<T>();
        let (a, b) = (self.xyzw.widen(p), other.xyzw.widen(p));
        // This is the angle of `a⁻¹·b`, whatever their lengths. `a⁻¹·a` has no imaginary part, so the
        // chord gives the same one as `b`, without cancellation.
        let overlap = a.dot(b);
        let across = conjugate(a).hamilton(b - a * side(overlap)).truncate::<3>();
        p.round(Work::acute_angle(across.length(), abs(overlap)) * p.lit(2.0))
    }
}

/// A quaternion that is not zero, over its length.
#[inline(always)]
fn unit<W: Work>(q: Vector4<W>) -> Vector4<W> {
    q / q.length()
}

/// The sign that takes one quaternion to the nearer side of another, with which it has this dot
/// product. A branch here would often be mispredicted.
#[inline(always)]
pub(super) fn side<W: Work>(overlap: W) -> W {
    select_unpredictable(overlap < W::zero(), -W::one(), W::one())
}

/// A positive multiple of the rotation between two unit vectors.
#[inline(always)]
fn arc<W: Work>(from: Vector3<W>, to: Vector3<W>) -> Vector4<W> {
    // This is `from × to` and `1 + from·to`, without their cancellation near a half turn.
    let middle = from + to;
    let (axis, real) = (from.cross(middle), middle.dot(middle) * W::lit(0.5));
    let least_sine = W::lit(tolerance::PARALLEL_IN_WORKING_EPS) * W::eps();
    // The first test spares all but nearly opposite directions the square root of the second.
    if real > least_sine || axis.length() > least_sine {
        return axis.extend(real);
    }
    let furthest = usize::from(from.y.abs() < from.x.abs());
    from.cross(Vector3::unit(furthest)).extend(W::zero())
}

/// The body of `slerp`. It turns from the nearer end towards the other, so that both ends are exact
/// and the angle stays below π/4, where a sine and a cosine are cheapest.
#[inline(always)]
pub(super) fn along_arc<W: Work>(a: Vector4<W>, b: Vector4<W>, t: W) -> Vector4<W> {
    let (one, half) = (W::one(), W::lit(0.5));
    let b = b * side(a.dot(b));
    // Indexing takes no branch, which would often be mispredicted.
    let (start, chord, share) = [(a, b - a, t), (b, a - b, one - t)][usize::from(t > half)];
    // The versine is one less the cosine.
    let versine = (b - a).length_squared() * half;
    let sine = (versine * (W::lit(2.0) - versine)).sqrt();
    if sine <= W::eps() {
        return start + chord * share;
    }
    // At right angles to the start lies `chord + start·versine`, whose length is the sine.
    let (sin, cos) = (share * W::acute_angle(sine, (one - versine).abs())).sin_cos();
    let across = sin / sine;
    start * (cos + versine * across) + chord * across
}
