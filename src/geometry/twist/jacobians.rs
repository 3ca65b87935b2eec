//! How a rotation or a rigid motion changes with its logarithm.
//!
//! With `[w]` for the matrix of `w ×`, and the weights `cₙ` of [`series`](super::series):
//!
//! ```text
//! J(w) = I - c₂·[w] + c₃·[w]²          J(v, w) = [ J(w)   Q   ]
//!                                                [  0    J(w) ]
//! ```
//!
//! where `Q` is the derivative of `J(w)` as `w` moves along `v`.

use super::Twist;
use super::series::Weights;
use crate::scalar::{Precision, Working, precision};
use crate::{ColumnMajor, Error, Layout, Matrix, Matrix3, Matrix6, Real, Rigid, Scalar, Vector3};

type Block<W> = Matrix3<W, ColumnMajor>;

/// # Jacobians of rotations
impl<T: Scalar, L: Layout> Matrix3<T, L> {
    /// The right Jacobian of a rotation vector: the `J` with `exp(w + d) ≈ exp(w)·exp(J·d)` for a
    /// small `d`. The left one is that of `-w`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if the square of the angle
    /// does not fit a float.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let exp = Quaternion::from_rotation_vector;
    /// let (w, d) = (Vector3::new(0.5, -1.0, 2.0), Vector3::new(1e-6, 0.0, 0.0));
    /// let j = Matrix3::so3_right_jacobian(w)?;
    /// assert!(exp(w + d)?.angle_to(exp(w)? * exp(j * d)?) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Jr", "ExpmapDerivative", "left_jacobian"))]
    pub fn so3_right_jacobian(w: Vector3<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        Ok(blocks(w, None, false)?[0].to_layout())
    }

    /// The inverse of [`so3_right_jacobian`](Self::so3_right_jacobian), in closed form:
    /// `log(exp(w)·exp(d)) ≈ w + J⁻¹·d`.
    ///
    /// # Errors
    /// [`Error::Singular`] if the angle is within rounding of one or more whole turns,
    /// [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let w = Vector3::new(0.5, -1.0, 2.0);
    /// let product = Matrix3::so3_right_jacobian(w)? * Matrix3::so3_right_jacobian_inverse(w)?;
    /// assert!((product - Matrix3::identity()).norm() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Jrinv", "LogmapDerivative"))]
    pub fn so3_right_jacobian_inverse(w: Vector3<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        Ok(blocks(w, None, true)?[0].to_layout())
    }
}

/// # Jacobians of rigid motions
///
/// Rows and columns are in the order of [`Twist::to_vector`], with the linear part first.
impl<T: Scalar, L: Layout> Matrix6<T, L> {
    /// The right Jacobian of a twist: the `J` with `exp(x + d) ≈ exp(x)·exp(J·d)` for a small `d`.
    /// The left one is that of `-x`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if an entry or, in floating
    /// point, the square of the angle does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let x = Twist::new(Vector3::new(1.0, 2.0, 3.0), Vector3::new(0.5, -1.0, 2.0));
    /// let d = Twist::new(Vector3::zeros(), Vector3::new(1e-6, 0.0, 0.0));
    /// let change = (Rigid::exp(x)?.inverse() * Rigid::exp(x + d)?).log();
    /// let predicted = Matrix6::se3_right_jacobian(x)? * d.to_vector();
    /// assert!(change.to_vector().distance(predicted) < 1e-11);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rjac", "ExpmapDerivative"))]
    pub fn se3_right_jacobian(twist: Twist<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        blocks(twist.angular, Some(twist.linear), false).map(block_triangle)
    }

    /// The inverse of [`se3_right_jacobian`](Self::se3_right_jacobian), in closed form:
    /// `log(exp(x)·exp(d)) ≈ x + J⁻¹·d`.
    ///
    /// # Errors
    /// Those of [`so3_right_jacobian_inverse`](Matrix3::so3_right_jacobian_inverse).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let x = Twist::new(Vector3::new(1.0, 2.0, 3.0), Vector3::new(0.5, -1.0, 2.0));
    /// let product = Matrix6::se3_right_jacobian(x)? * Matrix6::se3_right_jacobian_inverse(x)?;
    /// assert!((product - Matrix6::identity()).norm() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rjacinv", "LogmapDerivative"))]
    pub fn se3_right_jacobian_inverse(twist: Twist<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        blocks(twist.angular, Some(twist.linear), true).map(block_triangle)
    }

