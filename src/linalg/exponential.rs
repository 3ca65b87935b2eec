//! The matrix exponential, by a Taylor series with scaling and squaring.
//!
//! `exp(A) = exp(A/2^s)^(2^s)`, where `s` is chosen so that the series converges quickly. It is
//! summed in blocks of four terms, which takes one product for each block.
//!
//! In a stiff matrix, `A/2^s` leaves the slow states so close to one that adding the identity would
//! round them away. So the ones stay apart during the squarings: the power is held as `D + F`, where
//! `D` is diagonal, and each of its ones joins `F` only once that entry has moved away from one.
//!
//! A large matrix is balanced first, and its squarings are watched: a twin of the power, changed by a
//! few roundings, is squared beside it, and their gap estimates the error. If the gap grows faster
//! than it would for a normal matrix, the products have cancelled. The same method is then applied to
//! the Schur form, as `exp(Q·T·Qᵀ) = Q·exp(T)·Qᵀ`: in the triangle `T` the large entries stay above
//! the diagonal, where they do not multiply each other into it.

use core::hint::black_box;

use num_traits::{Signed, Zero};

use super::balance::{balance, unbalance};
use super::eigen::real_schur;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::quick::subtract_in_two_words;
use crate::kernels::vectors::{
    absolute_sum, combination, convert, count, dot, min, narrow, vectorized,
};
use crate::scalar::choice::in_own_frame;
use crate::scalar::scaling::{exponent, least_normal, shift_to, shifted, top_exponent};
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
    /// Stiff and nilpotent matrices are welcome, and so are states in very different units. In fixed
    /// point the result is the nearest step. In floats the error is about what changing the entries
    /// of the balanced matrix by `eps` of the largest can cause. That is a few `eps` times its norm,
    /// and more for a matrix that is far from normal.
    ///
    /// # Errors
    /// - [`Error::IllConditioned`] if rounding could cost a float all its digits, or fixed point its
    ///   last, as in a rotation by 1e18 radians or a dense Jordan block with huge entries.
    /// - [`Error::Overflow`] if an entry does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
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
            in_own_frame(|| quickly(p, &mut rows))?;
        } else {
            in_own_frame(|| carefully(p.careful(), &mut rows))?;
        }
        Ok(Self::from_rows(rows))
    }
}

type Square<W, const N: usize> = [[W; N]; N];

/// Replaces the rows of a finite matrix of small norm by those of its exponential.
fn quickly<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    let mut a = [[p.lit(0.0); N]; N];
    let mut room = [a; 4];
    convert(rows, &mut a, |entry| p.widen(entry));
    let halvings = halve(&mut a);
    if !sum_if_nilpotent::<P, N>(&a, halvings, &mut room) {
        // Fixed point needs only the terms that could show in the largest scalar.
        let unseen = p.step() / p.widen(Real::largest());
        let squarings = halvings + sum_series(&a, unseen, &mut room);
        let ([f, copy, ..], mut ones) = (&mut room, [p.lit(1.0); N]);
        for _ in 0..squarings {
            square(core::slice::from_mut(f), &mut ones, copy);
        }
        (0..N).for_each(|k| f[k][k] += ones[k]);
    }
    for i in 0..N {
        rows[i] = narrow(p, &room[0][i])?;
    }
    Ok(())
}

/// The same for a finite matrix of any norm.
fn carefully<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    let mut a = [[p.lit(0.0); N]; N];
    convert(rows, &mut a, |entry| p.widen(entry));
    let error = exponentiate(p, &mut a)?;
    for i in 0..N {
        rows[i] = narrow(p, &a[i])?;
    }
    // A scalar with steps is promised the nearest one.
    let allowed = Work::times_power_of_two(p.step(), -(tolerance::GUARD_BITS as i32));
    if p.step().is_zero() || error <= allowed { Ok(()) } else { Err(Error::IllConditioned) }
}

/// Replaces the rows of a finite matrix by those of its exponential, in which what overflows is not
/// finite. Returns an estimate of the largest error of an entry.
pub(super) fn exponentiate<P: Precision, const N: usize>(
    p: P,
    a: &mut Square<P::Work, N>,
) -> Result<P::Work, Error> {
    let scales = balance(a);
    let halvings = halve(a);
    // A narrow float has digits to spare for cancellation in its careful precision. A dual number
    // would lose its derivative in the Schur form of a defective matrix.
    if const {
        let is_narrow = size_of::<P::Scalar>() < size_of::<f64>() && !is_fixed::<P::Scalar>();
        is_narrow || P::MAY_CARRY_DERIVATIVES
    } {
        return watched::<P, N>(a, halvings, &scales, Basis::Own { may_cancel: true });
    }
    watched::<P, N>(a, halvings, &scales, Basis::Own { may_cancel: false }).or_else(|_| {
        let mut q = [[p.lit(0.0); N]; N];
        real_schur(p, a, &mut q)?;
        watched::<P, N>(a, halvings, &scales, Basis::Schur(&q))
    })
}

