//! Hill climbing toward the worst input of each call. It finds what millions of samples miss.
//!
//! `LAYMAT_EFFORT` makes the climbs both longer and more, and `--nocapture` shows the worst scores.

use std::cell::Cell;
use std::rc::Rc;

use laymat::Error;

use crate::judge;
use crate::subject::{Fit, Float, Square};
use crate::support::{Source, check, effort};
use crate::table::{Table, map, product, table, transposed};

/// No entry leaves this many binades around one, unless it is zero.
const BINADES: f64 = 30.0;

/// Where a search moves: matrices of one shape, each with one more column for the right-hand side.
#[derive(Clone, Copy)]
pub struct Space {
    rows: usize,
    columns: usize,
    float: Float,
    is_symmetric: bool,
}

impl Space {
    pub fn square(subject: &Square, is_symmetric: bool) -> Self {
        Self { rows: subject.n, columns: subject.n, float: subject.float, is_symmetric }
    }

    /// Dense or sparse, in mixed units or not, and often close to a matrix of lower rank.
    pub fn sample(&self, source: &mut Source) -> (Table, Table) {
        let Self { rows, columns, .. } = *self;
        let density = source.pick(&[0.5, 0.8, 1.0]);
        let mut random = |rows, columns| {
            table(rows, columns, |_, _| match source.between(0.0, 1.0) < density {
                true => source.between(-1.0, 1.0),
                false => 0.0,
            })
        };
        let (mut left, right, b) =
            (random(rows, columns), random(columns, columns), random(rows, 1));
        let (rank, least) =
            (1 + source.below(columns), source.magnitude(self.float.eps / 8.0, 1.0));
        let least = if self.is_symmetric { least.sqrt() } else { least };
        left.iter_mut().flat_map(|row| &mut row[rank..]).for_each(|entry| *entry *= least);
        let a = match source.below(3) {
            _ if self.is_symmetric => product(&left, &transposed(&left)),
            0 => left,
            _ => product(&left, &right),
        };
        let spread = source.pick(&[1.01, 30.0, 3000.0]);
        let units = table(2, rows, |_, _| source.magnitude(1.0 / spread, spread));
        let of_column = &units[usize::from(!self.is_symmetric)];
        self.tidy(table(rows, columns, |i, j| units[0][i] * a[i][j] * of_column[j]), b)
    }

    /// A neighbour, from one rounding away to quite another matrix.
    fn step(&self, source: &mut Source, (a, b): &(Table, Table)) -> (Table, Table) {
        let mut all = table(self.rows, self.columns + 1, |i, j| *a[i].get(j).unwrap_or(&b[i][0]));
        let (i, j, other) =
            (source.below(self.rows), source.below(self.columns + 1), source.below(self.rows));
        let (size, factor) = (source.magnitude(self.float.eps, 2.0), source.magnitude(0.03, 30.0));
        let kind = source.below(12);
        let mut nudge = || 1.0 + size * source.between(-1.0, 1.0);
        match kind {
            0 => all[i][j] = 0.0,
            1 => all[i][j] = all[other][j] * factor,
            2 => all[i][j] *= -factor,
            3 => all[i].iter_mut().for_each(|entry| *entry *= factor),
            4 => all.iter_mut().for_each(|row| row[j] *= factor),
            5 => all[i] = all[other].iter().map(|entry| entry * factor * nudge()).collect(),
            6 => all[i] = all[i].iter().zip(&all[other]).map(|(x, y)| x + y * size).collect(),
            7 | 8 => all.iter_mut().flatten().for_each(|entry| *entry *= nudge()),
            _ => all[i][j] *= nudge(),
        }
        let b = all.iter_mut().map(|row| row.split_off(self.columns)).collect();
        self.tidy(all, b)
    }

