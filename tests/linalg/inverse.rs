//! The promises of `inverse`, against exact arithmetic.

use laymat::{Error, Layout, Matrix, Matrix2, Matrix4, Real, RowMajor, Vector};

use crate::support::exact::{self, Exact};
use crate::support::{
    Source, assert_within, cases, check, eps, float, for_every_scalar_and_layout, is_fixed, matrix,
};

type Plain<const N: usize> = Matrix<f64, N, N, RowMajor>;

/// The exact inverse, and the measures that the promises are stated in.
struct Truth {
    inverse: Vec<Exact>,
    /// The largest entry of `|A⁻¹||A||A⁻¹|`.
    w: f64,
    /// Bounds on the spectral radius of `|A⁻¹||A|`.
    rho: (f64, f64),
}

fn truth<const N: usize>(a: Plain<N>, rows: Vec<Vec<Exact>>) -> Option<Truth> {
    let inverse: Vec<Exact> = exact::invert(rows).1?.concat();
    let x = Plain::<N>::from_fn(|i, j| exact::nearest(&inverse[i * N + j]).abs());
    let growth = x * a.map(f64::abs);
    let w = (growth * x).as_slice().iter().copied().fold(0.0, f64::max);
    // Collatz and Wielandt: the ratios for any positive vector enclose the radius.
    let v = (0..60).fold(Vector::splat(1.0), |v, _| (growth * v).normalize().unwrap_or(v));
    let ratios = (0..N).map(|i| (growth * v)[i] / v[i]);
    let rho = (ratios.clone().fold(f64::INFINITY, f64::min), ratios.fold(0.0, f64::max));
    Some(Truth { inverse, w, rho })
}

fn judge<T: Real, const N: usize, L: Layout>(m: Matrix<T, N, N, L>) {
    judge_within(if N <= 4 { 32.0 } else { 4.0 }, m);
}

/// Holds `inverse` to every promise about this matrix. Floats may be off by `factor·eps·W`.
fn judge_within<T: Real, const N: usize, L: Layout>(factor: f64, m: Matrix<T, N, N, L>) {
    let Some(truth) = truth(m.map(float).to_layout(), exact::rows(&m)) else {
        return assert_eq!(m.inverse(), Err(Error::Singular), "{m:?}");
    };
    let (n_eps, room) = (N as f64 * eps::<T>(), float(T::largest()));
    match m.inverse() {
        Ok(x) => {
            assert!(is_fixed::<T>() || n_eps * truth.rho.0 < 2.0, "accepted {m:?}");
            let bound = eps::<T>() * if is_fixed::<T>() { 1.0 } else { factor * truth.w };
            for (&ours, exact) in x.to_rows().as_flattened().iter().zip(&truth.inverse) {
                let error = exact::error(ours, exact);
                assert!(error <= bound, "off by {} bounds: {m:?}", error / bound);
            }
            assert!(x.is_inverse_of(&m) && m.is_inverse_of(&x));
        }
        Err(Error::Underflow) => {
            let is_lost = |i: usize, j: usize| {
                exact::nearest(&truth.inverse[i * N + j]).abs() <= eps::<T>() / 2.0
            };
            let vanishes = |k| (0..N).all(|j| is_lost(k, j)) || (0..N).all(|i| is_lost(i, k));
            assert!(is_fixed::<T>() && (0..N).any(vanishes), "{m:?}");
        }
        Err(error) if is_fixed::<T>() => {
            assert_eq!(error, Error::Overflow, "{m:?}");
            assert!(truth.inverse.iter().any(|x| exact::nearest(x).abs() >= room));
        }
        Err(error) => {
            assert!(n_eps * truth.rho.1 > 0.25 || truth.w >= room / 4.0, "{error}: {m:?}")
        }
    }
}

macro_rules! for_each_size {
    ($law:ident) => {
        $law::<T, L, 1>(5);
        $law::<T, L, 2>(40);
        $law::<T, L, 3>(40);
        $law::<T, L, 4>(40);
        $law::<T, L, 6>(8);
    };
}

fn dense_matrices_from_well_conditioned_to_singular<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>(cases: u64) {
        check(cases, |source| {
            let low = source.magnitude(eps::<T>() / 100.0, 1.0);
            judge::<T, N, L>(source.conditioned(low, 2.0));
        });
    }
    for_each_size!(law);
}

/// Powers of two, out to where products of two of them still fit.
fn scales<T: Real, const N: usize>(source: &mut Source) -> Plain<N> {
    let reach = float(T::largest()).powf(0.3).min(1e40);
    Matrix::from_diagonal(Vector::from_fn(|_| {
        source.magnitude(1.0 / reach, reach).log2().round().exp2()
    }))
}

