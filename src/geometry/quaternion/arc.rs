//! Shortest arcs: from one direction to another, and from one rotation to another.
//!
//! Angles come from the chords `|a - b|` and `|a + b|`, which keep their digits where the dot
//! product, close to ±1, has lost them.

use core::hint::select_unpredictable;

use super::Quaternion;
use super::product::{conjugate, hamilton};
use crate::geometry::drift::are_rotations_bounded;
use crate::kernels::xyz::Xyz;
use crate::scalar::{Lanes, Precision, Work, precision, tolerance};
use crate::{Error, Real, Vector3, Vector4};

/// Down to this cosine, [`arc`] has a length of 1/2 or more, so normalising it at most doubles errors.
const COMFORTABLE_COSINE: f64 = -0.875;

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
        if are_rotations_bounded::<T>() && from != Vector3::zeros() && to != Vector3::zeros() {
            let p = p.bounded();
            let widened = |v: Vector3<T>| v.map(|x| p.widen_length(x));
            if let Some(xyzw) = comfortable_arc(widened(from), widened(to)) {
                return Ok(Self { xyzw: xyzw.round_to(p) });
            }
        }
        let (from, to) = (from.widen(p).normalize()?, to.widen(p).normalize()?);
        Ok(Self::from_work(p, arc(from, to)))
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
        let p = precision::<T>();
        let is_short = are_rotations_bounded::<T>() && T::zero() <= t && t <= T::one();
        if is_short { self.slerp_in(p.bounded(), other, t) } else { self.slerp_in(p, other, t) }
            .tidied()
    }

    #[inline(always)]
    fn slerp_in<P: Precision<Scalar = T>>(&self, p: P, other: Self, t: T) -> Self {
        Self { xyzw: along_arc(self.xyzw.widen(p), other.xyzw.widen(p), p.widen(t)).round_to(p) }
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
        p.round(angle(self.xyzw.widen(p), other.xyzw.widen(p)))
    }
}

/// The angle of `a⁻¹·b`, on which the lengths of `a` and `b` have no effect.
#[inline(always)]
fn angle<W: Work>(a: Vector4<W>, b: Vector4<W>) -> W {
    let overlap = W::lanes_dot(W::Lanes::new(a.to_array()), W::Lanes::new(b.to_array()));
    let side = select_unpredictable(overlap < W::zero(), -W::one(), W::one());
    // `a⁻¹·a` has no imaginary part, so the chord gives the same one as `b`, without cancellation.
    let across = hamilton(conjugate(a), b - a * side).truncate();
    W::acute_angle(across.length(), overlap.abs()) * W::lit(2.0)
}

/// The rotation between two vectors that are not zero, in steps that suit the bounded type. It is
/// `None` if they are so nearly opposite that its errors, which are absolute, would show.
#[inline(always)]
pub(super) fn comfortable_arc<W: Work>(from: Vector3<W>, to: Vector3<W>) -> Option<Vector4<W>> {
    let unit =
        |v: Vector3<W>| Vector3::from(Xyz::new(v.to_array()).magnified().normalize().0.to_xyz());
    let (from, to) = (unit(from), unit(to));
    (from.dot(to) >= W::lit(COMFORTABLE_COSINE)).then(|| normalized(arc(from, to)))
}

/// A quaternion whose length is near enough to one for a bounded type, over that length.
#[inline(always)]
pub(super) fn normalized<W: Work>(q: Vector4<W>) -> Vector4<W> {
    W::over_root(Lanes::new(q.to_array()), q.dot(q)).to_array().into()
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

/// Turns from the nearer end towards the other, so that both ends are exact and the angle stays
/// below π/4, where a sine and a cosine are cheapest.
#[inline(always)]
pub(super) fn along_arc<W: Work>(a: Vector4<W>, b: Vector4<W>, t: W) -> Vector4<W> {
    let (a, b, half) = (W::Lanes::new(a.to_array()), W::Lanes::new(b.to_array()), W::lit(0.5));
    let overlap = W::lanes_dot(a, b);
    let cosine = overlap.abs();
    let sine = (W::lanes_dot(a - b, a - b) * W::lanes_dot(a + b, a + b)).sqrt() * half;
    let share = select_unpredictable(t > half, W::one() - t, t);
    let (kept, gained) = if sine > W::eps() {
        let (sin, cos) = W::sine_and_cosine(share * W::acute_angle(sine, cosine));
        let gained = sin / sine;
        (cos - cosine * gained, gained)
    } else {
        (W::one() - share, share)
    };
    // Indexing takes no branch, which the processor would often guess wrong.
    let (weights, from_b) = ([kept, gained], usize::from(t > half));
    let (of_a, of_b) = (weights[from_b], weights[1 - from_b]);
    let of_b = select_unpredictable(overlap < W::zero(), -of_b, of_b);
    W::Lanes::sum_of_products([a, b], [Lanes::splat(of_a), Lanes::splat(of_b)]).to_array().into()
}
