//! The fold, against a fine scan of the determinant along each ray.

use std::f64::consts::TAU;

use laymat::vision::Lens;
use laymat::{Error, Real, Vector3};

use crate::opencv::{Calibration, Formula, fisheye, standard};
use crate::support::*;

for_every_scalar!(
    a_ray_is_refused_from_its_first_fold_onwards,
    a_point_is_found_before_a_fold_that_recovers,
);

const FOLDING: [Calibration; 7] = [
    standard(&[-0.3, 0.0, 0.01, 0.01]),
    // The determinant is positive again further out.
    standard(&[-0.6, 0.12, 0.002, -0.003]),
    // Only some rays fold, and those recover.
    standard(&[-0.4, 0.072, 0.01, 0.0]),
    // A pincushion that folds.
    standard(&[0.8, -0.5, 0.001, 0.002, 0.0]),
    // A pole at a radius of 1, with a zero of the numerator just behind it.
    standard(&[-0.95, 0.0, 0.001, 0.0, 0.0, -1.0, 0.0, 0.0]),
    standard(&[0.0, 0.0, 0.1, -0.15]),
    fisheye(&[-0.5, 0.1, 0.0, 0.0]),
];
const REACH: f64 = 3.0;

fn on_ray(heading: f64, radius: f64) -> Vector3<f64> {
    Vector3::new(radius * heading.cos(), radius * heading.sin(), 1.0)
}

/// The radius of a ray's first fold, if that is within reach.
fn first_fold(formula: &Formula, heading: f64) -> Option<f64> {
    let is_unfolded = |radius| formula.is_unfolded_at(on_ray(heading, radius));
    let step = REACH / 500.0;
    let mut high = (1..=500).map(|index| f64::from(index) * step).find(|&r| !is_unfolded(r))?;
    let mut low = high - step;
    for _ in 0..50 {
        let middle = low.midpoint(high);
        *(if is_unfolded(middle) { &mut low } else { &mut high }) = middle;
    }
    Some(low)
}

/// Checks points at some shares of the fold's radius, each in both directions.
fn assert_folds_on_ray<T: Real>(lens: &Lens<T>, heading: f64, shares: [f64; 4]) {
    let formula = Formula::of(lens);
    let fold = first_fold(&formula, heading);
    for share in shares {
        let radius = share * fold.unwrap_or(REACH / 4.0);
        let point = (on_ray(heading, radius) * 64.0).map(T::lit);
        let (projected, case) = (lens.project(point), format!("{lens:?} {heading} {share}"));
        if fold.is_some() && share > 1.0 {
            assert_eq!(projected, Err(Error::OutsideLens), "{case}");
            // Another point may have the formula's pixel, but this one is never the answer.
            let pixel = formula.project(point.map(float)).0.cast();
            if let Ok(other) = pixel.and_then(|pixel| lens.unproject(pixel)) {
                assert_ne!(lens.project(other), Err(Error::OutsideLens), "{case}");
            }
        } else if projected != Err(Error::Overflow) && share < 0.995 {
            let back = lens.unproject_at(projected.expect(&case), point.z).expect(&case);
            assert_within!(back, point, 64.0 * radius * eps::<T>().sqrt());
        } else {
            assert_ne!(projected, Err(Error::OutsideLens), "{case}");
        }
    }
}

fn a_ray_is_refused_from_its_first_fold_onwards<T: Real>() {
    let lenses = FOLDING.map(|calibration| calibration.lens::<T>());
    check(70, move |source| {
        let (lens, heading) = (source.pick(&lenses), source.between(0.0, TAU));
        let near = source.magnitude(16.0 * eps::<T>().max(1e-13), 1e-2);
        let shares = [source.between(0.0, 0.99), 1.0 - near, 1.0 + near, source.between(1.0, 4.0)];
        assert_folds_on_ray(&lens, heading, shares);
    });
}

/// Each pixel is met again behind the fold, and all rays fold for good only far beyond that.
fn a_point_is_found_before_a_fold_that_recovers<T: Real>() {
    let lens = standard(&[-0.3632, 0.0559, -0.018, 0.0094, -0.0009]).lens::<T>();
    for turn in 0..16 {
        for share in [0.9, 0.95, 0.98] {
            assert_folds_on_ray(&lens, f64::from(turn) * TAU / 16.0, [share; 4]);
        }
    }
}

#[test]
fn any_lens_is_refused_from_its_first_fold_onwards() {
    check(150, |source| {
        let limits = [0.6, 0.3, 0.02, 0.02, 0.1, 0.6, 0.2, 0.05];
        let coefficients = limits.map(|limit| source.between(-limit, limit));
        let lens = standard(&coefficients[..source.pick(&[4, 5, 8])]).lens::<f64>();
        let shares = [source.between(0.0, 0.99), 1.0 - 1e-9, 1.0 + 1e-9, source.between(1.0, 4.0)];
        assert_folds_on_ray(&lens, source.between(0.0, TAU), shares);
    });
}

#[test]
fn tangential_terms_bring_the_fold_in() {
    // Against `(p2, p1)` the fold solves `1 - 0.9·r² - 6·√2·0.01·r = 0`, and with it the sign turns.
    let (lens, lean) = (FOLDING[0].lens::<f64>(), 0.06 * 2_f64.sqrt());
    for (heading, lean) in [(TAU * 0.625, -lean), (TAU * 0.125, lean)] {
        let fold = (lean + (lean * lean + 3.6).sqrt()) / 1.8;
        assert!(lens.project(on_ray(heading, fold * (1.0 - 1e-12))).is_ok());
        assert_eq!(lens.project(on_ray(heading, fold * (1.0 + 1e-12))), Err(Error::OutsideLens));
    }
}

#[test]
fn a_fold_too_thin_for_any_scan_is_found() {
    // The slope of the radius is `(1 - r²)² - gap·r⁴`, whose two zeros are `√gap` apart.
    let beyond = |gap: f64| {
        standard(&[-2.0 / 3.0, (1.0 - gap) / 5.0, 0.0, 0.0]).lens().project(on_ray(1.0, 1.5)).err()
    };
    assert_eq!([beyond(1e-12), beyond(-1e-12)], [Some(Error::OutsideLens), None]);
}

#[test]
fn a_pixel_beyond_the_rim_is_refused_and_one_just_inside_is_found() {
    // The radius `r - r³/3` peaks at 2/3, and `r/(1 + r²/3)` at √3/2.
    let rational = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0 / 3.0, 0.0, 0.0];
    for (coefficients, rim) in
        [(&[-1.0 / 3.0, 0.0, 0.0, 0.0][..], 2.0 / 3.0), (&rational, 0.75_f64.sqrt())]
    {
        let lens = standard(coefficients).lens::<f64>();
        let pixel = |share: f64| vector([322.25 + 480.5 * rim * share, 236.5]);
        let inside = lens.unproject(pixel(1.0 - 1e-13)).unwrap();
        assert_within!(lens.project(inside).unwrap(), pixel(1.0 - 1e-13), 1e-12);
        for share in [1.0 + 1e-13, 1.1, 1e3, 1e200] {
            assert_eq!(lens.unproject(pixel(share)), Err(Error::OutsideLens));
        }
    }
}
