//! The matrices that users have, judged by what a user sees, and beside glam and nalgebra.

use std::cell::RefCell;
use std::rc::Rc;

use laymat::{Camera, ColumnMajor, Convention, LookAt, Projection, Real, RowMajor, Vector3};
use nalgebra::{DMatrix, RealField};

use crate::judge::{Truth, exact_fit};
use crate::subject::{Fit, Square, from_table, to_table};
use crate::support::exact::{Exact, error, nearest};
use crate::support::{Source, check, float};
use crate::table::{
    Table, exact_product, largest, map, product, table, to_exact, to_nearest, transposed,
};

/// Asserts that the median of our error, the first of each case, is within twice every other's.
fn assert_no_worse(name: &str, cases: u64, errors: impl Fn(&mut Source) -> Vec<f64> + 'static) {
    let all = Rc::new(RefCell::new(Vec::new()));
    let kept = all.clone();
    check(cases, move |source| kept.borrow_mut().push(errors(source)));
    let median = |mut errors: Vec<f64>| {
        errors.sort_by(f64::total_cmp);
        errors[errors.len() / 2]
    };
    let medians: Vec<f64> = transposed(&all.borrow()).into_iter().map(median).collect();
    println!("{name}: {medians:?}");
    assert!(medians.iter().all(|other| medians[0] <= 2.0 * other), "{name}: {medians:?}");
}

/// The largest error of an entry, in the unit that it has.
fn relative(found: &Table, truth: &Table<Exact>, unit: impl Fn(usize, usize) -> f64) -> f64 {
    let errors = table(found.len(), found[0].len(), |i, j| match found[i][j].is_finite() {
        true => error(found[i][j], &truth[i][j]) / unit(i, j),
        false => f64::INFINITY,
    });
    errors.into_iter().flatten().fold(0.0, f64::max)
}

/// nalgebra's answers, in one float. They are NaN where it gives none.
struct Peer {
    inverse: fn(&Table) -> Table,
    lu_solve: fn(&Table, &Table) -> Table,
    cholesky_solve: fn(&Table, &Table) -> Table,
    qr_solve: fn(&Table, &Table) -> Table,
}

impl Peer {
    fn of<T: Real + RealField>() -> Self {
        fn to<T: Real + RealField>(a: &Table) -> DMatrix<T> {
            DMatrix::from_fn(a.len(), a[0].len(), |i, j| T::lit(a[i][j]))
        }
        fn from<T: Real + RealField>(m: Option<DMatrix<T>>) -> Table {
            let entries = |m: DMatrix<T>| table(m.nrows(), m.ncols(), |i, j| float(m[(i, j)]));
            m.map_or(vec![vec![f64::NAN]], entries)
        }
        Self {
            inverse: |a| from(to::<T>(a).try_inverse()),
            lu_solve: |a, b| from(to::<T>(a).lu().solve(&to(b))),
            cholesky_solve: |a, b| from(to::<T>(a).cholesky().map(|factor| factor.solve(&to(b)))),
            qr_solve: |a, b| {
                let (q, r) = to::<T>(a).qr().unpack();
                from(r.solve_upper_triangular(&q.tr_mul(&to(b))))
            },
        }
    }
}

fn sixes() -> [(Square, Peer); 2] {
    [
        (Square::of::<f32, 6, RowMajor>(), Peer::of::<f32>()),
        (Square::of::<f64, 6, ColumnMajor>(), Peer::of::<f64>()),
    ]
}

