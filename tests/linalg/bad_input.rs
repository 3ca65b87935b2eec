//! What has no good answer is reported, and not computed through.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector, Vector2, Vector3};

use crate::support::{cases, eps, for_every_scalar_in_one_layout, matrix, vector};

fn nan_or_infinity_anywhere_is_not_finite<T: Real>() {
    let good: Matrix3<T, RowMajor> = matrix([[4.0, 1.0, 0.0], [1.0, 3.0, 0.0], [0.0, 0.0, 2.0]]);
    let ones = Vector3::splat(T::one());
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(T::lit) {
        for (i, j, mirrored) in (0..18).map(|k| (k % 3, k / 3 % 3, k < 9)) {
            let mut a = good;
            a[(i, j)] = bad;
            a[(j, i)] = if mirrored { bad } else { a[(j, i)] };
            let errors = [
                a.lu().err(),
                a.solve(ones).err(),
                a.cholesky().err(),
                a.qr().err(),
                a.symmetric_eigen().err(),
                a.svd().err(),
                a.rank().err(),
                a.least_squares(ones).err(),
                a.pseudo_inverse().err(),
                a.nearest_rotation().err(),
            ];
            assert_eq!(errors, [Some(Error::NotFinite); 10], "{a:?}");
        }
        let scaled = good * Matrix::from_diagonal(vector([1.0, 1e-9, 1.0]));
        for k in 0..3 {
            let mut b = ones;
            b[k] = bad;
            let errors = [
                good.solve(b),
                scaled.solve(b),
                good.lu().unwrap().solve(b),
                scaled.lu().unwrap().solve(b),
                good.cholesky().unwrap().solve(b),
                good.least_squares(b),
            ];
            assert_eq!(errors, [Err(Error::NotFinite); 6]);
        }
    }
}

mod nan_or_infinity_anywhere_is_not_finite {
    super::cases!(nan_or_infinity_anywhere_is_not_finite: in_f32<f32>, in_f64<f64>);
}

fn a_factor_that_does_not_fit_is_overflow<T: Real, L: Layout>() {
    let big = T::largest() * T::lit(0.75);
    let hadamard = Matrix2::<T, L>::from_rows([[big, big], [big, -big]]);
    let errors = [
        hadamard.lu().err(),
        hadamard.qr().err(),
        hadamard.symmetric_eigen().err(),
        hadamard.svd().err(),
    ];
    assert_eq!(errors, [Some(Error::Overflow); 4]);
}

fn an_answer_that_fits_is_found_though_the_factors_do_not<T: Real, L: Layout>() {
    let big = T::largest() * T::lit(0.75);
    let hadamard = Matrix2::<T, L>::from_rows([[big, big], [big, -big]]);
    let (b, x) = (Vector2::new(big, T::zero()), vector::<T, 2>([0.5, 0.5]));
    let bound = T::lit(2.0 * eps::<T>());
    assert!(hadamard.solve(b).unwrap().distance(x) <= bound);
    assert!(hadamard.least_squares(b).unwrap().distance(x) <= bound);
    assert_eq!(hadamard.rank(), Ok(2));
    assert!(hadamard.pseudo_inverse().unwrap().norm() <= bound + T::one() / big * T::lit(2.0));

    let turn = Matrix2::<T, L>::from_rows([[big, -big], [big, big]]).nearest_rotation().unwrap();
    assert!(
        (turn - matrix([[1.0, -1.0], [1.0, 1.0]]) * T::lit(0.5).sqrt()).norm() <= bound + bound
    );
}

fn a_solution_that_does_not_fit_is_overflow<T: Real, L: Layout>() {
    let b = Vector2::splat(T::largest() * T::lit(0.75));
    for small in [0.5, 1.0 / 8192.0] {
        let a: Matrix2<T, L> = matrix([[1.0, 0.0], [0.0, small]]);
        let solutions = [
            a.solve(b),
            a.lu().unwrap().solve(b),
            a.cholesky().unwrap().solve(b),
            a.least_squares(b),
        ];
        assert_eq!(solutions, [Err(Error::Overflow); 4]);
    }
}

#[test]
fn a_matrix_with_no_entries_has_empty_factors() {
    let (empty, none) = (Matrix::<f64, 0, 0, RowMajor>::zeros(), Vector::zeros());
    assert_eq!(empty.solve(none), Ok(none));
    assert_eq!(empty.lu().unwrap().solve(none), Ok(none));
    assert_eq!(empty.cholesky().unwrap().solve(none), Ok(none));
    assert_eq!((empty.determinant(), empty.lu().unwrap().determinant()), (1.0, 1.0));
    assert_eq!(empty.inverse(), Ok(empty));
    assert_eq!(empty.qr().unwrap().r(), empty);
    assert_eq!(empty.symmetric_eigen().unwrap().values, none);
    assert_eq!(empty.nearest_rotation(), Ok(empty));
    assert_eq!(Matrix::<f64, 0, 2, RowMajor>::zeros().svd().unwrap().v, Matrix::identity());
}

for_every_scalar_in_one_layout!(
    a_factor_that_does_not_fit_is_overflow,
    an_answer_that_fits_is_found_though_the_factors_do_not,
    a_solution_that_does_not_fit_is_overflow,
);
