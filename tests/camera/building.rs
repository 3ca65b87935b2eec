//! What a camera keeps, and what it cannot be built from.

use laymat::{Camera, Convention, Error, Layout, LookAt, Matrix4, Real, Rigid, RowMajor, Vector3};

use crate::scenes::*;
use crate::support::*;

for_every_scalar_in_one_layout!(a_camera_gives_back_its_parts_and_their_matrices);
for_every_scalar!(
    a_camera_from_a_pose_sees_what_one_from_its_look_at_does,
    a_camera_is_checked_when_it_is_built,
    cameras_are_equal_only_if_every_part_is,
);

fn a_camera_gives_back_its_parts_and_their_matrices<T: Real, L: Layout>() {
    check(30, |source| {
        let (look_at, lens) = (look_at::<T>(source, 10.0), projection(source));
        let convention = source.pick(&conventions());
        let camera = Camera::new(look_at, lens, convention).unwrap();
        assert_eq!(camera.look_at(), Some(look_at));
        assert_eq!((camera.projection(), camera.convention()), (lens, convention));
        assert_eq!(Ok(camera.pose()), look_at.pose(convention.axes));
        assert_eq!(Ok(camera.view()), look_at.view(convention.axes));

        let to_clip = Matrix4::<T, L>::projection(lens, convention).unwrap();
        assert_eq!(camera.projection_matrix(), to_clip);
        assert_eq!(camera.view_projection(), to_clip * Matrix4::from(camera.view()));
    });
}

fn a_camera_from_a_pose_sees_what_one_from_its_look_at_does<T: Real>() {
    check(30, |source| {
        let (camera, viewport) = (camera::<T>(source), viewport(source));
        let posed =
            Camera::from_pose(camera.pose(), camera.projection(), camera.convention()).unwrap();
        assert_eq!((posed.look_at(), posed.pose()), (None, camera.pose()));
        let target = camera.look_at().unwrap().target;
        assert_eq!(
            posed.project(target, viewport).unwrap(),
            camera.project(target, viewport).unwrap()
        );
    });
}

fn a_camera_is_checked_when_it_is_built<T: Real>() {
    let (good, lens) = (down_negative_z::<T>(), perspective([0.5, 1.0, 1.0, 9.0]));
    let error = |look_at, lens| Camera::new(look_at, lens, Convention::OPENGL).err();
    assert_eq!(error(LookAt { target: good.eye, ..good }, lens), Some(Error::EyeAtTarget));
    assert_eq!(error(LookAt { up: good.target, ..good }, lens), Some(Error::UpAlongView));
    assert_eq!(error(good, perspective([60.0, 1.0, 1.0, 9.0])), Some(Error::InvalidProjection));

    let error_at =
        |eye| Camera::from_pose(Rigid::from_translation(eye), lens, Convention::OPENGL).err();
    assert_eq!(error_at(Vector3::unit(0) * T::largest()), Some(Error::Overflow));
    if !is_fixed::<T>() {
        assert_eq!(error_at(vector([0.0, 0.0, f64::NAN])), Some(Error::NotFinite));
    }
}

fn cameras_are_equal_only_if_every_part_is<T: Real>() {
    let one = square_camera::<T>(None, Convention::OPENGL);
    let posed = |pose| Camera::from_pose(pose, one.projection(), one.convention()).unwrap();
    assert_eq!(one, square_camera(None, Convention::OPENGL));
    assert_ne!(one, square_camera(Some(9.0), Convention::OPENGL));
    assert_ne!(one, square_camera(None, Convention::VULKAN));
    assert_ne!(one, posed(one.pose()));
    assert_ne!(posed(one.pose()), posed(Rigid::from_translation(Vector3::unit(0))));
}

#[test]
fn debug_shows_what_a_camera_was_built_from() {
    let camera = square_camera::<f32>(None, Convention::VULKAN);
    let text = format!("{camera:?}");
    assert!(text.contains(&format!("{:?}", camera.pose())), "{text}");
    assert!(text.contains(&format!("{:?}", camera.projection())), "{text}");
    assert!(text.contains(&format!("{:?}", Convention::VULKAN)), "{text}");
}

#[cfg(feature = "fixed")]
#[test]
fn a_scalar_that_ends_at_eight_has_a_working_camera() {
    let camera = square_camera::<fixed::types::I4F12>(Some(7.0), Convention::WEBGPU);
    let (point, window) = (vector([3.5, 1.75, -7.0]), window(4.0, 4.0));
    assert_eq!(camera.project(point, window), Ok(vector([3.0, 1.5, 1.0])));
    assert_eq!(camera.unproject(vector([3.0, 1.5, 1.0]), window), Ok(point));
    assert!(camera.frustum().contains_point(point));
}

#[test]
fn half_floats_have_a_working_camera() {
    let camera = square_camera::<laymat::AnyFloat<half::f16>>(None, Convention::WEBGPU);
    let (point, window) = (vector([2.0, 1.0, -4.0]), window(64.0, 64.0));
    assert_eq!(camera.project(point, window), Ok(vector([48.0, 24.0, 0.75])));
    assert_eq!(camera.unproject(vector([48.0, 24.0, 0.75]), window), Ok(point));
    assert_eq!(
        camera.view_projection::<RowMajor>().project_point(point),
        Ok(vector([0.5, 0.25, 0.75]))
    );
}
