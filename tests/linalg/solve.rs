//! `solve` and `lu` accept what `inverse` accepts, however it is scaled, and are then right.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix3, Matrix4, Real, RowMajor, Vector};
use num_traits::Signed;

use crate::support::exact::{Exact, error, exact, invert, nearest, rows};
use crate::support::{
    assert_within, check, eps, for_every_scalar_in_one_layout, is_fixed, matrix, vector,
};

/// The exact solution, and `|A⁻¹||A||x|`: how far a relative change in the entries can move it.
pub fn exact_solution(a: Vec<Vec<Exact>>, b: &[Exact]) -> Option<(Vec<Exact>, Vec<Exact>)> {
    let times = |m: &[Vec<Exact>], v: &[Exact], f: fn(Exact) -> Exact| -> Vec<Exact> {
        m.iter().map(|row| row.iter().zip(v).map(|(x, y)| f(x * y)).sum()).collect()
    };
    let inverse = invert(a.clone()).1?;
    let x = times(&inverse, b, |term| term);
    let reach = times(&inverse, &times(&a, &x, |term| term.abs()), |term| term.abs());
    Some((x, reach))
}

/// Each component is within `8·eps·|A⁻¹||A||x|` of exact, or of the least subnormal.
fn assert_solves<T: Real, const N: usize>(a: Matrix<T, N, N, RowMajor>, b: Vector<T, N>) {
    let (truth, reach) = exact_solution(rows(&a), &b.to_array().map(exact)).unwrap();
    for x in [a.solve(b), a.lu().and_then(|lu| lu.solve(b))] {
        let x = x.unwrap_or_else(|error| panic!("{error}: {a:?} {b:?}"));
        for k in 0..N {
            let bound = 8.0 * eps::<T>() * nearest(&reach[k]) + 2e-45;
            assert!(error(x[k], &truth[k]) <= bound, "{a:?} {b:?} gave {x:?}");
        }
    }
}

/// The product with the inverse leaves a residual that grows with the condition number. A solution
/// passes a test at `2·eps`, whose own rounding can hide as much again.
fn assert_small_residual<T: Real, const N: usize>() {
    check(100, |source| {
        let a: Matrix<T, N, N, RowMajor> = source.conditioned(0.01, 1.0);
        let b = a * source.vector(1.0);
        let x = a.solve(b).unwrap().to_array().map(exact);
        for (row, b) in rows(&a).iter().zip(b.to_array().map(exact)) {
            let terms = || row.iter().zip(&x).map(|(a, x)| a * x).chain([-&b]);
            let (residual, size): (Exact, Exact) = (terms().sum(), terms().map(|t| t.abs()).sum());
            assert!(nearest(&residual).abs() <= 4.0 * eps::<T>() * nearest(&size), "{a:?} {b}");
        }
    });
}

#[test]
fn a_small_system_is_solved_to_the_rounding_of_each_equation() {
    assert_small_residual::<f32, 3>();
    assert_small_residual::<f64, 4>();
}

#[test]
fn very_large_and_very_small_matrices_are_solved() {
    let b = vector([1.0, -2.0, 3.0, 0.7]);
    for scale in [1e10, 1e-10, 1e37, 1e-37] {
        assert_solves::<f32, 4>(Matrix4::identity() * scale, b);
    }
    assert_solves::<f64, 3>(Matrix3::identity() * 1e120, vector([1.0, 2.0, 3.0]));
    for spread in [1e20, 1e37] {
        let a = Matrix3::from_diagonal(vector([spread, 1.0, 1.0 / spread]));
        assert_solves::<f32, 3>(a, vector([1.0, 2.0, 3.0]));
        assert_solves::<f32, 3>(a, a.diagonal());
    }
}

#[test]
fn a_system_is_solved_where_the_inverse_would_overflow() {
    let a: Matrix2<f32, RowMajor> = matrix([[3e-42, 1e-42], [1e-42, -2e-42]]);
    assert_eq!(a.inverse(), Err(Error::Overflow));
    assert_solves(a, vector([5e-42, 7e-43]));
}

#[test]
fn a_right_hand_side_at_either_end_of_the_range_is_solved() {
    let a: Matrix2<f32, RowMajor> = matrix([[3.0, 7.0], [-3.0, 9.0]]);
    assert_solves(a, vector([3e38, 3e38]));
    assert_solves(a * 1e-12, vector([3e-44, 7e-44]));
    assert_solves(a, vector([3e38, 1e-44]));
    assert_solves(a, Vector::zeros());
}

