//! `Cholesky`: what counts as positive definite in any units, and what the factor gives.

use laymat::{
    Cholesky, ColumnMajor, Error, Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector,
};

use crate::peer::{assert_agrees, column, number, to_peer};
use crate::support::{
    Source, assert_within, check, eps, float, for_every_scalar_in_one_layout, is_fixed, matrix,
    vector,
};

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

/// Seven columns make two blocks, which overlap.
fn a_column_has_the_same_bits_however_many_come_with_it<T: Real, L: Layout>() {
    check(10, |source| {
        let cholesky = (covariance::<T, L>(source) * T::lit(0.125)).cholesky().unwrap();
        let (mut b, k) = (source.matrix::<T, 3, 7, L>(1.0), source.below(7));
        // In floats this column is subnormal, and is solved in larger units.
        b.set_column(source.below(7), source.vector::<T, 3>(1.0) / T::largest());
        let x = cholesky.solve_matrix(&b).unwrap();
        (0..7).for_each(|j| assert_eq!(cholesky.solve(b.column(j)), Ok(x.column(j))));
        b.set_column(k, Vector::splat(T::largest()));
        assert_eq!(cholesky.solve_matrix(&b), Err(Error::Overflow));
    });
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
    // The factor of one such sum fits, though the sum does not.
    let huge = Vector::splat(T::largest() * T::lit(0.75));
    assert_eq!(cholesky.update(huge).unwrap().update(huge), Err(Error::Overflow));
}

/// Powers of two are exact, so `D·A·D` has the factor `D·L` and the solution `D⁻¹·x`.
fn scaling_by_powers_of_two_does_not_change_the_answer<T: Real, L: Layout>() {
    check(30, |source| {
        // In fixed point the units only grow, so that no entry is rounded.
        let reach = (float(T::largest()).log2() / 2.0) as usize - 2;
        let lowest = if is_fixed::<T>() { 0 } else { 10 - reach as i32 };
        let mut unit =
            |_| 2_f64.powi(lowest + source.below((reach as i32 - lowest) as usize) as i32);
        let units = Vector::<T, 3>::from_fn(|k| T::lit(unit(k)));
        let root = source.conditioned::<f64, 3, L>(0.05, 1.0);
        let (a, b) =
            ((root * root.transpose()).symmetric_part().map(T::lit), source.vector::<T, 3>(1.0));
        let scaled = Matrix::<T, 3, 3, L>::from_fn(|i, j| a[(i, j)] * units[i] * units[j]);
        let (plain, scaled) = (a.cholesky().unwrap(), scaled.cholesky().unwrap());
        let (x, y) = (plain.solve(b).unwrap(), scaled.solve(b.component_mul(units)).unwrap());
        // Floats keep their bits. Fixed point rounds each side to its own step.
        let bound = if is_fixed::<T>() { eps::<T>() } else { 0.0 };
        for i in 0..3 {
            assert!((float(x[i]) / float(units[i]) - float(y[i])).abs() <= bound);
            assert_within!(scaled.l().row(i).map(float) / float(units[i]), plain.l().row(i), bound);
        }
    });
}

fn the_factor_has_the_same_bits_in_both_layouts<T: Real, L: Layout>() {
    check(10, |source| {
        let a = covariance::<T, L>(source) + source.matrix(0.1 * eps::<T>().sqrt());
        let (rows, columns) = (a.to_layout::<RowMajor>(), a.to_layout::<ColumnMajor>());
        assert_eq!(
            rows.cholesky().unwrap().l().to_rows(),
            columns.cholesky().unwrap().l().to_rows()
        );
    });
}

fn a_factor_is_taken_as_it_is_but_for_its_signs<T: Real, L: Layout>() {
    let l: Matrix3<T, L> = matrix(FACTOR);
    let flipped = l * Matrix::from_diagonal(vector([-1.0, 1.0, -1.0]));
    assert_eq!(Cholesky::from_factor(&flipped).unwrap().l(), l);
    assert_eq!(Cholesky::from_factor(&l), (l * l.transpose()).cholesky());
    assert_eq!(Cholesky::from_factor(&l.transpose()), Err(Error::NotTriangular));
    let flat = l * Matrix::from_diagonal(vector([1.0, 0.0, 1.0]));
    assert_eq!(Cholesky::from_factor(&flat), Err(Error::NotPositiveDefinite));
}

fn two_roots_give_the_factor_of_the_sum_of_their_squares<T: Real, L: Layout>() {
    check(10, |source| {
        let (a, b) = (source.conditioned::<T, 3, L>(1.0, 1.5), source.matrix::<T, 3, 2, L>(0.5));
        let sum = to_peer(a) * to_peer(a).transpose() + to_peer(b) * to_peer(b).transpose();
        let ours = Cholesky::from_roots(&a, &b).unwrap();
        assert_agrees::<T>(to_peer(ours.l()), sum.cholesky().unwrap().l());
        let none = Matrix::<T, 3, 0, L>::zeros();
        assert_eq!(Cholesky::from_roots(&none, &b), Err(Error::NotPositiveDefinite));
    });
    let (zeros, huge) =
        (Matrix::<T, 3, 2, L>::zeros(), Matrix3::identity() * (T::largest() * T::lit(0.75)));
    let found = Cholesky::from_roots(&huge, &zeros).unwrap().l();
    assert_within!(found.map(|x| x / huge[(0, 0)]), Matrix3::<T, L>::identity(), 2.0 * eps::<T>());
    assert_eq!(Cholesky::from_roots(&huge, &huge), Err(Error::Overflow));
    assert_eq!(Cholesky::from_roots(&Matrix3::zeros(), &zeros), Err(Error::NotPositiveDefinite));
}

