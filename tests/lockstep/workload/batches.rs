//! Batches of decompositions.

use laymat::{Layout, Matrix3, Real, batch};

use super::Run;

impl Run {
    /// A full group and part of another, in which one matrix leaves the quick path.
    pub fn decomposition_batches<T: Real, L: Layout>(&mut self) {
        let mut all: [Matrix3<T, L>; 10] = core::array::from_fn(|_| self.matrix());
        all[4] = Matrix3::zeros();
        let (squares, b) = (all.map(|m| m.mul_transpose(&m)), self.vector());
        batch::symmetric_eigen(&squares).for_each(|eigen| self.note(eigen));
        batch::svd(&all).for_each(|svd| self.note(svd));
        batch::polar(&all).for_each(|polar| self.note(polar));
        batch::nearest_rotation(&all).for_each(|rotation| self.note(rotation));
        batch::cholesky_solve(squares.iter().map(|a| (a, b))).for_each(|x| self.note(x));
    }
}
