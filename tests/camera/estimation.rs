//! Projections, homographies and points, recovered from what they made.

use laymat::vision::{Lens, triangulate};
use laymat::{Error, Matrix, Matrix3, Matrix4, Ray, Real, Rigid, RowMajor, Twist};
use laymat::{Vector2, Vector3};

use crate::opencv::CALIBRATIONS;
use crate::support::*;

for_every_scalar!(
    any_multiple_of_a_projection_gives_its_lens_and_view,
    a_homography_is_found_from_four_matches_or_from_many,
    a_homography_meets_its_points_or_says_that_it_cannot,
    matches_on_a_line_fix_no_homography,
    rounding_does_not_take_matches_off_their_line,
    rounding_does_not_make_parallel_rays_meet,
    rays_through_the_pixels_of_a_point_meet_there,
);

fn any_view(source: &mut Source) -> Rigid<f64> {
    Rigid::exp(Twist::new(source.vector(2.0), source.vector(1.8))).unwrap()
}

fn any_multiple_of_a_projection_gives_its_lens_and_view<T: Real>() {
    let k = CALIBRATIONS[0].lens::<f64>().matrix::<RowMajor>();
    check(30, move |source| {
        let view = Matrix4::<_, RowMajor>::from(any_view(source));
        let size =
            if is_fixed::<T>() { source.between(1.0, 8.0) } else { source.magnitude(1e-30, 1e30) };
        let projection = k * view.block::<3, 4>(0, 0) * size * source.pick(&[1.0, -1.0]);
        let (lens, found) = Lens::<T>::decompose(&projection.cast().unwrap()).unwrap();
        // Rounding the last row turns the camera by an `eps`, and that is 600 of them in a pixel.
        assert_within!(lens.matrix::<RowMajor>(), k, 4.0 * 600.0 * eps::<T>());
        assert_within!(Matrix4::<T, RowMajor>::from(found), view, 16.0 * eps::<T>());
    });
    for rows in [
        [[500.0, 0.0, 0.0, 320.0], [0.0, 500.0, 0.0, 240.0], [0.0, 0.0, 0.0, 1.0]],
        [[0.1, 0.2, 0.3, 1.0], [0.4, 0.5, 0.6, 1.0], [0.7, 0.8, 0.9, 2.0]],
        [[2.0 * eps::<T>(), 1.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 2.0]],
        [[0.0; 4]; 3],
    ] {
        assert_eq!(Lens::decompose(&matrix::<T, 3, 4, RowMajor>(rows)), Err(Error::Singular));
    }
}

fn fit<T: Real>(from: &[[f64; 2]], to: &[[f64; 2]]) -> Result<Matrix3<T, RowMajor>, Error> {
    let [from, to] = [from, to].map(|points| Vec::from_iter(points.iter().copied().map(vector)));
    Matrix3::fit_homography(&from, &to)
}

const SQUARE: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

fn a_homography_is_found_from_four_matches_or_from_many<T: Real>() {
    check(20, |source| {
        let truth = Matrix3::identity() + source.matrix::<f64, 3, 3, RowMajor>(0.2);
        let mut from = SQUARE.to_vec();
        from.extend((0..source.pick(&[0, 1, 30])).map(|_| source.vector::<f64, 2>(1.0).to_array()));
        let image = |&[x, y]: &[f64; 2]| truth * Vector3::new(x, y, 1.0);
        let to = Vec::from_iter(from.iter().map(image).map(|at| (at.xy() / at.z).to_array()));
        let mean_w = from.iter().map(|point| image(point).z).sum::<f64>() / from.len() as f64;
        assert_within!(fit::<T>(&from, &to).unwrap(), truth / mean_w, 16.0 * eps::<T>());
    });
}

