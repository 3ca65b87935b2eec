//! [`Rigid2`]: a rotation and a translation of the plane.

mod convert;
mod exponential;

use core::ops::{Mul, MulAssign};

use super::drift::tidied_unit;
use super::product_of_iterators;
use crate::matrix::operator_macros::operator;
use crate::scalar::{Precision, precision};
use crate::{ColumnMajor, Error, Layout, Matrix2, Matrix3, Real, Rigid, Scalar, Vector2};

/// A rotation of the plane followed by a translation: the pose of a robot on a floor, or of a sprite.
///
/// Angles are radians, from +x towards +y. As with matrices, `a * b` applies `b` first. It holds a
/// cosine and a sine, so a product needs no trigonometry and no wrapping of angles. Every call
/// keeps them within rounding of a rotation, however long the chain of products. In fixed point,
/// a call that returns a bare value panics if that value does not fit.
///
/// ```
/// # use laymat::row_major::*;
/// // A robot at (10, 0) faces +y, and drives 2 ahead.
/// let robot = Rigid2::new(90_f64.to_radians(), Vector2::new(10.0, 0.0));
/// let later = robot * Rigid2::from_translation(Vector2::new(2.0, 0.0));
/// assert!(later.translation().distance(Vector2::new(10.0, 2.0)) < 1e-15);
/// ```
#[doc(alias("Isometry2", "SE2", "Pose2", "Pose2D"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rigid2<T> {
    /// Where the rotation takes +x: its cosine and sine.
    x_axis: Vector2<T>,
    translation: Vector2<T>,
}

impl<T: Scalar> Rigid2<T> {
    /// The motion that leaves everything where it is.
    #[inline]
    pub fn identity() -> Self {
        Self::from_translation(Vector2::zeros())
    }

    /// The motion that moves every point by `offset`, and does not rotate.
    #[inline]
    pub fn from_translation(offset: Vector2<T>) -> Self {
        Self { x_axis: Vector2::unit(0), translation: offset }
    }

    /// The rotation, as a matrix whose columns are the rotated axes.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let heading = Rigid2::new(0.5_f64, Vector2::ZERO).rotation::<RowMajor>().column(0);
    /// assert!(heading.distance(Vector2::new(0.5_f64.cos(), 0.5_f64.sin())) < 1e-15);
    /// ```
    #[inline]
    pub fn rotation<L: Layout>(&self) -> Matrix2<T, L> {
        let [cosine, sine] = self.x_axis.to_array();
        Matrix2::from_rows([[cosine, T::zero() - sine], [sine, cosine]])
    }

    /// The translation: where the origin goes.
    #[inline]
    pub fn translation(&self) -> Vector2<T> {
        self.translation
    }

    /// The same rotation, with another translation.
    #[inline]
    #[must_use]
    pub fn with_translation(&self, translation: Vector2<T>) -> Self {
        Self { translation, ..*self }
    }
}

impl<T: Real> Rigid2<T> {
    /// The motion that turns about the origin by `angle` radians, and then translates.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid2::new(180_f64.to_radians(), Vector2::new(5.0, 0.0));
    /// assert!(pose.transform_point(Vector2::X).distance(Vector2::new(4.0, 0.0)) < 1e-15);
    /// ```
    #[doc(alias = "from_angle_translation")]
    #[inline]
    pub fn new(angle: T, translation: Vector2<T>) -> Self {
        Self::from_x_axis(Vector2::from_angle(angle), translation)
    }

    /// The motion that turns +x to a direction of about length one. Every rotation is made here,
    /// so none can drift.
    #[inline]
    fn from_x_axis(axis: Vector2<T>, translation: Vector2<T>) -> Self {
        Self { x_axis: tidied_unit(axis), translation }
    }

    /// The angle of the rotation, in `-π..=π`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid2::new(270_f64.to_radians(), Vector2::ZERO);
    /// assert!((pose.angle().to_degrees() + 90.0).abs() < 1e-13);
    /// ```
    #[doc(alias("theta", "heading", "yaw"))]
    #[inline]
    pub fn angle(&self) -> T {
        self.x_axis.y.atan2(self.x_axis.x)
    }

