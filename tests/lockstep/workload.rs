//! Every operation in every scalar, on seeded input, boiled down to one hash.
//!
//! It uses neither `std` nor an allocator, so that CI can build it for other targets as well.

use core::fmt::{Debug, Write};

use fixed::types::{I8F8, I16F16, I32F32};
use laymat::{
    Axes, Camera, Convention, Depth, EulerOrder, Layout, LookAt, Matrix, Matrix3, Matrix4,
    Projection, Quaternion, Real, Rigid, Vector, Vector3, Viewport,
};
use serde::Deserialize;
use serde::de::value::{Error as LoadError, StrDeserializer};

const ROUNDS: usize = 12;

/// The hash of all results in one layout. No layout, platform or feature may change it.
pub fn hash<L: Layout>() -> u64 {
    let mut run = Run { random: 1, hash: 0xCBF2_9CE4_8422_2325 };
    for _ in 0..ROUNDS {
        run.everything::<f32, L>();
        run.everything::<f64, L>();
        run.everything::<I16F16, L>();
        run.everything::<I32F32, L>();
        run.functions::<I8F8>();
        run.integers::<L>();
        run.extremes::<f32, L>(1e-38);
        run.extremes::<f64, L>(1e-308);
    }
    run.hash
}

struct Run {
    random: u64,
    hash: u64,
}

/// FNV-1a. Results are hashed as their `Debug` text, which keeps every bit but a NaN's payload.
impl Write for Run {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        for byte in text.bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
        Ok(())
    }
}

impl Run {
    fn note(&mut self, result: impl Debug) {
        write!(self, "{result:?}").unwrap();
    }

    /// In `-2..2`.
    fn number<T: Real>(&mut self) -> T {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        T::lit((self.random as i64 >> 11) as f64 / (1_u64 << 51) as f64)
    }

    fn vector<T: Real, const N: usize>(&mut self) -> Vector<T, N> {
        Vector::from_fn(|_| self.number())
    }

    fn matrix<T: Real, const R: usize, const C: usize, L: Layout>(&mut self) -> Matrix<T, R, C, L> {
        Matrix::from_fn(|_, _| self.number())
    }

    fn everything<T: Real, L: Layout>(&mut self) {
        self.functions::<T>();
        self.square::<T, 2, L>();
        self.square::<T, 3, L>();
        self.square::<T, 4, L>();
        self.square::<T, 8, L>();
        self.decompositions::<T, 3, 3, L>();
        self.decompositions::<T, 6, 4, L>();
        self.batches::<T, L>();
        self.transforms::<T, L>();
        self.cameras::<T, L>();
        self.files::<T, L>();
    }

