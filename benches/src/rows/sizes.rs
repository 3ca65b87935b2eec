//! Products, solves and decompositions in `f64`, at the sizes that filters use and beyond.
//!
//! faer is built without rayon, so it runs on one thread.

use faer::linalg::solvers::{self, DenseSolveCore, Solve};
use faer::{Col, Mat, Side};
use laymat::{ColumnMajor, Complex, LeastSquares, Matrix, Vector};
use nalgebra::{Const, DVector, Dyn, OMatrix, SMatrix, SVector, U6};

use crate::Spec;
use crate::answer::{Answer, UpToSigns, answers, ascending};
use crate::input::{Random, Source, exactly, some};
use crate::row::{name, rows};

/// The rows of one size. faer is made for large matrices, so it competes only where it is named.
macro_rules! of_size {
    ($n:literal $(, $faer:literal)?) => {{
        /// These convert to one layout before their long work, so one layout stands for both.
        type Ours = Matrix<f64, $n, $n, ColumnMajor>;
        type Theirs = SMatrix<f64, $n, $n>;
        /// Enough that a branch predictor cannot learn the pivots or the iterations.
        const VARIED: usize = 4096 / $n;

        rows! { within 1e-8;
            (name!($n, "product")) some(|r| [r.matrix::<$n, $n>(), r.matrix()]) => {
                ours<L> |[ref a, ref b]: [Matrix<f64, $n, $n, L>; 2]| a * b;
                "nalgebra" |[ref a, ref b]: [Theirs; 2]| a * b;
                $($faer |[ref a, ref b]: [Mat<f64>; 2]| a * b;)?
            }
            (name!($n, "times a vector")) some(|r| (r.matrix::<$n, $n>(), r.vector::<$n>())) => {
                ours<L> |(ref m, ref v): (Matrix<f64, $n, $n, L>, Vector<f64, $n>)| m * v;
                "nalgebra" |(ref m, ref v): (Theirs, SVector<f64, $n>)| m * v;
                $($faer |(ref m, ref v): (Mat<f64>, Col<f64>)| m * v;)?
            }
            (name!($n, "solve")) some(|r| (r.invertible::<$n>(), r.vector::<$n>())) => {
                ours<L> |(ref m, b): (Matrix<f64, $n, $n, L>, Vector<f64, $n>)| m.solve(b).unwrap();
                "nalgebra" |(m, ref b): (Theirs, SVector<f64, $n>)| m.lu().solve(b).unwrap();
                "la-stack" |(m, b): (la_stack::Matrix<$n>, la_stack::Vector<$n>)| m.lu(0.0).unwrap().solve_vec(b).unwrap().into_array();
                $($faer |(ref m, ref b): (Mat<f64>, Col<f64>)| m.partial_piv_lu().solve(b);)?
            }
            (name!($n, "LU, then solve")) some(|r| (r.invertible::<$n>(), r.vector::<$n>())) => {
                ours |(ref m, b): (Ours, Vector<f64, $n>)| m.lu().unwrap().solve(b).unwrap();
                "nalgebra" |(m, ref b): (Theirs, SVector<f64, $n>)| m.lu().solve(b).unwrap();
                "la-stack" |(m, b): (la_stack::Matrix<$n>, la_stack::Vector<$n>)| m.lu(0.0).unwrap().solve_vec(b).unwrap().into_array();
                $($faer |(ref m, ref b): (Mat<f64>, Col<f64>)| m.partial_piv_lu().solve(b);)?
            }
            (name!($n, "inverse")) some(|r| r.invertible::<$n>()) => {
                ours<L> |(ref m): Matrix<f64, $n, $n, L>| m.inverse().unwrap();
                "nalgebra" |m: Theirs| m.try_inverse().unwrap();
                $($faer |(ref m): Mat<f64>| m.partial_piv_lu().inverse();)?
            }
            (name!($n, "determinant")) some(|r| r.invertible::<$n>()) => {
                ours |(ref m): Ours| m.determinant();
                "nalgebra" |(ref m): Theirs| m.determinant();
                "la-stack" |m: la_stack::Matrix<$n>| m.det(0.0).unwrap();
                $($faer |(ref m): Mat<f64>| m.determinant();)?
            }
            (name!($n, "Cholesky")) some(|r| r.positive_definite::<$n>()) => {
                ours<L> |(ref m): Matrix<f64, $n, $n, L>| m.cholesky().unwrap();
                "nalgebra" |m: Theirs| m.cholesky().unwrap();
                $($faer |(ref m): Mat<f64>| m.llt(Side::Lower).unwrap();)?
            }
            (name!($n, "QR")) some(|r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.qr().map(|qr| UpToSigns((qr.q(), qr.r()))).unwrap();
                "nalgebra" |m: Theirs| UpToSigns(m.qr().unpack());
                $($faer |(ref m): Mat<f64>| { let qr = m.qr(); UpToSigns((qr.compute_Q(), qr.R().to_owned())) };)?
            }
            (name!($n, "symmetric eigen")) exactly(VARIED, |r| r.matrix::<$n, $n>().symmetric_part()) => {
                ours |(ref m): Ours| m.symmetric_eigen().unwrap();
                "nalgebra" |m: Theirs| m.symmetric_eigen();
                $($faer |(ref m): Mat<f64>| m.self_adjoint_eigen(Side::Lower).unwrap();)?
            }
            (name!($n, "SVD")) exactly(VARIED, |r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.svd().unwrap();
                "nalgebra" |m: Theirs| { let svd = m.svd(true, true); Beside(svd.singular_values, svd) };
                $($faer |(ref m): Mat<f64>| m.svd().unwrap();)?
            }
            (name!($n, "polar")) exactly(VARIED, |r| r.invertible::<$n>()) => {
                ours |(ref m): Ours| m.polar().map(|(turn, stretch)| Beside(turn, stretch)).unwrap();
                "nalgebra" |m: Theirs| { let (stretch, turn) = m.polar(); Beside(turn, stretch) };
            }
            (name!($n, "eigenvalues")) exactly(VARIED, |r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| Spectrum(m.eigenvalues().unwrap());
                "nalgebra" |(ref m): Theirs| Spectrum(m.complex_eigenvalues().data.0[0]);
                $($faer |(ref m): Mat<f64>| Spectrum(m.eigenvalues().unwrap());)?
            }
            (name!($n, "Schur")) exactly(VARIED, |r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.schur().unwrap();
                "nalgebra" |m: Theirs| SchurFactors(m.schur().unpack());
            }
            (name!($n, "ldlt")) exactly(VARIED, |r| r.positive_definite::<$n>()) => {
                ours |(ref m): Ours| m.ldlt().unwrap();
                "nalgebra" |m: Theirs| m.udu().unwrap();
                "nalgebra, pivoted" |m: Theirs| m.lblt();
                $($faer |(ref m): Mat<f64>| m.ldlt(Side::Lower).unwrap();)?
            }
        }
    }};
}

