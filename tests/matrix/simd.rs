//! SIMD gives the bits of the portable code, which is what `AnyFloat` takes.

use std::fmt::Debug;

use laymat::{AnyFloat, Axes, ColumnMajor, Layout, LookAt, Matrix, Matrix4, Real, RowMajor};
use num_traits::Float;

use crate::support::beside_glam::for_both_floats;
use crate::support::{Source, cases, check};

fn assert_same_bits(simd: impl Debug, portable: impl Debug) {
    let numbers = |text: String| text.replace("AnyFloat", "").replace(['(', ')'], "");
    assert_eq!(numbers(format!("{simd:?}")), numbers(format!("{portable:?}")));
}

/// Mostly ordinary entries, with zeros of both signs, subnormals and values that overflow.
fn awkward<T: Real, const R: usize, const C: usize, L: Layout>(
    source: &mut Source,
) -> Matrix<T, R, C, L> {
    let scales = [T::one(), T::zero(), T::eps() / T::largest(), T::largest()];
    let kinds = 1 + source.below(4);
    Matrix::from_fn(|_, _| source.scalar::<T>(1.0) * source.pick(&scales[..kinds]))
}

fn products<T: Real + Float, L: Layout>() {
    fn law<T: Real + Float, L: Layout, const N: usize>() {
        check(100, |source| {
            let (a, b) = (awkward::<T, N, N, L>(source), awkward::<T, N, N, L>(source));
            let (portable_a, portable_b) = (a.map(AnyFloat), b.map(AnyFloat));
            assert_same_bits(a * b, portable_a * portable_b);
            assert_same_bits(a * b.row(0), portable_a * portable_b.row(0));
            assert_same_bits(b.row(0) * a, portable_b.row(0) * portable_a);
            // `f32` expands a small determinant in `f64`, which `AnyFloat` cannot. The lockstep hash
            // compares that one between the back ends.
            if N > 4 || size_of::<T>() == size_of::<f64>() {
                assert_same_bits(a.determinant(), portable_a.determinant());
            }
        });
    }
    law::<T, L, 3>();
    law::<T, L, 4>();
    law::<T, L, 9>();

    // These shapes take every kind of tile, and every remainder of one.
    fn shape<T: Real + Float, L: Layout, const R: usize, const K: usize, const C: usize>() {
        check(5, |source| {
            let (a, b) = (awkward::<T, R, K, L>(source), awkward::<T, K, C, L>(source));
            assert_same_bits(a * b, a.map(AnyFloat) * b.map(AnyFloat));
            assert_same_bits(a * b.column(0), a.map(AnyFloat) * b.column(0).map(AnyFloat));
            assert_same_bits(a.mul_transpose(&b.transpose()), a * b);
            assert_same_bits(a.transpose().transpose_mul(&b), a * b);

            let inner = awkward::<T, K, K, L>(source);
            let (ours, plain) = (a.sandwich(&inner), a * inner * a.transpose());
            assert_same_bits(ours.lower_triangle(), plain.lower_triangle());
            assert_same_bits(ours, ours.transpose());
        });
    }
    shape::<T, L, 15, 14, 6>();
    shape::<T, L, 27, 8, 2>();
    shape::<T, L, 18, 7, 7>();
    shape::<T, L, 6, 6, 6>();
}

fn look_at<T: Real + Float>() {
    type L = ColumnMajor;
    check(300, |source| {
        let [eye, target, up] = awkward::<T, 3, 3, L>(source).to_rows().map(laymat::Vector::from);
        let portable = LookAt::new(eye.map(AnyFloat), target.map(AnyFloat), up.map(AnyFloat));
        assert_same_bits(
            Matrix4::<T, L>::look_at(eye, target, up),
            Matrix4::<_, L>::look_at(portable.eye, portable.target, portable.up),
        );
        assert_same_bits(
            LookAt { eye, target, up }.pose(Axes::OpenCv),
            portable.pose(Axes::OpenCv),
        );
    });
}

mod products {
    use super::*;
    cases!(products: f32_rows<f32, RowMajor>, f32_columns<f32, ColumnMajor>, f64_rows<f64, RowMajor>, f64_columns<f64, ColumnMajor>);
}

for_both_floats!(look_at);
