//! Twists, lenses and fits. Their matrices are only converted to a layout, so one layout is enough.

use laymat::vision::{Distortion, Lens, triangulate};
use laymat::{Matrix3, Matrix6, Ray, Real, Rigid, RowMajor, Twist};

use super::Run;

impl Run {
    pub fn vision<T: Real>(&mut self) {
        let twist = Twist::from_vector(self.vector::<T, 6>() * self.number::<T>());
        let pose = Rigid::exp(twist).unwrap();
        self.note((pose, pose.log(), pose.screw_interpolate(Rigid::identity(), twist.linear.x)));
        self.note([
            Matrix6::<T, RowMajor>::se3_right_jacobian(twist),
            Matrix6::se3_right_jacobian_inverse(twist),
            Ok(Matrix6::se3_adjoint(pose)),
        ]);

        let k = [[500.0, 1.0, 320.0], [0.0, 510.0, 240.0], [0.0, 0.0, 1.0]];
        let k = Matrix3::<_, RowMajor>::from_rows(k).map(T::lit);
        let coefficients = self.vector::<T, 8>() * T::lit(0.125);
        let point = self.vector::<T, 2>().extend(T::one());
        let mut tilted = [T::zero(); 14];
        [tilted[0], tilted[12], tilted[13]] = coefficients.segment::<3>(0).to_array();
        let hairlines = [-34.06, 291.0, 0.0003, 0.0004, -15.9, -34.01, 289.27, -1.14].map(T::lit);
        for distortion in [
            Distortion::from_opencv(&tilted),
            Distortion::from_opencv(&hairlines),
            Distortion::from_opencv(coefficients.as_slice()),
            Distortion::fisheye(coefficients.segment::<4>(0).to_array()),
        ] {
            let lens = Lens::new(&k, distortion.unwrap()).unwrap();
            let pixel = point.xy() * T::lit(300.0);
            self.note((lens.project_with_jacobian::<RowMajor>(point), lens.ray(pose, pixel)));
        }

        let projection = self.matrix::<T, 3, 4, RowMajor>();
        self.note(Lens::decompose(&projection));
        let [from, to] = [(); 2].map(|()| [(); 5].map(|()| self.vector::<T, 2>()));
        self.note(Matrix3::<_, RowMajor>::fit_homography(&from, &to));
        let origins = [self.vector(), self.vector()];
        self.note(triangulate(&origins.map(|origin| Ray { origin, direction: point - origin })));
    }
}