fn matrices_with_scaled_rows_and_columns<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>(cases: u64) {
        check(cases, |source| {
            // Zeros keep a cancelling minor out of `W`, so sparse cofactors have only their guard.
            let (weights, factor) = source.pick(&[([1.0; 3], 32.0), ([0.0, 1.0, 1.0], 256.0)]);
            let m = Plain::<N>::from_fn(|_, _| source.between(-1.0, 1.0) * source.pick(&weights));
            let scaled = scales::<T, N>(source) * m * scales::<T, N>(source);
            judge_within(if N <= 4 { factor } else { 4.0 }, scaled.map(T::lit).to_layout::<L>());
        });
    }
    for_each_size!(law);
}

fn matrices_with_a_dependent_row_are_singular<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>(cases: u64) {
        check(cases, |source| {
            let mut m = Matrix::<T, N, N, L>::from_fn(|_, _| T::lit(source.below(19) as f64 - 9.0));
            m.set_row(0, (1..N).map(|i| m.row(i) * T::lit(source.below(7) as f64 - 3.0)).sum());
            assert_eq!(m.inverse(), Err(Error::Singular), "{m:?}");
            assert_eq!(m.condition_number(), Err(Error::Singular));
            assert!(!m.is_inverse_of(&m));
        });
    }
    for_each_size!(law);
}

fn graphics_matrices<T: Real, L: Layout>() {
    check(30, |source| {
        let scale = Matrix::from_diagonal(Vector::from_fn(|_| source.magnitude(0.05, 20.0)));
        let mut m = (source.orthogonal::<3, L>() * scale).to_homogeneous();
        m.set_column(3, source.vector::<f64, 3>(1000.0).extend(1.0));
        judge(m.map(T::lit));
        let lens = matrix([
            [1.3, 0.0, 0.0, 0.0],
            [0.0, 1.7, 0.0, 0.0],
            [0.0, 0.0, -1.002, -0.2],
            [0.0, 0.0, -1.0, 0.0],
        ]);
        judge((lens * m).map(T::lit));
    });
}

fn the_inverse_undoes_a_matrix_and_reverses_a_product<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>(cases: u64) {
        check(cases, |source| {
            let (a, b): (Matrix<T, N, N, L>, _) =
                (source.conditioned(0.5, 2.0), source.conditioned(0.5, 2.0));
            let (x, y) = (a.inverse().unwrap(), b.inverse().unwrap());
            // The error of an entry of `x`, a step or `32·eps·W`, times a row of `a`.
            let w = truth(a.map(float).to_layout(), exact::rows(&a)).unwrap().w;
            let row = 2.0 * (N as f64).sqrt();
            let bound = row * eps::<T>() * if is_fixed::<T>() { 1.0 } else { 32.0 * w };
            assert_within!(a * x, Matrix::<T, N, N, L>::identity(), bound);
            assert!(a.inverse_residual(&x) <= bound);
            // Rounding `a * b` moves its inverse by up to `‖(ab)⁻¹‖² <= 16` times as much.
            assert_within!((a * b).inverse().unwrap(), y * x, 16.0 * N as f64 * eps::<T>());
        });
    }
    for_each_size!(law);
}

fn extreme_scales_are_accepted<T: Real, L: Layout>() {
    let hadamard =
        Plain::<4>::from_fn(|i, j| if (i & j).count_ones() % 2 == 0 { 1.0 } else { -1.0 });
    let scale = |s: f64| Plain::from_diagonal([s, s, s, 1.0].into());
    for m in [scale(0.05), scale(0.02), scale(40.0), hadamard * 30000.0] {
        let m = m.map(T::lit).to_layout::<L>();
        assert!(m.inverse().is_ok());
        judge(m);
    }
}

fn measures_of_an_inverse<T: Real, L: Layout>() {
    let (a, x): (Matrix2<T, L>, _) =
        (matrix([[2.0, 1.0], [7.0, 4.0]]), matrix([[4.0, -1.0], [-7.0, 2.0]]));
    assert!((a.condition_number().unwrap() - 99.0).abs() < 1e-3);
    assert_eq!((a.inverse_residual(&x), a.inverse_residual(&Matrix::identity())), (0.0, 7.0));

    // For the identity, `|X||A||X|` is the identity too.
    let identity = Matrix2::<T, L>::identity();
    let off_by =
        |steps: f64| Matrix::from_diagonal([T::one(), T::lit(1.0 + steps * eps::<T>())].into());
    let allowed = if is_fixed::<T>() { 2.0 } else { 64.0 };
    assert!(off_by(allowed).is_inverse_of(&identity));
    assert!(!off_by(allowed + 1.0).is_inverse_of(&identity));
    let sheared = Matrix::from_rows([[T::one(), T::eps()], [T::zero(), T::one()]]);
    assert_eq!(sheared.is_inverse_of(&identity), is_fixed::<T>());
}

