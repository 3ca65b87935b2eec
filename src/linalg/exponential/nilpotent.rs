//! The finite series of a nilpotent matrix, such as a chain of integrators.

use num_traits::{Signed, Zero};

use super::Square;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::quick::subtract_in_two_words;
use crate::kernels::vectors::{count, dot};
use crate::scalar::scaling::{shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work};

/// If a power of `A` is exactly zero, writes the finite series of `exp(A·2^halvings)` into `room[0]`
/// and says so. Squarings would round such a matrix into one that is not nilpotent, and then magnify
/// the difference.
pub(super) fn sum_if_nilpotent<P: Precision, const N: usize>(
    a: &Square<P::Work, N>,
    halvings: i32,
    [sum, power, ..]: &mut [Square<P::Work, N>; 4],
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
    // The power and the factorial can overflow long before their ratio. So both are kept in range,
    // and each term is `power / factorial · 2^shift`.
    let (mut factorial, mut shift) = (one, halvings);
    // The series of a dual number's derivative is twice as long as that of its value.
    for k in 1..2 * N {
        for (total, &entry) in sum.as_flattened_mut().iter_mut().zip(power.as_flattened()) {
            *total += shifted(&[entry / factorial], shift)[0];
        }
        let of_power = shift_to(top_exponent::<P::Work>() / 2, power.as_flattened()).min(0);
        let of_factorial = shift_to(0, &[factorial]);
        factorial = Work::times_power_of_two(factorial, of_factorial) * count(k + 1);
        shift += halvings - of_power + of_factorial;
        // In one word, products that differ could round to the same value, and cancel.
        for row in power.iter_mut() {
            let negated = shifted(row, of_power).map(|entry| -entry);
            *row = [zero; N];
            subtract_in_two_words(row, &negated, a);
        }
        match power.as_flattened().iter().all(is_zero) {
            true if !P::MAY_CARRY_DERIVATIVES => break,
            false if k + 1 >= N => return false,
            _ => {}
        }
    }
    true
}
