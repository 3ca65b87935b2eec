//! Eigenvalues, eigenvectors and the real Schur form of any square matrix.
//!
//! The matrix is [balanced](balance), made Hessenberg by reflections, and brought to Schur form by
//! [Francis' iteration](francis). Its eigenvalues are then those of the [blocks](block) on the
//! diagonal, and its [vectors] follow by substitution.

mod block;
mod francis;
mod vectors;

use num_complex::Complex;

use self::block::eigenvalue;
use super::balance;
use crate::kernels::arrays::from_fn;
use crate::kernels::householder::Mirror;
use crate::kernels::vectors::{convert, count, narrow};
use crate::scalar::choice::careful_in_fixed_point;
use crate::scalar::scaling::{shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work, check_finite};
use crate::{Error, Layout, Matrix, Real};

/// The eigenvalues and eigenvectors of a square matrix: what [`Matrix::eigen`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// // A quarter turn about z leaves that axis as it is.
/// let turn = Matrix::from_rows([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
/// let eigen = turn.eigen()?;
/// assert_eq!(eigen.values()[2], laymat::Complex::new(1.0, 0.0));
/// assert_eq!(eigen.vectors()[2].map(|entry| entry.re), [0.0, 0.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "EigenSolver")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Eigen<T, const N: usize> {
    values: [Complex<T>; N],
    vectors: [[Complex<T>; N]; N],
}

impl<T: Real, const N: usize> Eigen<T, N> {
    /// The eigenvalues, by ascending real part and then imaginary part.
    #[doc(alias = "eigenvalues")]
    #[inline]
    pub fn values(&self) -> [Complex<T>; N] {
        self.values
    }

    /// One unit vector for each value: `A·vectors[k] = values[k]·vectors[k]`.
    ///
    /// The largest component of each is real and positive, so a real value has a real vector. A
    /// defective matrix has too few independent vectors, and some of these are then nearly equal.
    #[doc(alias = "eigenvectors")]
    #[inline]
    pub fn vectors(&self) -> [[Complex<T>; N]; N] {
        self.vectors
    }
}

/// `A = Q·T·Qᵀ` in real numbers: what [`Matrix::schur`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[1.0, 2.0], [3.0, 2.0]]);
/// let schur = a.schur()?;
/// assert!((schur.q() * schur.t() * schur.q().transpose() - a).norm() < 1e-14);
/// assert_eq!(schur.t().to_rows(), [[-1.0, -1.0], [0.0, 4.0]]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "RealSchur")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Schur<T, const N: usize, L: Layout> {
    q: Matrix<T, N, N, L>,
    t: Matrix<T, N, N, L>,
}

impl<T: Real, const N: usize, L: Layout> Schur<T, N, L> {
    /// The orthogonal factor.
    #[inline]
    pub fn q(&self) -> Matrix<T, N, N, L> {
        self.q
    }

    /// The factor that is upper triangular but for 2x2 blocks on its diagonal.
    ///
    /// Each real eigenvalue stands on the diagonal, in no order. Each complex pair `a ± i·√(-b·c)`
    /// is a block `[a b; c a]`.
    #[inline]
    pub fn t(&self) -> Matrix<T, N, N, L> {
        self.t
    }
}

/// # Eigenvalues of any square matrix
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The eigenvalues, by ascending real part and then imaginary part. Real ones have an imaginary
    /// part of exactly zero, and the others come in exact conjugate pairs.
    ///
    /// The matrix is balanced first, so the units of its states do not matter. Rounding can move the
    /// value of a Jordan block of size `k` by `eps^(1/k)`. For a symmetric matrix,
    /// [`symmetric_eigen`](Self::symmetric_eigen) is quicker and its values are always real.
    ///
    /// # Errors
    /// - [`Error::Overflow`] if an eigenvalue does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    /// - [`Error::NoConvergence`] if the iteration reaches its bound, as no known matrix does.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// use laymat::Complex;
    ///
    /// // The poles of a damped spring, x'' = -5x - 2x'.
    /// let poles = Matrix::from_rows([[0.0, 1.0], [-5.0, -2.0]]).eigenvalues()?;
    /// assert_eq!(poles, [Complex::new(-1.0, -2.0), Complex::new(-1.0, 2.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("eigvals", "complex_eigenvalues", "poles"))]
    pub fn eigenvalues(&self) -> Result<[Complex<T>; N], Error> {
        careful_in_fixed_point!(p of T, {
            let mut form = Form::<_, N, 0>::zeros();
            form.decompose(p, &self.to_rows(), true)?;
            form.sorted_values(p, &mut [(); N])
        })
    }

    /// The eigenvalues with their vectors. See [`Eigen`].
    ///
    /// The values are those of [`eigenvalues`](Self::eigenvalues), bit for bit. As in LAPACK, each
    /// residual `A·v - λ·v` is small in the units of the balanced matrix.
    ///
    /// # Errors
    /// As for [`eigenvalues`](Self::eigenvalues).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Where a Markov chain settles: five times as often in its first state.
    /// let steady = Matrix::from_rows([[0.9_f64, 0.5], [0.1, 0.5]]).eigen()?.vectors()[1];
    /// assert!((steady[0].re / steady[1].re - 5.0).abs() < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("eig", "eigenvectors"))]
    pub fn eigen(&self) -> Result<Eigen<T, N>, Error> {
        careful_in_fixed_point!(p of T, {
            let mut form = Form::<_, N, N>::zeros();
            form.decompose(p, &self.to_rows(), true)?;
            let mut vectors = [[Complex::default(); N]; N];
            form.find_vectors(p, &mut vectors);
            let values = form.sorted_values(p, &mut vectors)?;
            Ok(Eigen { values, vectors })
        })
    }

    /// The real Schur form. See [`Schur`].
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry of `T` does not fit, and otherwise as for
    /// [`eigenvalues`](Self::eigenvalues).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let t = Matrix::from_rows([[2.0, 0.0], [7.0, 3.0]]).schur()?.t();
    /// assert_eq!(t.to_rows(), [[3.0, 7.0], [0.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_schur")]
    pub fn schur(&self) -> Result<Schur<T, N, L>, Error> {
        careful_in_fixed_point!(p of T, {
            let mut form = Form::<_, N, N>::zeros();
            form.decompose(p, &self.to_rows(), false)?;
            let t = Matrix::from_rows(from_fn(|i| shifted(&form.t[i], -form.shift))).narrow(p)?;
            Ok(Schur { q: Matrix::from_columns(p.round_all(&form.q)), t })
        })
    }
}

