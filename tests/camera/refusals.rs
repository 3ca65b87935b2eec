//! Points and pixels that have no answer, and those at the edge of having one.

use laymat::vision::{Distortion, Lens, triangulate};
use laymat::{Camera, Convention, Depth, Error, LookAt, Matrix, Matrix3, Matrix4, Projection, Ray};
use laymat::{Real, Rigid, RowMajor, Vector2, Vector3, Viewport};

use crate::scenes::*;
use crate::support::*;

for_every_scalar!(
    a_point_behind_or_level_with_the_eye_is_refused,
    an_orthographic_camera_sees_behind_its_eye_only_if_its_near_plane_says_so,
    the_least_distance_and_the_least_viewport_work,
    a_pixel_beyond_the_range_is_an_overflow,
    no_point_has_the_depth_of_infinity_or_beyond,
    a_batch_stops_at_the_first_point_that_it_refuses,
    no_camera_panics_at_the_ends_of_the_range,
    no_lens_panics_at_the_ends_of_the_range,
);

fn a_point_behind_or_level_with_the_eye_is_refused<T: Real>() {
    for convention in conventions() {
        let camera = square_camera::<T>(Some(9.0), convention);
        for point in [[0.0, 0.0, 2.0], [0.0; 3], [1.0, 1.0, 0.0]] {
            assert_eq!(camera.project(vector(point), window(8.0, 8.0)), Err(Error::BehindCamera));
        }
        // Nearer than the near plane, and outside the picture, but in front.
        assert!(camera.project(vector([3.0, 0.0, -0.5]), window(8.0, 8.0)).is_ok());
    }
}

fn an_orthographic_camera_sees_behind_its_eye_only_if_its_near_plane_says_so<T: Real>() {
    let depth = |near: f64, z| {
        let camera = box_camera::<T>([-1.0, 1.0, -1.0, 1.0, near, near + 8.0]);
        camera.project(vector([0.0, 0.0, z]), window(8.0, 8.0)).map(|spot| float(spot.z))
    };
    assert_eq!([depth(2.0, 0.0), depth(2.0, 1.0)], [Err(Error::BehindCamera); 2]);
    assert_eq!(depth(2.0, -1.0), Ok(-0.125));
    assert_eq!([depth(0.0, 0.0), depth(0.0, 1.0)], [Ok(0.0), Ok(-0.125)]);
    assert_eq!(depth(-4.0, 2.0), Ok(0.25));
}

fn the_least_distance_and_the_least_viewport_work<T: Real>() {
    let tiny = if is_fixed::<T>() { T::eps() } else { T::lit(8.0) / T::largest() };
    let camera = box_camera::<T>([-1.0, 1.0, -1.0, 1.0, 1.0, 3.0]);
    let grazing = Vector3::new(T::zero(), T::zero(), -tiny);
    assert_within!(
        camera.project(grazing, window(8.0, 8.0)).unwrap(),
        [4.0, 4.0, -0.5],
        eps::<T>()
    );
    let speck = Viewport::from_size(tiny, tiny);
    assert_eq!(
        camera.project(vector([1.0, 1.0, -3.0]), speck),
        Ok(Vector3::new(tiny, tiny, T::one()))
    );
}

fn a_pixel_beyond_the_range_is_an_overflow<T: Real>() {
    let camera = square_camera::<T>(None, Convention::OPENGL);
    let aside = Vector3::new(T::largest(), T::zero(), -T::one());
    assert_eq!(camera.project(aside, window(8.0, 8.0)), Err(Error::Overflow));
    let far_pixel = Vector3::new(T::largest(), T::zero(), T::lit(0.5));
    assert_eq!(camera.unproject(far_pixel, window(1.0, 1.0)), Err(Error::Overflow));
    let flat = box_camera::<T>([-4.0, 4.0, -4.0, 4.0, 1.0, 2.0]);
    assert_eq!(flat.ray(far_pixel.truncate(), window(1.0, 1.0)), Err(Error::Overflow));
}

