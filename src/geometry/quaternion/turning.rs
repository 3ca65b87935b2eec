//! Turning a little at a time: about a coordinate axis, or towards another rotation.

use super::Quaternion;
use super::arc::normalized;
use crate::geometry::drift::are_rotations_bounded;
use crate::math::Elementary;
use crate::matrix::vector::across_and_cosine;
use crate::scalar::{Precision, Work, precision};
use crate::{Real, Vector4};

/// Stamps out the rotation about each coordinate axis.
macro_rules! about_axes {
    ($($name:ident $index:literal $axis:literal $from:literal $to:literal),*) => {$(
        #[doc = concat!(
            "The rotation by `angle` radians about the ", $axis, " axis, from +", $from,
            " towards +", $to, "."
        )]
        ///
        /// ```
        /// # use laymat::row_major::*;
        #[doc = concat!("let [", $from, ", ", $to, "] = [1, 2].map(|i| Vector3::unit((", $index, " + i) % 3));")]
        #[doc = concat!("let quarter_turn = Quaternion::", stringify!($name), "(90_f64.to_radians());")]
        #[doc = concat!("assert!((quarter_turn * ", $from, ").distance(", $to, ") < 1e-15);")]
        /// ```
        #[inline]
        pub fn $name(angle: T) -> Self {
            Self::about_axis($index, angle)
        }
    )*};
}

/// # Turning
impl<T: Real> Quaternion<T> {
    about_axes!(
        from_rotation_x 0 "x" "y" "z", from_rotation_y 1 "y" "z" "x", from_rotation_z 2 "z" "x" "y"
    );

    #[inline(always)]
    fn about_axis(axis: usize, angle: T) -> Self {
        let p = precision::<T>();
        let (sin, cos) = (p.widen(angle) * p.lit(0.5)).sin_cos();
        let mut xyzw = [T::zero(), T::zero(), T::zero(), p.round(cos)];
        xyzw[axis] = p.round(sin);
        Self { xyzw: xyzw.into() }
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
        if are_rotations_bounded::<T>() && T::zero() <= t && t <= T::one() {
            let p = p.bounded();
            let q = along_chord(self.xyzw.widen(p), other.xyzw.widen(p), p.widen(t));
            return Self { xyzw: normalized(q).round_to(p) };
        }
        Self::from_work(p, along_chord(self.xyzw.widen(p), other.xyzw.widen(p), p.widen(t)))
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
        if are_rotations_bounded::<T>() && max_angle > T::lit(LEAST_BOUNDED_TURN) {
            let p = p.bounded();
            let turned = turned_towards(p, self.xyzw, other.xyzw, max_angle);
            return turned.map_or(other, |q| Self { xyzw: q.round_to(p) });
        }
        turned_towards(p, self.xyzw, other.xyzw, max_angle).map_or(other, |q| Self::from_work(p, q))
    }
}

/// The bounded type has absolute errors. Those of a sine's square stay well below a step in the sine
/// itself, as long as that belongs to a larger turn than this.
pub(super) const LEAST_BOUNDED_TURN: f64 = 1.0 / 8192.0;

/// `from`, turned towards `to` by an angle below π, or `None` if that would take it there.
#[inline(always)]
pub(super) fn turned_towards<P: Precision>(
    p: P,
    from: Vector4<P::Scalar>,
    to: Vector4<P::Scalar>,
    angle: P::Scalar,
) -> Option<Vector4<P::Work>> {
    // A fixed-point quaternion has length one only to a step, which the working type would notice.
    let unit = |q: Vector4<P::Work>| if P::IS_LOSSLESS { q } else { normalized(q) };
    let from = unit(from.widen(p));
    let (across, cosine) = across_and_cosine(from, unit(to.widen(p)));
    let remaining = if P::IS_LOSSLESS { across.length() } else { across.length_squared().sqrt() };
    // Quaternions turn by half the angle. Sines alone could not order two that are near a right angle.
    let (sin, cos) = (p.widen(angle) * p.lit(0.5)).sin_cos();
    let arrives = remaining * cos <= num_traits::abs(cosine) * sin;
    if remaining <= Real::eps() || (angle > num_traits::zero() && arrives) {
        return None;
    }
    let share = if cosine < p.lit(0.0) { -sin } else { sin } / remaining;
    Some(from * cos + across * share)
}

/// The point a share `t` of the way from `a` to the nearer of `b` and `-b`.
#[inline(always)]
pub(super) fn along_chord<W: Work>(a: Vector4<W>, b: Vector4<W>, t: W) -> Vector4<W> {
    let share = if a.dot(b) < W::zero() { -t } else { t };
    a * (W::one() - t) + b * share
}
