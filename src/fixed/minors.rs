//! Exact determinants and cofactors of fixed-point matrices up to 4x4.
//!
//! The stored values are integers times a common step, so a minor is an integer too. Only the
//! final quotient of cofactor and determinant is rounded. This is the careful path, which has room
//! for any entries; [`short_minors`](super::short_minors) serves nearly all, and is tested against it.

use bnum::cast::As;

use crate::Error;
use crate::fixed::{Steps, Wide};
use crate::kernels::elimination::Rows;

/// A 4x4 determinant of 64-bit entries needs 257 bits.
type Exact = bnum::Int<40>;

#[cold]
pub(super) fn determinant<T: Steps, const N: usize>(matrix: &Rows<T, N>, fraction: u32) -> Wide {
    let all = &[0, 1, 2, 3][..N];
    leading_bits(minor(matrix, all, all), N as u32 * fraction)
}

#[cold]
pub(super) fn inverse<T: Steps, const N: usize>(
    matrix: &Rows<T, N>,
    fraction: u32,
) -> Result<Rows<Wide, N>, Error> {
    let determinant = determinant(matrix, fraction);
    if determinant == Wide::ZERO {
        return Err(Error::Singular);
    }
    let entry = |i: usize, j: usize| {
        let minor = minor(matrix, &WITHOUT[j][..N - 1], &WITHOUT[i][..N - 1]);
        leading_bits(minor, (N as u32 - 1) * fraction).negated_if((i + j) % 2 == 1) / determinant
    };
    Ok(core::array::from_fn(|i| core::array::from_fn(|j| entry(i, j))))
}

/// The leading 128 bits of `count / 2^fraction`, which are zero only if it is.
fn leading_bits(count: Exact, fraction: u32) -> Wide {
    let magnitude = count.unsigned_abs();
    let dropped = (Exact::BITS - magnitude.leading_zeros()).saturating_sub(u128::BITS);
    Wide::new(count.is_negative(), (magnitude >> dropped).as_(), dropped as i32 - fraction as i32)
}

/// Laplace's expansion of the counts of steps, along the first of `rows`.
fn minor<T: Steps, const N: usize>(
    matrix: &Rows<T, N>,
    rows: &[usize],
    columns: &[usize],
) -> Exact {
    let entry = |i: usize, j: usize| i128::from(matrix[rows[i]][columns[j]].to_steps());
    match rows.len() {
        0 => 1.as_(),
        // At most 2^127 - 2^63.
        2 => (entry(0, 0) * entry(1, 1) - entry(0, 1) * entry(1, 0)).as_(),
        size => (0..size).fold(0.as_(), |sum: Exact, j| {
            let others = WITHOUT[j].map(|k| columns[k % size]);
            let factor = if j % 2 == 0 { entry(0, j) } else { -entry(0, j) };
            sum + factor.as_::<Exact>() * minor(matrix, &rows[1..], &others[..size - 1])
        }),
    }
}

/// The indices that remain when one is struck out.
const WITHOUT: [[usize; 3]; 4] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]];
