//! Screw motions. Of the peers only nalgebra has one, between dual quaternions.

use laymat::Rigid;
use nalgebra as na;

use crate::Spec;
use crate::input::{MANY, exactly};
use crate::row::rows;

fn sclerp(a: &na::Isometry3<f32>, b: &na::Isometry3<f32>, t: f32) -> na::Isometry3<f32> {
    let [a, b] = [a, b].map(na::UnitDualQuaternion::from_isometry);
    a.sclerp(&b, t).to_isometry()
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-3;
        "Rigid::screw_interpolate" exactly(MANY, |r| (r.rigid(), r.rigid(), r.number())) => {
            ours |(ref a, b, t): (Rigid<f32>, Rigid<f32>, f32)| a.screw_interpolate(b, t);
            "nalgebra" |(ref a, ref b, t): (na::Isometry3<f32>, na::Isometry3<f32>, f32)| sclerp(a, b, t);
        }
    }
}
