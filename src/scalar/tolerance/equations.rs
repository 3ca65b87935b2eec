//! The tolerances of the matrix equations.

/// The rounding in an entry of an equation's residual, in `n·eps` times the magnitudes of its
/// terms. Each term passes through two or three products of length `n`.
pub(crate) const EQUATION_ROUNDING: f64 = 4.0;

/// A Lyapunov equation is singular if rounding moves a solution by this share of itself. For one
/// that is singular exactly the share is about one, and below this, refinement converges quickly.
pub(crate) const LYAPUNOV_DOUBT: f64 = 0.125;

/// The largest estimate of an error, as a share of the result: the last step of refinement or of
/// Newton's method, or the gap from a twin. Fewer than about three digits are refused.
pub(crate) const EQUATION_DOUBT: f64 = 1.0 / 1024.0;

/// The closed loop must stay stable if the solution is lessened by this many times what rounding
/// can add to it. That is a linear estimate, and near the edge of stability it falls short: by a
/// half for a simple mode, and to about `0.7/k` for a chain of `k` integrators.
pub(crate) const RICCATI_MARGIN: f64 = 16.0;
