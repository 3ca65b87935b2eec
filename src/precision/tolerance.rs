//! The tolerances: what each is for, and where its value comes from.
//!
//! [`Precision::tolerance`](super::Precision::tolerance) gives one's value for a scalar.

/// An allowance for rounding, and perhaps for more.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The allowance in floating point, in units of `eps`.
    pub(crate) in_eps: f64,
    /// The allowance in fixed point, in steps.
    #[cfg_attr(not(feature = "fixed"), allow(dead_code))]
    pub(crate) in_steps: f64,
    /// An allowance that holds however fine the scalar is.
    pub(crate) at_least: Option<f64>,
}

const fn rounding(in_eps: f64, in_steps: f64) -> Tolerance {
    Tolerance { in_eps, in_steps, at_least: None }
}

/// The drift from a rotation that is put down to rounding. In floats it is twice the bound on
/// lookAt, our least exact source. In fixed point, rounding a rotation matrix gives up to √3 steps,
/// and a quaternion 2.
pub(crate) const ROTATION_ROUNDING: Tolerance = rounding(16.0, 2.0);

/// How far a matrix may be from the `4·q·qᵀ` of its quaternion, without a search for the nearest
/// rotation. Rounding comes to about a quarter of this, and costs the quaternion only its square.
pub(crate) const QUATERNION_FIT: Tolerance = rounding(64.0, 4.0);

/// The largest entry of `|RᵀR - I|` that still counts as a rotation. Typing a rotation with three
/// decimals gives up to 1.8e-3; published pose files drift by up to 3.8e-4.
pub(crate) const MATRIX_DRIFT: f64 = 2.5e-3;

/// [`MATRIX_DRIFT`], or more for a scalar whose own rounding comes near that.
pub(crate) const ROTATION: Tolerance =
    Tolerance { at_least: Some(MATRIX_DRIFT), in_steps: 8.0, ..ROTATION_ROUNDING };

/// How far a quaternion's length may be from one. Typing it with two decimals gives up to this.
pub(crate) const QUATERNION_DRIFT: f64 = 1e-2;

/// [`QUATERNION_DRIFT`], or more for a scalar whose own rounding comes near that.
pub(crate) const UNIT_LENGTH: Tolerance =
    Tolerance { at_least: Some(QUATERNION_DRIFT), ..ROTATION };

/// The drift beyond which a rotation is renormalised as it is saved. It leaves room under the 1e-3
/// that the first release loads, also for a reader that measures in a coarser scalar.
#[cfg(feature = "serde")]
pub(crate) const SAVED_DRIFT: f64 = 9e-4;

/// How far a last row may be from `(0, …, 0, 1)`: what an inverse taken in `f32` leaves there. It
/// is far below [`ROTATION`], so that a transposed pose does not pass for one at the origin.
pub(crate) const LAST_ROW: Tolerance = Tolerance { at_least: Some(1e-5), ..ROTATION_ROUNDING };

/// Up to this, the sine between a camera's `up` and its line of sight may be nothing but the
/// rounding of parallel vectors.
pub(crate) const UP_ALONG_VIEW: Tolerance = rounding(64.0, 4.0);

/// Up to this, the part of a quaternion that tells two Euler axes apart is the rounding of its
/// components, and the axes count as one.
pub(crate) const GIMBAL_LOCK: Tolerance = rounding(2.0, 2.0);

/// What `is_inverse_of` allows, in floats as a multiple of `|X||A||X|`. It is twice the bound on
/// `inverse`, since both sides may have come from it.
pub(crate) const SAME_INVERSE: Tolerance = rounding(64.0, 2.0);

/// Unit vectors whose sine is at most this many times the working type's own `eps` span no plane
/// but that of their rounding.
pub(crate) const PARALLEL_IN_WORKING_EPS: f64 = 2.0;

/// Up to this, the least singular value of a rotation's Jacobian may be nothing but the rounding of
/// an angle of whole turns. It is that angle's relative error, so in fixed point under a step.
pub(crate) const WHOLE_TURN: Tolerance = rounding(2.0, 0.25);

/// The margin on the radii that are kept of a lens's fold. It covers storing them, and the rounding
/// of the radius of a point that is compared with them.
pub(crate) const FOLD_RADIUS: Tolerance = rounding(8.0, 1.0);

