//! Batches of floats in AVX2, chosen at run time. They give the bits of a loop over single points.
//!
//! Points lie three values apart, which fits no register. For `f32`, eight of them are sorted
//! into a register for each coordinate, and back. For `f64` the results stay as they are to lie
//! in memory, and each lane is given its own point and its own row of the matrix.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::array;
use core::mem::transmute;

use crate::Scalar;
use crate::kernels::avx2::Avx2;
use crate::kernels::batch::Batch;
use crate::scalar::lanes::order;

pub(super) fn of_f32(_: Avx2, columns: &[[f32; 4]; 4], batch: Batch<'_, f32>) {
    // SAFETY: the first argument proves that the processor has AVX2.
    unsafe { batch_f32(columns, batch) }
}

pub(super) fn of_f64(_: Avx2, columns: &[[f64; 4]; 4], batch: Batch<'_, f64>) {
    // SAFETY: the first argument proves that the processor has AVX2.
    unsafe { batch_f64(columns, batch) }
}

/// The same bytes as another type. Only for floats, arrays of them and registers of them.
macro_rules! bytes_as {
    ($value:expr, $from:ty => $to:ty) => {
        // SAFETY: `transmute` checks the sizes, and every bit pattern is a valid float.
        unsafe { transmute::<$from, $to>($value) }
    };
}

#[inline(always)]
fn eight(lane: impl Fn(usize) -> f32) -> __m256 {
    bytes_as!(array::from_fn(lane), [f32; 8] => __m256)
}

#[inline(always)]
fn four(lane: impl Fn(usize) -> f64) -> __m256d {
    bytes_as!(array::from_fn(lane), [f64; 4] => __m256d)
}

#[target_feature(enable = "avx2")]
fn batch_f32(m: &[[f32; 4]; 4], batch: Batch<'_, f32>) {
    let sum = |[a, b, c, d]: [__m256; 4]| _mm256_add_ps(_mm256_add_ps(_mm256_add_ps(a, b), c), d);

    let entries = m.map(|column| column.map(|entry| _mm256_set1_ps(entry)));
    // Lane `i` comes from the register `i % 3`.
    let interleave =
        |a, b, c| _mm256_blend_ps::<0b0010_0100>(_mm256_blend_ps::<0b1001_0010>(a, b), c);
    let rotate = |lanes, by: i32| {
        let order =
            _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(by));
        _mm256_permutevar8x32_ps(lanes, order)
    };
    let points = |block: &[[f32; 3]; 8]| {
        // Each coordinate is in another lane of each register. Interleaving gathers all eight,
        // with the ys one lane after their xs and the zs two.
        let [a, b, c] = bytes_as!(*block, [[f32; 3]; 8] => [__m256; 3]);
        let point =
            [interleave(a, b, c), rotate(interleave(c, a, b), 1), rotate(interleave(b, c, a), 2)];
        let coordinate = |row: usize| {
            let term = |k: usize| _mm256_mul_ps(entries[k][row], point[k]);
            sum([term(0), term(1), term(2), entries[3][row]])
        };
        let [x, y, z] = [coordinate(0), rotate(coordinate(1), -1), rotate(coordinate(2), -2)];
        let results = [interleave(x, y, z), interleave(z, x, y), interleave(y, z, x)];
        bytes_as!(results, [__m256; 3] => [[f32; 3]; 8])
    };

    let columns = m.map(|column| eight(|i| column[i % 4]));
    let pair = |v| {
        sum([
            _mm256_mul_ps(columns[0], _mm256_permute_ps::<{ order(0, 0, 0, 0) }>(v)),
            _mm256_mul_ps(columns[1], _mm256_permute_ps::<{ order(1, 1, 1, 1) }>(v)),
            _mm256_mul_ps(columns[2], _mm256_permute_ps::<{ order(2, 2, 2, 2) }>(v)),
            _mm256_mul_ps(columns[3], _mm256_permute_ps::<{ order(3, 3, 3, 3) }>(v)),
        ])
    };
    let vectors = |block: &[[f32; 4]; 4]| {
        let [first, second] = bytes_as!(*block, [[f32; 4]; 4] => [__m256; 2]);
        bytes_as!([pair(first), pair(second)], [__m256; 2] => [[f32; 4]; 4])
    };
    in_blocks(m, batch, points, vectors);
}

#[target_feature(enable = "avx2")]
fn batch_f64(m: &[[f64; 4]; 4], batch: Batch<'_, f64>) {
    let sum = |[a, b, c, d]: [__m256d; 4]| _mm256_add_pd(_mm256_add_pd(_mm256_add_pd(a, b), c), d);

    let rows = [0, 4, 8].map(|first| m.map(|column| four(|i| column[(first + i) % 3])));
    let points = |block: &[[f64; 3]; 4]| {
        let register = |index: usize| {
            // Each register spans two points: a blend of two broadcasts.
            let term =
                |k: usize| _mm256_mul_pd(rows[index][k], four(|i| block[(4 * index + i) / 3][k]));
            sum([term(0), term(1), term(2), rows[index][3]])
        };
        bytes_as!([register(0), register(1), register(2)], [__m256d; 3] => [[f64; 3]; 4])
    };

    let columns = m.map(|column| four(|i| column[i]));
    let vectors = |[v]: &[[f64; 4]; 1]| {
        let term = |k: usize| _mm256_mul_pd(columns[k], _mm256_set1_pd(v[k]));
        bytes_as!(sum([term(0), term(1), term(2), term(3)]), __m256d => [[f64; 4]; 1])
    };
    in_blocks(m, batch, points, vectors);
}

/// Runs kernels that take `P` points or `V` vectors at a time, and takes the rest one by one.
#[inline]
#[target_feature(enable = "avx2")]
fn in_blocks<T: Scalar, const P: usize, const V: usize>(
    columns: &[[T; 4]; 4],
    batch: Batch<'_, T>,
    points: impl Fn(&[[T; 3]; P]) -> [[T; 3]; P],
    vectors: impl Fn(&[[T; 4]; V]) -> [[T; 4]; V],
) {
    match batch {
        Batch::Points(input, output) => {
            blocks(input, output, points, |from, to| Batch::Points(from, to).one_by_one(columns));
        }
        Batch::Vectors(input, output) => {
            blocks(input, output, vectors, |from, to| Batch::Vectors(from, to).one_by_one(columns));
        }
        Batch::PointsInPlace(all) => {
            let (whole, rest) = all.as_chunks_mut();
            for block in whole {
                *block = points(block);
            }
            Batch::PointsInPlace(rest).one_by_one(columns);
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn blocks<T: Scalar, const W: usize, const N: usize>(
    input: &[[T; W]],
    output: &mut [[T; W]],
    kernel: impl Fn(&[[T; W]; N]) -> [[T; W]; N],
    one_by_one: impl Fn(&[[T; W]], &mut [[T; W]]),
) {
    let ((input, input_rest), (output, output_rest)) = (input.as_chunks(), output.as_chunks_mut());
    for (block, place) in input.iter().zip(output) {
        *place = kernel(block);
    }
    one_by_one(input_rest, output_rest);
}
