//! Fixed point at the ends of its range: a bare value is right or panics, and a call that returns a
//! `Result` or an `Option` never panics.

#![cfg(feature = "fixed")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use fixed::types::{I4F12, I16F16};
use laymat::frames::{Offset, Point};
use laymat::{EulerOrder, Matrix, Matrix3, Matrix4, Matrix6, Plane, Quaternion, Ray, Real, Rigid};
use laymat::{RowMajor, Twist, Vector3};

use crate::rotations::*;
use crate::support::*;

laymat::frame!(World = "world");

/// An end of the range, zero, one step, or anything.
fn extreme<T: Real>(source: &mut Source) -> T {
    let (top, any) = (T::largest(), source.scalar(float(T::largest())));
    let small = source.scalar(1.0);
    source.pick(&[top, -top - T::eps(), T::zero(), T::eps(), any, any, small])
}

fn extremes<T: Real>(source: &mut Source) -> Vector3<T> {
    Vector3::from_fn(|_| extreme(source))
}

/// Each call that returns a bare value, with its numbers, or `None` if it panics.
fn bare_values<T: Real>(
    q: Quaternion<T>,
    pose: Rigid<T>,
    [v, w]: [Vector3<T>; 2],
    t: T,
) -> Vec<(&'static str, Option<Vec<f64>>)> {
    let (other, twist) = (Rigid::from_translation(w), Twist::new(v, w));
    let (here, there) = (Point::<T, World>::new(v), Point::new(w));
    let top = |v: Vector3<T>| v.to_array().to_vec();
    let calls: [(_, &dyn Fn() -> Vec<T>); _] = [
        ("rotated", &|| top(q * v)),
        ("transform_point", &|| top(pose.transform_point(v))),
        ("transform_vector", &|| top(pose.transform_vector(v))),
        ("inverse_transform_point", &|| top(pose.inverse_transform_point(v))),
        ("inverse_transform_vector", &|| top(pose.inverse_transform_vector(v))),
        ("product", &|| top((pose * other).translation())),
        ("inverse", &|| top(pose.inverse().translation())),
        ("interpolate", &|| top(pose.interpolate(other, t).translation())),
        ("screw_interpolate", &|| top(pose.screw_interpolate(other, t).translation())),
        ("log", &|| top(pose.log().linear)),
        ("sum of twists", &|| (twist + twist).to_vector().as_slice().to_vec()),
        ("moved twist", &|| {
            (pose * Twist::new(v, q * Vector3::unit(0))).to_vector().as_slice().to_vec()
        }),
        ("bracket", &|| Matrix6::<T, RowMajor>::se3_bracket(twist).as_slice().to_vec()),
        ("hamilton", &|| v.extend(w.x).hamilton(q.to_xyzw().into()).as_slice().to_vec()),
        ("adjoint", &|| Matrix6::<T, RowMajor>::se3_adjoint(pose).as_slice().to_vec()),
        ("point Jacobian", &|| {
            Matrix::<T, 3, 6, RowMajor>::se3_point_jacobian(v).as_slice().to_vec()
        }),
        ("from_trs", &|| Matrix4::<T, RowMajor>::from_trs(w, q, v).as_slice().to_vec()),
        ("difference", &|| top((here - there).coordinates())),
        ("moved", &|| top((here + Offset::new(w)).coordinates())),
        ("distance", &|| vec![here.distance(there)]),
        ("signed_distance", &|| {
            vec![Plane { normal: q * Vector3::unit(0), offset: w.x }.signed_distance(v)]
        }),
        ("at", &|| top(Ray { origin: v, direction: w }.at(t))),
    ];
    let run = |call| catch_unwind(AssertUnwindSafe(call)).ok();
    calls.map(|(name, call)| (name, run(call).map(|v| v.into_iter().map(float).collect()))).to_vec()
}

