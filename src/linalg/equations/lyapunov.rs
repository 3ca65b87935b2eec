//! The Lyapunov equations, by the method of Bartels and Stewart.
//!
//! With the Schur form `A = U·T·Uᵀ` and `X = U·Y·Uᵀ`, the equation in `Y` has `T` in place of `A`.
//! Since `T` is triangular but for 2x2 blocks, `Y` follows block by block, from its last corner.
//! Iterative refinement then makes each entry right in its own units.

use core::ops::Range;

use super::{Square, Time, narrowed, rescaled, widened};
use crate::kernels::vectors::count;
use crate::scalar::{Work, Working, constant, largest_magnitude, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector4};

/// The first solution, and the rounds of refinement after it.
const ROUNDS: usize = 3;

/// # Lyapunov equations
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The `X` with `A·X + X·Aᵀ + Q = 0`: for a stable `A`, the covariance at which `x' = A·x`
    /// settles under white noise of density `Q`. It is exactly symmetric if `Q` is.
    ///
    /// The sign is that of MATLAB's `lyap`. SciPy's `solve_continuous_lyapunov` takes `-Q`.
    ///
    /// # Errors
    /// - [`Error::Singular`] if `X` is not unique, as two eigenvalues of `A` add up to zero, or
    ///   come too near that for the scalar to tell.
    /// - [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // A damped spring, shaken by a random force.
    /// let a = Matrix::from_rows([[0.0_f32, 1.0], [-4.0, -2.0]]);
    /// let x = a.solve_lyapunov(&Matrix::from_rows([[0.0, 0.0], [0.0, 16.0]]))?;
    /// assert_eq!(x.diagonal(), Vector2::new(1.0, 4.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("lyap", "solve_continuous_lyapunov"))]
    pub fn solve_lyapunov(&self, q: &Self) -> Result<Self, Error> {
        self.lyapunov(Time::Continuous, q)
    }

    /// The `X` with `A·X·Aᵀ - X + Q = 0`: for a stable `A`, the covariance at which `x ← A·x`
    /// settles when each step adds noise of covariance `Q`. It is exactly symmetric if `Q` is.
    ///
    /// # Errors
    /// - [`Error::Singular`] if `X` is not unique, as the product of two eigenvalues of `A` is one,
    ///   or too near that for the scalar to tell.
    /// - [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let x = Matrix::from_rows([[0.5]]).solve_discrete_lyapunov(&Matrix::from_rows([[3.0]]))?;
    /// assert_eq!(x.to_rows(), [[4.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("dlyap", "stein"))]
    pub fn solve_discrete_lyapunov(&self, q: &Self) -> Result<Self, Error> {
        self.lyapunov(Time::Discrete, q)
    }

    fn lyapunov(&self, time: Time, q: &Self) -> Result<Self, Error> {
        let (a, wide_q) = (widened(self)?, widened(q)?);
        let precision = Work::binary_exponent(Working::<T>::eps());
        let equation =
            Lyapunov::new(time, &a, Work::times_power_of_two(Real::lit(1.0), precision))?;
        let (mut x, mut step) = (Matrix::zeros(), Matrix::zeros());
        for _ in 0..ROUNDS {
            step = equation.solve(&(time.lyapunov_operator(&a, &x) + wide_q))?;
            x += step;
        }
        // The last step must be small in the caller's units and in balanced ones. Either can hide it.
        for scales in [[0; N], equation.scales] {
            let size = |m| rescaled(m, |i, j| -scales[i] - scales[j]).max_abs();
            if size(&step) > size(&x) * Real::lit(tolerance::EQUATION_DOUBT) {
                return Err(Error::Singular);
            }
        }
        narrowed(&if *q == q.transpose() { x.symmetric_part() } else { x })
    }
}

impl Time {
    /// `A·X + X·Aᵀ`, or `A·X·Aᵀ - X`.
    pub(super) fn lyapunov_operator<W: Work, const N: usize>(
        self,
        a: &Square<W, N>,
        x: &Square<W, N>,
    ) -> Square<W, N> {
        match self {
            Self::Continuous => a * x + x.mul_transpose(a),
            Self::Discrete => (a * x).mul_transpose(a) - x,
        }
    }

    /// The magnitudes of the terms of [`lyapunov_operator`](Self::lyapunov_operator), added up.
    pub(super) fn lyapunov_terms<W: Work, const N: usize>(
        self,
        a: &Square<W, N>,
        x: &Square<W, N>,
    ) -> Square<W, N> {
        let x = x.abs();
        let terms = self.lyapunov_operator(&a.abs(), &x);
        if self == Self::Discrete { terms + x + x } else { terms }
    }
}

/// A Lyapunov equation that has one solution for each `Q`, with `D⁻¹·A·D = U·T·Uᵀ`.
pub(super) struct Lyapunov<W, const N: usize> {
    time: Time,
    /// The binary exponents of the diagonal `D`.
    scales: [i32; N],
    u: Square<W, N>,
    t: Square<W, N>,
}

