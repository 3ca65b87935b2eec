//! Distances, steps and projections.
//!
//! Each uses the textbook formula where the squares that it takes are far from the ends of the
//! range. Otherwise it runs that formula [at unit scale](at_unit_scale), or goes by a unit vector.

use core::ops::Neg;

use super::{Vector, Vector2, Vector3, at_unit_scale, rescaled};
use crate::kernels::sum_of_products;
use crate::scalar::checked::{difference_up_to_sign, neg};
use crate::scalar::{Precision, Work, Working, precision};
use crate::{Error, Real, Scalar};

/// # Geometry
impl<T: Scalar, const N: usize> Vector<T, N> {
    /// The square of the distance to another point. It serves integers too, signed or not, and
    /// overflows as soon as the square does: in `I16F16`, which then panics, from a distance of 181.02.
    /// Compare [`distance`](Self::distance) there, or call
    /// [`checked_distance_squared`](Self::checked_distance_squared).
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1_u8, 5).distance_squared(Vector2::new(4, 1)), 25);
    /// ```
    #[doc(alias = "distance2")]
    #[inline(always)]
    pub fn distance_squared(&self, other: Self) -> T {
        self.zip_map(other, difference_up_to_sign).length_squared()
    }
}

impl<T: Real, const N: usize> Vector<T, N> {
    /// [`normalize`](Self::normalize), or the zero vector where that has an error.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(0.0, -3.0).normalize_or_zero(), Vector2::new(0.0, -1.0));
    /// assert_eq!(Vector2::<f32>::zeros().normalize_or_zero(), Vector2::zeros());
    /// ```
    #[inline(always)]
    pub fn normalize_or_zero(&self) -> Self {
        self.normalize().unwrap_or_default()
    }

    /// This vector, shortened to the length `max` if it is longer. A negative `max` counts as zero.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(6.0, 8.0).clamp_length(5.0), Vector2::new(3.0, 4.0));
    /// ```
    #[doc(alias("clamp_length_max", "cap_magnitude", "ClampMagnitude"))]
    #[inline(always)]
    pub fn clamp_length(&self, max: T) -> Self {
        let p = precision::<T>();
        let max = if max < T::zero() { T::zero() } else { max };
        cut_short(self.widen(p), p.widen(max)).map_or(*self, |shortened| shortened.round_to(p))
    }

    /// The point `step` nearer to `target`, or exactly `target` if that is no further away. A
    /// negative step leads away from it.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// let (start, target) = (Vector2::zeros(), Vector2::new(6.0, 8.0));
    /// assert_eq!(start.move_towards(target, 5.0), Vector2::new(3.0, 4.0));
    /// assert_eq!(start.move_towards(target, 50.0), target);
    /// ```
    #[doc(alias("MoveTowards", "move_toward"))]
    #[inline(always)]
    pub fn move_towards(&self, target: Self, step: T) -> Self {
        let p = precision::<T>();
        let (from, to, step) = (self.widen(p), target.widen(p), p.widen(step));
        let Some(offset) = cut_short(to - from, step) else { return target };
        if offset.is_finite() {
            return (from + offset).round_to(p);
        }
        // The difference of the points has overflowed, or they are not finite.
        let moved = at_unit_scale([from, to, Vector::splat(step)], [], |[from, to, step], []| {
            Some(from + cut_short(to - from, step[0])?)
        });
        moved.map_or(target, |moved| moved.round_to(p))
    }

    /// The part of this vector that lies along `other`, whose length does not matter.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if `other` is zero, [`Error::Overflow`] if the result does not fit,
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// assert_eq!(Vector2::new(3.0, 1.0).project_onto(Vector2::splat(9.0))?, Vector2::splat(2.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "proj")]
    #[inline(always)]
    pub fn project_onto(&self, other: Self) -> Result<Self, Error> {
        self.part(other, true)
    }

    /// The part of this vector at right angles to `other`: what slides along a wall with that
    /// normal.
    ///
    /// # Errors
    /// Those of [`project_onto`](Self::project_onto).
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// assert_eq!(Vector2::new(3.0, 1.0).reject_from(Vector2::splat(9.0))?, Vector2::new(1.0, -1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("ProjectOnPlane", "slide"))]
    #[inline(always)]
    pub fn reject_from(&self, other: Self) -> Result<Self, Error> {
        self.part(other, false)
    }

    /// The part of this vector along `other`, or the part across it.
    #[inline(always)]
    fn part(&self, other: Self, is_along: bool) -> Result<Self, Error> {
        let (p, least) = (precision::<T>(), Work::least_safe_square());
        let part = |whole: Vector<_, N>, along| if is_along { along } else { whole - along };
        let (v, w) = (self.widen(p), other.widen(p));
        let (dot, square) = (p.dot(&self.0, &other.0), p.dot(&other.0, &other.0));
        // If the squared lengths of the direction and of the projection pass, nothing on the way has
        // left the range, and subtracting the projection cannot overflow.
        let (share, most) = (dot / square, Working::<T>::largest() * Working::<T>::eps());
        if (square >= least) & (dot * share >= least) & (dot * share <= most) {
            return part(v, w * share).narrow(p);
        }
        v.check_finite()?;
        w.check_finite()?;
        let w = rescaled(w.detached()).ok_or(Error::ZeroLength)?;
        let formula = |[v]: [Vector<_, N>; 1], []: [_; 0]| Some(part(v, w * (v.dot(w) / w.dot(w))));
        at_unit_scale([v.detached()], [], formula).unwrap_or_default().narrow(p)
    }

