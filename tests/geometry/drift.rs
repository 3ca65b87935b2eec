//! A rotation stays a rotation: what calls return, what loading keeps, snaps and refuses.

use laymat::frames::Pose;
use laymat::{Axes, Error, EulerOrder, Layout, LookAt, Matrix, Matrix3, Matrix4, Quaternion};
use laymat::{Real, Rigid, RowMajor, Twist, Vector3};

use crate::rotations::*;
use crate::support::*;

laymat::frame!(World = "world"; Body = "body");

for_every_scalar_in_one_layout!(a_matrix_that_scales_shears_or_mirrors_is_not_rigid);
for_every_scalar!(
    any_sequence_of_calls_ends_at_a_rotation_that_loads_bit_for_bit,
    a_constant_velocity_prediction_stays_a_rotation,
    a_long_chain_strays_by_less_than_a_rounding_for_each_factor,
    the_inverse_of_a_matrix_at_the_limit_is_kept_too,
    a_drifted_matrix_is_snapped_to_the_nearest_rotation,
    each_entry_of_the_drift_counts_up_to_the_stated_limit,
    a_matrix_is_kept_only_as_far_as_rounding_reaches,
    a_last_row_that_projects_is_not_rigid,
    every_rotation_typed_with_three_decimals_is_accepted,
);

/// The stated limit, and what the library's own measure of the drift can be off by.
fn rounding<T: Real>() -> f64 {
    within::<T>(16.0 + 2.0, 2.5)
}

/// Asserts that both are within rounding of a rotation, and are rebuilt from their numbers.
#[track_caller]
fn assert_rotations<T: Real>(q: Quaternion<T>, motion: Rigid<T>) {
    assert!(length_drift(q) <= rounding::<T>() / 2.0, "{q:?}");
    assert!(
        matrix_drift(motion).min(matrix_drift(motion.inverse())) <= rounding::<T>(),
        "{motion:?}"
    );
    let [x, y, z, w] = q.to_xyzw();
    assert_eq!(Quaternion::from_xyzw(x, y, z, w), Ok(q));
    assert_eq!(Rigid::try_from(Matrix4::<T, RowMajor>::from(motion)), Ok(motion));
}

/// One of the calls that return a quaternion, on these arguments.
fn any_quaternion<T: Real>(
    source: &mut Source,
    [a, b]: [Quaternion<T>; 2],
    motion: Rigid<T>,
) -> Quaternion<T> {
    let (v, t) = (source.vector::<T, 3>(2.0), source.scalar::<T>(3.0));
    match source.below(24) {
        0 => a.inverse(),
        1 => -a,
        2 => a.slerp(b, t),
        3 => a.nlerp(b, t),
        4 => a.rotate_towards(b, t),
        5 => a.renormalize(),
        6 => a.cast::<f32>().unwrap().cast().unwrap(),
        7 => Quaternion::between(a * v, b * v).unwrap(),
        8 => Quaternion::from_axis_angle(a * v, t).unwrap(),
        9 => Quaternion::from_rotation_vector(a.to_rotation_vector() * t).unwrap(),
        10 => Quaternion::from_euler(EulerOrder::Zyx, a.to_euler(EulerOrder::Xzx)).unwrap(),
        11 => Quaternion::from_rotation_y(t),
        12 => Quaternion::from_matrix(&motion.rotation::<RowMajor>()).unwrap(),
        13 => motion.to_quaternion(),
        14 => Matrix4::<T, RowMajor>::from(motion).to_trs().unwrap().1,
        15 => a.swing_twist(v).unwrap().0,
        16 => a.swing_twist(v).unwrap().1,
        17..21 => a * b,
        _ => a * (b.inverse() * a),
    }
}

