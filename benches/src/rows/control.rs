//! The calls of filters and controllers, in `f64`. Where nalgebra lacks one, it does what its users
//! write by hand, which checks nothing.

use laymat::{Cholesky, ColumnMajor, Matrix3, Matrix6, Vector3, Vector6};
use nalgebra::{self as na, SMatrix};

use crate::Spec;
use crate::input::{Random, Source, some};
use crate::row::rows;

type Ours = Source<6, 6>;
type Theirs = na::Matrix6<f64>;
type TheirPlant = (Theirs, na::Matrix6x2<f64>, Theirs, na::Matrix2<f64>);
type OurPlant = (Ours, Source<6, 2>, Ours, Source<2, 2>);

fn two(r: &mut Random) -> [Ours; 2] {
    [r.matrix(), r.matrix()]
}

/// Stable in continuous time and in steps, and a covariance.
fn noisy(r: &mut Random) -> [Ours; 2] {
    [r.matrix() * 0.1 - Ours::identity() * 0.5, r.positive_definite()]
}

fn plant(r: &mut Random) -> OurPlant {
    (r.matrix() * 0.7, r.matrix(), r.positive_definite(), r.positive_definite())
}

/// Both its triangles are well conditioned.
fn heavy_diagonal(r: &mut Random) -> [Ours; 2] {
    [r.matrix() + Ours::identity() * 4.0, r.matrix()]
}

/// Solves for all 36 entries at once.
fn by_kronecker(operator: SMatrix<f64, 36, 36>, q: &Theirs) -> Theirs {
    let x = operator.lu().solve(&-na::SVector::<f64, 36>::from_column_slice(q.as_slice()));
    Theirs::from_column_slice(x.unwrap().as_slice())
}

/// The exponential of `[a b; 0 d]`.
fn block_exponential(a: &Theirs, b: &Theirs, d: &Theirs) -> SMatrix<f64, 12, 12> {
    let mut whole = SMatrix::<f64, 12, 12>::zeros();
    for (corner, block) in [((0, 0), a), ((0, 6), b), ((6, 6), d)] {
        whole.fixed_view_mut::<6, 6>(corner.0, corner.1).copy_from(block);
    }
    whole.exp()
}

/// The Riccati equation in steps, by doubling.
fn by_doubling([mut a, mut g, mut q]: [Theirs; 3]) -> Theirs {
    while a.norm() > 1e-9 {
        let feedback = (Theirs::identity() + g * q).try_inverse().unwrap();
        q += a.transpose() * q * feedback * a;
        g += a * feedback * g * a.transpose();
        a = a * feedback * a;
    }
    q
}

/// The Riccati equation in continuous time, by a Cayley transform and doubling.
fn by_cayley([a, g, q]: [Theirs; 3]) -> Theirs {
    let shift = 2.0 * (a.norm() + (g.norm() * q.norm()).sqrt());
    let shifted = a - Theirs::identity() * shift;
    let resolvent = shifted.try_inverse().unwrap();
    let doubled = (shifted + g * resolvent.transpose() * q).try_inverse().unwrap() * (2.0 * shift);
    let [g, q] = [doubled * g * resolvent.transpose(), doubled.transpose() * q * resolvent];
    by_doubling([Theirs::identity() + doubled, g, q])
}