#[test]
fn a_rigid_transform_with_a_huge_translation_is_solved() {
    check(20, |source| {
        let mut a = Matrix4::<f32, RowMajor>::from_translation(source.vector(1e7));
        a.set_block(0, 0, &source.orthogonal::<3, RowMajor>().map(|x| x as f32));
        assert_solves(a, source.vector(1e7));
        assert_solves(a.transpose(), source.vector(1.0));
    });
}

#[test]
fn a_large_row_does_not_mislead_the_pivoting() {
    for large in [2e3, 1e5, 1e10, 1e30] {
        let a = [[1.1, large], [1.0, 1.3]];
        assert_solves::<f32, 2>(matrix(a), vector([large, 2.0]));
        assert_solves::<f64, 2>(matrix(a), vector([large, 2.0]));
    }
}

#[test]
fn scaling_rows_and_columns_costs_no_digits() {
    check(60, |source| {
        let mut scales = || Vector::<f32, 5>::from_fn(|_| source.magnitude(1e-15, 1e15) as f32);
        let (left, right) = (scales(), scales());
        // Dense, or sparse around a diagonal that keeps it invertible; the rows in any order.
        let (density, turn) = (source.pick(&[0.3, 1.0]), source.below(5));
        let core = Matrix::<f32, 5, 5, RowMajor>::from_fn(|i, j| match (i + turn) % 5 == j {
            true => 4.5,
            false if source.between(0.0, 1.0) < density => source.scalar(1.0),
            false => 0.0,
        });
        let a = Matrix::from_fn(|i, j| left[i] * core[(i, j)] * right[j]);
        assert_solves(a, left.component_mul(source.vector(1.0)));
    });
}

#[test]
fn growth_in_elimination_is_repaired() {
    // Partial pivoting doubles the last column of this matrix at each step.
    let a = Matrix::<f32, 12, 12, RowMajor>::from_fn(|i, j| match j {
        _ if j == 11 => 1.0 + 0.01 * i as f32,
        _ if j < i => -1.0,
        _ => f32::from(i == j),
    });
    assert_solves(a, Vector::from_fn(|i| 0.3 + i as f32));
}

fn assert_singular<T: Real, const N: usize, L: Layout>(a: Matrix<T, N, N, L>) {
    assert_eq!(a.lu().err(), Some(Error::Singular), "{a:?}");
    assert_eq!(a.solve(Vector::splat(T::one())), Err(Error::Singular), "{a:?}");
}

fn what_is_singular_is_refused<T: Real, L: Layout>() {
    assert_singular::<T, 2, L>(Matrix::zeros());
    assert_singular::<T, 3, L>(matrix([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]));
    assert_singular::<T, 3, L>(matrix([[0.0, 2.0, 3.0], [0.0, 5.0, 6.0], [0.0, 8.0, 1.0]]));
    if is_fixed::<T>() {
        return;
    }
    assert_singular::<T, 2, L>(matrix([[0.1, 0.3], [0.3, 0.9]]));
    assert_singular::<T, 3, L>(matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]));
    check(100, |source| {
        let thin: Matrix<f64, 4, 3, L> = source.matrix(1.0);
        let scales = Matrix::from_diagonal(Vector::from_fn(|_| source.magnitude(0.01, 100.0)));
        let a = (scales * thin * source.matrix::<f64, 3, 4, L>(1.0)).map(T::lit);
        if a.inverse() == Err(Error::Singular) {
            assert_singular(a);
        }
    });
}

fn solving_a_matrix_solves_each_column<T: Real, L: Layout>() {
    check(10, |source| {
        let mut a: Matrix3<T, L> = source.conditioned(1.0, 4.0);
        a.set_row(0, a.row(0) * T::lit(source.pick(&[1.0, 4000.0])));
        let (lu, b) = (a.lu().unwrap(), source.matrix::<T, 3, 2, L>(1.0));
        let x = lu.solve_matrix(&b).unwrap();
        for k in 0..2 {
            assert_eq!(Ok(x.column(k)), lu.solve(b.column(k)));
            assert_eq!(Ok(x.column(k)), a.solve(b.column(k)));
            let (truth, _) = exact_solution(rows(&a), &b.column(k).to_array().map(exact)).unwrap();
            assert_within!(
                x.column(k),
                truth.iter().map(nearest).collect::<Vec<_>>(),
                16.0 * eps::<T>()
            );
        }
    });
}

for_every_scalar_in_one_layout!(what_is_singular_is_refused, solving_a_matrix_solves_each_column,);
