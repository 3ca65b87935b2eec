//! The one lookAt.

use laymat::{
    Axes, ColumnMajor, Error, Layout, LookAt, Matrix, Matrix3, Matrix4, Real, RowMajor, Vector3,
};

use crate::support::{
    Source, assert_within, check, eps, float, for_every_scalar_and_layout, is_fixed, matrix, vector,
};

const ALL_AXES: [Axes; 3] = [Axes::OpenGl, Axes::Direct3d, Axes::OpenCv];

fn camera<T: Real>(eye: [f64; 3], target: [f64; 3], up: [f64; 3]) -> LookAt<T> {
    LookAt::new(vector(eye), vector(target), vector(up))
}

/// At any distance that the scalar holds, with `up` from far off the view direction to close by.
fn any_camera<T: Real>(source: &mut Source) -> LookAt<T> {
    let (low, high) = if is_fixed::<T>() { (0.01, 1e4) } else { (1e-30, 1e30) };
    let (size, up_size) =
        (source.magnitude(low, high), source.magnitude(low.max(high.recip().sqrt() * 100.0), high));
    let (eye, target): (Vector3<T>, Vector3<T>) = (source.vector(size), source.vector(size));
    let back = (eye.map(float) - target.map(float)).normalize().unwrap();
    let aside = back.cross(source.vector(1.0)).normalize().unwrap();
    let up = back * source.between(-1.0, 1.0) + aside * source.magnitude(300.0 * eps::<T>(), 2.0);
    LookAt { eye, target, up: (up * up_size).map(T::lit) }
}

/// Checks every promise about one camera.
fn judge<T: Real, L: Layout>(camera: LookAt<T>) {
    let (eye, up) = (camera.eye.map(float), camera.up.map(float).normalize().unwrap());
    let back = (eye * 0.5 - camera.target.map(float) * 0.5).normalize().unwrap();
    let sine = up.cross(back).length();
    let right = up.cross(back) / sine;
    let truth =
        Matrix3::<f64, L>::from_columns([right, back.cross(right), back].map(<[f64; 3]>::from));
    // Floats round `up × back`, which turns the picture by that error over the sine.
    let turn = 8.0 * f64::EPSILON / sine
        + if is_fixed::<T>() { eps::<T>() } else { 4.0 * eps::<T>() / sine };

    for (axes, signs) in
        ALL_AXES.into_iter().zip([[1.0, 1.0, 1.0], [-1.0, 1.0, -1.0], [1.0, -1.0, -1.0]])
    {
        let (pose, view) = (camera.pose(axes).unwrap(), camera.view(axes).unwrap());
        let rotation = pose.rotation::<L>().map(float);
        assert_within!(rotation, truth * Matrix::from_diagonal(signs.into()), turn);
        assert_within!(
            rotation.transpose() * rotation,
            Matrix3::<f64, L>::identity(),
            8.0 * eps::<T>()
        );
        assert!(rotation.determinant() > 0.99);
        assert_eq!((pose.translation(), view), (camera.eye, pose.inverse()));

        let bound = eps::<T>() * if is_fixed::<T>() { 1.0 } else { 4.0 * eye.length() };
        assert_within!(
            Matrix4::<T, L>::from(view).transform_point(camera.eye),
            Vector3::<T>::zeros(),
            bound
        );
    }
}

fn every_camera_keeps_the_promises<T: Real, L: Layout>() {
    check(150, |source| judge::<T, L>(any_camera(source)));
}

fn cameras_that_others_get_wrong_work<T: Real, L: Layout>() {
    let tilt = 0.01_f64.to_radians();
    let (origin, y) = ([0.0; 3], [0.0, 1.0, 0.0]);
    judge::<T, L>(camera([5.0 * tilt.sin(), 5.0 * tilt.cos(), 0.0], origin, y));
    for distance in [0.003, 20000.0, 1e20] {
        judge::<T, L>(camera([0.0, 0.0, distance], origin, y));
    }
    // The difference of these overflows.
    let far = 0.75 * float(T::largest());
    judge::<T, L>(camera([far, 0.0, 0.0], [-far, 0.0, 0.0], [0.0, far, 0.0]));
}

fn the_view_is_the_general_inverse_of_the_pose<T: Real, L: Layout>() {
    check(50, |source| {
        let camera = LookAt::<T>::new(source.vector(10.0), source.vector(10.0), source.vector(1.0));
        let general = Matrix4::<T, L>::from(camera.pose(Axes::OpenGl).unwrap()).inverse().unwrap();
        let view = Matrix4::<T, L>::look_at(camera.eye, camera.target, camera.up).unwrap();
        // The axes are orthonormal within `8·eps`, and the translation multiplies that.
        assert_within!(view, general, 8.0 * eps::<T>() * (1.0 + float(camera.eye.length())));
        assert_eq!(view, camera.view(Axes::OpenGl).unwrap().into());
    });
}

fn the_row_vector_form_is_the_transpose<T: Real, L: Layout>() {
    check(20, |source| {
        let LookAt { eye, target, up } =
            LookAt::<T>::new(source.vector(10.0), source.vector(10.0), source.vector(1.0));
        let axes = LookAt { eye, target, up }.pose(Axes::OpenGl).unwrap().rotation::<L>();
        let mut row_form = axes.to_homogeneous();
        row_form.set_row(3, (-(eye * axes)).extend(T::one()));

        let (view, point) =
            (Matrix4::<T, L>::look_at(eye, target, up).unwrap(), source.vector(10.0));
        assert_eq!(row_form, view.transpose());
        assert_eq!(point * row_form, view * point);
        let glu = Matrix4::<T, ColumnMajor>::look_at(eye, target, up).unwrap();
        assert_eq!(row_form.to_layout::<RowMajor>().as_slice(), glu.as_slice());
    });
}

