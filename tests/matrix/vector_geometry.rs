//! Steps, projections, angles and arcs of vectors.

use std::f64::consts::PI;

use laymat::{Error, Real, Vector, Vector2, Vector3};

use crate::support::beside_glam::{bound, for_both_floats, scales, theirs};
use crate::support::{assert_within, check, float, for_every_scalar, vector};

for_every_scalar!(
    each_operation_matches_glam,
    the_limits_are_met_exactly,
    nearly_parallel_directions_keep_their_angle,
    opposite_directions_turn_through_a_right_angle,
    a_zero_direction_is_an_error,
    nothing_overflows_on_the_way,
    a_refracted_ray_matches_glam_from_either_side,
    an_angle_in_the_plane_comes_back,
);
for_both_floats!(the_scale_does_not_matter, what_is_not_finite_is_an_error_or_stays_so);

fn each_operation_matches_glam<T: Real>() {
    check(200, |source| {
        // The squares of these are far beyond `I16F16`.
        let (v, w) = (source.vector::<T, 3>(5000.0), source.vector::<T, 3>(5000.0));
        let (step, t) = (T::lit(source.between(0.0, 9000.0)), T::lit(source.between(0.0, 1.0)));
        let (a, b, unit) = (theirs(v), theirs(w), w.normalize_or_zero());
        let close = bound::<T>(6.0, 9000.0, 0.52);
        assert_within!(v.clamp_length(step), a.clamp_length_max(float(step)).to_array(), close);
        assert_within!(v.move_towards(w, step), a.move_towards(b, float(step)).to_array(), close);
        assert_within!(v.project_onto(w).unwrap(), a.project_onto(b).to_array(), close);
        assert_within!(v.reject_from(w).unwrap(), a.reject_from(b).to_array(), close);
        assert_within!(v.reflect(unit), a.reflect(theirs(unit)).to_array(), close);

        let angle = a.cross(b).length().atan2(a.dot(b));
        assert_within!([v.angle_to(w).unwrap()], [angle], bound::<T>(6.0, 1.0, 0.51));
        // glam's arc comes from an arccosine, which is poor near the ends.
        if angle.sin() > 0.3 {
            let close = bound::<T>(16.0, 9000.0, 0.6);
            assert_within!(v.slerp(w, t).unwrap(), a.slerp(b, float(t)).to_array(), close);
        }

        let ((x, y), pair) = (v.orthonormal_pair().unwrap(), a.normalize().any_orthonormal_pair());
        assert_within!(unit, b.normalize_or_zero().to_array(), bound::<T>(2.0, 1.0, 0.51));
        assert_within!(x, pair.0.to_array(), bound::<T>(4.0, 1.0, 0.51));
        assert_within!(y, pair.1.to_array(), bound::<T>(4.0, 1.0, 0.51));
        assert_within!(x.cross(y), a.normalize().to_array(), bound::<T>(6.0, 1.0, 3.0));
    });
}

fn a_refracted_ray_matches_glam_from_either_side<T: Real>() {
    check(100, |source| {
        let (v, normal) = (source.vector::<T, 3>(5000.0), Vector3::unit(source.below(3)));
        let (ratio, a) = (T::lit(source.between(0.5, 2.0)), theirs(v));
        // glam takes a unit vector that meets the normal head on, and gives zero for a reflection.
        let facing = theirs(normal) * -a.dot(theirs(normal)).signum();
        let truth = a.normalize().refract(facing, float(ratio)) * a.length();
        let ours = v.refract(normal, ratio);
        assert_eq!((ours.is_some(), v.refract(-normal, ratio)), (truth.length() > 0.0, ours));
        if let Some(ours) = ours {
            // The depth is a root, and so is ill-conditioned near the critical angle.
            let size = a.length_squared() / truth.dot(facing).abs();
            assert_within!(ours, truth.to_array(), bound::<T>(8.0, size, 0.52) + 1e-15 * size);
        }
    });
    let corner = Vector2::splat(T::largest());
    assert_eq!(corner.refract(Vector2::unit(0), T::one()), Some(corner));
    assert_eq!(corner.refract(Vector2::unit(0), T::lit(0.5)), None);
}

