//! Elimination in the scalar's own precision, and the tests that its result is good.
//!
//! A test that fails proves nothing: the caller then takes the careful path. `ρ` is the spectral
//! radius of `|A⁻¹||A|`, and a matrix counts as singular where `n·ρ·eps` nears two.
//!
//! A float has no digits to spare, so its result is judged afterwards, by its residual. Fixed
//! point works with more digits than it keeps, so a bound from the factors alone is enough.

use num_traits::{One, Signed, Zero};

use super::{Factors, Pivoting, Pivots, Rows, each_row, subtract, vectorized};
use crate::kernels::arrays::{from_fn, transposed};
use crate::kernels::vectors::count;
use crate::scalar::{Field, Precision, Twice, Work, largest_magnitude, max, tolerance};

/// Each round of power iteration adapts the bound on `ρ` to the units of one more row.
const MOST_ROUNDS: usize = 4;

impl<W: Work, const N: usize> Factors<W, N> {
    /// Whether underflow and overflow cannot have spoilt the factors. NaN reaches the last pivot.
    #[inline(always)]
    pub(crate) fn are_in_range(&self) -> bool {
        (0..N).fold(true, |all, k| all & Work::is_moderate(self.rows[k][k]))
    }

    /// Whether these factors of `a` show that it is not singular.
    #[inline]
    pub(crate) fn show_regular(&self, a: &Rows<W, N>) -> bool {
        // The bound from the factors can be too high by a factor that doubles with each row.
        self.bound_shows_regular() || (const { N > 4 } && self.inverse_shows_regular(a))
    }

    /// Whether the factors alone show that, in `O(N²)`.
    #[inline(never)]
    pub(crate) fn bound_shows_regular(&self) -> bool {
        let limit = ceiling::<W>(2 * N);
        // The first round stands apart, since it multiplies by ones and nearly always decides.
        let is_clear = vectorized::<W, N, _>(
            #[inline(always)]
            || {
                let amplified = self.amplified(None);
                (0..N).fold(self.are_in_range(), |all, i| all & (amplified[i] < limit))
            },
        );
        is_clear || self.bound_in_any_units_is_below(limit)
    }

    #[inline(never)]
    fn bound_in_any_units_is_below(&self, limit: W) -> bool {
        self.are_in_range() && has_radius_below(limit, |v| self.amplified(Some(v)))
    }

    #[inline(never)]
    fn inverse_shows_regular(&self, a: &Rows<W, N>) -> bool {
        let mut x = [[W::zero(); N]; N];
        self.invert(&mut x);
        self.are_in_range() && vouch_for_inverse(a, &mut x, tolerance::ELIMINATED_RESIDUAL)
    }

    /// A bound on `|(LU)⁻¹||L||U|·v`, and so on what the rounding in elimination does to a solution.
    /// Without a `v`, that is all ones.
    ///
    /// Substitution with magnitudes, adding where it would subtract, bounds `|L⁻¹|` and `|U⁻¹|`.
    /// Applied to `|L|`, that bound on `|L⁻¹|` at most doubles.
    #[inline(always)]
    fn amplified(&self, v: Option<&[W; N]>) -> [W; N] {
        let (rows, mut z) = (&self.rows, [W::zero(); N]);
        let times_v = |entry: W, j: usize| v.map_or(entry, |v| entry * v[j]).abs();
        each_row::<W, N, 1>(
            #[inline(always)]
            |i| {
                let mut sum = times_v(rows[i][i], i);
                for j in i + 1..N {
                    sum += times_v(rows[i][j], j);
                }
                for j in 0..i {
                    sum += (rows[i][j] * z[j]).abs();
                }
                z[i] = sum;
            },
        );
        each_row::<W, N, 1>(
            #[inline(always)]
            |step| {
                let i = N - 1 - step;
                let mut sum = z[i];
                for j in (i + 1..N).rev() {
                    sum += (rows[i][j] * z[j]).abs();
                }
                z[i] = sum * self.reciprocals[i].abs();
            },
        );
        from_fn(|i| z[i] + z[i])
    }

    /// A bound on the error of a solution, relative to its largest entry, if there is a useful one.
    fn relative_error(&self) -> Option<W> {
        let amplified = self.amplified(None);
        let error = largest_magnitude(&amplified) * count(N) * W::eps();
        let is_useful = amplified.iter().all(W::is_finite) && error < W::lit(0.25);
        (self.are_in_range() && is_useful).then_some(error)
    }

