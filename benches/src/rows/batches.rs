//! One matrix applied to a slice. The peers have no batch calls, so they get a loop, which the
//! compiler is free to vectorise.

use std::hint::black_box;

use laymat::{Matrix4, Vector, Vector3};

use crate::answer::Answer;
use crate::input::{Input, Number, Source, array, exactly};
use crate::row::{Buffers, both_layouts};
use crate::{Contender, Row, Spec};

const BATCH: usize = 4096;

pub fn rows() -> Vec<Spec> {
    vec![
        Spec::new("batch of 4,096 points, f32", single::points),
        Spec::new("batch of 4,096 4-vectors, f32", single::vectors),
        Spec::new("batch of 4,096 points, f64", double::points),
        Spec::new("batch of 4,096 4-vectors, f64", double::vectors),
        Spec::new("batch of 4 million points, f32", against_copy::<4_000_000>),
        Spec::new("batch of 40 million points, f32", against_copy::<40_000_000>),
    ]
}

fn affine() -> Source<4, 4> {
    let top = exactly(1, |r| r.matrix::<3, 4>())[0];
    black_box(top.vstack(&Source::from_rows([[0.0, 0.0, 0.0, 1.0]])))
}

fn buffers<T: laymat::Real + Number, const N: usize, V: From<[T; N]> + Copy>(
    count: usize,
) -> Buffers<V, V> {
    let inputs = exactly(count, |r| V::from(array(&r.vector())));
    Buffers::new((inputs.clone(), inputs).into())
}

fn looped<T: laymat::Real + Number, const N: usize, V: From<[T; N]> + Answer + Copy + 'static>(
    name: &'static str,
    operation: impl Fn(V) -> V + Copy + 'static,
) -> Contender {
    Contender::batch(name, buffers(BATCH), move |inputs: &[V], outputs| {
        // A local copy of the matrix, which the stores cannot alias.
        let operation = operation;
        for (input, output) in inputs.iter().zip(outputs) {
            *output = operation(*input);
        }
    })
}

fn our_points<T: laymat::Real + Number>(
    points: &Buffers<Vector3<T>, Vector3<T>>,
) -> Vec<Contender> {
    both_layouts!(|L, name| {
        let m = Matrix4::<T, L>::of(&affine());
        Contender::batch(name, points.clone(), move |input, output| {
            m.transform_points(input, output).unwrap()
        })
    })
}

macro_rules! in_precision {
    ($module:ident, $float:ty, $tolerance:expr, $matrix:ident, $vec3:ident, $vec4:ident, [$($padded:ident)?]) => {
        mod $module {
            use {nalgebra as na, ultraviolet as uv};

            use super::*;

            type T = $float;

            pub fn points() -> Row {
                let m = affine();
                let (glam, nalgebra, ultraviolet) = (glam::$matrix::of(&m), na::Matrix4::<T>::of(&m), uv::$matrix::of(&m));
                let linear = nalgebra.fixed_view::<3, 3>(0, 0).into_owned();
                let offset = nalgebra.column(3).xyz();
                let (uv_linear, uv_offset) = (ultraviolet.truncate(), ultraviolet.cols[3].xyz());
                let peers = vec![
                    looped::<T, 3, _>("glam", move |p| glam.transform_point3(p)),
                    $(looped::<T, 3, _>("glam Vec3A", move |p| glam.$padded(p)),)?
                    looped::<T, 3, _>("nalgebra", move |p: na::Vector3<T>| linear * p + offset),
                    looped::<T, 3, _>("ultraviolet", move |p: uv::$vec3| uv_linear * p + uv_offset),
                ];
                Row::new($tolerance, our_points::<T>(&buffers(BATCH)), peers)
            }

            pub fn vectors() -> Row {
                let m = black_box(exactly(1, |r| r.matrix())[0]);
                let ours = both_layouts!(|L, name| {
                    let m = Matrix4::<T, L>::of(&m);
                    Contender::batch(name, buffers::<T, 4, Vector<T, 4>>(BATCH), move |input, output| {
                        m.mul_vectors(input, output).unwrap()
                    })
                });
                let (glam, nalgebra, ultraviolet) = (glam::$matrix::of(&m), na::Matrix4::<T>::of(&m), uv::$matrix::of(&m));
                let peers = vec![
                    looped::<T, 4, _>("glam", move |v: glam::$vec4| glam * v),
                    looped::<T, 4, _>("nalgebra", move |v: na::Vector4<T>| nalgebra * v),
                    looped::<T, 4, _>("ultraviolet", move |v: uv::$vec4| ultraviolet * v),
                ];
                Row::new($tolerance, ours, peers)
            }
        }
    };
}

in_precision!(single, f32, 1e-5, Mat4, Vec3, Vec4, [transform_point3a]);
in_precision!(double, f64, 1e-13, DMat4, DVec3, DVec4, []);

/// Beyond the caches, memory is the limit.
fn against_copy<const COUNT: usize>() -> Row {
    let points = buffers::<f32, 3, Vector3<f32>>(COUNT);
    let copy =
        Contender::batch("a copy", points.clone(), |input, output| output.copy_from_slice(input));
    Row::new(0.0, our_points(&points), vec![copy.uncompared()])
}
