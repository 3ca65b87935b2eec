//! From the picture to a rectangle of a window.

use super::convention::negated_if;
use super::{Convention, Depth};
use crate::scalar::{Precision, precision};
use crate::{Error, Layout, Matrix4, Real, Scalar, Vector3};

/// The rectangle of a window that a picture fills, and the depths that it uses.
///
/// Window coordinates count from a pixel's corner, so the first pixel's centre is `(½, ½)`. The
/// numbers must be finite, the width and height positive, and `min_depth` below `max_depth`; that
/// is checked on use. To turn y or depth round, change the [`Convention`].
///
/// ```
/// # use laymat::row_major::*;
/// let whole = Viewport::from_size(640.0, 480.0);
/// let right_half = Viewport { x: 320.0, width: 320.0, ..whole };
/// assert_eq!(right_half, Viewport::new(320.0, 0.0, 320.0, 480.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport<T> {
    /// The left edge.
    pub x: T,
    /// The edge with the least y: the top in a y-down window, and otherwise the bottom.
    pub y: T,
    /// The width, in pixels.
    pub width: T,
    /// The height, in pixels.
    pub height: T,
    /// The depth of the near plane, or with [`Depth::OneToZero`] of the far plane.
    pub min_depth: T,
    /// The depth of the other plane.
    pub max_depth: T,
}

impl<T: Scalar> Viewport<T> {
    /// The rectangle of `glViewport`, with depths from 0 to 1.
    #[inline]
    pub fn new(x: T, y: T, width: T, height: T) -> Self {
        Self { x, y, width, height, min_depth: T::zero(), max_depth: T::one() }
    }

    /// The whole of a window, with depths from 0 to 1.
    #[inline]
    pub fn from_size(width: T, height: T) -> Self {
        Self::new(T::zero(), T::zero(), width, height)
    }
}

impl<T: Real> Viewport<T> {
    /// [`Error::InvalidViewport`] unless this is a box with a volume.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { x, y, width, height, min_depth, max_depth } = *self;
        let is_finite = [x, y, width, height, min_depth, max_depth].iter().all(T::is_finite);
        let has_volume = width > T::zero() && height > T::zero() && min_depth < max_depth;
        if is_finite && has_volume { Ok(()) } else { Err(Error::InvalidViewport) }
    }

    /// The corner with the least x, y and depth, and the size along each.
    #[inline(always)]
    pub(super) fn corner_and_size<P: Precision<Scalar = T>>(&self, p: P) -> [Vector3<P::Work>; 2] {
        let corner = Vector3::new(self.x, self.y, self.min_depth).widen(p);
        let depth = p.widen(self.max_depth) - corner.z;
        [corner, Vector3::new(p.widen(self.width), p.widen(self.height), depth)]
    }
}

/// # Viewports
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The matrix that takes the convention's normalised device coordinates to its window.
    ///
    /// # Errors
    /// - [`Error::InvalidViewport`] for impossible parameters, NaN and infinity among them.
    /// - [`Error::Overflow`] if an entry does not fit the scalar.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let to_window = Matrix4::viewport(Viewport::from_size(640.0, 480.0), Convention::WEBGPU)?;
    /// let top_right = Vector3::new(1.0, 1.0, 0.5);
    /// assert_eq!(to_window.transform_point(top_right), Vector3::new(640.0, 0.0, 0.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn viewport(viewport: Viewport<T>, convention: Convention) -> Result<Self, Error>
    where
        T: Real,
    {
        viewport.check()?;
        let p = precision::<T>();
        let [corner, size] = viewport.corner_and_size(p);
        let mut scale = size * p.lit(0.5);
        let mut origin = corner + scale;
        scale.y = negated_if(convention.clip_y_down != convention.window_y_down, scale.y);
        if convention.depth != Depth::NegativeOneToOne {
            (scale.z, origin.z) = (size.z, corner.z);
        }
        let mut matrix = Self::from_scale(scale.narrow(p)?);
        matrix.set_column(3, origin.narrow(p)?.extend(T::one()));
        Ok(matrix)
    }
}
