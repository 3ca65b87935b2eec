//! Matrices that are hard on purpose.

use super::{Format, Grid, Method};
use crate::support::Source;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Singular values from 1/8 to 1.
    Dense,
    Repeated,
    Clustered,
    /// Singular values that fall geometrically, to `eps` or beyond.
    Graded,
    /// Rows and columns of very different sizes.
    Scaled,
    /// Mostly zeros, and the rest -1 or 1.
    Sparse,
    /// Of lower rank, but for rounding.
    NearlyDeficient,
    /// Of lower rank, exactly.
    Deficient,
    Zero,
}

const KINDS: [Kind; 9] = {
    use Kind::*;
    [Dense, Repeated, Clustered, Graded, Scaled, Sparse, NearlyDeficient, Deficient, Zero]
};

#[derive(Debug)]
pub struct Input {
    pub a: Grid,
    /// `a·x` for an `x` no longer than one.
    pub b: Grid,
    /// Whether it is plainly invertible, or plainly not; `None` in between.
    pub regular: Option<bool>,
}

/// One matrix of each kind, each at a scale of its own.
pub fn inputs(
    source: &mut Source,
    format: Format,
    method: Method,
    (rows, columns): (usize, usize),
) -> Vec<Input> {
    let input = |kind| {
        let a = shape(source, format, method, kind, (rows, columns));
        let a = a.shifted(if a.norm() > 0.0 { -libm::ilogb(1.001 * a.norm()) } else { 0 });
        let (bottom, top) = (libm::ilogb(format.least), libm::ilogb(format.largest.next_down()));
        // The norm is now below 2. Elimination can make an entry a little larger than that.
        let top = top - if method == Method::Lu { 2 } else { 0 };
        let anywhere = bottom + source.below((top - bottom) as usize) as i32;
        let shift = source.pick(&[0, 0, top, bottom + 5, bottom + 12, anywhere]);
        let scaled = format.round(&a.shifted(shift));
        let x = Grid::from_fn(columns, 1, |_, _| source.between(-1.0, 1.0) / columns as f64);
        let b = format.round(&scaled.shifted(-shift).times(&x).shifted(shift));
        let regular = match kind {
            Kind::Dense | Kind::Repeated | Kind::Clustered if shift >= bottom + 12 => Some(true),
            Kind::Deficient | Kind::Zero if scaled.shifted(-shift).gap(&a) == 0.0 => Some(false),
            _ => None,
        };
        Input { a: scaled, b, regular }
    };
    KINDS.map(input).into()
}

fn shape(
    source: &mut Source,
    format: Format,
    method: Method,
    kind: Kind,
    (rows, columns): (usize, usize),
) -> Grid {
    let (size, symmetric) = (rows.min(columns), matches!(method, Method::Cholesky | Method::Eigen));
    let rank = source.below(size);
    let depth = source.magnitude(format.eps * format.eps, 0.01);
    let values = Grid::from_fn(size, 1, |k, _| {
        let sign = if method == Method::Eigen { source.pick(&[-1.0, 1.0]) } else { 1.0 };
        sign * match kind {
            Kind::Dense | Kind::Scaled => source.magnitude(0.125, 1.0),
            Kind::Repeated => source.pick(&[1.0, 1.0, 0.5]),
            Kind::Clustered => 1.0 + depth.sqrt() * source.between(0.0, 1.0),
            Kind::Graded => depth.powf(k as f64 / size as f64),
            Kind::Sparse => 1.0,
            Kind::NearlyDeficient | Kind::Deficient => f64::from(k < rank),
            Kind::Zero => 0.0,
        }
    });
    let mut side = |length| match kind {
        Kind::Sparse => {
            Grid::from_fn(length, size, |_, _| source.pick(&[0.0, 0.0, 0.0, 1.0, -1.0]))
        }
        Kind::Deficient => Grid::from_fn(length, size, |_, _| source.below(5) as f64 - 2.0),
        Kind::Scaled => {
            let scales: Vec<_> = (0..length).map(|_| source.magnitude(depth, 1.0)).collect();
            orthonormal(source, length, size).map(|i, _, entry| entry * scales[i])
        }
        _ => orthonormal(source, length, size),
    };
    let left = side(rows);
    let right = if symmetric { left.clone() } else { side(columns) };
    let a = left.times_diagonal(&values).times(&right.transpose());
    a.map(|i, j, entry| if symmetric && i < j { a.at(j, i) } else { entry })
}

/// The first columns of a product of three reflections.
fn orthonormal(source: &mut Source, rows: usize, columns: usize) -> Grid {
    (0..3).fold(Grid::identity(rows).first_columns(columns), |q, _| {
        let v = Grid::from_fn(rows, 1, |_, _| source.between(-1.0, 1.0));
        let (along, weight) = (v.transpose().times(&q), 2.0 / v.norm().powi(2));
        q.map(|i, j, entry| entry - weight * v.at(i, 0) * along.at(0, j))
    })
}