    /// The adjoint, which takes a twist from the frame that a pose maps from to the one that it
    /// maps to: `pose·exp(x)·pose⁻¹ = exp(Ad·x)`. A covariance moves as `Ad·C·Adᵀ`. For one twist, write
    /// `pose * twist`.
    ///
    /// # Panics
    /// In fixed point, if an entry does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // A wheel spins about z at (2, 0, 0). Its point over the origin moves towards -y.
    /// let wheel = Rigid::from_translation(Vector3::new(2.0, 0.0, 0.0));
    /// let spin = Twist::new(Vector3::zeros(), Vector3::unit(2));
    /// let seen = Twist::from_vector(Matrix6::se3_adjoint(wheel) * spin.to_vector());
    /// assert_eq!(seen.linear, Vector3::new(0.0, -2.0, 0.0));
    /// ```
    #[doc(alias("Adj", "AdjointMap"))]
    pub fn se3_adjoint(pose: Rigid<T>) -> Self
    where
        T: Real,
    {
        let corner = pose.basis().map(|axis| pose.translation().cross(axis).to_array());
        block_triangle([pose.rotation(), Block::from_columns(corner)])
    }

    /// The matrix of the Lie bracket `[twist, ·]`, which is how fast the
    /// [adjoint](Self::se3_adjoint) changes: `Ad(exp(twist·t)) ≈ I + bracket·t` for a small `t`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Turning about z takes a velocity along x towards y.
    /// let (turn, ahead) = (Twist::new(Vector3::ZERO, Vector3::Z), Twist::new(Vector3::X, Vector3::ZERO));
    /// let change = Matrix6::<f64>::se3_bracket(turn) * ahead.to_vector();
    /// assert_eq!(Twist::from_vector(change), Twist::new(Vector3::Y, Vector3::ZERO));
    /// ```
    #[doc(alias("ad", "adjointMap", "lieBracket", "smallAdj", "crm"))]
    pub fn se3_bracket(twist: Twist<T>) -> Self
    where
        T: Real,
    {
        block_triangle([twist.angular, twist.linear].map(Block::from_cross))
    }
}

/// # The Jacobian of a moved point
impl<T: Scalar, L: Layout> Matrix<T, 3, 6, L> {
    /// How a point moves with a small twist `d`: `exp(d)·point ≈ point + J·d`, where `J` is
    /// `[I  -[point]×]`. If it is the frame that moves, as in `pose * exp(d)`, a point that stands
    /// still changes its coordinates in that frame by `-J·d`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let point = Vector3::new(1.0, 2.0, 3.0);
    /// let d = Twist::new(Vector3::X, Vector3::new(0.5, -1.0, 2.0)) * 1e-7;
    /// let predicted = point + Matrix::se3_point_jacobian(point) * d.to_vector();
    /// assert!(Rigid::exp(d)?.transform_point(point).distance(predicted) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Dx_exp_x_times_point_at_0", "odot"))]
    #[inline]
    pub fn se3_point_jacobian(point: Vector3<T>) -> Self
    where
        T: Real,
    {
        Matrix3::identity().hstack(&Matrix3::<T, L>::from_cross(point).transpose())
    }
}

/// `[diagonal corner; 0 diagonal]`.
fn block_triangle<T: Scalar, L: Layout>([diagonal, corner]: [Block<T>; 2]) -> Matrix6<T, L> {
    Matrix6::from_fn(|row, column| match (row / 3, column / 3) {
        (1, 0) => T::zero(),
        (0, 1) => corner[(row, column - 3)],
        _ => diagonal[(row % 3, column % 3)],
    })
}

/// The blocks `J(w)` and `Q` of a twist's Jacobian, or those of its inverse. A rotation has no `v`,
/// and its `Q` is zero.
fn blocks<T: Real>(
    w: Vector3<T>,
    v: Option<Vector3<T>>,
    inverts: bool,
) -> Result<[Block<T>; 2], Error> {
    w.concat(v.unwrap_or_default()).check_finite()?;
    let p = precision::<T>();
    let (w, v) = (w.widen(p), v.map(|v| v.widen(p)));
    let (weights @ Weights { c2, c3, c4, c5 }, cross) = (Weights::of(w), Block::from_cross(w));
    let cross_squared = cross * cross;
    let weighted = |first: Working<T>, second: Working<T>| cross * first + cross_squared * second;
    let (first, second) = if inverts {
        weights.check_invertible(p)?;
        (p.lit(0.5), weights.of_inverse())
    } else {
        (-c2, c3)
    };
    let diagonal = Block::identity() + weighted(first, second);
    let Some(v) = v else { return Ok([diagonal.narrow(p)?, Block::zeros()]) };

    // Moving `w` along `v` changes `[w]` by `[v]`, and `θ²` by `2·w·v`.
    let along = Block::from_cross(v);
    let of_matrices = (cross * along + along * cross) * c3 - along * c2;
    let of_weights = weighted(c3 - p.lit(2.0) * c4, p.lit(3.0) * c5 - c4);
    let derivative = of_matrices + of_weights * w.dot(v);
    let corner = if inverts { -(diagonal * derivative * diagonal) } else { derivative };
    Ok([diagonal.narrow(p)?, corner.narrow(p)?])
}