#[test]
fn a_bare_value_is_right_if_it_fits_and_panics_if_not() {
    // The rotations' rounding moves a result by a few steps for each unit of the range.
    const SLACK: f64 = 8.0;
    let outcomes = std::rc::Rc::new(std::cell::Cell::new([0, 0]));
    let counted = outcomes.clone();
    check(150, move |source| {
        let (q, t) = (rotation::<I16F16>(source), I16F16::from_num(source.between(0.0, 1.5)));
        let (pose, vectors) =
            (Rigid::new(q, extremes(source)), [extremes(source), extremes(source)]);
        let in_f64 = vectors.map(|v| v.map(float));
        let truths = bare_values(q.cast().unwrap(), pose.cast().unwrap(), in_f64, float(t));
        for ((name, ours), (_, truth)) in bare_values(q, pose, vectors, t).into_iter().zip(truths) {
            let (truth, [right, refused]) = (truth.unwrap(), counted.get());
            if let Some(ours) = ours {
                assert!(gap(&ours, &truth) <= SLACK, "{name}: {ours:?} for {truth:?}");
                counted.set([right + 1, refused]);
            } else {
                assert!(truth.iter().any(|x| x.abs() > 32768.0 - SLACK), "{name}: {truth:?} fits");
                counted.set([right, refused + 1]);
            }
        }
    });
    assert!(outcomes.get().iter().all(|&count| count > 100), "{outcomes:?}");
}

/// The distances of a ray from four shapes, which are made of three vectors.
fn hits<T: Real>(ray: Ray<T>, [a, b, c]: [Vector3<T>; 3]) -> [Option<T>; 5] {
    [
        ray.intersect_plane(Plane { normal: a, offset: b.x }),
        ray.intersect_sphere(a, b.x),
        ray.intersect_box(a.min(b), a.max(b)),
        ray.box_span(a.min(b), a.max(b)).map(|(entry, exit)| exit - entry),
        ray.intersect_triangle([a, b, c]),
    ]
}

fn fallible_calls_answer<T: Real>() {
    check(300, |source| {
        let ([u, v, w], t) = ([(); 3].map(|()| extremes::<T>(source)), extreme::<T>(source));
        let block = Matrix3::<T, RowMajor>::from_columns([u, v, w].map(|v| v.to_array()));
        let (matrix, twist) = (block.to_homogeneous(), Twist::new(v, w));
        let rotations = [
            Quaternion::from_xyzw(v.x, v.y, v.z, t),
            Quaternion::from_axis_angle(v, t),
            Quaternion::from_rotation_vector(v),
            Quaternion::from_euler(EulerOrder::Zyx, v.to_array()),
            Quaternion::between(v, w),
            Quaternion::from_rotation_x(t).swing_twist(v).map(|(swing, _)| swing),
            Quaternion::from_matrix(&block),
            Rigid::exp(twist).map(|motion| motion.to_quaternion()),
            matrix.to_trs().map(|parts| parts.1),
            matrix.nearest_trs().map(|parts| parts.1),
        ];
        for q in rotations.into_iter().flatten() {
            assert!(length_drift(q) <= 1.25 * eps::<T>(), "{q:?}");
            let pose = Rigid::new(q, u);
            let back = pose.rotation::<RowMajor>().map(float).transpose() * -u.map(float);
            match pose.checked_inverse() {
                Some(inverse) => assert_within!(inverse.translation(), back, eps::<T>()),
                None => assert!(back.max_abs() > float(T::largest())),
            }
        }
        let errors = [
            Matrix6::<T, RowMajor>::se3_right_jacobian(twist).err(),
            Matrix6::<T, RowMajor>::se3_right_jacobian_inverse(twist).err(),
            Plane::from_point_normal(v, w).err(),
            Ray::new(v, w).err(),
            matrix.project_point(v).err(),
            block.warp_point(v.xy()).err(),
            block.block::<2, 2>(0, 0).to_homogeneous().to_trs().err(),
        ];
        assert!(!errors.contains(&Some(laymat::Error::NotFinite)));
        let ray = Ray { origin: extremes(source), direction: extremes(source) };
        assert!(hits(ray, [u, v, w]).into_iter().flatten().all(|distance| distance >= T::zero()));
    });
}

#[test]
fn a_fallible_call_never_panics() {
    fallible_calls_answer::<I16F16>();
    fallible_calls_answer::<I4F12>();
}