    /// This vector mirrored in a plane, as a ball bounces off it. The caller vouches that the
    /// plane's normal has length one.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1.0, -2.0).reflect(Vector2::Y), Vector2::new(1.0, 2.0));
    /// ```
    #[doc(alias = "bounce")]
    #[inline(always)]
    pub fn reflect(&self, unit_normal: Self) -> Self {
        let p = precision::<T>();
        let (v, normal) = (self.widen(p), unit_normal.widen(p));
        let twice = p.dot(&self.0, &unit_normal.0) * p.lit(2.0);
        if twice.is_finite() {
            return (v - normal * twice).round_to(p);
        }
        let normal = normal.detached();
        let mirrored = move |[v]: [Vector<_, N>; 1], []: [_; 0]| {
            Some(v - normal * (v.dot(normal) * p.lit(2.0)))
        };
        at_unit_scale([v.detached()], [], mirrored).unwrap_or_default().round_to(p)
    }

    /// This direction after it passes through a surface, by Snell's law. `ratio` is the refractive
    /// index of the side that it leaves over that of the side that it enters. The caller vouches that
    /// the normal has length one; it may point to either side. The result is as long as this vector.
    ///
    /// It is `None` for total internal reflection, where [`reflect`](Self::reflect) gives the ray,
    /// and if the result does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// let into_water = Vector2::new(4.0, -3.0).refract(Vector2::Y, 0.75);
    /// assert_eq!(into_water, Some(Vector2::new(3.0, -4.0)));
    /// assert_eq!(Vector2::new(4.0, 3.0).refract(Vector2::Y, 1.33), None);
    /// ```
    #[doc(alias("snell", "refraction"))]
    #[inline]
    #[must_use]
    pub fn refract(&self, unit_normal: Self, ratio: T) -> Option<Self> {
        let p = precision::<T>();
        let (v, normal, ratio) = (self.widen(p), unit_normal.widen(p), p.widen(ratio));
        // The part along the surface grows by `ratio`, and the part across it makes up the length.
        let formula = move |[v]: [Vector<Working<T>, N>; 1], []: [_; 0]| {
            let (height, zero, one) = (v.dot(normal), p.lit(0.0), p.lit(1.0));
            let along = v - normal * height;
            let square = height * height + (one - ratio) * (one + ratio) * along.dot(along);
            let depth = (square >= zero).then(|| square.sqrt())?;
            Some(along * ratio + normal * if height > zero { depth } else { -depth })
        };
        let is_safe = Work::is_safe_square(v.dot(v));
        if is_safe { formula([v], []) } else { at_unit_scale([v], [], formula) }?.narrow(p).ok()
    }
}

impl<T: Scalar> Vector2<T> {
    /// This vector turned by a right angle, from +x towards +y.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(2, 1).perp(), Vector2::new(-1, 2));
    /// ```
    #[doc(alias = "orthogonal")]
    #[inline(always)]
    pub fn perp(&self) -> Self
    where
        T: Neg<Output = T>,
    {
        Self([neg(self.0[1]), self.0[0]])
    }

    /// The cross product in the plane: the signed area of the parallelogram, which is positive if
    /// `other` lies towards [`perp`](Self::perp). In integers and fixed point it overflows only if
    /// the result does.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(2, 0).perp_dot(Vector2::new(7, 3)), 6);
    /// ```
    #[doc(alias("cross", "wedge"))]
    #[inline(always)]
    pub fn perp_dot(&self, other: Self) -> T {
        sum_of_products(&self.0, &[other.0[1], other.0[0]], 1)
    }
}

impl<T: Real> Vector3<T> {
    /// Two unit vectors `(a, b)` at right angles to this one and to each other, with `a.cross(b)`
    /// pointing its way. They jump where `z` changes its sign, and vary smoothly elsewhere.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] for the zero vector, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector3};
    /// assert_eq!(Vector3::new(0.0, 0.0, 5.0).orthonormal_pair()?, (Vector3::X, Vector3::Y));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("any_orthonormal_pair", "unitOrthogonal", "orthonormal_subspace_basis"))]
    #[inline(always)]
    pub fn orthonormal_pair(&self) -> Result<(Self, Self), Error> {
        let p = precision::<T>();
        let ([x, y, z], one) = (self.widen(p).normalize()?.to_array(), p.lit(1.0));
        // These are the x and y axes after the shortest turn from the nearer pole, so the divisor
        // is at least one. The sign keeps the frame right-handed below the equator.
        let sign = if z < p.lit(0.0) { -one } else { one };
        let bend = -one / (sign + z);
        let mixed = x * y * bend;
        let a = Vector3::new(one + sign * x * x * bend, sign * mixed, -sign * x);
        let b = Vector3::new(mixed, sign + y * y * bend, -y);
        Ok((a.round_to(p), b.round_to(p)))
    }
}

/// The direction of `offset` times `length`, or `None` if `offset` is zero or no longer than that.
/// It is all NaN if `offset` is not finite.
#[inline(always)]
fn cut_short<W: Work, const N: usize>(offset: Vector<W, N>, length: W) -> Option<Vector<W, N>> {
    let whole = offset.length();
    if whole <= length || whole <= W::zero() {
        return None;
    }
    // A length that has overflowed, or is subnormal, would not give a unit vector.
    let unit = if W::is_safe_square(whole) { Ok(offset / whole) } else { offset.normalize() };
    Some(unit.unwrap_or(Vector::splat(whole * W::zero())) * length)
}
