//! The algebraic Riccati equations, by structure-preserving doubling and Newton's method.
//!
//! With `G = B·R⁻¹·Bᵀ` the discrete equation is `X = Q + Aᵀ·X·(I + G·X)⁻¹·A`. Each round of
//! doubling (Chu, Fan, Lin and Wang) replaces `A`, `G` and `Q` by those of two steps at once, so `Q`
//! soon becomes the cost of an endless run. A Cayley transform brings the continuous equation to
//! the same form.
//!
//! Newton's method then takes the residual down to rounding. Each of its steps is a Lyapunov
//! equation of the closed loop, whose Schur form also shows whether that loop is stable.

use super::lyapunov::Lyapunov;
use super::{Square, Table, Time, narrowed, rescaled, widened};
use crate::kernels::vectors::count;
use crate::scalar::{Work, constant, tolerance};
use crate::{Error, Layout, Matrix, Real};

/// The bound on each iteration. Doubling then looks 2¹²⁸ steps ahead, and Newton's method, which at
/// least halves the error of a start that is far off, has shrunk that as much.
const MOST_ROUNDS: usize = 128;

/// # Riccati equations
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The stabilising `X` with `Aᵀ·X + X·A - X·B·R⁻¹·Bᵀ·X + Q = 0`. It is exactly symmetric.
    ///
    /// For `x' = A·x + B·u`, the input `u = -R⁻¹·Bᵀ·X·x` has the least cost `∫(xᵀ·Q·x + uᵀ·R·u)dt`.
    /// For an observer, pass `Aᵀ`, and `Cᵀ` as `B`.
    ///
    /// # Errors
    /// - [`Error::NoStabilizingSolution`] if there is none, or it cannot be found to three digits.
    /// - [`Error::NotSymmetric`] or [`Error::NotPositiveDefinite`] unless `Q` is positive
    ///   semidefinite and `R` positive definite.
    /// - [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Bring a mass to rest at the origin.
    /// let (a, b) = (Matrix::from_rows([[0.0_f32, 1.0], [0.0, 0.0]]), Matrix::from_rows([[0.0], [1.0]]));
    /// let (q, r) = (Matrix::from_diagonal(Vector2::new(1.0, 2.0)), Matrix::identity());
    /// let x = a.solve_riccati(&b, &q, &r)?;
    /// let gain = r.inverse()? * b.transpose_mul(&x);
    /// assert_eq!(gain.to_rows(), [[1.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("care", "icare", "lqr", "solve_continuous_are"))]
    pub fn solve_riccati<const M: usize>(
        &self,
        b: &Matrix<T, N, M, L>,
        q: &Self,
        r: &Matrix<T, M, M, L>,
    ) -> Result<Self, Error> {
        self.riccati(Time::Continuous, b, q, r)
    }

    /// The stabilising `X` with `Aᵀ·X·A - X - Aᵀ·X·B·(R + Bᵀ·X·B)⁻¹·Bᵀ·X·A + Q = 0`. It is exactly
    /// symmetric, and `A` may be singular.
    ///
    /// For `x ← A·x + B·u`, the input `u = -(R + Bᵀ·X·B)⁻¹·Bᵀ·X·A·x` has the least cost
    /// `Σ(xᵀ·Q·x + uᵀ·R·u)`. With `Aᵀ`, and `Cᵀ` as `B`, `X` is the covariance at which a Kalman
    /// filter's prediction settles.
    ///
    /// # Errors
    /// As for [`solve_riccati`](Self::solve_riccati).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let [a, b, q, r] = [2.0_f32, 1.0, 0.0, 1.0].map(|value| Matrix::from_rows([[value]]));
    /// let x = a.solve_discrete_riccati(&b, &q, &r)?;
    /// let gain = (r + b.transpose().sandwich(&x)).inverse()? * b.transpose_mul(&x) * a;
    /// assert_eq!((a - b * gain).to_rows(), [[0.5]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("dare", "idare", "dlqr", "solve_discrete_are"))]
    pub fn solve_discrete_riccati<const M: usize>(
        &self,
        b: &Matrix<T, N, M, L>,
        q: &Self,
        r: &Matrix<T, M, M, L>,
    ) -> Result<Self, Error> {
        self.riccati(Time::Discrete, b, q, r)
    }

    fn riccati<const M: usize>(
        &self,
        time: Time,
        b: &Matrix<T, N, M, L>,
        q: &Self,
        r: &Matrix<T, M, M, L>,
    ) -> Result<Self, Error> {
        let (a, b) = (widened(self)?, widened(b)?);
        let _ = (q.ldlt()?, r.cholesky()?);
        let (q, r) = (widened(q)?.symmetric_part(), widened(r)?.symmetric_part());
        let x = Riccati { time, a, b, q, r }.solve();
        narrowed(&x.map_err(|_| Error::NoStabilizingSolution)?)
    }
}

