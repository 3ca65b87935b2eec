//! Products, solves and decompositions in `f64`, at the sizes that filters use and beyond.

use faer::linalg::solvers::{self, DenseSolveCore, Solve};
use faer::{Col, Mat, Side};
use laymat::{ColumnMajor, Matrix, Vector};
use nalgebra::{SMatrix, SVector};

use crate::Spec;
use crate::answer::{Answer, answers, ascending};
use crate::input::{exactly, some};
use crate::row::rows;

/// The rows of one size.
macro_rules! of_size {
    ($n:literal) => {{
        /// These convert to one layout before their long work, so one layout stands for both.
        type Ours = Matrix<f64, $n, $n, ColumnMajor>;
        type Theirs = SMatrix<f64, $n, $n>;
        /// Enough that a branch predictor cannot learn the pivots or the iterations.
        const VARIED: usize = 4096 / $n;

        rows! { within 1e-8;
            (name!($n, "product")) [target($n, "product")] some(|r| [r.matrix::<$n, $n>(), r.matrix()]) => {
                ours<L> |[ref a, ref b]: [Matrix<f64, $n, $n, L>; 2]| a * b;
                "nalgebra" |[ref a, ref b]: [Theirs; 2]| a * b;
                "faer" |[ref a, ref b]: [Mat<f64>; 2]| a * b;
            }
            (name!($n, "times a vector")) [1.3] some(|r| (r.matrix::<$n, $n>(), r.vector::<$n>())) => {
                ours<L> |(ref m, ref v): (Matrix<f64, $n, $n, L>, Vector<f64, $n>)| m * v;
                "nalgebra" |(ref m, ref v): (Theirs, SVector<f64, $n>)| m * v;
                "faer" |(ref m, ref v): (Mat<f64>, Col<f64>)| m * v;
            }
            (name!($n, "solve")) [target($n, "solve")] some(|r| (r.invertible::<$n>(), r.vector::<$n>())) => {
                ours<L> |(ref m, b): (Matrix<f64, $n, $n, L>, Vector<f64, $n>)| m.solve(b).unwrap();
                "nalgebra" |(m, ref b): (Theirs, SVector<f64, $n>)| m.lu().solve(b).unwrap();
                "faer" |(ref m, ref b): (Mat<f64>, Col<f64>)| m.partial_piv_lu().solve(b);
            }
            (name!($n, "LU, then solve")) [target($n, "LU")] some(|r| (r.invertible::<$n>(), r.vector::<$n>())) => {
                ours |(ref m, b): (Ours, Vector<f64, $n>)| m.lu().unwrap().solve(b).unwrap();
                "nalgebra" |(m, ref b): (Theirs, SVector<f64, $n>)| m.lu().solve(b).unwrap();
                "faer" |(ref m, ref b): (Mat<f64>, Col<f64>)| m.partial_piv_lu().solve(b);
            }
            (name!($n, "inverse")) [target($n, "inverse")] some(|r| r.invertible::<$n>()) => {
                ours<L> |(ref m): Matrix<f64, $n, $n, L>| m.inverse().unwrap();
                "nalgebra" |m: Theirs| m.try_inverse().unwrap();
                "faer" |(ref m): Mat<f64>| m.partial_piv_lu().inverse();
            }
            (name!($n, "determinant")) [1.3] some(|r| r.invertible::<$n>()) => {
                ours |(ref m): Ours| m.determinant();
                "nalgebra" |(ref m): Theirs| m.determinant();
                "faer" |(ref m): Mat<f64>| m.determinant();
            }
            (name!($n, "Cholesky")) [target($n, "Cholesky")] some(|r| r.positive_definite::<$n>()) => {
                ours<L> |(ref m): Matrix<f64, $n, $n, L>| m.cholesky().unwrap();
                "nalgebra" |m: Theirs| m.cholesky().unwrap();
                "faer" |(ref m): Mat<f64>| m.llt(Side::Lower).unwrap();
            }
            (name!($n, "QR")) [target($n, "QR")] some(|r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.qr().map(|qr| UpToSigns((qr.q(), qr.r()))).unwrap();
                "nalgebra" |m: Theirs| UpToSigns(m.qr().unpack());
                "faer" |(ref m): Mat<f64>| { let qr = m.qr(); UpToSigns((qr.compute_Q(), qr.R().to_owned())) };
            }
            (name!($n, "symmetric eigen")) [target($n, "symmetric eigen")] exactly(VARIED, |r| r.matrix::<$n, $n>().symmetric_part()) => {
                ours |(ref m): Ours| m.symmetric_eigen().unwrap();
                "nalgebra" |m: Theirs| m.symmetric_eigen();
                "faer" |(ref m): Mat<f64>| m.self_adjoint_eigen(Side::Lower).unwrap();
            }
            (name!($n, "SVD")) [target($n, "SVD")] exactly(VARIED, |r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.svd().unwrap();
                "nalgebra" |m: Theirs| { let svd = m.svd(true, true); Beside(svd.singular_values, svd) };
                "faer" |(ref m): Mat<f64>| m.svd().unwrap();
            }
        }
    }};
}

macro_rules! name {
    ($n:literal, $operation:literal) => {
        concat!($n, "x", $n, " ", $operation, ", f64")
    };
}

/// The rows that have a target of their own; any other is to be within 1.3.
fn target(size: usize, operation: &str) -> f64 {
    match (size, operation) {
        (12, "product") => 0.6,
        (15, "product") => 0.7,
        (6 | 12, "solve" | "Cholesky") => 0.8,
        (15, "solve") | (6, "LU") => 0.9,
        (6, "product" | "QR") | (12, "SVD") | (15, "symmetric eigen") => 1.0,
        (6 | 15, "inverse" | "eigenvalues" | "exp" | "ldlt") => 1.0,
        _ => 1.3,
    }
}

pub fn rows() -> Vec<Spec> {
    let sizes = [
        of_size!(3),
        of_size!(6),
        of_size!(9),
        of_size!(12),
        of_size!(15),
        of_size!(18),
        of_size!(32),
    ];
    sizes.into_iter().flatten().collect()
}

/// A result whose entries are unique only up to their signs.
struct UpToSigns<A>(A);

/// The part of a result that is compared, beside the rest, which must be computed all the same.
struct Beside<A, B>(A, #[allow(dead_code)] B);

answers! {
    [A: Answer] UpToSigns<A> => |x| x.0.numbers().into_iter().map(f64::abs).collect();
    [A: Answer, B] Beside<A, B> => |x| x.0.numbers();
    [] Col<f64> => |v| v.iter().copied().collect();
    [] Mat<f64> => |m| m.row_iter().flat_map(|row| row.iter().copied()).collect();
    [] solvers::Llt<f64> => |llt| llt.L().to_owned().numbers();
    [] solvers::Svd<f64> => |svd| svd.S().column_vector().to_owned().numbers();
    [] solvers::SelfAdjointEigen<f64> => |e| ascending(e.S().column_vector().to_owned().numbers());
}
