#![cfg(feature = "glam-034")]

use glam::{Affine3, Affine3A, DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use laymat::{Error, Layout, Matrix, Matrix4, Quaternion, Rigid, Vector, Vector2, Vector3};

use crate::support::{assert_within, check};
use crate::{for_both_layouts, numbered};

for_both_layouts!(square_matrices_keep_their_entries, affine_transforms_move_points_alike);

fn square_matrices_keep_their_entries<L: Layout>() {
    macro_rules! check {
        ($($scalar:ident $n:literal $theirs:ident),*) => {$(
            let ours = numbered::<$scalar, $n, $n, L>();
            let theirs = glam::$theirs::from(ours);
            for row in 0..$n {
                assert_eq!(theirs.row(row).to_array(), ours.to_rows()[row]);
            }
            assert_eq!(ours, theirs.into());
        )*};
    }
    check!(f32 2 Mat2, f32 3 Mat3, f32 3 Mat3A, f32 4 Mat4, f64 2 DMat2, f64 3 DMat3, f64 4 DMat4);

    let moved = Matrix4::<f32, L>::from(Mat4::from_translation(Vec3::new(1.0, 2.0, 3.0)));
    assert_eq!(moved, Matrix4::from_translation(Vector3::new(1.0, 2.0, 3.0)));
}

fn affine_transforms_move_points_alike<L: Layout>() {
    macro_rules! check {
        ($($scalar:ident $r:literal $c:literal $theirs:ident $apply:ident $point:expr),*) => {$(
            let ours = numbered::<$scalar, $r, $c, L>();
            let theirs = glam::$theirs::from(ours);
            assert_eq!(ours * $point.extend(1.0), theirs.$apply($point.into()).into());
            assert_eq!(ours, Matrix::from(theirs));
        )*};
    }
    check!(
        f32 2 3 Affine2 transform_point2 Vector2::new(2.0, -3.0),
        f64 2 3 DAffine2 transform_point2 Vector2::new(2.0, -3.0),
        f32 3 4 Affine3 transform_point3 Vector3::new(2.0, -3.0, 5.0),
        f32 3 4 Affine3A transform_point3 Vector3::new(2.0, -3.0, 5.0),
        f64 3 4 DAffine3 transform_point3 Vector3::new(2.0, -3.0, 5.0)
    );
}

#[test]
fn vectors_keep_their_components() {
    macro_rules! check {
        ($($scalar:ident: $($theirs:ident $components:tt)*),*) => {$($(
            let components = $components.map(<$scalar>::from);
            let theirs = glam::$theirs::from_array(components);
            assert_eq!(Vector::from(components), theirs.into());
            assert_eq!(theirs, Vector::from(components).into());
        )*)*};
    }
    const TWO: [u8; 2] = [1, 2];
    const THREE: [u8; 3] = [1, 2, 3];
    const FOUR: [u8; 4] = [1, 2, 3, 4];
    check!(
        f32: Vec2 TWO Vec3 THREE Vec3A THREE Vec4 FOUR, f64: DVec2 TWO DVec3 THREE DVec4 FOUR,
        i32: IVec2 TWO IVec3 THREE IVec4 FOUR, u32: UVec2 TWO UVec3 THREE UVec4 FOUR
    );
}

#[test]
fn rotations_and_poses_move_points_alike() {
    macro_rules! check {
        ($source:ident, $scalar:ident, $quaternion:ident, $($transform:ident)*) => {
            let bound = 64.0 * f64::from(<$scalar>::EPSILON);
            let [axis, offset, point] = [(); 3].map(|()| $source.vector::<$scalar, 3>(1.0));
            let theirs = $quaternion::from_scaled_axis(axis.into());
            let ours = Quaternion::try_from(theirs).unwrap();
            assert_within!(ours * point, Vector3::from(theirs.mul_vec3(point.into())), bound);
            assert!($quaternion::from(ours).abs_diff_eq(theirs, bound as $scalar));

            let pose = Rigid::new(ours, offset);
            $(
                let moved = $transform::from(pose).transform_point3(point.into());
                assert_within!(pose.transform_point(point), Vector3::from(moved), bound);
                let made = $transform::from_rotation_translation(theirs, offset.into());
                let taken = Rigid::try_from(made).unwrap();
                assert_within!(taken.transform_point(point), Vector3::from(moved), bound);
            )*
        };
    }
    check(100, |source| {
        check!(source, f32, Quat, Mat4 Affine3 Affine3A);
        check!(source, f64, DQuat, DMat4 DAffine3);
    });
}

#[test]
fn what_is_not_a_rotation_is_refused() {
    assert_eq!(Quaternion::try_from(Quat::IDENTITY * 2.0), Err(Error::NotRigid));
    assert_eq!(Quaternion::try_from(DQuat::NAN), Err(Error::NotFinite));
    assert_eq!(Rigid::try_from(Affine3A::from_scale(Vec3::splat(2.0))), Err(Error::NotRigid));
    let mirror = DMat4::from_scale(DVec3::new(1.0, 1.0, -1.0));
    assert_eq!(Rigid::try_from(mirror), Err(Error::NotRigid));
    let mut projecting = Mat4::IDENTITY;
    projecting.z_axis.w = -1.0;
    assert_eq!(Rigid::try_from(projecting), Err(Error::NotRigid));
}
