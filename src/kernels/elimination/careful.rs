//! Elimination for any matrix, however it is scaled and however near to singular.
//!
//! The matrix is balanced by powers of two and eliminated with about twice the scalar's digits, so
//! a result is right to its last digit and needs no refinement. Every `P` here is a careful
//! precision. Where that has no more digits than the scalar, the arithmetic is in two words.
//!
//! This is the one place that calls a matrix singular. Let `X` be the computed inverse and
//! `G = |I - AX| + δ·|A||X|`, which bounds the residual of every matrix whose entries are within
//! `δ` of those of `A`, relatively. If the spectral radius of `G` is below one, all those matrices
//! are invertible. That is so exactly when eliminating `I - G` meets only positive pivots.

use num_traits::{Signed, ToPrimitive, Zero};

use super::assignment::{Assignment, ByAssignment};
use super::{Factors, Pivots, Rows, one, subtract, zero};
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::vectors::{count, narrow};
use crate::scalar::scaling::{Scaling, exponent};
use crate::scalar::{Field, Precision, Twice, check_finite, max, tolerance};
use crate::{Error, Real};

/// `with_spare_digits!(P, run::<N>(..))` calls `run::<P, F, N>(..)`, where `F` is a [`Field`] that
/// has more digits than the scalar of `P`.
macro_rules! with_spare_digits {
    ($precision:ident, $call:ident::<$($size:ident),*>($($argument:expr),*)) => {
        if const { $precision::IS_LOSSLESS } {
            $call::<$precision, Twice<$precision::Work>, $($size),*>($($argument),*)
        } else {
            $call::<$precision, $precision::Work, $($size),*>($($argument),*)
        }
    };
}

/// What takes the row and the column of an entry, and its value as a factor and a power of two.
type Sink<'a, W> = &'a mut dyn FnMut(usize, usize, W, i32) -> Result<(), Error>;

/// Writes the inverse into `inverse`, in the matrix's own order.
pub(crate) fn invert<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
    inverse: &mut Rows<P::Scalar, N>,
) -> Result<(), Error> {
    entries_of_inverse(p, matrix, &mut |i, j, value, shift| {
        let place = if matrix.are_rows { &mut inverse[i][j] } else { &mut inverse[j][i] };
        p.narrow(value.shifted(shift)).map(|entry| *place = entry)
    })
}

/// Hands each entry of the inverse to `keep`, unless the matrix is singular or not finite.
#[cold]
#[inline(never)]
pub(crate) fn entries_of_inverse<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
    keep: Sink<'_, P::Work>,
) -> Result<(), Error> {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize>(
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
        keep: Sink<'_, P::Work>,
    ) -> Result<(), Error> {
        let (mut system, mut x) = (Balanced::<F, N>::empty(), [[zero(); N]; N]);
        system.factor(p, matrix);
        system.certify(p, matrix, uncertainty(p), &mut x)?;
        let Scaling { rows, columns } = &system.scaling;
        for i in 0..N {
            (0..N).try_for_each(|j| keep(i, j, x[i][j].to_word(), columns[i] + rows[j]))?;
        }
        Ok(())
    }
    check_finite(matrix.arrays.as_flattened())?;
    with_spare_digits!(P, run::<N>(p, matrix, keep))
}

/// Writes into `x` the solution for each column of `b` that is not `solved` yet.
#[cold]
#[inline(never)]
pub(crate) fn solve<P: Precision, const N: usize, const K: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
    solved: &[bool; K],
) -> Result<(), Error> {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize, const K: usize>(
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
        b: &[[P::Scalar; K]; N],
        x: &mut [[P::Scalar; K]; N],
        solved: &[bool; K],
    ) -> Result<(), Error> {
        let mut system = Balanced::<F, N>::empty();
        system.factor(p, matrix);
        system.certify(p, matrix, uncertainty(p), &mut [[zero(); N]; N])?;
        for k in (0..K).filter(|&k| !solved[k]) {
            let column = from_fn(|i| p.widen(b[i][k]));
            let column = narrow(p, &system.scaling.solve(&column, |b| system.solve(b))?)?;
            (0..N).for_each(|i| x[i][k] = column[i]);
        }
        Ok(())
    }
    check_finite(matrix.arrays.as_flattened()).and(check_finite(b.as_flattened()))?;
    with_spare_digits!(P, run::<N, K>(p, matrix, b, x, solved))
}