/// One of the calls that return a rigid motion, on these arguments.
fn any_motion<T: Real>(source: &mut Source, [a, b]: [Rigid<T>; 2], q: Quaternion<T>) -> Rigid<T> {
    let (v, t) = (source.vector::<T, 3>(2.0), source.scalar::<T>(3.0));
    match source.below(24) {
        0 => Rigid::new(q, v),
        1 => a.interpolate(b, t),
        2 => a.screw_interpolate(b, t),
        3 => Rigid::exp(a.log() * t).unwrap(),
        4 => a.renormalize(),
        5 => a.cast::<f32>().unwrap().cast().unwrap(),
        6 => LookAt::new(v, a.translation(), q * v).pose(Axes::OpenCv).unwrap_or(a),
        7 => (Pose::<T, World, Body>::new(a) * Pose::<T, World, Body>::new(b).inverse()).rigid(),
        8 => a.checked_inverse().unwrap(),
        9..13 => (a * b).inverse(),
        13..20 => a * b,
        _ => a * (b.inverse() * a),
    }
}

fn any_sequence_of_calls_ends_at_a_rotation_that_loads_bit_for_bit<T: Real>() {
    check(10, |source| {
        let mut quaternions = [(); 2].map(|()| rotation::<T>(source));
        let mut motions = [(); 2].map(|()| motion::<T>(source));
        for _ in 0..200 {
            let q = any_quaternion(source, quaternions, motions[0]);
            // The translation is kept short, so that it cannot grow beyond the range.
            let motion = any_motion(source, motions, q).with_translation(source.vector(1.0));
            assert_rotations(q, motion);
            #[cfg(feature = "serde")]
            {
                let text = serde_json::to_string(&(q, motion)).unwrap();
                let loaded: (Quaternion<T>, Rigid<T>) = serde_json::from_str(&text).unwrap();
                assert_eq!(format!("{loaded:?}"), format!("{:?}", (q, motion)));
            }
            (quaternions, motions) = ([q, quaternions[0]], [motion, motions[0]]);
        }
    });
}

/// Each prediction multiplies the drift that it is given by 2.4.
fn a_constant_velocity_prediction_stays_a_rotation<T: Real>() {
    let twist = Twist::new(vector([0.1, 0.0, 0.0]), vector([0.01, 0.02, 0.03]));
    let (mut before, mut now) = (Rigid::<T>::identity(), Rigid::exp(twist).unwrap());
    let (mut p, mut q) = (Quaternion::identity(), now.to_quaternion());
    for _ in 0..1000 {
        (before, now) = (now, now * (before.inverse() * now));
        (p, q) = (q, q * (p.inverse() * q));
        assert!(matrix_drift(now) <= rounding::<T>(), "{now:?}");
        assert_rotations(q, now);
    }
}

/// Repeating one factor is the worst case, since its own error then adds up in one direction.
fn a_long_chain_strays_by_less_than_a_rounding_for_each_factor<T: Real>() {
    const LENGTH: usize = 2000;
    check(5, |source| {
        let step = rotation::<T>(source);
        let (mut q, mut rigid) = (Quaternion::identity(), Rigid::identity());
        for _ in 0..LENGTH {
            (q, rigid) = (q * step, rigid * Rigid::from(step));
            assert!(length_drift(q) <= rounding::<T>() / 2.0, "{q:?}");
            assert!(matrix_drift(rigid) <= rounding::<T>(), "{rigid:?}");
        }
        assert!(length_drift(q.renormalize()) <= within::<T>(2.0, 1.0));
        assert!(matrix_drift(rigid.renormalize()) <= within::<T>(4.0, 2.0));

        // What is left is an error in the rotation itself, which no renormalising can see.
        let truth =
            std::iter::repeat_n(glam_quat(step), LENGTH).product::<glam::DQuat>().normalize();
        assert_rotation(q, truth, eps::<T>() * LENGTH as f64);
        assert_rotation(rigid.to_quaternion(), truth, eps::<T>() * LENGTH as f64);
    });
}

