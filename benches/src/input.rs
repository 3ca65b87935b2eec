//! Varied inputs, the same on every run, and their conversion for each library.

use laymat::{ColumnMajor, Layout, Matrix, Quaternion, Real, Rigid, Vector};
use {nalgebra as na, ultraviolet as uv};

/// Inputs are made in this type and converted from it.
pub type Source<const R: usize, const C: usize> = Matrix<f64, R, C, ColumnMajor>;

/// Enough to defeat the branch predictor's memory of values, few enough for the first-level cache.
const BYTES_OF_INPUT: usize = 16 << 10;

/// A linear congruential generator.
pub struct Random(u64);

impl Random {
    /// In `-1..1`, and exact in every scalar that is timed.
    pub fn number(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 as i64 >> 47) as f64 / 65536.0
    }

    pub fn vector<const N: usize>(&mut self) -> Vector<f64, N> {
        Vector::from_fn(|_| self.number())
    }

    pub fn matrix<const R: usize, const C: usize>(&mut self) -> Source<R, C> {
        Matrix::from_fn(|_, _| self.number())
    }

    /// In `0.5..1.5`.
    pub fn scale<const N: usize>(&mut self) -> Vector<f64, N> {
        self.vector() / 2.0 + Vector::splat(1.0)
    }

    pub fn unit<const N: usize>(&mut self) -> Vector<f64, N> {
        self.vector::<N>().normalize().unwrap()
    }

    pub fn rotation(&mut self) -> Quaternion<f64> {
        let [x, y, z, w] = self.vector::<4>().to_array();
        Quaternion::from_xyzw(x, y, z, w).unwrap()
    }

    pub fn rigid(&mut self) -> Rigid<f64> {
        Rigid::new(self.rotation(), self.vector())
    }

    /// A translation, a rotation and a scale.
    pub fn trs(&mut self) -> Source<4, 4> {
        Source::<4, 4>::from_trs(self.vector(), self.rotation(), self.scale())
    }

    pub fn positive_definite<const N: usize>(&mut self) -> Source<N, N> {
        let root = self.invertible::<N>();
        root * root.transpose()
    }

    /// Dense, and conditioned well enough for all libraries to agree on its inverse.
    pub fn invertible<const N: usize>(&mut self) -> Source<N, N> {
        loop {
            let m = self.matrix();
            if m.condition_number().is_ok_and(|number| number < 30.0 * N as f64) {
                return m;
            }
        }
    }
}

pub fn exactly<S>(count: usize, mut make: impl FnMut(&mut Random) -> S) -> Vec<S> {
    let mut random = Random(1);
    (0..count).map(|_| make(&mut random)).collect()
}

/// Iterations branch on their data, so they take more inputs than a branch predictor can learn.
pub const MANY: usize = 4096;

pub fn some<S>(make: impl FnMut(&mut Random) -> S) -> Vec<S> {
    exactly((BYTES_OF_INPUT / size_of::<S>()).clamp(32, 128), make)
}

/// A library's type for an input that was made in `f64`.
pub trait Input<S>: Sized {
    fn of(source: &S) -> Self;
}

/// Implements [`Input`] by an expression, for each of some types.
macro_rules! inputs {
    (@ [$($generics:tt)*] $source:ty, $type:ty, $value:ident, $input:expr) => {
        impl<$($generics)*> Input<$source> for $type {
            fn of($value: &$source) -> Self {
                $input
            }
        }
    };
    ($($generics:tt $source:ty => $($type:ty),* = |$value:ident| $input:expr;)*) => {
        $($(inputs!(@ $generics $source, $type, $value, $input);)*)*
    };
}

/// A type that holds one real number. Each library's vectors and matrices are made of them.
pub trait Number: Input<f64> + Copy + PartialEq + std::fmt::Debug + 'static {}
impl<T: Input<f64> + Copy + PartialEq + std::fmt::Debug + 'static> Number for T {}

pub fn array<T: Number, const N: usize>(v: &Vector<f64, N>) -> [T; N] {
    v.to_array().map(|x| T::of(&x))
}

pub fn columns<T: Number, const R: usize, const C: usize>(m: &Source<R, C>) -> [[T; R]; C] {
    m.map(|x| T::of(&x)).to_columns()
}

fn xyzw<T: Number>(q: &Quaternion<f64>) -> [T; 4] {
    array(&q.to_xyzw().into())
}

