//! The tolerances of eigenvalues, fits and the exponential.

use super::{Tolerance, rounding};

/// What `LeastSquares` may add to the error of a column, in units of the working type's own `eps`:
/// twice this for each reflection that a block takes, and this again whenever the rows double, since
/// fits of like size can be merged.
pub(crate) const MERGED_BLOCK_IN_WORKING_EPS: f64 = 2.0;

/// The rounding that `ldlt` expects in a diagonal entry: that of a short sum of products in floats,
/// and that of storing it in fixed point.
pub(crate) const SEMIDEFINITE_ENTRY: Tolerance = rounding(4.0, 1.0);

/// How many times that rounding `ldlt` lets a remainder be negative, or a right-hand side miss.
pub(crate) const SEMIDEFINITE_SLACK: f64 = 4.0;

/// In `least_squares` a column may be rounding noise if it is below this many `eps` of the largest
/// entry, and below `√eps`: as the cosine of a right angle is, beside a column of ones.
pub(crate) const NOISE_COLUMN: f64 = 4.0;

/// A doubtful column is noise unless it shrinks the residual by this factor. Noise does so only by
/// chance, and seldom once there are a few spare rows.
pub(crate) const GAIN_OF_NOISE: f64 = 2.0;

/// A doubtful column is data if it shrinks the residual by this factor. With one spare row, noise
/// does so about once in as many fits, and with more it does so far less often.
pub(crate) const GAIN_OF_DATA: f64 = 1000.0;

/// How far the twin of a matrix exponential is changed, in units of the working type's own `eps`.
/// A quarter of it, the least change of an entry, must still outweigh the rounding of a product.
pub(crate) const TWIN_IN_WORKING_EPS: f64 = 8.0;

/// An exponential whose twin is off by this share of the largest entry is ill-conditioned. The gap
/// is several times the true error, so an accepted result has more than one digit.
pub(crate) const PARTED_TWIN: f64 = 1.0 / 16.0;

/// The squarings have cancelled if the twin's gap passes this many times what it can in a normal
/// matrix, which is the twin's change times the norm.
pub(crate) const CANCELLED_SQUARINGS: f64 = 4.0;