/// The basis that the squarings take place in.
#[derive(Clone, Copy)]
enum Basis<'a, W, const N: usize> {
    /// That of the balanced matrix. Unless its products `may_cancel`, the error must stay near that
    /// of a normal matrix.
    Own { may_cancel: bool },
    /// These columns of `Q`.
    Schur(&'a Square<W, N>),
}

/// [`exponentiate`] of a matrix that was balanced by `scales` and then halved. After an error, `a` is
/// as it was.
#[inline(never)]
fn watched<P: Precision, const N: usize>(
    a: &mut Square<P::Work, N>,
    halvings: i32,
    scales: &[i32; N],
    basis: Basis<'_, P::Work, N>,
) -> Result<P::Work, Error> {
    let mut room = [[[P::Work::zero(); N]; N]; 4];
    // The Schur form can be nilpotent through its rounding alone.
    if matches!(basis, Basis::Own { .. }) && sum_if_nilpotent::<P, N>(a, halvings, &mut room) {
        room.copy_within(..1, 1);
    } else {
        square_with_twin(a, halvings, basis, &mut room)?;
    }
    let [result, twin, product, _] = &mut room;
    for power in [&mut *result, &mut *twin] {
        if let Basis::Schur(q) = basis {
            (0..N).for_each(|i| product[i] = from_fn(|k| q[k][i]));
            multiply(product, power);
            multiply(product, q);
            power.copy_from_slice(product);
        }
        unbalance(power, scales);
    }
    a.copy_from_slice(result);
    Ok(gap(result, twin))
}

/// Writes `exp(A·2^halvings)` into `room[0]`, and its twin into `room[1]`.
fn square_with_twin<W: Work, const N: usize>(
    a: &Square<W, N>,
    halvings: i32,
    basis: Basis<'_, W, N>,
    room: &mut [Square<W, N>; 4],
) -> Result<(), Error> {
    let squarings = sum_series(a, W::zero(), room);
    let (largest, change) =
        (largest_magnitude(a.as_flattened()), W::lit(tolerance::TWIN_IN_WORKING_EPS) * W::eps());
    // The Schur form's rounding is relative to its largest entry, also below the diagonal.
    let everywhere = match basis {
        Basis::Own { .. } => W::zero(),
        Basis::Schur(_) => W::times_power_of_two(largest, -squarings),
    };
    let [pair @ .., copy, _] = room;
    for (i, j) in (0..N).flat_map(|i| (0..N).map(move |j| (i, j))) {
        // The diagonal changes most, which makes a Markov chain leak. The other weights are uneven,
        // so that they do not cancel in a matrix with structure.
        let weight = if i == j {
            W::one()
        } else {
            count::<W>(11 + (5 * i + 7 * j + i * j) % 11) / count(44)
        };
        pair[1][i][j] = pair[0][i][j] + change * weight * (pair[0][i][j] + everywhere);
    }
    let mut allowed = W::lit(tolerance::PARTED_TWIN);
    if let Basis::Own { may_cancel: false } = basis {
        let norm = W::times_power_of_two(norm(a), halvings) + count(N);
        allowed = min(W::lit(tolerance::CANCELLED_SQUARINGS) * change * norm, allowed);
    }
    let mut ones = [W::one(); N];
    for _ in 0..halvings + squarings {
        square(pair, &mut ones, copy);
        // Each step is judged, since both powers can decay to zero after they have parted.
        let size = max(largest_magnitude(pair[0].as_flattened()), largest_magnitude(&ones));
        if gap(&pair[0], &pair[1]) > allowed * size + least_normal() {
            return Err(Error::IllConditioned);
        }
    }
    pair.iter_mut().for_each(|f| (0..N).for_each(|k| f[k][k] += ones[k]));
    Ok(())
}

/// The largest difference between entries. It passes over those that have both overflowed.
fn gap<W: Work, const N: usize>(a: &Square<W, N>, b: &Square<W, N>) -> W {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.fold(W::zero(), |gap, (&a, &b)| max((a - b).abs(), gap))
}

/// The largest sum of the magnitudes in a column.
#[inline(always)]
fn norm<W: Work, const N: usize>(a: &Square<W, N>) -> W {
    largest_magnitude(&absolute_sum(a))
}