/// A stretch along `(1, 1, 1)` spreads over all of `RᵀR`. A rotation that takes that direction to an
/// axis gathers it in one entry of `RRᵀ`, which is then three times as large.
fn the_inverse_of_a_matrix_at_the_limit_is_kept_too<T: Real>() {
    type Square = Matrix3<f64, RowMajor>;
    let gather = Quaternion::between(Vector3::splat(1.0), Vector3::X).unwrap();
    let (stretch, mut scored) = (Square::identity() + Square::splat(within::<T>(6.0, 0.6)), 0);
    for spin in 0..50 {
        let matrix =
            (Square::from(Quaternion::from_rotation_x(spin.into()) * gather) * stretch).map(T::lit);
        let exact = matrix.map(float);
        let drift = |m: Square| (m.transpose() * m - Square::identity()).max_abs();
        if drift(exact) < within::<T>(14.0, 2.5) && drift(exact.transpose()) > rounding::<T>() {
            let kept = rigid(matrix).unwrap();
            assert_eq!(kept.rotation(), matrix);
            assert_eq!([rigid(matrix.transpose()), kept.inverse().cast()], [Ok(kept.inverse()); 2]);
            scored += 1;
        }
    }
    assert!(scored > 0);
}

#[test]
fn values_that_are_not_finite_pass_through_products() {
    let lost = Quaternion::from_rotation_x(f32::NAN);
    assert!(!(lost * lost).is_finite() && !(Rigid::from(lost) * Rigid::IDENTITY).is_finite());
    // A translation that is lost leaves the rotation as it is.
    let far = Rigid::from_translation(Vector3::splat(f32::INFINITY));
    assert_eq!((far * far).rotation::<RowMajor>(), Matrix3::identity());
}

#[test]
fn a_product_mends_an_unchecked_quaternion() {
    let long = Quaternion::from_xyzw_unchecked(0.0, 3.0, 0.0, 4.0);
    assert_eq!((long * Quaternion::IDENTITY).to_xyzw(), [0.0, 0.6, 0.0, 0.8]);
}

fn rigid<T: Real>(rotation: Matrix3<T, RowMajor>) -> Result<Rigid<T>, Error> {
    Rigid::from_parts(&rotation, Vector3::zeros())
}

/// The identity, changed so that one entry of `RᵀR - I` and its twin are `drift`.
fn drifted<T: Real>(entry: (usize, usize), drift: f64) -> Matrix3<T, RowMajor> {
    let mut m = Matrix3::identity();
    m[entry] = T::lit(if entry.0 == entry.1 { (1.0 + drift).sqrt() } else { drift });
    m
}

fn a_matrix_that_scales_shears_or_mirrors_is_not_rigid<T: Real, L: Layout>() {
    check(20, |source| {
        let turn = Matrix3::<T, L>::from(rotation(source));
        let scaled = |factors| turn * Matrix3::from_diagonal(vector(factors));
        let huge = Matrix3::from_fn(|_, _| T::largest());
        let sheared = turn * drifted((0, 1), 0.01).to_layout();
        let mirrored = [scaled([1.0, 1.0, -1.0]), -turn];
        for bad in [scaled([0.125; 3]), scaled([1.0, 1.01, 1.0]), sheared, huge, Matrix3::zeros()]
            .iter()
            .chain(&mirrored)
        {
            assert_eq!(Quaternion::from_matrix(bad), Err(Error::NotRigid));
            assert_eq!(Rigid::try_from(bad.to_homogeneous()), Err(Error::NotRigid));
        }
    });
}

/// A rotation times a symmetric matrix near the identity has that rotation as its nearest.
fn a_drifted_matrix_is_snapped_to_the_nearest_rotation<T: Real>() {
    check(100, |source| {
        let (q, noise) = (rotation::<f64>(source), source.matrix::<f64, 3, 3, RowMajor>(2e-4));
        let turn = Matrix3::from(q);
        let stretched = (turn * (Matrix3::identity() + noise + noise.transpose())).map(T::lit);
        let snapped = rigid(stretched).unwrap();
        assert_within!(snapped.rotation::<RowMajor>(), turn, within::<T>(6.0, 2.0));
        assert!(matrix_drift(snapped) <= within::<T>(4.0, 2.5));
        assert_rotation(
            Quaternion::from_matrix(&stretched).unwrap(),
            glam_quat(q),
            within::<T>(4.0, 1.5),
        );
    });
}

