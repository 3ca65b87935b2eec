//! Elimination in the scalar's working type, and the tests that its result is good.
//!
//! A test that fails proves nothing: the caller then takes the careful path. `ρ` is the spectral
//! radius of `|A⁻¹||A|`, and a matrix counts as singular where `n·ρ·eps` nears two.
//!
//! A float has no digits to spare, so its result is judged afterwards, by its residual. Fixed
//! point works with more digits than it keeps, so a bound from the factors alone is enough.

use num_traits::{Signed, Zero};

use super::{Factors, Pivots, Rows, careful, each_row, narrow_all, to_rows};
use crate::kernels::arrays::{Stored, from_fn, transposed};
use crate::kernels::vectors::{count, subtract, vectorized};
use crate::scalar::choice::in_own_frame;
use crate::scalar::{Field, Precision, Twice, Work, largest_magnitude, max, precision, tolerance};
use crate::{Error, Real};

/// Each round of power iteration adapts the bound on `ρ` to the units of one more row.
const MOST_ROUNDS: usize = 4;

/// Writes the inverse of a matrix of any size into `inverse`, in the matrix's own order.
#[inline(never)]
pub(crate) fn invert<T: Real, const N: usize>(
    matrix: Stored<'_, T, N>,
    inverse: &mut Rows<T, N>,
) -> Result<(), Error> {
    let p = precision::<T>();
    // The working copies must have left the stack before the careful path makes its own.
    let is_done = in_own_frame(|| {
        let mut x = [[Zero::zero(); N]; N];
        with_safest_pivots(p, matrix).inverse(p, matrix, &mut x)
            && narrow_all(p, &x)
                .map(|x| *inverse = to_rows(Stored { arrays: &x, ..matrix }))
                .is_ok()
    });
    if is_done { Ok(()) } else { careful::invert(p.careful(), matrix, inverse) }
}

/// The determinant of a float matrix of any size. Only the result can overflow.
#[inline(never)]
pub(crate) fn determinant<W: Work, const N: usize>(matrix: Stored<'_, W, N>) -> W {
    let p = precision::<W>();
    let factors = with_safest_pivots(p, matrix);
    if factors.are_enough_for_determinant(p, matrix) {
        let (product, shift) = factors.determinant();
        return p.round(product.shifted(shift));
    }
    p.careful().round(careful::determinant(p.careful(), matrix))
}

/// The factors by pivots on the diagonal, if that outweighs every pair of mirrored entries as that of
/// a covariance does. In mixed units the largest entry of such a column would be a poor pivot.
#[cfg_attr(not(debug_assertions), inline(always))]
fn with_safest_pivots<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
) -> Factors<P::Work, N> {
    let mut factors = Factors::start(&p.widen_all(&to_rows(matrix)));
    let a = &factors.rows;
    let outweighs = |i: usize, j: usize| (a[i][j] * a[j][i]).abs() < a[i][i] * a[j][j];
    let is_heavy = (0..N).rev().all(|i| (0..i).fold(true, |all, j| all & outweighs(i, j)));
    factors.eliminate(&mut if is_heavy { Pivots::Diagonal } else { Pivots::LargestInColumn });
    factors
}

impl<W: Work, const N: usize> Factors<W, N> {
    /// Whether underflow and overflow cannot have spoilt the factors. NaN reaches the last pivot.
    #[inline(always)]
    fn are_in_range(&self) -> bool {
        (0..N).fold(true, |all, k| all & Work::is_moderate(self.rows[k][k]))
    }

    /// A bound on the error of a solution, relative to its largest entry: `n·eps·‖|A⁻¹||L||U|‖∞`.
    /// `None` unless the factors show that the matrix is not singular.
    #[inline(never)]
    pub(crate) fn error<P: Precision<Work = W>>(&self, p: P) -> Option<W> {
        let (sums, limit) = (self.comparison_bound(), ceiling::<W>(4 * N));
        let is_regular = (0..N).fold(self.are_in_range(), |all, i| all & (sums[i] < limit));
        let error = largest_magnitude(&sums) * count(N) * W::eps();
        // That bound depends on the units, and can be too high by a factor that doubles with each row.
        if is_regular && p.suffices(error * W::lit(tolerance::ORDINARY_SOLUTION)) {
            return Some(error);
        }
        in_own_frame(|| {
            let mut x = [[W::zero(); N]; N];
            self.invert(&mut x);
            self.error_by_inverse(&x)
        })
    }

