//! From a twist `(v, w)` to a rigid motion, and back.
//!
//! ```text
//! rotation    = the rotation about w by its length
//! translation = v + c₂·w × v + c₃·w × (w × v)
//! ```

use super::Twist;
use super::series::Weights;
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Quaternion, Real, Rigid};

/// # Screw motions
impl<T: Real> Rigid<T> {
    /// The motion of a body that keeps up a twist for a unit of time.
    ///
    /// `pose * Rigid::exp(twist)?` moves a pose by a twist in its own frame, and
    /// `Rigid::exp(twist)? * pose` by one in the frame that it maps to.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for NaN or infinity, [`Error::Overflow`] if the translation or, in
    /// floating point, the square of the angle does not fit.
    ///
    /// ```
    /// # use laymat::{Error, Rigid, Twist, Vector3};
    /// let twist = Twist::new(Vector3::new(1.0, 2.0, 3.0), Vector3::new(0.1, -0.2, 0.3));
    /// assert!(Rigid::exp(twist)?.log().to_vector().distance(twist.to_vector()) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("Expmap", "from_twist"))]
    pub fn exp(twist: Twist<T>) -> Result<Self, Error> {
        let p = precision::<T>();
        let motion = exponential(Twist::from_vector(twist.to_vector().widen(p)))?;
        Ok(Self::from_basis(
            motion.basis().map(|axis| axis.round_to(p)),
            motion.translation().narrow(p)?,
        ))
    }

    /// The twist whose [`exp`](Self::exp) is this motion, with an angle in `0..=π`. A half turn
    /// has two, and either may come.
    ///
    /// Its linear part is up to π/2 times as long as the translation.
    ///
    /// # Panics
    /// In fixed point, if the linear part does not fit.
    ///
    /// ```
    /// # use laymat::{Rigid, Twist, Vector3};
    /// let offset = Vector3::new(1.0, 2.0, 3.0);
    /// assert_eq!(Rigid::from_translation(offset).log(), Twist::new(offset, Vector3::zeros()));
    /// ```
    #[doc(alias("Logmap", "ln", "to_twist"))]
    pub fn log(&self) -> Twist<T> {
        let p = precision::<T>();
        Twist::from_vector(logarithm(&widened(p, self)).to_vector().round_to(p))
    }

    /// The pose a share `t` of the way to `other` along a screw, which turns about one axis and
    /// slides along it at steady rates. Outside `0..=1` it carries on.
    ///
    /// Unlike that of [`interpolate`](Self::interpolate), the body's path does not depend on which
    /// of its points is the origin.
    ///
    /// ```
    /// # use laymat::{Error, Quaternion, Rigid, Vector3};
    /// // A door swings about a hinge at (1, 0, 0), and the hinge stays where it is.
    /// let hinge = Vector3::new(1.0, 0.0, 0.0);
    /// let turn = Quaternion::from_axis_angle(Vector3::unit(2), 1.5)?;
    /// let open = Rigid::new(turn, hinge - turn * hinge);
    /// let ajar = Rigid::identity().screw_interpolate(open, 0.3);
    /// assert!(ajar.transform_point(hinge).distance(hinge) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("sclerp", "interpolateRt", "geodesic"))]
    #[must_use]
    pub fn screw_interpolate(&self, other: Self, t: T) -> Self {
        let p = precision::<T>();
        let (start, end) = (widened(p, self), widened(p, &other));
        // The screw is measured from the start, along the outer frame's axes. So the translations
        // keep their digits far from the origin, and never pass through a rounded rotation.
        let turned = start.inverse().basis().map(|axis| end.transform_vector(axis));
        let between = Rigid::from_basis(turned, end.translation() - start.translation());
        let Ok(part) = exponential(logarithm(&between) * p.widen(t)) else {
            // Only NaN or infinity comes here, and this passes it on.
            return self.interpolate(other, t);
        };
        let basis = start.basis().map(|axis| part.transform_vector(axis).round_to(p));
        Self::from_basis(basis, (start.translation() + part.translation()).round_to(p)).tidied()
    }
}

pub(super) fn widened<P: Precision>(p: P, motion: &Rigid<P::Scalar>) -> Rigid<P::Work> {
    let [x, y, z] = motion.basis();
    Rigid::from_basis([x.widen(p), y.widen(p), z.widen(p)], motion.translation().widen(p))
}

fn exponential<W: Work>(Twist { linear: v, angular: w }: Twist<W>) -> Result<Rigid<W>, Error> {
    v.check_finite()?;
    let rotation = Quaternion::from_rotation_vector(w)?;
    let (Weights { c2, c3, .. }, across) = (Weights::of(w), w.cross(v));
    Ok(Rigid::new(rotation, v + (across * c2 + w.cross(across) * c3)))
}

fn logarithm<W: Work>(motion: &Rigid<W>) -> Twist<W> {
    let (t, w) = (motion.translation(), motion.to_quaternion().to_rotation_vector());
    let across = w.cross(t);
    Twist::new(t + (w.cross(across) * Weights::of(w).of_inverse() - across * W::lit(0.5)), w)
}