impl<W: Work, const N: usize> Lyapunov<W, N> {
    /// [`Error::Singular`] if changing the entries of `A` by `eps` of themselves could make it so.
    pub(super) fn new(time: Time, a: &Square<W, N>, eps: W) -> Result<Self, Error> {
        let scales = time.balancing(a);
        let balanced = rescaled(a, |i, j| scales[j] - scales[i]);
        let schur = balanced.schur()?;
        // The Schur form has no derivative at a repeated eigenvalue, though the solution has one. So a
        // dual number leaves it out, and refinement supplies it. A wider type keeps its digits.
        let value = |x: W| if (constant(x) - x).abs() > W::zero() { x } else { constant(x) };
        let equation = Self { time, scales, u: schur.q().map(value), t: schur.t().map(value) };
        if equation.is_regular(&balanced, eps)? { Ok(equation) } else { Err(Error::Singular) }
    }

    /// Solves for a `Q` of no particular structure, and sees how far rounding moves that solution.
    /// The eigenvalues alone cannot tell, since rounding moves a defective one by a root of `eps`.
    fn is_regular(&self, balanced: &Square<W, N>, eps: W) -> Result<bool, Error> {
        let probe = Square::from_fn(|i, j| W::one() / count::<W>(2 * i + 3 * j + 1).sqrt());
        let x = self.solve_balanced(&probe)?;
        let rounding = W::lit(tolerance::EQUATION_ROUNDING) * eps;
        let terms = self.time.lyapunov_terms(balanced, &x);
        let noise =
            Square::from_fn(|i, j| rounding * terms[(i, j)] * probe[(i, j)] / probe[(i, i)]);
        let residual = self.time.lyapunov_operator(balanced, &x) + probe;
        let change = self.solve_balanced(&(residual + noise))?.to_rows();
        let allowed = |row: &[W; N]| W::lit(tolerance::LYAPUNOV_DOUBT) * largest_magnitude(row);
        Ok(x.to_rows().iter().zip(&change).all(|(x, dx)| largest_magnitude(dx) <= allowed(x)))
    }

    /// Whether every motion of the system decays.
    pub(super) fn is_stable(&self) -> bool {
        let t = &self.t;
        // A block `[a b; c a]` has the eigenvalues `a ± i·√(-b·c)`.
        self.blocks().all(|Range { start: k, end }| match self.time {
            Time::Continuous => t[(k, k)] < W::zero(),
            Time::Discrete if end == k + 1 => t[(k, k)].abs() < W::one(),
            Time::Discrete => t[(k, k)] * t[(k, k)] - t[(k, k + 1)] * t[(k + 1, k)] < W::one(),
        })
    }

    /// The `X` that the operator takes to `-Q`.
    pub(super) fn solve(&self, q: &Square<W, N>) -> Result<Square<W, N>, Error> {
        let scale = |i: usize, j: usize| self.scales[i] + self.scales[j];
        Ok(rescaled(&self.solve_balanced(&rescaled(q, |i, j| -scale(i, j)))?, scale))
    }

    fn solve_balanced(&self, q: &Square<W, N>) -> Result<Square<W, N>, Error> {
        let (t, q) = (&self.t, self.u.transpose_mul(q) * self.u);
        // Entries of `Y` that are not yet known are zero, in `Y` and in `Y·Tᵀ`.
        let (mut y, mut y_tt) = (Square::<W, N>::zeros(), Square::<W, N>::zeros());
        for columns in self.blocks() {
            for rows in self.blocks() {
                let places = rows.flat_map(|i| columns.clone().map(move |j| (i, j)));
                let (mut system, mut known) = (Square::<W, 4>::identity(), Vector4::zeros());
                for (row, (i, j)) in places.clone().enumerate() {
                    known[row] = q[(i, j)]
                        + match self.time {
                            Time::Continuous => t.row(i).dot(y.column(j)) + y_tt[(i, j)],
                            Time::Discrete => t.row(i).dot(y_tt.column(j)),
                        };
                    for (column, place) in places.clone().enumerate() {
                        system[(row, column)] = self.coefficient((i, j), place);
                    }
                }
                // The input is finite, so whatever is not has overflowed.
                let overflow =
                    |error| if error == Error::NotFinite { Error::Overflow } else { error };
                let block = system.solve(-known).map_err(overflow)?;
                for (row, (i, j)) in places.enumerate() {
                    y[(i, j)] = block[row];
                    y_tt.set_row(i, y_tt.row(i) + t.column(j) * block[row]);
                }
            }
        }
        Ok((self.u * y).mul_transpose(&self.u))
    }

    /// The factor of `Y[(k, l)]` in entry `(i, j)` of the operator.
    fn coefficient(&self, (i, j): (usize, usize), (k, l): (usize, usize)) -> W {
        let delta = |a, b| if a == b { W::one() } else { W::zero() };
        match self.time {
            Time::Continuous => self.t[(i, k)] * delta(j, l) + delta(i, k) * self.t[(j, l)],
            Time::Discrete => self.t[(i, k)] * self.t[(j, l)] - delta(i, k) * delta(j, l),
        }
    }

    /// The rows of each diagonal block of `T`, from the last block to the first.
    fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let is_second = |k: usize| 0 < k && k < N && self.t[(k, k - 1)].abs() > W::zero();
        let starts = (0..N).rev().filter(move |&k| !is_second(k));
        starts.map(move |k| k..k + 1 + usize::from(is_second(k + 1)))
    }
}
