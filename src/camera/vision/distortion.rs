//! [`Distortion`]: the coefficients of a lens, and how far from the axis they hold.

use core::fmt;

use super::fold::Fold;
use super::model::Model;
use super::tilt::Tilt;
use crate::scalar::{Precision, check_finite, precision};
use crate::{Error, Real, Vector};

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
    padded: [T; 14],
    count: usize,
    pub(super) family: Family,
    pub(super) fold: Fold<T>,
}

/// Which terms of the formula a distortion uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Pinhole,
    Polynomial,
    Rational,
    /// Rational, on a tilted sensor.
    Tilted,
    Fisheye,
}

impl<T: Real> Distortion<T> {
    /// No distortion: a pinhole.
    #[inline]
    pub fn none() -> Self {
        Self { padded: [T::zero(); 14], count: 0, family: Family::Pinhole, fold: Fold::never() }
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
    /// Of a longer list, the 13th and 14th are `τx` and `τy`, the angles of a tilted sensor in
    /// radians. The thin prism, which is the 9th to the 12th, is not supported.
    ///
    /// # Errors
    /// - [`Error::InvalidDistortion`] unless there are 4, 5, or 8 or more coefficients, if one after
    ///   the eighth is neither zero nor one of those two angles, or if an angle reaches 90°.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, vision::Distortion};
    /// let mut tilted = [0.0; 14];
    /// tilted[12] = 0.01;
    /// assert_eq!(Distortion::from_opencv(&tilted)?.coefficients(), tilted);
    /// assert_eq!(Distortion::from_opencv(&[0.1; 14]), Err(Error::InvalidDistortion));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("plumb_bob", "rational_polynomial", "radtan", "brown_conrady", "tilted"))]
    pub fn from_opencv(coefficients: &[T]) -> Result<Self, Error> {
        check_finite(coefficients)?;
        let (known, rest) = coefficients.split_at(coefficients.len().min(8));
        let (tilt, quarter_turn) = (rest.get(4..6).unwrap_or_default(), T::pi() * T::lit(0.5));
        let count_used = |list: &[T]| list.iter().filter(|k| !k.is_zero()).count();
        if !matches!(known.len(), 4 | 5 | 8)
            || count_used(rest) > count_used(tilt)
            || tilt.iter().any(|&angle| angle >= quarter_turn || angle <= -quarter_turn)
        {
            return Err(Error::InvalidDistortion);
        }
        let count = if count_used(tilt) > 0 { 14 } else { known.len() };
        // A dual number that is zero may still have a derivative, so its tilt is applied.
        if count == 14 || !tilt.is_empty() && T::Precision::MAY_CARRY_DERIVATIVES {
            return Ok(Self { count, ..Self::with_fold(&coefficients[..14], Family::Tilted) });
        }
        Ok(Self::with_fold(known, if count == 8 { Family::Rational } else { Family::Polynomial }))
    }

    /// The model of `cv::fisheye`, which Kalibr and ROS call `equidistant`. A point at the angle
    /// `θ` from the axis lands `θ·(1 + k1·θ² + k2·θ⁴ + k3·θ⁶ + k4·θ⁸)` focal lengths from the
    /// centre. It reaches its fold or 180° from the axis, where OpenCV stops at 90°.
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
        check_finite(&coefficients)?;
        Ok(Self::with_fold(&coefficients, Family::Fisheye))
    }

    /// The nearest distortion in another scalar.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a coefficient does not fit, [`Error::InvalidDistortion`] if a tilt
    /// rounds to 90°.
    pub fn cast<U: Real>(&self) -> Result<Distortion<U>, Error> {
        let padded = Vector::from(self.padded).cast::<U>()?;
        let coefficients = &padded.as_slice()[..self.count];
        match self.family {
            Family::Tilted => Distortion::from_opencv(coefficients),
            family => Ok(Distortion::with_fold(coefficients, family)),
        }
    }

    fn with_fold(coefficients: &[T], family: Family) -> Self {
        let mut distortion = Self { count: coefficients.len(), family, ..Self::none() };
        distortion.padded[..coefficients.len()].copy_from_slice(coefficients);
        let p = precision::<T>().careful();
        if let Some(model) = distortion.model(p) {
            distortion.fold = Fold::of(p, &model);
        }
        distortion
    }

    /// The formula in a working precision, or `None` for a pinhole.
    #[inline(always)]
    pub(super) fn model<P: Precision<Scalar = T>>(&self, p: P) -> Option<Model<P::Work>> {
        let (k, zero) = (|index: usize| p.widen(self.padded[index]), p.lit(0.0));
        let (bend, denominator, t) = match self.family {
            Family::Pinhole => return None,
            Family::Polynomial => ([k(0), k(1), k(4), zero], [zero; 3], [k(3), k(2)]),
            Family::Rational | Family::Tilted => {
                ([k(0) - k(5), k(1) - k(6), k(4) - k(7), zero], [k(5), k(6), k(7)], [k(3), k(2)])
            }
            Family::Fisheye => ([k(0), k(1), k(2), k(3)], [zero; 3], [zero; 2]),
        };
        Some(Model { family: self.family, bend, denominator, tangential: t.into() })
    }

    /// The tilt of the sensor in a working precision, if there is one.
    #[inline(always)]
    pub(super) fn tilt<P: Precision<Scalar = T>>(&self, p: P) -> Option<Tilt<P::Work>> {
        let [.., about_x, about_y] = self.padded;
        (self.family == Family::Tilted).then(|| Tilt::new(p.widen(about_x), p.widen(about_y)))
    }
}

impl<T> Distortion<T> {
    /// The coefficients in OpenCV's order, as many as were given up to eight, or all 14 if the
    /// sensor is tilted. A pinhole has none.
    #[inline]
    pub fn coefficients(&self) -> &[T] {
        &self.padded[..self.count]
    }

    /// Whether the coefficients are those of a [`fisheye`](Self::fisheye).
    #[inline]
    pub fn is_fisheye(&self) -> bool {
        self.family == Family::Fisheye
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
        self.is_fisheye() == other.is_fisheye() && self.padded == other.padded
    }
}

impl<T: fmt::Debug> fmt::Debug for Distortion<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = if self.is_fisheye() { "fisheye" } else { "radial_tangential" };
        f.debug_struct("Distortion").field(model, &self.coefficients()).finish()
    }
}
