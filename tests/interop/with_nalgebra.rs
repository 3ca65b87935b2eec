#![cfg(feature = "nalgebra-035")]

use laymat::{Error, Layout, Matrix, Matrix3, Quaternion, Real, Rigid, Vector, Vector3};
use nalgebra as na;

use crate::support::vector;
use crate::support::{assert_within, check, eps, for_every_scalar, for_every_scalar_and_layout};
use crate::{for_both_layouts, numbered};

for_every_scalar_and_layout!(matrices_and_views_keep_their_entries);
for_every_scalar!(a_pose_comes_back_from_either_isometry);
for_both_layouts!(a_rotation_matrix_turns_vectors_alike);

fn matrices_and_views_keep_their_entries<T: Real, L: Layout>() {
    let ours = numbered::<T, 5, 7, L>();
    let theirs = na::SMatrix::from(ours);
    assert_eq!(theirs, na::SMatrix::<T, 5, 7>::from_fn(|row, column| ours[(row, column)]));
    assert_eq!(ours, theirs.into());
    assert_eq!(ours.block::<2, 3>(1, 4), Matrix::from(theirs.fixed_view::<2, 3>(1, 4)));
    assert_eq!(ours.column(2), Vector::from(theirs.column(2)));
}

#[test]
fn vectors_and_points_keep_their_components() {
    let ours = Vector3::new(1, 2, 3);
    assert_eq!(na::Vector3::new(1, 2, 3), na::Vector3::from(ours));
    assert_eq!(na::Point3::new(1, 2, 3), na::Point3::from(ours));
    assert_eq!(ours, na::Vector3::new(1, 2, 3).into());
    assert_eq!(ours, na::Point3::new(1, 2, 3).into());
}

fn a_rotation_matrix_turns_vectors_alike<L: Layout>() {
    let (theirs, v) = (na::Rotation3::new(na::Vector3::new(0.3, -1.0, 2.0)), [1.0, 2.0, 3.0]);
    assert_within!(
        Matrix3::<f64, L>::from(theirs) * vector(v),
        theirs * na::Vector3::from(v),
        1e-14
    );
}

#[test]
fn rotations_and_poses_move_points_alike() {
    check(100, |source| {
        let [axis, offset, point] = [(); 3].map(|()| source.vector::<f64, 3>(2.0));
        let theirs = na::Isometry3::new(offset.into(), axis.into());
        let their_point = na::Point3::from(point);
        let moved = (theirs * their_point).coords;

        let rotation = Quaternion::try_from(theirs.rotation).unwrap();
        assert_within!(rotation * point + offset, moved, 1e-13);
        assert_within!(na::UnitQuaternion::from(rotation).coords, theirs.rotation.coords, 1e-15);

        let with_matrix = na::IsometryMatrix3::new(offset.into(), axis.into());
        for pose in [Rigid::try_from(theirs).unwrap(), Rigid::try_from(with_matrix).unwrap()] {
            assert_within!(pose.transform_point(point), moved, 1e-13);
            assert_within!((na::Isometry3::from(pose) * their_point).coords, moved, 1e-13);
            assert_within!((na::IsometryMatrix3::from(pose) * their_point).coords, moved, 1e-13);
        }
    });
}

fn a_pose_comes_back_from_either_isometry<T: Real>() {
    let rotation = Quaternion::<T>::from_rotation_vector(vector([0.3, -1.0, 2.0])).unwrap();
    let (pose, point) = (Rigid::new(rotation, vector([1.0, 0.5, -1.0])), vector([1.0, -1.0, 0.5]));
    let (a, b) = (na::Isometry3::from(pose), na::IsometryMatrix3::from(pose));
    for back in [Rigid::try_from(a).unwrap(), Rigid::try_from(b).unwrap()] {
        assert_within!(back.transform_point(point), pose.transform_point(point), 16.0 * eps::<T>());
    }
}

#[test]
fn unchecked_values_that_are_not_rigid_are_refused() {
    let long = na::UnitQuaternion::new_unchecked(na::Quaternion::new(2.0, 0.0, 0.0, 0.0));
    assert_eq!(Quaternion::try_from(long), Err(Error::NotRigid));
    let (still, lost) = (na::Translation3::identity(), na::Translation3::new(f64::NAN, 0.0, 0.0));
    assert_eq!(Rigid::try_from(na::Isometry3::from_parts(still, long)), Err(Error::NotRigid));
    assert_eq!(Rigid::try_from(na::Isometry3::from(lost)), Err(Error::NotFinite));
    let mirror = na::Rotation3::from_matrix_unchecked(-na::Matrix3::identity());
    let mirrored = na::IsometryMatrix3::from_parts(still, mirror);
    assert_eq!(Rigid::try_from(mirrored), Err(Error::NotRigid));
}