struct Riccati<W, const N: usize, const M: usize> {
    time: Time,
    a: Square<W, N>,
    b: Table<W, N, M>,
    q: Square<W, N>,
    r: Square<W, M>,
}

impl<W: Work, const N: usize, const M: usize> Riccati<W, N, M> {
    fn solve(mut self) -> Result<Square<W, N>, Error> {
        let g = self.b.sandwich(&self.r.inverse()?);
        let scales = self.time.balancing(&couplings(&self.a, &g, &self.q));
        let of_cost = |i: usize, j: usize| scales[i] + scales[j];
        self.a = rescaled(&self.a, |i, j| scales[j] - scales[i]);
        self.b = rescaled(&self.b, |i, _| -scales[i]);
        self.q = rescaled(&self.q, of_cost);
        let g = rescaled(&g, |i, j| -of_cost(i, j));

        // Doubling finds the cheapest control, which lets an unstable mode grow if it costs nothing.
        // Newton's method may start from any stabilising control, such as that of a cost on all states.
        let from = |cost: &Square<W, N>| self.refine(self.by_doubling(&g, cost)?);
        let x = from(&self.q).or_else(|_| {
            let speed = self.a.max_abs();
            from(&(Square::identity() * (speed / g.max_abs() * speed)))
        })?;
        Ok(rescaled(&x, |i, j| -of_cost(i, j)))
    }

    /// The least cost of an endless run, with `q` as the cost of the state.
    fn by_doubling(&self, g: &Square<W, N>, q: &Square<W, N>) -> Result<Square<W, N>, Error> {
        let [mut a, mut g, mut q] = match self.time {
            Time::Continuous => cayley_transform(&self.a, g, q)?,
            Time::Discrete => [self.a, *g, *q],
        };
        for _ in 0..MOST_ROUNDS {
            let feedback = (Square::identity() + g * q).inverse()?;
            let closed = feedback * a;
            let added = a.transpose_mul(&(q * closed)).symmetric_part();
            g += a.sandwich(&(feedback * g).symmetric_part());
            (a, q) = (a * closed, q + added);
            if (0..N).all(|k| added[(k, k)].abs() <= W::eps() * q[(k, k)].abs()) {
                return Ok(q);
            }
        }
        Err(Error::NoConvergence)
    }

    /// Newton's method, from an `X` whose closed loop is stable.
    fn refine(&self, mut x: Square<W, N>) -> Result<Square<W, N>, Error> {
        for _ in 0..MOST_ROUNDS {
            let pull = self.pull(&x, &self.a);
            let gain = self.effort(&x).solve_matrix(&pull)?;
            let saving = pull.transpose_mul(&gain);
            let residual = self.time.lyapunov_operator(&self.a.transpose(), &x) + self.q - saving;
            let equation = self.closed_loop(&gain)?;
            let step = equation.solve(&residual)?.symmetric_part();
            let rounding = self.rounding(&x, &gain);
            x += step;
            if residual.iter().zip(rounding.iter()).all(|(entry, most)| entry.abs() <= *most)
                && step.max_abs() <= W::lit(tolerance::EQUATION_DOUBT) * x.max_abs()
            {
                // Typical rounding, unlike its bound, does not grow with the states.
                let typical = Square::from_diagonal(rounding.diagonal() / count::<W>(N));
                // A mode on the edge of stability can seem stable only because rounding gave it a cost,
                // or the steps have not yet taken all of that away. So the loop must stay stable with
                // much less. The gain is changed to first order: the exact one has a pole in `X`, and
                // stabilises again beyond it.
                let doubt = (equation.solve(&typical)? - step) * W::lit(tolerance::RICCATI_MARGIN);
                let pull = self.pull(&doubt, &(self.a - self.b * gain));
                return self.closed_loop(&(gain - self.effort(&x).solve_matrix(&pull)?)).map(|_| x);
            }
        }
        Err(Error::NoConvergence)
    }