#[test]
fn a_direction_or_distance_beyond_the_range_is_an_overflow() {
    let camera = square_camera::<f32>(None, Convention::OPENGL);
    assert_eq!(camera.ray([f32::MAX, 0.0].into(), window(0.5, 0.5)), Err(Error::Overflow));

    let diagonal = laymat::LookAt { target: Vector3::splat(1.0), ..down_negative_z() };
    let camera = laymat::Camera::new(diagonal, camera.projection(), Convention::OPENGL).unwrap();
    assert_eq!(camera.project(Vector3::splat(f32::MAX), window(8.0, 8.0)), Err(Error::Overflow));
}

#[test]
fn input_that_is_not_finite_is_named() {
    let cameras =
        [square_camera(None, Convention::VULKAN), box_camera([0.0, 1.0, 0.0, 1.0, -1.0, 1.0])];
    let window = window::<f32>(8.0, 8.0);
    for camera in cameras {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            for i in 0..3 {
                let mut point = Vector3::new(0.5, 0.5, -0.5);
                point[i] = bad;
                assert_eq!(camera.project(point, window), Err(Error::NotFinite));
                assert_eq!(camera.unproject(point, window), Err(Error::NotFinite));
            }
            assert_eq!(camera.ray([0.0, bad].into(), window), Err(Error::NotFinite));
        }
    }
}

fn no_point_has_the_depth_of_infinity_or_beyond<T: Real>() {
    let distance = |far, depth_range, depth| {
        let camera = square_camera::<T>(far, Convention::OPENGL.with_depth(depth_range));
        camera.unproject(vector([4.0, 4.0, depth]), window(8.0, 8.0)).map(|point| -float(point.z))
    };
    assert_eq!(distance(None, Depth::NegativeOneToOne, 1.0), Err(Error::Overflow));
    assert_eq!(distance(None, Depth::OneToZero, 0.0), Err(Error::Overflow));
    assert_eq!(distance(None, Depth::OneToZero, -0.5), Err(Error::BehindCamera));
    // With planes at 1 and 3, depth is 1.5·(1 - 1/distance).
    assert_eq!(distance(Some(3.0), Depth::ZeroToOne, 1.25), Ok(6.0));
    assert_eq!(distance(Some(3.0), Depth::ZeroToOne, -1.5), Ok(0.5));
    assert_eq!(distance(Some(3.0), Depth::ZeroToOne, 2.0), Err(Error::BehindCamera));
}

fn a_batch_stops_at_the_first_point_that_it_refuses<T: Real>() {
    let (camera, window) = (square_camera::<T>(Some(9.0), Convention::VULKAN), window(8.0, 8.0));
    let points =
        [[0.1, 0.2, -3.0], [1.0, -2.0, -7.0], [0.0, 0.0, 1.0], [0.0, 0.0, -2.0]].map(vector);
    let mut output = [Vector3::zeros(); 4];
    let mismatch = Error::LengthMismatch { expected: 2, found: 4 };
    assert_eq!(camera.project_points(&points[..2], window, &mut output), Err(mismatch));
    assert_eq!(output, [Vector3::zeros(); 4]);

    assert_eq!(camera.project_points(&points, window, &mut output), Err(Error::BehindCamera));
    let each = |i: usize| camera.project(points[i], window).unwrap();
    assert_eq!(output, [each(0), each(1), Vector3::zeros(), Vector3::zeros()]);
    assert_eq!(camera.project_points(&points[3..], window, &mut output[3..]), Ok(()));
    assert_eq!(output[3], each(3));
}

/// A number that is often at an end of the scalar's range, or next to zero.
fn extreme<T: Real>(source: &mut Source) -> T {
    let (top, one) = (T::largest(), T::one());
    let least = if is_fixed::<T>() { -top - T::eps() } else { -top };
    source.pick(&[
        top,
        least,
        T::eps(),
        -T::eps(),
        T::zero(),
        one,
        one,
        -one,
        T::lit(0.3),
        T::lit(200.0),
    ])
}

