//! Affine matrices of space: translation, rotation and scale both ways, and normals.

use glam::{DAffine3, DMat4};
use laymat::{ColumnMajor, Error, Layout, Matrix3, Matrix4, Quaternion, Real, RowMajor, Vector3};

use crate::rotations::*;
use crate::support::*;

for_every_scalar_in_one_layout!(
    from_trs_agrees_with_glam,
    to_trs_gives_back_the_parts_with_a_mirror_as_a_negative_x_scale,
    a_translation_moves_points_and_not_vectors,
    normals_stay_at_right_angles_to_the_surface,
    three_rows_do_what_four_do,
);
for_every_scalar!(
    a_tiny_scale_beside_huge_ones_does_not_spoil_the_rotation,
    a_shear_or_a_projection_is_not_trs,
    both_layouts_give_the_same_bits,
    a_scale_of_zero_or_beyond_the_range_is_named,
);

fn scale<T: Real>(source: &mut Source) -> Vector3<T> {
    Vector3::from_fn(|_| T::lit(source.magnitude(0.5, 20.0)))
}

fn from_trs_agrees_with_glam<T: Real, L: Layout>() {
    check(100, |source| {
        let (t, q, s) = (source.vector::<T, 3>(100.0), rotation(source), source.vector(20.0));
        let ours = Matrix4::<T, L>::from_trs(t, q, s).to_layout::<ColumnMajor>();
        let theirs = DMat4::from_scale_rotation_translation(glam_vec(s), glam_quat(q), glam_vec(t));
        assert_within!(ours, theirs.to_cols_array(), within::<T>(8.0 * 20.0, 0.501));
    });
}

fn to_trs_gives_back_the_parts_with_a_mirror_as_a_negative_x_scale<T: Real, L: Layout>() {
    check(100, |source| {
        let (t, q, mut s) = (source.vector::<T, 3>(100.0), rotation(source), scale::<T>(source));
        s.x *= T::lit(source.pick(&[-1.0, 1.0]));
        let (translation, turn, factors) = Matrix4::<T, L>::from_trs(t, q, s).to_trs().unwrap();
        assert_eq!(translation, t);
        assert_rotation(turn, glam_quat(q), within::<T>(4.0, 3.0));
        assert_within!(factors, s, within::<T>(8.0 * 20.0, 1.0));

        // Other signs make the same matrix as some rotation with those.
        let m = Matrix4::<T, L>::from_trs(t, q, s.map(|x| x * T::lit(source.pick(&[-1.0, 1.0]))));
        let (translation, turn, factors) = m.to_trs().unwrap();
        assert!(factors.y > T::zero() && factors.z > T::zero());
        assert_within!(
            Matrix4::<T, L>::from_trs(translation, turn, factors),
            m,
            within::<T>(12.0, 4.0) * 20.0
        );
    });
}

fn a_tiny_scale_beside_huge_ones_does_not_spoil_the_rotation<T: Real>() {
    check(200, |source| {
        let (q, mut s) = (rotation::<T>(source), scale::<T>(source) * T::lit(100.0));
        s[source.below(3)] = T::lit(source.magnitude(20.0, 2000.0) * eps::<T>());
        let (_, turn, _) =
            Matrix4::<T, RowMajor>::from_trs(Vector3::zeros(), q, s).to_trs().unwrap();
        assert_rotation(turn, glam_quat(q), within::<T>(4.0, 1.0));
    });
    // With two short columns, the long one is still right.
    check(100, |source| {
        let (axis, mut s) = (source.below(3), Vector3::splat(T::lit(500.0 * eps::<T>())));
        s[axis] = T::lit(100.0);
        let m = Matrix4::<T, RowMajor>::from_trs(Vector3::zeros(), rotation(source), s);
        let (_, turn, _) = m.to_trs().unwrap();
        assert_within!(
            turn * (Vector3::unit(axis) * s[axis]),
            m.column(axis).truncate(),
            within::<T>(10.0, 2.0) * 100.0
        );
    });
}

fn a_shear_or_a_projection_is_not_trs<T: Real>() {
    let with_entry = |entry: (usize, usize), value: f64| {
        let mut m = Matrix4::<T, RowMajor>::from_scale(Vector3::splat(T::lit(8.0)));
        m[entry] += T::lit(value);
        m.to_trs().err()
    };
    for entry in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
        assert_eq!(with_entry(entry, 8.0 * 2.47e-3), None);
        assert_eq!(
            [with_entry(entry, 8.0 * 2.53e-3), with_entry(entry, -1.0)],
            [Some(Error::NotTrs); 2]
        );
    }
    for column in 0..4 {
        assert_eq!(with_entry((3, column), 0.001), Some(Error::NotTrs));
    }
    // Parallel columns are a shear, however short they are.
    let flat = Matrix4::<T, RowMajor>::from_fn(|row, column| match (row, column) {
        (3, 3) => T::one(),
        (0, 0..3) => T::eps(),
        _ => T::zero(),
    });
    assert_eq!(flat.to_trs(), Err(Error::NotTrs));
}

