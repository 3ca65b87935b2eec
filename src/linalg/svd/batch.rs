//! The SVD of a group of matrices, which the batches of polar factors and rotations share.

use num_traits::Zero;

use super::jacobi::{complete, orthogonalize_abreast};
use super::{Parts, Svd, first};
use crate::kernels::arrays::from_fn;
use crate::linalg::batch::{Answer, Answers, Flags, Problems};
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// For [`batch::svd`](crate::batch::svd).
impl<T: Real, const R: usize, const C: usize, L: Layout> Answer<T, R, C, L> for Svd<T, R, C, L> {
    fn alone(matrix: &Matrix<T, R, C, L>, _: &Vector<T, R>) -> Result<Self, Error> {
        matrix.svd()
    }

    #[inline(always)]
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags {
        abreast::<T, R, C>(problems, answers)
    }

    #[inline(always)]
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error> {
        Parts::of_lane(answers, lane).rounded(precision::<T>())
    }
}

/// [`Parts::decompose`] of each lane, as far as the lanes can go together.
#[inline(always)]
pub(in crate::linalg) fn abreast<T: Real, const R: usize, const C: usize>(
    problems: &Problems<T>,
    answers: &mut Answers<T>,
) -> Flags {
    let (p, zero) = (precision::<T>(), Zero::zero());
    let (mut u, mut values, mut v) = (problems.lines::<R, C>(0), [zero; C], [[zero; C]; C]);
    let is_solved = if const { R >= C } {
        orthogonalize_abreast(p, &mut u, &mut values, &mut v)
    } else {
        (0..R).for_each(|i| v[i] = from_fn(|j| u[j][i]));
        u = [[zero; R]; C];
        orthogonalize_abreast(p, first::<_, R>(&mut v), first(&mut values), first(&mut u))
    };
    answers.write(0, u.as_flattened());
    answers.write(R * C, &values);
    answers.write(R * C + C, v.as_flattened());
    is_solved
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    /// Finishes one lane of what [`abreast`] wrote.
    #[inline(always)]
    pub(in crate::linalg) fn of_lane<T>(answers: &Answers<T>, lane: usize) -> Self
    where
        T: Real<Precision: Precision<Work = W>>,
    {
        let p = precision::<T>();
        let u = p.widen_all(&answers.lane(0, lane));
        let [values] = p.widen_all(&answers.lane(R * C, lane));
        let mut v = p.widen_all(&answers.lane(R * C + C, lane));
        if const { R < C } {
            complete(&mut v, R);
        }
        Self { u, values, v, shift: 0 }
    }
}
