//! The tolerances of eigenvalues, fits and the exponential.

use super::{Tolerance, rounding};

/// The eigenvalues are those of a matrix that is off by at most this many times the working type's
/// own `eps`, times its size and its norm. That is the bound that `schur` is tested to.
pub(crate) const SCHUR_IN_WORKING_EPS: f64 = 16.0;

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

/// A product on the way to a matrix exponential has cancelled if its terms pass this many times `n`
/// of its norm. Those of a rotation or of a symmetric matrix come to about `√n`.
pub(crate) const CANCELLED_PRODUCT: f64 = 8.0;
