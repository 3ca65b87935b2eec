//! Sizes and decompositions that only nalgebra has too.

use nalgebra::SVector;

use super::both_layouts;
use crate::input::{Source, exactly, ours, some, theirs, vector};
use crate::{Contender, Row};

pub fn product<const N: usize>() -> Row {
    let s = some(|r| [r.matrix(), r.matrix()]);
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &s, |m| m.each_ref().map(ours::<f64, N, N, L>), |[a, b]| a * b)
    });
    let peer =
        Contender::each("nalgebra", &s, |m| m.each_ref().map(theirs::<f64, N, N>), |[a, b]| a * b);
    Row::new(1e-12, ours, vec![peer])
}

macro_rules! of_size {
    ($module:ident, $n:literal) => {
        pub mod $module {
            use super::*;

            pub fn lu_solve() -> Row {
                let s = some(|r| (r.invertible::<$n>(), r.vector::<$n>()));
                let ours = both_layouts!(|L, name| {
                    let convert = |(m, b): &(_, _)| (ours::<f64, $n, $n, L>(m), *b);
                    Contender::each(name, &s, convert, |(m, b)| m.solve(*b).unwrap())
                });
                let convert = |(m, b): &(_, _)| {
                    (theirs::<f64, $n, $n>(m), vector::<f64, $n, SVector<f64, $n>>(b))
                };
                let peer =
                    Contender::each("nalgebra", &s, convert, |(m, b)| m.lu().solve(b).unwrap());
                Row::new(1e-11, ours, vec![peer])
            }

            pub fn cholesky() -> Row {
                let s = some(|r| positive_definite(r.invertible::<$n>()));
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, ours::<f64, $n, $n, L>, |m| m.cholesky().unwrap())
                });
                let peer = Contender::each("nalgebra", &s, theirs::<f64, $n, $n>, |m| {
                    m.cholesky().unwrap()
                });
                Row::new(1e-10, ours, vec![peer])
            }
        }
    };
}

of_size!(six, 6);
of_size!(twelve, 12);

fn positive_definite<const N: usize>(root: Source<N, N>) -> Source<N, N> {
    root * root.transpose()
}

/// Iterations branch on their data, so these take more inputs than a branch predictor can learn.
const ITERATED_INPUTS: usize = 4096;

macro_rules! in_precision {
    ($module:ident, $float:ty, $tolerance:expr) => {
        pub mod $module {
            use super::*;

            pub fn svd() -> Row {
                let s = exactly(ITERATED_INPUTS, |r| r.matrix());
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, ours::<$float, 3, 3, L>, |m| m.svd().unwrap())
                });
                let peer =
                    Contender::each("nalgebra", &s, theirs::<$float, 3, 3>, |m| m.svd(true, true));
                Row::new($tolerance, ours, vec![peer])
            }

            pub fn symmetric_eigen() -> Row {
                let s = exactly(ITERATED_INPUTS, |r| r.matrix().symmetric_part());
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, ours::<$float, 3, 3, L>, |m| {
                        m.symmetric_eigen().unwrap()
                    })
                });
                let peer = Contender::each("nalgebra", &s, theirs::<$float, 3, 3>, |m| {
                    m.symmetric_eigen()
                });
                Row::new($tolerance, ours, vec![peer])
            }
        }
    };
}

in_precision!(single, f32, 1e-3);
in_precision!(double, f64, 1e-9);
