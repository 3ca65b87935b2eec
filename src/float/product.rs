//! The products of `f32` and `f64`: a formula for 3x3 and 4x4, tiles for large matrices, and a loop
//! for the rest. Each has the order of summation, and so the bits, of the product of any scalar.

use super::tiles;
use crate::kernels::arrays::{Stored, from_fn, reshape};
use crate::kernels::avx2::with_avx2;
use crate::kernels::product::{Weights, entry_by_entry, row_by_row};
use crate::kernels::vectors::unrolled;
use crate::scalar::Lanes;

/// Whether a product is large enough to repay the call that reaching its tiles takes. A 6x6 does only
/// where its columns fill a register of AVX2.
pub(super) const fn is_worth_tiles<T>(rows: usize, terms: usize, columns: usize) -> bool {
    let gains_width = cfg!(target_arch = "x86_64") && rows * size_of::<T>() >= 32;
    rows >= 4 && rows * terms > 16 && rows * terms * columns >= if gains_width { 200 } else { 220 }
}

/// The product of two matrices given as columns, where it is too small for tiles.
#[inline(always)]
pub(super) fn small<V: Lanes, const R: usize, const K: usize, const C: usize>(
    a: &[[V::Scalar; R]; K],
    b: impl Weights<V::Scalar, K, C>,
) -> [[V::Scalar; R]; C] {
    if const { R == 4 && K == 4 } {
        *reshape(&four_by_four::<V, C>(reshape(a), reshape(&b.to_columns())))
    } else if const { R == 3 && K == 3 && C == 3 } {
        *reshape(&three_by_three::<V>(reshape(a), reshape(&b.to_columns())))
    } else if const { R < 3 || (R == 3 && K == 3 && C == 1) || K == 0 } {
        entry_by_entry(a, &b.to_columns(), false)
    } else {
        column_by_column::<V, R, K, C>(a, b)
    }
}

/// Builds each column of the product as a weighted sum of columns, four rows at a time.
#[inline(always)]
fn column_by_column<V: Lanes, const R: usize, const K: usize, const C: usize>(
    a: &[[V::Scalar; R]; K],
    b: impl Weights<V::Scalar, K, C>,
) -> [[V::Scalar; R]; C] {
    let mut result = [[num_traits::zero(); R]; C];
    // Left to the compiler, a short product is unrolled too late to keep `b` in registers.
    if const { K <= 3 } {
        unrolled!(j in C, of V::Scalar => result[j] = column::<V, R, K, C>(a, b, j));
    } else {
        for j in 0..C {
            result[j] = column::<V, R, K, C>(a, b, j);
        }
    }
    result
}

/// Column `j` of a product, four rows at a time.
#[inline(always)]
fn column<V: Lanes, const R: usize, const K: usize, const C: usize>(
    a: &[[V::Scalar; R]; K],
    b: impl Weights<V::Scalar, K, C>,
    j: usize,
) -> [V::Scalar; R] {
    let mut result = [num_traits::zero(); R];
    for block in 0..R.div_ceil(4) {
        let top = 4 * block;
        // Lanes past the last row repeat it.
        let term =
            |k: usize| V::new(from_fn(|i| a[k][(top + i).min(R - 1)])) * V::splat(b.entry(k, j));
        let sum = (1..K).fold(term(0), |sum, k| sum + term(k)).to_array();
        for (place, entry) in result[top..].iter_mut().zip(sum) {
            *place = entry;
        }
    }
    result
}

/// Computes the nine entries as they lie in memory: four, four, and one in the first lane.
#[inline(always)]
fn three_by_three<V: Lanes>(
    a: &[[V::Scalar; 3]; 3],
    b: &[[V::Scalar; 3]; 3],
) -> [[V::Scalar; 3]; 3] {
    let columns = V::from_triples(a);
    let [first, second, b8] = V::from_nine(b);
    let ([b0, b1, b2, b3], [b4, b5, b6, b7]) = (first.spread(), second.spread());
    let x = V::sum_of_products(columns, [b0, b1, b2]);
    let y = V::sum_of_products(columns, [b3, b4, b5]);
    let z = V::sum_of_products(columns, [b6, b7, b8]);
    let ([x0, x1, x2, _], [y0, y1, y2, _], [z0, z1, z2, _]) =
        (x.to_array(), y.to_array(), z.to_array());
    V::to_nine(V::new([x0, x1, x2, y0]), V::new([y1, y2, z0, z1]), z2)
}

#[inline(always)]
fn four_by_four<V: Lanes, const C: usize>(
    a: &[[V::Scalar; 4]; 4],
    b: &[[V::Scalar; 4]; C],
) -> [[V::Scalar; 4]; C] {
    let columns = [V::new(a[0]), V::new(a[1]), V::new(a[2]), V::new(a[3])];
    let mut result = *b;
    let mut j = 0;
    while j < C {
        result[j] = V::sum_of_products(columns, V::new(b[j]).spread()).to_array();
        j += 1;
    }
    result
}

/// A matrix given as rows times a vector.
#[inline(always)]
pub(super) fn rows<V: Lanes, const R: usize, const C: usize>(
    rows: &[[V::Scalar; C]; R],
    vector: &[V::Scalar; C],
) -> [V::Scalar; R] {
    if const { R >= 4 && C >= 4 && R * C >= 100 } {
        with_avx2(
            #[inline(always)]
            || tiles::rows_times_vector::<V, R, C>(rows, vector),
        )
    } else if const { R >= 4 && C >= 4 } {
        tiles::rows_times_vector::<V, R, C>(rows, vector)
    } else {
        row_by_row(rows, vector)
    }
}

/// `Kernels::affine` with a whole row or column in each register.
#[inline(always)]
pub(super) fn affine<V: Lanes>(
    matrix: Stored<'_, V::Scalar, 4>,
    [x, y, z]: [V::Scalar; 3],
    is_point: bool,
) -> [V::Scalar; 3] {
    let &[a, b, c, d] = matrix.arrays;
    let (a, b, c) = (V::new(a), V::new(b), V::new(c));
    let [first, second, third, translation] = if matrix.are_rows {
        let v = V::new([x, y, z, num_traits::one()]);
        V::transposed([a * v, b * v, c * v, c * v])
    } else {
        [a * V::splat(x), b * V::splat(y), c * V::splat(z), V::new(d)]
    };
    let turned = first + second + third;
    if is_point { turned + translation } else { turned }.to_xyz()
}
