//! The finite series of a nilpotent matrix, such as a chain of integrators.

use num_traits::{Signed, Zero};

use super::Square;
use super::series::multiply;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::quick::subtract_in_two_words;
use crate::kernels::vectors::{count, dot};
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Work, largest_magnitude};

/// If a power of `A` is exactly zero, writes the finite series of `exp(A·2^halvings)` into `room[0]`
/// and says so. Squarings would round such a matrix into one that is not nilpotent, and then magnify
/// the difference.
pub(super) fn sum_if_nilpotent<P: Precision, const N: usize>(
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
