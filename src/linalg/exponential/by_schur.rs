//! The exponential of a matrix that is far from normal: `exp(Q·T·Qᵀ) = Q·exp(T)·Qᵀ`.
//!
//! The powers of such a matrix are what remains of much larger terms, and each squaring magnifies
//! the rounding of the one before. In the triangle `T` the large entries stay above the diagonal,
//! where they do not multiply each other into it.

use super::{Cancellation, Square, multiply, scale_and_square, unbalance};
use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::narrow;
use crate::linalg::eigen::Form;
use crate::scalar::Precision;
use crate::scalar::scaling::shifted;

/// Replaces the rows of a finite matrix by those of its exponential.
#[cold]
#[inline(never)]
pub(super) fn exponentiate<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    let mut form = Form::<_, N, N>::zeros();
    form.reduce(p, rows, true)?;
    let mut powers = [form.t; 4];
    (0..N).for_each(|i| powers[0][i] = shifted(&form.t[i], -form.shift));
    scale_and_square(p, &mut powers, &mut form.t, Cancellation::Accept)?;
    // The columns of `Q` are the rows of its transpose.
    let result = &mut powers[0];
    (0..N).for_each(|i| result[i] = from_fn(|k| form.q[k][i]));
    multiply(result, &form.t);
    multiply(result, &form.q);
    unbalance(result, &form.scales);
    for i in 0..N {
        rows[i] = narrow(p, &result[i])?;
    }
    Ok(())
}
