//! A dual number's derivative matches finite differences, also where a call takes a shortcut: at unit
//! length, at the identity, at an angle of zero and at exact zeros.

use laymat::{AnyFloat, EulerOrder, Matrix3, Matrix4, Matrix6, Plane, Quaternion, Ray, Real};
use laymat::{Rigid, RowMajor, Twist, Vector3};

use crate::support::*;

type Dual = AnyFloat<autodiff::F1>;

/// The components of a quaternion, the rows of a matrix, two vectors and a share.
type Input<T> = [T; 20];

/// Each call that is smooth at the inputs below, with the numbers that it gives.
fn results<T: Real>(input: Input<T>) -> Vec<(&'static str, Vec<T>)> {
    let matrix = Matrix3::<T, RowMajor>::from_fn(|i, j| input[4 + 3 * i + j]);
    let [v, w] = [13, 16].map(|first| Vector3::from_fn(|i| input[first + i]));
    let (t, order, x, z) = (input[19], EulerOrder::Zyx, Vector3::unit(0), Vector3::unit(2));
    let q = Quaternion::from_xyzw(input[0], input[1], input[2], input[3]).unwrap();
    let (r, twist) = (Quaternion::from_rotation_vector(w).unwrap(), Twist::new(v, w));
    let (a, b) = (Rigid::from_parts(&matrix, v).unwrap(), Rigid::exp(twist).unwrap());
    let (split, nearest) =
        (matrix.to_homogeneous().to_trs(), matrix.to_homogeneous().nearest_trs());
    let flat = Matrix4::<T, RowMajor>::from_trs(v, q, Vector3::splat(T::one()) + w);
    let plane = matrix.block::<2, 2>(0, 0).to_homogeneous().to_trs().unwrap();
    let ray = Ray { origin: v - z * T::lit(5.0), direction: z + w };
    let corners = [[-3.0, -3.0, 0.0], [6.0, -3.0, 1.0], [-3.0, 6.0, 0.0]].map(vector);
    let hits = [
        ray.intersect_plane(Plane { normal: q * z, offset: t }),
        ray.intersect_sphere(w, T::lit(3.0)),
        ray.intersect_box(w - Vector3::splat(T::lit(3.0)), Vector3::splat(T::lit(3.0))),
        ray.intersect_triangle(corners),
    ];

    let quaternions = [
        ("from_xyzw", q),
        ("from_rotation_vector", r),
        ("product", q * r.inverse()),
        ("renormalize", q.renormalize()),
        ("cast", q.cast().unwrap()),
        ("slerp", q.slerp(r, t)),
        ("nlerp", q.nlerp(r, t)),
        ("rotate_towards", q.rotate_towards(r, T::lit(0.25) + t / T::lit(8.0))),
        ("between", Quaternion::between(x + v, x + w).unwrap()),
        ("from_axis_angle", Quaternion::from_axis_angle(x + v, t).unwrap()),
        ("from_rotation_z", Quaternion::from_rotation_z(t)),
        ("from_euler", Quaternion::from_euler(order, w.to_array()).unwrap()),
        ("swing", q.swing_twist(z + v).unwrap().0),
        ("twist", q.swing_twist(z + v).unwrap().1),
        ("from_matrix", Quaternion::from_matrix(&matrix).unwrap()),
        ("to_quaternion", b.to_quaternion()),
        ("to_trs", split.unwrap().1),
        ("nearest_trs", nearest.unwrap().1),
    ];
    let motions = [
        ("from_parts", a),
        ("exp", b),
        ("new", Rigid::new(q, v)),
        ("product of motions", a * b.inverse()),
        ("renormalize of a motion", a.renormalize()),
        ("interpolate", a.interpolate(b, t)),
        ("screw_interpolate", a.screw_interpolate(b, t)),
    ];
    let vectors = [
        ("rotated", q * (x + v)),
        ("to_rotation_vector", q.to_rotation_vector()),
        ("to_euler", q.to_euler(order).into()),
        ("scale", split.unwrap().2),
        ("to_trs in the plane", plane.2.extend(plane.1)),
        ("inverse_transform_point", a.inverse_transform_point(w)),
        ("project_point", flat.project_point(x).unwrap()),
    ];
    let jacobians =
        [Matrix6::<T, RowMajor>::se3_right_jacobian, Matrix6::se3_right_jacobian_inverse];
    let mut all = vec![("log", a.log().to_vector().as_slice().to_vec())];
    all.push(("moved twist", (a * twist).to_vector().as_slice().to_vec()));
    all.push(("rays", hits.map(Option::unwrap).to_vec()));
    all.extend(jacobians.map(|of| ("Jacobian", of(twist).unwrap().as_slice().to_vec())));
    all.extend(quaternions.map(|(name, q)| (name, q.to_xyzw().to_vec())));
    all.extend(
        motions.map(|(name, m)| (name, Matrix4::<T, RowMajor>::from(m).as_slice().to_vec())),
    );
    all.extend(vectors.map(|(name, v)| (name, v.to_array().to_vec())));
    all
}

