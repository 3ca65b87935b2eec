//! The frustum: its planes, its corners, and what it holds.

use laymat::{Camera, Convention, Error, Plane, Real, Rigid, Vector3};

use crate::model::{Model, exact_point, nearest_point};
use crate::scenes::*;
use crate::support::exact::{exact, nearest};
use crate::support::*;

for_every_scalar!(
    a_frustum_holds_exactly_the_points_that_land_in_the_viewport,
    the_corners_are_those_of_the_picture,
    each_plane_is_a_unit_normal_through_its_corners,
    a_box_has_its_own_faces_as_planes,
    spheres_count_up_to_touching,
    boxes_count_up_to_touching,
    a_box_is_inside_when_all_its_corners_are,
    an_infinite_frustum_has_no_far_plane_or_far_corners,
    a_frustum_works_where_its_planes_do_not_fit,
);

fn nearby_camera<T: Real>(source: &mut Source) -> Camera<T> {
    Camera::new(look_at(source, 10.0), projection(source), source.pick(&conventions())).unwrap()
}

fn a_frustum_holds_exactly_the_points_that_land_in_the_viewport<T: Real>() {
    check(40, |source| {
        let camera = nearby_camera::<T>(source);
        let (model, frustum) = (Model::new(&camera, window(1.0, 1.0)), camera.frustum());
        let (near, far) = (float(camera.projection().near()), camera.projection().far().map(float));
        let holds =
            |across, up, distance| frustum.contains_point(model.rough_point(across, up, distance));
        let (just, last) = (1.0 / 256.0, far.unwrap_or(1000.0));
        assert!(holds(just, just, 30.0) && holds(1.0 - just, 1.0 - just, 30.0));
        assert!(!holds(-just, 0.5, 30.0) && !holds(1.0 + just, 0.5, 30.0));
        assert!(!holds(0.5, -just, 30.0) && !holds(0.5, 1.0 + just, 30.0));
        assert!(holds(0.5, 0.5, near + just) && !holds(0.5, 0.5, near - just));
        assert!(holds(0.5, 0.5, last - 0.25) && holds(0.5, 0.5, last + 0.25) == far.is_none());
        assert!(!holds(0.5, 0.5, -30.0));
    });
}

