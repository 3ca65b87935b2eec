//! Arithmetic that reports overflow.

use laymat::{Matrix, Quaternion, Real, Rigid, RowMajor, Vector, Vector2, Vector3};

use crate::support::beside_glam::rotation;
use crate::support::{check, for_every_scalar};

for_every_scalar!(what_fits_has_the_bits_of_the_operator, what_does_not_fit_is_none);

fn what_fits_has_the_bits_of_the_operator<T: Real>() {
    check(100, |source| {
        let (v, w, t) = (source.vector::<T, 3>(90.0), source.vector(90.0), source.scalar(90.0));
        let (m, n) = (source.matrix::<T, 2, 3, RowMajor>(90.0), source.matrix(90.0));
        assert_eq!(
            [v.checked_add(w), v.checked_sub(w), v.checked_scale(t)],
            [v + w, v - w, v * t].map(Some)
        );
        assert_eq!(
            [m.checked_add(&n), m.checked_sub(&n), m.checked_scale(t)],
            [m + n, m - n, m * t].map(Some)
        );
        assert_eq!((v.checked_dot(w), m.checked_mul_vector(v)), (Some(v.dot(w)), Some(m * v)));
        let near = v * T::lit(0.25);
        assert_eq!(v.checked_distance_squared(near), Some(v.distance_squared(near)));
        let pose = Rigid::new(rotation(source), v);
        assert_eq!(pose.checked_inverse(), Some(pose.inverse()));
    });
}

fn what_does_not_fit_is_none<T: Real>() {
    let (v, ones) = (Vector2::new(T::one(), T::largest()), Vector2::splat(T::lit(1.5)));
    assert_eq!([v.checked_add(v), (-v).checked_sub(v), v.checked_scale(-ones.x)], [None; 3]);
    assert_eq!([v.checked_sub(v), v.checked_scale(-T::one())], [Some(Vector2::zeros()), Some(-v)]);
    assert_eq!(
        [v.checked_dot(ones), v.checked_distance_squared(ones), v.checked_distance_squared(-v)],
        [None; 3]
    );
    assert_eq!(Matrix::<T, 2, 2, RowMajor>::from_diagonal(v).checked_mul_vector(ones), None);
    let far = Rigid::new(Quaternion::from_rotation_z(T::lit(0.8)), Vector3::splat(T::largest()));
    assert_eq!(far.checked_inverse(), None);
}

#[test]
fn nan_is_none() {
    let v = Vector2::new(f32::NAN, 0.0);
    assert_eq!([v.checked_add(Vector::ONE), Vector2::ONE.checked_scale(v.x)], [None; 2]);
    assert_eq!(Rigid::from(Quaternion::from_rotation_x(v.x)).checked_inverse(), None);
}

macro_rules! as_the_scalar {
    ($($integer:ident),*) => {
        mod the_ends_of_the_range_are_those_of_the_integer {$(
            #[test]
            fn $integer() {
                let ends = [<$integer>::MIN, <$integer>::MIN + 1, 0, 1, 2, !0, <$integer>::MAX - 1, <$integer>::MAX];
                for (a, b) in ends.into_iter().flat_map(|a| ends.map(|b| (a, b))) {
                    let (v, w) = (laymat::Vector::from([a]), laymat::Vector::from([b]));
                    let ours = [v.checked_add(w), v.checked_sub(w), v.checked_scale(b)];
                    let expected = [a.checked_add(b), a.checked_sub(b), a.checked_mul(b)];
                    assert_eq!(ours.map(|v| v.map(|v| v.x)), expected, "{a} and {b}");
                    let square = a.abs_diff(b).checked_pow(2).and_then(|x| num_traits::cast(x));
                    assert_eq!(v.checked_distance_squared(w), square, "{a} and {b}");
                }
            }
        )*}
    };
}

as_the_scalar!(i8, i32, u32, i64, u128);
