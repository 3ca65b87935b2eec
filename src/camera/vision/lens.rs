//! [`Lens`]: a camera matrix and a distortion.

use super::Distortion;
use crate::scalar::{Precision, Work};
use crate::{Error, Layout, Matrix3, Projection, Real, RowMajor, Scalar, Vector2};

/// What a calibration says about a camera: its matrix `K` and its [`Distortion`].
///
/// Points are in the camera's frame: x right, y down and z ahead, in the world's units. Pixels
/// count from the centre of the first one. A lens has no size of picture, so a pixel may lie
/// outside yours.
///
/// # The fold
///
/// A polynomial distortion can fold over, and its formula then puts points from far outside the
/// view into the picture. Going out from the axis, the fold is the first zero of the distortion's
/// Jacobian determinant or of its denominator. Every point past it is [`Error::OutsideLens`], and
/// so is a pixel that no point short of it reaches.
///
/// OpenCV's rational fit often leaves a *hairline* in the picture: a pole that the numerator all but
/// cancels, or a fold a pixel wide. A lens with a denominator steps over those. Only a thin ring round
/// each is `OutsideLens`, and on both sides of it the lens is OpenCV's.
///
/// # Skew
///
/// The whole of `K` is applied, so `u = fx·x' + skew·y' + cx`. `cv::projectPoints` ignores the
/// skew, and agrees only where it is zero. `cv::fisheye` agrees when its `alpha` is `skew / fx`.
///
/// ```
/// # use laymat::{row_major::*, vision::*};
/// let k = Matrix3::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
/// let lens = Lens::new(&k, Distortion::none())?;
/// assert_eq!(lens.project(Vector3::new(0.0, 1.0, 5.0))?, Vector2::new(320.0, 340.0));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("intrinsics", "CameraInfo", "PinholeCameraModel", "calibration"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens<T> {
    matrix: Matrix3<T, RowMajor>,
    pub(super) distortion: Distortion<T>,
}

/// # Building
impl<T: Real> Lens<T> {
    /// The lens with the camera matrix `[fx skew cx; 0 fy cy; 0 0 1]`.
    ///
    /// # Errors
    /// [`Error::InvalidCameraMatrix`] unless the matrix has exactly that form and positive focal
    /// lengths, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let k = Matrix3::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
    /// assert_eq!(Lens::new(&k, Distortion::none())?.matrix(), k);
    /// assert_eq!(Lens::new(&k.transpose(), Distortion::none()), Err(Error::InvalidCameraMatrix));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new<L: Layout>(k: &Matrix3<T, L>, distortion: Distortion<T>) -> Result<Self, Error> {
        k.check_finite()?;
        let (zero, [[fx, _, _], [below, fy, _], last]) = (T::zero(), k.to_rows());
        if fx > zero && fy > zero && below == zero && last == [zero, zero, T::one()] {
            Ok(Self { matrix: k.to_layout(), distortion })
        } else {
            Err(Error::InvalidCameraMatrix)
        }
    }

    /// The nearest lens in another scalar.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a number does not fit, [`Error::InvalidCameraMatrix`] if a focal
    /// length rounds to zero.
    pub fn cast<U: Real>(&self) -> Result<Lens<U>, Error> {
        Lens::new(&self.matrix.cast()?, self.distortion.cast()?)
    }

    /// The camera matrix in a working precision.
    #[inline]
    pub(super) fn intrinsics<P: Precision<Scalar = T>>(&self, p: P) -> Intrinsics<P::Work> {
        Intrinsics(self.matrix.block::<2, 3>(0, 0).widen(p).to_rows())
    }
}

/// # Parts
impl<T: Scalar> Lens<T> {
    /// The camera matrix, `[fx skew cx; 0 fy cy; 0 0 1]`.
    #[doc(alias("camera_matrix", "K"))]
    #[inline]
    pub fn matrix<L: Layout>(&self) -> Matrix3<T, L> {
        self.matrix.to_layout()
    }

    /// The distortion.
    #[inline]
    pub fn distortion(&self) -> Distortion<T> {
        self.distortion
    }

    /// The [`Projection::Pinhole`] of this lens without its distortion, to draw over an undistorted
    /// picture of that size. A `far` of `None` is infinite. Like any projection it is checked on
    /// use.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let k = Matrix3::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
    /// let projection = Lens::new(&k, Distortion::none())?.to_projection(640.0, 480.0, 0.1, None);
    /// let camera = Camera::from_pose(Rigid::identity(), projection, Convention::OPENCV)?;
    ///
    /// // A window counts from the corner of its first pixel.
    /// let spot = camera.project(Vector3::unit(2), Viewport::from_size(640.0, 480.0))?;
    /// assert!(spot.truncate().distance(Vector2::new(320.5, 240.5)) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn to_projection(&self, width: T, height: T, near: T, far: Option<T>) -> Projection<T> {
        let [[fx, skew, cx], [_, fy, cy], _] = self.matrix.to_rows();
        Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far }
    }
}

/// The top two rows of a camera matrix, in a working type.
pub(super) struct Intrinsics<W>([[W; 3]; 2]);

impl<W: Work> Intrinsics<W> {
    /// An offset in focal lengths, as an offset in pixels.
    #[inline(always)]
    pub(super) fn scaled(&self, offset: Vector2<W>) -> Vector2<W> {
        let [[fx, skew, _], [_, fy, _]] = self.0;
        Vector2::new(fx * offset.x + skew * offset.y, fy * offset.y)
    }

    /// Applies the camera matrix.
    #[inline(always)]
    pub(super) fn pixel_of(&self, offset: Vector2<W>) -> Vector2<W> {
        self.scaled(offset) + Vector2::new(self.0[0][2], self.0[1][2])
    }

    /// Undoes the camera matrix.
    #[inline]
    pub(super) fn offset_of(&self, pixel: Vector2<W>) -> Vector2<W> {
        let [[fx, skew, cx], [_, fy, cy]] = self.0;
        let y = (pixel.y - cy) / fy;
        Vector2::new((pixel.x - cx - skew * y) / fx, y)
    }
}
