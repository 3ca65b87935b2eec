//! The tolerances of cameras and lenses.

use super::{Tolerance, rounding};

/// Up to this, the sine between a camera's `up` and its line of sight may be nothing but the
/// rounding of parallel vectors.
pub(crate) const UP_ALONG_VIEW: Tolerance = rounding(64.0, 4.0);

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
