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

/// The share of a radius within which the search for a fold closes in on it. It then ends
/// nearer to a hairline than [`LEAST_RING_MARGIN`].
pub(crate) const FOLD_RESOLUTION: f64 = 1.0 / 16384.0;

/// The least that a lens leaves out on each side of a hairline, in focal lengths: an eighth of a
/// pixel at a focal length of 500, and enough for `f32` to tell the sign of the denominator. Beyond
/// a radius of one it is a share of the radius.
pub(crate) const LEAST_RING_MARGIN: f64 = 1.0 / 4096.0;

/// A fold that no ring of this width steps over is a real one. In simulated calibrations with
/// OpenCV's rational model, most rings are under a tenth of this, and the widest is 0.1.
pub(crate) const WIDEST_RING: f64 = 1.0 / 8.0;

/// The slope at the edges of a ring is within this factor of the slope across it. A smaller factor
/// widens the rings. It must be above 3, which is the ratio round a dip that has a parabola's shape.
pub(crate) const RING_SLOPE_FACTOR: f64 = 4.0;

/// The share of the diagonal of its target points' bounding box by which rounding a homography's
/// entries may move one of them: about a pixel of a picture.
pub(crate) const HOMOGRAPHY_ROUNDING: f64 = 1e-3;
