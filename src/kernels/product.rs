//! Matrix products.
//!
//! Every kernel here adds the terms of an entry in the same order, from the first to the last,
//! so they all give the same bits. They take columns; a row-major product is the same kernel
//! with its operands swapped, because the rows of `AB` are the columns of `BᵀAᵀ`.

use super::arrays::{Stored, reshape, transposed};
use super::sum_of_products;
use crate::Scalar;
use crate::float::simd::with_avx2;
use crate::float::tiles;
use crate::scalar::Lanes;

/// A matrix given as rows times a vector, for any scalar.
#[inline(always)]
pub(crate) fn row_by_row<T: Scalar, const R: usize, const C: usize>(
    rows: &[[T; C]; R],
    vector: &[T; C],
) -> [T; R] {
    let mut result = [T::zero(); R];
    for i in 0..R {
        result[i] = sum_of_products(&rows[i], vector, C);
    }
    result
}

/// The product of two matrices given as columns, for any scalar.
#[inline]
pub(crate) fn entry_by_entry<T, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: &[[T; K]; C],
) -> [[T; R]; C]
where
    T: Scalar,
{
    entry_by_entry_inlined(a, b)
}

/// The same, for a caller that is compiled for other instructions than the rest of the program.
#[inline(always)]
pub(crate) fn entry_by_entry_inlined<T: Scalar, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: &[[T; K]; C],
) -> [[T; R]; C] {
    let rows = transposed(a);
    let mut result = [[T::zero(); R]; C];
    for j in 0..C {
        result[j] = row_by_row(&rows, &b[j]);
    }
    result
}

/// Builds each column of the product as a weighted sum of columns, which compilers vectorise.
#[inline(always)]
fn column_by_column<T: Scalar, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: &[[T; K]; C],
) -> [[T; R]; C] {
    let mut result = [[T::zero(); R]; C];
    if K == 0 {
        return result;
    }
    let ((pairs, odd), (results, last)) = (b.as_chunks::<2>(), result.as_chunks_mut::<2>());
    for (weights, columns) in pairs.iter().zip(results) {
        *columns = weighted_sums(a, weights);
    }
    if let ([weights], [column]) = (odd, last) {
        [*column] = weighted_sums(a, &[*weights]);
    }
    result
}

/// A few columns of the product at once, so that each load of `a` serves them all.
#[inline(always)]
fn weighted_sums<T: Scalar, const R: usize, const K: usize, const FEW: usize>(
    a: &[[T; R]; K],
    weights: &[[T; K]; FEW],
) -> [[T; R]; FEW] {
    let mut columns = [a[0]; FEW];
    for j in 0..FEW {
        for i in 0..R {
            columns[j][i] *= weights[j][0];
        }
    }
    for k in 1..K {
        for j in 0..FEW {
            for i in 0..R {
                columns[j][i] += a[k][i] * weights[j][k];
            }
        }
    }
    columns
}

/// `Kernels::multiply_columns` for the scalar of the lanes `V`.
#[inline(always)]
pub(crate) fn of_floats<V: Lanes, const R: usize, const K: usize, const C: usize>(
    a: &[[V::Scalar; R]; K],
    b: &[[V::Scalar; K]; C],
) -> [[V::Scalar; R]; C] {
    if const { R == 4 && K == 4 } {
        *reshape(&four_by_four::<V, C>(reshape(a), reshape(b)))
    } else if const { R == 3 && K == 3 && C == 3 } {
        *reshape(&three_by_three::<V>(reshape(a), reshape(b)))
    } else {
        column_by_column(a, b)
    }
}

/// From this many multiplications up, wider registers repay the call that reaching them takes.
pub(crate) const WORTH_A_CALL: usize = 220;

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

/// `Kernels::multiply_rows` for the scalar of the lanes `V`.
#[inline(always)]
pub(crate) fn rows_of_floats<V: Lanes, const R: usize, const C: usize>(
    rows: &[[V::Scalar; C]; R],
    vector: &[V::Scalar; C],
) -> [V::Scalar; R] {
    if const { R == 4 && C == 4 } {
        let (&[a, b, c, d], &[v]) = (reshape(rows), reshape(core::array::from_ref(vector)));
        let v = V::new(v);
        let [x, y, z, w] =
            V::transposed([V::new(a) * v, V::new(b) * v, V::new(c) * v, V::new(d) * v]);
        let &[result] = reshape(&[(x + y + z + w).to_array()]);
        result
    } else if const { R >= 4 && C >= 4 && R * C >= WORTH_A_CALL } {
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

/// `Kernels::affine` for any scalar. The fourth row is left out, as it might overflow an integer to
/// no purpose.
#[inline(always)]
pub(crate) fn affine<T: Scalar>(
    matrix: Stored<'_, T, 4>,
    [x, y, z]: [T; 3],
    is_point: bool,
) -> [T; 3] {
    let rows = if matrix.are_rows { *matrix.arrays } else { transposed(matrix.arrays) };
    let times = |row @ [a, b, c, _]: [T; 4]| {
        if is_point {
            sum_of_products(&row, &[x, y, z, T::one()], 4)
        } else {
            sum_of_products(&[a, b, c], &[x, y, z], 3)
        }
    };
    [times(rows[0]), times(rows[1]), times(rows[2])]
}

/// `Kernels::affine` for the scalar of the lanes `V`.
#[inline(always)]
pub(crate) fn affine_of_floats<V: Lanes>(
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
