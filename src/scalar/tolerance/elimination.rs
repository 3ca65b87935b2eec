//! The tolerances of inverses, solutions and Cholesky.

use super::{Tolerance, rounding};

/// What `is_inverse_of` allows, in floats as a multiple of `|X||A||X|`. It is twice the bound on
/// `inverse` of an ordinary matrix, since both sides may have come from it.
pub(crate) const SAME_INVERSE: Tolerance = rounding(64.0, 2.0);

/// A matrix is singular from this value of `n·ρ·eps` on, where `ρ` is the spectral radius of
/// `|A⁻¹||A|`. A singular matrix whose entries were rounded has at least `2·n`, and the manual
/// promises to refuse from 2. Staying just below that refuses as little as it can.
pub(crate) const SINGULAR_FROM: f64 = 1.75;

/// The same for `cholesky`, which finds `ρ` from a rounded factor. That rounding can show a true 2 as
/// 0.8, and a true 1/4, up to which the manual promises to accept, as 0.31. The rest of the room is for
/// the estimate of `ρ`, which errs upward.
pub(crate) const INDEFINITE_FROM: f64 = 0.7;

/// A downdate by `v` needs `‖L⁻¹v‖²` to be below one by this many times `n·eps`. At 1x1 the rounding
/// of the root, its reciprocal, the product and the square comes to 3.5.
pub(crate) const DOWNDATE_MARGIN: f64 = 4.0;

/// Fixed point asks the bound on its factors' error to be tight enough for solutions of this size, the
/// root of the range of `I16F16`. If the quick bound is not, it pays for the tighter one.
pub(crate) const ORDINARY_SOLUTION: f64 = 181.0;

/// With partial pivoting, the entries above a pivot of a random matrix are up to about this many times
/// as large as it. Only what a pivot loses beyond that counts toward [`PIVOT_LOSSES`].
pub(crate) const ORDINARY_PIVOT_LOSS: f64 = 2.0;

/// The product of the pivots is the determinant while their losses multiply to at most this many times
/// `n·ρ`. A loss comes from some four roundings of half an `eps`, so this keeps the promised `8·n·ρ·eps`.
pub(crate) const PIVOT_LOSSES: f64 = 2.0;

/// The residual of a good solution, in `eps` times the magnitudes of each equation's terms. Rounding
/// the exact solution and computing the residual can come to half of this.
pub(crate) const SOLUTION_RESIDUAL: f64 = 2.0;

/// The residual of a good inverse beyond 4x4, in `eps·|A||X|`. With the rounding of the residual
/// itself, that keeps the promised error of `4·eps·|A⁻¹||A||A⁻¹|`.
pub(crate) const ELIMINATED_RESIDUAL: f64 = 2.5;

/// The same up to 4x4, where the promise for an ordinary matrix is 32.
pub(crate) const COFACTOR_RESIDUAL: f64 = 16.0;

/// The largest ratio of permanent to determinant at which an inverse by cofactors is kept unseen. A
/// search for the worst matrix finds errors of up to 1.6 times this, in `eps·|A⁻¹||A||A⁻¹|`, and
/// the promise is 256.
pub(crate) const COFACTOR_CANCELLATION: f64 = 128.0;

/// Any entry of a symmetric float matrix may differ from its mirror image by this many times `n·eps`
/// of the largest entry. The update `(I - KH)·P` leaves a covariance so lopsided.
pub(crate) const LOPSIDED: f64 = 4.0;

/// No entry of a unit null vector above this is put down to rounding, however ill-conditioned the
/// rest of the matrix is. Each round of refinement shrinks the harm of dropping one by this much.
pub(crate) const MOST_NOISE_IN_NULL_VECTOR: f64 = 1.0 / 64.0;
