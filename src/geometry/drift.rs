//! The rule that keeps a rotation a rotation.
//!
//! The drift of a matrix is the largest entry of `|RᵀR - I|`, and that of a quaternion is
//! `||q|² - 1|`. A call whose result could drift tests it. While the drift is only rounding, the
//! result keeps its bits. Otherwise a cold function replaces it by the nearest rotation.

use num_traits::abs;

use crate::kernels::checked_sum_of_products;
use crate::scalar::lanes::order;
use crate::scalar::{Lanes, Precision, Work, constant, in_lanes, max, precision, tolerance};
use crate::{Error, Real, Vector, Vector3};

/// Each iteration halves a large error and squares a small one; a tolerable drift takes three.
const MOST_ITERATIONS: usize = 40;

/// Takes lanes that hold the values of x, y, z and z to those of y, z, x and x.
const NEXT: i32 = order(1, 2, 0, 0);

/// The columns of a 3x3 matrix.
pub(crate) type Basis<T> = [Vector3<T>; 3];

/// The drift that is put down to rounding.
#[inline(always)]
fn rounding<T: Real>() -> T {
    let p = precision::<T>().bounded();
    p.round(p.tolerance(tolerance::ROTATION_ROUNDING))
}

/// Whether only rounding separates the length of any vector from one.
#[inline(always)]
pub(super) fn is_unit<T: Real, const N: usize>(vector: Vector<T, N>) -> bool {
    let square = checked_sum_of_products(&vector.to_array(), &vector.to_array(), N);
    square.is_some_and(|square| abs(square - T::one()) <= rounding())
}

/// The vector as it is if only rounding separates its length from one, and otherwise normalised.
/// What is not finite passes through.
#[inline(always)]
pub(super) fn tidied_unit<T: Real, const N: usize>(vector: Vector<T, N>) -> Vector<T, N> {
    #[cold]
    #[inline(never)]
    fn normalized<T: Real, const N: usize>(vector: Vector<T, N>) -> Vector<T, N> {
        vector.normalize().unwrap_or(vector)
    }
    if !is_unit(vector) {
        normalized(vector.detached())
    } else if T::Precision::MAY_CARRY_DERIVATIVES {
        with_derivatives_of(vector, normalized(vector))
    } else {
        vector
    }
}

/// The values of `kept`, bit for bit, with the derivatives of `corrected`.
///
/// A dual number's value can be a rotation while its derivative leads away from the rotations. So
/// the correction is applied even then, but with its value taken out.
pub(super) fn with_derivatives_of<T: Real, const N: usize>(
    kept: Vector<T, N>,
    corrected: Vector<T, N>,
) -> Vector<T, N> {
    kept - (kept - corrected).map(|change| change - constant(change))
}

/// Whether the drift is at most `allowed`, which that of NaN is not. Numbers from outside must pass
/// [`may_be_a_rotation`] first: this does not tell a mirror from a rotation, and could overflow.
#[inline(always)]
pub(super) fn drifts_at_most<T: Real>([x, y, z]: &Basis<T>, allowed: T) -> bool {
    let row = |i: usize| in_lanes([x[i], y[i], z[i], z[i]]);
    rows_drift_at_most([row(0), row(1), row(2)], allowed)
}

/// [`drifts_at_most`] of the matrix that has these rows, each with its last entry repeated.
#[inline(always)]
fn rows_drift_at_most<V: Lanes>(rows: [V; 3], allowed: V::Scalar) -> bool {
    let next = [rows[0].shuffle::<NEXT>(), rows[1].shuffle::<NEXT>(), rows[2].shuffle::<NEXT>()];
    // These are `(x·x, y·y, z·z)` and `(x·y, y·z, z·x)`.
    let (squares, overlaps) =
        (Lanes::sum_of_products(rows, rows), Lanes::sum_of_products(rows, next));
    (squares - V::splat(num_traits::one()))
        .abs()
        .max(overlaps.abs())
        .all_at_most(Lanes::splat(allowed))
}

