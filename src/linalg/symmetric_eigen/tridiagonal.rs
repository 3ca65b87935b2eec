//! Eigenvalues and eigenvectors of a larger symmetric matrix, by the QR iteration.
//!
//! Reflections first make the matrix tridiagonal. Each step of the iteration then rotates the top
//! two lines as a shifted QR step would, and chases the entry that this creates down and out. With
//! Wilkinson's shift the last off-diagonal entry vanishes, as a rule in two steps.

use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::givens::Rotation;
use crate::kernels::householder::Mirror;
use crate::kernels::vectors::{interleaved_dot, subtract, vectorized, weighted_sum};
use crate::scalar::{Work, largest_magnitude, max};

/// Wilkinson's shift always converges, and ten times sooner than this.
const MOST_STEPS_PER_VALUE: usize = 30;

/// The eigenvalues of `a`, in no order. It turns the lines of `vectors` as it does those of `a`.
pub(super) fn diagonalize<W: Work, const N: usize>(
    a: &mut [[W; N]; N],
    vectors: &mut [[W; N]; N],
) -> Result<[W; N], Error> {
    vectorized::<W, N, _>(
        #[inline(always)]
        || {
            let mut beside = reduce(a, vectors);
            let mut diagonal = from_fn(|k| a[k][k]);
            iterate(&mut diagonal, &mut beside, vectors)?;
            Ok(diagonal)
        },
    )
}

/// Makes `a` tridiagonal. Its diagonal stays in it, and the entries beside that are returned.
#[inline(always)]
fn reduce<W: Work, const N: usize>(a: &mut [[W; N]; N], vectors: &mut [[W; N]; N]) -> [W; N] {
    let mut beside = [W::zero(); N];
    for k in 1..N {
        beside[k - 1] = a[k - 1][k];
        if k + 1 < N
            && let Some((mirror, image)) = Mirror::onto_axis(k, a[k - 1])
        {
            beside[k - 1] = image;
            // With the normal `v`, the reflected matrix is `A - v·wᵀ - w·vᵀ` for this `w`.
            let (v, weight) = (&mirror.normal, mirror.weight);
            let mut w = weighted_sum(&a[k..], &v[k..], 0).map(|entry| entry * weight);
            let along = W::lit(0.5) * weight * interleaved_dot(&w, v);
            subtract(&mut w, along, v);
            for j in k..N {
                let (v_j, w_j) = (v[j], w[j]);
                for i in 0..N {
                    a[j][i] -= v_j * w[i] + w_j * v[i];
                }
            }
            mirror.reflect_across(vectors, 1);
        }
    }
    beside
}

#[inline(always)]
fn iterate<W: Work, const N: usize>(
    diagonal: &mut [W; N],
    beside: &mut [W; N],
    vectors: &mut [[W; N]; N],
) -> Result<(), Error> {
    let negligible = W::eps() * max(largest_magnitude(diagonal), largest_magnitude(beside));
    let mut steps = 0..MOST_STEPS_PER_VALUE * N;
    for last in (1..N).rev() {
        while beside[last - 1].abs() > negligible {
            steps.next().ok_or(Error::NoConvergence)?;
            let first = (1..last).rfind(|&k| beside[k - 1].abs() <= negligible).unwrap_or(0);
            // The shift is the eigenvalue of the last 2x2 block that is nearer to its last entry.
            let (gap, b) = (diagonal[last] - diagonal[last - 1], beside[last - 1]);
            let shift = diagonal[last] + Rotation::diagonalizing(gap, b).1 * b;
            let (mut x, mut bulge, mut b) = (diagonal[first] - shift, beside[first], beside[first]);
            for k in first..last {
                let (rotation, length) = Rotation::onto_first_axis(x, bulge);
                let Rotation { cos, sin } = rotation;
                if k > first {
                    beside[k - 1] = length;
                }
                let change = sin * (diagonal[k + 1] - diagonal[k]) - cos * (b + b);
                diagonal[k] += sin * change;
                diagonal[k + 1] -= sin * change;
                (x, bulge, b) = (-b - cos * change, -sin * beside[k + 1], cos * beside[k + 1]);
                rotation.turn_lines(vectors, k, k + 1);
            }
            beside[last - 1] = x;
        }
    }
    Ok(())
}