    fn functions<T: Real>(&mut self) {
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

    fn integers<L: Layout>(&mut self) {
        let m = (self.matrix::<f64, 5, 5, L>() * 20.0).cast::<i64>().unwrap();
        self.note((m * m, m.checked_mul(&m), m.determinant(), m.trace()));
    }

    /// Subnormals and rescaling.
    fn extremes<T: Real, L: Layout>(&mut self, tiny: f64) {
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

    fn square<T: Real, const N: usize, L: Layout>(&mut self) {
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
    }

    fn decompositions<T: Real, const R: usize, const C: usize, L: Layout>(&mut self) {
        let (a, v) = (self.matrix::<T, R, C, L>(), self.vector());
        self.note(a.qr().map(|qr| (qr.q(), qr.r())));
        self.note(a.svd().map(|svd| (svd.u, svd.singular_values, svd.v)));
        self.note((a.least_squares(v), a.transpose().pseudo_inverse(), a.rank()));
        let gram = a.transpose() * a;
        self.note(gram.cholesky().map(|factor| (factor.l(), factor.solve(a.row(0)))));
        self.note(gram.symmetric_eigen().map(|eigen| (eigen.values, eigen.vectors)));
        self.note(a.block::<C, C>(0, 0).nearest_rotation());
    }

    fn batches<T: Real, L: Layout>(&mut self) {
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

    fn transforms<T: Real, L: Layout>(&mut self) {
        let (v, w, t) = (self.vector::<T, 3>(), self.vector::<T, 3>(), self.number::<T>());
        let p = Quaternion::from_axis_angle(v, t).unwrap();
        let q = Quaternion::from_euler(EulerOrder::Zyx, w.to_array()).unwrap();
        self.note((
            p * q,
            p * w,
            p.slerp(q, t),
            p.to_euler(EulerOrder::Zxz),
            q.to_rotation_vector(),
        ));
        self.note((
            Quaternion::between(v, w),
            Quaternion::from_rotation_vector(v),
            (p * q).renormalize(),
        ));
        self.note(Quaternion::from_matrix(&Matrix3::<T, L>::from(q)));

        let (a, b) = (Rigid::new(p, w), Rigid::new(q, v));
        self.note((
            a * b,
            a.inverse(),
            a.transform_point(v),
            a.transform_vector(v),
            (a * b).renormalize(),
        ));
        self.note((Rigid::try_from(Matrix4::<T, L>::from(a)), a.interpolate(b, t)));
        let (space, plane) = (
            Matrix4::<T, L>::from_trs(v, q, w),
            Matrix3::<T, L>::from_trs(v.truncate(), t, w.truncate()),
        );
        self.note((space, space.to_trs(), space.normal_matrix(), plane, plane.to_trs()));
    }

    fn cameras<T: Real, L: Layout>(&mut self) {
        let look_at =
            LookAt::new(self.vector::<T, 3>() * T::lit(4.0), self.vector(), self.vector());
        let steep =
            LookAt { up: look_at.eye - look_at.target + look_at.up * T::lit(0.01), ..look_at };
        self.note((
            Matrix4::<T, L>::look_at(look_at.eye, look_at.target, look_at.up),
            steep.view(Axes::OpenCv),
        ));

        let [near, one, far] = [0.25, 1.0, 50.0].map(T::lit);
        let fov_y = one + self.number::<T>() * near;
        let reversed = Convention::DIRECT3D.with_depth(Depth::OneToZero);
        let viewport = Viewport::from_size(T::lit(640.0), T::lit(480.0));
        for (projection, convention) in [
            (
                Projection::Perspective { fov_y, aspect: T::lit(1.5), near, far: Some(far) },
                Convention::OPENGL,
            ),
            (
                Projection::Frustum {
                    left: -near,
                    right: one,
                    bottom: -one,
                    top: fov_y,
                    near,
                    far: None,
                },
                reversed,
            ),
            (
                Projection::Orthographic {
                    left: -one,
                    right: one,
                    bottom: -one,
                    top: fov_y,
                    near,
                    far,
                },
                Convention::VULKAN,
            ),
        ] {
            let camera = Camera::new(look_at, projection, convention).unwrap();
            let point: Vector3<T> = self.vector();
            let spot = camera.project(point, viewport);
            self.note((
                camera.view_projection::<L>(),
                Matrix4::<T, L>::viewport(viewport, convention),
                spot,
            ));
            self.note((
                spot.map(|spot| camera.unproject(spot, viewport)),
                camera.ray(point.truncate(), viewport),
            ));
            self.note((
                camera.frustum().corners(),
                camera.frustum().intersects_sphere(point, near),
            ));
        }
    }

    fn files<T: Real, L: Layout>(&mut self) {
        let printed = self.matrix::<T, 2, 3, L>();
        write!(self, "{printed}").unwrap();
        let text = "0.1 -2.5e-3; 1234.56789 7";
        self.note(text.parse::<Matrix<T, 2, 2, L>>().unwrap());
        self.note(
            Matrix::<T, 2, 2, L>::deserialize(StrDeserializer::<LoadError>::new(text)).unwrap(),
        );
    }
}
