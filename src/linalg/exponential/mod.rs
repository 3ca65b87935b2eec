//! The matrix exponential, by a Taylor series with scaling and squaring.
//!
//! `exp(A) = exp(A/2^s)^(2^s)`, where `s` is chosen so that the series converges quickly. It is
//! summed in blocks of four terms, which takes one product for each block.
//!
//! In a stiff matrix, `A/2^s` leaves the slow states so close to one that adding the identity would
//! round them away. So the ones stay apart during the squarings: the power is held as `D + F`, where
//! `D` is diagonal, and each of its ones joins `F` only once that entry has moved away from one.
//!
//! Where the products cancel, the same method is applied to the [Schur form](by_schur).

mod by_schur;

use core::hint::black_box;

use num_traits::{One, Signed, Zero};

use super::balance;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{absolute_sum, combination, count, dot, min, narrow, vectorized};
use crate::scalar::choice::in_own_frame;
use crate::scalar::scaling::{Scaling, exponent, shift_to, shifted, top_exponent};
use crate::scalar::{
    Precision, Work, check_finite, is_fixed, largest_magnitude, max, precision, tolerance,
};
use crate::{Error, Layout, Matrix, Real};

/// Each squaring doubles the error. Beyond this norm there are more than five, and the scalar's
/// careful precision takes over.
const LARGEST_QUICK_NORM: f64 = 32.0;

/// # The exponential
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The matrix exponential `I + A + A²/2 + …`, which solves `x' = A·x`: after a time `t`, the
    /// state is `(A * t).exp()? * x`. It is not the exponential of each entry.
    ///
    /// Stiff and nilpotent matrices are welcome. In fixed point nothing overflows on the way, and the
    /// result is the nearest step, unless changing the entries by 1e-36 of the largest can move it
    /// further, as it can in a dense Jordan block with huge entries.
    ///
    /// In floats the error is about what changing the entries by `eps` of the largest can cause. That is
    /// a few `eps` times the norm of the matrix, and more for a matrix that is far from normal. So from
    /// a norm of `1/eps` on, the result may mean nothing.
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Position, velocity and a constant acceleration, two seconds on.
    /// let a = Matrix::from_rows([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 0.0]]);
    /// assert_eq!((a * 2.0).exp()?.to_rows(), [[1.0, 2.0, 2.0], [0.0, 1.0, 2.0], [0.0, 0.0, 1.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("expm", "matrix_exp", "c2d"))]
    pub fn exp(&self) -> Result<Self, Error> {
        let mut rows = self.to_rows();
        check_finite(rows.as_flattened())?;
        let p = precision::<T>();
        let size = |row: &[T; N]| row.iter().map(|&entry| p.widen(entry).abs()).sum();
        if rows.iter().all(|row| p.lit(LARGEST_QUICK_NORM) >= size(row)) {
            in_own_frame(|| exponentiate(p, &mut rows, Cancellation::Accept))?;
        } else {
            carefully(p.careful(), &mut rows)?;
        }
        Ok(Self::from_rows(rows))
    }
}

type Square<W, const N: usize> = [[W; N]; N];

/// What to do when a product is what remains of far larger terms, as in a matrix far from normal.
#[derive(Clone, Copy, PartialEq)]
enum Cancellation {
    Accept,
    GiveUp,
}

impl Cancellation {
    /// [`Error::NoConvergence`] if this gives up on `a·b`, whose result has the norm `result`.
    #[inline(always)]
    fn check<W: Work, const N: usize>(
        self,
        [a, b]: [&Square<W, N>; 2],
        result: impl FnOnce() -> W,
    ) -> Result<(), Error> {
        if self == Self::Accept {
            return Ok(());
        }
        let weights = absolute_sum(a);
        let terms = from_fn::<W, N>(|j| (0..N).map(|k| weights[k] * b[k][j].abs()).sum());
        let allowed = W::lit(tolerance::CANCELLED_PRODUCT) * count(N) * result();
        if largest_magnitude(&terms) > allowed { Err(Error::NoConvergence) } else { Ok(()) }
    }
}

/// The largest sum of the magnitudes in a column.
#[inline(always)]
fn norm<W: Work, const N: usize>(a: &Square<W, N>) -> W {
    largest_magnitude(&absolute_sum(a))
}

/// [`exponentiate`] in the careful precision. That of a narrow float has digits to spare for
/// cancellation, and a dual number would lose its derivative in the Schur form of such a matrix.
/// Fixed point has none to spare, as its result must be right to a step however much cancels.
fn carefully<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    if const {
        let is_narrow = size_of::<P::Scalar>() < size_of::<f64>();
        (is_narrow && !is_fixed::<P::Scalar>()) || P::MAY_CARRY_DERIVATIVES
    } {
        return in_own_frame(|| exponentiate(p, rows, Cancellation::Accept));
    }
    match in_own_frame(|| exponentiate(p, rows, Cancellation::GiveUp)) {
        Err(Error::NoConvergence) => by_schur::exponentiate(p, rows),
        result => result,
    }
}

