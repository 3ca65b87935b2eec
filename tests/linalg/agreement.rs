//! The laws that tie `inverse`, `solve`, `lu`, `cholesky` and `determinant` together.

use laymat::Error;

use crate::judge::{self, Truth};
use crate::search::Space;
use crate::subject::Square;
use crate::support::exact::nearest;
use crate::support::{Source, check};
use crate::table::{Table, table};

/// Checks a law on samples of each size and float. It gets `n·ρ·eps` too.
fn for_samples(is_symmetric: bool, law: fn(&mut Source, &Square, &Table, f64)) {
    for subject in Square::all() {
        check(20, move |source| {
            let (a, _) = Space::square(&subject, is_symmetric).sample(source);
            let nearness = Truth::of(&a).map(|truth| truth.nearness_to_singular(subject.float.eps));
            law(source, &subject, &a, nearness.unwrap_or(f64::INFINITY));
        });
    }
}

/// Whether the matrix must be refused, unless it is in the grey band.
fn is_singular(nearness: f64) -> Option<bool> {
    (!(0.25..2.0).contains(&nearness)).then_some(nearness >= 2.0)
}

/// Powers of two for the rows and for the columns, which leave every entry in the normal range.
fn units(source: &mut Source, subject: &Square) -> Table {
    let reach = (subject.float.largest.log2() / 3.0) as i32;
    table(2, subject.n, |_, _| 2_f64.powi(source.below(2 * reach as usize) as i32 - reach))
}

#[test]
fn inverse_solve_and_lu_agree_on_what_is_singular_in_any_units() {
    for_samples(false, |source, subject, a, nearness| {
        let Some(is_singular) = is_singular(nearness) else { return };
        let (n, units) = (subject.n, units(source, subject));
        let b = table(n, 1, |_, _| 1.0);
        for a in [a, &table(n, n, |i, j| units[0][i] * a[i][j] * units[1][j])] {
            for result in [(subject.inverse)(a), (subject.solve)(a, &b), (subject.lu_solve)(a, &b)]
            {
                assert_eq!(result == Err(Error::Singular), is_singular, "{a:?}");
            }
        }
    });
}

#[test]
fn cholesky_takes_the_definite_matrices_that_inverse_takes_in_any_units() {
    for_samples(true, |source, subject, a, nearness| {
        let Some(is_singular) = is_singular(nearness) else { return };
        let is_good = !is_singular && judge::is_positive_definite(a);
        let (n, units) = (subject.n, units(source, subject));
        for a in [a, &table(n, n, |i, j| units[0][i] * a[i][j] * units[0][j])] {
            let refusal = (subject.cholesky_factor)(a).err();
            assert_eq!(refusal, (!is_good).then_some(Error::NotPositiveDefinite), "{a:?}");
            assert_eq!((subject.inverse)(a) == Err(Error::Singular), is_singular, "{a:?}");
        }
    });
}

#[test]
fn a_determinant_in_range_has_the_right_sign_in_any_units() {
    for_samples(false, |source, subject, a, nearness| {
        let (n, Some(truth)) = (subject.n, Truth::of(a)) else { return };
        // The columns undo what the rows do to the determinant, but not to its terms.
        let units = &units(source, subject)[0];
        let scaled = table(n, n, |i, j| units[i] * a[i][j] / units[n - 1 - j]);
        let truth = nearest(&truth.determinant);
        if 8.0 * nearness < 1.0 && subject.float.is_in_range(truth.abs()) {
            for a in [a, &scaled] {
                let ratio = (subject.determinant)(a) / truth;
                assert!((ratio - 1.0).abs() <= 8.0 * nearness, "{ratio}: {a:?}");
            }
        }
    });
}

#[test]
fn lu_gives_the_bits_of_solve() {
    for_samples(false, |source, subject, a, _| {
        let b = subject.float.rounded(&table(subject.n, 1, |_, _| source.between(-1.0, 1.0)));
        assert_eq!((subject.lu_solve)(a, &b), (subject.solve)(a, &b), "{a:?}");
    });
}