/// How far the target is from where it comes back to, by our inverse, by glam's, and by the exact
/// inverse rounded.
fn unprojection_errors<T: Real>(
    source: &mut Source,
    reach: f64,
    by_glam: fn(&Table) -> Table,
) -> Vec<f64> {
    let eye =
        Vector3::new(source.between(0.5, 1.0) * reach, 2.0, source.between(-1.0, 1.0) * reach);
    let heading = source.between(0.0, 6.3);
    let target = (eye + Vector3::new(10.0 * heading.cos(), -1.0, 10.0 * heading.sin())).map(T::lit);
    let [fov_y, aspect, near, far] = [1.0, 1.78, 0.01, 1000.0].map(T::lit);
    let lens = Projection::Perspective { fov_y, aspect, near, far: Some(far) };
    let look_at = LookAt::new(eye.map(T::lit), target, Vector3::unit(1));
    let m = Camera::new(look_at, lens, Convention::WEBGPU).unwrap().view_projection::<RowMajor>();
    let (a, spot) = (to_table(m), m.project_point(target).unwrap());
    let inverses =
        [to_table(m.inverse().unwrap()), by_glam(&a), to_nearest(&Truth::of(&a).unwrap().inverse)];
    let back = |x: &Table| from_table::<T, 4, 4, RowMajor>(x).project_point(spot);
    inverses.iter().map(|x| back(x).map_or(f64::INFINITY, |p| float(p.distance(target)))).collect()
}

#[test]
fn a_point_comes_back_through_the_inverse_of_a_view_projection() {
    for reach in [10.0, 100.0, 1000.0] {
        assert_no_worse(&format!("f32 cameras at {reach}"), 41, move |source| {
            unprojection_errors::<f32>(source, reach, |a| {
                let columns = from_table::<f32, 4, 4, RowMajor>(a).to_columns();
                let x = glam::Mat4::from_cols_array_2d(&columns).inverse().to_cols_array_2d();
                table(4, 4, |i, j| x[j][i].into())
            })
        });
    }
    for reach in [100.0, 6.4e6, 1e11] {
        assert_no_worse(&format!("f64 cameras at {reach}"), 41, move |source| {
            unprojection_errors::<f64>(source, reach, |a| {
                let columns = from_table::<f64, 4, 4, RowMajor>(a).to_columns();
                let x = glam::DMat4::from_cols_array_2d(&columns).inverse().to_cols_array_2d();
                table(4, 4, |i, j| x[j][i])
            })
        });
    }
}

/// Metres beside radians beside a gyroscope's bias. Errors count in standard deviations.
#[test]
fn a_covariance_in_mixed_units_is_inverted_and_solved() {
    for (subject, peer) in sixes() {
        let covariance = move |source: &mut Source| {
            let deviations: Vec<f64> = (0..6).map(|_| source.magnitude(1e-5, 1e3)).collect();
            let root = to_table(source.conditioned::<f64, 6, RowMajor>(0.03, 1.0));
            let c = product(&root, &transposed(&root));
            let a = table(6, 6, |i, j| deviations[i] * deviations[j] * c[i][j]);
            (subject.float.rounded(&a), deviations)
        };
        assert_no_worse("inverse of a covariance", 21, move |source| {
            let (a, deviations) = covariance(source);
            let truth = Truth::of(&a).unwrap().inverse;
            let unit = |i: usize, j: usize| 1.0 / (deviations[i] * deviations[j]);
            let found = [(subject.inverse)(&a).unwrap(), (peer.inverse)(&a)];
            found.iter().map(|x| relative(x, &truth, unit)).collect()
        });
        let pairs = [(subject.solve, peer.lu_solve), (subject.cholesky_solve, peer.cholesky_solve)];
        for (ours, theirs) in pairs {
            assert_no_worse("solution with a covariance", 61, move |source| {
                let (a, deviations) = covariance(source);
                let b = table(6, 1, |i, _| deviations[i] * source.between(-1.0, 1.0));
                let b = subject.float.rounded(&b);
                let truth = exact_product(&Truth::of(&a).unwrap().inverse, &to_exact(&b));
                let found = [ours(&a, &b).unwrap(), theirs(&a, &b)];
                found.iter().map(|x| relative(x, &truth, |i, _| 1.0 / deviations[i])).collect()
            });
        }
    }
}