    /// Whether the product of the pivots is within `8·n·ρ·eps` of the determinant of `a`.
    ///
    /// The factors are those of a matrix whose entries are off by about `eps·|L||U|`, and each of
    /// those errors changes the determinant, relatively, by its entry of `A⁻ᵀ` times itself. The
    /// diagonal of `|A⁻¹||A|` bounds `ρ` from below.
    #[inline(never)]
    pub(crate) fn determine_determinant(&self, a: &Rows<W, N>) -> bool {
        let mut x = [[W::zero(); N]; N];
        self.invert(&mut x);
        let weights = transposed(&x);
        let upper = &mut x;
        let (squares, diagonal) = vectorized::<W, N, _>(
            #[inline(always)]
            || {
                let (mut squares, mut diagonal) = ([W::zero(); N], [W::zero(); N]);
                // One from the diagonal on, and zero before it.
                let mut is_upper = [W::one(); N];
                for i in 0..N {
                    let (factors, row) = (&self.rows[i], self.order[i]);
                    let mut sizes = [W::zero(); N];
                    for j in 0..N {
                        sizes[j] = is_upper[j] * factors[j].abs();
                    }
                    (upper[i], is_upper[i]) = (sizes, W::zero());
                    for k in 0..i {
                        subtract(&mut sizes, -factors[k].abs(), &upper[k]);
                    }
                    for j in 0..N {
                        let error = weights[row][j] * sizes[j];
                        squares[j] += error * error;
                        diagonal[j] += (weights[row][j] * a[row][j]).abs();
                    }
                }
                (squares, diagonal)
            },
        );
        let radius = largest_magnitude(&diagonal);
        // A root of squares, since the errors are independent. Sixteen that conspire still pass.
        let error = squares.into_iter().sum::<W>().sqrt();
        self.are_in_range() && error <= count::<W>(2 * N) * radius && error < ceiling(1024)
    }
}

/// `1/(factor·eps)`.
#[inline(always)]
pub(crate) fn ceiling<W: Work>(factor: usize) -> W {
    W::one() / (count::<W>(factor) * W::eps())
}

/// Whether a matrix with no negative entry is seen to have a spectral radius below `limit`. That
/// is so if it stretches no entry of some positive vector by so much (Collatz and Wielandt).
#[inline(always)]
fn has_radius_below<W: Work, const N: usize>(limit: W, times: impl Fn(&[W; N]) -> [W; N]) -> bool {
    let mut v = [W::one(); N];
    for _ in 0..MOST_ROUNDS {
        let stretched = times(&v);
        if (0..N).fold(true, |all, i| all & (stretched[i] < limit * v[i])) {
            return true;
        }
        v = stretched;
    }
    false
}

/// Subtracts `row·x` from `residual`, and returns the sum of the magnitudes of those terms.
#[inline(always)]
fn subtract_terms<W: Work, const N: usize, const K: usize>(
    residual: &mut [W; K],
    row: &[W; N],
    x: &[[W; K]; N],
) -> [W; K] {
    let (mut rest, mut sizes) = (*residual, [W::zero(); K]);
    for j in 0..N {
        for k in 0..K {
            let term = row[j] * x[j][k];
            rest[k] -= term;
            sizes[k] += term.abs();
        }
    }
    *residual = rest;
    sizes
}

/// Writes an inverse of `a` into `x`, and says whether it is good.
#[inline(never)]
pub(super) fn invert<W: Work, const N: usize>(a: &Rows<W, N>, x: &mut Rows<W, N>) -> bool {
    let mut factors = Factors::start(a);
    factors.eliminate(&mut safest_pivots(a));
    factors.invert(x);
    factors.are_in_range() && vouch_for_inverse(a, x, tolerance::ELIMINATED_RESIDUAL)
}

/// The diagonal, if it outweighs every pair of mirrored entries as that of a covariance does. In
/// mixed units the largest entry of such a column would be a poor pivot.
#[inline]
pub(super) fn safest_pivots<W: Work, const N: usize>(a: &Rows<W, N>) -> Pivots {
    let outweighs = |i: usize, j: usize| (a[i][j] * a[j][i]).abs() < a[i][i] * a[j][j];
    let row_passes = |i: usize| (0..i).fold(true, |all, j| all & outweighs(i, j));
    if (0..N).rev().all(row_passes) { Pivots::Diagonal } else { Pivots::LargestInColumn }
}

/// Whether `a` is not singular and `x` is a good inverse of it, after refining `x` if need be.
///
/// With `R = I - AX`, the error of `X` is `A⁻¹R`. So if no entry of `R` is beyond `allowed·eps`
/// times its entry of `|A||X|`, the error is within `allowed·eps·|A⁻¹||A||X|`.
#[inline(never)]
pub(super) fn vouch_for_inverse<W: Work, const N: usize>(
    a: &Rows<W, N>,
    x: &mut Rows<W, N>,
    allowed: f64,
) -> bool {
    let (allowed, limit) = (W::lit(allowed) * W::eps(), ceiling::<W>(16 * N));
    let (mut excess, mut totals) = ([W::zero(); N], [W::zero(); N]);
    vectorized::<W, N, _>(
        #[inline(always)]
        || {
            let (mut worst, mut sums) = (excess, totals);
            for i in 0..N {
                let mut residual: [W; N] = from_fn(|j| if i == j { W::one() } else { W::zero() });
                let sizes = subtract_terms(&mut residual, &a[i], x);
                for j in 0..N {
                    worst[j] = max(residual[j].abs() - allowed * sizes[j], worst[j]);
                    sums[j] += sizes[j];
                }
            }
            (excess, totals) = (worst, sums);
        },
    );
    if excess.iter().any(|&excess| excess > W::zero()) {
        return refine_inverse(a, x, limit);
    }
    // NaN and infinities show in the totals.
    totals.iter().all(|&total| total < limit)
        || has_radius_below(limit, |v| times_magnitudes(&times_magnitudes(v, a), x))
}

