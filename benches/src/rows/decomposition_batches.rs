//! Many small decompositions, from a slice into a `Vec`. nalgebra takes them one by one.

use laymat::{Matrix3, Matrix6, Vector6, batch};
use nalgebra as na;

use crate::input::{MANY, exactly};
use crate::row::both_layouts;
use crate::{Contender, Row, Spec};

macro_rules! in_precision {
    ($float:ident, $tolerance:literal, $iterative:literal, $direct:literal) => {{
        type T = $float;
        let eigen = || {
            let all = exactly(MANY, |r| r.matrix::<3, 3>().symmetric_part());
            let ours = both_layouts!(|L, name| Contender::all(
                name,
                &all,
                |all: &[Matrix3<T, L>], out| {
                    out.extend(batch::symmetric_eigen(all).map(Result::unwrap));
                }
            ));
            let peer = Contender::each("nalgebra", &all, |m: &na::Matrix3<T>| m.symmetric_eigen());
            Row::new($tolerance, ours, vec![peer])
        };
        let svd = || {
            let all = exactly(MANY, |r| r.matrix::<3, 3>());
            let ours = both_layouts!(|L, name| Contender::all(
                name,
                &all,
                |all: &[Matrix3<T, L>], out| {
                    out.extend(batch::svd(all).map(Result::unwrap));
                }
            ));
            let peer = Contender::each("nalgebra", &all, |m: &na::Matrix3<T>| m.svd(true, true));
            Row::new($tolerance, ours, vec![peer])
        };
        let rotation = || {
            let all = super::tasks::cloud::deformations();
            let ours = both_layouts!(|L, name| Contender::all(
                name,
                &all,
                |all: &[Matrix3<T, L>], out| {
                    out.extend(batch::nearest_rotation(all).map(Result::unwrap));
                }
            ));
            let peer = Contender::each("nalgebra", &all, |m: &na::Matrix3<T>| {
                let svd = m.svd(true, true);
                svd.u.unwrap() * svd.v_t.unwrap()
            });
            Row::new(0.05, ours, vec![peer])
        };
        let cholesky = || {
            let system = |r: &mut crate::input::Random| {
                (r.positive_definite::<6>() + Matrix6::identity(), r.vector::<6>())
            };
            let all = exactly(256, system);
            let ours = both_layouts!(|L, name| {
                Contender::all(name, &all, |all: &[(Matrix6<T, L>, Vector6<T>)], out| {
                    out.extend(batch::cholesky_solve(all).map(Result::unwrap));
                })
            });
            let peer =
                Contender::each("nalgebra", &all, |(m, b): &(na::Matrix6<T>, na::Vector6<T>)| {
                    m.cholesky().unwrap().solve(b)
                });
            Row::new($tolerance, ours, vec![peer])
        };
        [
            Spec::new(concat!("batch of 3x3 symmetric_eigen, ", stringify!($float)), eigen)
                .with_target($iterative),
            Spec::new(concat!("batch of 3x3 svd, ", stringify!($float)), svd)
                .with_target($iterative),
            Spec::new(concat!("batch of 3x3 nearest_rotation, ", stringify!($float)), rotation),
            Spec::new(concat!("batch of 6x6 cholesky_solve, ", stringify!($float)), cholesky)
                .with_target($direct),
        ]
    }};
}

pub fn rows() -> Vec<Spec> {
    in_precision!(f32, 1e-3, 0.17, 0.30)
        .into_iter()
        .chain(in_precision!(f64, 1e-9, 0.28, 0.35))
        .collect()
}
