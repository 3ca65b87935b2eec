//! [`Quaternion`]: a rotation in four numbers.

mod arc;
mod axis_angle;
#[cfg(all(test, feature = "fixed"))]
mod bounded_tests;
mod components;
mod euler;
mod matrix;
mod product;

use core::fmt;
use core::ops::Neg;

pub use euler::EulerOrder;

use super::drift::{is_unit, tidied_unit};
use crate::scalar::{Precision, precision, tolerance};
use crate::{Error, Real, Scalar, Vector4};

/// A rotation, as a quaternion of length one.
///
/// Rotations are active and follow the right-hand rule, and the product is Hamilton's: `q * v`
/// rotates a vector, and `a * b` applies `b` first. `q` and `-q` are the same rotation but are not
/// `==`; compare rotations by [`angle_to`](Self::angle_to).
///
/// It stays a rotation through any number of operations: a result whose length is further from one
/// than rounding explains is normalised.
///
/// ```
/// # use laymat::row_major::*;
/// let quarter_turn = Quaternion::from_axis_angle(Vector3::unit(2), 90_f64.to_radians())?;
/// assert!((quarter_turn * Vector3::unit(0)).distance(Vector3::unit(1)) < 1e-15);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("Quat", "UnitQuaternion", "quat", "SO3"))]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Quaternion<T> {
    xyzw: Vector4<T>,
}

impl<T: Scalar> Quaternion<T> {
    /// The rotation that leaves everything as it is.
    #[doc(alias = "IDENTITY")]
    #[inline]
    pub fn identity() -> Self {
        Self { xyzw: Vector4::unit(3) }
    }

    /// The components, with the real part last.
    #[doc(alias("to_array", "coords"))]
    #[inline]
    pub fn to_xyzw(&self) -> [T; 4] {
        self.xyzw.to_array()
    }
}

impl<T: Real> Quaternion<T> {
    /// The quaternion `w + xi + yj + zk`, scaled to length one. If only rounding separates its
    /// length from one it is kept bit for bit, so this restores what [`to_xyzw`](Self::to_xyzw) gave.
    ///
    /// Because it normalises, a `Quaternion` cannot hold the rate of change of a rotation. Keep that
    /// in a [`Vector4`].
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if all four are zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Quaternion::from_xyzw(0.0, 3.0, 0.0, 4.0)?.to_xyzw(), [0.0, 0.6, 0.0, 0.8]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("new_normalize", "from_quaternion"))]
    #[inline]
    pub fn from_xyzw(x: T, y: T, z: T, w: T) -> Result<Self, Error> {
        let xyzw = Vector4::new(x, y, z, w);
        Ok(Self { xyzw: if is_unit(xyzw) { tidied_unit(xyzw) } else { xyzw.normalize()? } })
    }

    /// The rotation that undoes this one.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let q = Quaternion::from_xyzw(1.0, 1.0, 1.0, 1.0)?;
    /// assert_eq!(q * q.inverse(), Quaternion::identity());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "conjugate")]
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { xyzw: product::conjugate(self.xyzw) }
    }

    /// The same rotation, at a length as near one as the scalar allows. No chain of operations needs
    /// this, since each keeps the length within rounding.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let rounded = Quaternion::from_xyzw(0.0, 0.0, 0.0, 1.0 + f32::EPSILON)?;
    /// assert_eq!((rounded.w(), rounded.renormalize().w()), (1.0 + f32::EPSILON, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "normalize")]
    #[inline]
    #[must_use = "this returns the result, and leaves the original as it is"]
    pub fn renormalize(&self) -> Self {
        Self { xyzw: self.xyzw.normalize().unwrap_or(self.xyzw) }
    }

    /// The same rotation in another scalar, of length one to that scalar's precision.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Quaternion::<f64>::identity().cast::<f32>()?, Quaternion::identity());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast<U: Real>(&self) -> Result<Quaternion<U>, Error> {
        Ok(Quaternion { xyzw: tidied_unit(self.xyzw.cast()?) })
    }

    /// Takes numbers that claim to have length one: bit for bit if only rounding says otherwise,
    /// renormalised within the tolerance, and beyond that [`Error::NotRigid`].
    #[allow(dead_code, reason = "only some features read saved quaternions")]
    pub(crate) fn from_saved(xyzw: [T; 4]) -> Result<Self, Error> {
        let (p, xyzw) = (precision::<T>(), Vector4::from(xyzw));
        xyzw.check_finite()?;
        let drift = num_traits::abs(xyzw.widen(p).length() - p.lit(1.0));
        let is_tolerable = drift <= p.tolerance(tolerance::UNIT_LENGTH);
        if is_tolerable { Ok(Self { xyzw: tidied_unit(xyzw) }) } else { Err(Error::NotRigid) }
    }

    /// Rounds a result whose length is one in exact arithmetic.
    #[inline(always)]
    fn rounded<P: Precision<Scalar = T>>(p: P, xyzw: Vector4<P::Work>) -> Self {
        Self { xyzw: tidied_unit(xyzw.round_to(p)) }
    }
}

/// The identity.
impl<T: Scalar> Default for Quaternion<T> {
    #[inline]
    fn default() -> Self {
        Self::identity()
    }
}

/// The other quaternion of the same rotation. For the opposite rotation, see
/// [`inverse`](Quaternion::inverse).
impl<T: Real> Neg for Quaternion<T> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { xyzw: -self.xyzw }
    }
}

impl<T: fmt::Debug> fmt::Debug for Quaternion<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let q = &self.xyzw;
        let mut fields = f.debug_struct("Quaternion");
        fields.field("x", &q.x).field("y", &q.y).field("z", &q.z).field("w", &q.w).finish()
    }
}
