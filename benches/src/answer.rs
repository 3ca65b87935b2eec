//! Every library's results as plain numbers, in reading order.

use laymat::{Layout, Real};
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

impl<T: Real, const R: usize, const C: usize> Answer for nalgebra::SMatrix<T, R, C> {
    fn numbers(&self) -> Vec<f64> {
        floats(self.transpose().iter().copied())
    }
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
    uv::Vec3, uv::Vec4, uv::DVec3, uv::DVec4 => |v| floats(*v.as_array());
    uv::Mat3, uv::Mat4, uv::DMat4 => |m| floats(*m.transposed().as_array());
}
