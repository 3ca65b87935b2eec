//! Nodes of a scene, planar poses, and the alignment of points.

use laymat::{Layout, Matrix3, Matrix4, Quaternion, Real, Rigid, Rigid2, Trs, Vector3};

use super::Run;

impl Run {
    pub fn scenes<T: Real, L: Layout>(&mut self) {
        let (v, w, t) = (self.vector::<T, 3>(), self.vector::<T, 3>(), self.number::<T>());
        let node = Trs::new(v, Quaternion::from_rotation_vector(w).unwrap(), self.vector());
        self.note((
            node.transform_point(w),
            node.interpolate(Trs::identity(), t),
            Trs::try_from(Matrix4::<T, L>::from(node)),
        ));

        let (a, b) = (Rigid2::new(t, v.truncate()), Rigid2::exp(w).unwrap());
        self.note((a * b, a.inverse(), a.interpolate(b, t), a.angle(), a.log()));
        self.note((
            a.transform_point(w.truncate()),
            a.inverse_transform_point(w.truncate()),
            Rigid2::try_from(Matrix3::<T, L>::from(b)),
        ));
        self.note((
            Matrix3::<T, L>::se2_adjoint(a),
            Matrix3::<T, L>::se2_right_jacobian(w),
            Matrix3::<T, L>::se2_right_jacobian_inverse(w),
        ));

        // So many points are summed by halves.
        let from: [Vector3<T>; 20] = core::array::from_fn(|_| self.vector());
        let to = from.map(|point| node.transform_point(point));
        self.note((Rigid::fit(&from, &to), Trs::fit(&from, &to)));
    }
}
