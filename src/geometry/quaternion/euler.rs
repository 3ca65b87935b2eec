//! Euler angles, in all twelve orders.
//!
//! Turning by `a`, `b` and `c` about the axes i, j and i again gives a quaternion that splits
//! into two complex numbers, with `ε = ±1` as `i × j = ±k`:
//!
//! ```text
//! sum        = w  +  qᵢ·√-1 = cos(b/2)·exp(√-1·(a + c)/2)
//! difference = qⱼ + εqₖ·√-1 = sin(b/2)·exp(√-1·(a - c)/2)
//! ```
//!
//! So `a` is the argument of their product, and `c` that of their quotient. An order with three
//! different axes becomes this one after a quarter turn about j.

use super::Quaternion;
use super::axis_angle::about_axis;
use crate::scalar::{Precision, Work, precision, tolerance};
use crate::{Error, Real, Vector2, Vector3};

/// The axes of three intrinsic rotations: each is about an axis that the earlier ones have moved.
///
/// `Zyx` with `[yaw, pitch, roll]` is the matrix `Rz(yaw)·Ry(pitch)·Rx(roll)`. For extrinsic
/// rotations, about the fixed axes, reverse both the order and the angles: ROS's roll, pitch and
/// yaw about fixed x, y and z are that same matrix.
///
/// ```
/// # use laymat::row_major::*;
/// let turn = |axis, angle: f64| Quaternion::from_axis_angle(Vector3::unit(axis), angle);
/// let attitude = Quaternion::from_euler(EulerOrder::Zyx, [0.1, 0.2, 0.3])?;
/// assert!(attitude.angle_to(turn(2, 0.1)? * turn(1, 0.2)? * turn(0, 0.3)?) < 1e-15);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "EulerRot")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EulerOrder {
    /// About x, then the new y, then the newest z.
    Xyz,
    /// About x, z, y.
    Xzy,
    /// About y, x, z: yaw, pitch and roll where y is up.
    Yxz,
    /// About y, z, x.
    Yzx,
    /// About z, x, y.
    Zxy,
    /// About z, y, x: yaw, pitch and roll where z is up or down.
    Zyx,
    /// About x, y, x.
    Xyx,
    /// About x, z, x.
    Xzx,
    /// About y, x, y.
    Yxy,
    /// About y, z, y.
    Yzy,
    /// About z, x, z.
    Zxz,
    /// About z, y, z.
    Zyz,
}

impl EulerOrder {
    const fn axes(self) -> [usize; 3] {
        match self {
            Self::Xyz => [0, 1, 2],
            Self::Xzy => [0, 2, 1],
            Self::Yxz => [1, 0, 2],
            Self::Yzx => [1, 2, 0],
            Self::Zxy => [2, 0, 1],
            Self::Zyx => [2, 1, 0],
            Self::Xyx => [0, 1, 0],
            Self::Xzx => [0, 2, 0],
            Self::Yxy => [1, 0, 1],
            Self::Yzy => [1, 2, 1],
            Self::Zxz => [2, 0, 2],
            Self::Zyz => [2, 1, 2],
        }
    }
}

impl<T: Real> Quaternion<T> {
    /// The rotation by three intrinsic angles in radians, the first about the order's first axis.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (yaw, pitch, roll) = (0.3, 0.2, 0.1);
    /// let about = |axis, angle| Quaternion::from_axis_angle(Vector3::unit(axis), angle);
    /// let q = Quaternion::from_euler(EulerOrder::Zyx, [yaw, pitch, roll])?;
    /// assert!(q.angle_to(about(2, yaw)? * about(1, pitch)? * about(0, roll)?) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_euler_angles", "yawPitchRoll"))]
    #[inline]
    pub fn from_euler(order: EulerOrder, angles: [T; 3]) -> Result<Self, Error> {
        Vector3::from(angles).check_finite()?;
        let (p, axes) = (precision::<T>(), order.axes());
        let turn = |n: usize| about_axis(axes[n], p.widen(angles[n]));
        Ok(Self::rounded(p, turn(0).hamilton(turn(1)).hamilton(turn(2))))
    }

    /// The angles that [`from_euler`](Self::from_euler) turns into this rotation.
    ///
    /// The outer two are in `-π..=π`. The middle one is in `-π/2..=π/2`, or in `0..=π` if the
    /// order repeats an axis. At the ends of that range the outer axes coincide (gimbal lock):
    /// the third angle is then zero, and the first does the work of both.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let straight_up = Quaternion::from_euler(EulerOrder::Zyx, [0.5, 90_f64.to_radians(), 0.2])?;
    /// let [yaw, _, roll] = straight_up.to_euler(EulerOrder::Zyx);
    /// assert!((yaw - 0.3).abs() < 1e-15 && roll == 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("euler_angles", "eulerAngles"))]
    #[inline]
    pub fn to_euler(&self, order: EulerOrder) -> [T; 3] {
        let p = precision::<T>();
        let (q, locked) = (self.xyzw.widen(p), p.tolerance(tolerance::GIMBAL_LOCK));
        let [i, j, last] = order.axes();
        let is_cyclic = j == (i + 1) % 3;
        let (qi, qj, qk) = (q[i], q[j], if is_cyclic { q[3 - i - j] } else { -q[3 - i - j] });
        let (sum, difference) = if last == i {
            (Vector2::new(q.w, qi), Vector2::new(qj, qk))
        } else {
            (Vector2::new(q.w - qj, qi - qk), Vector2::new(q.w + qj, qi + qk))
        };

        let (cosine, sine, two) = (sum.length(), difference.length(), p.lit(2.0));
        let middle = if last == i {
            sine.atan2(cosine) * two
        } else {
            // This is the angle above less a quarter turn, in a form that keeps a small angle's digits.
            ((q.w * qj + qi * qk) * two).atan2(sine * cosine)
        };

        let sum = if cosine <= locked { difference } else { sum };
        let difference = if sine <= locked { sum } else { difference };
        let first = argument_of_product(sum, difference);
        // The quarter turn takes i to `-εk`, which turns the third angle round in a cyclic order.
        let (a, b) = if last != i && is_cyclic { (difference, sum) } else { (sum, difference) };
        [first, middle, argument_of_product(a, Vector2::new(b.x, -b.y))].map(|angle| p.round(angle))
    }
}

fn argument_of_product<W: Work>(a: Vector2<W>, b: Vector2<W>) -> W {
    (a.x * b.y + a.y * b.x).atan2(a.x * b.x - a.y * b.y)
}
