//! Projecting and unprojecting inside the picture, and what a lens refuses.

use std::f64::consts::FRAC_PI_2;

use laymat::vision::{Distortion, Lens};
use laymat::{Camera, ColumnMajor, Convention, Error, Matrix3, Real, Rigid, RowMajor};
use laymat::{Vector2, Vector3, Viewport};

use crate::opencv::{CALIBRATIONS, Formula, ROUND, fisheye, standard};
use crate::support::*;

for_every_scalar!(
    pixels_and_jacobians_are_those_of_opencvs_formulas,
    unproject_undoes_project_over_the_whole_picture,
    a_batch_marks_what_project_refuses_and_goes_on,
    a_fisheye_sees_behind_itself,
    a_tilted_sensor_gives_opencvs_pixel,
);

/// Half a step in fixed point, or so many `eps` of a size in a float.
fn rounding<T: Real>(in_eps: f64, size: f64) -> f64 {
    eps::<T>() * if is_fixed::<T>() { 0.501 } else { in_eps * size }
}

fn pixels_and_jacobians_are_those_of_opencvs_formulas<T: Real>() {
    let lenses = CALIBRATIONS.map(|calibration| calibration.lens::<T>());
    check(200, move |source| {
        let (lens, depth) = (source.pick(&lenses), source.magnitude(0.2, 100.0));
        let spread = source.pick(&[0.5, 0.5, 1e-2, 1e-4]);
        let point = (source.vector::<f64, 2>(spread).extend(1.0) * depth).map(T::lit);
        if point.xy() == Vector2::zeros() {
            return;
        }
        let expected = Formula::of(&lens).project(point.map(float));
        let (pixel, jacobian) = lens.project_with_jacobian::<RowMajor>(point).unwrap();
        assert_within!(pixel, expected.0, rounding::<T>(4.0, 640.0));
        assert_within!(jacobian, expected.1, rounding::<T>(16.0, 480.0 / depth));
        assert_eq!(lens.project(point), Ok(pixel));
        assert_eq!(
            lens.project_with_jacobian::<ColumnMajor>(point),
            Ok((pixel, jacobian.to_layout()))
        );
    });
}

fn unproject_undoes_project_over_the_whole_picture<T: Real>() {
    for calibration in CALIBRATIONS {
        let lens = calibration.lens::<T>();
        let (formula, k) = (Formula::of(&lens), lens.matrix::<RowMajor>());
        for index in 0..63 {
            let pixel =
                vector([f64::from(index % 9) * 80.0 - 0.5, f64::from(index / 9) * 80.0 - 0.5]);
            let (direction, point) =
                (lens.unproject(pixel).unwrap(), lens.unproject_at(pixel, T::lit(4.0)));
            let point = point.unwrap().map(float);
            // A step of a direction is a focal length of steps in the picture.
            let bound = rounding::<T>(8.0, 640.0) * if is_fixed::<T>() { 2000.0 } else { 1.0 };
            assert_within!(formula.project(direction.map(float)).0, pixel, bound);
            assert_within!(formula.project(point).0, pixel, bound);
            assert_within!([direction.map(float).length(), point.z], [1.0, 4.0], 2.0 * eps::<T>());
            let straight = (k.map(float) * point).xy() / point.z;
            assert_within!(lens.undistort(pixel).unwrap(), straight, bound / 8.0);
        }
        let centre = k.column(2).xy();
        assert_eq!(lens.unproject(centre), Ok(Vector3::unit(2)));
        assert_eq!(lens.project(Vector3::unit(2)), Ok(centre));
    }
}

fn a_batch_marks_what_project_refuses_and_goes_on<T: Real>() {
    let lens = standard(&[-0.3, 0.0, 0.01, 0.01]).lens::<T>();
    let points = [[0.1, 0.2, 1.0], [0.1, 0.2, -1.0], [0.0; 3], [3.0, 0.0, 1.0], [-1.0, 2.0, 9.0]];
    let (points, mut pixels) = (points.map(vector), [Some(Vector2::zeros()); 5]);
    let too_short = lens.project_each(&points[..4], &mut pixels);
    assert_eq!(too_short, Err(Error::LengthMismatch { expected: 4, found: 5 }));
    assert_eq!(pixels, [Some(Vector2::zeros()); 5]);

    lens.project_each(&points, &mut pixels).unwrap();
    assert_eq!(pixels, points.map(|point| lens.project(point).ok()));
    let (behind, outside) = (Some(Error::BehindCamera), Some(Error::OutsideLens));
    assert_eq!(
        points.map(|point| lens.project(point).err()),
        [None, behind, behind, outside, None]
    );
}

