//! `Rigid::fit` and `Trs::fit`: they find the motion that made the points, and no other fits better.

use laymat::Real;
use laymat::row_major::*;

use crate::support::*;

for_every_scalar!(
    the_motion_that_made_a_cloud_a_plane_or_a_triangle_is_found,
    no_nearby_motion_fits_noisy_points_better,
    the_misses_of_unrelated_points_add_up_to_no_force_and_no_torque,
    a_mirror_image_gets_the_best_rotation,
    points_that_leave_the_rotation_open_are_singular,
    points_at_the_top_of_the_range_fit_unless_the_answer_does_not,
);

type Points = Vec<Vector3<f64>>;

fn any_rotation(source: &mut Source) -> Quaternion<f64> {
    let half_turn = Quaternion::from_xyzw(0.0, 0.6, 0.8, 0.0).unwrap();
    let any = Quaternion::from_rotation_vector(source.vector(2.0)).unwrap();
    source.pick(&[any, any, any, half_turn, Quaternion::IDENTITY])
}

/// Points in a box with these half sides, which is turned at random.
fn cloud(source: &mut Source, count: usize, sides: [f64; 3]) -> Points {
    let turn = any_rotation(source);
    (0..count).map(|_| turn * source.vector::<f64, 3>(1.0).component_mul(sides.into())).collect()
}

fn moved(points: &[Vector3<f64>], by: Trs<f64>) -> Points {
    let matrix = Matrix4::from(by);
    points.iter().map(|&point| matrix.transform_point(point)).collect()
}

fn motion(translation: [f64; 3], rotation: Quaternion<f64>, scale: f64) -> Trs<f64> {
    Trs::new(translation.into(), rotation, Vector3::splat(scale))
}

/// The fit without and with a scale, of the points as `T` holds them.
fn fits<T: Real>(from: &[Vector3<f64>], to: &[Vector3<f64>]) -> [Result<Trs<f64>, Error>; 2] {
    let [from, to] = [from, to].map(|set| set.iter().map(|v| v.map(T::lit)).collect::<Vec<_>>());
    [
        Rigid::fit(&from, &to).map(|rigid| rigid.cast::<f64>().unwrap().into()),
        Trs::fit(&from, &to).map(|trs| trs.cast().unwrap()),
    ]
}

fn worst_miss(fit: Trs<f64>, from: &[Vector3<f64>], to: &[Vector3<f64>]) -> f64 {
    moved(from, fit).iter().zip(to).map(|(a, &b)| a.distance(b)).fold(0.0, f64::max)
}

fn the_motion_that_made_a_cloud_a_plane_or_a_triangle_is_found<T: Real>() {
    check(30, |source| {
        let triangle = vec![Vector3::X, Vector3::Y, Vector3::Z];
        let shapes = [cloud(source, 40, [1.0; 3]), cloud(source, 40, [1.0, 1.0, 0.0]), triangle];
        for (from, (which, scale)) in shapes.iter().flat_map(|s| [(s, (0, 1.0)), (s, (1, 1.5))]) {
            let truth = motion([1.0, -0.5, 0.25], any_rotation(source), scale);
            let found = fits::<T>(from, &moved(from, truth))[which].unwrap();
            assert_within!(Matrix4::from(found), Matrix4::from(truth), 16.0 * eps::<T>());
        }
    });
}

fn no_nearby_motion_fits_noisy_points_better<T: Real>() {
    check(10, |source| {
        let from = cloud(source, 20, [3.0, 2.0, 1.0]);
        let mut to = moved(&from, motion([1.0, 2.0, 3.0], any_rotation(source), 0.5));
        to.iter_mut().for_each(|point| *point += source.vector(1.0));
        let cost = |fit| -> f64 {
            moved(&from, fit).iter().zip(&to).map(|(a, &b)| a.distance_squared(b)).sum()
        };
        // The rigid fit has six freedoms, and the other has the scale as its seventh.
        for (fit, freedoms) in fits::<T>(&from, &to).into_iter().zip([6, 7]) {
            for (freedom, step) in (0..freedoms).flat_map(|i| [(i, 1e-3), (i, -1e-3)]) {
                let (d, mut other) = (Vector::<f64, 7>::unit(freedom) * step, fit.unwrap());
                other.translation += d.segment(0);
                other.rotation *= Quaternion::from_rotation_vector(d.segment(3)).unwrap();
                other.scale *= 1.0 + d[6];
                assert!(cost(other) > cost(fit.unwrap()), "freedom {freedom}");
            }
        }
    });
}

