//! Triangular systems.

use laymat::{Error, Layout, Matrix, Matrix3, Real, RowMajor, Vector};

use crate::peer::{assert_agrees, column, to_peer};
use crate::support::{check, for_every_scalar_in_one_layout, vector};

fn a_triangular_solve_reads_one_triangle<T: Real, L: Layout>() {
    check(10, |source| {
        let mut a = source.matrix::<T, 3, 3, L>(0.5) + Matrix::identity() * T::lit(1.5);
        let (peer, b) = (to_peer(a), source.vector::<T, 3>(2.0));
        let (lower, upper) = (a.solve_lower_triangular(b), a.solve_upper_triangular(b));
        assert_agrees::<T>(
            column(lower.unwrap()),
            peer.solve_lower_triangular(&column(b)).unwrap(),
        );
        assert_agrees::<T>(
            column(upper.unwrap()),
            peer.solve_upper_triangular(&column(b)).unwrap(),
        );

        let many = source.matrix::<T, 3, 2, L>(2.0);
        let (lower, upper) =
            (a.solve_lower_triangular_matrix(&many), a.solve_upper_triangular_matrix(&many));
        assert_agrees::<T>(
            to_peer(lower.unwrap()),
            peer.solve_lower_triangular(&to_peer(many)).unwrap(),
        );
        assert_agrees::<T>(
            to_peer(upper.unwrap()),
            peer.solve_upper_triangular(&to_peer(many)).unwrap(),
        );

        let k = source.below(3);
        a[(k, k)] = T::zero();
        assert_eq!(a.solve_lower_triangular(b), Err(Error::Singular));
        assert_eq!(a.solve_upper_triangular(Vector::zeros()), Err(Error::Singular));
        assert_eq!(a.solve_lower_triangular_matrix(&many), Err(Error::Singular));
        a[(k, k)] = T::lit(0.25);
        assert_eq!(a.solve_lower_triangular(Vector::unit(k) * T::largest()), Err(Error::Overflow));
    });
}

for_every_scalar_in_one_layout!(a_triangular_solve_reads_one_triangle,);

#[test]
fn a_triangular_solve_survives_terms_that_leave_the_range() {
    for unit in [2_f32.powi(100), 2_f32.powi(-100)] {
        let a: Matrix3<f32, RowMajor> =
            Matrix::from_rows([[1.0, 0.0, 0.0], [unit, unit, 0.0], [0.0, 0.0, 1.0]]);
        let x = a.solve_lower_triangular(Vector::from([unit, 0.0, 1.0]));
        assert_eq!(x, Ok(Vector::from([unit, -unit, 1.0])));
    }
}

#[test]
fn nan_is_refused_where_it_is_read() {
    let (identity, bad) = (Matrix3::<f32, RowMajor>::identity(), vector([0.0, f64::NAN, 0.0]));
    let mut a = identity;
    assert_eq!(identity.solve_upper_triangular(bad), Err(Error::NotFinite));
    a[(2, 0)] = f32::NAN;
    assert_eq!(a.solve_lower_triangular(Vector::zeros()), Err(Error::NotFinite));
    assert_eq!(a.solve_upper_triangular(Vector::unit(0)), Ok(Vector::unit(0)));
    assert_eq!(a.solve_matrix(&Matrix::<f32, 3, 2, RowMajor>::zeros()), Err(Error::NotFinite));
}
