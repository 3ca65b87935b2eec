//! Single operations on 3x3 matrices, against glam's padded `Mat3A` among others.

use glam::{Mat3, Mat3A};

use super::both_layouts;
use crate::input::{Source, columns, ours, some, theirs};
use crate::{Contender, Row};

fn to_glam(m: &Source<3, 3>) -> Mat3 {
    Mat3::from_cols_array_2d(&columns(m))
}

fn to_padded(m: &Source<3, 3>) -> Mat3A {
    to_glam(m).into()
}

pub fn product() -> Row {
    let s = some(|r| [r.matrix(), r.matrix()]);
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &s, |m| m.each_ref().map(ours::<f32, 3, 3, L>), |[a, b]| a * b)
    });
    let ultraviolet = |m: &Source<3, 3>| ultraviolet::Mat3::from(columns::<f32, 3, 3>(m));
    let peers = vec![
        Contender::each("glam", &s, |m| m.each_ref().map(to_glam), |[a, b]| a * b),
        Contender::each("glam Mat3A", &s, |m| m.each_ref().map(to_padded), |[a, b]| a * b),
        Contender::each("nalgebra", &s, |m| m.each_ref().map(theirs::<f32, 3, 3>), |[a, b]| a * b),
        Contender::each("ultraviolet", &s, |m| m.each_ref().map(ultraviolet), |[a, b]| *a * *b),
    ];
    Row::new(1e-4, ours, peers)
}

/// ultraviolet has no checked inverse.
pub fn inverse() -> Row {
    let s = some(|r| r.invertible());
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &s, ours::<f32, 3, 3, L>, |m| m.inverse().unwrap())
    });
    let peers = vec![
        Contender::each("glam", &s, to_glam, |m| m.try_inverse().unwrap()),
        Contender::each("glam Mat3A", &s, to_padded, |m| m.try_inverse().unwrap()),
        Contender::each("nalgebra", &s, theirs::<f32, 3, 3>, |m| m.try_inverse().unwrap()),
    ];
    Row::new(1e-4, ours, peers)
}
