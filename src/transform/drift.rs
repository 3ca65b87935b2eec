//! How far numbers may be from a rotation, and the way back to one.

use num_traits::abs;

use crate::kernels::checked_sum_of_products;
use crate::precision::{Precision, Work, precision, tolerance};
use crate::scalar::largest_magnitude;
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
    pub(super) fn of_basis<T: Real>(basis: &Basis<T>) -> Self {
        let entry = |(i, j): (usize, usize)| {
            let identity = if i == j { T::one() } else { T::zero() };
            let [a, b] = [i, j].map(|k| basis[k].extend(identity).to_array());
            checked_sum_of_products(&a, &b, 3).unwrap_or_else(T::largest)
        };
        let entries = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)].map(entry);
        let p = precision::<T>();
        let worst = largest_magnitude(&entries.map(|entry| p.widen(entry)));
        Self::judge(p, worst, || worst)
    }

    /// Judges the distance of a quaternion's length from one.
    pub(super) fn of_quaternion<T: Real>([x, y, z, w]: [T; 4]) -> Self {
        let terms = [x, y, z, w, T::one()];
        let excess = checked_sum_of_products(&terms, &terms, 4).unwrap_or_else(T::largest);
        let p = precision::<T>();
        let (excess, one) = (p.widen(excess), p.lit(1.0));
        Self::judge(p, abs(excess), || abs((one + excess).sqrt() - one))
    }

    /// Rounding is judged by a sum of squares, which is at hand; `drift` only if that fails.
    fn judge<P: Precision>(p: P, in_squares: P::Work, drift: impl Fn() -> P::Work) -> Self {
        if in_squares <= p.tolerance(tolerance::ROTATION_ROUNDING) {
            Self::Rounding
        } else if drift() <= p.tolerance(tolerance::ROTATION) {
            Self::Tolerable
        } else {
            Self::Excessive
        }
    }
}

/// Whether the finite last row of a matrix is that of an affine one.
pub(super) fn is_affine<T: Real>(last_row: &[T]) -> bool {
    let p = precision::<T>();
    let allowed = p.tolerance(tolerance::LAST_ROW);
    last_row.iter().rev().enumerate().all(|(from_end, &entry)| {
        let expected = p.lit(if from_end == 0 { 1.0 } else { 0.0 });
        abs(p.widen(entry) - expected) <= allowed
    })
}

/// The drift of a finite matrix, or [`Error::NotRigid`] if that is excessive or it mirrors.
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
