//! Exponentials, logarithms and other functions of one scalar, for generic code.
//!
//! Import [`Elementary`] to use them. They are not methods of [`Real`], where they would be
//! ambiguous in code with the bound `T: Real + num_traits::Float`.

use crate::Real;
use crate::scalar::{Floating, Precision, Toward, precision};

/// The elementary functions that [`Real`] itself lacks. Every `Real` has them.
///
/// | Scalar | Computed | Where the answer does not fit |
/// |---|---|---|
/// | `f32`, `f64` | By `libm`, with the same bits on every platform | Infinity |
/// | Fixed point | In integers, within one step of exact | The nearer end of the range |
/// | Any other | In its own operations, so a dual number keeps its derivative | Its own infinity |
///
/// On a concrete `f32` or fixed-point type, `x.exp()` or `x.floor()` is that type's own method.
/// Write `Elementary::exp(&x)` to get this one.
///
/// ```
/// use laymat::Real;
/// use laymat::math::Elementary;
///
/// fn logistic<T: Real>(x: T) -> T {
///     T::one() / (T::one() + (-x).exp())
/// }
///
/// assert_eq!(logistic(0.0_f32), 0.5);
/// ```
#[doc(alias("ComplexField", "Float"))]
pub trait Elementary: Real {
    /// `e` to this power.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::exp(&0.0_f32), 1.0);
    /// ```
    #[must_use]
    fn exp(&self) -> Self;

    /// The natural logarithm. Of zero it is minus infinity, and of a negative number NaN; fixed
    /// point gives its least value for both.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::ln(&2.0), std::f64::consts::LN_2);
    /// ```
    #[doc(alias = "log")]
    #[must_use]
    fn ln(&self) -> Self;

    /// This number to a whole power. Any number to the power zero is one.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::powi(&-2.0, -3), -0.125);
    /// ```
    #[must_use]
    fn powi(&self, exponent: i32) -> Self;

    /// This number to any power. For a negative number the exponent must be whole: otherwise the
    /// result is NaN, or zero in fixed point.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::powf(&4.0, 1.5), 8.0);
    /// ```
    #[doc(alias = "pow")]
    #[must_use]
    fn powf(&self, exponent: Self) -> Self;

    /// The angle in `-π/2..=π/2` that has this sine. Outside `-1..=1` it is NaN, or in fixed point
    /// the angle of the nearer end.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::asin(&1.0), std::f64::consts::FRAC_PI_2);
    /// ```
    #[doc(alias = "arcsin")]
    #[must_use]
    fn asin(&self) -> Self;

    /// The angle in `-π/2..=π/2` that has this tangent.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::atan(&1.0), std::f64::consts::FRAC_PI_4);
    /// ```
    #[doc(alias = "arctan")]
    #[must_use]
    fn atan(&self) -> Self;

    /// The sine and the cosine of an angle in radians. In a rare case the last bit differs from that
    /// of `sin` or `cos`.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::sin_cos(&0.0), (0.0, 1.0));
    /// ```
    #[doc(alias = "sincos")]
    #[must_use]
    fn sin_cos(&self) -> (Self, Self);

    /// `√(self² + y²)`. It overflows or underflows only if the result does.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::hypot(&3.0, -4.0), 5.0);
    /// ```
    #[must_use]
    fn hypot(&self, y: Self) -> Self;

    /// The greatest whole number that is not above this one.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::floor(&-2.5), -3.0);
    /// ```
    #[must_use]
    fn floor(&self) -> Self;

    /// The least whole number that is not below this one.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::ceil(&-2.5), -2.0);
    /// ```
    #[must_use]
    fn ceil(&self) -> Self;

    /// The nearest whole number. Halves go away from zero.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::round(&-2.5), -3.0);
    /// ```
    #[must_use]
    fn round(&self) -> Self;

    /// This angle in degrees, as radians.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::to_radians(&180.0), std::f64::consts::PI);
    /// ```
    #[doc(alias("radians", "deg2rad"))]
    #[must_use]
    fn to_radians(&self) -> Self;

    /// This angle in radians, as degrees.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::to_degrees(&std::f32::consts::PI), 180.0);
    /// ```
    #[doc(alias("degrees", "rad2deg"))]
    #[must_use]
    fn to_degrees(&self) -> Self;

    /// The smaller of two numbers. As in `f32::min`, NaN is passed over. Of equals it is this one.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::min(&f32::NAN, 2.0), 2.0);
    /// ```
    #[must_use]
    fn min(&self, other: Self) -> Self;

    /// The larger of two numbers. As in `f32::max`, NaN is passed over. Of equals it is this one.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::max(&1.0, 2.0), 2.0);
    /// ```
    #[must_use]
    fn max(&self, other: Self) -> Self;

    /// The nearest number in `low..=high`. NaN stays NaN. It never panics: if `low` is above
    /// `high` the result is `high`.
    ///
    /// ```
    /// # use laymat::math::Elementary;
    /// assert_eq!(Elementary::clamp(&1.5, 0.0, 1.0), 1.0);
    /// ```
    #[doc(alias = "clip")]
    #[must_use]
    fn clamp(&self, low: Self, high: Self) -> Self;
}