fn an_angle_in_the_plane_comes_back<T: Real>() {
    check(50, |source| {
        let angle = source.scalar::<T>(3.1);
        let (v, (sin, cos)) = (Vector2::from_angle(angle), float(angle).sin_cos());
        assert_within!(v, [cos, sin], bound::<T>(1.0, 1.0, 0.51));
        assert_within!([(v * T::lit(1024.0)).to_angle()], [angle], bound::<T>(4.0, 1.0, 1.0));
    });
    assert_eq!([Vector2::<T>::zeros(), -Vector2::zeros()].map(|v| v.to_angle()), [T::zero(); 2]);
}

fn the_limits_are_met_exactly<T: Real>() {
    let (v, zero, n) = (vector::<T, 2>([3.0, -4.0]), Vector2::zeros(), T::lit);
    let clamped = [5.0, 9.0, 0.0, -1.0].map(|max| v.clamp_length(n(max)));
    assert_eq!(clamped, [v, v, zero, zero]);
    assert_eq!([zero.clamp_length(n(0.0)), zero.clamp_length(n(1.0))], [zero; 2]);
    assert_eq!([5.0, 0.0, -5.0].map(|step| zero.move_towards(v, n(step))), [v, zero, -v]);
    assert_eq!([1.0, 0.0, -1.0].map(|step| v.move_towards(v, n(step))), [v; 3]);

    let (mut walker, goal) = (vector::<T, 2>([0.1, 0.7]), vector([-9.3, 2.9]));
    (0..97).for_each(|_| walker = walker.move_towards(goal, n(0.1)));
    assert_eq!(walker, goal);
}

fn nearly_parallel_directions_keep_their_angle<T: Real>() {
    for rise in [0.0, 1e-4, 1e-2, 0.3, 0.4].map(T::lit) {
        let (flat, angle) = (vector::<T, 6>([2.0, 0.0, 0.0, 0.0, 0.0, 0.0]), float(rise).atan());
        let raised = Vector::unit(0) + Vector::unit(4) * rise;
        assert_within!([flat.angle_to(raised).unwrap()], [angle], bound::<T>(8.0, angle, 0.51));
        assert_within!([flat.angle_to(-raised).unwrap()], [PI - angle], bound::<T>(4.0, 1.0, 0.51));
        let halfway = flat.slerp(raised, T::lit(0.5)).unwrap();
        let height = (2.0 + float(rise).hypot(1.0)) / 2.0 * (angle / 2.0).sin();
        assert_within!([halfway[4]], [height], bound::<T>(8.0, height, 0.51));
    }
}

fn opposite_directions_turn_through_a_right_angle<T: Real>() {
    check(100, |source| {
        let v = source.vector::<T, 3>(1.0).normalize().unwrap();
        let noise = source.vector::<T, 3>(1.0) * T::lit(source.magnitude(1e-18, 1e-3));
        for opposite in [-v, v * T::lit(-3.0), noise - v] {
            let halfway = theirs(v.slerp(opposite, T::lit(0.5)).unwrap());
            let (a, b) = (theirs(v), theirs(opposite));
            let angle = a.cross(b).length().atan2(a.dot(b));
            let expected = [(a.length() + b.length()) / 2.0, (angle / 2.0).cos()];
            let found = [halfway.length(), halfway.normalize().dot(a.normalize())];
            assert_within!(found, expected, bound::<T>(8.0, 1.0, 1.0));
            assert_within!(
                v.slerp(opposite, T::one()).unwrap(),
                opposite,
                bound::<T>(8.0, 3.0, 0.0)
            );
        }
    });
}

fn a_zero_direction_is_an_error<T: Real>() {
    let (v, zero) = (Vector3::<T>::unit(0), Vector3::zeros());
    let results = [
        v.project_onto(zero),
        v.reject_from(zero),
        v.slerp(zero, T::one()),
        zero.slerp(v, T::one()),
    ];
    assert_eq!(results, [Err(Error::ZeroLength); 4]);
    assert_eq!([v.angle_to(zero), zero.angle_to(v)], [Err(Error::ZeroLength); 2]);
    assert_eq!(zero.orthonormal_pair(), Err(Error::ZeroLength));
    assert_eq!([zero.normalize_or_zero(), zero.project_onto(v).unwrap()], [zero; 2]);
}

