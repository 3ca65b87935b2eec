//! From a model in continuous time to one in steps.
//!
//! Both results are integrals of something that the flow `Φ(t) = exp(A·t)` carries along. Over a
//! short time their Taylor series converge at once. The integral over twice that time is the same
//! again, plus its image under `Φ`. Nothing is inverted, and time never runs backward, so `A` may
//! be singular or stiff.
//!
//! Far from a normal matrix those images cancel, and can lose more digits than `Φ` itself does. So a
//! twin of `A`, changed by a few roundings, is integrated too, and their gap estimates the error.

use super::{Careful, Square, Table, narrowed, rescaled, widened};
use crate::kernels::vectors::count;
use crate::linalg::symmetry::check_symmetric;
use crate::scalar::scaling::exponent;
use crate::scalar::{Precision, Work, check_finite, max, precision, tolerance};
use crate::{Error, Layout, Matrix, Real};

/// Up to this many doublings, `A` is too small for its flow to cancel much, and needs no twin.
const MOST_UNWATCHED_DOUBLINGS: i32 = 5;

/// # From continuous time to steps
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The matrices `(F, G)` with which `x' = A·x + B·u` takes `x` to `F·x + G·u` in a time `dt`,
    /// while the input is held: `exp(A·dt)` and `∫exp(A·t)dt·B`. `A` may be singular or stiff.
    ///
    /// # Errors
    /// As for [`exp`](Self::exp), and [`Error::IllConditioned`] also if rounding leaves the integral
    /// fewer than three digits.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // A mass that is pushed for two seconds.
    /// let a = Matrix::from_rows([[0.0, 1.0], [0.0, 0.0]]);
    /// let (f, g) = a.discretize(&Matrix::from_rows([[0.0], [3.0]]), 2.0)?;
    /// assert_eq!(f.to_rows(), [[1.0, 2.0], [0.0, 1.0]]);
    /// assert_eq!(g.to_rows(), [[6.0], [6.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("c2d", "cont2discrete", "zoh", "zero_order_hold"))]
    pub fn discretize<const M: usize>(
        &self,
        b: &Matrix<T, N, M, L>,
        dt: T,
    ) -> Result<(Self, Matrix<T, N, M, L>), Error> {
        let (b, (a, dt)) = (widened(b)?, self.over(dt)?);
        let flow = narrowed(&a.exp()?)?;
        let mean = mean_over_unit_time(&a, &b, |a, x| a * x, |flow, x| flow * x)?;
        Ok((flow, narrowed(&(mean * dt))?))
    }

    /// The covariance that white noise of spectral density `Q` adds to `x' = A·x` in a time `dt`:
    /// `∫exp(A·t)·Q·exp(Aᵀ·t)dt`. It is exactly symmetric, and `A` may be singular or stiff.
    ///
    /// # Errors
    /// [`Error::NotSymmetric`] if `Q` is not, and otherwise as for
    /// [`discretize`](Self::discretize).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Position and velocity under a random acceleration: dt³/3, dt²/2 and dt.
    /// let a = Matrix::from_rows([[0.0_f32, 1.0], [0.0, 0.0]]);
    /// let q = Matrix::from_rows([[0.0, 0.0], [0.0, 1.0]]);
    /// assert_eq!(a.discretize_noise(&q, 3.0)?.to_rows(), [[9.0, 4.5], [4.5, 3.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("van_loan", "van_loan_discretization", "process_noise", "gramian"))]
    pub fn discretize_noise(&self, q: &Self, dt: T) -> Result<Self, Error> {
        check_symmetric(precision::<T>(), &q.to_rows())?;
        let (q, (a, dt)) = (widened(q)?.symmetric_part(), self.over(dt)?);
        let rate = |a: &Square<_, N>, x: &Square<_, N>| {
            let half = a * x;
            half + half.transpose()
        };
        narrowed(&(mean_over_unit_time(&a, &q, rate, Square::sandwich)? * dt))
    }

    /// `A·dt` and `dt`, as working values.
    fn over(&self, dt: T) -> Result<(Square<Careful<T>, N>, Careful<T>), Error> {
        check_finite(&[dt])?;
        let dt = precision::<T>().careful().widen(dt);
        let a = widened(self)? * dt;
        if a.is_finite() { Ok((a, dt)) } else { Err(Error::Overflow) }
    }
}

/// The mean of `carry(exp(A·t), start)` for `t` from zero to one, where `rate(A, x)` is the
/// derivative of `carry(exp(A·t), x)` at zero.
fn mean_over_unit_time<W: Work, const N: usize, const M: usize>(
    a: &Square<W, N>,
    start: &Table<W, N, M>,
    rate: impl Fn(&Square<W, N>, &Table<W, N, M>) -> Table<W, N, M>,
    carry: impl Fn(&Square<W, N>, &Table<W, N, M>) -> Table<W, N, M>,
) -> Result<Table<W, N, M>, Error> {
    // After the halvings the norm of `A` is below 1/2, so term `k` is below `start/(k + 1)!`.
    let spread = N.next_power_of_two().ilog2() as i32 + 2;
    let halvings = exponent(a.max_abs()).map_or(0, |top| (top + spread).max(0));
    let (mut terms, mut bound) = (1, W::one());
    while bound > W::eps() {
        terms += 1;
        bound /= count(terms);
    }
    // The mean, and the largest entry on the way to it.
    let integrate = |a: &Square<W, N>| {
        let (short, mut mean) = (rescaled(a, |_, _| -halvings), *start);
        for k in (2..=terms).rev() {
            mean = start + rate(&short, &mean) / count::<W>(k);
        }
        let mut peak = W::zero();
        // Each flow is taken afresh: squaring the last would lose the slow states of a stiff matrix.
        for left in (1..=halvings).rev() {
            let flow = rescaled(a, |_, _| -left).exp()?;
            peak = max(peak, mean.max_abs());
            mean = (mean + carry(&flow, &mean)) * W::lit(0.5);
        }
        Ok((mean, peak))
    };
    let (mean, peak) = integrate(a)?;
    if halvings > MOST_UNWATCHED_DOUBLINGS {
        let change = |i, j| W::eps() * count(2 + (5 * i + 3 * j + i * j) % 7);
        let (twin, _) = integrate(&Square::from_fn(|i, j| a[(i, j)] * (W::one() - change(i, j))))?;
        // Over a whole period of a swing the mean is zero, and has no digits of its own.
        let size = mean.max_abs() + W::eps().sqrt() * peak;
        if (twin - mean).max_abs() > W::lit(tolerance::EQUATION_DOUBT) * size {
            return Err(Error::IllConditioned);
        }
    }
    Ok(mean)
}
