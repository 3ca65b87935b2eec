//! [`WindowMap`]: a camera's pose and projection, as one matrix from the eye to the unit cube.

use super::coefficients::Coefficients;
use super::convention::line_of_sight;
use super::{Convention, Depth, Projection, Viewport};
use crate::scalar::lanes::order;
use crate::scalar::{KeptMap, Lanes, Precision, Work, precision};
use crate::{ColumnMajor, Error, Matrix, Real, Rigid, Vector3, Vector4};

/// All that `project` needs, in a working precision.
#[derive(Clone, Copy)]
pub(super) struct WindowMap<W> {
    /// Takes an offset from the eye to the unit cube, before any division. The last row gives a
    /// number that is positive for a point that may be projected: in perspective, the divisor.
    matrix: Matrix<W, 4, 4, ColumnMajor>,
    eye: Vector4<W>,
    pub(super) coefficients: Coefficients<W>,
}

impl<T: Real> WindowMap<T> {
    /// What a camera keeps: the map in its scalar, and in fixed point the rows of the map's matrix
    /// too, since the scalar cannot hold their digits.
    pub(super) fn kept(
        pose: &Rigid<T>,
        projection: &Projection<T>,
        convention: Convention,
    ) -> (Self, Option<KeptMap>) {
        let p = precision::<T>();
        let map = WindowMap::new(p, pose, projection, convention);
        let kept = p.keep_map(map.matrix.to_rows(), map.coefficients.is_perspective);
        (map.map(|x| p.narrow(x).unwrap_or_default()), kept)
    }

    #[inline(always)]
    pub(super) fn map<U: Copy>(&self, f: impl Fn(T) -> U) -> WindowMap<U> {
        WindowMap {
            matrix: self.matrix.map(&f),
            eye: self.eye.map(&f),
            coefficients: self.coefficients.map(&f),
        }
    }
}

impl<W: Work> WindowMap<W> {
    pub(super) fn new<P: Precision<Work = W>>(
        p: P,
        pose: &Rigid<P::Scalar>,
        projection: &Projection<P::Scalar>,
        convention: Convention,
    ) -> Self {
        let coefficients = window_coefficients(p, projection, convention);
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
        let [corner, size] = viewport.corner_and_size(p);
        let (window, ahead, is_sound) = self.place(point.widen(p), corner, size);
        if !is_sound {
            check_projected(window, ahead, point.detached(), viewport)?;
        }
        if const { !P::IS_LOSSLESS } { window.narrow(p) } else { Ok(window.round_to(p)) }
    }

    /// The window point, how far ahead of the eye the point lies, and whether it is certain that
    /// neither has an error to report.
    #[inline(always)]
    fn place(
        &self,
        point: Vector3<W>,
        corner: Vector3<W>,
        size: Vector3<W>,
    ) -> (Vector3<W>, W, bool) {
        let Self { matrix, eye, coefficients } = self;
        let lanes = |v: Vector3<W>| W::Lanes::new([v.x, v.y, v.z, v.z]);
        let [x, y, z, _] = (lanes(point) - W::Lanes::new(eye.to_array())).spread();
        let [a, b, c, constant] = matrix.to_columns();
        let axes = [W::Lanes::new(a), W::Lanes::new(b), W::Lanes::new(c)];
        let image = Lanes::sum_of_products(axes, [x, y, z]) + W::Lanes::new(constant);
        let ahead = image.shuffle::<{ order(3, 3, 3, 3) }>();
        let unit = if coefficients.is_perspective { W::lanes_divider(ahead)(image) } else { image };

        let size = lanes(size);
        let window = lanes(corner) + size * unit;
        // The window point cannot be finite unless every input is. The test of the sizes stands
        // apart, so that the compiler can take it out of a caller's loop.
        let least = W::Lanes::splat(W::least_safe_square());
        let is_sound = least.all_at_most(size)
            && least.all_at_most(ahead + window * W::Lanes::splat(W::zero()));
        (window.to_xyz().into(), ahead.to_array()[0], is_sound)
    }
}

/// Names what is wrong with a doubtful projection. A tiny size or distance is not wrong.
#[cold]
fn check_projected<T: Real, W: Work>(
    window: Vector3<W>,
    ahead: W,
    point: Vector3<T>,
    viewport: Viewport<T>,
) -> Result<(), Error> {
    viewport.check()?;
    point.check_finite()?;
    if ahead <= W::zero() {
        return Err(Error::BehindCamera);
    }
    window.extend(ahead).check_finite().or(Err(Error::Overflow))
}

/// The projection whose picture is the unit square, with y as in the window.
pub(super) fn window_coefficients<P: Precision>(
    p: P,
    projection: &Projection<P::Scalar>,
    convention: Convention,
) -> Coefficients<P::Work> {
    Coefficients::new(p, projection).flipped_if(convention.window_y_down).in_unit_square()
}
