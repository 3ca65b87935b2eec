//! A group of positive definite systems, solved side by side.

use num_traits::Zero;

use super::{factor, is_tiny, radius_limit};
use crate::linalg::batch::{Answer, Answers, Flags, InLanes, Problems};
use crate::linalg::symmetry::has_small_gaps;
use crate::scalar::Abreast;
use crate::{Error, Layout, Matrix, Real, Vector};

/// For [`batch::cholesky_solve`](crate::batch::cholesky_solve).
impl<T: Real, const N: usize, L: Layout> Answer<T, N, N, L> for Vector<T, N> {
    const LARGEST: usize = 8;

    fn alone(matrix: &Matrix<T, N, N, L>, vector: &Vector<T, N>) -> Result<Self, Error> {
        matrix.cholesky()?.solve(*vector)
    }

    #[inline(always)]
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags {
        let (a, mut x) = (|j, i| problems.entry(j * N + i), problems.lines::<1, N>(N * N));
        let mut is_solved = has_small_gaps::<_, N>(a);
        let (mut l, mut size) = ([[Zero::zero(); N]; N], InLanes::<T>::zero());
        for k in 0..N {
            is_solved = is_solved & !is_tiny(a(k, k));
            size = x[k][0].abs().larger(size);
        }
        factor::write_lower_half(a, &mut l);
        let is_regular = factor::factor(&mut l).is_below(Abreast::splat(radius_limit(N)));
        factor::solve(&l, &mut x);
        for k in 0..N {
            is_solved = is_solved & x[k][0].finite_lanes();
        }
        answers.write(0, x.as_flattened());
        is_solved & is_regular & !is_tiny(size)
    }

    #[inline(always)]
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error> {
        let [x] = answers.lane(0, lane);
        Ok(x.into())
    }
}
