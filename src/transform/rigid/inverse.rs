//! The inverse of a rigid motion, and its matrix: the two steps from a pose to a view matrix.

use super::Rigid;
use crate::scalar::lanes::{Kernel, Lanes};
use crate::scalar::precision::is_fixed;
use crate::{Error, Layout, Matrix, Matrix4, Real, RowMajor, Scalar};

impl<T: Real> Rigid<T> {
    /// The motion that undoes this one: the transposed rotation, and minus each axis dotted with
    /// the translation. It needs no division and cannot be singular.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0));
    /// assert_eq!(pose.inverse() * pose, Rigid::identity());
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        T::run_on_lanes(Inverse(self))
    }

    /// [`inverse`](Self::inverse), or [`Error::Overflow`] if its translation does not fit.
    #[inline(always)]
    pub(crate) fn checked_inverse(&self) -> Result<Self, Error> {
        if const { is_fixed::<T>() } {
            let axes = self.rotation::<RowMajor>().transpose();
            let translation = Matrix::from_columns([self.translation().to_array()]);
            return (-axes)
                .checked_mul(&translation)
                .map(|_| self.inverse())
                .ok_or(Error::Overflow);
        }
        let inverse = self.inverse();
        if T::run_on_lanes(IsFinite(inverse.columns[3])) {
            Ok(inverse)
        } else {
            Err(Error::Overflow)
        }
    }

    /// `Matrix4::from(self)`, without leaving the registers.
    #[inline(always)]
    pub(crate) fn to_homogeneous<L: Layout>(self) -> Matrix4<T, L> {
        T::run_on_lanes(Homogeneous(self, L::default()))
    }
}

struct IsFinite<T>([T; 4]);

impl<T: Real> Kernel<T> for IsFinite<T> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> bool {
        V::new(self.0).is_finite()
    }
}

struct Homogeneous<T, L>(Rigid<T>, L);

impl<T: Real, L: Layout> Kernel<T> for Homogeneous<T, L> {
    type Output = Matrix4<T, L>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> Matrix4<T, L> {
        let [x, y, z, t] = self.0.columns;
        let [x, y, z, t] = [V::new(x), V::new(y), V::new(z), V::new(t)];
        let (zero, one) = (T::zero(), T::one());
        if L::IS_ROW_MAJOR {
            let [a, b, c, _] = V::transposed([x, y, z, t]);
            Matrix::from_rows([a.to_array(), b.to_array(), c.to_array(), [zero, zero, zero, one]])
        } else {
            let column = |axis: V, w| axis.with_w(w).to_array();
            Matrix::from_columns([
                column(x, zero),
                column(y, zero),
                column(z, zero),
                column(t, one),
            ])
        }
    }
}

struct Inverse<'a, T>(&'a Rigid<T>);

impl<T: Real> Kernel<T> for Inverse<'_, T> {
    type Output = Rigid<T>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> Rigid<T> {
        let [a, b, c, translation] = self.0.columns;
        let [x, y, z, _] = V::transposed([V::new(a), V::new(b), V::new(c), V::splat(T::zero())]);
        let [tx, ty, tz, _] = V::new(translation).spread();
        let back = V::negated_sum_of_products([x, y, z], [tx, ty, tz]);
        Rigid { columns: [x.to_array(), y.to_array(), z.to_array(), back.to_array()] }
    }
}

impl<T: Scalar, L: Layout> From<Rigid<T>> for Matrix4<T, L> {
    #[inline(always)]
    fn from(rigid: Rigid<T>) -> Self {
        let [a, b, c, t] = rigid.columns;
        let ending = |[x, y, z, _]: [T; 4], w| [x, y, z, w];
        let (zero, one) = (T::zero(), T::one());
        Self::from_columns([ending(a, zero), ending(b, zero), ending(c, zero), ending(t, one)])
    }
}
