//! Hard matrices of any size, and the units in which errors are measured.

use std::cell::Cell;
use std::rc::Rc;

use laymat::{Matrix, Real, RowMajor};

use crate::support::{Source, check};
pub use crate::survey::format::Format;
use crate::survey::grid::Grid;

pub type Square<T, const N: usize> = Matrix<T, N, N, RowMajor>;

/// The nearest matrix of a scalar.
pub fn square<T: Real, const N: usize>(a: &Grid) -> Square<T, N> {
    Matrix::from_row_major_slice(&a.to_scalars()).unwrap()
}

impl Format {
    /// The matrix as it is, or scaled to the bottom or the top of the range; and rounded.
    pub fn anywhere(&self, source: &mut Source, a: &Grid) -> Grid {
        let size = if a.norm() > 0.0 { libm::ilogb(a.norm()) } else { 0 };
        let (bottom, top) = (libm::ilogb(self.least) + 12, libm::ilogb(self.largest) - 2);
        let between = bottom + source.below((top - bottom) as usize) as i32;
        self.round(
            &a.shifted(source.pick(&[size.min(top), size.min(top), bottom, top, between]) - size),
        )
    }

    /// The largest entry of `product(shift) - a·2^shift`, in units of `n·(eps·‖A‖ + least)`. The
    /// shift brings `a` near one, where nothing overflows.
    pub fn product_error(&self, a: &Grid, product: impl FnOnce(i32) -> Grid) -> f64 {
        let shift = a.shift_to_one();
        product(shift).gap(&a.shifted(shift)) / self.unit(a, shift)
    }

    /// `n·(eps·‖A‖ + least)·2^shift`.
    pub fn unit(&self, a: &Grid, shift: i32) -> f64 {
        let size = self.eps * a.shifted(shift).norm() + libm::scalbn(self.least, shift);
        a.rows.max(a.columns) as f64 * size
    }

    /// The largest entry of `QᵀQ - I`, in units of `n·eps`.
    pub fn orthogonality_error(&self, q: &Grid) -> f64 {
        q.transpose().times(q).gap(&Grid::identity(q.columns)) / (q.rows as f64 * self.eps)
    }

    /// Asserts the manual's bounds, and prints the errors for its table.
    pub fn assert_bounded<const K: usize>(&self, what: &str, worst: &Worst<K>, bound: [f64; 2]) {
        let (errors, bound) = (worst.0.get(), bound[usize::from(self.is_fixed)]);
        println!("{what}, eps {:.0e}: {errors:.2?}", self.eps);
        assert!(errors.iter().all(|&error| error > 0.0 && error <= bound), "{what}: {errors:?}");
    }
}

/// The largest of each of `K` errors so far.
#[derive(Clone)]
pub struct Worst<const K: usize>(Rc<Cell<[f64; K]>>);

impl<const K: usize> Worst<K> {
    pub fn new() -> Self {
        Self(Rc::new(Cell::new([0.0; K])))
    }

    /// Runs a law that gives the errors of each matrix that it draws.
    pub fn check(&self, cases: u64, law: impl Fn(&mut Source) -> Vec<[f64; K]> + 'static) {
        let worst = Rc::clone(&self.0);
        check(cases, move |source| {
            for errors in law(source) {
                assert!(errors.iter().all(|error| error.is_finite()));
                worst.update(|old| std::array::from_fn(|k| old[k].max(errors[k])));
            }
        });
    }
}

pub fn dense(source: &mut Source, rows: usize, columns: usize) -> Grid {
    Grid::from_fn(rows, columns, |_, _| source.between(-1.0, 1.0))
}

/// `Q·a·Qᵀ` for an orthogonal `Q` that leaves no entry zero.
pub fn disguised(source: &mut Source, a: &Grid) -> Grid {
    let v = dense(source, a.rows, 1);
    let weight = 2.0 / v.norm().powi(2);
    let q = Grid::identity(a.rows).map(|i, j, entry| entry - weight * v.at(i, 0) * v.at(j, 0));
    q.times(a).times(&q)
}

pub fn cycle(n: usize) -> Grid {
    Grid::from_fn(n, n, |i, j| f64::from(i == (j + 1) % n))
}

pub fn jordan(n: usize, value: f64) -> Grid {
    Grid::from_fn(n, n, |i, j| if i == j { value } else { f64::from(j == i + 1) })
}

/// The companion matrix of the polynomial with these roots.
pub fn companion(roots: &[f64]) -> Grid {
    let mut coefficients = vec![1.0];
    for root in roots {
        coefficients.push(0.0);
        (1..coefficients.len()).rev().for_each(|k| coefficients[k] -= root * coefficients[k - 1]);
    }
    let n = roots.len();
    Grid::from_fn(n, n, |i, j| if i == 0 { -coefficients[j + 1] } else { f64::from(i == j + 1) })
}

