//! The tasks on clouds beside peers that solve the cubic in closed form, which is quick and loses
//! digits. So each side's worst error is measured too, against `f64`.

use glamx::{Svd3, SymmetricEigen3};

use super::tasks::cloud;
use crate::answer::{Answer, UpToSigns};
use crate::{Contender, Row, Spec};

pub fn rows() -> Vec<Spec> {
    vec![Spec::new(cloud::NORMALS, normals), Spec::new(cloud::SOFT_BODY, rotations)]
}

fn normals() -> Row {
    let all = cloud::covariances();
    let truth = all.iter().map(|m| UpToSigns(m.symmetric_eigen().unwrap().vectors.column(0)));
    let peers = vec![
        cloud::nalgebra_normals(),
        Contender::each("glamx closed form", &all, |m: &glamx::Mat3| {
            UpToSigns(SymmetricEigen3::new(*m).eigenvectors.x_axis.to_array())
        }),
        #[cfg(feature = "eigen")]
        super::eigen::normals("Eigen", &all, false),
        #[cfg(feature = "eigen")]
        super::eigen::normals("Eigen closed form", &all, true),
    ];
    judged(&Vec::from_iter(truth).numbers(), cloud::our_normals(), peers)
}

fn rotations() -> Row {
    let all = cloud::deformations();
    let truth = Vec::from_iter(all.iter().map(|m| m.polar().unwrap().0));
    let closed_form = Contender::each("glamx closed form", &all, |m: &glamx::Mat3| {
        let svd = Svd3::from_matrix(*m);
        (svd.u * svd.vt).transpose().to_cols_array()
    });
    judged(&truth.numbers(), cloud::our_rotations(), vec![cloud::nalgebra_rotations(), closed_form])
}

fn judged(truth: &[f64], ours: Vec<Contender>, peers: Vec<Contender>) -> Row {
    let worst = |answers: &[f64]| {
        let errors = answers.iter().zip(truth).map(|(answer, truth)| (answer - truth).abs());
        errors.max_by(f64::total_cmp).expect("there are answers")
    };
    let [ours, peers] = [ours, peers].map(|all| all.into_iter().map(|c| c.judged(worst)).collect());
    Row { ours, peers }
}