fn input(xyzw: [f64; 4], angle: f64, v: [f64; 3], w: [f64; 3], t: f64) -> Input<f64> {
    let matrix = Matrix3::<f64, RowMajor>::from_angle(angle);
    [&xyzw[..], matrix.as_slice(), &v, &w, &[t]].concat().try_into().unwrap()
}

fn variable(value: f64) -> Dual {
    AnyFloat(autodiff::F1::var(value))
}

#[test]
fn derivatives_match_finite_differences() {
    let (identity, turned, zeros) = ([0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.6, 0.8], [0.0; 3]);
    let inputs = [
        input(identity, 0.0, zeros, zeros, 0.0),
        input(identity, 0.0, [1.0, 0.0, -0.5], zeros, 0.3),
        input(turned, 0.7, zeros, zeros, 1.0),
        input(turned, 0.0, zeros, [0.0, 0.3, 0.0], 0.0),
        input([0.1, -0.5, 0.3, 2.0], -1.1, [0.2, 0.4, -0.3], [-0.3, 0.1, 0.2], 1.4),
    ];
    for (input, i) in inputs.into_iter().flat_map(|input| (0..20).map(move |i| (input, i))) {
        let mut duals = input.map(Dual::lit);
        duals[i] = variable(input[i]);
        let [above, below] = [1e-6, -1e-6].map(|step| {
            let mut nudged = input;
            nudged[i] += step;
            results(nudged)
        });
        for ((name, ours), ((_, above), (_, below))) in
            results(duals).into_iter().zip(above.into_iter().zip(below))
        {
            let slopes: Vec<f64> = ours.iter().map(|x| x.0.deriv()).collect();
            let differences: Vec<f64> =
                above.iter().zip(below).map(|(a, b)| (a - b) / 2e-6).collect();
            // Central differences are off by about `1e-15 / step` from rounding.
            assert!(
                gap(&slopes, &differences) < 1e-7,
                "{name} by {i} at {input:?}:\n{slopes:?}\n{differences:?}"
            );
        }
    }
}

#[test]
fn a_value_within_rounding_keeps_its_bits_and_gets_the_normalised_derivative() {
    let (zero, w) = (Dual::lit(-0.0), 0.8 + 4.0 * f64::EPSILON);
    let q = Quaternion::from_xyzw(zero, zero, Dual::lit(0.6), variable(w)).unwrap();
    assert_eq!(q.to_xyzw().map(|x| float(x).to_bits()), [-0.0, -0.0, 0.6, w].map(f64::to_bits));
    // The y component is `2·0.6·w / (0.36 + w²)`.
    assert_within!([(q * Vector3::unit(0)).y.0.deriv()], [-0.336], 1e-14);

    let mut sheared = Matrix3::<Dual, RowMajor>::identity();
    sheared[(1, 0)] = variable(4.0 * f64::EPSILON);
    let rotation = Rigid::from_parts(&sheared, Vector3::zeros()).unwrap().rotation::<RowMajor>();
    assert_eq!(bits(&rotation.map(float)), bits(&sheared.map(float)));
    assert_within!([(1, 0), (0, 1)].map(|at| rotation[at].0.deriv()), [0.5, -0.5], 1e-14);
}

/// An optimiser takes its Hessian at a rotation vector of zero, and ends at one of mere rounding.
#[cfg(feature = "num-dual-016")]
#[test]
fn second_derivatives_hold_at_and_next_to_an_angle_of_zero() {
    type Second = laymat::AnyDual<num_dual::Dual2_64>;
    for across in [0.0, 1e-17, 1e-9] {
        let x = laymat::AnyDual(num_dual::Dual2_64::from_re(across).derivative());
        let turn = Vector3::new(x, Second::lit(across), Second::lit(0.0));
        let q = Quaternion::from_rotation_vector(turn).unwrap();
        // `w` is the cosine of half the angle, and the logarithm undoes the exponential.
        let back = q.to_rotation_vector().x.0;
        assert_within!([q.w().0.v2, back.v1, back.v2], [-0.25, 1.0, 0.0], 1e-15);
    }
}
