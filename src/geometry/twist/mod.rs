//! [`Twist`]: the velocity of a rigid body, and the logarithm of a rigid motion.

mod exponential;
mod jacobians;
pub(super) mod series;

use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::matrix::operator_macros::operator;
use crate::scalar::precision;
use crate::{Error, Real, Rigid, Scalar, Vector3, Vector6};

/// A linear and an angular velocity. Held for a unit of time, it gives the screw motion
/// [`Rigid::exp`].
///
/// Twists add and scale as vectors do, which poses do not. So a twist is what an optimiser solves
/// for, and what a pose's covariance is about. As six numbers the linear part comes first, as in
/// Sophus and ROS; GTSAM and g2o put it last.
///
/// ```
/// # use laymat::{Error, Rigid, Twist, Vector3};
/// // Drive ahead at 1 m/s and turn left at 1 rad/s, which is a circle of radius 1.
/// let drive = Twist::new(Vector3::unit(0), Vector3::unit(2));
/// let opposite = Rigid::exp(drive * std::f64::consts::PI)?;
/// assert!(opposite.translation().distance(Vector3::new(0.0, 2.0, 0.0)) < 1e-15);
/// # Ok::<(), Error>(())
/// ```
///
/// `pose * twist` is the same velocity in the frame that the pose maps to: the product with the
/// [adjoint](crate::Matrix6::se3_adjoint). In fixed point it panics if the result does not fit.
///
/// ```
/// # use laymat::{Rigid, Twist, Vector3};
/// // A wheel spins about z at (2, 0, 0). Its point over the origin moves towards -y.
/// let wheel = Rigid::from_translation(Vector3::new(2.0, 0.0, 0.0));
/// let seen = wheel * Twist::new(Vector3::ZERO, Vector3::Z);
/// assert_eq!(seen, Twist::new(Vector3::new(0.0, -2.0, 0.0), Vector3::Z));
/// ```
#[doc(alias("se3", "Tangent", "screw", "transform_twist"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Twist<T> {
    /// The velocity of the moving frame's origin, in that frame. It is the motion's translation
    /// only if nothing turns.
    pub linear: Vector3<T>,
    /// The axis of rotation, with the angle in radians as its length.
    pub angular: Vector3<T>,
}

impl<T> Twist<T> {
    /// The two fields.
    #[inline]
    pub const fn new(linear: Vector3<T>, angular: Vector3<T>) -> Self {
        Self { linear, angular }
    }
}

impl<T: Scalar> Twist<T> {
    /// The twist of a body at rest.
    #[inline]
    pub fn zeros() -> Self {
        Self::new(Vector3::zeros(), Vector3::zeros())
    }

    /// The twist of six numbers, with the linear part first.
    ///
    /// ```
    /// # use laymat::{Twist, Vector, Vector3};
    /// let numbers = Vector::from([1, 2, 3, 4, 5, 6]);
    /// assert_eq!(Twist::from_vector(numbers).angular, Vector3::new(4, 5, 6));
    /// assert_eq!(Twist::from_vector(numbers).to_vector(), numbers);
    /// ```
    #[inline]
    pub fn from_vector(vector: Vector6<T>) -> Self {
        Self::new(vector.segment(0), vector.segment(3))
    }

    /// The six numbers, with the linear part first.
    #[inline]
    pub fn to_vector(&self) -> Vector6<T> {
        self.linear.concat(self.angular)
    }

    /// The nearest twist in another scalar.
    ///
    /// # Errors
    /// Those of [`Vector::cast`](crate::Vector::cast).
    pub fn cast<U: Scalar>(&self) -> Result<Twist<U>, Error> {
        self.to_vector().cast().map(Twist::from_vector)
    }
}

/// The twist of a body at rest.
impl<T: Scalar> Default for Twist<T> {
    #[inline]
    fn default() -> Self {
        Self::zeros()
    }
}

impl<T: Scalar + Neg<Output = T>> Neg for Twist<T> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.linear, -self.angular)
    }
}

operator!(impl[T: Scalar] Add::add(a: Twist<T>, b: Twist<T>) -> Twist<T> {
    Twist::new(a.linear + b.linear, a.angular + b.angular)
});
operator!(impl[T: Scalar] Sub::sub(a: Twist<T>, b: Twist<T>) -> Twist<T> {
    Twist::new(a.linear - b.linear, a.angular - b.angular)
});
operator!(impl[T: Scalar] Mul::mul(a: Twist<T>, t: T) -> Twist<T> {
    Twist::new(a.linear * *t, a.angular * *t)
});
operator!(impl[T: Scalar] Div::div(a: Twist<T>, t: T) -> Twist<T> {
    Twist::new(a.linear / *t, a.angular / *t)
});
operator!(impl[T: Real] Mul::mul(pose: Rigid<T>, twist: Twist<T>) -> Twist<T> {
    let p = precision::<T>();
    let pose = exponential::widened(p, pose);
    let angular = pose.transform_vector(twist.angular.widen(p));
    let linear = pose.transform_vector(twist.linear.widen(p)).add(pose.translation().cross(angular));
    Twist::new(linear.round_to(p), angular.round_to(p))
});
operator!(impl[T: Scalar] AddAssign::add_assign(Twist<T>, Twist<T>) by +);
operator!(impl[T: Scalar] SubAssign::sub_assign(Twist<T>, Twist<T>) by -);
operator!(impl[T: Scalar] MulAssign::mul_assign(Twist<T>, T) by *);
