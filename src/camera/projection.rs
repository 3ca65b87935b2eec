//! The ways to describe a projection, and which of them are possible.

use super::Convention;
use super::coefficients::Coefficients;
use crate::scalar::precision;
use crate::{Error, Layout, Matrix4, Real, Scalar};

/// What a camera sees, apart from any [`Convention`].
///
/// Angles are in radians. `near` and `far` are distances along the line of sight, with
/// `0 < near < far`; orthographic ones need only `near < far`. A `far` of `None` is infinite,
/// and `Some(INFINITY)` means the same.
/// `top` is up in the picture and `right` is to its right, whichever way the axes point; swap a
/// pair to mirror the picture. Every other number must be finite. All this is checked on use.
///
/// ```
/// # use laymat::row_major::*;
/// let fov_y = 60_f32.to_radians();
/// let lens = Projection::Perspective { fov_y, aspect: 16.0 / 9.0, near: 0.1, far: None };
/// let matrix = Matrix4::projection(lens, Convention::WEBGPU)?;
/// assert_eq!(matrix.project_point(Vector3::new(0.0, 0.0, -0.1))?, Vector3::zeros());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection<T> {
    /// A perspective centred on the line of sight, as from `gluPerspective`.
    Perspective {
        /// The angle from the bottom of the picture to its top, between 0 and π.
        fov_y: T,
        /// The picture's width over its height.
        aspect: T,
        /// The distance to the near plane.
        near: T,
        /// The distance to the far plane, if there is one.
        far: Option<T>,
    },
    /// A perspective through any rectangle of the near plane, as from `glFrustum`.
    Frustum {
        /// The left edge of the picture, on the near plane.
        left: T,
        /// Its right edge.
        right: T,
        /// Its bottom edge.
        bottom: T,
        /// Its top edge.
        top: T,
        /// The distance to the near plane.
        near: T,
        /// The distance to the far plane, if there is one.
        far: Option<T>,
    },
    /// A parallel projection of a box, as from `glOrtho`.
    Orthographic {
        /// The left edge of the picture.
        left: T,
        /// Its right edge.
        right: T,
        /// Its bottom edge.
        bottom: T,
        /// Its top edge.
        top: T,
        /// The distance to the near plane, which may be zero or negative.
        near: T,
        /// The distance to the far plane.
        far: T,
    },
    /// A calibrated camera without distortion: OpenCV's `[fx skew cx; 0 fy cy; 0 0 1]`.
    ///
    /// OpenCV counts from the centre of the first pixel and a window from its corner, so the
    /// pixel `(u, v)` lands at `(u + ½, v + ½)` in a y-down window of `width` by `height`.
    #[doc(alias("intrinsics", "camera_matrix"))]
    Pinhole {
        /// The focal length in pixel widths, which is positive.
        fx: T,
        /// The focal length in pixel heights, which is positive.
        fy: T,
        /// The column that the line of sight passes through.
        cx: T,
        /// The row that it passes through, counted from the top.
        cy: T,
        /// The entry between `fx` and `cx`, which is zero for most cameras.
        skew: T,
        /// The width of the image, in pixels.
        width: T,
        /// The height of the image, in pixels.
        height: T,
        /// The distance to the near plane.
        near: T,
        /// The distance to the far plane, if there is one.
        far: Option<T>,
    },
}

impl<T: Real> Projection<T> {
    /// [`Error::InvalidProjection`] unless a camera can have these parameters.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let finite = |values: &[T]| values.iter().all(T::is_finite);
        let positive = |values: &[T]| finite(values) && values.iter().all(|&x| x > T::zero());
        let apart = |a: T, b: T| finite(&[a, b]) && a != b;
        let has_picture = match *self {
            Self::Perspective { fov_y, aspect, near, .. } => {
                positive(&[fov_y, aspect, near]) && fov_y < T::pi()
            }
            Self::Frustum { left, right, bottom, top, near, .. } => {
                apart(left, right) && apart(bottom, top) && positive(&[near])
            }
            Self::Orthographic { left, right, bottom, top, near, .. } => {
                apart(left, right) && apart(bottom, top) && finite(&[near])
            }
            Self::Pinhole { fx, fy, cx, cy, skew, width, height, near, .. } => {
                positive(&[fx, fy, width, height, near]) && finite(&[cx, cy, skew])
            }
        };
        let has_depth = self.finite_far().is_none_or(|far| far.is_finite() && self.near() < far);
        if has_picture && has_depth { Ok(()) } else { Err(Error::InvalidProjection) }
    }

    /// [`far`](Self::far), but `None` also for a perspective whose `far` is `Some(INFINITY)`.
    pub(crate) fn finite_far(&self) -> Option<T> {
        let is_perspective = !matches!(self, Self::Orthographic { .. });
        self.far().filter(|&far| !(is_perspective && !far.is_finite() && far > T::zero()))
    }
}

impl<T: Copy> Projection<T> {
    /// The distance to the near plane.
    #[inline]
    pub fn near(&self) -> T {
        let (Self::Perspective { near, .. }
        | Self::Frustum { near, .. }
        | Self::Orthographic { near, .. }
        | Self::Pinhole { near, .. }) = *self;
        near
    }

    /// The distance to the far plane as it was given: `None` or infinity if there is no such plane.
    #[inline]
    pub fn far(&self) -> Option<T> {
        match *self {
            Self::Perspective { far, .. }
            | Self::Frustum { far, .. }
            | Self::Pinhole { far, .. } => far,
            Self::Orthographic { far, .. } => Some(far),
        }
    }
}

/// # Projections
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The matrix that takes camera space, in the convention's axes, to its clip space.
    ///
    /// In fixed point each entry is the exact one, rounded once.
    ///
    /// # Errors
    /// - [`Error::InvalidProjection`] for impossible parameters, NaN and infinity among them.
    /// - [`Error::Overflow`] if an entry does not fit the scalar, or a scale rounds to zero.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// let lens = |fov_y| Projection::Perspective { fov_y, aspect: 1.0, near: 1.0, far: Some(9.0) };
    /// assert_eq!(Matrix4::projection(lens(1.0), Convention::OPENGL)?[(2, 2)], -1.25);
    /// assert_eq!(Matrix4::projection(lens(60.0), Convention::OPENGL), Err(Error::InvalidProjection));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("perspective", "perspective_rh", "new_perspective", "infinitePerspective"))]
    #[doc(alias("ortho", "orthographic_rh", "new_orthographic", "frustum"))]
    #[inline(always)]
    pub fn projection(projection: Projection<T>, convention: Convention) -> Result<Self, Error>
    where
        T: Real,
    {
        let p = precision::<T>();
        projection.check()?;
        let coefficients = Coefficients::new(p, &projection).flipped_if(convention.clip_y_down);
        let matrix = coefficients.matrix(convention.axes, convention.depth).narrow(p)?;
        // Without any one of these the matrix would be singular.
        let scales = [(0, 0), (1, 1), (2, if coefficients.is_perspective { 3 } else { 2 })];
        let vanishes = scales.iter().any(|&entry| matrix[entry].is_zero());
        if vanishes { Err(Error::Overflow) } else { Ok(matrix.to_layout()) }
    }
}