/// Up to this, the distance of a projection's row from the span of the others may be nothing but
/// rounding. Each of the three rows brings up to 0.87 of a step, or half an `eps` of its length.
/// It also judges whether matched points lie on a line, and whether rays are parallel.
pub(crate) const DEPENDENT_ROW: Tolerance = rounding(4.0, 3.0);

/// A fitted homography is singular if its determinant, between points of size one, is at most this
/// many times the working type's own `eps` of its largest entry squared. A singular one gets a few
/// from the rounding of its fit.
pub(crate) const FLATTENED_IN_WORKING_EPS: f64 = 64.0;

/// The eigenvalues are those of a matrix that is off by at most this many times the working type's
/// own `eps`, times its size and its norm. That is the bound that `schur` is tested to.
pub(crate) const SCHUR_IN_WORKING_EPS: f64 = 16.0;

/// Fixed point neglects an error this many bits below a step, and so rounds within 0.501 of one.
pub(crate) const GUARD_BITS: u32 = 10;

/// A matrix is singular from this value of `n·ρ·eps` on, where `ρ` is the spectral radius of
/// `|A⁻¹||A|`. A singular matrix whose entries were rounded has at least `2·n`, and the manual
/// promises to refuse from 2. Staying just below that refuses as little as it can.
pub(crate) const SINGULAR_FROM: f64 = 1.75;

/// The residual of a good solution, in `eps` times the magnitudes of each equation's terms. Rounding
/// the exact solution and computing the residual can come to half of this.
pub(crate) const SOLUTION_RESIDUAL: f64 = 2.0;

/// The residual of a good inverse beyond 4x4, in `eps·|A||X|`. With the rounding of the residual
/// itself, that keeps the promised error of `4·eps·|A⁻¹||A||A⁻¹|`.
pub(crate) const ELIMINATED_RESIDUAL: f64 = 2.5;

/// The same up to 4x4, where the promise is 32.
pub(crate) const COFACTOR_RESIDUAL: f64 = 16.0;

/// The largest ratio of permanent to determinant at which an inverse by cofactors is kept unseen. A
/// search for the worst matrix finds errors of up to 1.6 times this, in `eps·|A⁻¹||A||A⁻¹|`, and
/// the promise is 256.
pub(crate) const COFACTOR_CANCELLATION: f64 = 128.0;

/// Any entry of a symmetric float matrix may differ from its mirror image by this many times `n·eps`
/// of the largest entry. The update `(I - KH)·P` leaves a covariance so lopsided.
pub(crate) const LOPSIDED: f64 = 4.0;

/// What rotating one more row into a least-squares triangle may add to the error of a column, in
/// units of the working type's own `eps`. Most roundings cancel, but those of equal rows do not.
pub(crate) const ROTATED_ROW_IN_WORKING_EPS: f64 = 0.25;

/// The rounding that `ldlt` expects in a diagonal entry: that of a short sum of products in floats,
/// and that of storing it in fixed point.
pub(crate) const SEMIDEFINITE_ENTRY: Tolerance = rounding(4.0, 1.0);

/// How many times that rounding `ldlt` lets a remainder be negative, or a right-hand side miss.
pub(crate) const SEMIDEFINITE_SLACK: f64 = 4.0;

/// `least_squares` takes a column for rounding noise if it is below this many `eps` of the largest
/// entry, and below `√eps`: as the cosine of a right angle is, beside a column of ones.
pub(crate) const NOISE_COLUMN: f64 = 4.0;

/// No entry of a unit null vector above this is put down to rounding, however ill-conditioned the
/// rest of the matrix is. Each round of refinement shrinks the harm of dropping one by this much.
pub(crate) const MOST_NOISE_IN_NULL_VECTOR: f64 = 1.0 / 64.0;

/// A triangle is a sliver if twice its area is below this share of its bounding box. Any other
/// loses about five bits at most to cancellation.
pub(crate) const SLIVER: f64 = 1.0 / 32.0;

/// A product on the way to a matrix exponential has cancelled if its terms pass this many times `n`
/// of its norm. Those of a rotation or of a symmetric matrix come to about `√n`.
pub(crate) const CANCELLED_PRODUCT: f64 = 8.0;
