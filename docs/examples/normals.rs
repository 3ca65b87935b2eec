//! The normals of a million scanned points, in batches that rayon splits among threads.
//!
//! A scanner gives its points as a grid, so a point's neighbours are those around it. They lie near a
//! plane, whose normal is the direction in which they vary least: the first eigenvector of their
//! covariance. The scan here is of a known surface, with noise, so the normals can be checked.
//!
//! ```text
//! cargo run --release --example normals
//! ```

use std::time::Instant;

use laymat::batch;
use laymat::column_major::*;
use rayon::prelude::*;

/// The distance between samples, and the most that the scanner errs by, in metres.
const SPACING: f32 = 0.01;
const NOISE: f32 = 0.000_2;

/// A square grid of points, row after row.
struct Scan {
    side: usize,
    points: Vec<Vector3<f32>>,
}

/// The height of the true surface, which is a field of dunes, and its upward normal.
fn surface(x: f32, y: f32) -> (f32, Vector3<f32>) {
    let normal =
        Vector3::new(-0.6 * (2.0 * x).cos() * y.cos(), 0.3 * (2.0 * x).sin() * y.sin(), 1.0);
    (0.3 * (2.0 * x).sin() * y.cos(), normal / normal.length())
}

fn scan(side: usize) -> Scan {
    let point = |index: usize| {
        let (x, y) = (SPACING * (index % side) as f32, SPACING * (index / side) as f32);
        let hash = (index as u64).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        Vector3::new(x, y, surface(x, y).0 + NOISE * (hash as f32 / 32_768.0 - 1.0))
    };
    Scan { side, points: (0..side * side).into_par_iter().map(point).collect() }
}

impl Scan {
    /// Of the 3x3 samples around a point. At the rim they are moved inward.
    fn covariance(&self, row: usize, column: usize) -> Matrix3<f32> {
        let [top, left] = [row, column].map(|index| index.clamp(1, self.side - 2) - 1);
        let patch: [_; 9] =
            std::array::from_fn(|k| self.points[(top + k / 3) * self.side + left + k % 3]);
        let mean = patch.into_iter().sum::<Vector3<f32>>() / 9.0;
        patch.into_iter().map(|point| Matrix3::from_outer(point - mean, point - mean)).sum()
    }

    /// The upward normals. Each row of the grid is one batch.
    fn normals(&self) -> Result<Vec<Vector3<f32>>, Error> {
        let mut normals = vec![Vector3::zeros(); self.points.len()];
        normals.par_chunks_mut(self.side).enumerate().try_for_each(|(row, normals)| {
            let covariances = (0..self.side).map(|column| self.covariance(row, column));
            for (normal, eigen) in normals.iter_mut().zip(batch::symmetric_eigen(covariances)) {
                let axis = eigen?.vectors.column(0);
                *normal = if axis.z < 0.0 { -axis } else { axis };
            }
            Ok::<(), Error>(())
        })?;
        Ok(normals)
    }

    /// The mean and the largest angle to the true normals, in degrees.
    fn errors(&self, normals: &[Vector3<f32>]) -> Result<(f64, f64), Error> {
        let (mut sum, mut largest) = (0.0, 0.0_f64);
        for (point, normal) in self.points.iter().zip(normals) {
            let angle = f64::from(normal.angle_to(surface(point.x, point.y).1)?).to_degrees();
            (sum, largest) = (sum + angle, largest.max(angle));
        }
        Ok((sum / normals.len() as f64, largest))
    }
}

fn main() -> Result<(), Error> {
    let scan = scan(1000);
    let start = Instant::now();
    let normals = scan.normals()?;
    let (time, threads) = (start.elapsed(), rayon::current_num_threads());
    let (mean, largest) = scan.errors(&normals)?;
    println!("{} normals in {time:.0?} on {threads} threads", normals.len());
    println!("off the true surface by {mean:.2}° on average, and by {largest:.2}° at most");
    Ok(())
}

#[test]
fn the_normals_are_those_of_the_surface() {
    let scan = scan(100);
    let (mean, largest) = scan.errors(&scan.normals().unwrap()).unwrap();
    // The noise can tilt a patch by 1.6°, and at the rim the surface turns by up to 0.8° more.
    assert!(mean < 0.5 && largest < 2.4, "{mean}, {largest}");
}