fn in_square_form((a, b, q, r): &TheirPlant) -> [Theirs; 3] {
    [*a, b * r.try_inverse().unwrap() * b.transpose(), *q]
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-5;
        "6x6 transpose_mul" some(two) => {
            ours<L> |[ref a, ref b]: [Matrix6<f64, L>; 2]| a.transpose_mul(b);
            "nalgebra" |[ref a, ref b]: [Theirs; 2]| a.tr_mul(b);
        }
        "6x6 mul_transpose" some(two) => {
            ours<L> |[ref a, ref b]: [Matrix6<f64, L>; 2]| a.mul_transpose(b);
            "nalgebra" |[ref a, ref b]: [Theirs; 2]| a * b.transpose();
        }
        "6x6 sandwich" some(noisy) => {
            ours<L> |[ref a, ref p]: [Matrix6<f64, L>; 2]| a.sandwich(p);
            "nalgebra" |[ref a, ref p]: [Theirs; 2]| a * p * a.transpose();
        }
        "adding to a block" some(|r| (r.matrix::<6, 6>(), r.matrix::<3, 3>())) => {
            ours<L> |(mut p, ref q): (Matrix6<f64, L>, Matrix3<f64, L>)| { *p.block_mut::<3, 3>(3, 0) += q; p };
            "nalgebra" |(mut p, ref q): (Theirs, na::Matrix3<f64>)| { let mut block = p.fixed_view_mut::<3, 3>(3, 0); block += q; p };
        }
        "scaling a row and a column" some(|r| r.matrix::<6, 6>()) => {
            ours<L> |(mut m): Matrix6<f64, L>| { *m.row_mut(1) *= 2.0; *m.column_mut(4) *= 3.0; m };
            "nalgebra" |(mut m): Theirs| { m.row_mut(1).scale_mut(2.0); m.column_mut(4).scale_mut(3.0); m };
        }
        "adding to a segment" some(|r| (r.vector::<6>(), r.vector::<3>())) => {
            ours |(mut v, w): (Vector6<f64>, Vector3<f64>)| { *v.segment_mut::<3>(3) += w; v };
            "nalgebra" |(mut v, w): (na::Vector6<f64>, na::Vector3<f64>)| { let mut part = v.fixed_rows_mut::<3>(3); part += w; v };
        }
        "block_diagonal" some(|r| [r.matrix::<3, 3>(), r.matrix()]) => {
            ours<L> |[ref a, ref b]: [Matrix3<f64, L>; 2]| a.block_diagonal(b);
            "nalgebra" |[ref a, ref b]: [na::Matrix3<f64>; 2]| {
                let mut whole = Theirs::zeros();
                whole.fixed_view_mut::<3, 3>(0, 0).copy_from(a);
                whole.fixed_view_mut::<3, 3>(3, 3).copy_from(b);
                whole
            };
        }
        "6x6 solve_lower_triangular_matrix" some(heavy_diagonal) => {
            ours |[ref a, ref b]: [Ours; 2]| a.solve_lower_triangular_matrix(b).unwrap();
            "nalgebra" |[ref a, ref b]: [Theirs; 2]| a.solve_lower_triangular(b).unwrap();
        }
        "6x6 solve_upper_triangular_matrix" some(heavy_diagonal) => {
            ours |[ref a, ref b]: [Ours; 2]| a.solve_upper_triangular_matrix(b).unwrap();
            "nalgebra" |[ref a, ref b]: [Theirs; 2]| a.solve_upper_triangular(b).unwrap();
        }
        "6x6 Cholesky::from_factor and solve" some(|r| (heavy_diagonal(r)[0].lower_triangle(), r.vector::<6>())) => {
            ours |(ref l, b): (Ours, Vector6<f64>)| Cholesky::from_factor(l).unwrap().solve(b).unwrap();
            "nalgebra" |(l, ref b): (Theirs, na::Vector6<f64>)| na::Cholesky::pack_dirty(l).solve(b);
        }
        "6x6 Cholesky::from_roots" some(two) => {
            ours |[ref a, ref b]: [Ours; 2]| Cholesky::<_, 6, ColumnMajor>::from_roots(a, b).unwrap();
            "nalgebra" |[ref a, ref b]: [Theirs; 2]|
                SMatrix::<f64, 12, 6>::from_fn(|i, j| if i < 6 { a[(j, i)] } else { b[(j, i - 6)] }).qr().r().transpose();
        }
        "6x6 discretize" some(two) => {
            ours |[ref a, ref b]: [Ours; 2]| a.discretize(b, 0.1).unwrap();
            "nalgebra" |[a, b]: [Theirs; 2]| {
                let whole = block_exponential(&(a * 0.1), &(b * 0.1), &Theirs::zeros());
                (whole.fixed_view::<6, 6>(0, 0).into_owned(), whole.fixed_view::<6, 6>(0, 6).into_owned())
            };
        }
        "6x6 discretize_noise" some(noisy) => {
            ours |[ref a, ref q]: [Ours; 2]| a.discretize_noise(q, 0.1).unwrap();
            "nalgebra" |[a, q]: [Theirs; 2]| {
                let whole = block_exponential(&(a * -0.1), &(q * 0.1), &(a.transpose() * 0.1));
                whole.fixed_view::<6, 6>(6, 6).transpose() * whole.fixed_view::<6, 6>(0, 6)
            };
        }
        "6x6 solve_lyapunov" some(noisy) => {
            ours |[ref a, ref q]: [Ours; 2]| a.solve_lyapunov(q).unwrap();
            "nalgebra" |[ref a, ref q]: [Theirs; 2]|
                by_kronecker(Theirs::identity().kronecker(a) + a.kronecker(&Theirs::identity()), q);
        }
        "6x6 solve_discrete_lyapunov" some(noisy) => {
            ours |[ref a, ref q]: [Ours; 2]| a.solve_discrete_lyapunov(q).unwrap();
            "nalgebra" |[ref a, ref q]: [Theirs; 2]| by_kronecker(a.kronecker(a) - SMatrix::<f64, 36, 36>::identity(), q);
        }
        "6x6 solve_riccati" some(plant) => {
            ours |(ref a, ref b, ref q, ref r): OurPlant| a.solve_riccati(b, q, r).unwrap();
            "nalgebra" |(ref plant): TheirPlant| by_cayley(in_square_form(plant));
        }
        "6x6 solve_discrete_riccati" some(plant) => {
            ours |(ref a, ref b, ref q, ref r): OurPlant| a.solve_discrete_riccati(b, q, r).unwrap();
            "nalgebra" |(ref plant): TheirPlant| by_doubling(in_square_form(plant));
        }
    }
}