/// Each unknown is positive, and is judged by its own size.
#[test]
fn markov_and_spring_chains_are_solved() {
    type Chain = fn(&mut Source) -> Table;
    // The expected steps until a walk leaves the chain.
    let walk = |source: &mut Source| {
        let up: Vec<f64> = (0..6).map(|_| source.between(0.1, 0.9)).collect();
        table(6, 6, |i, j| match j {
            _ if j == i + 1 => -up[i],
            _ if j + 1 == i => up[i] - 1.0,
            _ => f64::from(i == j),
        })
    };
    // The sag of masses that hang from one another, by soft and by stiff springs.
    let springs = |source: &mut Source| {
        let k: Vec<f64> = (0..7).map(|i| f64::from(i < 6) * source.magnitude(1.0, 1e4)).collect();
        table(6, 6, |i, j| match i.abs_diff(j) {
            0 => k[i] + k[i + 1],
            1 => -k[i.max(j)],
            _ => 0.0,
        })
    };
    for (subject, peer) in sixes() {
        let cases: [(Chain, _, _); 3] = [
            (walk, subject.solve, peer.lu_solve),
            (springs, subject.solve, peer.lu_solve),
            (springs, subject.cholesky_solve, peer.cholesky_solve),
        ];
        for (chain, ours, theirs) in cases {
            assert_no_worse("chain", 31, move |source| {
                let (a, b) = (subject.float.rounded(&chain(source)), table(6, 1, |_, _| 1.0));
                let truth = exact_product(&Truth::of(&a).unwrap().inverse, &to_exact(&b));
                let found = [ours(&a, &b).unwrap(), theirs(&a, &b)];
                found.iter().map(|x| relative(x, &truth, |i, _| nearest(&truth[i][0]))).collect()
            });
        }
    }
}

/// Rods and plates in any attitude. What counts is the spin that a torque gives.
#[test]
fn an_inertia_tensor_is_inverted() {
    let (subject, peer) = (Square::of::<f32, 3, RowMajor>(), Peer::of::<f32>());
    assert_no_worse("inertia", 41, move |source| {
        let squares: Vec<f64> = (0..3).map(|_| source.magnitude(0.01, 3.0).powi(2)).collect();
        let axes = to_table(source.orthogonal::<3, RowMajor>());
        let scaled = table(3, 3, |i, j| axes[i][j] * (squares[(j + 1) % 3] + squares[(j + 2) % 3]));
        let a = subject.float.rounded(&product(&scaled, &transposed(&axes)));
        let columns = from_table::<f32, 3, 3, RowMajor>(&a).to_columns();
        let by_glam = glam::Mat3::from_cols_array_2d(&columns).inverse().to_cols_array_2d();
        let by_glam = table(3, 3, |i, j| by_glam[j][i].into());
        let truth = Truth::of(&a).unwrap().inverse;
        let size = (0..3).map(|k| nearest(&truth[k][k])).sum::<f64>();
        let found = [(subject.inverse)(&a).unwrap(), by_glam, (peer.inverse)(&a)];
        found.iter().map(|x| relative(x, &truth, |_, _| size)).collect()
    });
}

/// A constant, a year, a pressure in pascals and a strain. What counts is the fitted values.
#[test]
fn a_design_matrix_in_mixed_units_is_fitted() {
    for (subject, Peer { qr_solve, .. }) in
        [(Fit::of::<f32, 6, 4>(), Peer::of::<f32>()), (Fit::of::<f64, 6, 4>(), Peer::of::<f64>())]
    {
        assert_no_worse("design matrix", 21, move |source| {
            let ranges = [(1.0, 1.0), (1990.0, 2030.0), (9e4, 1.1e5), (-2e-3, 2e-3)];
            let a = table(6, 4, |_, j| source.between(ranges[j].0, ranges[j].1));
            let b = table(6, 1, |_, _| source.between(10.0, 20.0));
            let (a, b) = (subject.float.rounded(&a), subject.float.rounded(&b));
            let best = exact_product(&to_exact(&a), &exact_fit(&a, &b).unwrap().0);
            let miss = |x: &Table| {
                let fitted = exact_product(&to_exact(&a), &to_exact(x));
                let gaps = table(6, 1, |i, _| &fitted[i][0] - &best[i][0]);
                largest(&map(&gaps, nearest))
            };
            vec![miss(&(subject.solve)(&a, &b).unwrap()), miss(&qr_solve(&a, &b))]
        });
    }
}
