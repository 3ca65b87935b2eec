//! Projection matrices: their entries, and the parameters that have none.

use glam::dcamera::{lh, rh};
use laymat::{ColumnMajor, Convention, Depth, Error, Layout, Matrix4, Projection, Real, RowMajor};

use crate::scenes::*;
use crate::support::*;

for_every_scalar_in_one_layout!(entries_agree_with_glam, entries_agree_with_nalgebra);
for_every_scalar!(
    reversed_depth_runs_from_one_to_zero,
    impossible_parameters_are_invalid,
    a_matrix_that_does_not_fit_is_an_overflow,
    layouts_give_the_same_bits,
);

/// Fixed point rounds each entry once; floats round a few times.
#[track_caller]
fn assert_entries<T: Real, L: Layout>(lens: Projection<T>, convention: Convention, theirs: &[f64]) {
    let ours = Matrix4::<T, L>::projection(lens, convention).unwrap().to_layout::<ColumnMajor>();
    for (&ours, theirs) in ours.as_slice().iter().zip(theirs) {
        let steps = if is_fixed::<T>() { 0.501 } else { 4.0 * theirs.abs().max(1.0) };
        assert!((float(ours) - theirs).abs() <= steps * eps::<T>(), "{lens:?}: {ours} {theirs}");
    }
}

macro_rules! glam_matrix {
    ($($module:ident)::+, $lens:expr) => {{
        use $($module)::+ as api;
        match $lens {
            Projection::Perspective { fov_y, aspect, near, far: Some(far) } => {
                Some(api::perspective(float(fov_y), float(aspect), float(near), float(far)))
            }
            Projection::Frustum { left, right, bottom, top, near, far: Some(far) } => {
                let [l, r, b, t, n, f] = [left, right, bottom, top, near, far].map(float);
                Some(api::frustum(l, r, b, t, n, f))
            }
            Projection::Orthographic { left, right, bottom, top, near, far } => {
                let [l, r, b, t, n, f] = [left, right, bottom, top, near, far].map(float);
                Some(api::orthographic(l, r, b, t, n, f))
            }
            _ => None,
        }
    }};
}

fn entries_agree_with_glam<T: Real, L: Layout>() {
    check(200, |source| {
        let lens = projection::<T>(source);
        let mut pairs = vec![
            (Convention::OPENGL, glam_matrix!(rh::proj::opengl, lens)),
            (Convention::WEBGPU, glam_matrix!(rh::proj::directx, lens)),
            (Convention::VULKAN, glam_matrix!(rh::proj::vulkan, lens)),
            (Convention::DIRECT3D, glam_matrix!(lh::proj::directx, lens)),
        ];
        if let Projection::Perspective { fov_y, aspect, near, far: None } = lens {
            let [fov_y, aspect, near] = [fov_y, aspect, near].map(float);
            let forward = rh::proj::vulkan::perspective_infinite(fov_y, aspect, near);
            let reversed = lh::proj::directx::perspective_infinite_reverse(fov_y, aspect, near);
            pairs.push((Convention::VULKAN, Some(forward)));
            pairs.push((Convention::DIRECT3D.with_depth(Depth::OneToZero), Some(reversed)));
        }
        for (convention, theirs) in pairs {
            if let Some(theirs) = theirs {
                assert_entries::<T, L>(lens, convention, &theirs.to_cols_array());
            }
        }
    });
}

fn entries_agree_with_nalgebra<T: Real, L: Layout>() {
    check(100, |source| {
        let lens = projection::<T>(source);
        let theirs = match lens {
            Projection::Perspective { fov_y, aspect, near, far: Some(far) } => {
                let [fov_y, aspect, near, far] = [fov_y, aspect, near, far].map(float);
                nalgebra::Matrix4::new_perspective(aspect, fov_y, near, far)
            }
            Projection::Orthographic { left, right, bottom, top, near, far } => {
                let [l, r, b, t, n, f] = [left, right, bottom, top, near, far].map(float);
                nalgebra::Matrix4::new_orthographic(l, r, b, t, n, f)
            }
            _ => return,
        };
        assert_entries::<T, L>(lens, Convention::OPENGL, theirs.as_slice());
    });
}

fn opengl<T: Real>(lens: Projection<T>) -> Result<Matrix4<T, RowMajor>, Error> {
    Matrix4::projection(lens, Convention::OPENGL)
}

fn reversed_depth_runs_from_one_to_zero<T: Real>() {
    let reversed = Convention::WEBGPU.with_depth(Depth::OneToZero);
    let m =
        Matrix4::<T, RowMajor>::projection(perspective([1.0, 1.0, 1.0, 3.0]), reversed).unwrap();
    let depths = [-1.0, -2.0, -3.0].map(|z| m.project_point(vector([0.0, 0.0, z])).unwrap().z);
    assert_eq!(depths, [1.0, 0.25, 0.0].map(T::lit));
}