for_every_scalar_in_one_layout!(
    a_factor_is_taken_as_it_is_but_for_its_signs,
    two_roots_give_the_factor_of_the_sum_of_their_squares,
    the_factor_of_a_square_is_its_root,
    a_column_has_the_same_bits_however_many_come_with_it,
    a_negative_or_zero_eigenvalue_is_refused,
    cholesky_gives_the_terms_of_a_gaussian,
    an_update_factors_the_sum_and_a_downdate_the_difference,
    scaling_by_powers_of_two_does_not_change_the_answer,
    the_factor_has_the_same_bits_in_both_layouts,
);

/// The inverse of this matrix is tridiagonal, with a closed form. Its quick bound on `ρ` is far too high,
/// and it is large enough to be factored in blocks.
#[test]
fn a_long_chain_of_strong_correlations_is_accepted_and_inverted() {
    const N: usize = 22;
    let r = 0.999_f64;
    let a = Matrix::<f64, N, N, RowMajor>::from_fn(|i, j| r.powi(i.abs_diff(j) as i32));
    let inverse = Matrix::<f64, N, N, RowMajor>::from_fn(|i, j| match i.abs_diff(j) {
        0 if i == 0 || i == N - 1 => 1.0,
        0 => 1.0 + r * r,
        1 => -r,
        _ => 0.0,
    });
    // The condition number is below `2·N/(1 - r)`.
    let bound = 2.0 * N as f64 / (1.0 - r) * f64::EPSILON;
    let cholesky = a.cholesky().unwrap();
    assert_within!(cholesky.inverse().unwrap() * (1.0 - r * r), inverse, bound);
    assert_within!(cholesky.solve(a.column(3)).unwrap(), Vector::<f64, N>::unit(3), bound);
    assert_eq!(cholesky.l(), cholesky.l().lower_triangle());
}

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
    // The second pivot is `gap·eps`, so `n·ρ·eps` is `8/gap`: these are the ends of the grey band.
    for scale in [1.0 / 1024.0, 1.0, 2.0, 4096.0] {
        for (gap, accepted) in [(4.0, false), (32.0, true)] {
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

#[test]
fn an_update_keeps_what_the_sum_would_round_away() {
    let cholesky = Matrix2::<f32, RowMajor>::identity().cholesky().unwrap();
    let updated = cholesky.update(Vector::splat(1e5)).unwrap();
    // The eigenvalues are 1 + 2e10, and 1 across the diagonal.
    assert!((updated.ln_determinant() - 2e10_f32.ln()).abs() < 1e-5);
    assert!((updated.mahalanobis_squared(vector([1.0, -1.0])).unwrap() - 2.0).abs() < 1e-5);
}

#[test]
fn a_downdate_trusts_a_factor_whose_matrix_would_be_singular() {
    let updated =
        Matrix2::<f32, RowMajor>::identity().cholesky().unwrap().update(Vector::splat(2e3));
    let downdated = updated.unwrap().downdate(vector([0.5, -0.5])).unwrap();
    // Across the diagonal the eigenvalue has gone from 1 to 1/2.
    assert!((downdated.mahalanobis_squared(vector([1.0, -1.0])).unwrap() - 4.0).abs() < 1e-3);
}

#[test]
fn a_vector_that_is_not_finite_is_refused() {
    let cholesky = Matrix3::<f32, RowMajor>::identity().cholesky().unwrap();
    let bad = vector([0.0, f64::NAN, 0.0]);
    assert_eq!([cholesky.update(bad), cholesky.downdate(bad)], [Err(Error::NotFinite); 2]);
    assert_eq!(cholesky.mahalanobis_squared(bad), Err(Error::NotFinite));
}

#[test]
fn roots_keep_what_their_squares_would_round_away() {
    for small in [1e-4, 1e-30] {
        let (a, b): (Matrix2<f32, RowMajor>, _) =
            (matrix([[1.0, 0.0], [1.0, 0.0]]), matrix([[0.0], [small]]));
        let l = matrix([[1.0, 0.0], [1.0, small]]);
        assert_eq!(Cholesky::from_roots(&a, &b), Cholesky::from_factor(&l));
        assert_eq!(Cholesky::from_factor(&l).unwrap().l(), l);
        assert_eq!(Cholesky::from_roots(&a, &(b * f32::NAN)), Err(Error::NotFinite));
        assert_eq!(Cholesky::from_factor(&(l * f32::NAN)), Err(Error::NotFinite));
    }
}
