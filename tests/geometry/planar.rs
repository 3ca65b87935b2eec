//! Affine 3x3 matrices: the same in the plane.

use glam::{DMat3, DVec2};
use laymat::{ColumnMajor, Error, Layout, Matrix3, Real, RowMajor, Vector2};

use crate::rotations::within;
use crate::support::*;

for_every_scalar_in_one_layout!(
    trs_agrees_with_glam_and_comes_back,
    points_vectors_and_normals_each_transform_in_their_own_way,
);
for_every_scalar!(the_longer_column_gives_the_angle, what_is_not_trs_is_named);

fn trs_agrees_with_glam_and_comes_back<T: Real, L: Layout>() {
    check(100, |source| {
        let (t, angle) = (source.vector::<T, 2>(100.0), source.scalar::<T>(3.1));
        let mut s = Vector2::from_fn(|_| T::lit(source.magnitude(1.0, 20.0)));
        s.x *= T::lit(source.pick(&[-1.0, 1.0]));
        let m = Matrix3::<T, L>::from_trs(t, angle, s);
        let [scale, offset] = [s, t].map(|v| DVec2::from_array(v.to_array().map(float)));
        let theirs =
            DMat3::from_scale_angle_translation(scale, float(angle), offset).to_cols_array();
        assert_within!(m.to_layout::<ColumnMajor>(), theirs, within::<T>(2.0 * 20.0, 0.501));

        let (translation, turn, factors) = m.to_trs().unwrap();
        assert_eq!(translation, t);
        assert_within!([turn], [angle], within::<T>(4.0, 1.0));
        assert_within!(factors, s, within::<T>(2.0 * 20.0, 1.0));

        let turn = Matrix3::<T, L>::from_angle(angle).to_layout::<ColumnMajor>();
        assert_within!(turn, DMat3::from_angle(float(angle)).to_cols_array(), eps::<T>());
    });
}

fn points_vectors_and_normals_each_transform_in_their_own_way<T: Real, L: Layout>() {
    let shear = matrix([[1.0, 1.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    let m = Matrix3::<T, L>::from_translation(vector([10.0, 20.0]))
        * Matrix3::from_scale(vector([2.0, 4.0]))
        * shear;
    assert_eq!(m.transform_point(vector([1.0, 2.0])), vector([16.0, 28.0]));
    assert_eq!(m.transform_vector(vector([1.0, 2.0])), vector([6.0, 8.0]));
    assert_eq!(m.normal_matrix(), Ok(matrix([[0.5, 0.0], [-0.25, 0.25]])));
}

fn the_longer_column_gives_the_angle<T: Real>() {
    check(50, |source| {
        let (angle, mut s) = (source.scalar::<T>(3.1), Vector2::splat(T::lit(50.0 * eps::<T>())));
        s[source.below(2)] = T::lit(100.0);
        s.x *= T::lit(source.pick(&[-1.0, 1.0]));
        let (_, turn, _) =
            Matrix3::<T, RowMajor>::from_trs(Vector2::zeros(), angle, s).to_trs().unwrap();
        assert_within!([turn], [angle], within::<T>(4.0, 1.0));
    });
}

fn what_is_not_trs_is_named<T: Real>() {
    let with_entry = |entry: (usize, usize), value: f64| {
        let mut m = Matrix3::<T, RowMajor>::identity();
        m[entry] = T::lit(value);
        m.to_trs().err()
    };
    assert_eq!(
        [with_entry((0, 1), 0.01), with_entry((2, 0), 0.01), with_entry((2, 2), 2.0)],
        [Some(Error::NotTrs); 3]
    );
    assert_eq!(with_entry((1, 1), 0.0), Some(Error::Singular));
    if !is_fixed::<T>() {
        assert_eq!(with_entry((0, 2), f64::INFINITY), Some(Error::NotFinite));
    }
}
