//! `Trs` against exact arithmetic, and against the matrix that it stands for.

use laymat::{ColumnMajor, Error, Matrix4, Quaternion, Real, Rigid, RowMajor, Trs, Vector3};

use crate::support::*;

for_every_scalar!(
    a_point_is_scaled_then_rotated_then_translated,
    a_matrix_splits_into_the_parts_that_made_it,
    each_part_is_interpolated_on_its_own,
);

/// It takes x to y, y to z and z to x, and has exact components in every scalar.
fn cycle<T: Real>() -> Quaternion<T> {
    let half = T::lit(0.5);
    Quaternion::from_xyzw(half, half, half, half).unwrap()
}

fn a_point_is_scaled_then_rotated_then_translated<T: Real>() {
    let node = Trs::<T>::new(vector([10.0, 20.0, 30.0]), cycle(), vector([2.0, -3.0, 0.5]));
    let point = vector([1.0, 2.0, 4.0]);
    assert_eq!(node.transform_point(point), vector([12.0, 22.0, 24.0]));
    assert_eq!(Matrix4::<T, RowMajor>::from(node).transform_point(point), vector([12., 22., 24.]));
    assert_eq!(Trs::default().transform_point(point), point);

    let rigid = Rigid::new(cycle(), node.translation);
    assert_eq!(Trs::from(rigid), Trs { scale: vector([1.0; 3]), ..node });
    assert_eq!(node.cast::<f64>().unwrap().cast(), Ok(node));
}

fn a_matrix_splits_into_the_parts_that_made_it<T: Real>() {
    let node = Trs::<T>::new(vector([1.0, 2.0, 3.0]), cycle(), vector([-2.0, 4.0, 0.5]));
    let mut matrix = Matrix4::<T, ColumnMajor>::from(node);
    assert_eq!(Trs::try_from(matrix), Ok(node));
    matrix[(0, 0)] = T::one();
    assert_eq!(Trs::try_from(matrix), Err(Error::NotTrs));
}

fn each_part_is_interpolated_on_its_own<T: Real>() {
    let about_z = |angle: f64| Quaternion::from_rotation_z(T::lit(angle));
    let end = Trs::new(vector([8.0, 0.0, -4.0]), about_z(2.0), vector([5.0, 1.0, 9.0]));
    let part = Trs::identity().interpolate(end, T::lit(0.25));
    assert_eq!((part.translation, part.scale), (vector([2.0, 0.0, -1.0]), vector([2.0, 1.0, 3.0])));
    assert_within!(part.rotation.to_xyzw(), about_z(0.5).to_xyzw(), 4.0 * eps::<T>());
}

#[test]
fn what_is_not_finite_or_does_not_fit_is_not_cast() {
    let huge = Trs { scale: Vector3::splat(1e300), ..Trs::identity() };
    assert_eq!(huge.cast::<f32>(), Err(Error::Overflow));
    let broken = Trs { scale: Vector3::splat(f64::NAN), ..huge };
    assert_eq!(broken.cast::<f32>(), Err(Error::NotFinite));
    assert!(huge.is_finite() && !broken.is_finite());
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_rounds_only_the_moved_point() {
    use fixed::types::I16F16;
    check(50, |source| {
        let rotation = Quaternion::from_rotation_vector(source.vector(2.0)).unwrap();
        let node = Trs::<I16F16>::new(source.vector(100.0), rotation, source.vector(0.01));
        let point = source.vector::<I16F16, 3>(30_000.0);
        let exact = node.cast::<f64>().unwrap().transform_point(point.map(float));
        assert_within!(node.transform_point(point), exact, 0.501 * eps::<I16F16>());
    });
    // The scaled point is beyond the range, and the translation brings it back.
    let node = Trs::<I16F16>::new(vector([-3e4; 3]), cycle(), vector([2.0; 3]));
    assert_eq!(node.transform_point(vector([2e4; 3])), vector([1e4; 3]));
    assert!(std::panic::catch_unwind(|| node.transform_point(vector([-2e4; 3]))).is_err());
}
