//! `project_point`, its batch and `warp_point`: the division by w.

use laymat::{Error, Layout, Matrix3, Matrix4, Real, RowMajor, Vector2, Vector3};

use crate::rotations::within;
use crate::support::beside_glam::{for_both_floats, scales};
use crate::support::exact::{Exact, error, exact};
use crate::support::*;

for_every_scalar_in_one_layout!(
    a_projected_point_is_near_the_exact_quotient,
    a_batch_gives_the_same_bits_until_the_first_error,
    a_homography_divides_by_its_last_row,
    a_homography_may_have_either_sign,
);
for_every_scalar!(
    a_w_that_is_not_positive_is_behind_the_camera,
    a_quotient_beyond_the_range_is_an_overflow
);
for_both_floats!(
    the_scale_of_a_homography_does_not_matter,
    the_scale_of_a_projection_does_not_matter
);

/// Its w is the point's z.
fn pinhole<T: Real, L: Layout>() -> Matrix4<T, L> {
    matrix([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]])
}

/// Before the division these numbers are far beyond `I16F16`.
fn a_projected_point_is_near_the_exact_quotient<T: Real, L: Layout>() {
    check(30, |source| {
        let m = Matrix4::<T, L>::from_fn(|_, _| T::lit(source.between(500.0, 1000.0)));
        let point = Vector3::from_fn(|_| T::lit(source.between(0.0, 1000.0)));
        let row = |i| -> Exact {
            (0..4).map(|k| exact(m[(i, k)]) * exact(point.extend(T::one())[k])).sum()
        };
        let found = m.project_point(point).unwrap();
        for i in 0..3 {
            assert!(error(found[i], &(row(i) / row(3))) <= within::<T>(8.0, 0.501));
        }
    });
}

fn a_w_that_is_not_positive_is_behind_the_camera<T: Real>() {
    let at = |z| pinhole::<T, RowMajor>().project_point(vector([1.0, 2.0, z]));
    assert_eq!(at(0.25), Ok(vector([4.0, 8.0, 4.0])));
    assert_eq!([at(0.0), at(-0.25)], [Err(Error::BehindCamera); 2]);
}

fn a_quotient_beyond_the_range_is_an_overflow<T: Real>() {
    let point = Vector3::new(T::largest(), T::zero(), T::lit(0.5));
    assert_eq!(pinhole::<T, RowMajor>().project_point(point), Err(Error::Overflow));
}

#[test]
fn infinity_in_the_input_is_told_from_infinity_on_the_way() {
    let m = pinhole::<f32, RowMajor>();
    assert_eq!(m.project_point(Vector3::new(0.0, 0.0, f32::INFINITY)), Err(Error::NotFinite));
    assert_eq!((m * f32::NAN).project_point(Vector3::unit(2)), Err(Error::NotFinite));
    let far = Vector3::new(1.0, -0.5, 2.0) * 2_f32.powi(126);
    assert_eq!((m * 4.0).project_point(far), Ok(Vector3::new(0.5, -0.25, 1.0 / far.z)));
    assert_eq!((m * 4.0).project_point(-far), Err(Error::BehindCamera));
}

fn a_batch_gives_the_same_bits_until_the_first_error<T: Real, L: Layout>() {
    let m = pinhole::<T, L>();
    let points = [[0.1, 0.2, 3.0], [1.0, -2.0, 7.0], [0.0, 0.0, -1.0], [0.0, 0.0, 2.0]].map(vector);
    let mut output = [Vector3::zeros(); 4];
    let mismatch = Error::LengthMismatch { expected: 2, found: 4 };
    assert_eq!(
        (m.project_points(&points[..2], &mut output), output),
        (Err(mismatch), [Vector3::zeros(); 4])
    );

    assert_eq!(m.project_points(&points, &mut output), Err(Error::BehindCamera));
    let each = |i: usize| m.project_point(points[i]).unwrap();
    assert_eq!(output, [each(0), each(1), Vector3::zeros(), Vector3::zeros()]);
    assert_eq!((m.project_points(&points[3..], &mut output[3..]), output[3]), (Ok(()), each(3)));
}

fn a_homography_divides_by_its_last_row<T: Real, L: Layout>() {
    let m: Matrix3<T, L> = matrix([[2.0, 0.0, 1.0], [0.0, 3.0, 0.0], [0.0, 1.0, 2.0]]);
    assert_eq!(m.project_point(vector([1.0, 2.0])), Ok(vector([0.75, 1.5])));
    assert_eq!(m.project_point(vector([1.0, -2.0])), Err(Error::BehindCamera));
}

fn a_homography_may_have_either_sign<T: Real, L: Layout>() {
    // The numerators of this point are far beyond `I16F16`.
    let h: Matrix3<T, L> = matrix([[900.0, 30.0, 5.0], [-20.0, 800.0, 7.0], [1.0, 2.0, 100.0]]);
    let point = vector::<T, 2>([300.0, 200.0]);
    let expected = [276_005.0 / 800.0, 154_007.0 / 800.0];
    assert_within!(h.warp_point(point).unwrap(), expected, within::<T>(400.0, 0.51));
    assert_eq!([(-h).warp_point(point), h.project_point(point)], [h.warp_point(point); 2]);
    assert_eq!(h.warp_point(vector([-100.0, 0.0])), Err(Error::Overflow));
    assert_eq!(Matrix3::<T, L>::zeros().warp_point(point), Err(Error::Overflow));
}

fn the_scale_of_a_homography_does_not_matter<T: Real>() {
    let h: Matrix3<T, RowMajor> = matrix([[2.0, 1.0, 0.0], [0.5, 3.0, 1.0], [1.0, 0.0, 4.0]]);
    let (point, nan) = (vector::<T, 2>([300.0, 200.0]), T::lit(f64::NAN));
    for s in scales::<T>() {
        assert_eq!((h * s).warp_point(point), Ok(vector([800.0, 751.0]) / T::lit(304.0)));
        // The image of this point leaves the range, but its quotients do not.
        let far = Vector2::splat(s);
        assert_eq!(
            Matrix3::<T, RowMajor>::from_diagonal(Vector3::splat(s)).warp_point(far),
            Ok(far)
        );
    }
    assert_eq!(h.warp_point(Vector2::splat(nan)), Err(Error::NotFinite));
    assert_eq!((h * nan).warp_point(point), Err(Error::NotFinite));
}

fn the_scale_of_a_projection_does_not_matter<T: Real>() {
    for s in scales::<T>() {
        // The image of this point leaves the range, but its quotients do not.
        let (m, point) = (Matrix4::<T, RowMajor>::identity() * s, vector([3.0, -1.0, 0.5]) * s);
        assert_eq!(
            [m.project_point(point), (-m).project_point(point)],
            [Ok(point), Err(Error::BehindCamera)]
        );
        assert_eq!(m.block::<3, 3>(0, 0).project_point(point.xy()), Ok(point.xy()));
    }
}