fn matches_on_a_line_fix_no_homography<T: Real>() {
    let line = [[0.0, 1.0], [1.0, 3.0], [3.0, 7.0], [4.0, 9.0]];
    let three_on_a_line = [line[0], line[1], line[2], [4.0, 0.0]];
    for flat in [line, three_on_a_line, [[2.0, 3.0]; 4]] {
        for (from, to) in [(flat, SQUARE), (SQUARE, flat), (flat, flat)] {
            assert_eq!(fit::<T>(&from, &to), Err(Error::Singular), "{from:?} {to:?}");
        }
    }
    for count in 0..4 {
        assert_eq!(fit::<T>(&SQUARE[..count], &SQUARE[..count]), Err(Error::Singular));
    }
    assert_eq!(fit::<T>(&SQUARE, &line[..3]), Err(Error::LengthMismatch { expected: 4, found: 3 }));
}

fn rounding_does_not_take_matches_off_their_line<T: Real>() {
    check(30, |source| {
        let (count, start) = (source.pick(&[4, 9]), source.vector::<f64, 2>(500.0));
        let along = source.vector::<f64, 2>(50.0);
        let mut flat =
            Vec::from_iter((0..count).map(|_| start + along * source.between(-1.0, 1.0)));
        flat[source.pick(&[0, 3])] += along.perp() * source.pick(&[0.0, 0.1, 10.0]);
        let turned = Vec::from_iter(flat.iter().map(|point| (point.perp() * 0.7).to_array()));
        let flat = Vec::from_iter(flat.iter().map(|point| point.to_array()));
        let any = Vec::from_iter((0..count).map(|_| source.vector::<f64, 2>(400.0).to_array()));
        for (from, to) in [(&flat, &any), (&any, &flat), (&flat, &turned)] {
            assert_eq!(fit::<T>(from, to), Err(Error::Singular), "{from:?} {to:?}");
        }
    });
    let thin = SQUARE.map(|[x, y]| [x, 1.0 + y * 64.0 * eps::<T>()]);
    let upright = thin.map(|[x, y]| [y, x]);
    for (from, to) in [(thin, thin), (thin, upright), (upright, upright)] {
        let fitted = fit::<T>(&from, &to).unwrap();
        assert_within!(fitted.warp_point(vector(from[0])).unwrap(), to[0], 4.0 * eps::<T>());
    }
}

fn rounding_does_not_make_parallel_rays_meet<T: Real>() {
    let ray = |origin: Vector3<f64>, direction: Vector3<f64>| Ray {
        origin: origin.map(T::lit),
        direction: direction.map(T::lit),
    };
    check(30, move |source| {
        let direction = source.vector::<f64, 3>(1.0).normalize().unwrap();
        let rays = [1.0, 3.3, -0.7].map(|length| ray(source.vector(1.0), direction * length));
        assert_eq!(triangulate(&rays), Err(Error::Singular));
    });
    let slope = 1.0 / 1024.0;
    let narrow = [ray(Vector3::ZERO, Vector3::Z), ray(Vector3::X, Vector3::new(-slope, 0.0, 1.0))];
    assert_within!(triangulate(&narrow).unwrap(), [0.0, 0.0, 1024.0], 16.0 * 1024.0 * eps::<T>());
}

#[test]
fn a_long_strip_may_be_sheared() {
    let strip = SQUARE.map(|[x, y]| [1000.0 * x, y]);
    let sheared = strip.map(|[x, y]| [x + 500.0 * y, y]);
    let image = fit::<f32>(&strip, &sheared).unwrap().warp_point(vector([0.0, 0.5])).unwrap();
    assert_within!(image, [250.0, 0.5], 4.0 * 1500.0 * eps::<f32>());
}

#[test]
fn a_homography_may_have_the_origin_on_its_horizon_and_points_of_any_size() {
    // It takes `(x, y)` to `(x/y, 1/y)`, so its last entry is zero.
    let from = [[-1.0, 1.0], [1.0, 1.0], [1.0, 4.0], [-1.0, 4.0]];
    for size in [1e-15, 1.0, 1e15] {
        let to = from.map(|[x, y]| [size * x / y, size / y]);
        let homography = fit::<f32>(&from.map(|point| point.map(|at| at * size)), &to).unwrap();
        let image = homography.warp_point(vector([size, 2.0 * size])).unwrap();
        assert_within!(image.map(float) / size, [0.5, 0.5], 1e-6);
    }
}

