//! What `Lu` gives beside a solution.

use laymat::{Layout, Matrix, Matrix3, Real, RowMajor};

use crate::judge;
use crate::peer::{assert_agrees, number, to_peer};
use crate::subject::Square;
use crate::support::{check, float, for_every_scalar_in_one_layout, matrix};
use crate::table::{table, transposed};

fn the_factors_of_a_small_matrix_are_exact<T: Real, L: Layout>() {
    let a: Matrix3<T, L> = matrix([[1.0, 2.5, 4.25], [-2.0, 1.0, 1.5], [4.0, 2.0, 1.0]]);
    let lu = a.lu().unwrap();
    assert_eq!(lu.permutation(), [2, 1, 0]);
    assert_eq!(lu.l(), matrix([[1.0, 0.0, 0.0], [-0.5, 1.0, 0.0], [0.25, 1.0, 1.0]]));
    assert_eq!(lu.u(), matrix([[4.0, 2.0, 1.0], [0.0, 2.0, 2.0], [0.0, 0.0, 2.0]]));

    let cycle: Matrix3<T, L> = matrix([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert_eq!(cycle.lu().unwrap().permutation(), [2, 0, 1]);
    assert_eq!(cycle.lu().unwrap().p(), cycle.transpose());
}

fn lu_gives_the_inverse_and_the_determinant<T: Real, L: Layout>() {
    check(10, |source| {
        let (a, b) = (source.conditioned::<T, 6, L>(0.5, 2.0), source.matrix::<T, 6, 2, L>(1.0));
        let (ours, peer) = (a.lu().unwrap(), to_peer(a).lu());
        assert_agrees::<T>(to_peer(ours.inverse().unwrap()), peer.try_inverse().unwrap());
        assert_agrees::<T>(number(float(ours.determinant())), number(peer.determinant()));
        let x = a.solve_matrix(&b).unwrap();
        assert_agrees::<T>(to_peer(x), peer.solve(&to_peer(b)).unwrap());
        assert_eq!((ours.solve_matrix(&b), a.solve(b.column(1))), (Ok(x), Ok(x.column(1))));
    });
}

for_every_scalar_in_one_layout!(
    the_factors_of_a_small_matrix_are_exact,
    lu_gives_the_inverse_and_the_determinant
);

/// The first row is the pivot, and its multiples swamp the entries of the others.
#[test]
fn the_determinant_keeps_its_bound_where_row_pivots_lose_it() {
    let corners = [
        [[2.0, 3e6, 3e6, 0.0], [1.0, 1.1, 2.3, 0.0], [1.0, 2.2, 1.4, 0.0], [0.0, 0.0, 0.0, 1.0]],
        [[2e6, 3e6, 3e6, 0.0], [1e6, 1.1, 2.3, 0.0], [1e6, 2.2, 1.4, 0.0], [0.0, 0.0, 0.0, 1.0]],
        // Here no pivot cancels, but an entry above the last one does.
        [[2.0, 3e6, 0.0, 3e6], [1.0, 1.1, 1.0, 2.3], [1.0, 2.2, 3.0, 1.4], [0.0, 0.0, 1.0, 1.0]],
    ];
    for subject in Square::all().iter().filter(|subject| subject.n >= 3) {
        for corner in corners {
            let entry =
                |i: usize, j: usize| if i.max(j) < 4 { corner[i][j] } else { f64::from(i == j) };
            let a = subject.float.rounded(&table(subject.n, subject.n, entry));
            for a in [&transposed(&a), &a] {
                let score = judge::determinant(subject, a, (subject.lu_determinant)(a));
                assert!(score.unwrap() <= 1.0, "{a:?}");
            }
        }
    }
}

#[test]
fn the_product_of_the_pivots_does_not_overflow_on_the_way() {
    let (big, small) = (2_f32.powi(50), 2_f32.powi(-50));
    let a =
        Matrix::<f32, 6, 6, RowMajor>::from_diagonal([big, big, big, small, small, -small].into());
    assert_eq!(a.lu().unwrap().determinant(), -1.0);
}
