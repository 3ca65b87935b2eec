//! From a planar twist `(v, θ)` to a motion and back, and the Jacobians of that map.
//!
//! A vector of the plane is a complex number here, so `i` is a quarter turn. With the weights `cₙ`
//! of [`Weights`], and `k = (1 - θ/2·cot(θ/2)) / θ²`:
//!
//! ```text
//! translation = (c₁ + i·θ·c₂)·v                J   = [ c₁ - i·θ·c₂        (θ·c₃ + i·c₂)·v ]
//!                                                    [      0                    1        ]
//! v = (1 - θ²·k - i·θ/2)·translation           J⁻¹ = [ 1 - θ²·k + i·θ/2   (θ·k - i/2)·v   ]
//!                                                    [      0                    1        ]
//! ```

use super::{Rigid2, complex_product};
use crate::geometry::twist::series::Weights;
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix3, Real, Vector2, Vector3};

/// # Motions along an arc
impl<T: Real> Rigid2<T> {
    /// The motion of a body that keeps up the velocity `(vx, vy, turn)`, measured in its own frame,
    /// for a unit of time. It moves along an arc of a circle.
    ///
    /// `pose * Rigid2::exp(twist)?` moves a pose by a twist in its own frame, as odometry does.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if the translation or, in
    /// floating point, the square of the angle does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Drive ahead at 1 m/s and turn left at 1 rad/s, half way round a circle of radius 1.
    /// let opposite = Rigid2::exp(Vector3::new(1.0, 0.0, 1.0) * std::f64::consts::PI)?;
    /// assert!(opposite.translation().distance(Vector2::new(0.0, 2.0)) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Expmap", "from_twist"))]
    pub fn exp(twist: Vector3<T>) -> Result<Self, Error> {
        twist.check_finite()?;
        let p = precision::<T>();
        let (v, angle) = (twist.truncate().widen(p), p.widen(twist.z));
        let Weights { c2, c3, .. } = weights(angle);
        let translation = complex_product(p.lit(1.0) - angle * angle * c3, angle * c2, v);
        Ok(Self::new(twist.z, translation.narrow(p)?))
    }

    /// The `(vx, vy, turn)` whose [`exp`](Self::exp) is this motion, with a turn in `-π..=π`.
    ///
    /// # Panics
    /// In fixed point, if the velocity does not fit. It is up to π/2 times as long as the
    /// translation.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let twist = Vector3::new(1.0, 2.0, -0.3);
    /// assert!(Rigid2::exp(twist)?.log().distance(twist) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Logmap", "ln", "to_twist"))]
    pub fn log(&self) -> Vector3<T> {
        let p = precision::<T>();
        let angle = p.widen(self.x_axis.y).atan2(p.widen(self.x_axis.x));
        let real = p.lit(1.0) - angle * angle * weights(angle).of_inverse();
        let v = complex_product(real, angle * p.lit(-0.5), self.translation.widen(p));
        v.extend(angle).round_to(p)
    }
}

/// # Jacobians of planar motions
///
/// Rows and columns are in the order `(vx, vy, turn)` of [`Rigid2::exp`].
impl<T: Real, L: Layout> Matrix3<T, L> {
    /// The right Jacobian of a planar twist: the `J` with `exp(x + d) ≈ exp(x)·exp(J·d)` for a small
    /// `d`. The left one is that of `-x`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if an entry or, in floating
    /// point, the square of the angle does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (x, d) = (Vector3::new(1.0, 2.0, 0.5), Vector3::new(0.0, 0.0, 1e-6));
    /// let change = (Rigid2::exp(x)?.inverse() * Rigid2::exp(x + d)?).log();
    /// assert!(change.distance(Matrix3::se2_right_jacobian(x)? * d) < 1e-11);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rjac", "ExpmapDerivative"))]
    pub fn se2_right_jacobian(twist: Vector3<T>) -> Result<Self, Error> {
        twist.check_finite()?;
        let p = precision::<T>();
        let (v, angle) = (twist.truncate().widen(p), p.widen(twist.z));
        let Weights { c2, c3, .. } = weights(angle);
        let column = complex_product(angle * c3, c2, v);
        block_triangle(p.lit(1.0) - angle * angle * c3, -angle * c2, column).narrow(p)
    }

    /// The inverse of [`se2_right_jacobian`](Self::se2_right_jacobian), in closed form:
    /// `log(exp(x)·exp(d)) ≈ x + J⁻¹·d`.
    ///
    /// # Errors
    /// [`Error::Singular`] if the angle is within rounding of one or more whole turns,
    /// [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let x = Vector3::new(1.0, 2.0, 0.5);
    /// let product = Matrix3::se2_right_jacobian(x)? * Matrix3::se2_right_jacobian_inverse(x)?;
    /// assert!((product - Matrix3::identity()).norm() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rjacinv", "LogmapDerivative"))]
    pub fn se2_right_jacobian_inverse(twist: Vector3<T>) -> Result<Self, Error> {
        twist.check_finite()?;
        let p = precision::<T>();
        let (v, angle) = (twist.truncate().widen(p), p.widen(twist.z));
        let weights = weights(angle);
        weights.check_invertible(p)?;
        let k = weights.of_inverse();
        let column = complex_product(angle * k, p.lit(-0.5), v);
        block_triangle(p.lit(1.0) - angle * angle * k, angle * p.lit(0.5), column).narrow(p)
    }

    /// The adjoint, which takes a planar twist from the frame that a pose maps from to the one that
    /// it maps to: `pose·exp(x)·pose⁻¹ = exp(Ad·x)`. A covariance moves as `Ad·C·Adᵀ`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // A wheel spins at (2, 0). Its point over the origin moves towards -y.
    /// let wheel = Rigid2::from_translation(Vector2::new(2.0, 0.0));
    /// assert_eq!(Matrix3::se2_adjoint(wheel) * Vector3::Z, Vector3::new(0.0, -2.0, 1.0));
    /// ```
    #[doc(alias("Adj", "AdjointMap"))]
    #[inline]
    pub fn se2_adjoint(pose: Rigid2<T>) -> Self {
        // The `-` of a fixed-point scalar would wrap at the bottom of its range. A vector's panics.
        let ([x, y], zero) = (pose.translation.to_array(), T::zero());
        pose.with_translation(Vector2::new(y, zero) - Vector2::new(zero, x)).into()
    }
}

#[inline]
fn weights<W: Work>(angle: W) -> Weights<W> {
    Weights::of(Vector3::new(W::zero(), W::zero(), angle))
}

/// `[real + i·imaginary, column; 0, 1]`.
#[inline]
fn block_triangle<W: Work, L: Layout>(real: W, imaginary: W, column: Vector2<W>) -> Matrix3<W, L> {
    let last_row = [W::zero(), W::zero(), W::one()];
    Matrix3::from_rows([[real, -imaginary, column.x], [imaginary, real, column.y], last_row])
}
