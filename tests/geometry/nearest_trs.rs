//! The translation, rotation and scale nearest to a matrix that shears or flattens.

use glam::{DMat3, DQuat, DVec3};
use laymat::{Error, Matrix, Matrix3, Matrix4, Quaternion, Real, RowMajor, Vector3};

use crate::support::beside_glam::{bound, for_both_floats, rotation, scales, their_rotation};
use crate::support::{assert_within, check, float, for_every_scalar, matrix};

for_every_scalar!(
    no_turn_brings_the_nearest_trs_nearer,
    scales_of_zero_are_taken,
    what_has_no_nearest_trs_is_an_error,
);
for_both_floats!(the_scale_of_a_matrix_does_not_matter);

/// The squared error of the best scales for a rotation.
fn misfit(m: DMat3, rotation: DQuat) -> f64 {
    let axes = DMat3::from_quat(rotation);
    (0..3).map(|i| m.col(i).reject_from_normalized(axes.col(i)).length_squared()).sum()
}

fn no_turn_brings_the_nearest_trs_nearer<T: Real>() {
    check(40, |source| {
        // A stretched parent and a turned child, as in a glTF scene.
        let mut node = |low| {
            let scale =
                Vector3::from_fn(|_| source.between(low, 3.0) * source.pick(&[1.0, 1.0, -1.0]));
            Matrix4::<f64, RowMajor>::from_trs(source.vector(5.0), rotation(source), scale)
        };
        let m = (node(0.5) * node(0.1)).map(T::lit);
        let (translation, q, scale) = m.nearest_trs().unwrap();
        assert_eq!(translation, m.translation());
        assert!(scale.y >= T::zero() && scale.z >= T::zero());

        let linear = m.block::<3, 3>(0, 0).map(float);
        let (block, q) = (DMat3::from_cols_array_2d(&linear.to_columns()), their_rotation(q));
        assert_eq!(scale.x < T::zero(), block.determinant() < 0.0);
        let best = (DMat3::from_quat(q).transpose() * block).diagonal();
        assert_within!(scale, best.to_array(), bound::<T>(16.0, 9.0, 20.0));
        for axis in [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ONE] {
            for nudge in [axis * 0.01, axis * -0.01] {
                assert!(misfit(block, q) < misfit(block, q * DQuat::from_scaled_axis(nudge)));
            }
        }
        // The rotation of the polar decomposition is the usual choice, and is never nearer.
        let svd = nalgebra::Matrix3::from(linear.to_columns()).svd(true, true);
        let polar = svd.u.unwrap() * svd.v_t.unwrap() * block.determinant().signum();
        let polar = DQuat::from_mat3(&DMat3::from_cols_slice(polar.as_slice()));
        assert!(misfit(block, q) <= misfit(block, polar) + 1e-6, "{m:?}");
    });
}

fn scales_of_zero_are_taken<T: Real>() {
    check(10, |source| {
        let (q, offset) = (rotation::<T>(source), source.vector::<T, 3>(5.0));
        for kept in 0..8 {
            let scale = Vector3::from_fn(|i| T::lit(((kept >> i & 1) * (2 + i)) as f64));
            let upright = Matrix4::<T, RowMajor>::from_scale(scale).nearest_trs();
            assert_eq!(upright, Ok((Vector3::zeros(), Quaternion::identity(), scale)));

            let m = Matrix4::<T, RowMajor>::from_trs(offset, q, scale);
            let (t, r, s) = m.nearest_trs().unwrap();
            assert_within!(s, scale, bound::<T>(4.0, 4.0, 1.0));
            assert_within!(
                Matrix4::<T, RowMajor>::from_trs(t, r, s),
                m,
                bound::<T>(6.0, 4.0, 10.0)
            );
            assert!(m.to_trs().is_ok_and(|exact| exact == (t, r, s)) || kept < 7);
        }
    });
}

fn what_has_no_nearest_trs_is_an_error<T: Real>() {
    let mut m = Matrix4::<T, RowMajor>::identity();
    m.set_block(0, 0, &Matrix::<T, 2, 2, RowMajor>::splat(T::largest()));
    assert_eq!(m.nearest_trs(), Err(Error::Overflow));
    m = Matrix4::identity();
    m[(3, 2)] = T::one();
    assert_eq!(m.nearest_trs(), Err(Error::NotTrs));
}

fn the_scale_of_a_matrix_does_not_matter<T: Real>() {
    let block: Matrix3<T, RowMajor> = matrix([[2.0, 1.0, 0.0], [0.5, 3.0, 1.0], [1.0, 0.0, 4.0]]);
    let close = bound::<T>(4.0, 4.0, 0.0);
    let (_, q, scale) = block.to_homogeneous().nearest_trs().unwrap();
    for s in scales::<T>() {
        let (_, same_q, same_scale) = (block * s).to_homogeneous().nearest_trs().unwrap();
        assert_within!(same_q.to_xyzw(), q.to_xyzw(), close);
        assert_within!(same_scale / s, scale, close);
    }
    let nan = T::lit(f64::NAN);
    assert_eq!((block * nan).to_homogeneous().nearest_trs(), Err(Error::NotFinite));
}