/// A motor's current, speed, angle and integrated error under PID control, in SI units.
pub fn motor_loop(source: &mut Source) -> Grid {
    let (inductance, inertia) = (source.magnitude(1e-4, 1e-2), source.magnitude(1e-4, 1e-2));
    let (resistance, torque) = (source.magnitude(0.5, 5.0), source.magnitude(0.02, 0.2));
    let gains =
        [source.magnitude(0.01, 0.1), source.magnitude(1.0, 10.0), source.magnitude(1.0, 10.0)];
    let voltage = [resistance, torque + gains[0], gains[1], gains[2]];
    Grid::from_fn(4, 4, |i, j| match (i, j) {
        (0, _) => -voltage[j] / inductance,
        (1, 0) => torque / inertia,
        _ => f64::from(i == j + 1),
    })
}

/// A companion matrix, a motor loop and a covariance, all 4x4 and with distinct eigenvalues.
pub fn plants(source: &mut Source) -> [Grid; 3] {
    let roots = [0.125, 0.5, 2.0, 8.0].map(|size| -size * source.between(1.0, 2.0));
    let factor = dense(source, 4, 6);
    let motor = motor_loop(source).shifted(-4);
    [companion(&roots), motor, factor.times(&factor.transpose())]
}

/// `a[i][j]·2^shift(i, j)`.
pub fn in_units(a: &Grid, shift: impl Fn(usize, usize) -> i32) -> Grid {
    a.map(|i, j, entry| libm::scalbn(entry, shift(i, j)))
}

impl Format {
    /// A rounded matrix `A`, the exponents of a random `D`, and `D⁻¹·A·D`, which is exact too.
    pub fn similar_pair(&self, source: &mut Source, a: &Grid) -> (Grid, Vec<i32>, Grid) {
        let reach = if self.is_fixed { 3 } else { libm::ilogb(self.largest) / 3 };
        let units: Vec<i32> = (0..a.rows).map(|_| source.below(reach as usize) as i32).collect();
        // Fixed point must have bits to spare at both ends.
        let spare = if self.is_fixed { reach } else { 0 };
        let a = self.round(&a.shifted(-spare)).shifted(spare);
        let other = in_units(&a, |i, j| units[j] - units[i]);
        assert_eq!(self.round(&other).gap(&other), 0.0);
        (a, units, other)
    }
}

/// The exponents of a `D` that gives `D⁻¹·A·D` rows and columns of like size, the diagonal included.
pub fn balancing(a: &Grid) -> Vec<i32> {
    let (n, mut units) = (a.rows, vec![0; a.rows]);
    for k in (0..20 * n).map(|step| step % n) {
        let size = |i: usize, j: usize| libm::scalbn(a.at(i, j).abs(), units[j] - units[i]);
        let row = (0..n).map(|j| size(k, j)).fold(0.0, f64::max);
        let column = (0..n).map(|i| size(i, k)).fold(0.0, f64::max);
        if row > 0.0 && column > 0.0 {
            units[k] += (libm::ilogb(row) - libm::ilogb(column)) / 2;
        }
    }
    units
}

/// One matrix of each kind that is known to stall or mislead an eigenvalue iteration.
pub fn hard_matrices(source: &mut Source, format: Format, n: usize) -> Vec<Grid> {
    let a = dense(source, n, n);
    let small = source.magnitude(format.eps * format.eps, 0.1);
    let scales: Vec<_> = (0..n).map(|_| source.magnitude(small, 1.0)).collect();
    let roots: Vec<_> = (0..n).map(|_| source.pick(&[-1.0, 0.0, 0.5, 1.0])).collect();
    let block = jordan(n, source.pick(&[0.0, 1.0, -0.5]));
    // Exchanges that are coupled by a hair, after Day.
    let exchanges = Grid::from_fn(n, n, |i, j| match (i ^ 1 == j, i.abs_diff(j) == 1) {
        (true, _) => 1.0,
        (false, true) => small * (i as f64 - j as f64),
        _ => 0.0,
    });
    vec![
        Grid::from_fn(n, n, |_, _| source.pick(&[0.0, 0.0, 0.0, 1.0, -1.0])),
        Grid::from_fn(n, n, |_, _| source.pick(&[0.0, small, 1.0, -small * small])),
        disguised(source, &block),
        disguised(source, &Grid::from_fn(n, n, |i, j| if i == j { roots[i] } else { 0.0 })),
        block.map(|i, j, entry| if (i, j) == (n - 1, 0) { small } else { entry }),
        block.transpose(),
        exchanges,
        cycle(n),
        companion(&roots),
        a.map(|i, j, entry| entry - a.at(j, i)),
        a.map(|i, j, entry| entry * scales[i] / scales[j]),
        a.map(|i, j, entry| entry * scales[i] * scales[j]),
        a.map(|i, j, entry| if i > j { entry * small } else { entry }),
        a.map(|_, _, _| 1.0),
        a.map(|_, _, _| 0.0),
        a,
    ]
}
