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

use num_traits::{Signed, Zero};

use super::assignment::{Assignment, ByAssignment};
use super::{Factors, Pivots, Rows, Symmetric, is_finite, is_odd, one, subtract, zero};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, narrow};
use crate::scalar::scaling::{Scaling, exponent};
use crate::scalar::{Field, Precision, Twice, max, tolerance};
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

/// What takes the row, the column and the value of an entry.
type Sink<'a, W> = &'a mut dyn FnMut(usize, usize, W) -> Result<(), Error>;

/// Hands each entry of the inverse of `a` to `keep`. What overflows is not finite.
#[cold]
#[inline(never)]
pub(crate) fn inverse<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    keep: Sink<'_, P::Work>,
) -> Result<(), Error> {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize>(
        p: P,
        a: &Rows<P::Scalar, N>,
        keep: Sink<'_, P::Work>,
    ) -> Result<(), Error> {
        let (mut system, mut x) = (Balanced::<F, N>::empty(), [[zero(); N]; N]);
        system.factor(p, a)?;
        system.certify(p, a, uncertainty(p), &mut x)?;
        let Scaling { rows, columns } = &system.scaling;
        for i in 0..N {
            for j in 0..N {
                keep(i, j, x[i][j].to_word().shifted(columns[i] + rows[j]))?;
            }
        }
        Ok(())
    }
    with_spare_digits!(P, run::<N>(p, a, keep))
}

/// Writes into `x` the solution for each column of `b` that is not `solved` yet.
#[cold]
#[inline(never)]
pub(crate) fn solve<P: Precision, const N: usize, const K: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
    solved: &[bool; K],
) -> Result<(), Error> {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize, const K: usize>(
        p: P,
        a: &Rows<P::Scalar, N>,
        b: &[[P::Scalar; K]; N],
        x: &mut [[P::Scalar; K]; N],
        solved: &[bool; K],
    ) -> Result<(), Error> {
        let mut system = Balanced::<F, N>::empty();
        system.factor(p, a)?;
        system.certify(p, a, uncertainty(p), &mut [[zero(); N]; N])?;
        for k in (0..K).filter(|&k| !solved[k]) {
            let column = from_fn(|i| p.widen(b[i][k]));
            let column = narrow(p, &system.scaling.solve(&column, |b| system.solve(b))?)?;
            (0..N).for_each(|i| x[i][k] = column[i]);
        }
        Ok(())
    }
    if !is_finite(b) {
        return Err(Error::NotFinite);
    }
    with_spare_digits!(P, run::<N, K>(p, a, b, x, solved))
}

/// Refuses a matrix that is singular or not finite.
pub(crate) fn check_regular<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> Result<(), Error> {
    solve(p, a, &[[P::Scalar::zero()]; N], &mut [[P::Scalar::zero()]; N], &[true])
}

/// The determinant. It is zero if the product of the pivots would be nothing but rounding.
#[cold]
#[inline(never)]
pub(crate) fn determinant<P: Precision, const N: usize>(p: P, a: &Rows<P::Scalar, N>) -> P::Scalar {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize>(
        p: P,
        a: &Rows<P::Scalar, N>,
    ) -> Result<P::Work, Error> {
        let mut system = Balanced::<F, N>::empty();
        system.factor(p, a)?;
        system.certify(p, a, F::roundoff(), &mut [[zero(); N]; N])?;
        let (product, shift) = system.factors.determinant();
        let Scaling { rows, columns } = &system.scaling;
        let size = product.to_word().shifted(shift - rows.iter().chain(columns).sum::<i32>());
        Ok(if is_odd(system.pivoting.columns) { -size } else { size })
    }
    match a.as_flattened().iter().find(|entry| !entry.is_finite()) {
        Some(&spoilt) => spoilt * P::Scalar::zero(),
        None => p.round(with_spare_digits!(P, run::<N>(p, a)).unwrap_or_default()),
    }
}

/// Writes into `factors` those of a finite symmetric matrix, scaled to a diagonal near one. It
/// returns the power of two by which each row, and each column, was scaled.
#[inline(never)]
pub(crate) fn factor_symmetric<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    factors: &mut Factors<P::Work, N>,
) -> [i32; N] {
    fn run<P: Precision, F: Field<Word = P::Work>, const N: usize>(
        p: P,
        a: &Rows<P::Scalar, N>,
        scaling: &Scaling<N>,
        rounded: &mut Factors<P::Work, N>,
    ) {
        let mut factors = Factors::<F, N>::zeros();
        load(p, a, scaling, &mut factors);
        factors.eliminate(&mut Symmetric);
        for i in 0..N {
            rounded.rows[i] = factors.rows[i].map(F::to_word);
        }
        rounded.reciprocals = factors.reciprocals.map(F::to_word);
    }
    let shifts = from_fn(|k| -exponent(p.widen(a[k][k])).unwrap_or(0) / 2);
    let scaling = Scaling { rows: shifts, columns: shifts };
    with_spare_digits!(P, run::<N>(p, a, &scaling, factors));
    shifts
}

/// The relative error that the entries are taken to have. Those of a float were rounded. Those of
/// fixed point are exact, which leaves the rounding of the working type.
fn uncertainty<P: Precision>(p: P) -> P::Work {
    max(p.eps() - p.step(), P::Work::eps())
}

/// Puts the scaled matrix where it will be eliminated.
fn load<P: Precision, F: Field<Word = P::Work>, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    scaling: &Scaling<N>,
    factors: &mut Factors<F, N>,
) {
    for i in 0..N {
        factors.rows[i] = scaling.row(i, &a[i].map(|entry| p.widen(entry))).map(F::from_word);
    }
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
        Self { scaling: Scaling::NONE, factors: Factors::zeros(), pivoting: ByAssignment::new() }
    }

    fn factor<P>(&mut self, p: P, a: &Rows<P::Scalar, N>) -> Result<(), Error>
    where
        P: Precision<Work = F::Word>,
    {
        if !is_finite(a) {
            return Err(Error::NotFinite);
        }
        let assignment = Assignment::of(0, &|i, j| exponent(p.widen(a[i][j])));
        self.scaling = assignment.ok_or(Error::Singular)?.scaling;
        load(p, a, &self.scaling, &mut self.factors);
        self.factors.eliminate(&mut self.pivoting);
        let has_pivots = (0..N).all(|k| !self.factors.rows[k][k].to_word().is_zero());
        if has_pivots { Ok(()) } else { Err(Error::Singular) }
    }

    /// Writes the inverse of the balanced matrix into `x`. It refuses the matrix if relative errors
    /// of `uncertainty` in its entries could have made it singular.
    #[inline(never)]
    fn certify<P: Precision<Work = F::Word>>(
        &self,
        p: P,
        a: &Rows<P::Scalar, N>,
        uncertainty: F::Word,
        x: &mut Rows<F, N>,
    ) -> Result<(), Error> {
        self.factors.invert(x);
        self.restore_order(x);
        let share = count::<F::Word>(N) * uncertainty / p.lit(tolerance::SINGULAR_FROM);
        let mut margin = Factors::<F::Word, N>::zeros();
        for i in 0..N {
            let row = self.scaling.row(i, &a[i].map(|entry| p.widen(entry)));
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
        let mut x = self.factors.permuted(b).map(|entry| [F::from_word(entry)]);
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