fn a_homography_meets_its_points_or_says_that_it_cannot<T: Real>() {
    let picture = [[0.0, 0.0], [1920.0, 0.0], [1920.0, 1080.0], [0.0, 1080.0]];
    let on_a_map = [[0.0, 0.0], [100.0, 5.0], [80.0, 50.0], [15.0, 55.0]];
    let is_wide = float(T::largest()) > 1e7;
    let [east, north] = if is_wide { [5e5, 4.6e6] } else { [5e3, 2e4] };
    let on_a_map = on_a_map.map(|[x, y]| [x + east, y + north]);
    let fitted = fit::<T>(&picture, &on_a_map);
    if eps::<T>() > 1e-9 {
        return assert_eq!(fitted, Err(Error::Underflow));
    }
    for (corner, spot) in picture.into_iter().zip(on_a_map) {
        assert_within!(fitted.unwrap().warp_point(vector(corner)).unwrap(), spot, 1e-4);
    }
}

fn rays_through_the_pixels_of_a_point_meet_there<T: Real>() {
    let lens = CALIBRATIONS[1].lens::<T>();
    check(20, move |source| {
        let (point, rig) = (source.vector::<f64, 3>(1.0), any_view(source));
        let turns =
            [0.0, 1.0, -1.0, 2.0].map(|angle| Twist::new(Vector3::ZERO, Vector3::Y * angle));
        let rays = turns.map(|turn| {
            let behind = Rigid::from_translation(source.vector(0.5) - Vector3::Z * 4.0);
            let pose = (rig * Rigid::exp(turn).unwrap()).with_translation(point) * behind;
            let pixel = lens.project(pose.inverse_transform_point(point).map(T::lit)).unwrap();
            lens.ray(pose.cast().unwrap(), pixel).unwrap()
        });
        assert_within!(
            triangulate(&rays[..source.pick(&[2, 4])]).unwrap(),
            point,
            32.0 * eps::<T>()
        );
    });

    let ray = |origin, direction| Ray::<T> { origin: vector(origin), direction: vector(direction) };
    let first = ray([0.0; 3], [0.0, 3.0, 4.0]);
    let with_first = |origin, direction| triangulate(&[first, ray(origin, direction)]);
    // This ray passes 2 from the first one, whatever the length of its direction.
    let between = with_first([2.0, 3.0, 0.0], [0.0, 0.0, 0.125]).unwrap();
    assert_within!(between, [1.0, 3.0, 4.0], 16.0 * eps::<T>());
    assert_eq!(with_first([1.0, 0.0, 0.0], [0.0, 3.0, 4.0]), Err(Error::Singular));
    assert_eq!(with_first([2.0, 3.0, 0.0], [0.0, 0.0, -1.0]), Err(Error::BehindCamera));
    assert_eq!(with_first([0.0; 3], [1.0, 0.0, 0.0]), Err(Error::BehindCamera));
    assert_eq!(with_first([1.0, 0.0, 0.0], [0.0; 3]), Err(Error::ZeroLength));
    assert_eq!([triangulate(&[]), triangulate(&[first])], [Err(Error::Singular); 2]);
}

#[test]
fn input_that_is_not_finite_and_answers_that_do_not_fit_are_named() {
    let mut projection = Matrix::<f32, 3, 4, RowMajor>::from_fn(|i, j| f32::from(i == j) * 1e-10);
    let ray = |x, slope| Ray { origin: Vector3::X * x, direction: Vector3::new(slope, 0.0, 1.0) };
    for (value, error) in [(f32::NAN, Error::NotFinite), (3e38, Error::Overflow)] {
        projection[(0, 3)] = value;
        assert_eq!(Lens::decompose(&projection), Err(error));
        assert_eq!(triangulate(&[ray(-value, 0.5), ray(value, -0.5)]), Err(error));
        let square = SQUARE.map(vector::<f32, 2>);
        let [from, to] = [0.25, value].map(|size| square.map(|corner: Vector2<_>| corner * size));
        assert_eq!(Matrix3::<_, RowMajor>::fit_homography(&from, &to), Err(error));
    }
}
