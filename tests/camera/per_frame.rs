//! Views from a direction, and what a camera does in each frame.

use laymat::{Camera, ColumnMajor, Convention, Depth, Error, Layout, Matrix4, Projection};
use laymat::{Real, Rigid, RowMajor, Vector3, Viewport};

use crate::support::beside_glam::{bound, rotation, theirs};
use crate::support::{assert_within, check, float, vector};
use crate::support::{for_every_scalar, for_every_scalar_in_one_layout};

for_every_scalar_in_one_layout!(a_view_along_a_direction_matches_glam);
for_every_scalar!(the_closed_form_inverts_every_projection, a_batch_goes_on_after_a_refusal);

fn a_view_along_a_direction_matches_glam<T: Real, L: Layout>() {
    let (up, zero) = (Vector3::<T>::unit(1), Vector3::zeros());
    check(20, move |source| {
        let (eye, mut direction) = (source.vector::<T, 3>(5.0), source.vector::<T, 3>(0.002));
        direction.x = T::lit(0.001);
        let view = Matrix4::<T, L>::look_to(eye, direction, up).unwrap().to_layout::<ColumnMajor>();
        let unit = theirs(direction).normalize();
        let expected = glam::dcamera::rh::view::look_to_mat4(theirs(eye), unit, theirs(up));
        assert_within!(view, expected.to_cols_array(), bound::<T>(8.0, 9.0, 8.0));
    });
    let top = Vector3::splat(T::largest());
    assert_eq!(Matrix4::<T, L>::look_to(up, zero, up), Err(Error::ZeroLength));
    assert_eq!(Matrix4::<T, L>::look_to(zero, -up, up), Err(Error::UpAlongView));
    assert_eq!(Matrix4::<T, L>::look_to(top, top, up), Err(Error::Overflow));
}

#[test]
fn an_eye_or_direction_that_is_not_finite_is_named() {
    let (bad, good) = (Vector3::new(0.0, f32::INFINITY, 0.0), Vector3::X);
    for (eye, direction) in [(bad, good), (good, bad)] {
        assert_eq!(
            Matrix4::<_, RowMajor>::look_to(eye, direction, Vector3::Y),
            Err(Error::NotFinite)
        );
    }
}

fn projections<T: Real>() -> [Projection<T>; 4] {
    let [left, right, bottom, top, near, far] = [-1.0, 2.0, -0.5, 1.5, 0.5, 20.0].map(T::lit);
    let [fx, fy, cx, cy, skew, width, height] =
        [50.0, 60.0, 30.0, 20.0, 4.0, 64.0, 48.0].map(T::lit);
    [
        Projection::Perspective { fov_y: T::one(), aspect: top, near, far: None },
        Projection::Frustum { left, right, bottom, top, near, far: Some(far) },
        Projection::Orthographic { left, right, bottom, top, near, far },
        Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: Some(far) },
    ]
}

fn the_closed_form_inverts_every_projection<T: Real>() {
    let reversed = Convention::WEBGPU.with_depth(Depth::OneToZero);
    let conventions = [
        Convention::OPENGL,
        Convention::VULKAN,
        Convention::DIRECT3D,
        Convention::OPENCV,
        reversed,
    ];
    check(40, move |source| {
        let (kind, convention) = (source.below(4), source.pick(&conventions));
        let pose = Rigid::<T>::new(rotation(source), source.vector(5.0));
        let camera = Camera::from_pose(Rigid::identity(), projections()[kind], convention).unwrap();
        let moved = camera.with_pose(pose).unwrap();
        assert_eq!(Ok(moved), Camera::from_pose(pose, camera.projection(), convention));

        // The reference inverts the exact product of the projection and the view.
        let lens = Matrix4::<f64, RowMajor>::projection(projections()[kind], convention).unwrap();
        let view = pose.rotation().map(float).transpose().to_homogeneous()
            * Matrix4::from_translation(-pose.translation().map(float));
        let expected = (lens * view).inverse().unwrap();
        let found = moved.inverse_view_projection::<RowMajor>().unwrap();
        assert_within!(found, expected, bound::<T>(64.0, expected.max_abs(), 0.51));
    });
}

fn a_batch_goes_on_after_a_refusal<T: Real>() {
    let camera =
        Camera::from_pose(Rigid::identity(), projections::<T>()[0], Convention::OPENGL).unwrap();
    let window = Viewport::from_size(T::lit(640.0), T::lit(480.0));
    let mut points =
        [[1.0, 0.0, -4.0], [0.0, 0.0, 3.0], [0.0, 0.0, -0.5], [0.0, 1.0, -9.0]].map(vector);
    points[2].x = T::largest();
    let mut spots = [Some(Vector3::zeros()); 4];

    let no_window = Viewport { width: T::zero(), ..window };
    assert_eq!(camera.project_each(&points, no_window, &mut spots), Err(Error::InvalidViewport));
    let mismatch = Error::LengthMismatch { expected: 3, found: 4 };
    assert_eq!(camera.project_each(&points[1..], window, &mut spots), Err(mismatch));
    assert_eq!(spots, [Some(Vector3::zeros()); 4]);

    camera.project_each(&points, window, &mut spots).unwrap();
    assert_eq!(spots, points.map(|point| camera.project(point, window).ok()));
    assert_eq!(spots.map(|spot| spot.is_some()), [true, false, false, true]);
}