/// Replaces the rows of a finite matrix by those of its exponential. If it gives up, they are unchanged.
fn exponentiate<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
    cancellation: Cancellation,
) -> Result<(), Error> {
    let mut sum = [[p.lit(0.0); N]; N];
    let mut powers = [sum; 4];
    (0..N).for_each(|i| powers[0][i] = rows[i].map(|entry| p.widen(entry)));
    scale_and_square(p, &mut powers, &mut sum, cancellation)?;
    for i in 0..N {
        rows[i] = narrow(p, &sum[i])?;
    }
    Ok(())
}

/// Writes into `sum` the exponential of `powers[0]`. All of `powers` is room to work in.
fn scale_and_square<P: Precision, const N: usize>(
    p: P,
    powers: &mut [Square<P::Work, N>; 4],
    sum: &mut Square<P::Work, N>,
    cancellation: Cancellation,
) -> Result<(), Error> {
    let shrunk = (excess(&powers[0]) > 0).then(|| shrink(&mut powers[0]));
    let halvings = shrunk.as_ref().map_or(0, |shrunk| shrunk.halvings);
    for k in 1..4 {
        let (known, next) = powers.split_at_mut(k);
        next[0].copy_from_slice(&known[k - 1]);
        multiply(&mut next[0], &known[0]);
    }
    let (squarings, blocks) = plan(p, powers);
    let squarings_in_all = halvings + squarings;
    if !(squarings_in_all > 0 && sum_if_nilpotent::<P, N>(powers, halvings, sum)) {
        // Terms of the series that the squarings scale below one can cancel without harm.
        let harmless = |k: i32| Work::times_power_of_two(p.lit(1.0), k * squarings);
        for k in 1..4 {
            cancellation.check([&powers[k - 1], &powers[0]], || {
                norm(&powers[k]) + harmless(k as i32 + 1)
            })?;
        }
        sum_series(powers, squarings, blocks, sum);
        square_repeatedly(sum, squarings_in_all, &mut powers[0], cancellation)?;
    }
    if let Some(Shrunk { scales, .. }) = &shrunk {
        unbalance(sum, scales);
    }
    Ok(())
}

/// Multiplies entry `(i, j)` by `2^(scales[i] - scales[j])`.
fn unbalance<W: Work, const N: usize>(a: &mut Square<W, N>, scales: &[i32; N]) {
    let scaling = Scaling { rows: *scales, columns: scales.map(|scale| -scale) };
    (0..N).for_each(|i| a[i] = scaling.row(i, &a[i]));
}

/// How often the matrix must be halved for its fourth power to fit.
fn excess<W: Work, const N: usize>(a: &Square<W, N>) -> i32 {
    let room = top_exponent::<W>() / 4 - 1 - N.next_power_of_two().ilog2() as i32;
    (-shift_to(room, a.as_flattened())).max(0)
}

/// Entry `(i, j)` was multiplied by `2^(scales[j] - scales[i] - halvings)`.
struct Shrunk<const N: usize> {
    scales: [i32; N],
    halvings: i32,
}

/// Makes the fourth power fit. Balancing comes first, since halving would lose tiny entries.
#[cold]
fn shrink<W: Work, const N: usize>(a: &mut Square<W, N>) -> Shrunk<N> {
    let scales = balance::scale(a, 0..N);
    let halvings = excess(a);
    a.iter_mut().for_each(|row| *row = shifted(row, -halvings));
    Shrunk { scales, halvings }
}

/// `a = a·b`, for matrices given as rows.
fn multiply<W: Work, const N: usize>(a: &mut Square<W, N>, b: &Square<W, N>) {
    vectorized::<W, N, _>(
        #[inline(always)]
        || {
            for row in a {
                // Hide a large `b`, or the compiler copies all of it to the stack before the loop.
                *row = combination(if N > 8 { black_box(b) } else { b }, row);
            }
        },
    );
}

/// How many squarings, and how many blocks of the series, given `A` to `A⁴`.
fn plan<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    powers: &[Square<W, N>; 4],
) -> (i32, usize) {
    // Every power from the second on is a product of squares and cubes, and from the sixth on of
    // cubes and fourth powers. So these bound the growth of the terms, often far below the norm.
    let [square, cube, fourth] = [1, 2, 3].map(|k| norm(&powers[k]));
    let least_shift = |norm, power: i32| exponent(norm).map_or(-8, |top| top.div_euclid(power) + 1);
    let (second, third) = (least_shift(square, 2), least_shift(cube, 3));
    let growth = third.max(second.min(least_shift(fourth, 4)));
    // After the squarings are taken out, term `k` is at most `ratio^k / k!`.
    let ratio = W::times_power_of_two(W::one(), growth.min(0));
    // Fixed point needs only the terms that could show in the largest entry after the squarings.
    let margin = (tolerance::GUARD_BITS + 2 + N.next_power_of_two().ilog2()) as i32 + growth.max(0);
    let unseen = || {
        // No entry of the result is above `e^norm`, which is below `2^(3·2^top)`.
        let top = exponent(norm(&powers[0])).map_or(0, |top| top.clamp(0, 5));
        let largest = min(p.widen(Real::largest()), W::times_power_of_two(W::one(), 3 << top));
        W::times_power_of_two(p.step() / largest, -margin)
    };
    let least = max(W::lit(0.5) * W::eps(), if P::IS_LOSSLESS { W::zero() } else { unseen() });
    let (mut power, mut bound, mut degree) = (W::one(), least, 1);
    while power > bound {
        degree += 1;
        (power, bound) = (power * ratio, bound * count(degree));
    }
    (growth.max(0), (degree - 1).div_ceil(4).max(2))
}