/// At the least sum of squares, springs between the pairs would neither push nor turn the set.
fn the_misses_of_unrelated_points_add_up_to_no_force_and_no_torque<T: Real>() {
    check(100, |source| {
        let shapes = [[1.0; 3], [1.0, 1.0, 0.0], [1.0, 0.01, 0.01]];
        let (count, sides) = (source.pick(&[4, 20]), [source.pick(&shapes), source.pick(&shapes)]);
        let [from, to] = sides.map(|sides| cloud(source, count, sides));
        for fit in fits::<T>(&from, &to).map(Result::unwrap) {
            let (mut force, mut torque) = (Vector3::<f64>::ZERO, Vector3::<f64>::ZERO);
            for (a, &b) in moved(&from, fit).into_iter().zip(&to) {
                (force, torque) = (force + (b - a), torque + a.cross(b - a));
            }
            assert_within!(force / count as f64, [0.0; 3], 8.0 * eps::<T>());
            assert_within!(torque / count as f64, [0.0; 3], 8.0 * eps::<T>());
        }
    });
}

/// The ends of three axes with these half lengths.
fn star(lengths: [f64; 3]) -> Points {
    (0..3).flat_map(|i| [1.0, -1.0].map(|sign| Vector3::unit(i) * lengths[i] * sign)).collect()
}

fn a_mirror_image_gets_the_best_rotation<T: Real>() {
    // The two long axes are matched, and the short one is left reversed: (9 + 4 - 1) / (9 + 4 + 1).
    let fits = fits::<T>(&star([3.0, 2.0, 1.0]), &star([-3.0, 2.0, 1.0]));
    for (fit, scale) in fits.into_iter().zip([1.0, 12.0 / 14.0]) {
        let best = Matrix4::from_scale(Vector3::new(-scale, scale, -scale));
        assert_within!(Matrix4::from(fit.unwrap()), best, 4.0 * eps::<T>());
    }
}

fn points_that_leave_the_rotation_open_are_singular<T: Real>() {
    check(30, |source| {
        let offset = source.pick(&[0.0, 10.0, 10_000.0]);
        let (count, length) = (source.pick(&[3, 4, 50]), source.pick(&[1.0, 10_000.0]));
        let elsewhere = motion([offset; 3], any_rotation(source), 1.0);
        let (line, solid) =
            (cloud(source, count, [length, 0.0, 0.0]), cloud(source, count, [1.0; 3]));
        let line = moved(&line, elsewhere);
        let cases = [
            (line.clone(), moved(&line, motion([1.0; 3], any_rotation(source), 1.0))),
            (line.clone(), solid.clone()),
            (solid.clone(), line),
            (vec![solid[0]; count], solid.clone()),
            (solid[..2].to_vec(), solid[1..3].to_vec()),
            (vec![], vec![]),
            // In these mirror images, every roll about the first axis fits as well as any other.
            (star([2.0, 1.0, 1.0]), moved(&star([2.0, 1.0, -1.0]), elsewhere)),
            (star([1.0, 1.0, 1.0]), moved(&star([1.0, 1.0, -1.0]), elsewhere)),
        ];
        for (index, (from, to)) in cases.iter().enumerate() {
            assert_eq!(fits::<T>(from, to), [Err(Error::Singular); 2], "case {index}");
        }
    });
}

fn points_at_the_top_of_the_range_fit_unless_the_answer_does_not<T: Real>() {
    let top = float(T::largest());
    let cycle = Quaternion::from_xyzw(0.5, 0.5, 0.5, 0.5).unwrap();
    let from = star([0.9 * top, 0.8 * top, 0.7 * top]).repeat(50);
    let to = from.iter().map(|v| Vector3::new(v.z, v.x, v.y)).collect::<Points>();
    for fit in fits::<T>(&from, &to).map(Result::unwrap) {
        assert!(fit.rotation.angle_to(cycle) <= 4.0 * eps::<T>());
        assert_within!(fit.scale, [1.0; 3], 4.0 * eps::<T>());
    }
    let at =
        |x: f64| moved(&star([0.1 * top; 3]), motion([x, 0.0, 0.0], Quaternion::IDENTITY, 1.0));
    assert_eq!(fits::<T>(&at(-0.8 * top), &at(0.8 * top)), [Err(Error::Overflow); 2]);
    assert_eq!(fits::<T>(&star([0.125; 3]), &star([0.5 * top; 3]))[1], Err(Error::Overflow));
}

