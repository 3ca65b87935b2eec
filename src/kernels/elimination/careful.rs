//! Elimination for any matrix, however it is scaled and however near to singular.
//!
//! The matrix is equilibrated by powers of two and eliminated with about twice the scalar's digits, so
//! a result is right to its last digit and needs no refinement. Every `P` here is a careful
//! precision. Where that has no more digits than the scalar, the arithmetic is in two words.
//!
//! This is the one place that calls a matrix singular. Let `X` be the computed inverse and
//! `G = |I - AX| + δ·|A||X|`, which bounds the residual of every matrix whose entries are within
//! `δ` of those of `A`, relatively. If the spectral radius of `G` is below one, all those matrices
//! are invertible. That is so exactly when eliminating `I - G` meets only positive pivots.

use num_traits::{Signed, ToPrimitive, Zero};

use super::assignment::{Assignment, ByAssignment};
use super::{Factors, Pivots, Rows, one, zero};
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::vectors::{count, narrow, subtract};
use crate::scalar::scaling::{Scaling, exponent};
use crate::scalar::{Field, Precision, Twice, check_finite, max, tolerance};
use crate::{Error, Real};

/// `with_spare_digits!(matrix, method(..))` calls that method of a [`System`] whose [`Field`] has more
/// digits than the scalar of `P`.
macro_rules! with_spare_digits {
    ($matrix:ident, $method:ident($($argument:expr),*)) => {
        if const { P::IS_LOSSLESS } {
            System::<P, Twice<P::Work>, N>::new($matrix).$method($($argument),*)
        } else {
            System::<P, P::Work, N>::new($matrix).$method($($argument),*)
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
    _: P,
    matrix: Stored<'_, P::Scalar, N>,
    keep: Sink<'_, P::Work>,
) -> Result<(), Error> {
    with_spare_digits!(matrix, invert(keep))
}

/// Replaces each column of `b` that is not `solved` yet by its solution. `b` has its rows end to end.
#[cold]
#[inline(never)]
pub(crate) fn solve<P: Precision, const N: usize>(
    _: P,
    matrix: Stored<'_, P::Scalar, N>,
    b: &mut [P::Scalar],
    solved: &[bool],
) -> Result<(), Error> {
    check_finite(b).and_then(|()| with_spare_digits!(matrix, solve(b, solved)))
}

/// The determinant. It is zero if the product of the pivots would be nothing but rounding.
#[cold]
#[inline(never)]
pub(crate) fn determinant<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
) -> P::Work {
    with_spare_digits!(matrix, determinant()).unwrap_or_else(|_| p.lit(f64::NAN))
}

/// A matrix, and room to equilibrate and factor it. Its methods work in place, to spare the stack.
struct System<'a, P: Precision, F, const N: usize> {
    matrix: Stored<'a, P::Scalar, N>,
    scaling: Scaling<N>,
    factors: Factors<F, N>,
    pivoting: ByAssignment<N>,
}