/// Sums `exp(A·2^halvings)` term by term, and says whether some power was exactly zero, so that the
/// sum is whole. Squarings would round such a matrix into one that is not nilpotent, and then
/// magnify the difference. If the answer is no, `powers` is as it was.
fn sum_if_nilpotent<P: Precision, const N: usize>(
    powers: &mut [Square<P::Work, N>; 4],
    halvings: i32,
    sum: &mut Square<P::Work, N>,
) -> bool {
    let (zero, one) = (P::Work::zero(), P::Work::one());
    let is_zero = |a: &Square<P::Work, N>| a.as_flattened().iter().all(|x| x.abs() <= zero);
    let is_traceless = |a: &Square<_, N>| (0..N).map(|k| a[k][k]).sum::<P::Work>().abs() <= zero;
    // After halving, a power of small entries could be zero through underflow alone.
    let is_small = |x: &P::Work| halvings > 0 && zero < x.abs() && x.abs() < one;
    if !powers.iter().all(is_traceless) || powers[0].as_flattened().iter().any(is_small) {
        return false;
    }
    sum.copy_from_slice(&powers[3]);
    (1..N.div_ceil(4)).for_each(|_| multiply(sum, &powers[3]));
    if !is_zero(sum) {
        return false;
    }
    let [a, power, ..] = powers;
    power.copy_from_slice(a);
    sum.as_flattened_mut().fill(zero);
    (0..N).for_each(|k| sum[k][k] = one);
    let mut factorial = one;
    // The series of a dual number's derivative is twice as long as that of its value.
    for k in 1..2 * N {
        for (total, &entry) in sum.as_flattened_mut().iter_mut().zip(power.as_flattened()) {
            *total += shifted(&[entry / factorial], halvings * k as i32)[0];
        }
        // The power and the factorial can overflow long before their ratio, so both shrink alike.
        factorial *= count(k + 1);
        let scale = Work::times_power_of_two(one, shift_to(-1, &[factorial]));
        factorial *= scale;
        power.as_flattened_mut().iter_mut().for_each(|entry| *entry *= scale);
        multiply(power, a);
        if !P::MAY_CARRY_DERIVATIVES && is_zero(power) {
            break;
        }
    }
    true
}

/// `exp(A/2^squarings) - I` up to degree `4·blocks`, by Horner's rule in `A⁴`.
fn sum_series<W: Work, const N: usize>(
    powers: &[Square<W, N>; 4],
    squarings: i32,
    blocks: usize,
    sum: &mut Square<W, N>,
) {
    let scale = W::times_power_of_two(W::one(), -squarings);
    sum.as_flattened_mut().fill(W::zero());
    for block in (0..blocks).rev() {
        if block + 1 < blocks {
            multiply(sum, &powers[3]);
        }
        // Each term's coefficient, over that of the last term of the block before.
        let mut weight = W::one();
        let [first, second, third, fourth]: [W; 4] = from_fn(|k| {
            weight *= scale / count(4 * block + k + 1);
            weight
        });
        let [a, square, cube, last] = powers.each_ref().map(|power| power.as_flattened());
        let sum = sum.as_flattened_mut();
        for i in 0..N * N {
            let terms = [sum[i] + last[i], cube[i], square[i], a[i]];
            sum[i] = dot(&[fourth, third, second, first], &terms);
        }
    }
}

/// Replaces `F` by `(I + F)^(2^squarings)`.
fn square_repeatedly<W: Work, const N: usize>(
    f: &mut Square<W, N>,
    squarings: i32,
    copy: &mut Square<W, N>,
    cancellation: Cancellation,
) -> Result<(), Error> {
    let mut ones = [W::one(); N];
    for _ in 0..squarings {
        for k in 0..N {
            if f[k][k].abs() > W::lit(0.5) {
                f[k][k] += core::mem::replace(&mut ones[k], W::zero());
            }
        }
        // `(D + F)² = D + (F² + D·F + F·D)`, as `D` holds only ones and zeros.
        copy.copy_from_slice(f);
        multiply(f, copy);
        for i in 0..N {
            for j in 0..N {
                f[i][j] += (ones[i] + ones[j]) * copy[i][j];
            }
        }
        cancellation.check([copy, copy], || norm(f) + largest_magnitude(&ones))?;
    }
    (0..N).for_each(|k| f[k][k] += ones[k]);
    Ok(())
}