fn the_tutorial_shortcut_is_not_a_view<T: Real, L: Layout>() {
    let both = |camera: LookAt<T>| {
        let view = Matrix4::<T, L>::from(camera.view(Axes::OpenGl).unwrap());
        let mut shortcut = view;
        shortcut.set_column(3, (-camera.target).extend(T::one()));
        (view, shortcut)
    };
    let (point, slack) = (vector([0.5, -0.25, 1.0]), 32.0 * eps::<T>());

    // With the target at the origin only depth differs, which an orthographic picture hides.
    let centred = camera([2.0, 1.0, -2.0], [0.0; 3], [0.0, 1.0, 0.0]);
    let (view, shortcut) = both(centred);
    assert_within!(
        shortcut.transform_point(point) - view.transform_point(point),
        Vector3::new(0.0, 0.0, 3.0),
        slack
    );
    assert_within!(shortcut.transform_point(centred.eye), Vector3::new(0.0, 0.0, 3.0), slack);

    // Anywhere else, the target is not even in the middle.
    let off_centre = camera([5.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    let (view, shortcut) = both(off_centre);
    assert_eq!(view.transform_point(off_centre.target), vector([0.0, 0.0, -4.0]));
    assert_eq!(shortcut.transform_point(off_centre.target), vector([-1.0, 0.0, 1.0]));
}

fn each_convention_looks_along_its_own_z<T: Real, L: Layout>() {
    let camera = camera::<T>([0.0; 3], [0.0, 0.0, 2.0], [0.0, 1.0, 0.0]);
    let [opengl, direct3d, opencv] =
        ALL_AXES.map(|axes| Matrix4::<T, L>::from(camera.view(axes).unwrap()));
    assert_eq!(opengl.transform_point(camera.target), vector([0.0, 0.0, -2.0]));
    assert_eq!(direct3d, Matrix4::identity());
    assert_eq!(opencv.block(0, 0), matrix([[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0]]));
    assert_eq!([opengl, direct3d, opencv].map(|view| view.determinant()), [T::one(); 3]);
}

fn degenerate_cameras_are_errors<T: Real, L: Layout>() {
    let error = |c: LookAt<T>| Matrix4::<T, L>::look_at(c.eye, c.target, c.up).err();
    let (origin, y) = ([0.0; 3], [0.0, 1.0, 0.0]);
    assert_eq!(error(camera([1.0, 2.0, 3.0], [1.0, 2.0, 3.0], y)), Some(Error::EyeAtTarget));
    assert_eq!(error(camera([0.0, 5.0, 0.0], origin, y)), Some(Error::UpAlongView));
    assert_eq!(error(camera([0.0, 0.0, 5.0], origin, origin)), Some(Error::UpAlongView));
    assert_eq!(
        error(camera(origin, [0.1, 0.2, 0.3].map(|x| 7.0 * x), [1.0, 2.0, 3.0])),
        Some(Error::UpAlongView)
    );

    let limit = eps::<T>() * if is_fixed::<T>() { 4.0 } else { 64.0 };
    assert_eq!(error(camera(y, origin, [limit, 1.0, 0.0])), Some(Error::UpAlongView));
    assert_eq!(error(camera(y, origin, [1.25 * limit, 1.0, 0.0])), None);

    let corner = LookAt { eye: Vector3::splat(T::largest()), ..camera(origin, origin, y) };
    assert!(corner.pose(Axes::OpenGl).is_ok());
    assert_eq!(error(corner), Some(Error::Overflow));

    for (place, bad) in
        (0..9).flat_map(|i| [(i, f64::NAN), (i, f64::INFINITY)]).filter(|_| !is_fixed::<T>())
    {
        let mut numbers = [[1.0, 2.0, 3.0], origin, y];
        numbers.as_flattened_mut()[place] = bad;
        assert_eq!(error(camera(numbers[0], numbers[1], numbers[2])), Some(Error::NotFinite));
    }
}

fn the_fallback_replaces_only_an_unusable_up<T: Real, L: Layout>() {
    for direction in [[0.0, 5.0, 0.0], [0.0, 0.0, -5.0], [1.0, 2.0, 3.0], [3.0, 1.0, 1.0]] {
        for up in [direction, [0.0; 3]] {
            judge::<T, L>(camera(direction, [0.0; 3], up).with_fallback_up());
        }
    }
    assert_eq!(
        camera::<T>([0.0, 5.0, 0.0], [0.0; 3], [0.0; 3]).with_fallback_up().up,
        Vector3::unit(2)
    );
    assert_eq!(
        camera::<T>([5.0, 0.0, 0.0], [0.0; 3], [0.0; 3]).with_fallback_up().up,
        Vector3::unit(1)
    );
    for kept in [
        camera::<T>([0.0, 5.0, 0.01], [0.0; 3], [0.0, 2.0, 0.0]),
        camera([1.0; 3], [1.0; 3], [0.0; 3]),
    ] {
        assert_eq!(kept.with_fallback_up(), kept);
    }
}

for_every_scalar_and_layout!(
    every_camera_keeps_the_promises,
    cameras_that_others_get_wrong_work,
    the_view_is_the_general_inverse_of_the_pose,
    the_row_vector_form_is_the_transpose,
    the_tutorial_shortcut_is_not_a_view,
    each_convention_looks_along_its_own_z,
    degenerate_cameras_are_errors,
    the_fallback_replaces_only_an_unusable_up,
);
