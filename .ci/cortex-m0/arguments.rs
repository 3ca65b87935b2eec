//! Seeded arguments of everyday size, which are the same numbers in both scalars.

use fixed::types::I16F16;
use laymat::Real;
use laymat::column_major::*;

/// A linear congruential generator.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(u64::from(seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// A number in `-8..8` with 16 fractional bits, which `f32` and `I16F16` both hold exactly.
    fn number<T: Real>(&mut self) -> T {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        T::lit((self.0 as i64 >> 44) as f64 / 65536.0)
    }
}

/// A type of argument.
pub trait Draw {
    fn draw(random: &mut Random) -> Self;
}

impl Draw for f32 {
    fn draw(random: &mut Random) -> Self {
        random.number()
    }
}

impl Draw for I16F16 {
    fn draw(random: &mut Random) -> Self {
        random.number()
    }
}

/// A number from zero to one.
#[derive(Clone, Copy)]
pub struct Fraction<T>(pub T);

impl<T: Real> Draw for Fraction<T> {
    fn draw(random: &mut Random) -> Self {
        Self(random.number::<T>().abs() * T::lit(0.125))
    }
}

impl<T: Real, const N: usize> Draw for Vector<T, N> {
    fn draw(random: &mut Random) -> Self {
        Self::from_fn(|_| random.number())
    }
}

impl<T: Real, const N: usize> Draw for Matrix<T, N, N> {
    fn draw(random: &mut Random) -> Self {
        Self::from_fn(|_, _| random.number())
    }
}

/// A matrix such as a filter's covariance.
#[derive(Clone, Copy)]
pub struct PositiveDefinite<T>(pub Matrix<T, 6, 6>);

impl<T: Real> Draw for PositiveDefinite<T> {
    fn draw(random: &mut Random) -> Self {
        let root = Matrix::<T, 6, 6>::draw(random);
        Self(root.transpose() * root + Matrix::identity())
    }
}

impl<T: Real> Draw for Quaternion<T> {
    fn draw(random: &mut Random) -> Self {
        Self::from_rotation_vector(Draw::draw(random)).unwrap()
    }
}

impl<T: Real> Draw for Rigid<T> {
    fn draw(random: &mut Random) -> Self {
        Self::new(Draw::draw(random), Draw::draw(random))
    }
}

/// The frustum of a camera that looks at the origin, so that some random points are inside it.
impl<T: Real> Draw for Frustum<T> {
    fn draw(random: &mut Random) -> Self {
        let eye = Vector3::draw(random) * T::lit(2.0);
        let look_at = LookAt::new(eye, Vector3::zeros(), Draw::draw(random));
        let [fov_y, aspect, near, far] = [1.0, 1.5, 0.25, 50.0].map(T::lit);
        let projection = Projection::Perspective { fov_y, aspect, near, far: Some(far) };
        Camera::new(look_at, projection, Convention::OPENGL).unwrap().frustum()
    }
}
