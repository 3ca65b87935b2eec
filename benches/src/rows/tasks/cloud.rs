//! A small decomposition for each point of a cloud, or for each particle of a soft body.

use laymat::{Matrix3, Vector3, batch};
use nalgebra as na;

use crate::answer::UpToSigns;
use crate::input::{MANY, Random, Source, exactly};
use crate::row::both_layouts;
use crate::{Contender, Row, Spec};

pub const NORMALS: &str = "normals of a point cloud, f32";
pub const SOFT_BODY: &str = "rotations of a soft body, f32";

pub fn rows() -> Vec<Spec> {
    vec![
        Spec::new(NORMALS, normals).with_target(0.25),
        Spec::new(SOFT_BODY, soft_body).with_target(0.25),
    ]
}

/// The covariances of patches of a surface: thin, and up to ten times as long as they are wide.
pub fn covariances() -> Vec<Source<3, 3>> {
    let covariance = |r: &mut Random| {
        let spread = Vector3::new(1.0, 0.55 + 0.45 * r.number(), 0.01 * r.scale::<1>().x);
        let axes = Source::from(r.rotation()) * Source::from_diagonal(spread);
        axes.mul_transpose(&axes).map(|entry| f64::from(entry as f32))
    };
    exactly(MANY, covariance)
}

/// Each turns a particle's surroundings, and stretches them by up to a third.
pub fn deformations() -> Vec<Source<3, 3>> {
    let deformation = |r: &mut Random| {
        let m = Source::from(r.rotation()) * (Source::identity() + r.matrix() * 0.2);
        m.map(|entry| f64::from(entry as f32))
    };
    exactly(MANY, deformation)
}

pub fn our_normals() -> Vec<Contender> {
    both_layouts!(|L, name| Contender::all(name, &covariances(), |all: &[Matrix3<f32, L>], out| {
        out.extend(
            batch::symmetric_eigen(all).map(|eigen| UpToSigns(eigen.unwrap().vectors.column(0))),
        );
    }))
}

pub fn our_rotations() -> Vec<Contender> {
    both_layouts!(|L, name| Contender::all(
        name,
        &deformations(),
        |all: &[Matrix3<f32, L>], out| {
            out.extend(batch::polar(all).map(|polar| polar.unwrap().0));
        }
    ))
}

pub fn nalgebra_normals() -> Contender {
    Contender::each("nalgebra", &covariances(), |m: &na::Matrix3<f32>| {
        let eigen = m.symmetric_eigen();
        UpToSigns(eigen.eigenvectors.column(eigen.eigenvalues.imin()).into_owned())
    })
}

pub fn nalgebra_rotations() -> Contender {
    Contender::each("nalgebra", &deformations(), |m: &na::Matrix3<f32>| {
        let svd = m.svd_unordered(true, true);
        svd.u.unwrap() * svd.v_t.unwrap()
    })
}

fn normals() -> Row {
    Row::new(0.05, our_normals(), vec![nalgebra_normals()])
}

fn soft_body() -> Row {
    Row::new(0.05, our_rotations(), vec![nalgebra_rotations()])
}
