#![cfg(feature = "quickcheck")]

use laymat::arbitrary::{Invertible, Rotation};
use laymat::{Layout, Matrix, Matrix2, Matrix3, Quaternion, Real, Rigid, RowMajor, Scalar};
use laymat::{Matrix4, Rigid2, Trs, Twist, Vector, Vector3};
use quickcheck::{Arbitrary, Gen};

use crate::support::{assert_within, eps, float, for_every_scalar, for_every_scalar_in_one_layout};
use crate::support::{matrix, vector};

for_every_scalar_in_one_layout!(
    entries_cover_zeros_whole_numbers_fractions_and_the_size,
    a_matrix_shrinks_to_the_entry_that_matters,
    invertible_matrices_stay_invertible_as_they_shrink,
    rotation_matrices_are_rotations_and_shrink_to_the_identity,
);
for_every_scalar!(
    rotations_vary_and_shrink_to_one_axis,
    poses_shrink_to_what_matters,
    planar_poses_vary_and_shrink_to_what_matters,
    nodes_split_again_and_shrink_to_what_matters
);

fn draw<A: Arbitrary>(count: usize, size: usize) -> Vec<A> {
    let mut generator = Gen::from_size_and_seed(size, 1);
    (0..count).map(|_| A::arbitrary(&mut generator)).collect()
}

/// Shrinks as quickcheck does, to the first value that fails with no simpler one failing.
fn shrunk<A: Arbitrary>(mut value: A, fails: impl Fn(&A) -> bool) -> A {
    for _ in 0..500 {
        match value.shrink().find(&fails) {
            Some(simpler) => value = simpler,
            None => return value,
        }
    }
    panic!("shrinking does not end");
}

fn entries_cover_zeros_whole_numbers_fractions_and_the_size<T: Real, L: Layout>() {
    let matrices = draw::<Matrix<T, 2, 5, L>>(100, 40);
    let entries: Vec<f64> = matrices.iter().flat_map(|m| m.as_slice()).map(|&x| float(x)).collect();
    assert!(entries.iter().all(|x| x.abs() <= 40.0));
    let kinds: [fn(f64) -> bool; 6] = [
        |x| x == 0.0,
        |x| (2.0..39.0).contains(&x.abs()) && x.fract() == 0.0,
        |x| (0.01..0.49).contains(&x.abs()),
        |x| (0.51..0.99).contains(&x.abs()),
        |x| x > 20.0 && x.fract() != 0.0,
        |x| x < -20.0 && x.fract() != 0.0,
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        assert!(entries.iter().filter(|&&x| kind(x)).count() > 50, "kind {index} is rare");
    }
}

#[test]
fn narrow_and_unsigned_scalars_get_values_that_they_can_hold() {
    fn share_above_ten<T: Scalar>(size: usize) -> f64 {
        let drawn = draw::<Vector<T, 1>>(1000, size);
        drawn.iter().filter(|v| v[0].to_f64().unwrap().abs() > 10.0).count() as f64 / 1000.0
    }
    // Three draws in five span the size.
    assert!(share_above_ten::<u8>(200) > 0.45);
    assert!(share_above_ten::<i8>(1_000_000) < 0.01);
    assert_eq!(shrunk(Vector::from([u64::MAX, 9]), |v| v[0] >= 3), Vector::from([3, 0]));
}

#[test]
fn a_scalar_shrinks_by_halves_then_by_ones() {
    let simpler = |x: f64| Vector::from([x]).shrink().map(|v| v[0]).collect::<Vec<_>>();
    assert_eq!(simpler(9.5), [0.0, 4.0, 8.0, 9.0]);
    assert_eq!(simpler(-9.0), [0.0, -4.0, -8.0, 9.0]);
    assert_eq!([simpler(0.25), simpler(-0.25)], [[0.0]; 2]);
    assert_eq!(simpler(0.0), [0.0; 0]);
}

fn a_matrix_shrinks_to_the_entry_that_matters<T: Real, L: Layout>() {
    let start = matrix::<T, 2, 3, L>([[0.3, -71.5, 8.0], [-99.25, 2.0, -0.5]]);
    let least = shrunk(start, |m| m[(1, 0)].abs() >= T::lit(6.5));
    assert_eq!(least, matrix([[0.0; 3], [7.0, 0.0, 0.0]]));
}

fn invertible_matrices_stay_invertible_as_they_shrink<T: Real, L: Layout>() {
    for start in draw::<Invertible<T, 2, L>>(20, 100) {
        assert_ne!(start.0, Matrix2::identity());
        let least = shrunk(start, |Invertible(m)| {
            assert!(m.inverse().is_ok() && m.condition_number().unwrap() <= 1000.0);
            true
        });
        let zeros = least.0.as_slice().iter().filter(|entry| entry.is_zero()).count();
        assert_eq!(zeros, 2, "{least:?}");
    }
}

