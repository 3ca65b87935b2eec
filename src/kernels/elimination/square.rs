//! Inverses, solutions and determinants: each by the quickest method whose result passes its test.

use num_traits::{One, Zero};

use super::lending::{change_widened, widened};
use super::refine::solve_in_closed_form;
use super::{Factors, Pivoting, Pivots, Rows, careful, quick};
use crate::Error;
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::cofactors::{
    Guard, {self},
};
use crate::scalar::{Field, Precision, Work, tolerance};

/// Writes the inverse of `a` into `inverse`.
#[inline(never)]
pub(crate) fn inverse<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    inverse: &mut Rows<P::Scalar, N>,
) -> Result<(), Error> {
    let is_good = if const { !P::IS_LOSSLESS } {
        let unit = |i: usize, j: usize| if i == j { One::one() } else { Zero::zero() };
        let identity = from_fn(|i| from_fn(|j| unit(i, j)));
        solve_with_spare_digits(p, Pivots::LargestInColumn, a, &identity, inverse)
    } else if const { N <= 4 } {
        invert_by_cofactors(p.careful(), a, inverse)
    } else {
        widened(p, a, |a| change_widened(p, inverse, |x| quick::invert(a, x)))
    };
    if is_good {
        return Ok(());
    }
    let p = p.careful();
    careful::inverse(p, a, &mut |i, j, entry| p.narrow(entry).map(|entry| inverse[i][j] = entry))
}

/// A second try of cofactors, where they cancel too much to be trusted unseen: as they do for a
/// view-projection far from the origin. They get more digits, or else a test of their residual.
#[inline(never)]
fn invert_by_cofactors<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    inverse: &mut Rows<P::Scalar, N>,
) -> bool {
    let a = p.widen_all(a);
    // The ratio of permanent to determinant, times `N`, bounds `ρ`.
    let guard = Guard::new(p.lit(1.0 / 32.0) / p.eps());
    let matrix = Stored { arrays: &a, are_rows: true };
    let Some(mut x) = cofactors::inverse::<<P::Work as Work>::Lanes, N>(matrix, guard) else {
        return false;
    };
    if const { P::IS_LOSSLESS }
        && !quick::vouch_for_inverse(&a, &mut x, tolerance::COFACTOR_RESIDUAL)
    {
        return false;
    }
    *inverse = p.round_all(&x);
    super::is_finite(inverse)
}

/// The solution for a matrix of floats up to 4x4, if its cofactors give a good one.
#[inline(always)]
pub(crate) fn solve_small<P: Precision, const N: usize>(
    p: P,
    a: Stored<'_, P::Scalar, N>,
    b: &[P::Scalar; N],
) -> Option<[P::Scalar; N]> {
    if const { N > 4 || !P::IS_LOSSLESS } {
        return None;
    }
    let x = widened(
        p,
        a.arrays,
        #[inline(always)]
        |arrays| {
            solve_in_closed_form(
                Stored { arrays, are_rows: a.are_rows },
                &from_fn(|i| p.widen(b[i])),
            )
        },
    )?;
    Some(from_fn(|i| p.round(x[i])))
}

/// Writes into `x` the solution for each column of `b`, by elimination.
#[inline]
pub(crate) fn solve<P: Precision, const N: usize, const K: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
) -> Result<(), Error> {
    if const { !P::IS_LOSSLESS } {
        return solve_afresh(p, Pivots::LargestInColumn, a, b, x);
    }
    let mut factors = Factors::start(a);
    let is_regular = factor(p, a, &mut factors);
    solve_factored(p, is_regular.then_some(&factors), a, b, x)
}

/// Eliminates a copy of the float matrix `a` in place, and says whether that shows it to be regular.
#[inline(always)]
pub(crate) fn factor<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    copy: &mut Factors<P::Scalar, N>,
) -> bool {
    copy.change_widened(p, |factors| {
        factors.eliminate(&mut Pivots::LargestInColumn);
        widened(p, a, |a| factors.show_regular(a))
    })
}

/// [`solve`] for a float, with the factors of `a` if they have shown that it is not singular.
#[inline(always)]
pub(crate) fn solve_factored<P: Precision, const N: usize, const K: usize>(
    p: P,
    factors: Option<&Factors<P::Scalar, N>>,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
) -> Result<(), Error> {
    let mut solved = [false; K];
    if let Some(factors) = factors {
        solved = factors.widened(p, |factors| {
            widened(p, a, |a| widened(p, b, |b| change_widened(p, x, |x| factors.solve(a, b, x))))
        });
        if solved.iter().all(|&solved| solved) {
            return Ok(());
        }
    }
    careful::solve(p.careful(), a, b, x, &solved)
}

