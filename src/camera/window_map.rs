//! [`WindowMap`]: a camera's pose and projection, as one matrix from the eye to the unit cube.

use super::coefficients::Coefficients;
use super::convention::line_of_sight;
use super::{Convention, Depth, Projection, Viewport};
use crate::scalar::lanes::order;
use crate::scalar::{Lanes, Precision, Work};
use crate::{ColumnMajor, Error, Matrix, Real, Rigid, Vector3, Vector4};

/// All that `project` needs, in a working precision.
#[derive(Clone, Copy)]
pub(super) struct WindowMap<W> {
    /// Takes an offset from the eye to the unit cube, before any division. The last row gives a
    /// number that is positive for a point that may be projected: in perspective, the divisor.
    matrix: Matrix<W, 4, 4, ColumnMajor>,
    eye: Vector4<W>,
    /// The projection whose picture is the unit square, with y as in the window.
    pub(super) coefficients: Coefficients<W>,
}

impl<W: Work> WindowMap<W> {
    pub(super) fn new<P: Precision<Work = W>>(
        p: P,
        pose: &Rigid<P::Scalar>,
        projection: &Projection<P::Scalar>,
        convention: Convention,
    ) -> Self {
        let coefficients =
            Coefficients::new(p, projection).flipped_if(convention.window_y_down).in_unit_square();
        let is_reversed = convention.depth == Depth::OneToZero;
        let depth = if is_reversed { Depth::OneToZero } else { Depth::ZeroToOne };
        let mut matrix = coefficients.matrix(convention.axes, depth);
        if coefficients.near > W::zero() {
            matrix.set_row(3, line_of_sight(convention.axes).extend(W::zero()));
        }
        let turned = matrix.block::<4, 3>(0, 0) * pose.rotation().transpose().widen(p);
        matrix.set_block(0, 0, &turned);
        Self { matrix, eye: pose.translation().widen(p).extend(W::zero()), coefficients }
    }

    #[inline(always)]
    pub(super) fn project<P: Precision<Work = W>>(
        &self,
        p: P,
        point: Vector3<P::Scalar>,
        viewport: Viewport<P::Scalar>,
    ) -> Result<Vector3<P::Scalar>, Error> {
        let lanes = |v: Vector3<W>| W::Lanes::new([v.x, v.y, v.z, v.z]);
        let [x, y, z, _] = (lanes(point.widen(p)) - W::Lanes::new(self.eye.to_array())).spread();
        let [a, b, c, constant] = self.matrix.to_columns();
        let axes = [W::Lanes::new(a), W::Lanes::new(b), W::Lanes::new(c)];
        let image = Lanes::sum_of_products(axes, [x, y, z]) + W::Lanes::new(constant);
        let ahead = image.shuffle::<{ order(3, 3, 3, 3) }>();
        let unit = if self.coefficients.is_perspective { image / ahead } else { image };

        let [corner, size] = viewport.corner_and_size(p);
        let window = lanes(corner) + lanes(size) * unit;
        // The window point cannot be in range unless every input is finite. The test of the sizes
        // stands apart, so that the compiler can take it out of a caller's loop.
        let least = W::Lanes::splat(W::least_safe_square());
        let is_sound = least.all_at_most(lanes(size))
            && least.all_at_most(ahead)
                & window.abs().all_at_most(Lanes::splat(p.widen(Real::largest())));
        let window = Vector3::from(window.to_xyz());
        if !is_sound {
            check_projected(p, window, ahead.to_array()[0], point.detached(), viewport)?;
        }
        Ok(window.round_to(p))
    }
}

/// Names what is wrong with a doubtful projection. A tiny size or distance is not wrong.
#[cold]
fn check_projected<P: Precision>(
    p: P,
    window: Vector3<P::Work>,
    ahead: P::Work,
    point: Vector3<P::Scalar>,
    viewport: Viewport<P::Scalar>,
) -> Result<(), Error> {
    viewport.check()?;
    point.check_finite()?;
    if ahead <= p.lit(0.0) {
        Err(Error::BehindCamera)
    } else if ahead.is_finite() {
        window.narrow(p).map(drop)
    } else {
        Err(Error::Overflow)
    }
}