fn nothing_overflows_on_the_way<T: Real>() {
    let (top, x) = (T::largest(), Vector2::<T>::unit(0));
    let (corner, size) = (Vector2::splat(top), float(top));
    // An `f64` does not hold every digit of the largest `I32F32`.
    let close = bound::<T>(4.0, size, 1.0).max(size * 1e-15);
    assert_within!(
        corner.project_onto(Vector2::splat(T::eps())).unwrap() / T::lit(2.0),
        [size / 2.0; 2],
        close
    );
    assert_within!(corner.clamp_length(top), [size / 2_f64.sqrt(); 2], close);
    assert_within!((x * top).move_towards(x * -top, top), [0.0; 2], close);
    assert_within!([corner.angle_to(x).unwrap()], [PI / 4.0], bound::<T>(2.0, 1.0, 0.51));
    assert_eq!(corner.reflect(x), Vector2::new(-top, top));
    let (most, slant) = (corner * T::lit(0.75), corner.normalize().unwrap());
    assert_within!(most.reflect(slant), [-0.75 * size; 2], 4.0 * float(T::eps()) * size);
    assert_eq!(corner.project_onto(vector([1.0, 0.4])), Err(Error::Overflow));
    assert_eq!(corner.reject_from(vector([0.4, -1.0])), Err(Error::Overflow));
}

fn the_scale_does_not_matter<T: Real>() {
    let (v, w) = (vector::<T, 3>([1.0, 2.0, -3.0]), vector::<T, 3>([2.0, -5.0, 1.0]));
    let (close, half) = (bound::<T>(4.0, 4.0, 0.0), T::lit(0.5));
    for s in scales::<T>() {
        assert_within!((v * s).clamp_length(s) / s, v.clamp_length(T::one()), close);
        assert_eq!((v * s).clamp_length(s * T::lit(3.75)), v * s);
        assert_within!((v * s).move_towards(w * s, s) / s, v.move_towards(w, T::one()), close);
        assert_within!((v * s).slerp(w * s, half).unwrap() / s, v.slerp(w, half).unwrap(), close);
        let down = Vector3::unit(2);
        assert_eq!((v * s).refract(down, half), v.refract(down, half).map(|bent| bent * s));
        for r in scales::<T>() {
            assert_within!(
                (v * s).project_onto(w * r).unwrap() / s,
                v.project_onto(w).unwrap(),
                close
            );
            assert_within!(
                (v * s).reject_from(w * r).unwrap() / s,
                v.reject_from(w).unwrap(),
                close
            );
            assert_within!([(v * s).angle_to(w * r).unwrap()], [v.angle_to(w).unwrap()], close);
            assert_within!((v * s).move_towards(v * s * half, T::zero()) / s, v, 0.0);
        }
    }
}

fn what_is_not_finite_is_an_error_or_stays_so<T: Real>() {
    let (good, one) = (vector::<T, 3>([1.0, 0.0, 2.0]), T::one());
    for bad in [f64::NAN, f64::INFINITY].map(|x| vector::<T, 3>([1.0, x, 0.0])) {
        for (v, w) in [(good, bad), (bad, good)] {
            assert_eq!(
                [v.project_onto(w), v.reject_from(w), v.slerp(w, one)],
                [Err(Error::NotFinite); 3]
            );
            assert_eq!(v.angle_to(w), Err(Error::NotFinite));
            assert!(!v.move_towards(w, one).is_finite());
        }
        assert_eq!(good.slerp(good, bad.y), Err(Error::NotFinite));
        assert_eq!(bad.orthonormal_pair(), Err(Error::NotFinite));
        assert_eq!(bad.normalize_or_zero(), Vector3::zeros());
        assert!(!bad.clamp_length(one).is_finite() && !bad.reflect(Vector3::unit(1)).is_finite());
        assert_eq!(
            [bad.refract(Vector3::unit(1), one), good.refract(Vector3::unit(1), bad.y)],
            [None; 2]
        );
    }
    let (far, endless) = (Vector3::splat(T::largest()), T::lit(f64::INFINITY));
    assert_eq!([good.clamp_length(endless), far.move_towards(-far, endless)], [good, -far]);
}
