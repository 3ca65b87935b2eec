//! Half floats and dual numbers decompose too.

use autodiff::F1;
use half::f16;
use laymat::{AnyFloat, Cholesky, Matrix, Matrix3, Real, RowMajor, Vector};

use crate::support::{assert_within, float, matrix, vector};

type Half = AnyFloat<f16>;
type Dual = AnyFloat<F1>;

/// Every result for a symmetric positive definite matrix, with the signs of vectors dropped.
fn results<T: Real>(a: Matrix3<T, RowMajor>, unit: T) -> Vec<T> {
    let b = vector::<T, 3>([1.0, -2.0, 0.5]) * unit;
    let (qr, svd, eigen) = (a.qr().unwrap(), a.svd().unwrap(), a.symmetric_eigen().unwrap());
    let cholesky = a.cholesky().unwrap();
    let signless = |m: Matrix3<T, RowMajor>| {
        let sign = |j| {
            if m.column(j).dot(vector([1.0, 1.1, 1.3])) < T::zero() { -T::one() } else { T::one() }
        };
        m * Matrix::from_diagonal(Vector::from_fn(sign))
    };
    let matrices = [
        qr.q(),
        qr.r() / unit,
        a.lu().unwrap().u() / unit,
        cholesky.l() / unit.sqrt(),
        signless(svd.u),
        signless(svd.v),
        signless(eigen.vectors),
        a.pseudo_inverse().unwrap() * unit,
        (a * matrix([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]))
            .nearest_rotation()
            .unwrap(),
    ];
    let vectors = [
        a.solve(b).unwrap(),
        cholesky.solve(b).unwrap(),
        a.least_squares(b).unwrap(),
        svd.singular_values / unit,
        eigen.values / unit,
    ];
    let entries = matrices.iter().flat_map(Matrix::as_slice);
    entries.chain(vectors.iter().flat_map(Vector::as_slice)).copied().collect()
}

const FULL: [[f64; 3]; 3] = [[4.0, 1.0, -0.5], [1.0, 2.5, 0.25], [-0.5, 0.25, 1.0]];

#[test]
fn half_floats_agree_with_doubles_across_their_range() {
    let truth = results::<f64>(matrix(FULL), 1.0);
    for unit in [1.0 / 4096.0, 1.0 / 16.0, 1.0, 64.0, 4096.0].map(Half::lit) {
        // Six eps, of values up to four.
        assert_within!(results(matrix(FULL) * unit, unit), truth, 24.0 / 1024.0);
    }
}

#[test]
fn dual_numbers_carry_derivatives_even_where_there_is_nothing_to_rotate() {
    let direction: Matrix3<f64, RowMajor> =
        matrix([[0.3, 1.0, -2.0], [1.0, 0.5, 0.7], [-2.0, 0.7, 1.0]]);
    for at in [matrix(FULL), Matrix::from_diagonal(vector([2.0, 4.0, 1.0]))] {
        let dual = Matrix::from_fn(|i, j| AnyFloat(F1::new(at[(i, j)], direction[(i, j)])));
        let found: Vec<f64> = results(dual, Dual::lit(1.0)).iter().map(|x| x.0.dx).collect();
        let [ahead, behind] = [1e-6, -1e-6].map(|step| results(at + direction * step, 1.0));
        let slopes: Vec<f64> = ahead.iter().zip(behind).map(|(a, b)| (a - b) / 2e-6).collect();
        assert_within!(found, slopes, 1e-7);
    }
}

/// What elimination gives for a matrix, and Cholesky for its square.
fn eliminated<T: Real, const N: usize>(a: Matrix<T, N, N, RowMajor>) -> Vec<T> {
    let (lu, cholesky) = (a.lu().unwrap(), (a * a.transpose()).cholesky().unwrap());
    let (b, zero) = (Vector::unit(0), a.column(0) - a.column(0).map(|x| T::lit(float(x).round())));
    let changed = [cholesky.update(zero), cholesky.downdate(zero), Cholesky::from_roots(&a, &a)]
        .map(|new| new.unwrap().l());
    let inverses = [a.inverse(), lu.inverse(), cholesky.inverse()].map(Result::unwrap);
    let solutions =
        [a.solve(b), a.solve(zero), lu.solve(b), cholesky.solve(b), cholesky.solve(zero)];
    let mut all = vec![a.determinant(), lu.determinant(), cholesky.ln_determinant()];
    all.extend(inverses.iter().chain(&changed).chain([&cholesky.l()]).flat_map(Matrix::as_slice));
    all.extend(solutions.into_iter().flat_map(|x| x.unwrap().to_array()));
    all
}

/// Asserts that dual numbers give the slope that central differences do, in a dense direction.
fn assert_derivatives<const N: usize>(
    at: Matrix<f64, N, N, RowMajor>,
    of_duals: fn(Matrix<Dual, N, N, RowMajor>) -> Vec<Dual>,
    of_floats: fn(Matrix<f64, N, N, RowMajor>) -> Vec<f64>,
) {
    let direction =
        Matrix::<f64, N, N, RowMajor>::from_fn(|i, j| libm::sin((1 + 7 * i + j * j) as f64));
    let dual = Matrix::from_fn(|i, j| AnyFloat(F1::new(at[(i, j)], direction[(i, j)])));
    let found: Vec<f64> = of_duals(dual).iter().map(|x| x.0.dx).collect();
    let [ahead, behind] = [1e-6, -1e-6].map(|step| of_floats(at + direction * step));
    let slopes: Vec<f64> = ahead.iter().zip(behind).map(|(a, b)| (a - b) / 2e-6).collect();
    assert_within!(found, slopes, 1e-7);
}

#[test]
fn dual_numbers_carry_derivatives_at_the_identity_and_at_exact_zeros() {
    fn law<const N: usize>() {
        let cycle = Matrix::from_fn(|i, j| if j == (i + 1) % N { 1.0 + i as f64 } else { 0.0 });
        for at in [Matrix::identity(), cycle] {
            assert_derivatives::<N>(at, eliminated, eliminated);
        }
    }
    law::<3>();
    law::<5>();
}

#[test]
fn a_determinant_of_zero_has_its_derivative() {
    fn law<const N: usize>() {
        let shift = Matrix::from_fn(|i, j| f64::from(j == i + 1));
        let dependent = Matrix::identity() - Matrix::splat(1.0 / N as f64);
        for at in [shift, dependent, Matrix::zeros()] {
            assert_derivatives::<N>(at, |a| vec![a.determinant()], |a| vec![a.determinant()]);
        }
    }
    law::<3>();
    law::<5>();
}