#[test]
fn bad_input_is_named() {
    let points = star([1.0; 3]);
    let mismatch = Error::LengthMismatch { expected: 6, found: 5 };
    assert_eq!(fits::<f64>(&points, &points[1..]), [Err(mismatch); 2]);
    for bad in [f64::NAN, f64::INFINITY] {
        assert_eq!(fits::<f64>(&points, &star([1.0, 1.0, bad])), [Err(Error::NotFinite); 2]);
        assert_eq!(fits::<f64>(&star([1.0, 1.0, bad]), &points), [Err(Error::NotFinite); 2]);
    }
    assert_eq!(fits::<f32>(&star([1e30; 3]), &star([1e-30; 3]))[1], Err(Error::Underflow));
}

#[test]
fn a_change_of_units_by_a_power_of_two_changes_no_bit_of_the_rotation() {
    check(10, |source| {
        let from = cloud(source, 10, [1.0; 3]);
        let to = moved(&from, motion([1.0; 3], any_rotation(source), 2.0));
        let plain = fits::<f32>(&from, &to)[1].unwrap();
        for unit in [2_f64.powi(-100), 2_f64.powi(100)] {
            let [from, to] =
                [&from, &to].map(|set| set.iter().map(|v| v * unit).collect::<Points>());
            let scaled = fits::<f32>(&from, &to)[1].unwrap();
            assert_eq!(Trs { translation: scaled.translation / unit, ..scaled }, plain);
        }
    });
}

#[test]
fn a_survey_in_utm_coordinates_is_matched_to_their_last_digits() {
    check(20, |source| {
        let site = cloud(source, 100, [50.0, 30.0, 0.5]);
        let truths = [[5e5, 4.6e6, 120.0], [4.9e5, 4.7e6, 80.0]]
            .map(|place| motion(place, any_rotation(source), 1.0));
        let [from, to] = truths.map(|truth| moved(&site, truth));
        for fit in fits::<f64>(&from, &to).map(Result::unwrap) {
            assert!(worst_miss(fit, &from, &to) < 16.0 * f64::EPSILON * 4.7e6);
            assert!(
                fit.rotation.angle_to(truths[1].rotation * truths[0].rotation.inverse()) < 1e-10
            );
        }
    });
}

/// The square of this width is below the rounding of the square of the length.
#[test]
fn the_roll_of_a_thin_path_is_found_in_f32() {
    check(30, |source| {
        let from = cloud(source, 50, [1000.0, 0.1, 0.1]);
        let truth = motion([0.0; 3], any_rotation(source), 1.0);
        let fit = fits::<f32>(&from, &moved(&from, truth))[0].unwrap();
        // Rounding moves a point by `1000·eps`, at a distance of 0.1 from the axis.
        assert!(fit.rotation.angle_to(truth.rotation) < eps::<f32>() * 1000.0 / 0.1);
    });
}

#[test]
fn a_million_points_lose_no_digits_in_f32() {
    let grid = |i: u32| Vector3::new(i % 100, i / 100 % 100, i / 10_000).map(|k| k as f32 + 0.25);
    let from: Vec<_> = (0..1_000_000).map(grid).collect();
    let to: Vec<_> = from.iter().map(|v| Vector3::new(v.z, v.x, v.y) * 3.0).collect();
    let fit = Trs::fit(&from, &to).unwrap();
    assert_within!(fit.rotation.to_xyzw(), [0.5; 4], 4.0 * eps::<f32>());
    assert_within!(fit.scale / 3.0, [1.0; 3], 4.0 * eps::<f32>());
    assert_within!(fit.translation / 300.0, [0.0; 3], 4.0 * eps::<f32>());
}

/// A step in an entry of the rotation moves a point at 20,000 by 0.3.
#[cfg(feature = "fixed")]
#[test]
fn in_fixed_point_the_translation_makes_up_for_the_rounded_rotation() {
    use fixed::types::I16F16;
    check(20, |source| {
        let site = cloud(source, 20, [1.0; 3]);
        let [from, to] = [[20_000.0, 0.0, 0.0], [0.0, 5_000.0, 0.0]].map(|place| {
            let points = moved(&site, motion(place, any_rotation(source), 1.0));
            points.iter().map(|v| v.map(<I16F16 as Real>::lit)).collect::<Vec<_>>()
        });
        let (rigid, trs) = (Rigid::fit(&from, &to).unwrap(), Trs::fit(&from, &to).unwrap());
        let [a, b] = [&from, &to].map(|set| set.iter().map(|v| v.map(float)).collect::<Points>());
        let exact = Rigid::fit(&a, &b).unwrap().rotation::<RowMajor>();
        assert_within!(rigid.rotation::<RowMajor>(), exact, 0.501 * eps::<I16F16>());
        for (&a, b) in from.iter().zip(to) {
            assert_within!(rigid.transform_point(a), b, 8.0 * eps::<I16F16>());
            assert_within!(trs.transform_point(a), b, 8.0 * eps::<I16F16>());
        }
    });
}