impl<'a, P: Precision, F: Field<Word = P::Work>, const N: usize> System<'a, P, F, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(matrix: Stored<'a, P::Scalar, N>) -> Self {
        let pivoting = ByAssignment { columns: from_fn(|j| j), swaps: 0 };
        let factors = Factors::start(&[[zero(); N]; N]);
        Self { matrix, scaling: Scaling::NONE, factors, pivoting }
    }

    fn invert(&mut self, keep: Sink<'_, P::Work>) -> Result<(), Error> {
        let mut x = [[zero(); N]; N];
        self.factor()?;
        self.certify(Self::uncertainty(), &mut x)?;
        let Scaling { rows, columns } = &self.scaling;
        for (row, &i) in x.iter().zip(&self.pivoting.columns) {
            (0..N).try_for_each(|j| keep(i, j, row[j].to_word(), columns[i] + rows[j]))?;
        }
        Ok(())
    }

    fn solve(&mut self, b: &mut [P::Scalar], solved: &[bool]) -> Result<(), Error> {
        self.factor()?;
        self.certify(Self::uncertainty(), &mut [[zero(); N]; N])?;
        let substitute = |b: &[P::Work; N]| {
            let (mut found, mut x) = (self.factors.order.map(|row| [F::from_word(b[row])]), *b);
            self.factors.substitute(&mut found);
            (0..N).for_each(|j| x[self.pivoting.columns[j]] = found[j][0].to_word());
            x
        };
        let width = solved.len();
        for k in (0..width).filter(|&k| !solved[k]) {
            let column = from_fn(|i| P::NEW.widen(b[i * width + k]));
            let x = narrow(P::NEW, &self.scaling.solve(&column, substitute)?)?;
            (0..N).for_each(|i| b[i * width + k] = x[i]);
        }
        Ok(())
    }

    fn determinant(&mut self) -> Result<P::Work, Error> {
        self.factor()?;
        let (product, shift) = self.factors.determinant();
        let mut value = product.to_word();
        if self.certify(F::roundoff(), &mut [[zero(); N]; N]).is_err() {
            // Taking the value out leaves the derivative of a dual number, which is not rounding.
            let rest = value - P::NEW.lit(value.to_f64().unwrap_or(0.0));
            value = if rest.is_zero() { rest } else { Zero::zero() };
        }
        let Scaling { rows, columns } = &self.scaling;
        let size = value.shifted(shift - rows.iter().chain(columns).sum::<i32>());
        Ok(if self.pivoting.swaps % 2 == 1 { P::Work::zero() - size } else { size })
    }

    /// The relative error that the entries are taken to have. Those of a float were rounded. Those of
    /// fixed point are exact, which leaves the rounding of the working type.
    fn uncertainty() -> P::Work {
        max(P::NEW.eps() - P::NEW.step(), Real::eps())
    }

    fn entry(&self, i: usize, j: usize) -> P::Work {
        let Stored { arrays, are_rows } = self.matrix;
        P::NEW.widen(if are_rows { arrays[i][j] } else { arrays[j][i] })
    }

    fn scaled_row(&self, i: usize) -> [P::Work; N] {
        self.scaling.row(i, &from_fn(|j| self.entry(i, j)))
    }

    /// Equilibrates and factors a finite matrix. One that its zeros make singular is factored as it is.
    fn factor(&mut self) -> Result<(), Error> {
        check_finite(self.matrix.arrays.as_flattened())?;
        let assignment = Assignment::of(0, &|i, j| exponent(self.entry(i, j)));
        self.scaling = assignment.map_or(Scaling::NONE, |assignment| assignment.scaling);
        (0..N).for_each(|i| self.factors.rows[i] = self.scaled_row(i).map(F::from_word));
        self.factors.eliminate(&mut self.pivoting);
        Ok(())
    }

    /// Writes the inverse of the scaled matrix over the zeros in `x`, with its rows in the order of the
    /// pivots' columns. It refuses the matrix if relative errors of `uncertainty` in its entries could
    /// have made it singular.
    #[inline(never)]
    fn certify(&self, uncertainty: P::Work, x: &mut Rows<F, N>) -> Result<(), Error> {
        if (0..N).any(|k| self.factors.rows[k][k].to_word().is_zero()) {
            return Err(Error::Singular);
        }
        self.factors.invert(x);
        let share = count::<P::Work>(N) * uncertainty / P::NEW.lit(tolerance::SINGULAR_FROM);
        let mut margin = Factors::<P::Work, N>::start(&[[zero(); N]; N]);
        for i in 0..N {
            let row = self.scaled_row(i);
            let (mut residual, margin) = ([zero::<F>(); N], &mut margin.rows[i]);
            (residual[i], margin[i]) = (one(), one());
            for (line, &k) in x.iter().zip(&self.pivoting.columns) {
                subtract(&mut residual, F::from_word(row[k]), line);
                subtract(margin, share * row[k].abs(), &line.map(|entry| entry.to_word().abs()));
            }
            (0..N).for_each(|j| margin[j] -= residual[j].to_word().abs());
        }
        margin.eliminate(&mut Pivots::Diagonal);
        let contracts = (0..N).all(|k| margin.rows[k][k] > Zero::zero());
        if contracts { Ok(()) } else { Err(Error::Singular) }
    }
}
