//! What matrices are made of: the traits [`Scalar`] and [`Real`], and those of the working types.
//!
//! The rest of the crate is written once against the two traits. Through the hidden hooks of `Scalar`
//! a built-in scalar says how it converts, checks and sums, and names its kernels. Each hook has a
//! default for users' scalars, and a `__laymat` prefix so that no other trait's function can have
//! its name. The hooks make this the one file of its folder that uses `kernels`.

mod abreast;
pub(crate) mod checked;
pub(crate) mod choice;
pub(crate) mod exact_sum;
mod floating;
pub(crate) mod lanes;
pub mod math;
mod number;
mod portable;
mod precision;
mod real;
pub(crate) mod scaling;
pub(crate) mod series;
pub(crate) mod tolerance;
mod twice;
mod work;

use core::fmt::{Debug, Display};

pub(crate) use abreast::{Abreast, Mask};
pub(crate) use checked::Operation;
pub(crate) use floating::{Floating, Toward};
pub(crate) use lanes::Lanes;
use num_traits::{FromPrimitive, NumAssign, ToPrimitive};
pub(crate) use number::{Kind, Number, cast, is_fixed};
pub(crate) use portable::Portable;
pub(crate) use precision::{Precision, Working, in_lanes, narrow_all, precision};
pub use real::Real;
pub(crate) use real::{check_finite, constant, largest_magnitude, max};
pub(crate) use twice::{Field, Twice};
pub(crate) use work::Work;

use crate::kernels::arrays::for_each_index;
use crate::kernels::{ByOperators, Kernels};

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
    /// Which family of built-in scalars this is. Read it with `Kind::of`.
    #[doc(hidden)]
    const __LAYMAT_KIND: Kind = Kind::Other;

    /// The body of `Number::of`.
    #[doc(hidden)]
    fn __laymat_to_number(value: Self) -> Number {
        Number::from_primitive(value)
    }

    /// The body of `Number::to_scalar`.
    #[doc(hidden)]
    fn __laymat_from_number(number: Number) -> Option<Self> {
        number.to_primitive()
    }

    /// The body of the `checked_` functions of the module `checked`.
    #[doc(hidden)]
    #[inline(always)]
    fn __laymat_checked(operation: Operation, a: Self, b: Self) -> Option<Self> {
        let result = match operation {
            Operation::Add => a + b,
            Operation::Sub => a - b,
            Operation::Scale => a * b,
            Operation::Div => a / b,
        };
        Number::of(result).is_finite().then_some(result)
    }

    /// The body of `kernels::sum_of_products`.
    #[doc(hidden)]
    #[inline(always)]
    fn __laymat_sum_of_products<const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> Self {
        if N == 0 {
            return Self::zero();
        }
        // Starting from zero would turn a sum of -0.0 into 0.0.
        let mut sum = if added > 0 { a[0] * b[0] } else { Self::zero() - a[0] * b[0] };
        for_each_index!(k in N => if k > 0 {
            sum = if k < added { sum + a[k] * b[k] } else { sum - a[k] * b[k] };
        });
        sum
    }

    /// The body of `kernels::of`.
    #[doc(hidden)]
    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        ByOperators
    }
}
