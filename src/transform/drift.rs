//! How far numbers may be from a rotation, and the way back to one.

use num_traits::abs;

use crate::kernels::checked_sum_of_products;
use crate::precision::tolerance::Tolerance;
use crate::precision::{Precision, Work, precision, tolerance};
use crate::scalar::largest_magnitude;
use crate::simd::{Lanes, order};
use crate::{Error, Real, Vector3};

/// Each iteration halves a large error and squares a small one; a tolerable drift takes three.
const MOST_ITERATIONS: usize = 40;

/// The columns of a 3x3 matrix.
pub(crate) type Basis<T> = [Vector3<T>; 3];

/// How near a matrix or quaternion is to a rotation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drift {
    /// Only rounding separates them, so it is kept bit for bit.
    Rounding,
    /// It counts as a rotation, and is replaced by the nearest one.
    Tolerable,
    /// It is something else, or not finite.
    Excessive,
}

impl Drift {
    /// Judges the largest entry of `|RᵀR - I|`. It does not tell a mirror from a rotation.
    #[inline(always)]
    pub(super) fn of_basis<T: Real>(basis: &Basis<T>) -> Self {
        let p = precision::<T>();
        if p.is_lossless() && is_orthonormal(p, basis) {
            Self::Rounding
        } else {
            Self::measure(basis)
        }
    }

    #[inline(never)]
    fn measure<T: Real>(basis: &Basis<T>) -> Self {
        let p = precision::<T>();
        let worst = largest_magnitude(&excesses(basis).map(|entry| p.widen(entry)));
        Self::judge(p, worst, || worst, tolerance::ROTATION)
    }

    /// Judges the distance of a quaternion's length from one.
    #[inline(always)]
    pub(super) fn of_quaternion<T: Real>([x, y, z, w]: [T; 4]) -> Self {
        let terms = [x, y, z, w, T::one()];
        let excess = checked_sum_of_products(&terms, &terms, 4).unwrap_or_else(T::largest);
        let p = precision::<T>();
        let (excess, one) = (p.widen(excess), p.lit(1.0));
        Self::judge(p, abs(excess), || abs((one + excess).sqrt() - one), tolerance::UNIT_LENGTH)
    }

    /// Rounding is judged by a sum of squares, which is at hand; `drift` only if that fails.
    #[inline(always)]
    fn judge<P: Precision>(
        p: P,
        in_squares: P::Work,
        drift: impl Fn() -> P::Work,
        allowed: Tolerance,
    ) -> Self {
        if in_squares <= p.tolerance(tolerance::ROTATION_ROUNDING) {
            Self::Rounding
        } else if drift() <= p.tolerance(allowed) {
            Self::Tolerable
        } else {
            Self::Excessive
        }
    }
}

/// The six distinct entries of `RᵀR - I`. One that does not fit, or is NaN, is the largest value.
pub(crate) fn excesses<T: Real>(basis: &Basis<T>) -> [T; 6] {
    [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)].map(|(i, j)| {
        let identity = if i == j { T::one() } else { T::zero() };
        let [a, b] = [i, j].map(|k| basis[k].extend(identity).to_array());
        checked_sum_of_products(&a, &b, 3).unwrap_or_else(T::largest)
    })
}

/// Whether all [`excesses`] are rounding, worked out side by side.
#[inline(always)]
fn is_orthonormal<P: Precision>(p: P, [x, y, z]: &Basis<P::Scalar>) -> bool {
    let products = Products::of([x.widen(p), y.widen(p), z.widen(p)]);
    let allowed = Lanes::splat(p.tolerance(tolerance::ROTATION_ROUNDING));
    (products.squares - Lanes::splat(p.lit(1.0))).abs().all_at_most(allowed)
        & products.overlaps.abs().all_at_most(allowed)
}

/// The dot products among three vectors. The fourth lanes repeat the first.
pub(super) struct Products<W: Work> {
    /// `x·x`, `y·y` and `z·z`.
    pub(super) squares: W::Lanes,
    /// `x·y`, `y·z` and `z·x`.
    pub(super) overlaps: W::Lanes,
}

impl<W: Work> Products<W> {
    #[inline(always)]
    pub(super) fn of([x, y, z]: Basis<W>) -> Self {
        let row = |i: usize| W::Lanes::new([x[i], y[i], z[i], x[i]]);
        let rows = [row(0), row(1), row(2)];
        let next =
            [rows[0].shuffle::<NEXT>(), rows[1].shuffle::<NEXT>(), rows[2].shuffle::<NEXT>()];
        Self {
            squares: Lanes::sum_of_products(rows, rows),
            overlaps: Lanes::sum_of_products(rows, next),
        }
    }
}

/// Gives each of three lanes the value of the next, and keeps the fourth equal to the first.
pub(super) const NEXT: i32 = order(1, 2, 0, 1);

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

/// The drift of a matrix, or [`Error::NotRigid`] if that is excessive or it mirrors.
#[inline(always)]
pub(super) fn check_rotation<T: Real>(basis: &Basis<T>) -> Result<Drift, Error> {
    let drift = Drift::of_basis(basis);
    let [x, y, z] = *basis;
    let is_rotation = drift != Drift::Excessive && x.cross(y).dot(z) > T::zero();
    if is_rotation { Ok(drift) } else { Err(Error::NotRigid) }
}

/// The columns of the inverse transpose.
pub(crate) fn reciprocal<W: Work>([x, y, z]: Basis<W>) -> Basis<W> {
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let determinant = x.dot(cofactors[0]);
    cofactors.map(|column| column / determinant)
}

/// Takes a basis that is nearly a rotation to the nearest one, by Newton's
/// iteration `R ← (R + R⁻ᵀ) / 2`.
pub(super) fn without_drift<P: Precision>(p: P, basis: &Basis<P::Scalar>) -> Basis<P::Work> {
    let mut basis = basis.map(|axis| axis.widen(p));
    for _ in 0..MOST_ITERATIONS {
        let other = reciprocal(basis);
        let steps = [0, 1, 2].map(|i| (other[i] - basis[i]) * p.lit(0.5));
        basis = [0, 1, 2].map(|i| basis[i] + steps[i]);
        // What is left is half the square of the step.
        if steps.iter().all(|step| step.dot(*step) * p.lit(4.0) <= p.eps()) {
            break;
        }
    }
    basis
}
