//! What counts as positive definite, in any units.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector};

use crate::support::{assert_within, check, eps, for_every_scalar_and_layout, matrix, vector};

const FACTOR: [[f64; 3]; 3] = [[2.0, 0.0, 0.0], [6.0, 1.0, 0.0], [-8.0, 5.0, 3.0]];

fn the_factor_of_a_square_is_its_root<T: Real, L: Layout>() {
    let l: Matrix3<T, L> = matrix(FACTOR);
    let (a, x) = (l * l.transpose(), matrix::<T, 3, 2, L>([[1.0, 0.5], [-2.0, 0.0], [3.0, 4.0]]));
    let cholesky = a.cholesky().unwrap();
    assert_within!(cholesky.l(), l, 4.0 * eps::<T>());
    assert_within!(cholesky.solve_matrix(&(a * x)).unwrap(), x, 256.0 * eps::<T>());
    let second = cholesky.solve_matrix(&(a * x)).unwrap().column(1);
    assert_eq!(cholesky.solve(a * x.column(1)), Ok(second));
}

fn a_negative_or_zero_eigenvalue_is_refused<T: Real, L: Layout>() {
    let cases = [
        [[0.0, 0.0], [0.0, 0.0]],
        [[-1.0, 0.0], [0.0, -1.0]],
        [[1.0, 0.0], [0.0, 0.0]],
        [[0.0, 0.0], [0.0, 1.0]],
        [[1.0, 0.0], [0.0, -0.001]],
        [[0.0, 1.0], [1.0, 0.0]],
        [[1.0, 2.0], [2.0, 1.0]],
        [[3.0, 21.0], [21.0, 147.0]],
    ];
    for rows in cases {
        assert_eq!(matrix::<T, 2, 2, L>(rows).cholesky(), Err(Error::NotPositiveDefinite));
    }
}

for_every_scalar_and_layout!(
    the_factor_of_a_square_is_its_root,
    a_negative_or_zero_eigenvalue_is_refused
);

#[test]
fn an_eigenvalue_lost_in_rounding_is_refused() {
    check(300, |source| {
        let thin: Matrix<f64, 4, 3, RowMajor> = source.matrix(1.0);
        let a = thin * thin.transpose() * source.magnitude(1e-20, 1e20);
        assert_eq!(a.map(|x| x as f32).cholesky(), Err(Error::NotPositiveDefinite));
    });
}

#[test]
fn an_eigenvalue_just_clear_of_rounding_is_accepted() {
    // The second pivot is `gap`, and the limit at this size is 4 eps.
    for scale in [1.0 / 1024.0, 1.0, 2.0, 4096.0] {
        for (gap, accepted) in [(3.0, false), (5.0, true)] {
            let rows = [[1.0, 1.0], [1.0, 1.0 + gap * f32::EPSILON]];
            assert_eq!(
                (Matrix2::<_, RowMajor>::from_rows(rows) * scale).cholesky().is_ok(),
                accepted
            );
        }
    }
}

#[test]
fn the_units_of_each_variable_play_no_part() {
    check(100, |source| {
        // Powers of two, so that even the subnormal products are exact.
        let units = Vector::<f64, 3>::from_fn(|_| 2_f64.powi(source.below(134) as i32 - 74));
        let l = Matrix::from_diagonal(units) * matrix::<f64, 3, 3, RowMajor>(FACTOR);
        let cholesky = (l * l.transpose()).map(|x| x as f32).cholesky().unwrap();
        let unscaled =
            Matrix3::<_, RowMajor>::from_fn(|i, j| f64::from(cholesky.l()[(i, j)]) / units[i]);
        assert_within!(unscaled, matrix::<f64, 3, 3, RowMajor>(FACTOR), 4.0 * eps::<f32>());

        let x = vector::<f64, 3>([1.0, -2.0, 3.0]);
        let b = l * (matrix::<f64, 3, 3, RowMajor>(FACTOR).transpose() * x);
        let found = cholesky.solve(b.map(|x| x as f32)).unwrap();
        assert_within!(found.map(f64::from).component_mul(units), x, 256.0 * eps::<f32>());
    });
}

#[test]
fn a_subnormal_system_is_solved_to_full_precision() {
    let least = f32::from_bits(1);
    let a = Matrix2::<f32, RowMajor>::from_rows([[7.0, 2.0], [2.0, 5.0]]) * least;
    let x = a.cholesky().unwrap().solve(vector([1.0, 3.0]) * least).unwrap();
    assert_within!(x, vector::<f64, 2>([-1.0 / 31.0, 19.0 / 31.0]), 4.0 * eps::<f32>());
}