/// Spoils each parameter of a good projection in turn, with its own bad values and, in floating
/// point, with NaN and infinities.
#[track_caller]
fn assert_each_is_checked<T: Real, const N: usize>(
    build: impl Fn([f64; N]) -> Projection<T>,
    parameters: [(f64, &[f64]); N],
) {
    let good = parameters.map(|(good, _)| good);
    assert!(opengl(build(good)).is_ok());
    let not_finite = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    for (i, (_, bad)) in parameters.into_iter().enumerate() {
        for &value in bad.iter().chain(not_finite.iter().filter(|_| !is_fixed::<T>())) {
            let mut spoilt = good;
            spoilt[i] = value;
            // An infinite `far` is that of an endless perspective, which has a test of its own.
            let is_orthographic = matches!(build(good), Projection::Orthographic { .. });
            if !is_orthographic && build(spoilt).far().map(float) == Some(f64::INFINITY) {
                continue;
            }
            assert_eq!(opengl(build(spoilt)), Err(Error::InvalidProjection), "{spoilt:?}");
        }
    }
}

#[test]
fn a_far_of_infinity_is_the_same_as_none() {
    let camera = |far| {
        let lens = Projection::Perspective { fov_y: 1.0_f32, aspect: 1.5, near: 0.5, far };
        laymat::Camera::from_pose(laymat::Rigid::identity(), lens, Convention::WEBGPU).unwrap()
    };
    let [stated, left_out] = [Some(f32::INFINITY), None].map(|far| {
        let (camera, viewport) = (camera(far), laymat::Viewport::from_size(3.0, 2.0));
        (
            camera.view_projection::<laymat::RowMajor>(),
            camera.project(laymat::Vector3::new(1.0, 2.0, -9.0), viewport).unwrap(),
            camera.frustum().corners(),
            camera.frustum().contains_point(laymat::Vector3::new(0.0, 0.0, -1e30)),
        )
    });
    assert_eq!(stated, left_out);
}

fn impossible_parameters_are_invalid<T: Real>() {
    let (any, positive): (&[f64], &[f64]) = (&[], &[0.0, -1.0]);
    let (near, far) = ((1.0, &[0.0, -1.0, 9.0, 10.0][..]), (9.0, &[1.0, 0.5, -9.0][..]));
    let fov_y = (3.0, &[0.0, -1.0, std::f64::consts::PI, 60.0][..]);
    assert_each_is_checked::<T, 4>(perspective, [fov_y, (1.0, positive), near, far]);

    let (left, right) = ((-1.0, &[2.0][..]), (2.0, &[-1.0][..]));
    let (bottom, top) = ((-3.0, &[4.0][..]), (4.0, &[-3.0][..]));
    let any_near = (-5.0, &[9.0, 10.0][..]);
    assert_each_is_checked::<T, 6>(
        orthographic,
        [left, right, bottom, top, any_near, (9.0, &[-5.0])],
    );
    let frustum = |edges: [f64; 6]| {
        let [left, right, bottom, top, near, far] = edges.map(T::lit);
        Projection::Frustum { left, right, bottom, top, near, far: Some(far) }
    };
    assert_each_is_checked(frustum, [left, right, bottom, top, near, far]);

    let pinhole = |parameters: [f64; 9]| {
        let [fx, fy, cx, cy, skew, width, height, near, far] = parameters.map(T::lit);
        Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: Some(far) }
    };
    let (size, offset) = ((500.0, positive), (-20.0, any));
    assert_each_is_checked(pinhole, [size, size, offset, offset, offset, size, size, near, far]);
}

fn a_matrix_that_does_not_fit_is_an_overflow<T: Real>() {
    let (one, largest) = (T::one(), T::largest());
    let deep = Projection::Perspective {
        fov_y: one,
        aspect: one,
        near: largest * T::lit(0.75),
        far: None,
    };
    assert_eq!(opengl(deep), Err(Error::Overflow));
    let near = largest * T::lit(0.25);
    assert!(opengl(Projection::Perspective { fov_y: one, aspect: one, near, far: None }).is_ok());

    // Each of these scales is less than half the least value.
    let tiny = if is_fixed::<T>() { T::eps() } else { one / largest };
    let frustum = |right, top| {
        let (left, bottom) = (T::zero(), T::zero());
        opengl(Projection::Frustum { left, right, bottom, top, near: tiny, far: None })
    };
    assert!(frustum(one, one).is_ok());
    assert_eq!(
        (frustum(largest, one), frustum(one, largest)),
        (Err(Error::Overflow), Err(Error::Overflow))
    );
}

#[test]
fn a_depth_scale_that_vanishes_is_an_overflow() {
    let endless = orthographic::<f32>([-1.0, 1.0, -1.0, 1.0, -3e38, 3e38]);
    assert_eq!(
        Matrix4::<_, RowMajor>::projection(endless, Convention::WEBGPU),
        Err(Error::Overflow)
    );
}

fn layouts_give_the_same_bits<T: Real>() {
    check(50, |source| {
        let (lens, convention) = (projection::<T>(source), source.pick(&conventions()));
        let rows = Matrix4::<T, RowMajor>::projection(lens, convention).unwrap();
        assert_eq!(
            bits(&rows),
            bits(&Matrix4::<T, ColumnMajor>::projection(lens, convention).unwrap())
        );
        assert!(!bits(&rows).contains("-0.0,"), "{rows:?} prints a negative zero");
    });
}
