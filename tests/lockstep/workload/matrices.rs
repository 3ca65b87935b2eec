//! Scalars, vectors, matrices, their decompositions, and batches.

use fixed::types::I16F16;
use laymat::{Cholesky, Layout, Matrix4, Real, Vector};

use super::Run;

impl Run {
    pub fn functions<T: Real>(&mut self) {
        let [x, y] = self.vector::<T, 2>().to_array();
        self.note((
            x.abs().sqrt(),
            x.sin(),
            x.cos(),
            x.tan(),
            (x / T::lit(2.0)).acos(),
            y.atan2(x),
        ));
        let (v, w) = (self.vector::<T, 3>(), self.vector());
        self.note((v.dot(w), v.cross(w), v.length(), v.distance(w), v.normalize(), v.lerp(w, x)));
        self.note((v.cast::<f32>(), v.cast::<I16F16>(), v.cast::<i8>()));
    }

    pub fn integers<L: Layout>(&mut self) {
        let m = (self.matrix::<f64, 5, 5, L>() * 20.0).cast::<i64>().unwrap();
        self.note((m * m, m.checked_mul(&m), m.determinant(), m.checked_determinant(), m.trace()));
    }

    /// Subnormals and rescaling.
    pub fn extremes<T: Real, L: Layout>(&mut self, tiny: f64) {
        let (m, small) = (self.matrix::<T, 4, 4, L>(), self.matrix::<T, 4, 4, L>() * T::lit(tiny));
        self.note((
            m * small,
            small * m.row(0),
            small.inverse(),
            small.norm(),
            small.solve(small.row(0)),
        ));
        self.note(small.svd().map(|svd| svd.singular_values));
        let [eye, target, up] = small.block::<3, 3>(0, 0).to_rows().map(Vector::from);
        self.note(Matrix4::<T, L>::look_at(eye, target, up));
    }

    pub fn square<T: Real, const N: usize, L: Layout>(&mut self) {
        let (a, b, v) = (self.matrix::<T, N, N, L>(), self.matrix::<T, N, N, L>(), self.vector());
        self.note((
            a * b,
            a * v,
            v * a,
            a + b,
            a - b,
            a * v[0],
            a.checked_mul(&b),
            a.trace(),
            a.norm(),
        ));
        self.note((a.determinant(), a.inverse(), a.condition_number(), a.inverse_residual(&b)));
        self.note((a.solve(v), a.lu().map(|lu| (lu.l(), lu.u(), lu.solve_matrix(&b)))));
        self.note((a.solve_matrix(&b), a.lu().map(|lu| (lu.determinant(), lu.inverse()))));
        self.note((a.solve_lower_triangular(v), a.solve_upper_triangular(v)));
        self.note((a.solve_lower_triangular_matrix(&b), a.solve_upper_triangular_matrix(&b)));
        let factors = [Cholesky::from_factor(&a.lower_triangle()), Cholesky::from_roots(&a, &b)];
        self.note((a.checked_determinant(), factors.map(|factor| factor.map(|factor| factor.l()))));
    }

    pub fn decompositions<T: Real, const R: usize, const C: usize, L: Layout>(&mut self) {
        let (a, v) = (self.matrix::<T, R, C, L>(), self.vector());
        self.note(a.qr().map(|qr| (qr.q(), qr.r())));
        self.note(a.svd().map(|svd| (svd.u, svd.singular_values, svd.v)));
        self.note((a.least_squares(v), a.transpose().pseudo_inverse(), a.rank()));
        let gram = a.transpose() * a;
        self.note(gram.cholesky().map(|factor| (factor.l(), factor.solve(a.row(0)))));
        self.note((a.rank_with(T::lit(0.4)), a.pseudo_inverse_with(T::lit(0.4))));
        if let Ok(factor) = gram.cholesky() {
            let row = a.row(0);
            self.note((factor.inverse(), factor.ln_determinant(), factor.mahalanobis_squared(row)));
            self.note([factor.update(row), factor.downdate(row)].map(|new| new.map(|new| new.l())));
        }
        self.note(gram.symmetric_eigen().map(|eigen| (eigen.values, eigen.vectors)));
        self.note(a.block::<C, C>(0, 0).nearest_rotation());
    }

    pub fn batches<T: Real, L: Layout>(&mut self) {
        let m = self.matrix::<T, 4, 4, L>();
        let (points, vectors) = ([(); 27].map(|()| self.vector()), [(); 7].map(|()| self.vector()));
        let (mut moved, mut multiplied) = (points, vectors);
        self.note((
            m.transform_points(&points, &mut moved),
            m.mul_vectors(&vectors, &mut multiplied),
        ));
        m.transform_points_in_place(&mut moved);
        self.note((moved, multiplied));
        self.note((m.project_points(&points, &mut moved), m.project_point(points[0])));
    }
}
