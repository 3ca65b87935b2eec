//! What counts as symmetric, and that the symmetric part is what is decomposed.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector};

use crate::support::{Source, check, eps, for_every_scalar_in_one_layout, is_fixed, matrix};

fn a_gap_is_allowed_up_to_its_share_of_the_scale<T: Real, L: Layout>() {
    for scale in [0.25, 1.0, 64.0] {
        for (i, j) in [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)] {
            for (share, error) in [(0.9, None), (1.1, Some(Error::NotSymmetric))] {
                let mut rows = [[2.0, -1.0, 0.5], [-1.0, 8.0, 1.0], [0.5, 1.0, 4.0]];
                let own = f64::sqrt(rows[i][i] * rows[j][j]) * eps::<T>().powf(0.25);
                rows[i][j] += share * if is_fixed::<T>() { 8.0 * eps::<T>().sqrt() } else { own };
                let a: Matrix3<T, L> = matrix(rows.map(|row| row.map(|x| x * scale)));
                let errors = [a.cholesky().err(), a.ldlt().err(), a.symmetric_eigen().err()];
                assert_eq!(errors, [error; 3]);
            }
        }
    }
}

fn cholesky_decomposes_the_symmetric_part<T: Real, L: Layout>() {
    let (exact, mut a): (Matrix2<T, L>, _) = (matrix([[4.0, 2.0], [2.0, 2.0]]), Matrix::zeros());
    a[(0, 1)] = T::lit(2.0 * eps::<T>());
    let skew = a - a.transpose();
    for lopsided in [exact + skew, exact - skew] {
        assert_eq!(lopsided.cholesky(), exact.cholesky());
    }
}

fn the_symmetric_part_is_the_mean_with_the_transpose<T: Real, L: Layout>() {
    let a: Matrix2<T, L> = matrix([[1.0, -3.0], [8.0, 5.0]]);
    assert_eq!(a.symmetric_part(), matrix([[1.0, 2.5], [2.5, 5.0]]));
    let top = Matrix2::<T, L>::from_fn(|_, _| T::largest());
    assert_eq!(top.symmetric_part(), top);
}

for_every_scalar_in_one_layout!(
    a_gap_is_allowed_up_to_its_share_of_the_scale,
    cholesky_decomposes_the_symmetric_part,
    the_symmetric_part_is_the_mean_with_the_transpose,
);

#[test]
fn the_symmetric_part_keeps_the_least_float() {
    let least = Matrix2::<f32, RowMajor>::from_fn(|_, _| f32::from_bits(1));
    assert_eq!(least.symmetric_part(), least);
}

#[test]
fn one_large_entry_does_not_make_the_rest_symmetric() {
    let single: Matrix3<f32, RowMajor> =
        matrix([[1e4, 0.0, 0.0], [0.0, 1.0, 0.9], [0.0, -0.9, 1.0]]);
    let double: Matrix3<f64, RowMajor> =
        matrix([[1e4, 0.0, 0.0], [0.0, 1e-4, 9e-5], [0.0, 0.0, 1e-4]]);
    let errors = [
        single.cholesky().err(),
        single.symmetric_eigen().err(),
        double.cholesky().err(),
        double.symmetric_eigen().err(),
    ];
    assert_eq!(errors, [Some(Error::NotSymmetric); 4]);
}

#[test]
fn a_covariance_that_an_update_has_made_lopsided_is_symmetric() {
    check(100, |source| {
        let units = Vector::from_fn(|_| source.magnitude(0.01, 100.0) as f32);
        let root = Matrix::from_diagonal(units) * source.conditioned::<f32, 6, RowMajor>(0.3, 1.0);
        let (p, k) = ((root * root.transpose()).symmetric_part(), source.below(6));
        let gain = p.column(k) / (p[(k, k)] * (1.0 + source.magnitude(0.01, 1.0) as f32));
        let updated = (Matrix::identity() - Matrix::from_outer(gain, Vector::unit(k))) * p;
        assert!(updated.cholesky().is_ok(), "{updated:?}");
    });
}

#[test]
fn a_matrix_with_one_empty_triangle_is_refused() {
    let a: Matrix2<f32, RowMajor> = matrix([[1e6, 0.0], [30.0, 1.0]]);
    assert_eq!([a.cholesky(), a.transpose().cholesky()], [Err(Error::NotSymmetric); 2]);
}

/// Runs the filter as a textbook prints it, for a body that coasts past three random sensors. It returns
/// the largest gap between mirrored entries of `S`, as a share of their scale.
fn textbook_filter(source: &mut Source) -> Result<f32, Error> {
    type Single<const R: usize, const C: usize> = Matrix<f32, R, C, RowMajor>;
    let f = Single::<6, 6>::from_fn(|i, j| f32::from(i == j) + 0.1 * f32::from(j == i + 3));
    let h: Single<3, 6> = source.matrix(1.0);
    let (q, r) = (Single::identity() * 0.1, Single::identity() * 0.01);
    let (mut p, mut widest) = (Single::identity() * 1000.0, 0.0_f32);
    for _ in 0..20 {
        p = f * p * f.transpose() + q;
        let s = h * p * h.transpose() + r;
        // A filter needs the factor for the likelihood of a measurement.
        assert!(s.cholesky()?.ln_determinant().is_finite());
        let gain = p * h.transpose() * s.inverse()?;
        p = (Single::identity() - gain * h) * p;
        for (i, j) in [(0, 1), (0, 2), (1, 2)] {
            widest = widest.max((s[(i, j)] - s[(j, i)]).abs() / (s[(i, i)] * s[(j, j)]).sqrt());
        }
    }
    Ok(widest)
}

#[test]
fn a_textbook_kalman_filter_runs_in_f32() {
    check(1, |source| {
        let gaps: Vec<f32> = (0..100).filter_map(|_| textbook_filter(source).ok()).collect();
        assert!(gaps.len() >= 95, "only {} filters of 100 ran", gaps.len());
        // Most of them need more room than the root of `eps`.
        assert!(gaps.iter().filter(|&&gap| gap > f32::EPSILON.sqrt()).count() > 50);
    });
}