/// One step of Newton's method, `X + X·R`. It says whether the error that remains, `A⁻¹R²`, is
/// negligible, and `ρ` below `limit`.
///
/// `R` is computed in two words. The rounding of one word would leave noise in `X` that is within
/// the bound, but does not cancel in `X·b` as the error of elimination or of cofactors does.
#[inline(never)]
fn refine_inverse<W: Work, const N: usize>(a: &Rows<W, N>, x: &mut Rows<W, N>, limit: W) -> bool {
    let mut residual = [[W::zero(); N]; N];
    for i in 0..N {
        residual[i][i] = W::one();
        subtract_in_two_words(&mut residual[i], &a[i], x);
    }
    // This asks at once that `ρ` be below its limit, and the radius of `|R|` below `√eps`.
    let weight = limit / W::eps().sqrt();
    let converges = has_radius_below(limit, |v| {
        let mut stretched = times_magnitudes(&times_magnitudes(v, a), x);
        subtract(&mut stretched, -weight, &times_magnitudes(v, &residual));
        stretched
    });
    let mut peaks = [W::zero(); N];
    for row in x.iter_mut() {
        let mut correction = [W::zero(); N];
        (0..N).for_each(|k| subtract(&mut correction, row[k], &residual[k]));
        peaks = from_fn(|j| max(row[j].abs(), peaks[j]));
        *row = from_fn(|j| row[j] - correction[j]);
    }
    // In each column, these bound the correction, whose own rounding also remains, and the next.
    let first = times_magnitudes(&peaks, &residual);
    let second = times_magnitudes(&first, &residual);
    let allowed = W::eps() * largest_magnitude(x.as_flattened());
    converges && (0..N).all(|j| second[j] + count::<W>(N) * W::eps() * first[j] < allowed)
}

/// Subtracts `row·x` from `residual`, and rounds once.
#[inline]
pub(crate) fn subtract_in_two_words<W: Work, const N: usize, const K: usize>(
    residual: &mut [W; K],
    row: &[W; N],
    x: &[[W; K]; N],
) {
    vectorized::<W, K, _>(
        #[inline(always)]
        || {
            let (mut high, mut low) = (*residual, [W::zero(); K]);
            for j in 0..N {
                for k in 0..K {
                    let term = Twice::product(-row[j], x[j][k]);
                    let sum = Twice::sum(high[k], term.high);
                    (high[k], low[k]) = (sum.high, low[k] + (sum.low + term.low));
                }
            }
            *residual = from_fn(|k| high[k] + low[k]);
        },
    );
}

/// `vᵀ·|M|`.
fn times_magnitudes<W: Work, const N: usize>(v: &[W; N], m: &Rows<W, N>) -> [W; N] {
    let mut product = [W::zero(); N];
    for i in 0..N {
        for j in 0..N {
            product[j] += v[i] * m[i][j].abs();
        }
    }
    product
}

/// Whether an error in a precision with spare digits is lost when the result is rounded.
pub(crate) fn is_lost<P: Precision>(p: P, error: P::Work, size: P::Work) -> bool {
    error.shifted(tolerance::GUARD_BITS as i32) <= p.rounding_at(size)
}

/// Whether a precision with spare digits shows that `a` is not singular.
#[inline(never)]
pub(crate) fn is_regular_with_spare_digits<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> bool {
    let mut factors = Factors::start_widened(p, a);
    factors.eliminate(&mut Pivots::LargestInColumn);
    factors.relative_error().is_some()
}

/// Solves in a precision with spare digits, and says whether `x` fits and is rounded correctly.
#[inline(never)]
pub(super) fn solve_with_spare_digits<P: Precision, const N: usize, const K: usize>(
    p: P,
    mut pivoting: impl Pivoting<N>,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
) -> bool {
    let mut factors = Factors::start_widened(p, a);
    factors.eliminate(&mut pivoting);
    let Some(error) = factors.relative_error() else { return false };
    let mut solution = [[P::Work::zero(); K]; N];
    (0..N).for_each(|i| solution[i] = from_fn(|k| p.widen(b[factors.order[i]][k])));
    factors.substitute(&mut solution);
    let size = largest_magnitude(solution.as_flattened());
    let mut entries = x.as_flattened_mut().iter_mut().zip(solution.as_flattened());
    is_lost(p, error * size, size)
        && entries.all(|(to, &from)| p.narrow(from).map(|entry| *to = entry).is_ok())
}

/// The determinant in a precision with spare digits, if it is rounded correctly.
#[inline(never)]
pub(super) fn determinant_with_spare_digits<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> Option<P::Scalar> {
    let mut factors = Factors::start_widened(p, a);
    factors.eliminate(&mut Pivots::LargestInColumn);
    let error = factors.relative_error()? * count(N);
    let (product, shift) = factors.determinant();
    let (determinant, size) = (product.shifted(shift), product.shifted(shift).abs());
    (error < P::Work::one() && is_lost(p, error * size, size)).then(|| p.round(determinant))
}
