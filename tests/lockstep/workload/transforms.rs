//! Rotations, poses and affine matrices.

use laymat::{EulerOrder, Layout, Matrix3, Matrix4, Matrix6, Quaternion, Ray, Real, Rigid, Twist};

use super::Run;

impl Run {
    pub fn transforms<T: Real, L: Layout>(&mut self) {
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
        let (twist, mut moved) = (Twist::new(v, w), a);
        moved.set_translation(v);
        self.note((moved * twist, Matrix6::<T, L>::se3_bracket(twist)));
        self.note((p.swing_twist(w), v.extend(t).hamilton(w.extend(t))));
        self.note(Ray { origin: v, direction: w - v }.box_span(w.floor(), w.ceil()));
        let (space, plane) = (
            Matrix4::<T, L>::from_trs(v, q, w),
            Matrix3::<T, L>::from_trs(v.truncate(), t, w.truncate()),
        );
        self.note((space, space.to_trs(), space.normal_matrix(), plane, plane.to_trs()));
    }
}
