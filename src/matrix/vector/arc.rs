//! The angle between two directions, and the arc from one to the other.

use super::{Vector, Vector2};
use crate::math::Elementary;
use crate::scalar::{Precision, Work, Working, precision, tolerance};
use crate::{Error, Real};

/// # Angles
impl<T: Real, const N: usize> Vector<T, N> {
    /// The angle in `0..=π` between two directions, whose lengths do not matter. It is right to a
    /// few `eps` however nearly parallel they are.
    ///
    /// It has no sign, even in the plane. For one, take `v.perp_dot(w).atan2(v.dot(w))`.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if either is zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// assert_eq!(Vector2::new(1.0_f32, 0.0).angle_to(Vector2::new(1.0, 1e-6))?, 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("angle_between", "angle"))]
    #[inline]
    pub fn angle_to(&self, other: Self) -> Result<T, Error> {
        let p = precision::<T>();
        let (a, b) = (self.widen(p).normalize()?, other.widen(p).normalize()?);
        let (across, cosine) = across_and_cosine(a, b);
        let acute = Work::acute_angle(across.length(), num_traits::abs(cosine));
        Ok(p.round(if cosine < p.lit(0.0) { Working::<T>::pi() - acute } else { acute }))
    }

    /// The vector a share `t` of the way to `other`: its direction turns at a steady speed, and its
    /// length changes at one. Opposite directions turn in some plane that holds them.
    ///
    /// # Errors
    /// - [`Error::ZeroLength`] if either is zero.
    /// - [`Error::Overflow`] if the result does not fit, or in floating point one of the lengths.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// let halfway = Vector2::new(1.0, 0.0).slerp(Vector2::new(0.0, 3.0), 0.5)?;
    /// assert!(halfway.distance(Vector2::splat(2_f64.sqrt())) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_slerp")]
    #[inline]
    pub fn slerp(&self, other: Self, t: T) -> Result<Self, Error> {
        const { assert!(N >= 2, "a vector needs two components to turn") };
        if !t.is_finite() {
            return Err(Error::NotFinite);
        }
        let p = precision::<T>();
        let (from, to, t) = (self.widen(p), other.widen(p), p.widen(t));
        let (a, b) = (from.normalize()?, to.normalize()?);
        let length = a.dot(from) * (p.lit(1.0) - t) + b.dot(to) * t;
        let (across, cosine) = across_and_cosine(a, b);
        let sine = across.dot(across).sqrt();
        let (towards, angle) =
            if sine > p.lit(tolerance::PARALLEL_IN_WORKING_EPS) * Working::<T>::eps() {
                (across / sine, sine.atan2(cosine))
            } else if cosine > p.lit(0.0) {
                return ((a + across * t) * length).narrow(p);
            } else {
                let furthest_axis = Vector::unit(a.abs().min_position());
                (across_and_cosine(a, furthest_axis).0.normalize()?, Real::pi())
            };
        let (sin, cos) = (angle * t).sin_cos();
        ((a * cos + towards * sin) * length).narrow(p)
    }
}

impl<T: Real> Vector2<T> {
    /// The unit vector at `angle` radians from +x towards +y.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert!(Vector2::from_angle(90_f64.to_radians()).distance(Vector2::Y) < 1e-15);
    /// ```
    #[doc(alias("from_polar", "cis"))]
    #[inline]
    pub fn from_angle(angle: T) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self([cos, sin])
    }

    /// The angle in `-π..=π` from +x towards +y, at any length. That of the zero vector is zero.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(0.0, -3.0).to_angle(), -90_f64.to_radians());
    /// ```
    #[doc(alias("heading", "arg", "atan2"))]
    #[inline]
    pub fn to_angle(&self) -> T {
        // Adding zero turns -0.0, which `atan2` takes for the left half, into 0.0.
        self.y.atan2(self.x + T::zero())
    }
}

/// For unit vectors: the part of `b` at right angles to `a`, whose length is their sine, and their
/// cosine.
#[inline(always)]
pub(crate) fn across_and_cosine<W: Work, const N: usize>(
    a: Vector<W, N>,
    b: Vector<W, N>,
) -> (Vector<W, N>, W) {
    // The chord has the same part across `a` as `b` has. Where that part is small the chord is
    // exact, so what is left is at right angles to `a` however short it is.
    let cosine = a.dot(b);
    let chord = b - a * if cosine < W::zero() { -W::one() } else { W::one() };
    (chord - a * chord.dot(a), cosine)
}