    fn tidy(&self, mut a: Table, b: Table) -> (Table, Table) {
        if self.is_symmetric {
            a = table(self.rows, self.rows, |i, j| a[i.max(j)][i.min(j)]);
        }
        let kept = |&entry: &f64| {
            if entry.abs().log2().abs() <= BINADES { (self.float.round)(entry) } else { 0.0 }
        };
        (map(&a, kept), map(&b, kept))
    }

    /// Climbs from several starts, and fails at a score above one, or if it scored nothing.
    fn search(self, name: &str, score: impl Fn(&Table, &Table) -> Option<f64> + 'static) {
        let (worst, stride) = (Rc::new(Cell::new(0.0_f64)), effort().isqrt());
        let (seen, start) = (worst.clone(), Cell::new(0));
        // `check` multiplies the starts by the effort. Its root goes into longer climbs instead.
        check(1, move |source| {
            if start.replace(start.get() + 1) % stride != 0 {
                return;
            }
            let (mut best, mut height) = (self.sample(source), 0.0);
            for tries in 0..100 * stride {
                let is_starting = tries < 4 + stride || height == 0.0;
                let next = if is_starting { self.sample(source) } else { self.step(source, &best) };
                let Some(found) = score(&next.0, &next.1) else { continue };
                assert!(
                    found <= 1.0,
                    "{found} times the bound, at eps {}: {next:?}",
                    self.float.eps
                );
                if found >= height {
                    (best, height) = (next, found);
                }
            }
            seen.set(height.max(seen.get()));
        });
        let Self { rows, columns, float, .. } = self;
        println!(
            "{name}, {rows}x{columns}, eps {:.0e}: {:.3} of the bound",
            float.eps,
            worst.get()
        );
        assert!(worst.get() > 0.0, "{name}, {rows}x{columns}: the search scored nothing");
    }
}

fn search_squares(
    name: &str,
    is_symmetric: bool,
    score: fn(&Square, &Table, &Table) -> Option<f64>,
) {
    for subject in Square::all() {
        Space::square(&subject, is_symmetric).search(name, move |a, b| score(&subject, a, b));
    }
}

#[test]
fn no_inverse_is_beyond_its_bound() {
    search_squares("inverse", false, |subject, a, _| judge::inverse(subject, a));
}

#[test]
fn no_solution_is_beyond_its_bound() {
    search_squares("solve", false, judge::solution);
}

#[test]
fn no_cholesky_factor_or_solution_is_beyond_its_bound() {
    search_squares("Cholesky factor", true, |subject, a, _| judge::cholesky_factor(subject, a));
    search_squares("Cholesky solve", true, judge::cholesky_solution);
}

#[test]
fn no_determinant_is_beyond_its_bound() {
    search_squares("determinant", false, |subject, a, _| {
        judge::determinant(subject, a, (subject.determinant)(a))
    });
    search_squares("Lu determinant", false, |subject, a, _| {
        judge::determinant(subject, a, (subject.lu_determinant)(a))
    });
}

#[test]
fn no_fit_is_beyond_its_bound() {
    for subject @ Fit { rows, columns, float, .. } in Fit::all() {
        let space = Space { rows, columns, float, is_symmetric: false };
        space.search("least squares", move |a, b| judge::fit(&subject, a, b));
    }
}

/// The score of a verdict is near one on both sides of the grey band. Each side is climbed apart.
#[test]
fn no_verdict_is_on_the_wrong_side_of_the_grey_band() {
    fn of_both<const REFUSED: bool>(subject: &Square, a: &Table, b: &Table) -> Option<f64> {
        let errors = [(subject.inverse)(a).err(), (subject.solve)(a, b).err()];
        let is_seen = errors.iter().any(|&error| (error == Some(Error::Singular)) == REFUSED);
        is_seen.then(|| judge::verdict(subject, a, REFUSED))
    }
    search_squares("accepted", false, of_both::<false>);
    search_squares("refused", false, of_both::<true>);
    search_squares("Cholesky verdict", true, |subject, a, _| judge::cholesky_verdict(subject, a));
}
