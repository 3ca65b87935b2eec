//! Lengths and directions, at any scale.
//!
//! Squaring halves a float's range. Where the sum of squares shows that this did harm, the
//! vector is first scaled by a power of two, which is exact. Fixed point needs no such care: its
//! kernels sum the squares exactly.

use super::Vector;
use crate::kernels::{self, Kernels};
use crate::scalar::scaling::{exponent, shift_to, shifted};
use crate::scalar::{Precision, Work, largest_magnitude, precision};
use crate::{Error, Real, Scalar};

/// # Lengths
impl<T: Scalar, const N: usize> Vector<T, N> {
    /// The Euclidean length. It overflows or underflows only if the result does.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(0.0, 1e30_f32).length(), 1e30);
    /// ```
    #[doc(alias("norm", "magnitude"))]
    #[inline]
    pub fn length(&self) -> T
    where
        T: Real,
    {
        if let Some(length) = kernels::of::<T>().exact_length(&self.0) {
            return length;
        }
        let p = precision::<T>();
        let vector = self.widen(p);
        let square = vector.dot(vector);
        if Work::is_safe_square(square) {
            return p.round(square.sqrt());
        }
        p.round(if is_zero(vector) { square } else { rescaled_length(&{ vector.0 }, square) })
    }

    /// The dot product with itself. Unlike [`length`](Self::length) it serves integers, and it
    /// overflows as soon as the square does.
    ///
    /// ```
    /// assert_eq!(laymat::Vector2::new(3, 4).length_squared(), 25);
    /// ```
    #[doc(alias = "norm_squared")]
    #[inline]
    pub fn length_squared(&self) -> T {
        self.dot(*self)
    }

    /// The distance to another point.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Vector2::new(1.0, 1.0).distance(Vector2::new(4.0, 5.0)), 5.0);
    /// ```
    #[doc(alias = "metric_distance")]
    #[inline]
    pub fn distance(&self, other: Self) -> T
    where
        T: Real,
    {
        // If a difference overflows, so does the distance.
        (self - other).length()
    }

    /// The unit vector in the same direction, however short or long this one is.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] for the zero vector, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// assert_eq!(Vector2::new(0.0, -1e-40_f32).normalize()?, Vector2::new(0.0, -1.0));
    /// assert_eq!(Vector2::<f32>::zeros().normalize(), Err(Error::ZeroLength));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_normalize")]
    #[inline(always)]
    pub fn normalize(&self) -> Result<Self, Error>
    where
        T: Real,
    {
        if let Some(direction) = kernels::of::<T>().exact_direction(&self.0) {
            return direction.map(Self);
        }
        let p = precision::<T>();
        let mut vector = self.widen(p);
        let mut square = vector.dot(vector);
        if !Work::is_safe_square(square) {
            if is_zero(vector) {
                return Err(Error::ZeroLength);
            }
            vector.check_finite()?;
            vector = rescaled(vector.detached()).ok_or(Error::ZeroLength)?;
            square = vector.dot(vector);
        }
        Ok((vector / square.sqrt()).round_to(p))
    }
}

/// Whether every component has the value zero. That is too common, in a body at rest, for a cold path.
#[inline(always)]
fn is_zero<W: Work, const N: usize>(vector: Vector<W, N>) -> bool {
    vector.0.iter().fold(true, |all, component| all & (component.abs() <= W::zero()))
}

/// A finite vector times the power of two that brings its largest component into `1..2`, or
/// `None` if it is zero.
#[cold]
pub(crate) fn rescaled<W: Work, const N: usize>(vector: Vector<W, N>) -> Option<Vector<W, N>> {
    Some(Vector(shifted(&vector.0, -exponent(largest_magnitude(&vector.0))?)))
}

/// The careful way to run a formula whose products could leave the range of a float.
///
/// The result must be proportional to the `lengths`, and inversely so to the `rates`. Each group is
/// multiplied by the power of two that brings its largest component into `1..2`, which is
/// exact, and the result is scaled back. So it overflows only if the true result does.
#[cold]
pub(crate) fn at_unit_scale<
    W: Work,
    const N: usize,
    const K: usize,
    const J: usize,
    const M: usize,
>(
    lengths: [Vector<W, N>; K],
    rates: [Vector<W, N>; J],
    formula: impl FnOnce([Vector<W, N>; K], [Vector<W, N>; J]) -> Option<Vector<W, M>>,
) -> Option<Vector<W, M>> {
    let shift = |group| shift_to(0, Vector::as_arrays(group).as_flattened());
    let (of_lengths, of_rates) = (shift(&lengths), shift(&rates));
    let result = formula(
        lengths.map(|v| Vector(shifted(&v.0, of_lengths))),
        rates.map(|v| Vector(shifted(&v.0, of_rates))),
    )?;
    Some(Vector(shifted(&result.0, of_rates - of_lengths)))
}

/// The root of the sum of squares.
#[inline]
pub(crate) fn length_of<W: Work>(components: &[W]) -> W {
    let square = sum_of_squares(components.iter().copied());
    if Work::is_safe_square(square) { square.sqrt() } else { rescaled_length(components, square) }
}

#[cold]
fn rescaled_length<W: Work>(components: &[W], square: W) -> W {
    match exponent(largest_magnitude(components)) {
        Some(exponent) if components.iter().all(W::is_finite) => {
            let scaled = components.iter().map(|&x| W::times_power_of_two(x, -exponent));
            W::times_power_of_two(sum_of_squares(scaled).sqrt(), exponent)
        }
        // The sum of squares is zero, infinite or NaN, and so is its own root.
        _ => square,
    }
}

#[inline(always)]
fn sum_of_squares<W: Work>(components: impl Iterator<Item = W>) -> W {
    components.map(|x| x * x).reduce(W::add).unwrap_or_else(W::zero)
}