#[test]
fn large_matrices_are_drawn_and_impossible_ones_are_the_identity() {
    for Invertible(m) in draw::<Invertible<f32, 12, RowMajor>>(5, 100) {
        assert!(m != Matrix::identity() && m.condition_number().unwrap() <= 1000.0);
    }
    assert_eq!(draw::<Invertible<f64, 2, RowMajor>>(1, 0)[0].0, Matrix::identity());
}

#[cfg(feature = "fixed")]
#[test]
fn the_inverse_of_an_invertible_matrix_fits_a_narrow_scalar() {
    for Invertible(m) in draw::<Invertible<fixed::types::I4F12, 2, RowMajor>>(100, 1) {
        assert!(m.inverse().is_ok());
    }
}

fn rotation_matrices_are_rotations_and_shrink_to_the_identity<T: Real, L: Layout>() {
    for start in draw::<Rotation<T, L>>(10, 100) {
        let least = shrunk(start, |Rotation(m)| {
            assert_within!(m * m.transpose(), Matrix3::<T, L>::identity(), 16.0 * eps::<T>());
            m.determinant() > T::zero()
        });
        assert_eq!(least.0, Matrix3::identity());
    }
}

fn rotations_vary_and_shrink_to_one_axis<T: Real>() {
    let drawn = draw::<Quaternion<T>>(200, 100);
    let count = |kind: &dyn Fn([f64; 4]) -> bool| {
        drawn.iter().filter(|q| kind(q.to_xyzw().map(float))).count()
    };
    assert!(count(&|[.., w]| w == 0.0) >= 10, "half turns");
    assert!(count(&|q| q.iter().all(|part| part.abs() > 0.01)) >= 100, "general turns");

    let turns_about_y = |q: &Quaternion<T>| q.to_xyzw()[1].abs() > T::lit(0.02);
    for start in drawn.into_iter().filter(turns_about_y) {
        let [x, y, z, w] = shrunk(start, turns_about_y).to_xyzw().map(float);
        assert_eq!([x, y.abs(), z, w], [0.0, 1.0, 0.0, 0.0]);
    }
    assert_eq!(Quaternion::<T>::identity().shrink().count(), 0);

    let [x, y, z, w] = [0.6, 0.01, 0.0, 0.8].map(T::lit);
    let simpler = Quaternion::from_xyzw(x, y, z, w).unwrap().shrink();
    let simpler: Vec<_> = simpler.map(|q| q.to_xyzw().map(float)).collect();
    assert_eq!(simpler, [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]]);
}

fn poses_shrink_to_what_matters<T: Real>() {
    let is_high = |pose: &Rigid<T>| pose.translation().y >= T::lit(3.0);
    let high: Vec<_> = draw::<Rigid<T>>(40, 100).into_iter().filter(is_high).collect();
    assert!(high.len() > 3);
    for start in high {
        let least = Rigid::new(Quaternion::identity(), vector([0.0, 3.0, 0.0]));
        assert_eq!(shrunk(start, is_high), least);
        let is_turned = |pose: &Rigid<T>| pose.rotation::<RowMajor>() != Matrix3::identity();
        if is_turned(&start) {
            assert_eq!(shrunk(start, is_turned).translation(), Vector3::zeros());
        }
    }
}

fn planar_poses_vary_and_shrink_to_what_matters<T: Real>() {
    let drawn = draw::<Rigid2<T>>(100, 100);
    let count =
        |kind: fn(f64) -> bool| drawn.iter().filter(|pose| kind(float(pose.angle()))).count();
    assert!(count(|angle| angle.cos().abs() < 1e-4) >= 5, "quarter turns");
    assert!(count(|angle| angle < -2.0) >= 5 && count(|angle| angle > 2.0) >= 5);
    let is_high = |pose: &Rigid2<T>| pose.translation().y >= T::lit(3.0);
    let start = drawn.into_iter().find(|pose| is_high(pose) && !pose.angle().is_zero()).unwrap();
    assert_eq!(shrunk(start, is_high), Rigid2::from_translation(vector([0.0, 3.0])));
}

fn nodes_split_again_and_shrink_to_what_matters<T: Real>() {
    let drawn = draw::<Trs<T>>(50, 100);
    assert!(drawn.iter().all(|&node| Trs::try_from(Matrix4::<T, RowMajor>::from(node)).is_ok()));
    let mirrors_y = |node: &Trs<T>| node.scale.y < T::zero();
    let start = drawn.into_iter().find(mirrors_y).unwrap();
    let scale = Vector3::splat(T::one()).with_y(start.scale.y);
    assert_eq!(shrunk(start, mirrors_y), Trs { scale, ..Trs::identity() });
}

#[test]
fn a_twist_shrinks_to_the_component_that_matters() {
    let spins = |twist: &Twist<f64>| twist.angular.z >= 2.0;
    let start = draw(20, 100).into_iter().find(spins).unwrap();
    assert_eq!(shrunk(start, spins), Twist::new(Vector3::ZERO, Vector3::Z * 2.0));
}