impl<T: Real> Elementary for T {
    #[inline]
    fn exp(&self) -> T {
        let p = precision::<T>();
        saturated(p, Floating::exponential(p.widen(*self)))
    }

    #[inline]
    fn ln(&self) -> T {
        let p = precision::<T>();
        let x = if T::Precision::IS_LOSSLESS { *self } else { Elementary::max(self, T::zero()) };
        saturated(p, Floating::logarithm(p.widen(x)))
    }

    #[inline]
    fn powi(&self, exponent: i32) -> T {
        /// Squaring multiplies an error by the exponent. Every working type can spare this much.
        const HARMLESS_EXPONENT: u32 = 1 << 10;
        let p = precision::<T>();
        if T::Precision::IS_LOSSLESS || exponent.unsigned_abs() <= HARMLESS_EXPONENT {
            return saturated(p, Floating::whole_power(p.widen(*self), exponent));
        }
        let p = p.careful();
        saturated(p, Floating::whole_power(p.widen(*self), exponent))
    }

    #[inline]
    fn powf(&self, exponent: T) -> T {
        let p = precision::<T>();
        saturated(p, Floating::power(p.widen(*self), p.widen(exponent)))
    }

    #[inline]
    fn asin(&self) -> T {
        let p = precision::<T>();
        let x = if T::Precision::IS_LOSSLESS {
            *self
        } else {
            Elementary::clamp(self, -T::one(), T::one())
        };
        p.round(Floating::arcsine(p.widen(x)))
    }

    #[inline]
    fn atan(&self) -> T {
        self.atan2(T::one())
    }

    #[inline]
    fn sin_cos(&self) -> (T, T) {
        let p = precision::<T>();
        if !T::Precision::IS_LOSSLESS {
            return (self.sin(), self.cos());
        }
        let (sin, cos) = Floating::sine_and_cosine(p.widen(*self));
        (p.round(sin), p.round(cos))
    }

    #[inline]
    fn hypot(&self, y: T) -> T {
        let p = precision::<T>();
        if !T::Precision::IS_LOSSLESS {
            // The working type has the range for the squares.
            return saturated(p, p.dot(&[*self, y], &[*self, y]).sqrt());
        }
        saturated(p, Floating::hypotenuse(p.widen(*self), p.widen(y)))
    }

    #[inline(always)]
    fn floor(&self) -> T {
        to_whole(*self, Toward::Floor)
    }

    #[inline(always)]
    fn ceil(&self) -> T {
        to_whole(*self, Toward::Ceiling)
    }

    #[inline(always)]
    fn round(&self) -> T {
        to_whole(*self, Toward::Nearest)
    }

    #[inline]
    fn to_radians(&self) -> T {
        let p = precision::<T>();
        p.round(p.widen(*self) * degree(p))
    }

    #[inline]
    fn to_degrees(&self) -> T {
        let p = precision::<T>();
        saturated(p, p.widen(*self) / degree(p))
    }

    #[inline(always)]
    fn min(&self, other: T) -> T {
        if other < *self || is_nan(*self) { other } else { *self }
    }

    #[inline(always)]
    fn max(&self, other: T) -> T {
        if other > *self || is_nan(*self) { other } else { *self }
    }

    #[inline(always)]
    fn clamp(&self, low: T, high: T) -> T {
        let raised = if low > *self { low } else { *self };
        if high < raised { high } else { raised }
    }
}

#[inline(always)]
fn to_whole<T: Real>(x: T, toward: Toward) -> T {
    let p = precision::<T>();
    saturated(p, Floating::to_whole(p.widen(x), toward))
}

/// [`Elementary::floor`] and its kin for a vector, which panics where they would saturate.
#[inline(always)]
pub(crate) fn to_fitting_whole<T: Real>(x: T, toward: Toward) -> T {
    let p = precision::<T>();
    p.round(Floating::to_whole(p.widen(x), toward))
}

/// One degree, in radians.
#[inline(always)]
fn degree<P: Precision>(p: P) -> P::Work {
    P::Work::pi() / p.lit(180.0)
}

/// The nearest scalar. Fixed point stops at the ends of its range, and reads NaN as zero.
#[inline(always)]
pub(crate) fn saturated<P: Precision>(p: P, value: P::Work) -> P::Scalar {
    if const { P::IS_LOSSLESS } {
        return p.round(value);
    }
    match p.narrow(value) {
        Ok(nearest) => nearest,
        Err(_) if value > p.lit(0.0) => Real::largest(),
        Err(_) if value < p.lit(0.0) => -P::Scalar::largest() - Real::eps(),
        Err(_) => num_traits::zero(),
    }
}

/// Whether a value is not even ordered with itself.
#[inline(always)]
pub(crate) fn is_nan<T: PartialOrd>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}