#[test]
fn a_camera_sees_an_undistorted_pixel_half_a_pixel_further_on() {
    let (lens, point) = (CALIBRATIONS[1].lens::<f64>(), Vector3::new(0.5, -0.3, 2.0));
    let projection = lens.to_projection(640.0, 480.0, 0.1, Some(10.0));
    let camera = Camera::from_pose(Rigid::identity(), projection, Convention::OPENCV).unwrap();
    let spot = camera.project(point, Viewport::from_size(640.0, 480.0)).unwrap();
    let straight = lens.undistort(lens.project(point).unwrap()).unwrap();
    assert_within!(spot.xy() - straight, [0.5, 0.5], 1e-12);
}

#[test]
fn only_a_camera_matrix_and_a_known_model_make_a_lens() {
    let k = CALIBRATIONS[0].lens::<f32>().matrix::<RowMajor>();
    for (entry, value) in
        [((0, 0), -1.0), ((1, 1), 0.0), ((1, 0), 1.0), ((2, 1), 1.0), ((2, 2), 2.0)]
    {
        let mut wrong = k;
        wrong[entry] = value;
        assert_eq!(Lens::new(&wrong, Distortion::none()), Err(Error::InvalidCameraMatrix));
    }
    assert_eq!(Lens::new(&(k * f32::NAN), Distortion::none()), Err(Error::NotFinite));

    let mut list = [0.0; 14];
    list[..8].fill(0.1);
    let accepted = (0..=14).filter(|&length| Distortion::from_opencv(&list[..length]).is_ok());
    assert!(accepted.eq([4, 5, 8, 9, 10, 11, 12, 13, 14]));
    for (index, value) in [(8, 1e-9), (11, 1e-9), (12, 1.6), (13, -1.6)] {
        let mut wrong = list;
        wrong[index] = value;
        assert_eq!(Distortion::from_opencv(&wrong), Err(Error::InvalidDistortion));
    }
    assert_eq!(Distortion::from_opencv(&[f32::NAN; 5]), Err(Error::NotFinite));
    assert_eq!(Distortion::fisheye([f32::INFINITY; 4]), Err(Error::NotFinite));
}

#[test]
fn extreme_input_gives_an_error_or_a_finite_answer() {
    let values = [0.0, 1e-44, -1e-20, 0.5, -3.0, 1e10, 3e38, f32::INFINITY, f32::NAN];
    check(400, move |source| {
        let mut draw = || source.pick(&values);
        let [a, b, c, d, e, f, g, h] =
            std::array::from_fn(|_| draw()).map(|k| if k.is_finite() { k } else { 0.0 });
        let distortions =
            [Distortion::from_opencv(&[a, b, c, d, e, f, g, h]), Distortion::fisheye([a, b, c, d])];
        let point = Vector3::from_fn(|_| draw());
        for distortion in distortions {
            let lens = Lens::new(&Matrix3::<_, RowMajor>::identity(), distortion.unwrap()).unwrap();
            let (pixel, back) = (lens.project(point), lens.unproject_at(point.xy(), point.z));
            assert!(pixel.iter().all(Vector2::is_finite) && back.iter().all(Vector3::is_finite));
            assert_eq!(
                [pixel.err(), back.err()].map(|e| e == Some(Error::NotFinite)),
                [!point.is_finite(); 2]
            );
        }
    });
}