/// Replaces the rows of a finite `A` by those of `T` in `A = Q·T·Qᵀ`, and writes the columns of `Q`.
#[inline(never)]
pub(super) fn real_schur<P: Precision, const N: usize>(
    t: &mut [[P::Work; N]; N],
    q: &mut [[P::Work; N]; N],
) -> Result<(), Error> {
    let mut form = Form::zeros();
    form.t.copy_from_slice(t);
    form.reduce::<P>(false)?;
    (0..N).for_each(|i| t[i] = shifted(&form.t[i], -form.shift));
    q.copy_from_slice(&form.q);
    Ok(())
}

/// `D⁻¹·A·D·2^shift = Q·T·Qᵀ`, where `D` is diagonal. `V` is `N`, or zero if `Q` is not wanted. In
/// that case only the diagonal blocks of `T` are right.
struct Form<W, const N: usize, const V: usize> {
    /// The rows of `T`.
    t: [[W; N]; N],
    /// The columns of `Q`.
    q: [[W; V]; N],
    /// The binary exponents of `D`.
    scales: [i32; N],
    shift: i32,
}

impl<W: Work, const N: usize, const V: usize> Form<W, N, V> {
    #[inline]
    fn zeros() -> Self {
        Self { t: [[W::zero(); N]; N], q: [[W::zero(); V]; N], scales: [0; N], shift: 0 }
    }

    /// Becomes the Schur form of a matrix. Unless it `may_scale`, `D` is the identity.
    fn decompose<P: Precision<Work = W>>(
        &mut self,
        p: P,
        rows: &[[P::Scalar; N]; N],
        may_scale: bool,
    ) -> Result<(), Error> {
        check_finite(rows.as_flattened())?;
        convert(rows, &mut self.t, |entry| p.widen(entry));
        self.reduce::<P>(may_scale)
    }

    /// The same, for the matrix that `T` holds.
    fn reduce<P: Precision<Work = W>>(&mut self, may_scale: bool) -> Result<(), Error> {
        let (order, coupled) = balance::permute(&mut self.t);
        let scales = if may_scale { balance::scale(&mut self.t, coupled) } else { [0; N] };
        for k in 0..N {
            self.scales[order[k]] = scales[k];
            self.q[k] = from_fn(|i| if i == order[k] { W::one() } else { W::zero() });
        }
        // Products of two entries must fit, and below that as much range as possible is left.
        let top = top_exponent::<W>() / 4;
        self.shift = shift_to(0, self.t.as_flattened());
        if (-top..=0).contains(&self.shift) || self.shift.abs() <= top / 4 {
            self.shift = 0;
        } else {
            self.shift += top.min(30);
            self.t.iter_mut().for_each(|row| *row = shifted(row, self.shift));
        }
        if const { P::MAY_CARRY_DERIVATIVES && N > 1 } {
            // The iteration would drop the derivative of an entry that is zero from the start.
            // After a reflection in a mirror of no particular direction there is no such entry.
            let oblique = Mirror::onto_axis(0, from_fn(|i| count::<W>(i + 2).sqrt()));
            oblique.iter().for_each(|(mirror, _)| self.reflect(mirror, 0));
        }
        self.make_hessenberg();
        self.iterate()
    }

    /// Clears all that is below the entries just under the diagonal.
    fn make_hessenberg(&mut self) {
        for k in 1..N.saturating_sub(1) {
            if let Some((mirror, image)) = Mirror::onto_axis(k, from_fn(|i| self.t[i][k - 1])) {
                self.reflect(&mirror, k);
                self.t[k][k - 1] = image;
                (k + 1..N).for_each(|i| self.t[i][k - 1] = W::zero());
            }
        }
    }

    /// Reflects `T` from both sides. Its first `unused` columns are zero or about to be set.
    fn reflect(&mut self, mirror: &Mirror<W, N>, unused: usize) {
        mirror.reflect_across(&mut self.t, unused);
        for row in &mut self.t {
            mirror.reflect(row);
        }
        mirror.reflect_across(&mut self.q, 0);
    }

    /// The eigenvalues in their public order. Each diagonal entry's takes its vector with it.
    fn sorted_values<P: Precision<Work = W>, A>(
        &self,
        p: P,
        vectors: &mut [A; N],
    ) -> Result<[Complex<P::Scalar>; N], Error> {
        let mut parts = [[num_traits::zero(); 2]; N];
        for k in 0..N {
            let Complex { re, im } = eigenvalue(&self.t, k);
            let [re, size] = narrow(p, &shifted(&[re, im.abs()], -self.shift))?;
            parts[k] = [re, if im < W::zero() { -size } else { size }];
        }
        for k in (1..N).rev().flat_map(|last| 0..last) {
            if parts[k + 1] < parts[k] {
                parts.swap(k, k + 1);
                vectors.swap(k, k + 1);
            }
        }
        Ok(parts.map(|[re, im]| Complex::new(re, im)))
    }
}
