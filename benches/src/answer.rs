//! Every library's results as numbers in reading order, so that they can be compared.

use laymat::{Layout, Real, RowMajor};
use {nalgebra as na, ultraviolet as uv};

pub trait Answer {
    fn numbers(&self) -> Vec<f64>;
}

/// Implements [`Answer`] by an expression, for each of some types.
macro_rules! answers {
    (@ [$($generics:tt)*] $type:ty, $value:ident, $numbers:expr) => {
        impl<$($generics)*> $crate::answer::Answer for $type {
            fn numbers(&self) -> Vec<f64> {
                let $value = self;
                $numbers
            }
        }
    };
    ($($generics:tt $($type:ty),* => |$value:ident| $numbers:expr;)*) => {
        $($($crate::answer::answers!(@ $generics $type, $value, $numbers);)*)*
    };
}
pub(crate) use answers;

pub fn floats<T: Real>(values: impl IntoIterator<Item = T>) -> Vec<f64> {
    values.into_iter().filter_map(|value| value.to_f64()).collect()
}

pub fn ascending(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

/// A result whose entries are unique only up to their signs.
#[derive(Clone, Copy, Default)]
pub struct UpToSigns<A>(pub A);

/// `q` and `-q` are one rotation.
fn with_positive_w(xyzw: Vec<f64>) -> Vec<f64> {
    xyzw.iter().map(|x| x * xyzw[3].signum()).collect()
}

answers! {
    [] f32, f64, fixed::types::I16F16, fixed::types::I32F32 => |x| floats([*x]);
    [] bool => |x| vec![f64::from(*x)];
    [] usize => |x| vec![*x as f64];
    [A: Answer] UpToSigns<A> => |x| x.0.numbers().into_iter().map(f64::abs).collect();
    [A: Answer] Option<A> => |x| x.as_ref().map_or(vec![f64::MAX], A::numbers);
    [A: Answer] Vec<A> => |all| all.iter().flat_map(A::numbers).collect();
    [A: Answer, const N: usize] [A; N] => |all| all.iter().flat_map(A::numbers).collect();
    [A: Answer, B: Answer] (A, B) => |x| [x.0.numbers(), x.1.numbers()].concat();
    [A: Answer, B: Answer, C: Answer] (A, B, C) =>
        |x| [x.0.numbers(), x.1.numbers(), x.2.numbers()].concat();

    [T: Real, const N: usize] laymat::Vector<T, N> => |v| floats(v.to_array());
    [T: Real, const R: usize, const C: usize, L: Layout] laymat::Matrix<T, R, C, L> =>
        |m| floats(m.to_rows().into_iter().flatten());
    [T: Real] laymat::Quaternion<T> => |q| with_positive_w(floats(q.to_xyzw()));
    [T: Real] laymat::Rigid<T> => |m| laymat::Matrix4::<T, RowMajor>::from(*m).numbers();

    [] glam::Vec2, glam::Vec3, glam::Vec3A, glam::Vec4, glam::DVec3, glam::DVec4 =>
        |v| floats(v.to_array());
    [] glam::Mat2, glam::Mat3, glam::Mat3A, glam::Mat4, glam::DMat3, glam::DMat4 =>
        |m| floats(m.transpose().to_cols_array());
    [] glam::Quat, glam::DQuat => |q| with_positive_w(floats(q.to_array()));
    [] glam::Affine3, glam::Affine3A => |m| glam::Mat4::from(*m).numbers();
    [] glam::DAffine3 => |m| glam::DMat4::from(*m).numbers();

    [T: Answer + na::Scalar, const R: usize, const C: usize] na::SMatrix<T, R, C> =>
        |m| m.transpose().iter().flat_map(T::numbers).collect();
    [T: Answer + na::Scalar, const N: usize] na::Point<T, N> => |p| p.coords.numbers();
    [T: Answer + na::Scalar] na::UnitQuaternion<T> => |q| with_positive_w(q.as_ref().coords.numbers());
    [T: Answer + na::RealField] na::Isometry3<T>, na::IsometryMatrix3<T> =>
        |m| m.to_homogeneous().numbers();

    [] uv::Vec3, uv::Vec4, uv::DVec3, uv::DVec4 => |v| floats(*v.as_array());
    [] uv::Mat3, uv::Mat4, uv::DMat4 => |m| floats(*m.transposed().as_array());
    [] uv::Rotor3 => |q| with_positive_w(floats(q.into_quaternion_array()));
    [] uv::Isometry3 => |m| m.into_homogeneous_matrix().numbers();

    // Vectors are unique only up to sign, so the values stand for these decompositions.
    [T: Real, const R: usize, const C: usize, L: Layout] laymat::Svd<T, R, C, L> =>
        |svd| svd.singular_values.numbers();
    [T: Real, const N: usize, L: Layout] laymat::SymmetricEigen<T, N, L> => |e| e.values.numbers();
    [T: Answer + na::RealField] na::SVD<T, na::U3, na::U3> => |svd| svd.singular_values.numbers();
    [T: Answer + na::RealField, const N: usize] na::SymmetricEigen<T, na::Const<N>> =>
        |e| ascending(e.eigenvalues.numbers());
    [T: Real, const N: usize, L: Layout] laymat::Cholesky<T, N, L> => |c| c.l().numbers();
    [const N: usize] na::Cholesky<f64, na::Const<N>> => |c| c.l().numbers();
}