for_every_scalar_and_layout!(
    dense_matrices_from_well_conditioned_to_singular,
    matrices_with_scaled_rows_and_columns,
    matrices_with_a_dependent_row_are_singular,
    graphics_matrices,
    the_inverse_undoes_a_matrix_and_reverses_a_product,
    extreme_scales_are_accepted,
    measures_of_an_inverse,
);

fn floats_at_the_ends_of_their_range<T: Real, L: Layout>() {
    let diagonal = |d: [f64; 4]| Matrix4::<T, L>::from_diagonal(d.map(T::lit).into());
    let mut far = matrix([[0.6, -0.8, 0.0], [0.8, 0.6, 0.0], [0.0, 0.0, 1.0]]).to_homogeneous();
    far.set_column(3, [1e7, -1e7, 1e7, 1.0].map(T::lit).into());
    for m in [diagonal([1e10; 4]), diagonal([1e-10; 4]), diagonal([1e20, 1.0, 1e-20, 1.0]), far] {
        let x = m.inverse().unwrap();
        assert_within!((m * x).diagonal(), Vector::<f64, 4>::splat(1.0), 2.0 * eps::<T>());
        judge(m);
    }
    let huge = Matrix::<T, 3, 3, L>::identity() * T::lit(1e120);
    assert_eq!(huge.inverse().unwrap()[(2, 2)], T::one() / T::lit(1e120));
    assert_eq!(
        diagonal([1e20, 1.0, 1e-10, 1.0]).condition_number().map(|c| c.log10().round()),
        Ok(30.0)
    );

    let tiny = Matrix4::<T, L>::identity() * (T::lit(0.25) / T::largest());
    assert_eq!(tiny.inverse(), Err(Error::Overflow));
    assert_eq!(tiny.condition_number(), Ok(1.0));
}

/// Wilkinson's matrix, whose last column doubles at every step of partial pivoting.
fn floats_that_defeat_partial_pivoting<T: Real, L: Layout>() {
    const N: usize = 60;
    let m = Matrix::<T, N, N, L>::from_fn(|i, j| match j {
        _ if j == N - 1 => T::lit(1.0 + 0.01 * i as f64),
        _ => T::lit(f64::from(i8::from(i == j) - i8::from(i > j))),
    });
    assert!(m.inverse_residual(&m.inverse().unwrap()) <= N as f64 * eps::<T>());
}

fn floats_of_wildly_different_sizes<T: Real, L: Layout>() {
    check(40, |source| {
        let mut entry = |_, _| source.scalar::<T>(1.0) * T::lit(source.magnitude(1e-6, 1e6));
        judge(Matrix::<T, 5, 5, L>::from_fn(&mut entry));
    });
}

fn floats_that_are_singular_up_to_rounding<T: Real, L: Layout>() {
    assert_eq!(matrix::<T, 2, 2, L>([[0.1, 0.3], [0.3, 0.9]]).inverse(), Err(Error::Singular));
    let three = matrix::<T, 3, 3, L>([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]);
    assert_eq!(three.inverse(), Err(Error::Singular));
}

fn floats_that_are_not_finite<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>(_: u64) {
        for (place, bad) in (0..N * N).flat_map(|i| [(i, f64::NAN), (i, f64::NEG_INFINITY)]) {
            let (identity, mut m) = (Matrix::<T, N, N, L>::identity(), Matrix::identity());
            m.as_mut_slice()[place] = T::lit(bad);
            assert_eq!(
                (m.inverse(), m.condition_number()),
                (Err(Error::NotFinite), Err(Error::NotFinite))
            );
            assert!(!m.is_inverse_of(&identity) && !identity.inverse_residual(&m).is_finite());
        }
    }
    for_each_size!(law);
}

macro_rules! for_floats {
    ($($law:ident),*) => {$(
        mod $law {
            use laymat::{ColumnMajor, RowMajor};
            super::cases!($law: f32_column_major<f32, ColumnMajor>, f64_row_major<f64, RowMajor>);
        }
    )*};
}

for_floats!(
    floats_at_the_ends_of_their_range,
    floats_that_defeat_partial_pivoting,
    floats_of_wildly_different_sizes,
    floats_that_are_singular_up_to_rounding,
    floats_that_are_not_finite
);
