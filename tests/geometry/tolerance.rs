//! What counts as a rotation, what is kept as it is, and what it is snapped to.

use laymat::{Error, Layout, Matrix, Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Vector3};

use crate::rotations::*;
use crate::support::*;

for_every_scalar_and_layout!(a_matrix_that_scales_shears_or_mirrors_is_not_rigid);
for_every_scalar!(
    a_drifted_matrix_is_snapped_to_the_nearest_rotation,
    each_entry_of_the_drift_counts_up_to_the_stated_limit,
    a_matrix_is_kept_only_as_far_as_rounding_reaches,
    a_last_row_that_projects_is_not_rigid,
    every_rotation_typed_with_three_decimals_is_accepted,
    a_quaternion_is_rebuilt_from_its_components_bit_for_bit,
);

fn rigid<T: Real>(rotation: Matrix3<T, RowMajor>) -> Result<Rigid<T>, Error> {
    Rigid::from_parts(&rotation, Vector3::zeros())
}

/// The identity, changed so that one entry of `RᵀR - I` and its twin are `drift`.
fn drifted<T: Real>(entry: (usize, usize), drift: f64) -> Matrix3<T, RowMajor> {
    let mut m = Matrix3::identity();
    m[entry] = T::lit(if entry.0 == entry.1 { (1.0 + drift).sqrt() } else { drift });
    m
}

fn a_matrix_that_scales_shears_or_mirrors_is_not_rigid<T: Real, L: Layout>() {
    check(20, |source| {
        let turn = Matrix3::<T, L>::from(rotation(source));
        let scaled = |factors| turn * Matrix3::from_diagonal(vector(factors));
        let huge = Matrix3::from_fn(|_, _| T::largest());
        let sheared = turn * drifted((0, 1), 0.01).to_layout();
        let mirrored = [scaled([1.0, 1.0, -1.0]), -turn];
        for bad in [scaled([0.125; 3]), scaled([1.0, 1.01, 1.0]), sheared, huge, Matrix3::zeros()]
            .iter()
            .chain(&mirrored)
        {
            assert_eq!(Quaternion::from_matrix(bad), Err(Error::NotRigid));
            assert_eq!(Rigid::try_from(bad.to_homogeneous()), Err(Error::NotRigid));
        }
    });
}

/// A rotation times a symmetric matrix near the identity has that rotation as its nearest.
fn a_drifted_matrix_is_snapped_to_the_nearest_rotation<T: Real>() {
    check(100, |source| {
        let (q, noise) = (rotation::<f64>(source), source.matrix::<f64, 3, 3, RowMajor>(2e-4));
        let turn = Matrix3::from(q);
        let stretched = (turn * (Matrix3::identity() + noise + noise.transpose())).map(T::lit);
        let snapped = rigid(stretched).unwrap();
        assert_within!(snapped.rotation::<RowMajor>(), turn, within::<T>(6.0, 2.0));
        assert!(matrix_drift(snapped) <= within::<T>(4.0, 2.5));
        assert_rotation(
            Quaternion::from_matrix(&stretched).unwrap(),
            glam_quat(q),
            within::<T>(4.0, 1.5),
        );
    });
}

fn each_entry_of_the_drift_counts_up_to_the_stated_limit<T: Real>() {
    for entry in (0..9).map(|n| (n / 3, n % 3)) {
        for sign in [-1.0, 1.0] {
            assert!(
                matrix_drift(rigid(drifted::<T>(entry, sign * 2.47e-3)).unwrap())
                    <= 4.0 * eps::<T>()
            );
            assert_eq!(rigid(drifted::<T>(entry, sign * 2.53e-3)), Err(Error::NotRigid));
        }
    }
}

fn every_rotation_typed_with_three_decimals_is_accepted<T: Real>() {
    check(300, |source| {
        let q = rotation::<f64>(source);
        let typed = Matrix3::<f64, RowMajor>::from(q).map(|x| T::lit((x * 1e3).round() / 1e3));
        assert_rotation(rigid(typed).unwrap().to_quaternion(), glam_quat(q), 1e-3);
        assert_rotation(Quaternion::from_matrix(&typed).unwrap(), glam_quat(q), 1e-3);
        assert_rotation(typed.to_homogeneous().to_trs().unwrap().1, glam_quat(q), 2e-3);
    });
}

fn a_quaternion_is_rebuilt_from_its_components_bit_for_bit<T: Real>() {
    check(300, |source| {
        let (a, b) = (rotation::<T>(source), rotation::<T>(source));
        for q in [a, a * b, a.slerp(b, source.scalar(1.0))] {
            let [x, y, z, w] = q.to_xyzw();
            assert_eq!(Quaternion::from_xyzw(x, y, z, w), Ok(q));
        }
    });
}

fn a_matrix_is_kept_only_as_far_as_rounding_reaches<T: Real>() {
    let rounding = within::<T>(16.0, 2.0);
    let (kept, snapped) =
        (drifted::<T>((0, 1), rounding), drifted::<T>((0, 1), rounding + eps::<T>()));
    assert_eq!(rigid(kept).unwrap().rotation(), kept);
    assert_ne!(rigid(snapped).unwrap().rotation(), snapped);
}

#[cfg(feature = "fixed")]
#[test]
fn coarse_fixed_point_allows_eight_steps() {
    use fixed::types::{I4F12, I8F8};
    assert!(rigid(drifted::<I8F8>((0, 1), 8.0 / 256.0)).is_ok());
    assert_eq!(rigid(drifted::<I8F8>((0, 1), 9.0 / 256.0)), Err(Error::NotRigid));
    check(50, |source| {
        let (coarse, narrow) =
            (Rigid::from(rotation::<I8F8>(source)), Rigid::from(rotation::<I4F12>(source)));
        assert!(matrix_drift((coarse * coarse).cast::<f64>().unwrap()) <= 16.0 * f64::EPSILON);
        assert_eq!(rigid((narrow * narrow).rotation()), Ok(narrow * narrow));
    });
}

#[test]
fn half_floats_load_their_own_rotations() {
    check(100, |source| {
        let turn = Rigid::from(rotation::<laymat::AnyFloat<half::f16>>(source));
        assert_eq!(rigid(turn.rotation()), Ok(turn));
    });
}

fn a_last_row_that_projects_is_not_rigid<T: Real>() {
    let with_error = |column: usize, error: f64| {
        let mut m = Matrix4::<T, RowMajor>::identity();
        m[(3, column)] += T::lit(error);
        Rigid::try_from(m)
    };
    for column in 0..4 {
        assert_eq!(with_error(column, 9e-6), Ok(Rigid::identity()));
        assert_eq!(
            [with_error(column, 5e-5), with_error(column, -5e-5)],
            [Err(Error::NotRigid); 2]
        );
    }
    let transposed =
        Matrix4::<T, RowMajor>::from_translation(vector([0.0, 0.0005, 0.0])).transpose();
    assert_eq!(Rigid::try_from(transposed), Err(Error::NotRigid));
}

#[test]
fn a_matrix_that_is_not_finite_is_named() {
    for entry in (0..16).map(|n| (n / 4, n % 4)) {
        let mut m = Matrix4::<f32, RowMajor>::identity();
        m[entry] = f32::NAN;
        assert_eq!(Rigid::try_from(m), Err(Error::NotFinite));
        let top: Matrix<f32, 3, 4, RowMajor> = m.block(0, 0);
        assert_eq!(Rigid::try_from(top).err(), (entry.0 < 3).then_some(Error::NotFinite));
    }
}
