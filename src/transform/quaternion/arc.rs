//! Shortest arcs: from one direction to another, and from one rotation to another.
//!
//! Angles come from the chords `|a - b|` and `|a + b|`, which keep their digits where the dot
//! product, close to ±1, has lost them.

use super::Quaternion;
use crate::precision::{Precision, Work, precision, tolerance};
use crate::{Error, Real, Vector3, Vector4};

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
    pub fn between(from: Vector3<T>, to: Vector3<T>) -> Result<Self, Error> {
        let p = precision::<T>();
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
    #[must_use]
    pub fn slerp(&self, other: Self, t: T) -> Self {
        let p = precision::<T>();
        let xyzw = { along_arc(self.xyzw.widen(p), other.xyzw.widen(p), p.widen(t)).round(p) };
        Self { xyzw }.tidied()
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
    pub fn angle_to(&self, other: Self) -> T {
        let p = precision::<T>();
        let [a, b] = [self.xyzw, other.xyzw].map(|q| q.widen(p) / q.widen(p).length());
        p.round(nearer_end(a, b).1 * p.lit(2.0))
    }
}

/// A positive multiple of the rotation between two unit vectors.
fn arc<W: Work>(from: Vector3<W>, to: Vector3<W>) -> Vector4<W> {
    // This is `from × to` and `1 + from·to`, without their cancellation near a half turn.
    let middle = from + to;
    let (axis, real) = (from.cross(middle), middle.dot(middle) * W::lit(0.5));
    if real > W::one() || axis.length() > W::lit(tolerance::PARALLEL_IN_WORKING_EPS) * W::eps() {
        return axis.extend(real);
    }
    let furthest = usize::from(from.y.abs() < from.x.abs());
    from.cross(Vector3::unit(furthest)).extend(W::zero())
}

/// Whichever of `b` and `-b` is nearer to `a`, and its angle from `a` on the sphere.
fn nearer_end<W: Work>(a: Vector4<W>, b: Vector4<W>) -> (Vector4<W>, W) {
    let b = if a.dot(b) < W::zero() { -b } else { b };
    (b, (a - b).length().atan2((a + b).length()) * W::lit(2.0))
}

fn along_arc<W: Work>(a: Vector4<W>, b: Vector4<W>, t: W) -> Vector4<W> {
    let (b, angle) = nearer_end(a, b);
    let sine = angle.sin();
    let weight = |share: W| if sine > W::eps() { (share * angle).sin() / sine } else { share };
    a * weight(W::one() - t) + b * weight(t)
}