/// The calls that are built on those above. To spare the compiler, they come in two sizes only.
macro_rules! built_on_them {
    ($n:literal) => {{
        type Ours = Matrix<f64, $n, $n, ColumnMajor>;
        type Theirs = SMatrix<f64, $n, $n>;
        type OurVector = Vector<f64, $n>;
        type TheirVector = SVector<f64, $n>;
        type OurCholesky = laymat::Cholesky<f64, $n, ColumnMajor>;
        type TheirCholesky = nalgebra::Cholesky<f64, Const<$n>>;
        type OurLu = laymat::Lu<f64, $n, ColumnMajor>;
        type TheirLu = nalgebra::LU<f64, Const<$n>, Const<$n>>;
        type OurQr = laymat::Qr<f64, $n, $n, ColumnMajor>;
        type TheirQr = nalgebra::QR<f64, Const<$n>, Const<$n>>;
        const VARIED: usize = 4096 / $n;

        /// A matrix that stays positive definite when `v·vᵀ` is taken from it, and that `v`.
        fn covariance(random: &mut Random) -> (Ours, OurVector) {
            let v = random.vector();
            (random.positive_definite() + Ours::from_outer(v, v), v)
        }

        /// Both its triangles are well conditioned.
        fn heavy_diagonal(random: &mut Random) -> (Ours, OurVector) {
            (random.matrix() + Ours::identity() * 4.0, random.vector())
        }

        rows! { within 1e-8;
            (name!($n, "exp")) some(|r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.exp().unwrap();
                "nalgebra" |(ref m): Theirs| m.exp();
            }
            (name!($n, "singular values")) exactly(VARIED, |r| r.matrix::<$n, $n>()) => {
                ours |(ref m): Ours| m.singular_values().unwrap();
                "nalgebra" |(ref m): Theirs| m.singular_values();
            }
            (name!($n, "rank_with")) exactly(VARIED, |r| r.invertible::<$n>()) => {
                ours |(ref m): Ours| m.rank_with(1e-9).unwrap();
                "nalgebra" |(ref m): Theirs| m.rank(1e-9);
            }
            (name!($n, "pseudo_inverse_with")) exactly(VARIED, |r| r.invertible::<$n>()) => {
                ours |(ref m): Ours| m.pseudo_inverse_with(1e-9).unwrap();
                "nalgebra" |m: Theirs| m.pseudo_inverse(1e-9).unwrap();
            }
            (name!($n, "solve_matrix")) some(|r| [r.invertible::<$n>(), r.matrix()]) => {
                ours |[ref a, ref b]: [Ours; 2]| a.solve_matrix(b).unwrap();
                "nalgebra" |[a, ref b]: [Theirs; 2]| a.lu().solve(b).unwrap();
            }
            (name!($n, "solve_lower_triangular")) some(heavy_diagonal) => {
                ours |(ref m, b): (Ours, OurVector)| m.solve_lower_triangular(b).unwrap();
                "nalgebra" |(ref m, ref b): (Theirs, TheirVector)| m.solve_lower_triangular(b).unwrap();
            }
            (name!($n, "solve_upper_triangular")) some(heavy_diagonal) => {
                ours |(ref m, b): (Ours, OurVector)| m.solve_upper_triangular(b).unwrap();
                "nalgebra" |(ref m, ref b): (Theirs, TheirVector)| m.solve_upper_triangular(b).unwrap();
            }
            (name!($n, "Lu::determinant")) some(|r| r.invertible::<$n>()) => {
                ours |(ref lu): OurLu| lu.determinant();
                "nalgebra" |(ref lu): TheirLu| lu.determinant();
            }
            (name!($n, "Lu::inverse")) some(|r| r.invertible::<$n>()) => {
                ours |(ref lu): OurLu| lu.inverse().unwrap();
                "nalgebra" |(ref lu): TheirLu| lu.try_inverse().unwrap();
            }
            (name!($n, "Qr::solve")) some(|r| (r.invertible::<$n>(), r.vector::<$n>())) => {
                ours |(ref qr, b): (OurQr, OurVector)| qr.solve(b).unwrap();
                "nalgebra" |(ref qr, ref b): (TheirQr, TheirVector)| qr.solve(b).unwrap();
            }
            (name!($n, "Qr::inverse")) some(|r| r.invertible::<$n>()) => {
                ours |(ref qr): OurQr| qr.inverse().unwrap();
                "nalgebra" |(ref qr): TheirQr| qr.try_inverse().unwrap();
            }
            (name!($n, "Cholesky::inverse")) some(|r| covariance(r).0) => {
                ours |(ref c): OurCholesky| c.inverse().unwrap();
                "nalgebra" |(ref c): TheirCholesky| c.inverse();
            }
            (name!($n, "Cholesky::ln_determinant")) some(|r| covariance(r).0) => {
                ours |(ref c): OurCholesky| c.ln_determinant();
                "nalgebra" |(ref c): TheirCholesky| c.ln_determinant();
            }
            (name!($n, "Cholesky::mahalanobis_squared")) some(covariance) => {
                ours |(ref c, v): (OurCholesky, OurVector)| c.mahalanobis_squared(v).unwrap();
                "nalgebra" |(ref c, ref v): (TheirCholesky, TheirVector)|
                    c.l_dirty().solve_lower_triangular(v).unwrap().norm_squared();
            }
            (name!($n, "Cholesky::update")) some(covariance) => {
                ours |(ref c, v): (OurCholesky, OurVector)| c.update(v).unwrap();
                "nalgebra" |(mut c, ref v): (TheirCholesky, TheirVector)| { c.rank_one_update(v, 1.0); c };
            }
            (name!($n, "Cholesky::downdate")) some(covariance) => {
                ours |(ref c, v): (OurCholesky, OurVector)| c.downdate(v).unwrap();
                "nalgebra" |(mut c, ref v): (TheirCholesky, TheirVector)| { c.rank_one_update(v, -1.0); c };
            }
        }
    }};
}

