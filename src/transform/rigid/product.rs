//! Applying a rigid motion: to a point, a direction or another motion.

use core::ops::{Mul, MulAssign};

use super::Rigid;
use crate::matrix::stamps::operator;
use crate::scalar::lanes::{Kernel, Lanes};
use crate::scalar::precision::{is_fixed, with_precision};
use crate::transform::product_of_iterators;
use crate::{Real, Vector3};

impl<T: Real> Rigid<T> {
    /// Rotates a point and then translates it.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0));
    /// assert_eq!(step.transform_point(Vector3::unit(0)), Vector3::new(2.0, 2.0, 3.0));
    /// assert_eq!(step.transform_vector(Vector3::unit(0)), Vector3::unit(0));
    /// ```
    #[doc(alias = "transform_point3")]
    #[inline(always)]
    #[must_use]
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        T::run_on_lanes(Apply::<T, true>(self, point))
    }

    /// Rotates a direction, which the translation does not move.
    #[doc(alias = "transform_vector3")]
    #[inline(always)]
    #[must_use]
    pub fn transform_vector(&self, vector: Vector3<T>) -> Vector3<T> {
        T::run_on_lanes(Apply::<T, false>(self, vector))
    }

    /// Undoes [`transform_point`](Self::transform_point). It subtracts the translation first, so
    /// far from the origin it is more accurate than going by the [`inverse`](Self::inverse).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0));
    /// assert_eq!(step.inverse_transform_point(step.translation()), Vector3::zeros());
    /// ```
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        with_precision!(T, |p| {
            let offset = point.widen(p) - self.translation().widen(p);
            Vector3::from(self.basis().map(|axis| axis.widen(p).dot(offset))).round(p)
        })
    }

    #[inline(always)]
    fn rotated<V: Lanes<Scalar = T>>(&self, vector: V) -> V {
        let ([a, b, c, _], [x, y, z, _]) = (self.columns, vector.spread());
        V::sum_of_products([V::new(a), V::new(b), V::new(c)], [x, y, z])
    }

    #[inline(always)]
    fn moved<V: Lanes<Scalar = T>>(&self, point: V) -> V {
        let ([a, b, c, t], [x, y, z, _]) = (self.columns, point.spread());
        let columns = [V::new(a), V::new(b), V::new(c), V::new(t)];
        V::sum_of_products(columns, [x, y, z, V::splat(T::one())])
    }
}

struct Apply<'a, T, const IS_POINT: bool>(&'a Rigid<T>, Vector3<T>);

impl<T: Real, const IS_POINT: bool> Kernel<T> for Apply<'_, T, IS_POINT> {
    type Output = Vector3<T>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> Vector3<T> {
        let input = V::from_xyz(self.1.to_array());
        if IS_POINT { self.0.moved(input) } else { self.0.rotated(input) }.to_xyz().into()
    }
}

struct Compose<'a, T>(&'a Rigid<T>, &'a Rigid<T>);

impl<T: Real> Kernel<T> for Compose<'_, T> {
    type Output = Rigid<T>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> Rigid<T> {
        let Self(outer, &Rigid { columns: [x, y, z, t] }) = self;
        let columns = [
            outer.rotated(V::new(x)).to_array(),
            outer.rotated(V::new(y)).to_array(),
            outer.rotated(V::new(z)).to_array(),
            outer.moved(V::new(t)).to_array(),
        ];
        // Left alone, 16 fractional bits would stop being a rotation in some 200 products.
        if const { is_fixed::<T>() } { Rigid { columns }.tidied() } else { Rigid { columns } }
    }
}

operator!(
    impl[T: Real] Mul::mul(a: Rigid<T>, b: Rigid<T>) -> Rigid<T> { T::run_on_lanes(Compose(a, b)) }
);
operator!(impl[T: Real] MulAssign::mul_assign(Rigid<T>, Rigid<T>) by *);
product_of_iterators!(Rigid);
