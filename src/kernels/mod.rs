//! The loops and formulas that work on arrays, and which of them each kind of scalar uses.

pub(crate) mod arrays;
pub(crate) mod avx2;
pub(crate) mod cofactors;
pub(crate) mod determinant;
pub(crate) mod elimination;
pub(crate) mod givens;
pub(crate) mod householder;
mod integer;
pub(crate) mod product;
pub(crate) mod vectors;
pub(crate) mod xyz;

use arrays::Stored;
use product::Weights;

use crate::scalar::{Number, checked, series};
use crate::{Error, Real, Scalar};

/// The kernels that `T` has chosen.
#[inline(always)]
pub(crate) fn of<T: Scalar>() -> impl Kernels<T> {
    T::__laymat_kernels()
}

/// `a[0]·b[0] + a[1]·b[1] + …`, from left to right, with the products from index `added` on
/// subtracted instead. Integers and fixed point round once, and overflow only if the result does;
/// fixed point then panics in every build.
#[inline(always)]
pub(crate) fn sum_of_products<T: Scalar, const N: usize>(
    a: &[T; N],
    b: &[T; N],
    added: usize,
) -> T {
    T::__laymat_sum_of_products(a, b, added)
}

/// [`sum_of_products`], or `None` if it is out of range or not finite.
#[inline(always)]
pub(crate) fn checked_sum_of_products<T: Scalar, const N: usize>(
    a: &[T; N],
    b: &[T; N],
    added: usize,
) -> Option<T> {
    of::<T>().checked_sum_of_products(a, b, added)
}

/// The matrix operations that one kind of scalar does in its own way. The defaults need nothing
/// but the scalar's operators.
pub trait Kernels<T: Scalar>: Copy {
    /// The body of [`checked_sum_of_products`].
    #[inline(always)]
    fn checked_sum_of_products<const N: usize>(
        self,
        a: &[T; N],
        b: &[T; N],
        added: usize,
    ) -> Option<T> {
        let sum = sum_of_products(a, b, added);
        Number::of(sum).is_finite().then_some(sum)
    }

    /// The top three rows of a matrix times a point `(x, y, z, 1)` or a direction `(x, y, z)`. The
    /// last row could overflow an integer to no purpose.
    #[inline(always)]
    fn affine(self, matrix: Stored<'_, T, 4>, xyz @ [x, y, z]: [T; 3], is_point: bool) -> [T; 3] {
        let rows = if matrix.are_rows { *matrix.arrays } else { arrays::transposed(matrix.arrays) };
        let times = |row @ [a, b, c, _]: [T; 4]| match is_point {
            true => sum_of_products(&row, &[x, y, z, T::one()], 4),
            false => sum_of_products(&[a, b, c], &xyz, 3),
        };
        [times(rows[0]), times(rows[1]), times(rows[2])]
    }

    /// Adds each term to the entry at its index, or subtracts it.
    #[inline(always)]
    fn accumulate(self, entries: &mut [T], terms: &[T], adds: bool) {
        for (entry, &term) in entries.iter_mut().zip(terms) {
            *entry = if adds { checked::add(*entry, term) } else { checked::sub(*entry, term) };
        }
    }

    /// Multiplies each entry by a factor.
    #[inline(always)]
    fn scale(self, entries: &mut [T], factor: T) {
        for entry in entries {
            *entry = checked::scaled(*entry, factor);
        }
    }

    /// A function that divides the entries of a vector or matrix by one divisor.
    #[inline(always)]
    fn divider(self, divisor: T) -> impl Fn(T) -> T + Copy {
        #[inline(always)]
        move |dividend| checked::div(dividend, divisor)
    }

    /// The root of the sum of squares, if the scalar can sum them exactly. It panics if that does not fit.
    #[inline(always)]
    fn exact_length(self, _components: &[T]) -> Option<T> {
        None
    }

    /// The unit vector or [`Error::ZeroLength`], if the scalar can sum squares exactly.
    #[inline(always)]
    fn exact_direction<const N: usize>(self, _vector: &[T; N]) -> Option<Result<[T; N], Error>> {
        None
    }

    /// The body of [`product::multiply`]. If `LOWER`, the entries above the diagonal may be anything.
    #[inline(always)]
    fn multiply<const LOWER: bool, const R: usize, const K: usize, const C: usize>(
        self,
        a: &[[T; R]; K],
        b: impl Weights<T, K, C>,
    ) -> [[T; R]; C] {
        product::entry_by_entry(a, &b.to_columns(), LOWER)
    }

    /// The [`sum_of_products`] of each row with one vector.
    #[inline(always)]
    fn multiply_rows<const R: usize, const C: usize>(
        self,
        rows: &[[T; C]; R],
        vector: &[T; C],
    ) -> [T; R] {
        product::row_by_row(rows, vector)
    }

    /// The product of all the factors, and one of none.
    #[inline(always)]
    fn element_product<const N: usize>(self, factors: &[T; N]) -> T {
        factors.iter().fold(T::one(), |product, &factor| product * factor)
    }

    /// A positive power of a square matrix given as columns.
    #[inline]
    fn power<const N: usize>(self, columns: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        series::by_squaring(columns, exponent, |a, b| product::multiply(a, b))
    }

    /// The determinant of a square matrix.
    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        determinant::by_bareiss(matrix)
    }

    /// The determinant, or `None` if it is out of range or not finite.
    #[inline]
    fn checked_determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> Option<T> {
        Some(self.determinant(matrix)).filter(|&determinant| Number::of(determinant).is_finite())
    }

    /// The inverse, in the order that the matrix came in.
    #[inline]
    fn inverse<const N: usize>(self, matrix: Stored<'_, T, N>) -> Result<[[T; N]; N], Error>
    where
        T: Real,
    {
        let mut inverse = *matrix.arrays;
        elimination::quick::invert(matrix, &mut inverse).map(|()| inverse)
    }
}

/// The kernels of a user's own scalar.
#[derive(Clone, Copy)]
pub(crate) struct ByOperators;

impl<T: Scalar> Kernels<T> for ByOperators {}