/// The calls that nalgebra lacks, beside what a user would do in their place.
fn without_a_twin() -> Vec<Spec> {
    /// nalgebra's way to fit rows whose number is known only at run time.
    fn fit_by_qr(rows: &[(SVector<f64, 6>, f64)]) -> SVector<f64, 6> {
        let qr = OMatrix::<f64, Dyn, U6>::from_fn(rows.len(), |i, j| rows[i].0[j]).qr();
        let mut values = DVector::from_fn(rows.len(), |i, _| rows[i].1);
        qr.q_tr_mul(&mut values);
        qr.r().fixed_rows::<6>(0).solve_upper_triangular(&values.fixed_rows::<6>(0)).unwrap()
    }

    rows! { within 1e-8;
        "LeastSquares of 1000x6, f64" exactly(4, |r| Vec::from_iter((0..1000).map(|_| (r.vector::<6>(), r.number())))) => {
            ours |(ref rows): Vec<(Vector<f64, 6>, f64)>| LeastSquares::from_iter(rows.iter().copied()).solve().unwrap();
            "nalgebra" |(ref rows): Vec<(SVector<f64, 6>, f64)>| fit_by_qr(rows);
        }
        "3x3 RQ, f64" some(|r| r.matrix::<3, 3>()) => {
            ours |(ref m): Source<3, 3>| UpToSigns(m.rq().unwrap());
            "nalgebra" |(ref m): SMatrix<f64, 3, 3>| {
                let mirrored = |m: &SMatrix<f64, 3, 3>| SMatrix::<f64, 3, 3>::from_fn(|i, j| m[(2 - j, 2 - i)]);
                let (q, r) = mirrored(m).qr().unpack();
                UpToSigns((mirrored(&r), mirrored(&q)))
            };
        }
        "15x15 eigenvectors, f64" exactly(256, |r| r.matrix::<15, 15>()) => {
            ours |(ref m): Source<15, 15>| m.eigen().unwrap();
            "faer" |(ref m): Mat<f64>| m.eigen().unwrap();
        }
    }
}

