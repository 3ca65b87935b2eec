//! Whole powers of a square matrix.

use super::product::multiply;
use crate::Scalar;

/// A positive power of a matrix given as columns. It reads the exponent from its top bit down, so
/// that every product on the way is a lower power and none can overflow needlessly.
#[inline]
pub(crate) fn by_squaring<T: Scalar, const N: usize>(
    base: &[[T; N]; N],
    exponent: u32,
) -> [[T; N]; N] {
    let mut power = *base;
    for bit in (0..exponent.ilog2()).rev() {
        power = multiply(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = multiply(&power, base);
        }
    }
    power
}