fn no_camera_panics_at_the_ends_of_the_range<T: Real>() {
    check(300, |source| {
        let [a, b, c, d, e, f] = [(); 6].map(|()| extreme::<T>(source));
        let [eye, target, up] = [(); 3].map(|()| Vector3::from_fn(|_| extreme::<T>(source)));
        let look_at = LookAt::new(eye, target, up).with_fallback_up();
        let views =
            [Matrix4::<T, RowMajor>::look_at(eye, target, up), Matrix4::look_to(eye, target, up)];
        assert!(views.iter().flatten().all(Matrix::is_finite));

        let lens = source.pick(&[
            perspective([0.5, 1.0, 1.0, 9.0]),
            Projection::Frustum { left: a, right: b, bottom: c, top: d, near: e, far: None },
            Projection::Orthographic { left: a, right: b, bottom: c, top: d, near: e, far: f },
        ]);
        let Ok(camera) = Camera::new(look_at, lens, source.pick(&conventions())) else { return };
        let (frustum, viewport) = (camera.frustum(), Viewport::new(a, b, T::largest(), T::one()));
        let ray = camera.ray(up.xy(), viewport).map(|ray| ray.origin);
        let corner = frustum.corners_at(f).map(|corners| corners[0]);
        let points = [camera.project(up, viewport), camera.unproject(up, viewport), ray, corner];
        assert!(points.iter().flatten().all(Vector3::is_finite));
        assert!(camera.inverse_view_projection::<RowMajor>().iter().all(Matrix::is_finite));
        assert!(frustum.planes().into_iter().flatten().all(|plane| plane.offset.is_finite()));
        assert!(frustum.intersects_sphere(up, f) >= frustum.contains_sphere(up, f));
        assert!(frustum.intersects_box(up, target) >= frustum.contains_box(up, target));
    });
}

fn no_lens_panics_at_the_ends_of_the_range<T: Real>() {
    check(40, |source| {
        let (zero, one, mut list) = (T::zero(), T::one(), [(); 14].map(|()| extreme::<T>(source)));
        let [a, b, c, d, ..] = list;
        list[8..12].fill(zero);
        let [from, to] =
            [(); 2].map(|()| [(); 4].map(|()| Vector2::from_fn(|_| extreme::<T>(source))));
        let (point, other) = (from[0].extend(a), to[0].extend(b));
        assert!(Matrix3::<T, RowMajor>::fit_homography(&from, &to).iter().all(Matrix::is_finite));
        let rays =
            [Ray { origin: point, direction: other }, Ray { origin: other, direction: point }];
        assert!(triangulate(&rays).iter().all(Vector3::is_finite));
        let parts = Lens::decompose(&Matrix::<T, 3, 4, RowMajor>::from_fn(|_, _| extreme(source)));
        assert!(parts.iter().all(|(_, view)| view.translation().is_finite()));

        let distortion = match source.pick(&[0, 4, 8, 14]) {
            0 => Distortion::fisheye([a, b, c, d]),
            count => Distortion::from_opencv(&list[..count]),
        };
        let f = source.pick(&[T::eps(), one, T::largest()]);
        let k = Matrix3::<T, RowMajor>::from_rows([[f, b, c], [zero, f, d], [zero, zero, one]]);
        let lens = Lens::new(&k, distortion.unwrap_or_default()).unwrap();
        let with_jacobian = lens.project_with_jacobian::<RowMajor>(point).map(|both| both.0);
        let pixels = [lens.project(point), with_jacobian, lens.undistort(to[1])];
        assert!(pixels.iter().flatten().all(Vector2::is_finite));
        let ray = lens.ray(Rigid::from_translation(point), to[1]).map(|ray| ray.direction);
        assert!([lens.unproject_at(to[1], c), ray].iter().flatten().all(Vector3::is_finite));
    });
}
