//! What `AnyDual` adds to num-dual's numbers. `dual_numbers` takes it through the algorithms.

#![cfg(feature = "num-dual-016")]

use laymat::Real;
use laymat::row_major::*;
use num_dual::{Dual2_64, Dual32, Dual64};
use num_traits::{Num, Zero};

use crate::support::{assert_within, vector};

fn dual(value: f64, slope: f64) -> AnyDual<Dual64> {
    AnyDual(Dual64::new(value, slope))
}

fn parts(AnyDual(x): AnyDual<Dual64>) -> [f64; 2] {
    [x.re, x.eps]
}

#[test]
fn comparisons_and_casts_go_by_the_real_part() {
    assert!(dual(1.0, 5.0) == dual(1.0, -5.0) && dual(1.0, 5.0) < dual(2.0, -5.0));
    assert!(dual(0.0, 1.0).is_zero() && !dual(f64::NAN, 0.0).is_finite());
    assert_eq!(
        Vector2::new(dual(1.5, 7.0), dual(-2.0, 1.0)).cast(),
        Ok(Vector2::new(1.5_f32, -2.0))
    );
    assert_eq!(AnyDual::<Dual32>::lit(-1e300).0.re, f32::MIN);
    assert_eq!(AnyDual::from_str_radix("2.5", 10).map(parts).unwrap(), [2.5, 0.0]);
}

#[test]
fn a_point_that_goes_round_the_origin_has_a_steady_rate_on_each_axis() {
    for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (-0.6, 0.8), (0.8, -0.6)] {
        assert_within!(parts(dual(y, x).atan2(dual(x, -y))), [f64::atan2(y, x), 1.0], 1e-15);
    }
    assert_eq!(parts(dual(0.0, 0.0).atan2(dual(0.0, 0.0))), [0.0; 2]);
}

#[test]
fn a_remainder_is_differentiated_with_its_quotient_held() {
    assert_eq!(parts(dual(7.5, 1.0) % dual(2.0, 10.0)), [1.5, 1.0 - 3.0 * 10.0]);
    assert_eq!(parts(dual(-7.5, 1.0) % dual(2.0, 10.0)), [-1.5, 1.0 + 3.0 * 10.0]);
}

#[test]
fn second_derivatives_pass_through_a_fit() {
    // Moving one corner of a square by `t` along its tangent turns the fit by `atan(t / 4)`.
    let t = AnyDual(Dual2_64::new(1.0, 1.0, 0.0));
    let from = [[1., 0., 0.], [0., 1., 0.], [-1., 0., 0.], [0., -1., 0.]].map(vector);
    let mut to = from;
    to[0].y = t;
    let heading = Rigid::fit(&from, &to).unwrap().transform_vector(Vector3::unit(0));
    let Dual2_64 { re, v1, v2, .. } = heading.y.atan2(heading.x).0;
    assert_within!([re, v1, v2], [0.25_f64.atan(), 4.0 / 17.0, -8.0 / 289.0], 1e-14);
}