#[cfg(feature = "fixed")]
#[test]
fn a_short_column_may_lean_by_one_step_and_no_more() {
    use fixed::types::I16F16;
    for (short, entry) in [(0, (1, 0)), (1, (0, 1))] {
        let leaning = |steps| {
            let mut m = Matrix4::<I16F16, RowMajor>::identity();
            (m[(short, short)], m[entry]) = (I16F16::from_bits(100), I16F16::from_bits(steps));
            m.to_trs().map(|(_, turn, _)| turn)
        };
        assert_eq!((leaning(1), leaning(2)), (Ok(Quaternion::identity()), Err(Error::NotTrs)));
    }
}

fn a_scale_of_zero_or_beyond_the_range_is_named<T: Real>() {
    let flattened = Matrix4::<T, RowMajor>::from_scale(vector([1.0, 0.0, 1.0]));
    assert_eq!(
        (flattened.to_trs().err(), flattened.normal_matrix().err()),
        (Some(Error::Singular), Some(Error::Singular))
    );
    let (mut huge, most) = (Matrix4::<T, RowMajor>::identity(), T::largest());
    huge.set_block(0, 0, &laymat::Matrix::from_rows([[most, -most], [most, most]]));
    assert_eq!(huge.to_trs(), Err(Error::Overflow));
    if !is_fixed::<T>() {
        let lost = Matrix4::<T, RowMajor>::from_trs(
            vector([f64::NAN; 3]),
            Quaternion::identity(),
            vector([1.0; 3]),
        );
        assert_eq!(lost.to_trs(), Err(Error::NotFinite));
    }
}

fn a_translation_moves_points_and_not_vectors<T: Real, L: Layout>() {
    let m = Matrix4::<T, L>::from_translation(vector([10.0, 20.0, 30.0]))
        * Matrix4::from_scale(vector([2.0, 3.0, 4.0]));
    assert_eq!(m.transform_point(vector([1.0, 2.0, 3.0])), vector([12.0, 26.0, 42.0]));
    assert_eq!(m.transform_vector(vector([1.0, 2.0, 3.0])), vector([2.0, 6.0, 12.0]));
}

fn normals_stay_at_right_angles_to_the_surface<T: Real, L: Layout>() {
    check(50, |source| {
        let mut m: Matrix4<T, L> = source.conditioned::<T, 3, L>(0.5, 2.0).to_homogeneous();
        m.set_column(3, source.vector::<T, 3>(100.0).extend(T::one()));
        let (normal, tangent) = (source.vector::<T, 3>(1.0), source.vector(1.0));
        let after = (m.normal_matrix().unwrap() * normal).dot(m.transform_vector(tangent));
        assert_within!([after], [normal.dot(tangent)], 32.0 * eps::<T>());
    });
}

fn three_rows_do_what_four_do<T: Real, L: Layout>() {
    check(20, |source| {
        let (rows, v) = (source.matrix::<T, 3, 4, L>(4.0), source.vector::<T, 3>(4.0));
        let whole = rows.vstack(&matrix([[0.0, 0.0, 0.0, 1.0]]));
        let ours = [rows.transform_point(v), rows.transform_vector(v), rows.translation()];
        assert_eq!(
            ours,
            [whole.transform_point(v), whole.transform_vector(v), whole.translation()]
        );
        let glam = DAffine3::from_cols_array_2d(&rows.map(float).to_columns());
        let expected = [
            glam.transform_point3(glam_vec(v)),
            glam.transform_vector3(glam_vec(v)),
            glam.translation,
        ];
        for (ours, expected) in ours.into_iter().zip(expected) {
            assert_within!(ours, expected.to_array(), within::<T>(2.0 * 52.0, 0.51));
        }
    });
}

/// The other laws take one layout for each scalar, and this one carries them to the other.
fn both_layouts_give_the_same_bits<T: Real>() {
    fn results<T: Real, L: Layout>(q: Quaternion<T>, v: Vector3<T>, s: Vector3<T>) -> String {
        let (m, turn) = (Matrix4::<T, L>::from_trs(v, q, s), Matrix3::<T, L>::from(q));
        let plane = Matrix3::<T, L>::from_trs(v.xy(), v.z, s.xy());
        let in_space = (m.to_rows(), m.to_trs(), m.transform_point(s), m.transform_vector(s));
        let in_the_plane = (plane.to_rows(), plane.to_trs(), plane.transform_point(s.xy()));
        let projected = (m.project_point(s), turn.project_point(s.xy()), turn.warp_point(s.xy()));
        format!("{:?}", (in_space, in_the_plane, projected, Quaternion::from_matrix(&turn)))
    }
    check(20, |source| {
        let (q, v, s) = (rotation::<T>(source), source.vector(10.0), source.vector(10.0));
        assert_eq!(results::<T, RowMajor>(q, v, s), results::<T, ColumnMajor>(q, v, s));
    });
}