pub fn rows() -> Vec<Spec> {
    let sizes = [
        of_size!(3),
        of_size!(6),
        of_size!(9),
        of_size!(12),
        of_size!(15, "faer"),
        of_size!(18, "faer"),
        of_size!(32, "faer"),
        built_on_them!(6),
        built_on_them!(15),
        without_a_twin(),
    ];
    sizes.into_iter().flatten().collect()
}

/// The part of a result that is compared, beside the rest, which must be computed all the same.
struct Beside<A, B>(A, #[allow(dead_code)] B);

/// nalgebra's `Q` and `T`.
struct SchurFactors<const N: usize>((SMatrix<f64, N, N>, SMatrix<f64, N, N>));

/// Eigenvalues in any order.
struct Spectrum<A>(A);

/// The real parts and then the imaginary parts, each ascending.
fn parts(values: &[Complex<f64>]) -> Vec<f64> {
    let (real, imaginary) = values.iter().map(|value| (value.re, value.im)).unzip();
    [ascending(real), ascending(imaginary)].concat()
}

answers! {
    [A: AsRef<[Complex<f64>]>] Spectrum<A> => |x| parts(x.0.as_ref());
    [const N: usize] laymat::Eigen<f64, N> => |e| parts(&e.values());
    [] solvers::Eigen<f64> => |e| parts(&Vec::from_iter(e.S().column_vector().iter().copied()));

    // These factors are not unique, so their product stands for them.
    [const N: usize] laymat::Schur<f64, N, ColumnMajor> => |s| (s.q() * s.t() * s.q().transpose()).numbers();
    [const N: usize] SchurFactors<N> => |s| { let (q, t) = s.0; (q * t * q.transpose()).numbers() };
    [const N: usize] laymat::Ldlt<f64, N, ColumnMajor> => |f| (f.root() * f.root().transpose()).numbers();
    [const N: usize] nalgebra::UDU<f64, Const<N>> => |f| (f.u * f.d_matrix() * f.u.transpose()).numbers();
    [const N: usize] nalgebra::LBLT<f64, Const<N>> => |f| (f.l_permuted() * f.d() * f.l_permuted().transpose()).numbers();
    [] solvers::Ldlt<f64> => |f| f.reconstruct().numbers();

    [A: Answer, B] Beside<A, B> => |x| x.0.numbers();
    [] Col<f64> => |v| v.iter().copied().collect();
    [] Mat<f64> => |m| m.row_iter().flat_map(|row| row.iter().copied()).collect();
    [] solvers::Llt<f64> => |llt| llt.L().to_owned().numbers();
    [] solvers::Svd<f64> => |svd| svd.S().column_vector().to_owned().numbers();
    [] solvers::SelfAdjointEigen<f64> => |e| ascending(e.S().column_vector().to_owned().numbers());
}
