//! A batch gives the bits of a loop, at every length and alignment.

use laymat::{ColumnMajor, Error, Layout, Matrix4, Real, Vector, Vector3, Vector4};

use crate::support::{check, for_each_layout, for_every_scalar_in_one_layout};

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

for_every_scalar_in_one_layout!(a_batch_matches_single_calls);
for_each_layout!(unequal_lengths_are_refused_and_nothing_is_written);

#[test]
fn the_unused_last_row_cannot_overflow_an_integer() {
    let m =
        Matrix4::<i8, ColumnMajor>::from_fn(|i, j| if i == 3 { i8::MAX } else { i8::from(i == j) });
    assert_eq!(m.transform_point(Vector3::new(1, 2, 3)), Vector3::new(1, 2, 3));
}