/// The determinant. It is zero if the product of the pivots would be nothing but rounding.
#[cold]
#[inline(never)]
pub(crate) fn determinant<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
) -> P::Work {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize>(
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
    ) -> P::Work {
        let mut system = Balanced::<F, N>::empty();
        system.factor(p, matrix);
        let (product, shift) = system.factors.determinant();
        let mut value = product.to_word();
        if system.certify(p, matrix, F::roundoff(), &mut [[zero(); N]; N]).is_err() {
            // Taking the value out leaves the derivative of a dual number, which is not rounding.
            let rest = value - p.lit(value.to_f64().unwrap_or(0.0));
            value = if rest.is_zero() { rest } else { Zero::zero() };
        }
        let Scaling { rows, columns } = &system.scaling;
        let size = value.shifted(shift - rows.iter().chain(columns).sum::<i32>());
        if system.pivoting.swaps % 2 == 1 { P::Work::zero() - size } else { size }
    }
    match check_finite(matrix.arrays.as_flattened()) {
        Ok(()) => with_spare_digits!(P, run::<N>(p, matrix)),
        Err(_) => p.lit(f64::NAN),
    }
}

/// The relative error that the entries are taken to have. Those of a float were rounded. Those of
/// fixed point are exact, which leaves the rounding of the working type.
fn uncertainty<P: Precision>(p: P) -> P::Work {
    max(p.eps() - p.step(), Real::eps())
}

/// The entry in row `i` and column `j`, in the working type.
fn entry<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
    i: usize,
    j: usize,
) -> P::Work {
    p.widen(if matrix.are_rows { matrix.arrays[i][j] } else { matrix.arrays[j][i] })
}

/// The factors of a matrix that was balanced first. Its methods work in place, to spare the stack.
struct Balanced<F, const N: usize> {
    scaling: Scaling<N>,
    factors: Factors<F, N>,
    pivoting: ByAssignment<N>,
}

impl<F: Field, const N: usize> Balanced<F, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn empty() -> Self {
        let pivoting = ByAssignment { columns: from_fn(|j| j), swaps: 0 };
        Self { scaling: Scaling::NONE, factors: Factors::start(&[[zero(); N]; N]), pivoting }
    }

    /// Balances and factors a finite matrix. One that its zeros make singular is factored as it is.
    fn factor<P: Precision<Work = F::Word>>(&mut self, p: P, matrix: Stored<'_, P::Scalar, N>) {
        let assignment = Assignment::of(0, &|i, j| exponent(entry(p, matrix, i, j)));
        self.scaling = assignment.map_or(Scaling::NONE, |assignment| assignment.scaling);
        for i in 0..N {
            let row = self.scaling.row(i, &from_fn(|j| entry(p, matrix, i, j)));
            self.factors.rows[i] = row.map(F::from_word);
        }
        self.factors.eliminate(&mut self.pivoting);
    }

    /// Writes the inverse of the balanced matrix over the zeros in `x`. It refuses the matrix if
    /// relative errors of `uncertainty` in its entries could have made it singular.
    #[inline(never)]
    fn certify<P: Precision<Work = F::Word>>(
        &self,
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
        uncertainty: F::Word,
        x: &mut Rows<F, N>,
    ) -> Result<(), Error> {
        if (0..N).any(|k| self.factors.rows[k][k].to_word().is_zero()) {
            return Err(Error::Singular);
        }
        self.factors.invert(x);
        self.restore_order(x);
        let share = count::<F::Word>(N) * uncertainty / p.lit(tolerance::SINGULAR_FROM);
        let mut margin = Factors::<F::Word, N>::start(&[[zero(); N]; N]);
        for i in 0..N {
            let row = self.scaling.row(i, &from_fn(|j| entry(p, matrix, i, j)));
            let (mut residual, margin) = ([zero::<F>(); N], &mut margin.rows[i]);
            (residual[i], margin[i]) = (one(), one());
            for k in 0..N {
                subtract(&mut residual, F::from_word(row[k]), &x[k]);
                subtract(margin, share * row[k].abs(), &x[k].map(|entry| entry.to_word().abs()));
            }
            (0..N).for_each(|j| margin[j] -= residual[j].to_word().abs());
        }
        margin.eliminate(&mut Pivots::Diagonal);
        let contracts = (0..N).all(|k| margin.rows[k][k] > Zero::zero());
        if contracts { Ok(()) } else { Err(Error::Singular) }
    }

    /// The solution of the balanced system.
    fn solve(&self, b: &[F::Word; N]) -> [F::Word; N] {
        let mut x = self.factors.order.map(|row| [F::from_word(b[row])]);
        self.factors.substitute(&mut x);
        self.restore_order(&mut x);
        x.map(|[entry]| entry.to_word())
    }

    /// Swapping columns has put the unknowns in another order. This puts them back.
    fn restore_order<R>(&self, unknowns: &mut [R; N]) {
        let mut places = self.pivoting.columns;
        for j in 0..N {
            // Each swap brings one unknown to its place.
            while places[j] != j {
                let place = places[j];
                unknowns.swap(j, place);
                places.swap(j, place);
            }
        }
    }
}