/// [`solve`] for fixed point, whose factors cannot be kept without losing digits.
#[inline]
pub(crate) fn solve_afresh<P: Precision, const N: usize, const K: usize>(
    p: P,
    pivoting: impl Pivoting<N> + Copy,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
) -> Result<(), Error> {
    if solve_with_spare_digits(p, pivoting, a, b, x) {
        return Ok(());
    }
    careful::solve(p.careful(), a, b, x, &[false; K])
}

#[inline]
fn solve_with_spare_digits<P: Precision, const N: usize, const K: usize>(
    p: P,
    pivoting: impl Pivoting<N> + Copy,
    a: &Rows<P::Scalar, N>,
    b: &[[P::Scalar; K]; N],
    x: &mut [[P::Scalar; K]; N],
) -> bool {
    quick::solve_with_spare_digits(p, pivoting, a, b, x)
        || quick::solve_with_spare_digits(p.careful(), pivoting, a, b, x)
}

/// The determinant, of a matrix of any size.
#[inline(never)]
pub(crate) fn determinant<P: Precision, const N: usize>(p: P, a: &Rows<P::Scalar, N>) -> P::Scalar {
    let determinant = if const { P::IS_LOSSLESS } {
        widened(p, a, determinant_of_floats).map(|determinant| p.round(determinant))
    } else {
        quick::determinant_with_spare_digits(p, a)
            .or_else(|| quick::determinant_with_spare_digits(p.careful(), a))
    };
    determinant.unwrap_or_else(|| careful::determinant(p.careful(), a))
}

#[inline(never)]
fn determinant_of_floats<W: Work, const N: usize>(a: &Rows<W, N>) -> Option<W> {
    let mut factors = Factors::start(a);
    factors.eliminate(&mut quick::safest_pivots(a));
    let (product, shift) = factors.determinant();
    factors.determine_determinant(a).then(|| product.shifted(shift))
}

/// The careful path would give right answers too, at many times the cost, so only these tests notice
/// a quick path that never succeeds.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Real;
    use crate::scalar::precision;

    /// Dense and well conditioned, with the large entries off the diagonal.
    fn ordinary<T: Real, const N: usize>() -> Rows<T, N> {
        let weight = |i: usize, j: usize| if j == (i + 1) % N { 4.0 } else { 0.0 };
        from_fn(|i| from_fn(|j| T::lit(weight(i, j) + libm::sin((i * N + j * j) as f64) * 0.5)))
    }

    fn floats_stay_on_the_quick_path<P: Precision, const N: usize>(p: P) {
        let (a, b) = (ordinary::<P::Scalar, N>(), [One::one(); N]);
        for are_rows in [false, true] {
            assert_eq!(solve_small(p, Stored { arrays: &a, are_rows }, &b).is_some(), N <= 4);
        }
        let (a, mut x) = (p.widen_all(&a), [[P::Work::zero(); N]; N]);
        assert!(quick::invert(&a, &mut x));
        assert!(determinant_of_floats(&a).is_some());
        let mut factors = Factors::start(&a);
        factors.eliminate(&mut Pivots::LargestInColumn);
        assert!(factors.bound_shows_regular());
        let mut unrefined = x;
        factors.invert(&mut unrefined);
        assert_eq!(x, unrefined);
        assert_eq!(factors.solve(&a, &[[One::one()]; N], &mut [[Zero::zero()]; N]), [true]);
    }

    #[test]
    fn ordinary_floats_stay_on_the_quick_path() {
        floats_stay_on_the_quick_path::<_, 3>(precision::<f32>());
        floats_stay_on_the_quick_path::<_, 4>(precision::<f64>());
        floats_stay_on_the_quick_path::<_, 6>(precision::<f32>());
        floats_stay_on_the_quick_path::<_, 9>(precision::<f64>());
    }

    #[test]
    #[cfg(feature = "fixed")]
    fn ordinary_fixed_point_stays_in_its_own_working_type() {
        let (p, a) = (precision::<fixed::types::I16F16>(), ordinary::<_, 6>());
        let (b, mut x) = ([[One::one()]; 6], [[Zero::zero()]; 6]);
        assert!(quick::is_regular_with_spare_digits(p, &a));
        assert!(quick::solve_with_spare_digits(p, Pivots::LargestInColumn, &a, &b, &mut x));
        assert!(quick::determinant_with_spare_digits(p, &a).is_some());
    }
}
