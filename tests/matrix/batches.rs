//! A batch gives the bits of a loop, at every length and alignment.

use laymat::{ColumnMajor, Error, Layout, Matrix4, Real, Vector, Vector3, Vector4};

use crate::support::{check, for_every_scalar_and_layout};

fn a_batch_matches_single_calls<T: Real, L: Layout>() {
    check(60, |source| {
        let m: Matrix4<T, L> = source.matrix(8.0);
        let (start, end) = (source.below(9), 9 + source.below(30));

        let points: Vec<Vector3<T>> = (0..end).map(|_| source.vector(8.0)).collect();
        let singly = |i: usize| {
            if i < start { points[i] } else { (m * points[i].extend(T::one())).truncate() }
        };
        let expected: Vec<Vector3<T>> = (0..end).map(singly).collect();
        let (mut output, mut in_place) = (points.clone(), points.clone());
        m.transform_points(&points[start..], &mut output[start..]).unwrap();
        m.transform_points_in_place(&mut in_place[start..]);
        assert_eq!((&output, &in_place), (&expected, &expected));
        assert_eq!(m.transform_point(points[start]), expected[start]);

        let vectors: Vec<Vector4<T>> = (0..end).map(|_| source.vector(8.0)).collect();
        let mut output = vectors.clone();
        m.mul_vectors(&vectors[start..], &mut output[start..]).unwrap();
        assert!((0..end).all(|i| output[i] == if i < start { vectors[i] } else { m * vectors[i] }));
    });
}

fn unequal_lengths_are_refused_and_nothing_is_written<T: Real, L: Layout>() {
    let (m, error) = (Matrix4::<T, L>::identity(), Error::LengthMismatch { expected: 3, found: 2 });
    let (mut points, mut vectors) = ([Vector::zeros(); 2], [Vector::zeros(); 2]);
    assert_eq!(m.transform_points(&[Vector::unit(0); 3], &mut points), Err(error));
    assert_eq!(m.mul_vectors(&[Vector::unit(0); 3], &mut vectors), Err(error));
    assert_eq!((points, vectors), ([Vector::zeros(); 2], [Vector::zeros(); 2]));
    assert_eq!(m.transform_points(&[], &mut []), Ok(()));
}

for_every_scalar_and_layout!(
    a_batch_matches_single_calls,
    unequal_lengths_are_refused_and_nothing_is_written
);

/// From 16 MiB of output up, a batch is written with streaming stores.
fn a_batch_too_large_for_the_caches_matches_too<T: Real>() {
    fn law<T: Real, const N: usize>(
        batch: impl Fn(&[Vector<T, N>], &mut [Vector<T, N>]) -> Result<(), Error>,
        single: impl Fn(Vector<T, N>) -> Vector<T, N>,
    ) {
        // The period is prime, so a result that lands in the wrong block or lane is a wrong one.
        let period: Vec<_> =
            (0..101).map(|i| Vector::from_fn(|k| T::lit(0.3 * (N * i + k) as f64))).collect();
        let expected: Vec<_> = period.iter().map(|&v| single(v)).collect();
        let input = period.repeat((16 << 20) / size_of_val(&period[..]) + 2);
        let mut output = input.clone();
        batch(&input[1..], &mut output[1..]).unwrap();

        let chunks: Vec<_> = output.chunks(period.len()).collect();
        assert_eq!((chunks[0][0], &chunks[0][1..]), (input[0], &expected[1..]));
        for chunk in chunks[1..].iter().step_by(7).chain(chunks.last()) {
            assert_eq!(*chunk, expected);
        }
    }
    let m = Matrix4::<T, ColumnMajor>::from_fn(|i, j| T::lit((1 + i * 4 + j) as f64 / 7.0));
    law(|input, output| m.transform_points(input, output), |point| m.transform_point(point));
    law(|input, output| m.mul_vectors(input, output), |vector| m * vector);
}

mod a_batch_too_large_for_the_caches_matches_too {
    crate::support::cases!(a_batch_too_large_for_the_caches_matches_too: in_f32<f32>, in_f64<f64>);
}

#[test]
fn the_unused_last_row_cannot_overflow_an_integer() {
    let m =
        Matrix4::<i8, ColumnMajor>::from_fn(|i, j| if i == 3 { i8::MAX } else { i8::from(i == j) });
    assert_eq!(m.transform_point(Vector3::new(1, 2, 3)), Vector3::new(1, 2, 3));
}
