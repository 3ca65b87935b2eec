//! Every library's results as plain numbers, in reading order.

use laymat::{Layout, Real, RowMajor};
use nalgebra as na;
use ultraviolet as uv;

pub trait Answer {
    fn numbers(&self) -> Vec<f64>;
}

fn floats<T: Real>(values: impl IntoIterator<Item = T>) -> Vec<f64> {
    values.into_iter().filter_map(|value| value.to_f64()).collect()
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Answer for laymat::Matrix<T, R, C, L> {
    fn numbers(&self) -> Vec<f64> {
        floats(self.to_rows().into_iter().flatten())
    }
}

impl<T: Real, const N: usize> Answer for laymat::Vector<T, N> {
    fn numbers(&self) -> Vec<f64> {
        floats(self.to_array())
    }
}

impl<T: Real, const R: usize, const C: usize> Answer for na::SMatrix<T, R, C> {
    fn numbers(&self) -> Vec<f64> {
        floats(self.transpose().iter().copied())
    }
}

impl<const N: usize, L: Layout> Answer for laymat::Cholesky<f64, N, L> {
    fn numbers(&self) -> Vec<f64> {
        self.l().numbers()
    }
}

impl<const N: usize> Answer for na::Cholesky<f64, na::Const<N>> {
    fn numbers(&self) -> Vec<f64> {
        self.l().numbers()
    }
}

/// Vectors are unique only up to sign, so the values stand for these two decompositions.
impl<T: Real, L: Layout> Answer for laymat::Svd<T, 3, 3, L> {
    fn numbers(&self) -> Vec<f64> {
        self.singular_values.numbers()
    }
}

impl<T: Real, L: Layout> Answer for laymat::SymmetricEigen<T, 3, L> {
    fn numbers(&self) -> Vec<f64> {
        self.values.numbers()
    }
}

fn ascending(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

macro_rules! answers {
    ($($($type:ty),* => |$value:ident| $numbers:expr;)*) => {$($(
        impl Answer for $type {
            fn numbers(&self) -> Vec<f64> {
                let $value = self;
                $numbers
            }
        }
    )*)*};
}

answers! {
    f32, f64 => |x| floats([*x]);
    glam::Vec3, glam::Vec3A, glam::Vec4, glam::DVec3, glam::DVec4 => |v| floats(v.to_array());
    glam::Mat3, glam::Mat3A, glam::Mat4, glam::DMat4 => |m| floats(m.transpose().to_cols_array());
    na::SVD<f32, na::U3, na::U3>, na::SVD<f64, na::U3, na::U3> => |svd| svd.singular_values.numbers();
    na::SymmetricEigen<f32, na::U3>, na::SymmetricEigen<f64, na::U3> => |e| ascending(e.eigenvalues.numbers());
    laymat::Quaternion<f32> => |q| floats(q.to_xyzw());
    glam::Quat => |q| floats(q.to_array());
    na::UnitQuaternion<f32> => |q| q.coords.numbers();
    uv::Rotor3 => |q| floats(q.into_quaternion_array());
    laymat::Rigid<f32> => |m| laymat::Matrix4::<f32, RowMajor>::from(*m).numbers();
    glam::Affine3, glam::Affine3A => |m| glam::Mat4::from(*m).numbers();
    na::Isometry3<f32>, na::IsometryMatrix3<f32> => |m| m.to_homogeneous().numbers();
    uv::Isometry3 => |m| m.into_homogeneous_matrix().numbers();
    uv::Vec3, uv::Vec4, uv::DVec3, uv::DVec4 => |v| floats(*v.as_array());
    uv::Mat3, uv::Mat4, uv::DMat4 => |m| floats(*m.transposed().as_array());
}