fn a_fisheye_sees_behind_itself<T: Real>() {
    let plain = fisheye(&[0.0; 4]).lens_with::<T>(Matrix3::<_, RowMajor>::identity().to_rows());
    assert_within!(plain.project(vector([10.0, 0.0, -1.0])).unwrap(), [1.67046, 0.0], 2e-5);
    assert_eq!(plain.project(vector([0.0, 0.0, -1.0])), Err(Error::BehindCamera));
    assert_eq!(plain.unproject(vector([3.15, 0.0])), Err(Error::OutsideLens));

    // This one folds where `1 - 0.15·θ²` is zero, 148° from the axis.
    let lens = fisheye(&[-0.05, 0.0, 0.0, 0.0]).lens::<T>();
    assert_eq!(lens.project(vector([2.6_f64.sin(), 0.0, 2.6_f64.cos()])), Err(Error::OutsideLens));
    check(50, move |source| {
        let angle = [FRAC_PI_2, source.between(1.6, 2.2)][source.pick(&[0, 1, 1])];
        let heading = source.vector::<f64, 2>(1.0).normalize().unwrap();
        let point = ((heading * angle.sin()).extend(angle.cos()) * 4.0).map(T::lit);
        let expected = Formula::of(&lens).project(point.map(float));
        let (pixel, jacobian) = lens.project_with_jacobian::<RowMajor>(point).unwrap();
        assert_within!(pixel, expected.0, rounding::<T>(4.0, 1280.0));
        assert_within!(jacobian, expected.1, rounding::<T>(16.0, 480.0));
        let direction = point.map(float).normalize().unwrap();
        assert_within!(lens.unproject(pixel).unwrap(), direction, 16.0 * eps::<T>());
        if angle > FRAC_PI_2 {
            assert_eq!(lens.unproject_at(pixel, T::one()), Err(Error::BehindCamera));
            assert_eq!(lens.undistort(pixel), Err(Error::BehindCamera));
        }
    });
}

#[test]
fn a_fisheye_has_the_same_pixel_at_any_scale() {
    let lens = fisheye(&[0.0; 4]).lens::<f32>();
    for (z, angle) in [(1e-9, FRAC_PI_2), (-1.0, 1.5 * FRAC_PI_2)] {
        for scale in [1e-25, 1.0, 3e38] {
            let pixel = lens.project(Vector3::new(1.0, 0.0, z) * scale).unwrap();
            assert_within!(pixel, [322.25 + 480.5 * angle, 236.5], 2e-4);
        }
    }
    assert_eq!(lens.unproject_at(Vector2::zeros(), 0.0), Err(Error::BehindCamera));
}

fn a_tilted_sensor_gives_opencvs_pixel<T: Real>() {
    let mut list = [0.0; 14];
    [list[0], list[1], list[12], list[13]] = [-0.1, 0.02, 0.01, -0.02];
    let (lens, point) = (standard(&list).lens_with::<T>(ROUND), [4.0, -3.0, 10.0]);
    let pixel = lens.project(vector(point)).unwrap();
    assert_within!(pixel, [516.24725, 92.87589], 1e-5 + 640.0 * eps::<T>());
    assert_within!(lens.unproject_at(pixel, T::lit(10.0)).unwrap(), point, 32.0 * eps::<T>());
    assert_eq!(lens.cast::<f64>().unwrap().distortion().coefficients().len(), 14);

    // A ray can pass the plane of the sensor by, and a pixel lie beyond its horizon.
    [list[0], list[1], list[13]] = [0.0, 0.0, 0.5];
    let steep = standard(&list).lens_with::<T>(ROUND);
    assert_eq!(steep.project(vector([-2.0, 0.0, 1.0])), Err(Error::OutsideLens));
    assert_eq!(steep.unproject(vector([1500.0, 240.0])), Err(Error::OutsideLens));
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_names_a_pixel_that_does_not_fit() {
    let lens = CALIBRATIONS[3].lens::<f64>().cast::<fixed::types::I16F16>().unwrap();
    assert_eq!(lens, CALIBRATIONS[3].lens());
    assert_eq!(lens.project(vector([3.0, 0.0, 1.0])), Err(Error::Overflow));
    assert_eq!(lens.project(vector([30000.0, 0.0, 0.0001])), Err(Error::Overflow));
    assert_eq!(lens.unproject_at(vector([5000.0, 0.0]), Real::lit(30000.0)), Err(Error::Overflow));
}
