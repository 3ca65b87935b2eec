//! The Taylor series of the exponential, and the squarings that follow it.
//!
//! The series is summed in blocks of four terms, which takes one product for each block.
//!
//! In a stiff matrix, `A/2^s` leaves the slow states so close to one that adding the identity would
//! round them away. So the ones stay apart during the squarings: the power is held as `D + F`, where
//! `D` is diagonal, and each of its ones joins `F` only once that entry has moved away from one.

use core::hint::black_box;

use super::Square;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{absolute_sum, combination, count, dot, vectorized};
use crate::scalar::scaling::{exponent, shift_to, shifted, top_exponent};
use crate::scalar::{Work, largest_magnitude};

/// The largest sum of the magnitudes in a column.
#[inline(always)]
pub(super) fn norm<W: Work, const N: usize>(a: &Square<W, N>) -> W {
    largest_magnitude(&absolute_sum(a))
}

/// Halves the matrix until its fourth power fits, and returns how often.
pub(super) fn halve<W: Work, const N: usize>(a: &mut Square<W, N>) -> i32 {
    let room = top_exponent::<W>() / 4 - 1 - N.next_power_of_two().ilog2() as i32;
    let halvings = (-shift_to(room, a.as_flattened())).max(0);
    a.iter_mut().for_each(|row| *row = shifted(row, -halvings));
    halvings
}

/// `a = a·b`, for matrices given as rows.
pub(super) fn multiply<W: Work, const N: usize>(a: &mut Square<W, N>, b: &Square<W, N>) {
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

/// Writes `exp(A/2^s) - I` into `room[0]`, by Horner's rule in `A⁴`, and returns `s`. It leaves out
/// the terms that are below the working precision.
pub(super) fn sum_series<W: Work, const N: usize>(
    a: &Square<W, N>,
    [sum, powers @ ..]: &mut [Square<W, N>; 4],
) -> i32 {
    let mut known = a;
    for power in powers.iter_mut() {
        power.copy_from_slice(known);
        multiply(power, a);
        known = power;
    }
    let ([square, cube, fourth], size) = (powers.each_ref().map(norm), norm(a));
    // A power that has cancelled, even to zero, may still be as large as its rounding.
    let cube = cube + W::eps() * size * size * size;
    let (squarings, blocks) = plan([square, cube, fourth]);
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
fn plan<W: Work>([square, cube, fourth]: [W; 3]) -> (i32, usize) {
    // Every power from the second on is a product of squares and cubes, and from the sixth on of
    // cubes and fourth powers. So these bound the growth of the terms, often far below the norm.
    let least_shift = |norm, power: i32| exponent(norm).map_or(-8, |top| top.div_euclid(power) + 1);
    let (second, third) = (least_shift(square, 2), least_shift(cube, 3));
    let growth = third.max(second.min(least_shift(fourth, 4)));
    // After the squarings are taken out, term `k` is at most `ratio^k / k!`.
    let ratio = W::times_power_of_two(W::one(), growth.min(0));
    let (mut power, mut bound, mut degree) = (W::one(), W::lit(0.5) * W::eps(), 1);
    while power > bound {
        degree += 1;
        (power, bound) = (power * ratio, bound * count(degree));
    }
    (growth.max(0), (degree - 1).div_ceil(4).max(2))
}

/// Squares `D + F` for each `F`, where `D` is the diagonal matrix of `ones`.
pub(super) fn square<W: Work, const N: usize>(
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
