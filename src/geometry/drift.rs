//! How far numbers may be from a rotation, and the way back to one.

use num_traits::abs;

use crate::kernels::{checked_sum_of_products, sum_of_products};
use crate::scalar::lanes::order;
use crate::scalar::tolerance::Tolerance;
use crate::scalar::{Lanes, Precision, Work, largest_magnitude, max, precision, tolerance};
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
        if is_orthonormal(basis) { Self::Rounding } else { Self::measure(basis) }
    }

    #[inline(never)]
    fn measure<T: Real>(basis: &Basis<T>) -> Self {
        let (p, excesses) = (precision::<T>(), excesses(basis));
        if are_rounding(excesses) {
            return Self::Rounding;
        }
        Self::judge(
            p,
            largest_magnitude(&excesses.map(|entry| p.widen(entry))),
            tolerance::ROTATION,
        )
    }

    /// Judges the distance of a quaternion's length from one.
    #[inline(always)]
    pub(super) fn of_quaternion<T: Real>(xyzw: [T; 4]) -> Self {
        if is_unit(xyzw) {
            return Self::Rounding;
        }
        let p = precision::<T>();
        let (excess, one) = (p.widen(excess_of_square(xyzw)), p.lit(1.0));
        Self::judge(p, abs((one + excess).sqrt() - one), tolerance::UNIT_LENGTH)
    }

    /// Judges a drift that is more than rounding.
    #[inline(always)]
    fn judge<P: Precision>(p: P, drift: P::Work, allowed: Tolerance) -> Self {
        if drift <= p.tolerance(allowed) { Self::Tolerable } else { Self::Excessive }
    }
}

/// Whether each of these departures from the identity can be put down to rounding.
#[inline(always)]
fn are_rounding<T: Real, const N: usize>(excesses: [T; N]) -> bool {
    let p = precision::<T>().bounded();
    let allowed = p.round(p.tolerance(tolerance::ROTATION_ROUNDING));
    excesses.iter().fold(true, |all, &excess| all & (-allowed <= excess) & (excess <= allowed))
}

/// The squared length less one, or the largest value if that does not fit or is NaN.
#[inline(always)]
fn excess_of_square<T: Real>([x, y, z, w]: [T; 4]) -> T {
    let terms = [x, y, z, w, T::one()];
    checked_sum_of_products(&terms, &terms, 4).unwrap_or_else(T::largest)
}

/// Whether only rounding separates a quaternion's length from one.
#[inline(always)]
pub(super) fn is_unit<T: Real>(xyzw: [T; 4]) -> bool {
    if precision::<T>().is_lossless() {
        // What overflows fails the comparison by itself.
        return are_rounding([sum_of_products(&xyzw, &xyzw, 4) - T::one()]);
    }
    are_rounding([excess_of_square(xyzw)])
}

/// The six distinct entries of `RᵀR - I`. One that does not fit, or is NaN, is the largest value.
#[inline(always)]
pub(crate) fn excesses<T: Real>([x, y, z]: &Basis<T>) -> [T; 6] {
    #[inline(always)]
    fn excess<T: Real>(a: &Vector3<T>, b: &Vector3<T>, identity: T) -> T {
        checked_sum_of_products(&[a.x, a.y, a.z, identity], &[b.x, b.y, b.z, identity], 3)
            .unwrap_or_else(T::largest)
    }
    let (zero, one) = (T::zero(), T::one());
    [
        excess(x, x, one),
        excess(y, y, one),
        excess(z, z, one),
        excess(x, y, zero),
        excess(x, z, zero),
        excess(y, z, zero),
    ]
}

/// Whether all [`excesses`] are rounding. Floats work them out side by side.
#[inline(always)]
pub(super) fn is_orthonormal<T: Real>(basis: &Basis<T>) -> bool {
    let (p, [x, y, z]) = (precision::<T>(), basis);
    if !p.is_lossless() {
        return are_rounding(excesses(basis));
    }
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
    fn of([x, y, z]: Basis<W>) -> Self {
        let row = |i: usize| W::Lanes::new([x[i], y[i], z[i], x[i]]);
        Self::of_rows([row(0), row(1), row(2)])
    }

    /// Takes the rows of a basis, with fourth lanes that repeat the first.
    #[inline(always)]
    pub(super) fn of_rows(rows: [W::Lanes; 3]) -> Self {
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
#[inline(always)]
pub(crate) fn reciprocal<W: Work>([x, y, z]: Basis<W>) -> Basis<W> {
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let divide = W::divider(x.dot(cofactors[0]));
    let divided =
        |column: Vector3<W>| Vector3::new(divide(column.x), divide(column.y), divide(column.z));
    [divided(cofactors[0]), divided(cofactors[1]), divided(cofactors[2])]
}

/// Takes a basis that is nearly a rotation to the nearest one, by Newton's
/// iteration `R ← (R + R⁻ᵀ) / 2`.
#[inline]
pub(super) fn without_drift<P: Precision>(p: P, [x, y, z]: &Basis<P::Scalar>) -> Basis<P::Work> {
    let mut basis = [x.widen(p), y.widen(p), z.widen(p)];
    for _ in 0..MOST_ITERATIONS {
        let (other, mut largest) = (reciprocal(basis), p.lit(0.0));
        for i in 0..3 {
            for j in 0..3 {
                let step = (other[i][j] - basis[i][j]) * p.lit(0.5);
                basis[i][j] += step;
                largest = max(abs(step), largest);
            }
        }
        // What is left is half the square of the step, whose columns are within twice `largest`.
        if (largest * largest) * p.lit(4.0) <= p.eps() * p.lit(0.25) {
            break;
        }
    }
    basis
}

/// The nearest rotation to a product of two in fixed point, which rounding has moved a few steps.
#[inline(never)]
pub(super) fn restored<T: Real>(basis: &Basis<T>) -> Basis<T> {
    #[inline(always)]
    fn within<P: Precision>(p: P, basis: &Basis<P::Scalar>) -> Basis<P::Scalar> {
        let [x, y, z] = without_drift(p, basis);
        [x.round_to(p), y.round_to(p), z.round_to(p)]
    }
    let p = precision::<T>();
    if are_rotations_bounded::<T>() { within(p.bounded(), basis) } else { within(p, basis) }
}

/// Whether `T` has a [`bounded`](Precision::bounded) precision of its own, and steps so fine that a
/// rounded rotation is near a true one. Otherwise its determinant could be too small a divisor.
#[inline(always)]
pub(super) fn are_rotations_bounded<T: Real>() -> bool {
    !precision::<T>().is_lossless() && T::eps() <= T::lit(1.0 / 64.0)
}
