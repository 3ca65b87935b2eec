//! The rotation and translation that best carry one set of points onto another, in every scalar.
//!
//! `cargo run --example rigid_fit --features fixed`

use laymat::{Error, Real, Rigid, Vector3};

/// Markers on a part, and where a camera found them after the part was moved: by a third of a
/// turn about (1, 1, 1), which takes x to y, y to z and z to x, and then by (10, -5, 2).
const BEFORE: [[f64; 3]; 5] =
    [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 2.5, 0.0], [0.0, 2.5, 0.0], [1.0, 1.0, 1.5]];
const AFTER: [[f64; 3]; 5] = [
    [10.01, -5.0, 1.99],
    [9.99, -1.01, 2.0],
    [10.0, -0.99, 4.51],
    [10.01, -5.0, 4.5],
    [11.49, -4.0, 3.0],
];

fn points<T: Real>(coordinates: &[[f64; 3]]) -> Vec<Vector3<T>> {
    coordinates.iter().map(|point| point.map(T::lit).into()).collect()
}

fn report<T: Real>(name: &str) -> Result<(), Error> {
    let (before, after) = (points::<T>(&BEFORE), points(&AFTER));
    let motion = Rigid::fit(&before, &after)?;
    let misses = before.iter().zip(after).map(|(&p, q)| motion.transform_point(p).distance(q));
    let worst = misses.fold(T::zero(), |worst, miss| if miss > worst { miss } else { worst });
    let motion = motion.cast::<f64>()?;
    let (axis, angle) = motion.to_quaternion().to_axis_angle();
    println!(
        "{name:7} {:.2} degrees about {axis:.3?}, then {:.3?}; worst miss {worst:.4}",
        angle.to_degrees(),
        motion.translation(),
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    report::<f64>("f64")?;
    report::<f32>("f32")?;
    #[cfg(feature = "fixed")]
    {
        report::<fixed::types::I32F32>("I32F32")?;
        report::<fixed::types::I16F16>("I16F16")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use laymat::row_major::Matrix3;

    use super::*;

    fn assert_finds_the_motion<T: Real>() {
        let rotation = Matrix3::<f64>::from_rows([[0., 0., 1.], [1., 0., 0.], [0., 1., 0.]]);
        let exact = BEFORE.map(|[x, y, z]| [z + 10.0, x - 5.0, y + 2.0]);
        let rounding = 32.0 * T::eps().to_f64().unwrap();
        // All the markers, the four in a plane, and all as measured to a hundredth.
        for (after, bound) in [(&exact[..], rounding), (&exact[..4], rounding), (&AFTER, 0.02)] {
            let motion = Rigid::<T>::fit(&points(&BEFORE[..after.len()]), &points(after)).unwrap();
            let motion = motion.cast::<f64>().unwrap();
            assert!((motion.rotation() - rotation).norm() <= bound, "{motion:?}");
            assert!(motion.translation().distance([10.0, -5.0, 2.0].into()) <= bound, "{motion:?}");
        }
    }

    #[test]
    fn the_fit_finds_the_motion_that_made_the_points() {
        assert_finds_the_motion::<f64>();
        assert_finds_the_motion::<f32>();
        #[cfg(feature = "fixed")]
        {
            assert_finds_the_motion::<fixed::types::I32F32>();
            assert_finds_the_motion::<fixed::types::I16F16>();
        }
    }
}