    /// What an input costs if `X` is the cost of what follows: `R`, or in steps `R + Bᵀ·X·B`.
    fn effort(&self, x: &Square<W, N>) -> Square<W, M> {
        match self.time {
            Time::Continuous => self.r,
            Time::Discrete => self.r + self.b.transpose_mul(x) * self.b,
        }
    }

    /// How that cost couples the input with the state: `Bᵀ·X`, or in steps `Bᵀ·X·A`.
    fn pull(&self, x: &Square<W, N>, a: &Square<W, N>) -> Table<W, M, N> {
        let pull = self.b.transpose_mul(x);
        if self.time == Time::Discrete { pull * a } else { pull }
    }

    /// The equation of the cost under this feedback, if that makes the plant stable.
    fn closed_loop(&self, gain: &Table<W, M, N>) -> Result<Lyapunov<W, N>, Error> {
        let equation = Lyapunov::new(self.time, &(self.a - self.b * gain).transpose(), W::eps())?;
        if equation.is_stable() { Ok(equation) } else { Err(Error::NoStabilizingSolution) }
    }

    /// The rounding in each entry of the residual, from the terms of its two states.
    fn rounding(&self, x: &Square<W, N>, gain: &Table<W, M, N>) -> Square<W, N> {
        let (a, pushed) = (self.a.abs().transpose(), (self.b.abs() * gain.abs()).transpose());
        let terms = self.time.lyapunov_terms(&(a + pushed), x) + self.q.abs();
        // An entry that should be zero has no terms, and holds what the last step's rounding left.
        let floor = W::eps().sqrt() * terms.max_abs();
        let roots = terms.diagonal().map(|term| (term + floor).sqrt());
        (terms + Square::from_outer(roots, roots))
            * (W::lit(tolerance::EQUATION_ROUNDING) * count(N) * W::eps())
    }
}

/// How strongly each state acts on each other: through `A`, or through its cost and the input. It
/// changes with the units of the states as `A` does, so balancing it balances the whole equation.
fn couplings<W: Work, const N: usize>(
    a: &Square<W, N>,
    g: &Square<W, N>,
    q: &Square<W, N>,
) -> Square<W, N> {
    let [g, q] = [g, q].map(|m| m.diagonal().map(|entry| entry.abs().sqrt()));
    a.abs() + Square::from_outer(g, q)
}

/// The `A`, `G` and `Q` of a discrete equation that has the solution of the continuous one. It maps
/// each pole `s` to `(s + γ)/(s - γ)`, where `γ` is beyond all poles so that both inverses exist.
fn cayley_transform<W: Work, const N: usize>(
    a: &Square<W, N>,
    g: &Square<W, N>,
    q: &Square<W, N>,
) -> Result<[Square<W, N>; 3], Error> {
    // Any such `γ` gives the same solution, and the couplings have no derivative at a cost of zero.
    let gamma = count::<W>(2 * N) * constant(couplings(a, g, q).max_abs());
    let [a, g, q] = [a, g, q].map(|m| m / gamma);
    let shifted = a - Square::identity();
    let resolvent = shifted.inverse()?;
    let doubled = (shifted + g.mul_transpose(&resolvent) * q).inverse()? * W::lit(2.0);
    Ok([
        Square::identity() + doubled,
        (doubled * g.mul_transpose(&resolvent)).symmetric_part(),
        (doubled.transpose_mul(&q) * resolvent).symmetric_part(),
    ])
}