    /// A bound on the row sums of `|(LU)⁻¹||L||U|`, in `O(N²)`.
    ///
    /// Substitution with magnitudes, adding where it would subtract, bounds `|L⁻¹|` and `|U⁻¹|`.
    /// Applied to `|L|`, that bound on `|L⁻¹|` at most doubles.
    #[inline(always)]
    fn comparison_bound(&self) -> [W; N] {
        let (rows, mut z) = (&self.rows, [W::zero(); N]);
        each_row::<W, N, 1>(
            #[inline(always)]
            |i| {
                let own = (i + 1..N).fold(rows[i][i].abs(), |sum, j| sum + rows[i][j].abs());
                z[i] = (0..i).fold(own, |sum, j| sum + rows[i][j].abs() * z[j]);
            },
        );
        each_row::<W, N, 1>(
            #[inline(always)]
            |step| {
                let i = N - 1 - step;
                let sum = (i + 1..N).rev().fold(z[i], |sum, j| sum + rows[i][j].abs() * z[j]);
                z[i] = sum * self.reciprocals[i].abs();
            },
        );
        from_fn(|i| z[i] + z[i])
    }

    /// The same as [`error`](Self::error), from the inverse `x` of the factors.
    fn error_by_inverse(&self, x: &Rows<W, N>) -> Option<W> {
        let dot = |a: &[W], v: &[W]| a.iter().zip(v).map(|(a, &v)| a.abs() * v).sum::<W>();
        let amplify = |v: &[W; N]| {
            let upper: [W; N] = from_fn(|i| dot(&self.rows[i][i..], &v[i..]));
            let mut sizes = upper;
            (0..N).for_each(|i| sizes[self.order[i]] = upper[i] + dot(&self.rows[i][..i], &upper));
            from_fn(|i| dot(&x[i], &sizes))
        };
        let is_regular = self.are_in_range() && has_radius_below(ceiling(4 * N), amplify);
        is_regular.then(|| largest_magnitude(&amplify(&[W::one(); N])) * count(N) * W::eps())
    }

    /// Writes the rows of the inverse of the factored matrix over the zeros in `x`, and says whether
    /// they are good.
    #[inline]
    pub(crate) fn inverse<P: Precision<Work = W>>(
        &self,
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
        x: &mut Rows<W, N>,
    ) -> bool {
        self.invert(x);
        if const { P::IS_LOSSLESS } {
            let a = p.widen_all(&to_rows(matrix));
            self.are_in_range() && test_and_refine(&a, x, tolerance::ELIMINATED_RESIDUAL)
        } else {
            let size = largest_magnitude(x.as_flattened());
            self.error_by_inverse(x).is_some_and(|error| keeps_nearest_step(p, error, size))
        }
    }

    /// Whether the product of the pivots is within `8·n·ρ·eps` of the determinant of `matrix`.
    ///
    /// The factors are those of a matrix whose entries are off by about `eps·|L||U|`, and each of
    /// those errors changes the determinant, relatively, by its entry of `A⁻ᵀ` times itself. The
    /// diagonal of `|A⁻¹||A|` bounds `ρ` from below.
    #[inline(never)]
    fn are_enough_for_determinant<P: Precision<Work = W>>(
        &self,
        p: P,
        matrix: Stored<'_, P::Scalar, N>,
    ) -> bool {
        let (a, mut x) = (to_rows(matrix), [[W::zero(); N]; N]);
        self.invert(&mut x);
        let weights = transposed(&x);
        let upper = &mut x;
        let (squares, diagonal) = vectorized::<W, N, _>(
            #[inline(always)]
            || {
                let (mut squares, mut diagonal) = ([W::zero(); N], [W::zero(); N]);
                for i in 0..N {
                    let (factors, row) = (&self.rows[i], self.order[i]);
                    upper[i] = from_fn(|j| if j < i { W::zero() } else { factors[j].abs() });
                    let mut sizes = upper[i];
                    for k in 0..i {
                        subtract(&mut sizes, -factors[k].abs(), &upper[k]);
                    }
                    for j in 0..N {
                        let error = weights[row][j] * sizes[j];
                        squares[j] += error * error;
                        diagonal[j] += (weights[row][j] * p.widen(a[row][j])).abs();
                    }
                }
                (squares, diagonal)
            },
        );
        let radius = largest_magnitude(&diagonal);
        // Rounding errors are nearly independent, so they add as squares. The test asks for a quarter of
        // the promised bound, which leaves room for errors that share a sign.
        let error = squares.into_iter().sum::<W>().sqrt();
        self.are_in_range() && error <= count::<W>(2 * N) * radius && error < ceiling(1024)
    }
}

