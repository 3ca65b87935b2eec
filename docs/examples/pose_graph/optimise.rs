//! Gauss-Newton on a planar pose graph.
//!
//! An edge's residual is `r = log(Z⁻¹·A⁻¹·B)`, where `Z` is the measured pose of `B` as seen from
//! `A`. Moving `B` to `B·exp(d)` changes it by `J⁻¹(r)·d`, and moving `A` likewise by
//! `-J⁻¹(r)·Ad(B⁻¹·A)·d`. The first pose stays where it is, and so pins the whole graph.

use laymat::column_major::*;

const MOST_ITERATIONS: usize = 20;
/// The iteration has converged when no pose moves by more than this, in metres and radians.
const SMALL_STEP: f64 = 1e-8;

/// A measurement of pose `to`, as seen from pose `from`.
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub measured: Rigid2<f64>,
    /// The standard deviations of its noise: ahead, sideways and in heading.
    pub deviations: Vector3<f64>,
}

impl Edge {
    fn residual(&self, poses: &[Rigid2<f64>]) -> Vector3<f64> {
        (self.measured.inverse() * poses[self.from].inverse() * poses[self.to]).log()
    }
}

/// The sum of the squared residuals, each in units of its standard deviation.
pub fn cost(poses: &[Rigid2<f64>], edges: &[Edge]) -> f64 {
    let whitened = edges.iter().map(|edge| edge.residual(poses).component_div(edge.deviations));
    whitened.map(|residual| residual.length_squared()).sum()
}

/// The poses of least [`cost`], from a first guess.
pub fn optimise(guess: &[Rigid2<f64>], edges: &[Edge]) -> Result<Vec<Rigid2<f64>>, Error> {
    let mut poses = guess.to_vec();
    for _ in 0..MOST_ITERATIONS {
        let steps = NormalEquations::at(&poses, edges)?.solve()?;
        for (pose, &step) in poses.iter_mut().zip(&steps) {
            *pose *= Rigid2::exp(step)?;
        }
        if steps.iter().all(|step| step.max_abs() < SMALL_STEP) {
            return Ok(poses);
        }
    }
    Err(Error::NoConvergence)
}

/// `JᵀJ·d = -Jᵀr`, with a 3x3 block for each pair of poses. A graph of thousands of poses would
/// hand the same blocks to a sparse solver.
struct NormalEquations {
    blocks: Vec<Vec<Matrix3<f64>>>,
    right: Vec<Vector3<f64>>,
}

impl NormalEquations {
    fn at(poses: &[Rigid2<f64>], edges: &[Edge]) -> Result<Self, Error> {
        let mut blocks = vec![vec![Matrix3::zeros(); poses.len()]; poses.len()];
        let mut right = vec![Vector3::zeros(); poses.len()];
        for edge in edges {
            let residual = edge.residual(poses);
            let whiten = Matrix3::from_diagonal(edge.deviations.map(f64::recip));
            let by_to = whiten * Matrix3::se2_right_jacobian_inverse(residual)?;
            let by_from =
                -by_to * Matrix3::se2_adjoint(poses[edge.to].inverse() * poses[edge.from]);
            let jacobians = [(edge.from, by_from), (edge.to, by_to)];
            for (i, left) in jacobians {
                right[i] -= left.transpose() * (whiten * residual);
                for (j, other) in jacobians {
                    blocks[i][j] += left.transpose_mul(&other);
                }
            }
        }
        Ok(Self { blocks, right })
    }

    /// Eliminates the poses from the last to the second, and then substitutes forwards. Most
    /// blocks are zero, and cost nothing.
    fn solve(self) -> Result<Vec<Vector3<f64>>, Error> {
        let Self { mut blocks, mut right } = self;
        for k in (1..right.len()).rev() {
            let pivot = blocks[k][k].symmetric_part().cholesky()?;
            let neighbours: Vec<_> = (1..k).filter(|&j| blocks[k][j] != Matrix3::zeros()).collect();
            let solved = pivot.solve(right[k])?;
            right[k] = solved;
            for &j in &neighbours {
                let row_entry = pivot.solve_matrix(&blocks[k][j])?;
                blocks[k][j] = row_entry;
                right[j] -= blocks[j][k] * solved;
                for &i in &neighbours {
                    let change = blocks[i][k] * row_entry;
                    blocks[i][j] -= change;
                }
            }
        }
        let mut steps = vec![Vector3::zeros()];
        for k in 1..right.len() {
            steps.push(right[k] - (1..k).map(|j| blocks[k][j] * steps[j]).sum::<Vector3<f64>>());
        }
        Ok(steps)
    }
}
