//! Typed frames add nothing to what they wrap. What they forbid is pinned in `misuse`.

use std::hash::{BuildHasher, RandomState};

use laymat::frames::{Offset, Point, Pose};
use laymat::{Axes, Error, LookAt, Real, Rigid, Twist, Vector3};

use crate::support::*;

laymat::frame!(pub World = "world"; pub Body = "body"; pub Eye = "eye");

for_every_scalar!(
    a_typed_operation_gives_the_bits_of_the_untyped_one,
    a_pose_is_blended_renormalized_and_cast_as_its_rigid_is,
);

fn a_typed_operation_gives_the_bits_of_the_untyped_one<T: Real>() {
    assert_eq!(size_of::<Pose<T, World, Body>>(), size_of::<Rigid<T>>());
    assert_eq!(
        [size_of::<Point<T, World>>(), size_of::<Offset<T, World>>()],
        [3 * size_of::<T>(); 2]
    );
    check(10, |source| {
        let [v, w, up] = [(); 3].map(|()| source.vector::<T, 3>(2.0));
        let [a, b] = [Twist::new(v, w), Twist::new(up, v)].map(|twist| Rigid::exp(twist).unwrap());
        let (body, eye) = (Pose::<T, World, Body>::new(a), Pose::<T, Body, Eye>::new(b));
        assert_eq!((body * eye).rigid(), a * b);
        assert_eq!(body.inverse().rigid(), a.inverse());
        assert_eq!(body * Point::origin(), body.position());
        assert_eq!((body * Point::new(v)).coordinates(), a.transform_point(v));
        assert_eq!((body * Offset::new(v)).coordinates(), a.transform_vector(v));

        let (here, there, step) = (Point::<T, World>::new(v), Point::new(w), Offset::new(up));
        assert_eq!(there - here, Offset::new(w - v));
        assert_eq!([here + step, here - step], [v + up, v - up].map(Point::new));
        assert_eq!(body.inverse_transform_point(here).coordinates(), a.inverse_transform_point(v));
        for axes in [Axes::OpenGl, Axes::OpenCv] {
            let typed = Pose::<T, World, Eye>::look_at(here, there, step, axes);
            assert_eq!(typed.map(|pose| pose.rigid()), LookAt::new(v, w, up).pose(axes));
        }
        assert_eq!(
            Pose::<T, World, Eye>::look_at(here, here, step, Axes::OpenGl),
            Err(Error::EyeAtTarget)
        );
    });
}

fn a_pose_is_blended_renormalized_and_cast_as_its_rigid_is<T: Real>() {
    check(10, |source| {
        let [a, b] = [(); 2]
            .map(|()| Rigid::<T>::exp(Twist::new(source.vector(2.0), source.vector(1.0))).unwrap());
        let (mut pose, t) = (Pose::<T, World, Body>::new(a), T::lit(0.25));
        assert_eq!(pose.position().coordinates(), a.translation());
        assert_eq!(pose.interpolate(Pose::new(b), t).rigid(), a.interpolate(b, t));
        assert_eq!(pose.cast::<f32>().map(|pose| pose.rigid()), a.cast());
        pose *= Pose::new(b);
        assert_eq!(pose.rigid(), a * b);

        let drifted: Rigid<T> = std::iter::repeat_n(a, 200).product();
        assert_eq!(
            Pose::<T, World, Body>::new(drifted).renormalize().rigid(),
            drifted.renormalize()
        );
    });
    assert_eq!(Pose::<T, World, Body>::identity().rigid(), Rigid::identity());
    assert_eq!(Pose::<T, World, Body>::default().rigid(), Rigid::identity());
}

fn point(x: f64, y: f64, z: f64) -> Point<f64, World> {
    Point::new(Vector3::new(x, y, z))
}

fn offset(x: f64, y: f64, z: f64) -> Offset<f64, World> {
    Offset::new(Vector3::new(x, y, z))
}

#[test]
fn points_are_measured_blended_and_moved() {
    let (mut a, b) = (point(1.0, 2.0, 3.0), point(3.0, 5.0, 9.0));
    assert_eq!([Point::origin(), Point::default()], [point(0.0, 0.0, 0.0); 2]);
    assert_eq!(a.distance(b), 7.0);
    assert_eq!(a.lerp(b, 0.25), point(1.5, 2.75, 4.5));
    assert_eq!(a.cast(), Ok(Point::new(Vector3::new(1, 2, 3))));
    assert_eq!(point(1e300, 0.0, 0.0).cast::<f32>(), Err(Error::Overflow));
    a += offset(2.0, 3.0, 6.0);
    assert_eq!(a, b);
    a -= offset(1.0, 1.0, 2.0);
    assert_eq!(a, point(2.0, 4.0, 7.0));
}

#[test]
fn offsets_are_vectors() {
    let (mut a, b) = (offset(2.0, 3.0, 6.0), offset(1.0, -2.0, 4.0));
    assert_eq!([Offset::zeros(), Offset::default()], [offset(0.0, 0.0, 0.0); 2]);
    assert_eq!([a + b, a - b], [offset(3.0, 1.0, 10.0), offset(1.0, 5.0, 2.0)]);
    assert_eq!([a * 3.0, a / 2.0], [offset(6.0, 9.0, 18.0), offset(1.0, 1.5, 3.0)]);
    assert_eq!(-b, offset(-1.0, 2.0, -4.0));
    assert_eq!((a.dot(b), a.length(), a.cross(b)), (20.0, 7.0, offset(24.0, -2.0, -7.0)));
    assert_eq!(offset(0.0, -4.0, 0.0).normalize(), Ok(offset(0.0, -1.0, 0.0)));
    assert_eq!(offset(0.0, 0.0, 0.0).normalize(), Err(Error::ZeroLength));
    assert_eq!(b.cast(), Ok(Offset::new(Vector3::new(1, -2, 4))));
    a += b;
    assert_eq!(a, offset(3.0, 1.0, 10.0));
    a *= 3.0;
    assert_eq!(a, offset(9.0, 3.0, 30.0));
    a -= b;
    assert_eq!(a, offset(8.0, 5.0, 26.0));
    a /= 2.0;
    assert_eq!(a, offset(4.0, 2.5, 13.0));
}

#[test]
fn equality_and_hashes_are_those_of_the_contents() {
    let (state, v) = (RandomState::new(), Vector3::new(1, 2, 3));
    let (point, offset) = (Point::<i32, World>::new(v), Offset::<i32, World>::new(v));
    assert_ne!(point, Point::origin());
    assert_ne!(offset, Offset::zeros());
    assert_eq!([state.hash_one(point), state.hash_one(offset)], [state.hash_one(v); 2]);

    let rigid = Rigid::from_translation(v);
    let pose = Pose::<i32, World, Body>::new(rigid);
    assert_ne!(pose, Pose::identity());
    assert_eq!(state.hash_one(pose), state.hash_one(rigid));
}

#[test]
fn debug_names_the_frames() {
    assert_eq!(
        format!("{:?}", Point::<i32, Body>::new(Vector3::new(1, 2, 3))),
        r#"Point("body", [1, 2, 3])"#
    );
    assert!(
        format!("{:?}", Pose::<f32, World, Body>::identity())
            .starts_with(r#"Pose("world", "body", Rigid"#)
    );
}
