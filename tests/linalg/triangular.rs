//! What `Cholesky` and `Lu` give beside a solution, and triangular systems, beside nalgebra.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector};
use nalgebra::DMatrix;

use crate::support::{
    Source, assert_within, check, eps, float, for_every_scalar_in_one_layout, is_fixed, matrix,
    vector,
};

fn to_peer<T: Real, const R: usize, const C: usize, L: Layout>(
    m: Matrix<T, R, C, L>,
) -> DMatrix<f64> {
    DMatrix::from_fn(R, C, |i, j| float(m[(i, j)]))
}

fn column<T: Real>(v: Vector<T, 3>) -> DMatrix<f64> {
    DMatrix::from_fn(3, 1, |i, _| float(v[i]))
}

/// Asserts the nearest step in fixed point. No matrix here has a condition number above four, so in
/// floats it asserts `16·eps` of the largest entry, or of one. The peer has such an error too.
fn assert_agrees<T: Real>(ours: DMatrix<f64>, peer: DMatrix<f64>) {
    let size = 16.0 * peer.amax().max(1.0);
    let bound = if is_fixed::<T>() { 0.501 } else { size } * eps::<T>() + size * f64::EPSILON;
    assert_within!(ours, peer, bound);
}

fn number(value: f64) -> DMatrix<f64> {
    DMatrix::from_element(1, 1, value)
}

fn covariance<T: Real, L: Layout>(source: &mut Source) -> Matrix3<T, L> {
    let root = source.conditioned::<f64, 3, L>(1.0, 2.0);
    (root * root.transpose()).symmetric_part().map(T::lit)
}

fn cholesky_gives_the_terms_of_a_gaussian<T: Real, L: Layout>() {
    check(10, |source| {
        let (a, v) = (covariance::<T, L>(source), source.vector::<T, 3>(2.0));
        let (ours, peer) = (a.cholesky().unwrap(), to_peer(a).cholesky().unwrap());
        let inverse = ours.inverse().unwrap();
        assert_eq!(inverse, inverse.transpose());
        assert_agrees::<T>(to_peer(inverse), peer.inverse());
        assert_agrees::<T>(number(float(ours.ln_determinant())), number(peer.ln_determinant()));
        let square = column(v).dot(&peer.solve(&column(v)));
        assert_agrees::<T>(number(float(ours.mahalanobis_squared(v).unwrap())), number(square));
    });
}

fn an_update_factors_the_sum_and_a_downdate_the_difference<T: Real, L: Layout>() {
    check(10, |source| {
        // Sixteenths, whose products every scalar holds. The vector is shorter than 0.8.
        let v = Vector::<T, 3>::from_fn(|_| T::lit((source.below(15) as f64 - 7.0) / 16.0));
        let (a, b) = (covariance::<T, L>(source), source.vector::<T, 3>(1.0));
        let ours = a.cholesky().unwrap();
        for (changed, sign) in [(ours.update(v), 1.0), (ours.downdate(v), -1.0)] {
            let outer = to_peer(Matrix3::<T, L>::from_outer(v, v));
            let (changed, peer) =
                (changed.unwrap(), (to_peer(a) + outer * sign).cholesky().unwrap());
            assert_agrees::<T>(to_peer(changed.l()), peer.l());
            assert_agrees::<T>(column(changed.solve(b).unwrap()), peer.solve(&column(b)));
            assert_agrees::<T>(to_peer(changed.inverse().unwrap()), peer.inverse());
        }
        assert_eq!(ours.downdate(Vector::splat(T::lit(1.25))), Err(Error::NotPositiveDefinite));
    });
    let l: Matrix3<T, L> = matrix([[3.0, 0.0, 0.0], [1.0, 7.0, 0.0], [-2.0, 1.0, 5.0]]);
    let cholesky = (l * l.transpose()).cholesky().unwrap();
    for k in 0..3 {
        assert_eq!(cholesky.downdate(l.column(k)), Err(Error::NotPositiveDefinite));
    }
    assert_eq!(cholesky.update(Vector::splat(T::largest())), Err(Error::Overflow));
}

fn lu_gives_the_inverse_and_the_determinant<T: Real, L: Layout>() {
    check(10, |source| {
        let (a, b) = (source.conditioned::<T, 3, L>(0.5, 2.0), source.matrix::<T, 3, 2, L>(1.0));
        let (ours, peer) = (a.lu().unwrap(), to_peer(a).lu());
        assert_agrees::<T>(to_peer(ours.inverse().unwrap()), peer.try_inverse().unwrap());
        assert_agrees::<T>(number(float(ours.determinant())), number(peer.determinant()));
        let x = a.solve_matrix(&b).unwrap();
        assert_agrees::<T>(to_peer(x), peer.solve(&to_peer(b)).unwrap());
        assert_eq!((ours.solve_matrix(&b), a.solve(b.column(1))), (Ok(x), Ok(x.column(1))));
    });
}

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

        let k = source.below(3);
        a[(k, k)] = T::zero();
        assert_eq!(a.solve_lower_triangular(b), Err(Error::Singular));
        assert_eq!(a.solve_upper_triangular(Vector::zeros()), Err(Error::Singular));
        a[(k, k)] = T::lit(0.25);
        assert_eq!(a.solve_lower_triangular(Vector::unit(k) * T::largest()), Err(Error::Overflow));
    });
}

for_every_scalar_in_one_layout!(
    cholesky_gives_the_terms_of_a_gaussian,
    an_update_factors_the_sum_and_a_downdate_the_difference,
    lu_gives_the_inverse_and_the_determinant,
    a_triangular_solve_reads_one_triangle,
);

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
    let (cholesky, mut a) = (identity.cholesky().unwrap(), identity);
    assert_eq!([cholesky.update(bad), cholesky.downdate(bad)], [Err(Error::NotFinite); 2]);
    assert_eq!(cholesky.mahalanobis_squared(bad), Err(Error::NotFinite));
    assert_eq!(identity.solve_upper_triangular(bad), Err(Error::NotFinite));
    a[(2, 0)] = f32::NAN;
    assert_eq!(a.solve_lower_triangular(Vector::zeros()), Err(Error::NotFinite));
    assert_eq!(a.solve_upper_triangular(Vector::unit(0)), Ok(Vector::unit(0)));
    assert_eq!(a.solve_matrix(&Matrix::<f32, 3, 2, RowMajor>::zeros()), Err(Error::NotFinite));
}

#[test]
fn an_update_keeps_what_the_sum_would_round_away() {
    let cholesky = Matrix2::<f32, RowMajor>::identity().cholesky().unwrap();
    let updated = cholesky.update(Vector::splat(1e5)).unwrap();
    // The eigenvalues are 1 + 2e10, and 1 across the diagonal.
    assert!((updated.ln_determinant() - 2e10_f32.ln()).abs() < 1e-5);
    assert!((updated.mahalanobis_squared(vector([1.0, -1.0])).unwrap() - 2.0).abs() < 1e-5);
}