/// Halves the matrix until its fourth power fits, and returns how often.
fn halve<W: Work, const N: usize>(a: &mut Square<W, N>) -> i32 {
    let room = top_exponent::<W>() / 4 - 1 - N.next_power_of_two().ilog2() as i32;
    let halvings = (-shift_to(room, a.as_flattened())).max(0);
    a.iter_mut().for_each(|row| *row = shifted(row, -halvings));
    halvings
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

/// If a power of `A` is exactly zero, writes the finite series of `exp(A·2^halvings)` into `room[0]`
/// and says so. Squarings would round such a matrix into one that is not nilpotent, and then magnify
/// the difference.
fn sum_if_nilpotent<P: Precision, const N: usize>(
    a: &Square<P::Work, N>,
    halvings: i32,
    [sum, power, next, _]: &mut [Square<P::Work, N>; 4],
) -> bool {
    let (zero, one) = (P::Work::zero(), num_traits::one::<P::Work>());
    let is_zero = |x: &P::Work| x.abs() <= zero;
    let trace_of_square = || (0..N).map(|i| dot(&a[i], &from_fn(|k| a[k][i]))).sum();
    // After halving, a power of small entries could be zero through underflow alone.
    let is_small = |x: &P::Work| halvings > 0 && zero < x.abs() && x.abs() < one;
    if !is_zero(&(0..N).map(|k| a[k][k]).sum())
        || !is_zero(&trace_of_square())
        || a.as_flattened().iter().any(is_small)
    {
        return false;
    }
    power.copy_from_slice(a);
    (0..N).for_each(|i| sum[i] = from_fn(|j| if i == j { one } else { zero }));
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
        next.copy_from_slice(power);
        multiply(next, a);
        if !next.as_flattened().iter().all(is_zero) {
            if k + 1 >= N {
                return false;
            }
        } else if !power.iter().all(|row| has_zero_product(row, a)) {
            return false;
        } else if !P::MAY_CARRY_DERIVATIVES {
            break;
        }
        power.copy_from_slice(next);
    }
    true
}

/// Whether `row·A` is zero in two words. In one, products that differ can round to the same value.
fn has_zero_product<W: Work, const N: usize>(row: &[W; N], a: &Square<W, N>) -> bool {
    let mut product = [W::zero(); N];
    subtract_in_two_words(&mut product, row, a);
    largest_magnitude(&product) <= W::zero()
}

/// Writes `exp(A/2^s) - I` into `room[0]`, by Horner's rule in `A⁴`, and returns `s`. It leaves out
/// the terms that are below the working precision, or stay far below `unseen` after `s` squarings.
fn sum_series<W: Work, const N: usize>(
    a: &Square<W, N>,
    unseen: W,
    [sum, powers @ ..]: &mut [Square<W, N>; 4],
) -> i32 {
    let mut known = a;
    for power in powers.iter_mut() {
        power.copy_from_slice(known);
        multiply(power, a);
        known = power;
    }
    let (squarings, blocks) = plan(powers.each_ref().map(norm), unseen, N);
    let scale = W::times_power_of_two(W::one(), -squarings);
    sum.as_flattened_mut().fill(W::zero());
    for block in (0..blocks).rev() {
        if block + 1 < blocks {
            multiply(sum, &powers[2]);
        }
        // Each term's coefficient, over that of the last term of the block before.
        let mut weight = W::one();
        let [first, second, third, fourth]: [W; 4] = from_fn(|k| {
            weight *= scale / count(4 * block + k + 1);
            weight
        });
        let [square, cube, last] = powers.each_ref().map(|power| power.as_flattened());
        let (a, sum) = (a.as_flattened(), sum.as_flattened_mut());
        for i in 0..N * N {
            let terms = [sum[i] + last[i], cube[i], square[i], a[i]];
            sum[i] = dot(&[fourth, third, second, first], &terms);
        }
    }
    squarings
}

/// How many squarings, and how many blocks of the series, given the norms of `A²`, `A³` and `A⁴`.
#[inline]
fn plan<W: Work>([square, cube, fourth]: [W; 3], unseen: W, size: usize) -> (i32, usize) {
    // Every power from the second on is a product of squares and cubes, and from the sixth on of
    // cubes and fourth powers. So these bound the growth of the terms, often far below the norm.
    let least_shift = |norm, power: i32| exponent(norm).map_or(-8, |top| top.div_euclid(power) + 1);
    let (second, third) = (least_shift(square, 2), least_shift(cube, 3));
    let growth = third.max(second.min(least_shift(fourth, 4)));
    // After the squarings are taken out, term `k` is at most `ratio^k / k!`.
    let ratio = W::times_power_of_two(W::one(), growth.min(0));
    let margin = (tolerance::GUARD_BITS + 2 + size.next_power_of_two().ilog2()) as i32;
    let least = max(W::lit(0.5) * W::eps(), W::times_power_of_two(unseen, -margin - growth.max(0)));
    let (mut power, mut bound, mut degree) = (W::one(), least, 1);
    while power > bound {
        degree += 1;
        (power, bound) = (power * ratio, bound * count(degree));
    }
    (growth.max(0), (degree - 1).div_ceil(4).max(2))
}

/// Squares `D + F` for each `F`, where `D` is the diagonal matrix of `ones`.
fn square<W: Work, const N: usize>(
    all: &mut [Square<W, N>],
    ones: &mut [W; N],
    copy: &mut Square<W, N>,
) {
    for k in 0..N {
        if all[0][k][k].abs() > W::lit(0.5) {
            all.iter_mut().for_each(|f| f[k][k] += ones[k]);
            ones[k] = W::zero();
        }
    }
    for f in all {
        // `(D + F)² = D + (F² + D·F + F·D)`, as `D` holds only ones and zeros.
        copy.copy_from_slice(f);
        multiply(f, copy);
        for i in 0..N {
            for j in 0..N {
                f[i][j] += (ones[i] + ones[j]) * copy[i][j];
            }
        }
    }
}
