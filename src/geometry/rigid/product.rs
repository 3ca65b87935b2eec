//! Applying a rigid motion: to points, a direction or another motion.

use core::ops::{Mul, MulAssign};

use super::Rigid;
use crate::geometry::product_of_iterators;
use crate::matrix::operator_macros::operator;
use crate::scalar::{Lanes, Precision, in_lanes, precision};
use crate::{ColumnMajor, Error, Matrix4, Real, Vector3};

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
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        self.moved(in_lanes([point.x, point.y, point.z, T::zero()])).to_xyz().into()
    }

    /// Rotates a direction, which the translation does not move.
    #[doc(alias = "transform_vector3")]
    #[inline(always)]
    pub fn transform_vector(&self, vector: Vector3<T>) -> Vector3<T> {
        self.rotated(in_lanes([vector.x, vector.y, vector.z, T::zero()])).to_xyz().into()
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
    pub fn inverse_transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        let (p, [x, y, z]) = (precision::<T>().bounded(), self.basis());
        let along = |i: usize| p.widen_length(point[i]) - p.widen_length(self.translation()[i]);
        let offset = Vector3::new(along(0), along(1), along(2));
        let onto = |axis: Vector3<T>| p.round_length(axis.widen(p).dot(offset));
        Vector3::new(onto(x), onto(y), onto(z))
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

    /// The motion that applies `inner` and then this one.
    #[inline(always)]
    fn after(&self, inner: &Self) -> Self {
        let [x, y, z, t] = inner.columns;
        let columns = [
            self.rotated(in_lanes(x)).to_array(),
            self.rotated(in_lanes(y)).to_array(),
            self.rotated(in_lanes(z)).to_array(),
            self.moved(in_lanes(t)).to_array(),
        ];
        Self { columns }.tidied()
    }
}

/// # Batches
///
/// Each gives the same bits as a loop over single points, at the speed of a matrix's batches.
impl<T: Real> Rigid<T> {
    /// [`transform_point`](Self::transform_point) of each point.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut moved = [Vector3::<f32>::ZERO; 100];
    /// Rigid::from_translation(Vector3::Y).transform_points(&[Vector3::X; 100], &mut moved)?;
    /// assert_eq!(moved[99], Vector3::new(1.0, 1.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn transform_points(
        &self,
        points: &[Vector3<T>],
        output: &mut [Vector3<T>],
    ) -> Result<(), Error> {
        Matrix4::<T, ColumnMajor>::from(*self).transform_points(points, output)
    }

    /// Replaces each point by its [`transform_point`](Self::transform_point).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut points = [Vector3::<f32>::X; 100];
    /// Rigid::from_translation(Vector3::Y).transform_points_in_place(&mut points);
    /// assert_eq!(points[99], Vector3::new(1.0, 1.0, 0.0));
    /// ```
    #[inline]
    pub fn transform_points_in_place(&self, points: &mut [Vector3<T>]) {
        Matrix4::<T, ColumnMajor>::from(*self).transform_points_in_place(points);
    }
}

operator!(impl[T: Real] Mul::mul(a: Rigid<T>, b: Rigid<T>) -> Rigid<T> { a.after(b) });
operator!(impl[T: Real] MulAssign::mul_assign(Rigid<T>, Rigid<T>) by *);
product_of_iterators!(Rigid);
