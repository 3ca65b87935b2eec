//! The tolerances of rotations and rays.

use super::{Tolerance, rounding};

/// The drift from a rotation that is put down to rounding, and beyond which a result is
/// renormalised. In floats it is twice the bound on lookAt, our least exact source. In fixed point,
/// rounding a rotation matrix gives up to √3 steps, and a quaternion 2.
pub(crate) const ROTATION_ROUNDING: Tolerance = rounding(16.0, 2.0);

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

/// How far a last row may be from `(0, …, 0, 1)`: what an inverse taken in `f32` leaves there. It
/// is far below [`ROTATION`], so that a transposed pose does not pass for one at the origin.
pub(crate) const LAST_ROW: Tolerance = Tolerance { at_least: Some(1e-5), ..ROTATION_ROUNDING };

/// Up to this, the part of a quaternion that tells two Euler axes apart is the rounding of its
/// components, and the axes count as one.
pub(crate) const GIMBAL_LOCK: Tolerance = rounding(2.0, 2.0);

/// Unit vectors whose sine is at most this many times the working type's own `eps` span no plane
/// but that of their rounding.
pub(crate) const PARALLEL_IN_WORKING_EPS: f64 = 2.0;

/// Up to this, the least singular value of a rotation's Jacobian may be nothing but the rounding of
/// an angle of whole turns. It is that angle's relative error, so in fixed point under a step.
pub(crate) const WHOLE_TURN: Tolerance = rounding(2.0, 0.25);

/// How far rounding may have moved a point that is fitted, by the size of its set's largest
/// coordinate. Rounding the coordinates moves it by under one, and the rest is for the arithmetic
/// that made and centres it.
pub(crate) const FITTED_POINT: Tolerance = rounding(4.0, 1.0);
