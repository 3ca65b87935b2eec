//! General eigenvalues, the exponential, semidefinite matrices, fits of many rows, and the matrix
//! equations.

use laymat::{Layout, LeastSquares, Matrix, Real};

use super::Run;

impl Run {
    /// At 5x5, the least size that takes the wide registers and the symmetric QR iteration.
    pub fn linear_algebra<T: Real, L: Layout>(&mut self) {
        let (a, b) = (self.matrix::<T, 5, 5, L>(), self.vector::<T, 5>());
        self.note((a.eigenvalues(), a.eigen(), a.schur().map(|schur| (schur.q(), schur.t()))));
        self.note((a.exp(), (a - Matrix::identity() * T::lit(32.0)).exp()));
        self.note((a.rq(), a.polar(), a.singular_values(), a.symmetric_part().symmetric_eigen()));
        self.note(a.qr().map(|qr| (qr.solve(b), qr.determinant(), qr.inverse())));

        let thin = self.matrix::<T, 5, 3, L>();
        let covariance = thin * thin.transpose();
        self.note(covariance.ldlt().map(|ldlt| (ldlt.root(), ldlt.solve(covariance * b))));

        let mut fit: LeastSquares<T, 3> = (0..4).map(|_| (self.vector(), self.number())).collect();
        fit.merge(&(0..5).map(|i| (thin.row(i), b[i])).collect());
        self.note((fit.solve(), fit.residual(), fit.covariance::<L>(), fit.null_vector()));
    }

    pub fn equations<T: Real, L: Layout>(&mut self) {
        let (a, b, dt) = (self.matrix::<T, 2, 2, L>(), self.matrix::<T, 2, 2, L>(), self.number());
        let (q, r) = (b.transpose_mul(&b), Matrix::identity());
        self.note((a.discretize(&b, dt), a.discretize_noise(&q, dt)));
        self.note((a.solve_lyapunov(&q), a.solve_discrete_lyapunov(&q)));
        self.note((a.solve_riccati(&b, &q, &r), a.solve_discrete_riccati(&b, &q, &r)));
    }
}
