//! The older approx shares its bridge with the newer, so only its own defaults are left to test.

#![cfg(feature = "approx-05")]

use approx_05::{abs_diff_eq, relative_eq, ulps_eq};
use laymat::Vector;

#[test]
fn floats_are_judged_as_this_version_judges_them() {
    let (tiny, eps) = (f32::MIN_POSITIVE, f32::EPSILON);
    let sizes =
        [0.0, tiny, eps, 2.0 * eps, 1.0, 1.0 + eps, 1.0 + 2.0 * eps, f32::INFINITY, f32::NAN];
    let values = || sizes.iter().flat_map(|&size| [size, -size]);
    for (a, b) in values().flat_map(|a| values().map(move |b| (a, b))) {
        let (v, w) = (Vector::from([a]), Vector::from([b]));
        assert_eq!(abs_diff_eq!(v, w), abs_diff_eq!(a, b), "{a} {b}");
        assert_eq!(relative_eq!(v, w), relative_eq!(a, b), "{a} {b}");
        assert_eq!(ulps_eq!(v, w), ulps_eq!(a, b), "{a} {b}");
    }
}
