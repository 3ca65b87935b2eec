//! Beside Eigen, compiled for this processor. Its side is in `eigen.cpp`.

use std::ffi::{CStr, c_char};

use laymat::{ColumnMajor, Real, Vector};

use super::tasks::kalman;
use crate::answer::Answer;
use crate::input::{Input, Random, Source, exactly, some};
use crate::row::name;
use crate::{Contender, Row, Spec};

/// A function of `eigen.cpp`: its inputs, its outputs, and the number of problems.
type Function<T> = unsafe extern "C" fn(*const T, *mut T, usize);

macro_rules! function {
    ($float:ty, $($name:literal),+) => {{
        unsafe extern "C" {
            #[link_name = concat!("eigen_", $($name),+)]
            fn function(inputs: *const $float, outputs: *mut $float, count: usize);
        }
        function as Function<$float>
    }};
}

/// Eigen's version, its compiler's, and the flags.
pub fn build() -> String {
    unsafe extern "C" {
        safe fn eigen_version() -> *const c_char;
    }
    // SAFETY: the function returns a string literal.
    let version = unsafe { CStr::from_ptr(eigen_version()) };
    format!("{}, with {}", version.to_string_lossy(), env!("EIGEN_FLAGS"))
}

/// Runs a function that reads each of `problems` and writes `results` numbers for it.
fn contender<T: Real + Input<f64> + Answer>(
    name: &'static str,
    function: Function<T>,
    problems: &[Vec<f64>],
    results: usize,
) -> Contender {
    let count = problems.len();
    let mut contender = Contender::all(name, &problems.concat(), move |inputs: &[T], outputs| {
        outputs.reserve(count * results);
        // SAFETY: each row below passes the sizes for which its function was compiled, and the
        // function writes every one of its results.
        unsafe {
            function(inputs.as_ptr(), outputs.as_mut_ptr(), count);
            outputs.set_len(count * results);
        }
    });
    contender.count = count;
    contender
}

pub fn normals(name: &'static str, all: &[Source<3, 3>], is_closed_form: bool) -> Contender {
    let function = if is_closed_form {
        function!(f32, "normals_in_closed_form")
    } else {
        function!(f32, "normals")
    };
    contender(name, function, &Vec::from_iter(all.iter().map(|m| m.as_slice().to_vec())), 3)
}

/// A matrix whose answer is in Eigen's order, and not in reading order.
struct InColumns<const N: usize>(Source<N, N>);

impl<const N: usize> Answer for InColumns<N> {
    fn numbers(&self) -> Vec<f64> {
        self.0.as_slice().to_vec()
    }
}

/// A row of ours and Eigen's. `flat` gives the numbers of a problem in the order that Eigen reads.
fn row<S, I: Input<S> + 'static, O: Answer + 'static, T: Real + Input<f64> + Answer>(
    sources: &[S],
    flat: impl Fn(&S) -> Vec<f64>,
    ours: impl Fn(&I) -> O + 'static,
    theirs: Function<T>,
) -> Row {
    let results = ours(&I::of(&sources[0])).numbers().len();
    let theirs = contender("Eigen", theirs, &Vec::from_iter(sources.iter().map(flat)), results);
    let tolerance = f64::sqrt(T::eps().to_f64().expect("a float"));
    Row::new(tolerance, vec![Contender::each("laymat", sources, ours)], vec![theirs])
}

macro_rules! of_size {
    ($n:literal) => {{
        type Square = Source<$n, $n>;
        type System = (Square, Vector<f64, $n>);
        const VARIED: usize = 4096 / $n;
        fn one(m: &Square) -> Vec<f64> {
            m.as_slice().to_vec()
        }
        fn system((m, b): &System) -> Vec<f64> {
            [m.as_slice(), b.as_slice()].concat()
        }
        [
            Spec::new(name!($n, "product"), || {
                let all = some(|r| [r.matrix::<$n, $n>(), r.matrix()]);
                let ours = |[a, b]: &[Square; 2]| InColumns(a * b);
                row(&all, |[a, b]| [one(a), one(b)].concat(), ours, function!(f64, "product_", $n))
            }),
            Spec::new(name!($n, "inverse"), || {
                let ours = |m: &Square| InColumns(m.inverse().unwrap());
                row(&some(Random::invertible), one, ours, function!(f64, "inverse_", $n))
            }),
            Spec::new(name!($n, "solve"), || {
                let ours = |(m, b): &System| m.solve(*b).unwrap();
                row(
                    &some(|r| (r.invertible(), r.vector())),
                    system,
                    ours,
                    function!(f64, "solve_", $n),
                )
            }),
            Spec::new(name!($n, "Cholesky and solve"), || {
                let all = some(|r| (r.positive_definite(), r.vector()));
                let ours = |(m, b): &System| m.cholesky().unwrap().solve(*b).unwrap();
                row(&all, system, ours, function!(f64, "cholesky_", $n))
            }),
            Spec::new(name!($n, "symmetric eigen"), || {
                let all = exactly(VARIED, |r| r.matrix().symmetric_part());
                row(
                    &all,
                    one,
                    |m: &Square| m.symmetric_eigen().unwrap(),
                    function!(f64, "eigen_", $n),
                )
            }),
            Spec::new(name!($n, "SVD"), || {
                let all = exactly(VARIED, Random::matrix);
                row(&all, one, |m: &Square| m.svd().unwrap(), function!(f64, "svd_", $n))
            }),
        ]
    }};
}

/// The new covariance is symmetric, so its order does not matter.
fn kalman_step<T: Real + Input<f64> + Answer, const N: usize, const M: usize>(
    theirs: Function<T>,
) -> Row {
    let flat = |([f, p, q], (h, r), x, z): &kalman::Ours<f64, N, M, ColumnMajor>| {
        let matrices = [f.as_slice(), p.as_slice(), q.as_slice(), h.as_slice(), r.as_slice()];
        [&matrices.concat(), x.as_slice(), z.as_slice()].concat()
    };
    row(&some(kalman::step), flat, kalman::with_laymat::<T, N, M, ColumnMajor>, theirs)
}

pub fn rows() -> Vec<Spec> {
    let steps = [
        Spec::new(kalman::LARGE, || kalman_step::<_, 15, 6>(function!(f64, "kalman_15"))),
        Spec::new(kalman::SMALL[0], || kalman_step::<_, 6, 3>(function!(f32, "kalman_6_f32"))),
        Spec::new(kalman::SMALL[1], || kalman_step::<_, 6, 3>(function!(f64, "kalman_6"))),
    ];
    [of_size!(3), of_size!(6), of_size!(15), of_size!(32)]
        .into_iter()
        .flatten()
        .chain(steps)
        .collect()
}
