//! `half::f16` through `AnyFloat`: eleven bits, and a range that ends at 65504.

use half::{bf16, f16};
use laymat::{AnyFloat, Convention, Error, Layout, Matrix2, Matrix3, Matrix4, Projection};
use laymat::{Real, Vector2, Vector3};

use crate::for_both_layouts;
use crate::support::{assert_within, check, eps, float, matrix, vector};

type Half = AnyFloat<f16>;

for_both_layouts!(
    small_whole_numbers_are_exact,
    inverses_match_f64,
    a_camera_matches_f64,
    what_has_no_answer_is_an_error,
);

fn small_whole_numbers_are_exact<L: Layout>() {
    let m: Matrix2<Half, L> = matrix([[2.0, 1.0], [4.0, 3.0]]);
    assert_eq!(m * m, matrix([[8.0, 5.0], [20.0, 13.0]]));
    assert_eq!(m.determinant(), Half::lit(2.0));
    assert_eq!(m.inverse(), Ok(matrix([[1.5, -0.5], [-2.0, 1.0]])));
    assert_eq!(m.cast::<i32>().unwrap().to_rows(), [[2, 1], [4, 3]]);
}

fn inverses_match_f64<L: Layout>() {
    check(30, |source| {
        let m: Matrix3<Half, L> = source.conditioned(1.0, 3.0);
        let exact = m.cast::<f64>().unwrap().inverse().unwrap();
        assert_within!(m.inverse().unwrap(), exact, 8.0 * eps::<Half>());
    });
}

fn a_camera_matches_f64<L: Layout>() {
    fn seen<T: Real, L: Layout>(scale: f64) -> Vector3<T> {
        let [eye, point] =
            [[3.0, 2.0, 4.0], [0.5, 1.0, -1.0]].map(|p| vector(p.map(|x| x * scale)));
        let view = Matrix4::<T, L>::look_at(eye, Vector3::zeros(), Vector3::unit(1)).unwrap();
        let [fov_y, aspect, near] = [1.0, 1.5, scale].map(T::lit);
        let lens = Projection::Perspective { fov_y, aspect, near, far: None };
        (Matrix4::projection(lens, Convention::WEBGPU).unwrap() * view)
            .project_point(point)
            .unwrap()
    }
    // The squares of the second scene overflow `f16`, and those of the third vanish.
    for scale in [1.0, 1024.0, 1.0 / 1024.0] {
        assert_within!(seen::<Half, L>(scale), seen::<f64, L>(scale), 4.0 * eps::<Half>());
        let (brain, bound) = (seen::<AnyFloat<bf16>, L>(scale), 4.0 * eps::<AnyFloat<bf16>>());
        assert_within!(brain, seen::<f64, L>(scale), bound);
    }
}

fn what_has_no_answer_is_an_error<L: Layout>() {
    assert_eq!(matrix::<Half, 2, 2, L>([[0.1, 0.3], [0.3, 0.9]]).inverse(), Err(Error::Singular));
    assert_eq!(matrix::<Half, 1, 1, L>([[1e-5]]).inverse(), Err(Error::Overflow));
    assert_eq!(matrix::<Half, 1, 1, L>([[f64::NAN]]).inverse(), Err(Error::NotFinite));
    assert_eq!(matrix::<f32, 1, 1, L>([[7e4]]).cast::<Half>(), Err(Error::Overflow));
}

#[test]
fn constants_are_the_nearest_values_and_saturate() {
    let constants = [Half::eps(), Half::largest(), Half::pi(), Half::lit(1e9), Half::lit(-1e9)];
    assert_eq!(constants.map(|c| c.0), [f16::EPSILON, f16::MAX, f16::PI, f16::MAX, f16::MIN]);
    assert_eq!(Half::lit(f64::NEG_INFINITY).0, f16::NEG_INFINITY);
    assert_eq!(Half::default(), AnyFloat::from(f16::ZERO));
}

#[test]
fn functions_and_operators_are_those_of_the_wrapped_float() {
    fn all<T: Real>() -> Vec<T> {
        let (a, b) = (T::lit(0.75), T::lit(-0.5));
        let mut values = vec![a.sqrt(), a.sin(), a.cos(), a.tan(), a.acos(), a.atan2(b), -a];
        values.extend([a + b, a - b, a * b, a / b, a % b, b.abs(), b.signum(), a.abs_sub(&b)]);
        values.extend(
            [T::from_i64(-3), T::from_u64(5), T::from_str_radix("2.5", 10).ok()]
                .map(Option::unwrap),
        );
        values.push([a, a, b].into_iter().sum());
        assert!(a.is_positive() && !a.is_negative() && b.is_negative() && !b.is_positive());
        assert_eq!((T::lit(-3.0).to_i64(), T::lit(5.0).to_u64()), (Some(-3), Some(5)));
        assert_eq!(a.to_string(), "0.75");
        assert!(T::zero().is_zero() && !a.is_zero());
        values
    }
    assert_within!(all::<Half>(), all::<f64>(), eps::<Half>());
}

#[test]
fn a_fit_takes_more_points_than_the_scalar_can_count() {
    let corner = |i: usize| vector::<Half, 3>([0, 1, 2].map(|bit| (i >> bit & 1) as f64));
    let from: Vec<_> = (0..70_001).map(corner).collect();
    let to: Vec<_> = from.iter().map(|v| Vector3::new(v.z, v.x, v.y)).collect();
    let fit = laymat::Rigid::fit(&from, &to).unwrap();
    assert_within!(fit.to_quaternion().to_xyzw(), [0.5; 4], 4.0 * eps::<Half>());
    assert_within!(fit.translation(), [0.0; 3], 4.0 * eps::<Half>());
}

#[test]
fn lengths_work_at_both_ends_of_the_range() {
    for scale in [4096.0, 1.0 / 4096.0] {
        let v: Vector2<Half> = vector([3.0 * scale, 4.0 * scale]);
        assert_eq!(float(v.length()), 5.0 * scale);
        assert_within!(v.normalize().unwrap(), [0.6, 0.8], eps::<Half>());
    }
}

#[cfg(feature = "serde")]
#[test]
fn files_hold_plain_numbers() {
    use laymat::{Matrix, RowMajor};

    let m: Matrix<Half, 1, 2, RowMajor> = serde_json::from_str("[[0.5, -3]]").unwrap();
    assert_eq!(m, matrix([[0.5, -3.0]]));
    let text = serde_json::to_string(&m).unwrap();
    assert_eq!(serde_json::from_str::<[[f64; 2]; 1]>(&text).unwrap(), [[0.5, -3.0]]);
    assert!(serde_json::from_str::<Matrix<Half, 1, 1, RowMajor>>("[[70000]]").is_err());
}
