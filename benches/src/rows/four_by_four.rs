//! Single operations on 4x4 matrices.

use fixed::types::I16F16;
use laymat::{ColumnMajor, Matrix4};

use super::both_layouts;
use crate::input::{columns, ours, some};
use crate::{Contender, Row};

macro_rules! in_precision {
    ($module:ident, $float:ty, $tolerance:expr, $matrix:ident, $vec3:ident, $vec4:ident, $camera:ident) => {
        pub mod $module {
            use laymat::{Matrix4, Vector3, Vector4};
            use {nalgebra as na, ultraviolet as uv};

            use crate::input::{Source, columns, ours, some, theirs, vector};
            use crate::rows::both_layouts;
            use crate::{Contender, Row};

            type T = $float;

            pub fn to_ours<L: laymat::Layout>(m: &Source<4, 4>) -> Matrix4<T, L> {
                ours(m)
            }

            pub fn to_glam(m: &Source<4, 4>) -> glam::$matrix {
                glam::$matrix::from_cols_array_2d(&columns(m))
            }

            pub fn to_nalgebra(m: &Source<4, 4>) -> na::Matrix4<T> {
                theirs(m)
            }

            pub fn to_ultraviolet(m: &Source<4, 4>) -> uv::$matrix {
                columns::<T, 4, 4>(m).into()
            }

            pub fn product() -> Row {
                let s = some(|r| [r.matrix(), r.matrix()]);
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, |m| m.each_ref().map(to_ours::<L>), |[a, b]| a * b)
                });
                let peers = vec![
                    Contender::each("glam", &s, |m| m.each_ref().map(to_glam), |[a, b]| a * b),
                    Contender::each(
                        "nalgebra",
                        &s,
                        |m| m.each_ref().map(to_nalgebra),
                        |[a, b]| a * b,
                    ),
                    Contender::each(
                        "ultraviolet",
                        &s,
                        |m| m.each_ref().map(to_ultraviolet),
                        |[a, b]| *a * *b,
                    ),
                ];
                Row::new($tolerance, ours, peers)
            }

            pub fn times_vector() -> Row {
                let s = some(|r| (r.matrix(), r.vector::<4>()));
                let ours = both_layouts!(|L, name| {
                    let convert =
                        |(m, v): &(_, _)| (to_ours::<L>(m), vector::<T, 4, Vector4<T>>(v));
                    Contender::each(name, &s, convert, |(m, v)| m * v)
                });
                let glam = |(m, v): &(_, _)| (to_glam(m), vector::<T, 4, glam::$vec4>(v));
                let nalgebra =
                    |(m, v): &(_, _)| (to_nalgebra(m), vector::<T, 4, na::Vector4<T>>(v));
                let ultraviolet =
                    |(m, v): &(_, _)| (to_ultraviolet(m), vector::<T, 4, uv::$vec4>(v));
                let peers = vec![
                    Contender::each("glam", &s, glam, |(m, v)| m * v),
                    Contender::each("nalgebra", &s, nalgebra, |(m, v)| m * v),
                    Contender::each("ultraviolet", &s, ultraviolet, |(m, v)| *m * *v),
                ];
                Row::new($tolerance, ours, peers)
            }

            /// ultraviolet has no checked inverse.
            pub fn inverse() -> Row {
                let s = some(|r| r.invertible());
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, to_ours::<L>, |m| m.inverse().unwrap())
                });
                let peers = vec![
                    Contender::each("glam", &s, to_glam, |m| m.try_inverse().unwrap()),
                    Contender::each("nalgebra", &s, to_nalgebra, |m| m.try_inverse().unwrap()),
                ];
                Row::new($tolerance, ours, peers)
            }

            pub fn determinant() -> Row {
                let s = some(|r| r.matrix());
                let ours = both_layouts!(|L, name| {
                    Contender::each(name, &s, to_ours::<L>, |m| m.determinant())
                });
                let peers = vec![
                    Contender::each("glam", &s, to_glam, |m| m.determinant()),
                    Contender::each("nalgebra", &s, to_nalgebra, |m| m.determinant()),
                    Contender::each("ultraviolet", &s, to_ultraviolet, |m| m.determinant()),
                ];
                Row::new($tolerance, ours, peers)
            }

            pub fn look_at() -> Row {
                fn points<V: From<[T; 3]>>(source: &[Vector3<f64>; 3]) -> [V; 3] {
                    source.each_ref().map(vector)
                }
                let s =
                    some(|r| [r.vector() * 8.0, r.vector(), r.vector() / 4.0 + Vector3::unit(1)]);
                let ours = both_layouts!(|L, name| Contender::each(
                    name,
                    &s,
                    points,
                    |&[eye, target, up]| { Matrix4::<T, L>::look_at(eye, target, up).unwrap() }
                ));
                let peers = vec![
                    Contender::each("glam", &s, points::<glam::$vec3>, |&[eye, target, up]| {
                        glam::$camera::rh::view::look_at_mat4(eye, target, up)
                    }),
                    Contender::each(
                        "nalgebra",
                        &s,
                        points::<na::Point3<T>>,
                        |[eye, target, up]| na::Matrix4::look_at_rh(eye, target, &up.coords),
                    ),
                    Contender::each("ultraviolet", &s, points, |&[eye, target, up]| {
                        uv::$matrix::look_at(eye, target, up)
                    }),
                ];
                Row::new($tolerance, ours, peers)
            }
        }
    };
}

in_precision!(single, f32, 1e-4, Mat4, Vec3, Vec4, camera);
in_precision!(double, f64, 1e-12, DMat4, DVec3, DVec4, dcamera);

pub fn fixed_product() -> Row {
    let s = some(|r| [r.matrix::<4, 4>(), r.matrix()]);
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &s, |m| m.each_ref().map(ours::<I16F16, 4, 4, L>), |[a, b]| a * b)
    });
    let by_operators = |[a, b]: &[[[I16F16; 4]; 4]; 2]| {
        let mut product = [[I16F16::ZERO; 4]; 4];
        for (column, weights) in product.iter_mut().zip(b) {
            for (i, entry) in column.iter_mut().enumerate() {
                *entry = (0..4).map(|k| a[k][i] * weights[k]).sum();
            }
        }
        Matrix4::<_, ColumnMajor>::from_columns(product)
    };
    let peer = Contender::each("a loop", &s, |m| m.each_ref().map(columns), by_operators);
    Row::new(1e-4, ours, vec![peer])
}