/// `1/(factor·eps)`.
#[inline(always)]
fn ceiling<W: Work>(factor: usize) -> W {
    W::one() / (count::<W>(factor) * W::eps())
}

/// Whether a matrix with no negative entry is seen to have a spectral radius below `limit`. That
/// is so if it stretches no entry of some positive vector by so much (Collatz and Wielandt).
#[inline(always)]
pub(crate) fn has_radius_below<W: Work, const N: usize>(
    limit: W,
    times: impl Fn(&[W; N]) -> [W; N],
) -> bool {
    let mut v = [W::one(); N];
    for _ in 0..MOST_ROUNDS {
        let stretched = times(&v);
        // The rounds are unrolled, and a copy of this test in each would crowd a microcontroller.
        if in_own_frame(|| (0..N).fold(true, |all, i| all & (stretched[i] < limit * v[i]))) {
            return true;
        }
        v = stretched;
    }
    false
}

/// Whether `a` is not singular and `x` is a good inverse of it, after refining `x` if need be.
///
/// With `R = I - AX`, the error of `X` is `A⁻¹R`. So if no entry of `R` is beyond `allowed·eps`
/// times its entry of `|A||X|`, the error is within `allowed·eps·|A⁻¹||A||X|`.
#[inline(never)]
pub(crate) fn test_and_refine<W: Work, const N: usize>(
    a: &Rows<W, N>,
    x: &mut Rows<W, N>,
    allowed: f64,
) -> bool {
    let (allowed, limit) = (W::lit(allowed) * W::eps(), ceiling::<W>(16 * N));
    let (excess, totals) = vectorized::<W, N, _>(
        #[inline(always)]
        || {
            let (mut worst, mut sums) = ([W::zero(); N], [W::zero(); N]);
            for i in 0..N {
                let mut residual: [W; N] = from_fn(|j| if i == j { W::one() } else { W::zero() });
                let mut sizes = [W::zero(); N];
                for k in 0..N {
                    for j in 0..N {
                        let term = a[i][k] * x[k][j];
                        (residual[j], sizes[j]) = (residual[j] - term, sizes[j] + term.abs());
                    }
                }
                for j in 0..N {
                    worst[j] = max(residual[j].abs() - allowed * sizes[j], worst[j]);
                    sums[j] += sizes[j];
                }
            }
            (worst, sums)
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
#[inline]
pub(crate) fn times_magnitudes<W: Work, const N: usize>(v: &[W; N], m: &Rows<W, N>) -> [W; N] {
    let mut product = [W::zero(); N];
    for i in 0..N {
        for j in 0..N {
            product[j] += v[i] * m[i][j].abs();
        }
    }
    product
}

/// Whether a relative `error` in a value of this `size` is lost when it is rounded to fixed point.
#[inline]
pub(crate) fn keeps_nearest_step<P: Precision>(p: P, error: P::Work, size: P::Work) -> bool {
    error < p.lit(0.25) && (error * size).shifted(tolerance::GUARD_BITS as i32) < p.step()
}

/// The careful path would give right answers too, at many times the cost, so only this test notices
/// a quick path that never succeeds.
#[cfg(test)]
mod tests {
    use super::*;

    fn stays_on_the_quick_path<T: Real, const N: usize>() {
        let p = precision::<T>();
        let columns =
            from_fn(|i| from_fn(|j| T::lit(libm::sin((i * i * N + j * j * j + i * j) as f64))));
        let matrix = Stored::<T, N> { arrays: &columns, are_rows: false };
        let (factors, b) = (Factors::of(p, matrix), [[T::one()]; N]);
        let error = factors.error(p).unwrap();
        assert_eq!(factors.solve_quickly(p, error, &columns, &mut { b }), [true]);
        assert!(factors.inverse(p, matrix, &mut [[Zero::zero(); N]; N]));
        assert!(factors.are_enough_for_determinant(p, matrix));
    }

    #[test]
    fn ordinary_matrices_stay_on_the_quick_path() {
        stays_on_the_quick_path::<f32, 3>();
        stays_on_the_quick_path::<f64, 9>();
        stays_on_the_quick_path::<f32, 32>();
        #[cfg(feature = "fixed")]
        stays_on_the_quick_path::<fixed::types::I16F16, 32>();
    }
}
