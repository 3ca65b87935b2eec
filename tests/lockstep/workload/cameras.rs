//! Views, projections and cameras.

use laymat::{
    Axes, Camera, Convention, Depth, Layout, LookAt, Matrix4, Projection, Real, Vector3, Viewport,
};

use super::Run;

impl Run {
    pub fn cameras<T: Real, L: Layout>(&mut self) {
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
}
