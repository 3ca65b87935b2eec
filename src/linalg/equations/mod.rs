//! The matrix equations of control and estimation.
//!
//! They are solved once, at design time, and are often ill-conditioned. So each is widened to the
//! scalar's careful precision, solved there with the ordinary operations of [`Matrix`], and
//! rounded once.

mod discretize;
mod lyapunov;
mod riccati;

use super::{Careful, balance};
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, RowMajor};

/// A matrix of working values.
type Table<W, const R: usize, const C: usize> = Matrix<W, R, C, RowMajor>;
type Square<W, const N: usize> = Table<W, N, N>;

/// Whether a system is `x' = A·x`, or `x ← A·x` at each step.
#[derive(Clone, Copy, PartialEq)]
enum Time {
    Continuous,
    Discrete,
}

fn widened<T: Real, const R: usize, const C: usize, L: Layout>(
    m: &Matrix<T, R, C, L>,
) -> Result<Table<Careful<T>, R, C>, Error> {
    m.check_finite().map(|()| m.widen(precision::<T>().careful()).to_layout())
}

fn narrowed<T: Real, const R: usize, const C: usize, L: Layout>(
    m: &Table<Careful<T>, R, C>,
) -> Result<Matrix<T, R, C, L>, Error> {
    Ok(m.narrow(precision::<T>().careful())?.to_layout())
}

impl Time {
    /// The exponents of the diagonal `D` for which `D⁻¹·A·D` is balanced.
    ///
    /// In steps, an equation also holds `X` itself, so the identity counts too. Without it a state
    /// that dies within a step would be scaled so far that its rounding drowned the others.
    fn balancing<W: Work, const N: usize>(self, a: &Square<W, N>) -> [i32; N] {
        let sizes = if self == Self::Discrete { a.abs() + Square::identity() } else { *a };
        balance::scale(&mut sizes.to_rows(), 0..N)
    }
}

/// Entry `(i, j)` times `2^exponent(i, j)`.
fn rescaled<W: Work, const R: usize, const C: usize>(
    m: &Table<W, R, C>,
    exponent: impl Fn(usize, usize) -> i32,
) -> Table<W, R, C> {
    Matrix::from_fn(|i, j| W::times_power_of_two(m[(i, j)], exponent(i, j)))
}
