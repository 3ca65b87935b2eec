//! How fast chains of products drift, as docs/conventions.md states it.

use laymat::{Quaternion, Real, Rigid};

use crate::rotations::*;
use crate::support::*;

for_every_scalar!(
    a_chain_drifts_within_its_bound_and_renormalize_removes_that,
    varied_factors_drift_by_less_than_a_quarter_eps_each
);

const LENGTH: usize = 2000;

/// Repeating one factor is the worst case, since its own error then adds up in one direction.
fn a_chain_drifts_within_its_bound_and_renormalize_removes_that<T: Real>() {
    check(5, |source| {
        let step = rotation::<T>(source);
        let (mut q, mut rigid) = (Quaternion::identity(), Rigid::identity());
        for n in 1..=LENGTH {
            (q, rigid) = (q * step, rigid * Rigid::from(step));
            assert!(length_drift(q) <= within::<T>(2.0 * n as f64, 1.5), "{n}: {q:?}");
            assert!(matrix_drift(rigid) <= within::<T>(8.0 * n as f64, 2.5), "{n}: {rigid:?}");
        }
        assert!(length_drift(q.renormalize()) <= within::<T>(2.0, 1.0));
        assert!(matrix_drift(rigid.renormalize()) <= within::<T>(4.0, 2.0));

        // What is left is an error in the rotation itself, which no renormalising can see.
        let truth =
            std::iter::repeat_n(glam_quat(step), LENGTH).product::<glam::DQuat>().normalize();
        assert_rotation(q.renormalize(), truth, eps::<T>() * LENGTH as f64);
        assert_rotation(rigid.to_quaternion(), truth, eps::<T>() * LENGTH as f64);
    });
}

/// With `--nocapture` this prints the manual's figures.
fn varied_factors_drift_by_less_than_a_quarter_eps_each<T: Real>() {
    const COUNT: usize = 10_000;
    check(1, |source| {
        let factors: Vec<Quaternion<T>> = (0..COUNT).map(|_| rotation(source)).collect();
        let drifts = |factors: &[Quaternion<T>]| {
            let rigid = factors.iter().map(|&q| Rigid::from(q)).product();
            (matrix_drift::<T>(rigid), length_drift::<T>(factors.iter().product()))
        };
        let (varied, repeated) = (drifts(&factors), drifts(&[factors[0]; COUNT]));
        for (name, (rigid, q)) in [("varied", varied), ("repeated", repeated)] {
            println!("eps {:.1e}, {name}: Rigid {rigid:.1e}, Quaternion {q:.1e}", eps::<T>());
        }
        let allowed = COUNT as f64 / 4.0;
        assert!(varied.0 <= within::<T>(allowed, 2.5) && varied.1 <= within::<T>(allowed, 1.5));
    });
}

/// Squaring doubles the drift, so a few products stand for millions.
fn far_gone<R: Copy + std::ops::Mul<Output = R>>(
    mut value: R,
    drift: fn(R) -> f64,
    limit: f64,
) -> R {
    for _ in 0..100 {
        if drift(value) > limit {
            return value;
        }
        value = value * value;
    }
    panic!("it does not drift");
}

#[test]
fn renormalize_recovers_from_any_drift() {
    check(50, |source| {
        let q = rotation::<f32>(source);
        assert!(
            matrix_drift(far_gone(Rigid::from(q), matrix_drift, 0.5).renormalize())
                <= 4.0 * eps::<f32>()
        );
        let q = far_gone(q, length_drift, 0.5);
        assert!(length_drift(q.renormalize()) <= 2.0 * eps::<f32>());
        assert!(matrix_drift(Rigid::from(q)) <= 16.0 * eps::<f32>());
    });
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;

    for_every_scalar!(a_saved_quaternion_is_kept_snapped_or_refused_by_its_length);

    fn a_saved_quaternion_is_kept_snapped_or_refused_by_its_length<T: Real>() {
        let load = |w: f64| {
            let text = format!(r#"{{"x": 0, "y": 0, "z": 0, "w": {w:?}}}"#);
            serde_json::from_str::<Quaternion<T>>(&text).ok().map(|q| float(q.to_xyzw()[3]))
        };
        let rounded = 1.0 + within::<T>(8.0, 1.0);
        assert_eq!((load(rounded), load(rounded + eps::<T>())), (Some(rounded), Some(1.0)));
        assert_eq!([load(1.00997), load(0.99003)], [Some(1.0); 2]);
        assert_eq!([load(1.01003), load(0.98997), load(0.0), load(30_000.0)], [None; 4]);
    }

    #[test]
    fn saving_renormalises_only_what_has_drifted_far() {
        check(10, |source| {
            let q = rotation::<f32>(source);
            let saved_length = |q: Quaternion<f32>| {
                let fields = serde_json::to_value(q).unwrap();
                ["x", "y", "z", "w"]
                    .iter()
                    .map(|&key| fields[key].as_f64().unwrap().powi(2))
                    .sum::<f64>()
                    .sqrt()
            };
            assert!((saved_length(far_gone(q, length_drift, 1e-4)) - 1.0).abs() > 0.9e-4);
            assert!((saved_length(far_gone(q, length_drift, 2e-3)) - 1.0).abs() < 1e-6);

            let text = |rigid: Rigid<f32>| serde_json::to_string(&rigid).unwrap();
            let [slight, excessive] =
                [1e-4, 3e-3].map(|limit| far_gone(Rigid::from(q), matrix_drift, limit));
            assert_ne!(text(slight), text(slight.renormalize()));
            let in_f64 = excessive.cast::<f64>().unwrap().renormalize();
            assert_eq!(text(excessive), text(in_f64.cast().unwrap()));
        });
    }
}
