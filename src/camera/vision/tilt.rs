//! A sensor that is tilted against the lens.
//!
//! OpenCV turns the distorted point `(x, y, 1)` by `τx` about the x axis and by `τy` about the y
//! axis, and projects it along the turned axis. Multiplied out, that is the homography
//!
//! ```text
//! [      cos τx               0               0       ]
//! [ -sin τx·sin τy         cos τy             0       ]
//! [      sin τy       -sin τx·cos τy   cos τx·cos τy  ]
//! ```

use crate::math::Elementary;
use crate::scalar::Work;
use crate::{Error, Matrix3, RowMajor, Vector2};

/// The homography above.
pub(super) struct Tilt<W>(Matrix3<W, RowMajor>);

impl<W: Work> Tilt<W> {
    #[inline(never)]
    pub(super) fn new(about_x: W, about_y: W) -> Self {
        let ((sin_x, cos_x), (sin_y, cos_y)) = (about_x.sin_cos(), about_y.sin_cos());
        Self(Matrix3::from_rows([
            [cos_x, W::zero(), W::zero()],
            [-sin_x * sin_y, cos_y, W::zero()],
            [sin_y, -sin_x * cos_y, cos_x * cos_y],
        ]))
    }

    /// Where a distorted point lands on the sensor.
    pub(super) fn apply(&self, point: Vector2<W>) -> Result<Vector2<W>, Error> {
        let image = self.0 * point.extend(W::one());
        on_sensor(image.xy(), image.z)
    }

    /// The derivative of [`apply`](Self::apply) at a point, along a step.
    pub(super) fn derivative(&self, point: Vector2<W>, step: Vector2<W>) -> Vector2<W> {
        let (image, moved) = (self.0 * point.extend(W::one()), self.0 * step.extend(W::zero()));
        (moved.xy() - image.xy() * (moved.z / image.z)) / image.z
    }

    /// The inverse of [`apply`](Self::apply), by forward substitution.
    pub(super) fn undo(&self, spot: Vector2<W>) -> Result<Vector2<W>, Error> {
        let [[a, ..], [b, c, _], [d, e, f]] = self.0.to_rows();
        let x = spot.x / a;
        let y = (spot.y - b * x) / c;
        on_sensor(Vector2::new(x, y), (W::one() - d * x - e * y) / f)
    }
}

/// Divides by `w`, which is positive for the rays that meet the plane of the sensor.
fn on_sensor<W: Work>(xy: Vector2<W>, w: W) -> Result<Vector2<W>, Error> {
    if w <= W::zero() { Err(Error::OutsideLens) } else { Ok(xy / w) }
}