inputs! {
    [] f64 => f32, f64, fixed::types::I16F16, fixed::types::I32F32 = |x| Real::lit(*x);
    [] usize => usize = |index| *index;
    [S, I: Input<S>, const N: usize] [S; N] => [I; N] = |all| all.each_ref().map(I::of);
    [S, I: Input<S>] Vec<S> => Vec<I> = |all| all.iter().map(I::of).collect();
    [A, B, X: Input<A>, Y: Input<B>] (A, B) => (X, Y) = |s| (X::of(&s.0), Y::of(&s.1));
    [A, B, C, X: Input<A>, Y: Input<B>, Z: Input<C>] (A, B, C) => (X, Y, Z) =
        |s| (X::of(&s.0), Y::of(&s.1), Z::of(&s.2));
    [A, B, C, D, X: Input<A>, Y: Input<B>, Z: Input<C>, W: Input<D>] (A, B, C, D) => (X, Y, Z, W) =
        |s| (X::of(&s.0), Y::of(&s.1), Z::of(&s.2), W::of(&s.3));

    [T: Number, const N: usize] Vector<f64, N> => Vector<T, N>, na::SVector<T, N>, na::Point<T, N> =
        |v| array(v).into();
    [T: Number, const N: usize] Vector<f64, N> => na::Unit<na::SVector<T, N>> =
        |v| Self::new_unchecked(array(v).into());
    [] Vector<f64, 2> => glam::Vec2 = |v| array::<f32, 2>(v).into();
    [] Vector<f64, 3> => glam::Vec3, glam::Vec3A, uv::Vec3 = |v| array::<f32, 3>(v).into();
    [] Vector<f64, 4> => glam::Vec4, uv::Vec4 = |v| array::<f32, 4>(v).into();
    [] Vector<f64, 3> => glam::DVec3, uv::DVec3 = |v| v.to_array().into();
    [] Vector<f64, 4> => glam::DVec4, uv::DVec4 = |v| v.to_array().into();

    [T: Number, const R: usize, const C: usize, L: Layout] Source<R, C> => Matrix<T, R, C, L> =
        |m| Self::from_columns(columns(m));
    [T: Number, const R: usize, const C: usize] Source<R, C> => na::SMatrix<T, R, C> =
        |m| columns(m).into();
    [const N: usize] Source<N, N> => la_stack::Matrix<N> = |m| Self::from_rows(m.to_rows());
    [const N: usize] Vector<f64, N> => la_stack::Vector<N> = |v| Self::new(v.to_array());
    [] Source<3, 3> => glamx::Mat3 = |m| Self::from_cols_array_2d(&columns(m));
    [] Source<2, 2> => glam::Mat2 = |m| Self::from_cols_array_2d(&columns(m));
    [] Source<3, 3> => glam::Mat3, glam::Mat3A, glam::DMat3 = |m| Self::from_cols_array_2d(&columns(m));
    [] Source<4, 4> => glam::Mat4, glam::DMat4 = |m| Self::from_cols_array_2d(&columns(m));
    [] Source<3, 3> => uv::Mat3 = |m| columns::<f32, 3, 3>(m).into();
    [] Source<4, 4> => uv::Mat4 = |m| columns::<f32, 4, 4>(m).into();
    [] Source<4, 4> => uv::DMat4 = |m| m.to_columns().into();

    [T: Real] Quaternion<f64> => Quaternion<T> = |q| q.cast().unwrap();
    [] Quaternion<f64> => glam::Quat, glam::DQuat = |q| Self::from_array(xyzw(q));
    [T: Number] Quaternion<f64> => na::UnitQuaternion<T> = |q| Self::new_unchecked(xyzw(q).into());
    [] Quaternion<f64> => uv::Rotor3 = |q| Self::from_quaternion_array(xyzw(q));

    [T: Real] Rigid<f64> => Rigid<T> = |m| m.cast().unwrap();
    [] Rigid<f64> => glam::Affine3, glam::Affine3A, glam::DAffine3 = |m| {
        Self::from_rotation_translation(Input::of(&m.to_quaternion()), Input::of(&m.translation()))
    };
    [T: Number + na::RealField] Rigid<f64> => na::Isometry3<T>, na::IsometryMatrix3<T> = |m| {
        let rotation = na::UnitQuaternion::<T>::of(&m.to_quaternion());
        #[allow(clippy::useless_conversion, reason = "only one of the two types holds a quaternion")]
        Self::from_parts(array(&m.translation()).into(), rotation.into())
    };
    [] Rigid<f64> => uv::Isometry3 =
        |m| Self::new(Input::of(&m.translation()), Input::of(&m.to_quaternion()));
}

#[cfg(feature = "sizes")]
inputs! {
    [const N: usize] Vector<f64, N> => faer::Col<f64> = |v| Self::from_fn(N, |i| v[i]);
    [const R: usize, const C: usize] Source<R, C> => faer::Mat<f64> =
        |m| Self::from_fn(R, C, |i, j| m[(i, j)]);

    // A row that times a method of a decomposition gets the matrix already factored.
    [const N: usize] Source<N, N> => laymat::Cholesky<f64, N, ColumnMajor> = |m| m.cholesky().unwrap();
    [const N: usize] Source<N, N> => laymat::Lu<f64, N, ColumnMajor> = |m| m.lu().unwrap();
    [const N: usize] Source<N, N> => laymat::Qr<f64, N, N, ColumnMajor> = |m| m.qr().unwrap();
    [const N: usize] Source<N, N> => na::Cholesky<f64, na::Const<N>> = |m| Self::new(Input::of(m)).unwrap();
    [] Source<6, 6> => na::LU<f64, na::U6, na::U6>, na::QR<f64, na::U6, na::U6> = |m| Self::new(Input::of(m));
    [] Source<15, 15> => na::LU<f64, na::U15, na::U15>, na::QR<f64, na::U15, na::U15> = |m| Self::new(Input::of(m));
}
