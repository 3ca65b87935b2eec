//! [`Distortion`]: the coefficients of a lens, and how far from the axis they hold.

use core::fmt;

use super::fold::Fold;
use super::model::Model;
use crate::scalar::{Precision, precision};
use crate::{Error, Real, Vector, Vector2};

/// How a lens bends the picture: not at all, by OpenCV's standard model, or as a fisheye.
///
/// Building one also finds where it folds over (see [`Lens`](super::Lens)), which costs far more
/// than a projection. So build it once.
///
/// ```
/// # use laymat::{Error, vision::Distortion};
/// let barrel = Distortion::from_opencv(&[-0.3, 0.1, 0.001, 0.0, 0.0])?;
/// assert_eq!((barrel.coefficients()[1], barrel.is_fisheye()), (0.1, false));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("distCoeffs", "distortion_coefficients"))]
#[derive(Clone, Copy)]
pub struct Distortion<T> {
    /// The coefficients as they were given, and then zeros.
    padded: [T; 8],
    count: usize,
    is_fisheye: bool,
    pub(super) fold: Fold<T>,
}

impl<T: Real> Distortion<T> {
    /// No distortion: a pinhole.
    #[inline]
    pub fn none() -> Self {
        Self { padded: [T::zero(); 8], count: 0, is_fisheye: false, fold: Fold::never() }
    }

    /// OpenCV's standard model, from `[k1, k2, p1, p2]`, which `k3` or `k3, k4, k5, k6` may follow.
    /// With `(x, y)` for a point divided by its `z`, and `r² = x² + y²`:
    ///
    /// ```text
    /// g  = (1 + k1·r² + k2·r⁴ + k3·r⁶) / (1 + k4·r² + k5·r⁴ + k6·r⁶)
    /// x' = g·x + 2·p1·x·y + p2·(r² + 2·x²)
    /// y' = g·y + 2·p2·x·y + p1·(r² + 2·y²)
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidDistortion`] unless there are 4, 5 or 8 coefficients, or more that are all
    /// zero after the eighth. [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, vision::Distortion};
    /// assert!(Distortion::from_opencv(&[0.0; 14]).is_ok());
    /// assert_eq!(Distortion::from_opencv(&[0.1; 14]), Err(Error::InvalidDistortion));
    /// ```
    #[doc(alias("plumb_bob", "rational_polynomial", "radtan", "brown_conrady"))]
    pub fn from_opencv(coefficients: &[T]) -> Result<Self, Error> {
        let (known, rest) = coefficients.split_at(coefficients.len().min(8));
        if !coefficients.iter().all(T::is_finite) {
            Err(Error::NotFinite)
        } else if matches!(known.len(), 4 | 5 | 8) && rest.iter().all(T::is_zero) {
            Ok(Self::with_fold(known, false))
        } else {
            Err(Error::InvalidDistortion)
        }
    }

    /// The model of `cv::fisheye`, which Kalibr and ROS call `equidistant`. A point at the angle
    /// `θ` from the axis lands `θ·(1 + k1·θ² + k2·θ⁴ + k3·θ⁶ + k4·θ⁸)` focal lengths from the
    /// centre. As in OpenCV, it covers the half of space in front of the camera.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::fisheye([0.0; 4])?)?;
    /// assert_eq!(lens.project(Vector3::new(1.0, 0.0, 1.0))?.x, 45_f64.to_radians());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("equidistant", "kannala_brandt"))]
    pub fn fisheye(coefficients: [T; 4]) -> Result<Self, Error> {
        Vector::from(coefficients).check_finite()?;
        Ok(Self::with_fold(&coefficients, true))
    }

    /// The nearest distortion in another scalar.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a coefficient does not fit.
    pub fn cast<U: Real>(&self) -> Result<Distortion<U>, Error> {
        let padded = Vector::from(self.padded).cast::<U>()?;
        Ok(Distortion::with_fold(&padded.as_slice()[..self.count], self.is_fisheye))
    }

    fn with_fold(coefficients: &[T], is_fisheye: bool) -> Self {
        let mut distortion = Self { count: coefficients.len(), is_fisheye, ..Self::none() };
        distortion.padded[..coefficients.len()].copy_from_slice(coefficients);
        let p = precision::<T>().careful();
        if let Some(model) = distortion.model(p) {
            distortion.fold = Fold::of(p, &model);
        }
        distortion
    }

    /// The formula in a working precision, or `None` for a pinhole.
    #[inline]
    pub(super) fn model<P: Precision<Scalar = T>>(&self, p: P) -> Option<Model<P::Work>> {
        let (k, zero) = (|index: usize| p.widen(self.padded[index]), p.widen(T::zero()));
        match (self.count, self.is_fisheye) {
            (0, _) => None,
            (_, true) => Some(Model {
                numerator: [k(0), k(1), k(2), k(3)],
                denominator: None,
                tangential: Vector2::zeros(),
            }),
            (count, false) => Some(Model {
                numerator: [k(0), k(1), k(4), zero],
                denominator: (count == 8).then(|| [k(5), k(6), k(7)]),
                tangential: Vector2::new(k(3), k(2)),
            }),
        }
    }
}

impl<T> Distortion<T> {
    /// The coefficients in OpenCV's order, as many as were given up to eight. A pinhole has none.
    #[inline]
    pub fn coefficients(&self) -> &[T] {
        &self.padded[..self.count]
    }

    /// Whether the coefficients are those of a [`fisheye`](Self::fisheye).
    #[inline]
    pub fn is_fisheye(&self) -> bool {
        self.is_fisheye
    }
}

/// No distortion.
impl<T: Real> Default for Distortion<T> {
    #[inline]
    fn default() -> Self {
        Self::none()
    }
}

/// Compares the model and its coefficients. One that was left out equals one that is zero.
impl<T: PartialEq> PartialEq for Distortion<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_fisheye == other.is_fisheye && self.padded == other.padded
    }
}

impl<T: fmt::Debug> fmt::Debug for Distortion<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = if self.is_fisheye { "fisheye" } else { "radial_tangential" };
        f.debug_struct("Distortion").field(model, &self.coefficients()).finish()
    }
}