/// Whether the drift of a motion, given as its padded columns, is only rounding.
#[inline(always)]
pub(super) fn is_orthonormal<T: Real>([x, y, z, _]: [[T; 4]; 4]) -> bool {
    // Gathered entry by entry, the rows would be read back from memory, and wait for it.
    let [a, b, c, _] = Lanes::transposed([in_lanes(x), in_lanes(y), in_lanes(z), in_lanes(z)]);
    rows_drift_at_most([a, b, c], rounding())
}

/// Whether a basis that comes from outside keeps its bits. The inverse of a motion is its transpose,
/// whose drift can be three times as large, so either the columns or the rows may be orthonormal.
#[inline(always)]
pub(super) fn is_orthonormal_either_way<T: Real>(basis @ [x, y, z]: &Basis<T>) -> bool {
    let row = |i: usize| Vector3::new(x[i], y[i], z[i]);
    drifts_at_most(&[row(0), row(1), row(2)], rounding()) || drifts_at_most(basis, rounding())
}

/// Whether the entries are small enough for a rotation, which NaN is not, and the determinant is
/// positive. Within ±1.25, the determinant and the dot products of the axes fit every scalar.
#[inline(always)]
pub(super) fn may_be_a_rotation<T: Real>(basis @ [x, y, z]: &Basis<T>) -> bool {
    let (entries, limit) = (Vector::as_arrays(basis).as_flattened(), T::lit(1.25));
    entries.iter().fold(true, |all, &entry| all & (-limit <= entry) & (entry <= limit))
        && x.cross(*y).dot(*z) > T::zero()
}

/// Whether the finite last row of a matrix is that of an affine one.
#[inline]
pub(super) fn is_affine<T: Real>(last_row: &[T]) -> bool {
    let p = precision::<T>();
    let allowed = p.tolerance(tolerance::LAST_ROW);
    last_row.iter().rev().enumerate().all(|(from_end, &entry)| {
        let expected = p.lit(if from_end == 0 { 1.0 } else { 0.0 });
        abs(p.widen(entry) - expected) <= allowed
    })
}

/// The columns of the inverse transpose.
#[inline(always)]
pub(crate) fn reciprocal<W: Work>([x, y, z]: Basis<W>) -> Basis<W> {
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let divide = W::divider(x.dot(cofactors[0]));
    [cofactors[0].map(divide), cofactors[1].map(divide), cofactors[2].map(divide)]
}

/// The rotation nearest to a basis that does not mirror, by Newton's iteration for the polar
/// decomposition: `R ← (R + R⁻ᵀ) / 2`.
#[inline]
pub(super) fn orthonormalized<P: Precision>(p: P, mut basis: Basis<P::Work>) -> Basis<P::Work> {
    // The derivatives of dual numbers converge one step after their values.
    let mut needs_one_more = P::MAY_CARRY_DERIVATIVES;
    for _ in 0..MOST_ITERATIONS {
        let (other, mut largest) = (reciprocal(basis), p.lit(0.0));
        for i in 0..3 {
            let step = (other[i] - basis[i]) * p.lit(0.5);
            basis[i] += step;
            largest = max(step.max_abs(), largest);
        }
        // What is left is half the square of the step, whose columns are within twice `largest`.
        let has_converged = (largest * largest) * p.lit(4.0) <= p.eps() * p.lit(0.25);
        if has_converged && !core::mem::take(&mut needs_one_more) {
            break;
        }
    }
    basis
}

/// [`orthonormalized`] in the scalar. A basis that is singular or not finite stays as it is.
#[cold]
#[inline(never)]
pub(super) fn nearest_rotation<T: Real>(basis: Basis<T>) -> Basis<T> {
    fn within<P: Precision>(p: P, [x, y, z]: Basis<P::Scalar>) -> Result<Basis<P::Scalar>, Error> {
        let [x, y, z] = orthonormalized(p, [x.widen(p), y.widen(p), z.widen(p)]);
        Ok([x.narrow(p)?, y.narrow(p)?, z.narrow(p)?])
    }
    // Up to this drift the determinant is a divisor that the bounded precision can take.
    let (p, is_near) = (precision::<T>(), drifts_at_most(&basis, T::lit(0.125)));
    if is_near { within(p.bounded(), basis) } else { within(p, basis) }.unwrap_or(basis)
}
