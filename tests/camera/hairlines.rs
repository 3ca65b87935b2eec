//! Rational lenses with a pole that the numerator all but cancels, or a fold a pixel wide.

use std::f64::consts::TAU;

use laymat::vision::Lens;
use laymat::{Error, Real, RowMajor, Vector3};

use crate::opencv::{Formula, ROUND, standard};
use crate::support::*;

for_every_scalar!(
    a_pixel_beyond_a_hairline_gets_the_root_of_the_smooth_lens,
    a_fit_with_two_poles_keeps_its_picture,
    any_hairline_is_stepped_over,
    a_pole_that_is_not_cancelled_ends_the_lens,
);

fn a_pixel_beyond_a_hairline_gets_the_root_of_the_smooth_lens<T: Real>() {
    let lens = standard(&[-9.99, 0.0, 0.0, 0.0, 0.0, -10.0, 0.0, 0.0]).lens_with::<T>(ROUND);
    let point = lens.unproject_at(vector([570.0, 240.0]), T::one()).unwrap();
    assert_within!(point, [0.500833, 0.0, 1.0], 2e-5);
    // The pole is at the radius `√0.1`, and a smooth lens would put that at the column 478.1.
    assert_eq!(lens.project(vector([0.1_f64.sqrt(), 0.0, 1.0])), Err(Error::OutsideLens));
    assert_eq!(lens.unproject(vector([478.1, 240.0])), Err(Error::OutsideLens));
}

/// Points on a spiral over a picture of 640 by 480. Those that the lens sees have OpenCV's pixel and
/// Jacobian, and unproject to their own direction. It returns the share that the lens does not see.
fn share_lost<T: Real>(lens: &Lens<T>) -> f64 {
    const COUNT: u32 = 400;
    let (formula, mut lost) = (Formula::of(lens), 0);
    for index in 1..=COUNT {
        let radius = 0.8 * (f64::from(index) / f64::from(COUNT)).sqrt();
        let (sin, cos) = (f64::from(index) * TAU * 0.382).sin_cos();
        let point = Vector3::new(radius * cos, radius * sin, 1.0).map(T::lit);
        let Ok((pixel, jacobian)) = lens.project_with_jacobian::<RowMajor>(point) else {
            assert_eq!(lens.project(point), Err(Error::OutsideLens));
            lost += 1;
            continue;
        };
        // Beside a ring the denominator has lost three or four digits.
        let (expected, slack) = (formula.project(point.map(float)), 1e3 * eps::<T>().max(1e-13));
        let steps = if is_fixed::<T>() { 1e-7 + eps::<T>() } else { 100.0 * slack };
        assert_within!(pixel, expected.0, steps);
        assert_within!(jacobian, expected.1, 1e3 * steps);
        let direction = point.map(float).normalize().unwrap();
        assert_within!(lens.unproject(pixel).unwrap(), direction, slack / 10.0);
    }
    f64::from(lost) / f64::from(COUNT)
}

fn a_fit_with_two_poles_keeps_its_picture<T: Real>() {
    let fit =
        [-34.062435, 291.01022, 0.000342, 0.000415, -15.907725, -34.011667, 289.278826, -1.144097];
    let lens = standard(&fit).lens_with::<T>(ROUND);
    assert_within!(lens.project(vector([3.0, 0.0, 10.0])).unwrap(), [469.36, 240.02], 0.01);
    assert!(share_lost(&lens) < 0.03);
}

/// A barrel lens, times a quotient whose zero and pole nearly meet. By their order it has a bare
/// pole, or a pole between two folds.
fn any_hairline_is_stepped_over<T: Real>() {
    check(6, |source| {
        let (k, pole) = (source.between(-0.2, 0.1), source.between(0.2, 0.75).powi(-2));
        let zero = pole * (1.0 + source.magnitude(1e-5, 1e-4) * source.pick(&[1.0, -1.0]));
        let [p1, p2] = source.vector::<f64, 2>(0.001).to_array();
        let lens = standard(&[k - zero, -k * zero, p1, p2, 0.0, -pole, 0.0, 0.0]).lens::<T>();
        assert!(share_lost(&lens) < 0.05, "{lens:?}");
    });
}

fn a_pole_that_is_not_cancelled_ends_the_lens<T: Real>() {
    let lens = standard(&[-3.0, 0.0, 0.0, 0.0, 0.0, -4.0, 0.0, 0.0]).lens::<T>();
    assert!(lens.project(vector([0.49, 0.0, 1.0])).is_ok());
    for x in [0.51, 0.7, 2.0] {
        assert_eq!(lens.project(vector([x, 0.0, 1.0])), Err(Error::OutsideLens));
    }
}
