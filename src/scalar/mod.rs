//! What matrices are made of, and everything that one scalar does differently from another.
//!
//! The rest of the crate is written once against [`Scalar`] and [`Real`]. Their hidden hooks
//! work on plain arrays, and bring in wide accumulators, SIMD and exact arithmetic.

mod any_float;
pub(crate) mod arrays;
#[cfg(feature = "fixed")]
mod fixed;
mod float;
mod integer;
pub(crate) mod kernels;
pub(crate) mod lanes;
mod number;
pub(crate) mod precision;
mod real;
mod tally;

use core::fmt::{Debug, Display};

use num_traits::{FromPrimitive, NumAssign, ToPrimitive};

pub use any_float::AnyFloat;
use arrays::Lines;
use kernels::{batch::Batch, determinant, product};
pub(crate) use number::{Kind, Number, cast};
pub use real::Real;
pub(crate) use real::{largest_magnitude, max};

/// A number that a matrix can hold: an integer, a float, fixed point, or a type of your own.
///
/// `Scalar` is enough for sums, products and determinants. Inverses, lengths and cameras need
/// [`Real`].
///
/// A type of your own needs only `impl Scalar for Mine {}`. Its multiplication must commute. If
/// it has fractions it must override `to_f64` and `from_f64`, whose defaults in num-traits go
/// through integers: casts and files use them.
///
/// ```
/// use laymat::{Layout, Matrix2, RowMajor, Scalar};
///
/// fn square<T: Scalar, L: Layout>(m: Matrix2<T, L>) -> Matrix2<T, L> {
///     m * m
/// }
///
/// let step = Matrix2::<u8, RowMajor>::from_rows([[1, 1], [1, 0]]);
/// assert_eq!(square(step).to_rows(), [[2, 1], [1, 1]]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scalar that a matrix can hold",
    label = "not an integer, a float or fixed point",
    note = "fixed point needs laymat's `fixed` feature, a signed type of 16, 32 or 64 bits, and four integer bits",
    note = "wrap another crate's float in `laymat::AnyFloat`; for a type of your own write `impl laymat::Scalar for Mine {{}}`"
)]
pub trait Scalar:
    Copy + Debug + Display + NumAssign + FromPrimitive + ToPrimitive + Send + Sync + 'static
{
    /// Which family of built-in scalars this is.
    #[doc(hidden)]
    const SCALAR_KIND: Kind = Kind::Other;

    /// The value, in a form that any scalar can be made from.
    #[doc(hidden)]
    fn into_number(value: Self) -> Number {
        Number::from_primitive(value)
    }

    /// The nearest value, or `None` if that is out of range. Floats keep NaN and infinities.
    #[doc(hidden)]
    fn from_number(number: Number) -> Option<Self> {
        number.to_primitive()
    }

    /// Whether the value is neither NaN nor infinite.
    #[doc(hidden)]
    #[inline]
    fn is_finite_number(value: Self) -> bool {
        Self::into_number(value).is_finite()
    }

    /// `a[0]·b[0] + a[1]·b[1] + …`, from left to right, with the products from index `added` on
    /// subtracted instead.
    #[doc(hidden)]
    #[inline(always)]
    fn sum_of_products<const N: usize>(a: &[Self; N], b: &[Self; N], added: usize) -> Self {
        product::plain_sum(a, b, added)
    }

    /// The same sum, or `None` if it is out of range or not finite.
    #[doc(hidden)]
    #[inline(always)]
    fn checked_sum_of_products<const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> Option<Self> {
        let sum = Self::sum_of_products(a, b, added);
        Self::is_finite_number(sum).then_some(sum)
    }

    /// The product of two matrices given as columns, each entry a `sum_of_products`.
    #[doc(hidden)]
    #[inline(always)]
    fn multiply_columns<const R: usize, const K: usize, const C: usize>(
        a: &[[Self; R]; K],
        b: &[[Self; K]; C],
    ) -> [[Self; R]; C] {
        product::entry_by_entry(a, b)
    }

    /// The `sum_of_products` of each row with one vector.
    #[doc(hidden)]
    #[inline(always)]
    fn multiply_rows<const R: usize, const C: usize>(
        rows: &[[Self; C]; R],
        vector: &[Self; C],
    ) -> [Self; R] {
        product::row_by_row(rows, vector)
    }

    /// Applies a 4x4 matrix, given as columns, to many points or vectors.
    #[doc(hidden)]
    #[inline]
    fn multiply_batch(columns: &[[Self; 4]; 4], batch: Batch<'_, Self>) {
        batch.one_by_one(columns);
    }

    /// The determinant of a square matrix.
    #[doc(hidden)]
    #[inline]
    fn determinant_of<const N: usize>(matrix: Lines<'_, Self, N>) -> Self {
        determinant::without_order(matrix)
    }
}
