//! Matrices and factors as a working type sees them.
//!
//! `f32` and `f64` are their own working types, but generic code cannot name that. Converting them
//! would copy each matrix twice, so the types are compared, which the compiler does beforehand.

use core::any::Any;

use super::Factors;
use crate::Real;
use crate::scalar::Precision;

/// Runs `work` on a matrix in the working type.
#[inline(always)]
pub(crate) fn widened<P: Precision, const M: usize, const K: usize, R>(
    p: P,
    rows: &[[P::Scalar; M]; K],
    work: impl FnOnce(&[[P::Work; M]; K]) -> R,
) -> R {
    lend(rows, |rows| p.widen_all(rows), work)
}

/// Runs `work` on a matrix in the working type, and keeps what it makes of it.
#[inline(always)]
pub(super) fn change_widened<P: Precision, const M: usize, const K: usize, R>(
    p: P,
    rows: &mut [[P::Scalar; M]; K],
    work: impl FnOnce(&mut [[P::Work; M]; K]) -> R,
) -> R {
    lend_mut(rows, |rows| p.widen_all(rows), |rows| p.round_all(rows), work)
}

impl<T: Real, const N: usize> Factors<T, N> {
    /// Runs `work` on these factors in the working type.
    #[inline(always)]
    pub(crate) fn widened<P: Precision<Scalar = T>, R>(
        &self,
        p: P,
        work: impl FnOnce(&Factors<P::Work, N>) -> R,
    ) -> R {
        lend(self, |factors| factors.map(|entry| p.widen(entry)), work)
    }

    /// Runs `work` on these factors in the working type, and keeps what it makes of them.
    #[inline(always)]
    pub(crate) fn change_widened<P: Precision<Scalar = T>, R>(
        &mut self,
        p: P,
        work: impl FnOnce(&mut Factors<P::Work, N>) -> R,
    ) -> R {
        let widen = |factors: &Self| factors.map(|entry| p.widen(entry));
        lend_mut(self, widen, |factors| factors.map(|entry| p.round(entry)), work)
    }

    #[inline]
    fn map<U: Real>(&self, f: impl Fn(T) -> U) -> Factors<U, N> {
        let rows = crate::kernels::vectors::map(&self.rows, &f);
        Factors { rows, reciprocals: self.reciprocals.map(f), order: self.order }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn lend<A: Any, B: Any, R>(
    value: &A,
    convert: impl FnOnce(&A) -> B,
    work: impl FnOnce(&B) -> R,
) -> R {
    let copy;
    work(match (value as &dyn Any).downcast_ref() {
        Some(same) => same,
        None => {
            copy = convert(value);
            &copy
        }
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn lend_mut<A: Any, B: Any, R>(
    value: &mut A,
    convert: impl FnOnce(&A) -> B,
    convert_back: impl FnOnce(&B) -> A,
    work: impl FnOnce(&mut B) -> R,
) -> R {
    let mut copy = None;
    let result = work(match (value as &mut dyn Any).downcast_mut() {
        Some(same) => same,
        None => copy.insert(convert(value)),
    });
    if let Some(changed) = &copy {
        *value = convert_back(changed);
    }
    result
}
