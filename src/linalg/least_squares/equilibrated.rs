//! Least squares for floats, in which the units of a column play no part.
//!
//! Each column is equilibrated by a power of two before the singular values are judged. If the
//! columns are dependent, the scaled system's shortest solution is not the user's shortest. The two differ
//! by a vector of the null space, which is therefore projected out in the user's units.

use super::{is_data, project_out};
use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::quick::subtract_in_two_words;
use crate::kernels::vectors::{count, dot, min, narrow, subtract};
use crate::linalg::svd::Parts;
use crate::matrix::vector::length_of;
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{
    Field, Precision, Work, check_finite, constant, largest_magnitude, max, tolerance,
};

/// The first round solves, and the second mends its rounding.
const ROUNDS_AT_FULL_RANK: usize = 2;

/// Each further round mends what leaving out a null vector's doubtful entries did to the fit.
const ROUNDS_AT_LOWER_RANK: usize = 5;

/// The shortest best `x`, for a matrix given as columns.
pub(super) fn fit<W: Work, P: Precision<Work = W>, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    b: &[P::Scalar; R],
) -> Result<[P::Scalar; C], Error> {
    check_finite(columns.as_flattened())?;
    let sizes: [W; C] = from_fn(|j| p.widen(largest_magnitude(&columns[j])));
    let noise =
        min(p.lit(tolerance::NOISE_COLUMN) * p.eps() * largest_magnitude(&sizes), p.eps().sqrt());
    let is_doubtful = |j: usize| W::zero() < sizes[j] && sizes[j] < noise;
    // A column of zeros stays, in the unit of the largest, since it may carry a derivative.
    let unit = |j: usize| if sizes[j] > W::zero() { &sizes[j..=j] } else { &sizes[..] };
    let mut shifts = from_fn(|j| (R > C || !is_doubtful(j)).then(|| shift_to(0, unit(j))));
    let mut best = fit_scaled(p, columns, b, &shifts)?;
    for j in (0..C).filter(|&j| R > C && is_doubtful(j)) {
        let shift = shifts[j].take();
        let without = fit_scaled(p, columns, b, &shifts)?;
        if is_data(without.residual, best.residual, without.rounding)? {
            shifts[j] = shift;
        } else {
            best = without;
        }
    }
    narrow(p, &best.x)
}

/// A solution, and in the unit of the scaled `b`, the length of its residual and the rounding in that.
struct Fit<W, const C: usize> {
    x: [W; C],
    residual: W,
    rounding: W,
}

/// The fit of the columns that have a shift, which brings their largest entry into `1..2`.
fn fit_scaled<W: Work, P: Precision<Work = W>, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    b: &[P::Scalar; R],
    shifts: &[Option<i32>; C],
) -> Result<Fit<W, C>, Error> {
    let mut columns = p.widen_all(columns);
    for (column, shift) in columns.iter_mut().zip(shifts) {
        *column = shift.map_or([W::zero(); R], |shift| shifted(column, shift));
    }
    let mut svd = Parts::zeros();
    svd.decompose(p, |i, j| columns[j][i])?;
    let rank = svd.rank(p, None);
    let [b] = p.widen_all(&[*b]);
    let b_shift = shift_to(0, &b);
    let b = shifted(&b, b_shift);

    // Relative to the largest, these turn the scaled unknowns into the user's.
    let most = shifts.iter().flatten().max().copied().unwrap_or(0);
    let units = shifts.map(|shift| shift.map_or(0, |shift| shift - most));
    if (1..C).contains(&rank) {
        let noise = count::<W>(R.max(C)) * p.eps() * svd.values[0] / svd.values[rank - 1];
        let noise = min(noise, p.lit(tolerance::MOST_NOISE_IN_NULL_VECTOR));
        orthonormalize_in_units(&mut svd.v[rank..], &units, noise);
    }
    let (mut y, mut residual) = ([W::zero(); C], b);
    for round in 0..if rank == C { ROUNDS_AT_FULL_RANK } else { ROUNDS_AT_LOWER_RANK } {
        residual = b;
        subtract_in_two_words(&mut residual, &y, &columns);
        let step = svd.divide(&from_fn(|k| dot(&svd.u[k], &residual)), rank);
        // Two words overflow a little sooner than one, and a half float can get there.
        if round > 0 && check_finite(&step).is_err() {
            break;
        }
        y = from_fn(|j| y[j] + step[j]);
        if rank < C {
            let mut x = from_fn(|j| y[j].shifted(units[j]));
            project_out(&mut x, &svd.v[rank..]);
            y = from_fn(|j| x[j].shifted(-units[j]));
        }
    }
    Ok(Fit {
        x: from_fn(|j| shifts[j].map_or(W::zero(), |shift| y[j].shifted(shift - b_shift))),
        residual: svd.residual(residual, rank),
        rounding: count::<W>(R) * p.eps() * (length_of(&b) + length_of(&y)),
    })
}

/// Turns a basis of the scaled null space into an orthonormal one in the user's units.
///
/// An entry within `noise` of zero is made zero, since its unit could make it outweigh the true
/// entries. The basis is first brought to echelon form, the weightiest entry first. That uncovers
/// such zeros, and keeps one heavy entry from making all the vectors nearly parallel.
fn orthonormalize_in_units<W: Work, const C: usize>(
    basis: &mut [[W; C]],
    units: &[i32; C],
    noise: W,
) {
    for k in 0..basis.len() {
        let (mut best, mut heaviest) = ((k, 0), W::zero());
        for (i, j) in (k..basis.len()).flat_map(|i| (0..C).map(move |j| (i, j))) {
            let entry = basis[i][j];
            if entry.abs() <= noise {
                // A dual number keeps its derivative.
                basis[i][j] -= constant(entry);
            } else if entry.abs().shifted(units[j]) > heaviest {
                (best, heaviest) = ((i, j), entry.abs().shifted(units[j]));
            }
        }
        basis.swap(k, best.0);
        let (done, rest) = basis.split_at_mut(k);
        let [vector, rest @ ..] = rest else { return };
        for other in rest.iter_mut().filter(|_| heaviest > W::zero()) {
            subtract(other, other[best.1] / vector[best.1], vector);
        }
        *vector = from_fn(|j| vector[j].shifted(units[j]));
        *vector = shifted(vector, shift_to(0, vector));
        project_out(vector, done);
        let length = max(length_of(vector), W::eps());
        *vector = vector.map(|entry| entry / length);
    }
}