fn the_corners_are_those_of_the_picture<T: Real>() {
    check(16, |source| {
        let camera = nearby_camera::<T>(source);
        let (model, frustum) = (Model::new(&camera, window(1.0, 1.0)), camera.frustum());
        let found = frustum.corners_at(T::lit(30.0)).unwrap();
        for (corner, [across, up]) in
            found.iter().zip([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
        {
            let truth =
                nearest_point::<f64>(&model.point_at(exact(across), exact(up), exact(30.0)));
            assert_within!(
                corner,
                truth,
                eps::<T>() * if is_fixed::<T>() { 1.0 } else { 8.0 * 60.0 }
            );
        }
        if let Some(far) = camera.projection().far() {
            let ends =
                [camera.projection().near(), far].map(|end| frustum.corners_at(end).unwrap());
            assert_eq!(frustum.corners().unwrap(), ends.as_flattened());
        }
    });
}

fn each_plane_is_a_unit_normal_through_its_corners<T: Real>() {
    check(30, |source| {
        let camera = nearby_camera::<T>(source);
        let (model, frustum) = (Model::new(&camera, window(1.0, 1.0)), camera.frustum());
        let planes: Vec<Plane<T>> = frustum.planes().unwrap().collect();
        let corners = frustum.corners_at(T::lit(30.0)).unwrap();
        // The corners are up to 60 from the eye, and the normals are off by a few `eps`.
        let allowed = 4.0 * 60.0 * eps::<T>();
        for (plane, on_it) in planes.iter().zip([[0, 2], [1, 3], [0, 1], [2, 3]]) {
            assert!((float(plane.normal.length()) - 1.0).abs() <= 2.0 * eps::<T>());
            for (i, &corner) in corners.iter().enumerate() {
                let distance = float(plane.signed_distance(corner));
                assert!(if on_it.contains(&i) {
                    distance.abs() <= allowed
                } else {
                    distance > 1.0
                });
            }
        }
        let ahead = nearest(&model.local(&exact_point(corners[0]))[2]);
        let from_near = float(planes[4].signed_distance(corners[0]));
        assert!((from_near - (ahead - float(camera.projection().near()))).abs() <= allowed);
    });
}

/// It holds x from 9 to 12, y from 17 to 24 and z from 21 to 29.
fn shifted_box<T: Real>() -> laymat::Frustum<T> {
    let pose = Rigid::from_translation(vector([10.0, 20.0, 30.0]));
    let lens = orthographic([-1.0, 2.0, -3.0, 4.0, 1.0, 9.0]);
    Camera::from_pose(pose, lens, Convention::VULKAN).unwrap().frustum()
}

fn a_box_has_its_own_faces_as_planes<T: Real>() {
    let faces = [
        (0, 1.0, -9.0),
        (0, -1.0, 12.0),
        (1, 1.0, -17.0),
        (1, -1.0, 24.0),
        (2, -1.0, 29.0),
        (2, 1.0, -21.0),
    ];
    let planes = shifted_box::<T>().planes().unwrap();
    assert_eq!(planes.len(), 6);
    for (plane, (axis, sign, offset)) in planes.zip(faces) {
        assert_eq!(plane.normal, Vector3::unit(axis) * T::lit(sign));
        assert_within!([plane.offset], [offset], 32.0 * eps::<T>());
    }
}

fn spheres_count_up_to_touching<T: Real>() {
    let frustum = box_camera::<T>([-4.0, 4.0, -4.0, 4.0, 1.0, 9.0]).frustum();
    let tests = |x, radius| {
        let (center, radius) = (vector([x, 0.0, -5.0]), T::lit(radius));
        (frustum.contains_sphere(center, radius), frustum.intersects_sphere(center, radius))
    };
    assert_eq!([tests(3.0, 1.0), tests(4.0, 0.0), tests(0.0, 4.0)], [(true, true); 3]);
    assert_eq!([tests(3.0, 1.25), tests(5.0, 1.0), tests(0.0, 100.0)], [(false, true); 3]);
    assert_eq!([tests(5.25, 1.0), tests(-5.25, 1.0), tests(0.0, -1.0)], [(false, false); 3]);
}

fn boxes_count_up_to_touching<T: Real>() {
    let frustum = box_camera::<T>([-4.0, 4.0, -4.0, 4.0, 1.0, 9.0]).frustum();
    let tests = |low, high| {
        let (min, max) = (vector([-1.0, low, -6.0]), vector([1.0, high, -2.0]));
        (frustum.contains_box(min, max), frustum.intersects_box(min, max))
    };
    assert_eq!([tests(-4.0, 4.0), tests(1.0, 1.0)], [(true, true); 2]);
    assert_eq!(
        [tests(0.0, 4.25), tests(4.0, 5.0), tests(-5.0, -4.0), tests(-9.0, 9.0)],
        [(false, true); 4]
    );
    assert_eq!([tests(4.25, 5.0), tests(-5.0, -4.25), tests(1.0, 0.0)], [(false, false); 3]);
}

fn a_box_is_inside_when_all_its_corners_are<T: Real>() {
    check(100, |source| {
        let camera = nearby_camera::<T>(source);
        let center = Model::new(&camera, window(1.0, 1.0)).visible_point::<T>(source);
        let (min, size) =
            (center + source.vector(3.0), source.vector::<T, 3>(3.0).map(|x| x.abs()));
        let (max, frustum) = (min + size, camera.frustum());
        let corner = |n: usize| Vector3::from_fn(|i| if n >> i & 1 == 1 { max[i] } else { min[i] });
        let inside = (0..8).filter(|&n| frustum.contains_point(corner(n))).count();
        assert_eq!(frustum.contains_box(min, max), inside == 8);
        assert!(inside == 0 || frustum.intersects_box(min, max));
    });
}

fn an_infinite_frustum_has_no_far_plane_or_far_corners<T: Real>() {
    let frustum = square_camera::<T>(None, Convention::OPENGL).frustum();
    assert_eq!(frustum.planes().unwrap().len(), 5);
    assert_eq!(frustum.corners(), Err(Error::Overflow));
    assert!(frustum.contains_point(Vector3::unit(2) * -T::largest()));
}

fn a_frustum_works_where_its_planes_do_not_fit<T: Real>() {
    let eye = Vector3::unit(2) * (T::largest() * T::lit(-0.5));
    let (fov_y, aspect, near, far) = (T::one(), T::one(), T::one(), Some(T::largest()));
    let lens = laymat::Projection::Perspective { fov_y, aspect, near, far };
    let frustum = Camera::from_pose(Rigid::from_translation(eye), lens, Convention::OPENGL)
        .unwrap()
        .frustum();
    assert_eq!(frustum.planes().err(), Some(Error::Overflow));
    assert_eq!(frustum.corners(), Err(Error::Overflow));
    assert!(frustum.contains_point(eye * T::lit(1.5)) && !frustum.contains_point(-eye));
}

#[test]
fn nan_is_never_inside_and_an_endless_box_is_seen() {
    let frustum = shifted_box::<f32>();
    let (inside, nan) = (Vector3::new(10.0, 20.0, 25.0), Vector3::new(10.0, f32::NAN, 25.0));
    assert!(frustum.contains_point(inside) && !frustum.contains_point(nan));
    assert!(!frustum.intersects_sphere(inside, f32::NAN) && !frustum.intersects_box(inside, nan));
    assert!(
        frustum.intersects_box(Vector3::splat(f32::NEG_INFINITY), Vector3::splat(f32::INFINITY))
    );
    assert_eq!(frustum.corners_at(f32::NAN), Err(Error::NotFinite));
}