fn each_entry_of_the_drift_counts_up_to_the_stated_limit<T: Real>() {
    for entry in (0..9).map(|n| (n / 3, n % 3)) {
        for sign in [-1.0, 1.0] {
            assert!(
                matrix_drift(rigid(drifted::<T>(entry, sign * 2.47e-3)).unwrap())
                    <= 4.0 * eps::<T>()
            );
            assert_eq!(rigid(drifted::<T>(entry, sign * 2.53e-3)), Err(Error::NotRigid));
        }
    }
}

fn every_rotation_typed_with_three_decimals_is_accepted<T: Real>() {
    check(300, |source| {
        let q = rotation::<f64>(source);
        let typed = Matrix3::<f64, RowMajor>::from(q).map(|x| T::lit((x * 1e3).round() / 1e3));
        assert_rotation(rigid(typed).unwrap().to_quaternion(), glam_quat(q), 1e-3);
        assert_rotation(Quaternion::from_matrix(&typed).unwrap(), glam_quat(q), 1e-3);
        assert_rotation(typed.to_homogeneous().to_trs().unwrap().1, glam_quat(q), 2e-3);
    });
}

fn a_matrix_is_kept_only_as_far_as_rounding_reaches<T: Real>() {
    let rounding = within::<T>(16.0, 2.0);
    let (kept, snapped) =
        (drifted::<T>((0, 1), rounding), drifted::<T>((0, 1), rounding + eps::<T>()));
    assert_eq!(rigid(kept).unwrap().rotation(), kept);
    assert_ne!(rigid(snapped).unwrap().rotation(), snapped);
}

#[cfg(feature = "fixed")]
#[test]
fn coarse_fixed_point_allows_eight_steps() {
    use fixed::types::{I4F12, I8F8};
    assert!(rigid(drifted::<I8F8>((0, 1), 8.0 / 256.0)).is_ok());
    assert_eq!(rigid(drifted::<I8F8>((0, 1), 9.0 / 256.0)), Err(Error::NotRigid));
    check(50, |source| {
        let (coarse, narrow) =
            (Rigid::from(rotation::<I8F8>(source)), Rigid::from(rotation::<I4F12>(source)));
        assert!(matrix_drift((coarse * coarse).cast::<f64>().unwrap()) <= 16.0 * f64::EPSILON);
        assert_eq!(rigid((narrow * narrow).rotation()), Ok(narrow * narrow));
    });
}

#[test]
fn half_floats_load_their_own_rotations() {
    check(100, |source| {
        let turn = Rigid::from(rotation::<laymat::AnyFloat<half::f16>>(source));
        assert_eq!(rigid(turn.rotation()), Ok(turn));
    });
}

fn a_last_row_that_projects_is_not_rigid<T: Real>() {
    let with_error = |column: usize, error: f64| {
        let mut m = Matrix4::<T, RowMajor>::identity();
        m[(3, column)] += T::lit(error);
        Rigid::try_from(m)
    };
    for column in 0..4 {
        assert_eq!(with_error(column, 9e-6), Ok(Rigid::identity()));
        assert_eq!(
            [with_error(column, 5e-5), with_error(column, -5e-5)],
            [Err(Error::NotRigid); 2]
        );
    }
    let transposed =
        Matrix4::<T, RowMajor>::from_translation(vector([0.0, 0.0005, 0.0])).transpose();
    assert_eq!(Rigid::try_from(transposed), Err(Error::NotRigid));
}

#[test]
fn a_matrix_that_is_not_finite_is_named() {
    for entry in (0..16).map(|n| (n / 4, n % 4)) {
        let mut m = Matrix4::<f32, RowMajor>::identity();
        m[entry] = f32::NAN;
        assert_eq!(Rigid::try_from(m), Err(Error::NotFinite));
        let top: Matrix<f32, 3, 4, RowMajor> = m.block(0, 0);
        assert_eq!(Rigid::try_from(top).err(), (entry.0 < 3).then_some(Error::NotFinite));
    }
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
}
