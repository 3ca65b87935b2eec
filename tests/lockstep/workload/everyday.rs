//! The small operations of scalars, vectors, poses, cameras and rays.

use laymat::math::Elementary;
use laymat::{Camera, Convention, Layout, Matrix3, Matrix4, Plane, Projection, Quaternion};
use laymat::{Ray, Real, Rigid, Vector, Viewport};

use super::Run;

impl Run {
    pub fn everyday<T: Real, L: Layout>(&mut self) {
        self.elementary::<T>();
        self.steps_and_rays::<T>();

        let (m, v) = (self.matrix::<T, 3, 3, L>(), self.vector::<T, 3>());
        self.note((m.pow(3), m.component_mul(&Matrix3::from_cross(v)), m.max_abs()));
        self.note((m.checked_mul_vector(v), m.checked_scale(v.x), m.warp_point(v.xy())));
        self.note((m.block::<1, 2>(0, 0).kronecker(&m), m.to_homogeneous().nearest_trs()));
        let mut joined =
            m.transpose_mul(&m).block_diagonal(&m.mul_transpose(&m).block::<1, 1>(0, 0));
        *joined.block_mut::<3, 3>(1, 1) += m.sandwich(&Matrix3::from_diagonal(v));
        self.note(joined);
        let affine = self.matrix::<T, 3, 4, L>();
        self.note(affine.transform_point(v));
        self.note(Matrix4::<T, L>::look_to(v, m.row(0), m.row(1)));

        let (q, r) = (Quaternion::from_rotation_x(v.x), Quaternion::from_rotation_y(v.y));
        let pose = Rigid::new(q.rotate_towards(r, v.z), v);
        self.note((q.nlerp(r, v.z), pose.checked_inverse(), pose.inverse_transform_vector(v)));

        let [fov_y, aspect, near] = [1.0, 1.5, 0.5].map(T::lit);
        let lens = Projection::Perspective { fov_y, aspect, near, far: None };
        let camera = Camera::from_pose(pose, lens, Convention::VULKAN).unwrap();
        let (points, mut spots) = ([m.row(0), m.row(1)], [None; 2]);
        let projected = camera.project_each(&points, Viewport::from_size(aspect, near), &mut spots);
        self.note((camera.inverse_view_projection::<L>(), projected, spots));
    }

    fn elementary<T: Real>(&mut self) {
        let [x, y] = self.vector::<T, 2>().to_array();
        self.note((x.exp(), x.abs().ln(), x.powi(3), x.powi(-7), x.abs().powf(y), x.hypot(y)));
        self.note((
            (x / T::lit(2.0)).asin(),
            x.atan(),
            x.sin_cos(),
            x.to_radians(),
            x.to_degrees(),
        ));
        self.note((x.floor(), x.ceil(), x.round()));
    }

    fn steps_and_rays<T: Real>(&mut self) {
        let (v, w, t) = (self.vector::<T, 3>(), self.vector::<T, 3>(), self.number::<T>());
        self.note((v.clamp_length(t), v.move_towards(w, t), v.project_onto(w), v.reject_from(w)));
        self.note((v.angle_to(w), v.slerp(w, t), v.orthonormal_pair(), v.element_sum()));
        self.note((v.reflect(w.normalize_or_zero()), v.component_div(w.abs().ceil())));
        let cell = w.abs() + Vector::splat(T::one());
        self.note((
            v % cell,
            v.div_euclid(cell),
            v.rem_euclid(cell),
            v.signum(),
            v.element_product(),
        ));
        self.note((v.refract(w.normalize_or_zero(), t), v.checked_distance_squared(w)));
        self.note((Vector::from_angle(t), v.xy().to_angle()));

        let ray = Ray::new(v, w - v).unwrap();
        let (x, y) = ray.direction.orthonormal_pair().unwrap();
        self.note((
            Plane::from_point_normal(w, v).map(|plane| ray.intersect_plane(plane)),
            ray.intersect_sphere(w, t.abs()),
            ray.intersect_box(w.floor(), w.ceil()),
            ray.intersect_triangle([w + x, w + y, w - x - y]),
        ));
    }
}