    /// Rotates a point and then translates it.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Rigid2::from_translation(Vector2::new(1.0, 2.0));
    /// assert_eq!(step.transform_point(Vector2::X), Vector2::new(2.0, 2.0));
    /// assert_eq!(step.transform_vector(Vector2::X), Vector2::X);
    /// ```
    #[doc(alias("transform_point2", "transformFrom"))]
    #[inline]
    pub fn transform_point(&self, point: Vector2<T>) -> Vector2<T> {
        Matrix3::<T, ColumnMajor>::from(*self).transform_point(point)
    }

    /// Rotates a direction, which the translation does not move.
    #[doc(alias = "transform_vector2")]
    #[inline]
    pub fn transform_vector(&self, vector: Vector2<T>) -> Vector2<T> {
        self.rotation::<ColumnMajor>() * vector
    }

    /// Undoes [`transform_point`](Self::transform_point). It subtracts the translation first, so
    /// far from the origin it is more accurate than going by the [`inverse`](Self::inverse).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid2::new(0.5, Vector2::new(5e5, 4e6));
    /// assert_eq!(pose.inverse_transform_point(pose.translation()), Vector2::ZERO);
    /// ```
    #[doc(alias = "transformTo")]
    #[inline]
    pub fn inverse_transform_point(&self, point: Vector2<T>) -> Vector2<T> {
        Rigid::from(*self).inverse_transform_point(point.extend(T::zero())).truncate()
    }

    /// The motion that undoes this one. It needs no division and cannot be singular.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid2::new(0.5_f64, Vector2::new(1.0, 2.0));
    /// assert!((pose.inverse() * pose).translation().length() < 1e-15);
    /// ```
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        let back = Self { x_axis: self.rotation::<ColumnMajor>().row(0), ..*self };
        back.with_translation(-back.rotation::<ColumnMajor>() * self.translation)
    }

    /// The motion a share `t` of the way to `other`: the shorter way round between the angles, and
    /// a straight line between the translations. Outside `0..=1` it carries on.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let facing = |degrees: f64| Rigid2::new(degrees.to_radians(), Vector2::ZERO);
    /// let between = facing(170.0).interpolate(facing(-170.0), 0.25);
    /// assert!((between.angle().to_degrees() - 175.0).abs() < 1e-12);
    /// ```
    #[doc(alias = "lerp_slerp")]
    #[must_use]
    pub fn interpolate(&self, other: Self, t: T) -> Self {
        let p = precision::<T>();
        let (start, end) = (self.x_axis.widen(p), other.x_axis.widen(p));
        let turn = start.perp_dot(end).atan2(start.dot(end));
        let part = Vector2::from_angle(turn * p.widen(t));
        let axis = complex_product(part.x, part.y, start);
        Self::from_x_axis(axis.round_to(p), self.translation.lerp(other.translation, t))
    }

    /// Whether no number in it is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.x_axis.is_finite() && self.translation.is_finite()
    }

    /// The same motion in another scalar, and a rotation to that scalar's precision.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the translation does not fit, [`Error::NotFinite`] for NaN or
    /// infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Rigid2::<f64>::identity().cast::<f32>()?, Rigid2::identity());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast<U: Real>(&self) -> Result<Rigid2<U>, Error> {
        Ok(Rigid2::from_x_axis(self.x_axis.cast()?, self.translation.cast()?))
    }
}

/// `(real + i·imaginary)·v`, where `i` is a quarter turn to the left.
#[inline]
fn complex_product<W: Real>(real: W, imaginary: W, v: Vector2<W>) -> Vector2<W> {
    v * real + v.perp() * imaginary
}

/// The identity.
impl<T: Scalar> Default for Rigid2<T> {
    #[inline]
    fn default() -> Self {
        Self::identity()
    }
}

operator!(impl[T: Real] Mul::mul(a: Rigid2<T>, b: Rigid2<T>) -> Rigid2<T> {
    Rigid2::from_x_axis(a.transform_vector(b.x_axis), a.transform_point(b.translation))
});
operator!(impl[T: Real] MulAssign::mul_assign(Rigid2<T>, Rigid2<T>) by *);
product_of_iterators!(Rigid2);
