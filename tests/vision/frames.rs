//! Typed frames add nothing to what they wrap. What they forbid is pinned in `misuse`.

use laymat::frames::{Offset, Point, Pose};
use laymat::{Axes, Error, LookAt, Real, Rigid, Twist, Vector3};

use crate::support::*;

laymat::frame!(pub World = "world"; pub Body = "body"; pub Eye = "eye");

for_every_scalar!(a_typed_operation_gives_the_bits_of_the_untyped_one);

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
