//! [`Floating`]: what a working type supplies to its precision and to `Elementary`.

use super::{Precision, Work, series};

/// A working type, as a scalar in its own right. No algorithm needs this bound: it reaches these
/// functions through `Elementary`. The defaults serve a type of which only `Real` is known.
pub trait Floating: Work {
    /// The [careful](Precision::Careful) precision, where this type is itself the scalar.
    type Careful: Precision<Scalar = Self>;

    /// The body of `Elementary::exp`. This and the next have other names than the methods that
    /// they serve, since a working type has those methods too.
    fn exponential(x: Self) -> Self {
        series::exponential(x)
    }

    /// The body of `Elementary::ln`.
    fn logarithm(x: Self) -> Self {
        series::logarithm(x)
    }

    /// The body of `Elementary::powi`.
    #[inline]
    fn whole_power(base: Self, exponent: i32) -> Self {
        series::whole_power(base, exponent)
    }

    /// The body of `Elementary::powf`.
    fn power(base: Self, exponent: Self) -> Self {
        series::power(base, exponent)
    }

    /// The body of `Elementary::asin`.
    fn arcsine(x: Self) -> Self {
        x.atan2(((Self::one() - x) * (Self::one() + x)).sqrt())
    }

    /// The body of `Elementary::sin_cos`.
    #[inline]
    fn sine_and_cosine(angle: Self) -> (Self, Self) {
        (angle.sin(), angle.cos())
    }

    /// The body of `Elementary::hypot`.
    fn hypotenuse(x: Self, y: Self) -> Self {
        series::hypotenuse(x, y)
    }

    /// The body of `Elementary::floor`, `ceil` and `round`.
    fn to_whole(x: Self, toward: Toward) -> Self {
        series::to_whole(x, toward)
    }
}

/// Which of the neighbouring whole numbers is wanted.
#[derive(Clone, Copy)]
pub enum Toward {
    Floor,
    Ceiling,
    /// Halves go away from zero.
    Nearest,
}
