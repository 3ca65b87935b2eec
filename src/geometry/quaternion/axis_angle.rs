//! Quaternions from and to an axis and an angle: `q = (axis·sin(angle/2), cos(angle/2))`.

use super::Quaternion;
use super::arc::side;
use super::product::conjugate;
use crate::math::Elementary;
use crate::scalar::{Precision, Work, check_finite, precision};
use crate::{Error, Real, Vector2, Vector3, Vector4};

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
            let p = precision::<T>();
            Self::rounded(p, about_axis($index, p.widen(angle)))
        }
    )*};
}

/// # Axes and angles
impl<T: Real> Quaternion<T> {
    about_axes!(
        from_rotation_x 0 "x" "y" "z", from_rotation_y 1 "y" "z" "x", from_rotation_z 2 "z" "x" "y"
    );

    /// The rotation by `angle` radians about `axis`, whose length does not matter. Seen from the
    /// tip of the axis, a positive angle turns anticlockwise.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if the axis is zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let q = Quaternion::from_axis_angle(Vector3::new(0.0, 5.0, 0.0), 0.25_f64)?;
    /// let (axis, angle) = q.to_axis_angle();
    /// assert!(axis == Vector3::unit(1) && (angle - 0.25).abs() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("angleAxis", "rotate"))]
    #[inline]
    pub fn from_axis_angle(axis: Vector3<T>, angle: T) -> Result<Self, Error> {
        check_finite(&[angle])?;
        let p = precision::<T>();
        let axis = axis.widen(p).normalize()?;
        let (sin, cos) = (p.widen(angle) * p.lit(0.5)).sin_cos();
        Ok(Self::rounded(p, (axis * sin).extend(cos)))
    }

    /// The unit axis, and the angle in `0..=π`: a longer turn comes back as the shorter one about the
    /// opposite axis. The identity gives the x axis.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (axis, angle) = Quaternion::from_xyzw(0.0, 1.0, 0.0, 0.0)?.to_axis_angle();
    /// assert_eq!((axis, angle), (Vector3::unit(1), std::f64::consts::PI));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn to_axis_angle(&self) -> (Vector3<T>, T) {
        let p = precision::<T>();
        let q = shorter_way(self.xyzw.widen(p));
        let angle = Work::acute_angle(q.xyz().length(), q.w) * p.lit(2.0);
        (q.xyz().normalize().unwrap_or(Vector3::unit(0)).round_to(p), p.round(angle))
    }

    /// The rotation about a vector by its length in radians: OpenCV's `rvec`. Zero gives the
    /// identity.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let rvec = Vector3::new(0.1, -0.2, 0.3);
    /// assert!(Quaternion::from_rotation_vector(rvec)?.to_rotation_vector().distance(rvec) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_scaled_axis", "Rodrigues", "exp"))]
    #[inline]
    pub fn from_rotation_vector(vector: Vector3<T>) -> Result<Self, Error> {
        vector.check_finite()?;
        let p = precision::<T>();
        Ok(Self::rounded(p, exponential(vector.widen(p) * p.lit(0.5))))
    }

    /// The axis, with the angle in `0..=π` as its length.
    #[doc(alias("to_scaled_axis", "scaled_axis", "log"))]
    #[inline]
    pub fn to_rotation_vector(&self) -> Vector3<T> {
        let p = precision::<T>();
        (logarithm(self.xyzw.widen(p)) * p.lit(2.0)).round_to(p)
    }

    /// Splits the rotation into `(swing, twist)`, with `self = swing * twist`. The twist is about
    /// `axis`, whose length does not matter, and the swing is about a line at right angles to it.
    /// So the swing is the shortest arc from `axis` to `self * axis`.
    ///
    /// If that is a half turn, every twist would serve, and it is the identity.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if the axis is zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (tilt, heading) = (Quaternion::from_rotation_x(0.3), Quaternion::from_rotation_z(2.0));
    /// let (swing, twist) = (tilt * heading).swing_twist(Vector3::Z)?;
    /// assert!(swing.angle_to(tilt) < 1e-15 && twist.angle_to(heading) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("GetSwingTwist", "ToSwingTwist", "twist_swing"))]
    pub fn swing_twist(&self, axis: Vector3<T>) -> Result<(Self, Self), Error> {
        self.xyzw.check_finite()?;
        let p = precision::<T>();
        let (q, axis) = (self.xyzw.widen(p), axis.widen(p).normalize()?);
        let turn = Vector2::new(q.w, q.xyz().dot(axis)).normalize().unwrap_or(Vector2::unit(0));
        let twist = (axis * turn.y).extend(turn.x);
        Ok((Self::rounded(p, q.hamilton(conjugate(twist))), Self::rounded(p, twist)))
    }
}

/// The quaternion of a turn about a coordinate axis.
#[inline(always)]
pub(super) fn about_axis<W: Work>(axis: usize, angle: W) -> Vector4<W> {
    let mut xyzw = Vector4::zeros();
    (xyzw[axis], xyzw.w) = (angle * W::lit(0.5)).sin_cos();
    xyzw
}

/// Whether three terms of a series in this square suffice. A series takes no root, which at zero
/// would cost a dual number its derivatives.
#[inline(always)]
fn is_small<W: Work>(square: W) -> bool {
    square * square * square <= W::eps()
}

/// The quaternion of half a rotation vector.
#[inline(always)]
fn exponential<W: Work>(half: Vector3<W>) -> Vector4<W> {
    let (square, one) = (half.length_squared(), W::one());
    if is_small(square) {
        let series = |a, b| one - square / W::lit(a) * (one - square / W::lit(b));
        return (half * series(6.0, 20.0)).extend(series(2.0, 12.0));
    }
    let angle = half.length();
    let (sin, cos) = angle.sin_cos();
    (half / angle * sin).extend(cos)
}

/// Half the rotation vector of a quaternion.
#[inline(always)]
fn logarithm<W: Work>(q: Vector4<W>) -> Vector3<W> {
    let (q, one) = (shorter_way(q), W::one());
    let square = q.xyz().length_squared();
    if is_small(square) {
        // This is the series of the arctangent.
        let tangent_squared = square / (q.w * q.w);
        let rest = tangent_squared * (one / W::lit(3.0) - tangent_squared / W::lit(5.0));
        return q.xyz() * ((one - rest) / q.w);
    }
    q.xyz() * (W::acute_angle(square.sqrt(), q.w) / square.sqrt())
}

/// Whichever of `q` and `-q` turns the shorter way.
#[inline(always)]
fn shorter_way<W: Work>(q: Vector4<W>) -> Vector4<W> {
    (q.xyz() * side(q.w)).extend(q.w.abs())
}
