//! The exponential of a matrix of large norm, with an estimate of its error.
//!
//! A twin of the power, changed by a few roundings, is squared beside it, and their gap estimates the
//! error. If the gap grows faster than it would for a normal matrix, the products have cancelled. The
//! same method is then applied to the Schur form, as `exp(Q·T·Qᵀ) = Q·exp(T)·Qᵀ`: in the triangle `T`
//! the large entries stay above the diagonal, where they do not multiply each other into it.

use num_traits::Zero;

use super::Square;
use super::nilpotent::sum_if_nilpotent;
use super::series::{halve, multiply, norm, square, sum_series};
use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{convert, count, min, narrow};
use crate::linalg::balance::scale;
use crate::linalg::eigen::real_schur;
use crate::scalar::scaling::least_normal;
use crate::scalar::{Precision, Work, is_fixed, largest_magnitude, max, tolerance};

/// Replaces the rows of a finite matrix by those of its exponential.
pub(super) fn exponentiate<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    let mut a = [[p.lit(0.0); N]; N];
    convert(rows, &mut a, |entry| p.widen(entry));
    let scales = scale(&mut a, 0..N);
    let halvings = halve(&mut a);
    let mut error = in_basis::<P, N>(&mut a, halvings, &scales, None);
    if const { !may_cancel::<P>() } && error.is_err() {
        let mut q = [[p.lit(0.0); N]; N];
        real_schur::<P, N>(&mut a, &mut q)?;
        error = in_basis::<P, N>(&mut a, halvings, &scales, Some(&q));
    }
    let error = error?;
    for i in 0..N {
        rows[i] = narrow(p, &a[i])?;
    }
    // A scalar with steps is promised the nearest one.
    let allowed = Work::times_power_of_two(p.step(), -(tolerance::GUARD_BITS as i32));
    if p.step().is_zero() || error <= allowed { Ok(()) } else { Err(Error::IllConditioned) }
}

/// Whether the products may cancel in the matrix's own basis. If not, the error must stay near that of
/// a normal matrix, or the Schur form takes over.
///
/// A narrow float has digits to spare for cancellation in its careful precision. A dual number
/// would lose its derivative in the Schur form of a defective matrix.
const fn may_cancel<P: Precision>() -> bool {
    size_of::<P::Scalar>() < size_of::<f64>() && !is_fixed::<P::Scalar>()
        || P::MAY_CARRY_DERIVATIVES
}

/// Replaces a matrix that was balanced by `scales` and then halved by the exponential of the original,
/// and returns an estimate of the largest error of an entry. After an error, `a` is as it was.
/// If `a` is a Schur form, `q` has the columns of its `Q`.
#[inline(never)]
fn in_basis<P: Precision, const N: usize>(
    a: &mut Square<P::Work, N>,
    halvings: i32,
    scales: &[i32; N],
    q: Option<&Square<P::Work, N>>,
) -> Result<P::Work, Error> {
    let mut room = [[[P::Work::zero(); N]; N]; 4];
    // The Schur form can be nilpotent through its rounding alone.
    if q.is_none() && sum_if_nilpotent::<P, N>(a, halvings, &mut room) {
        room.copy_within(..1, 1);
    } else {
        square_with_twin(a, halvings, q.is_some(), may_cancel::<P>(), &mut room)?;
    }
    let [result, twin, product, _] = &mut room;
    for power in [&mut *result, &mut *twin] {
        if let Some(q) = q {
            (0..N).for_each(|i| product[i] = from_fn(|k| q[k][i]));
            multiply(product, power);
            multiply(product, q);
            power.copy_from_slice(product);
        }
        for i in 0..N {
            power[i] = from_fn(|j| Work::times_power_of_two(power[i][j], scales[i] - scales[j]));
        }
    }
    a.copy_from_slice(result);
    Ok(gap(result, twin))
}

/// Writes `exp(A·2^halvings)` into `room[0]`, and its twin into `room[1]`.
fn square_with_twin<W: Work, const N: usize>(
    a: &Square<W, N>,
    halvings: i32,
    is_schur_form: bool,
    may_cancel: bool,
    room: &mut [Square<W, N>; 4],
) -> Result<(), Error> {
    let squarings = sum_series(a, room);
    let (largest, change) =
        (largest_magnitude(a.as_flattened()), W::lit(tolerance::TWIN_IN_WORKING_EPS) * W::eps());
    // The Schur form's rounding is relative to its largest entry, also below the diagonal.
    let everywhere =
        if is_schur_form { W::times_power_of_two(largest, -squarings) } else { W::zero() };
    let [pair @ .., copy, _] = room;
    for (i, j) in (0..N).flat_map(|i| (0..N).map(move |j| (i, j))) {
        // The diagonal changes most, which makes a Markov chain leak. The other weights are uneven,
        // so that they do not cancel in a matrix with structure.
        let weight = if i == j {
            W::one()
        } else {
            count::<W>(11 + (5 * i + 7 * j + i * j) % 11) / count(44)
        };
        pair[1][i][j] = pair[0][i][j] + change * weight * (pair[0][i][j] + everywhere);
    }
    let mut allowed = W::lit(tolerance::PARTED_TWIN);
    if !is_schur_form {
        let norm = W::times_power_of_two(norm(a), halvings) + count(N);
        // Once products cancel, the gap is a single sample of a random error, and can fall short of it
        // a thousandfold. So it must then leave a quarter of the digits.
        let cancelled = if may_cancel { W::eps().sqrt().sqrt() } else { W::zero() };
        allowed = min(W::lit(tolerance::CANCELLED_SQUARINGS) * change * norm + cancelled, allowed);
    }
    let mut ones = [W::one(); N];
    for _ in 0..halvings + squarings {
        square(pair, &mut ones, copy);
        // Each step is judged, since both powers can decay to zero after they have parted.
        let size = max(largest_magnitude(pair[0].as_flattened()), largest_magnitude(&ones));
        if gap(&pair[0], &pair[1]) > allowed * size + least_normal() {
            return Err(Error::IllConditioned);
        }
    }
    pair.iter_mut().for_each(|f| (0..N).for_each(|k| f[k][k] += ones[k]));
    Ok(())
}

/// The largest difference between entries. It passes over those that have both overflowed.
fn gap<W: Work, const N: usize>(a: &Square<W, N>, b: &Square<W, N>) -> W {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.fold(W::zero(), |gap, (&a, &b)| max((a - b).abs(), gap))
}
