//! The forms of cameras and their parts.

use laymat::{
    Axes, Camera, Convention, Depth, LookAt, Projection, Quaternion, Real, Rigid, Vector3, Viewport,
};

use crate::assert_refused;
use crate::formats::{Documents, Format, READABLE, assert_round_trips, from_json, to_json};
use crate::support::{check, float, for_every_scalar};

/// RON spells structs and enums in its own way.
const JSON_LIKE: &[Format] = &[Format::Json, Format::Toml, Format::Yaml];

pub const PROJECTION: Documents = Documents {
    good: &[
        r#"{"perspective": {"fov_y": 1.0471975511965976, "aspect": 2, "near": 0.5}}"#,
        r#"{"perspective": {"near": "0.5", "far": "inf", "fov_y": "1.0471975511965976", "aspect": 2}}"#,
        r#"{"perspective": {"fov_y_degrees": 60, "aspect": 2, "near": 0.5}}"#,
        r#"{"perspective": {"fov_y_degrees": "60.0", "aspect": 2, "near": 0.5}}"#,
    ],
    bad: &[
        (
            r#"{"perspective": {"fov_y": 60, "aspect": 2, "near": 1}}"#,
            "for degrees write `fov_y_degrees`",
        ),
        (r#"{"perspective": {"fov_y": 3.15, "aspect": 2, "near": 1}}"#, "`fov_y_degrees`"),
        (r#"{"perspective": {"fov_y_degrees": 180, "aspect": 2, "near": 1}}"#, "between 0 and 180"),
        (r#"{"perspective": {"fov_y_degrees": 0, "aspect": 2, "near": 1}}"#, "between 0 and 180"),
        (
            r#"{"perspective": {"fov_y": 1, "fov_y_degrees": 60, "aspect": 2, "near": 1}}"#,
            "two forms",
        ),
        (r#"{"perspective": {"aspect": 2, "near": 1}}"#, "`fov_y` (radians) or `fov_y_degrees`"),
        (r#"{"perspective": {"fov_y": 1, "aspect": 2, "near": 1, "zfar": 9}}"#, "zfar"),
        (r#"{"orthographic": {"left": 0, "right": 1, "bottom": 0, "top": 1, "near": 0}}"#, "`far`"),
        (r#"{"frustum": {"left": 0, "right": 1, "bottom": 0, "top": 1, "far": 2}}"#, "`near`"),
        (
            r#"{"fisheye": {"near": 1}}"#,
            r#"unknown projection "fisheye", expected one of `perspective`"#,
        ),
    ],
};

pub const CONVENTION: Documents = Documents {
    good: &[
        r#""vulkan""#,
        r#"{"axes": "opengl", "depth": "zero_to_one", "clip_y_down": true, "window_y_down": "true"}"#,
    ],
    bad: &[
        (
            r#""metal""#,
            r#"unknown convention "metal", expected one of `opengl`, `webgpu`, `vulkan`, `direct3d`, `opencv`"#,
        ),
        (
            r#"{"axes": "open_gl", "depth": "zero_to_one", "clip_y_down": true, "window_y_down": true}"#,
            "unknown axes",
        ),
        (
            r#"{"axes": "opengl", "depth": "reversed", "clip_y_down": true, "window_y_down": true}"#,
            "`one_to_zero`",
        ),
        (
            r#"{"axes": "opengl", "depth": "zero_to_one", "clip_y_down": 1, "window_y_down": true}"#,
            "true or false",
        ),
        (r#"{"axes": "opengl", "depth": "zero_to_one", "clip_y_down": true}"#, "`window_y_down`"),
        ("1", "a convention's name in quotes"),
    ],
};

pub const VIEWPORT: Documents = Documents {
    good: &[r#"{"max_depth": 6, "min_depth": 5, "height": 4, "width": 3, "y": 2, "x": 1}"#],
    bad: &[
        (r#"{"x": 1, "y": 2, "width": 3, "height": 4, "min_depth": 5}"#, "`max_depth`"),
        (
            r#"{"x": 1, "y": 2, "width": 3, "heigth": 4, "min_depth": 5, "max_depth": 6}"#,
            r#"unknown key "heigth""#,
        ),
    ],
};

macro_rules! camera {
    ($place:literal) => {
        concat!(
            "{",
            $place,
            r#" "convention": "opengl", "projection": {"pinhole": "#,
            r#"{"fx": 5, "fy": 6, "cx": 3, "cy": 2, "width": 7, "height": 4, "near": 1}}}"#
        )
    };
}

pub const CAMERA: Documents = Documents {
    good: &[camera!(
        r#""look_at": {"eye": [0, 0, 5], "target": [0, 0, 0], "up": {"x": 0, "y": 1, "z": 0}},"#
    )],
    bad: &[
        (camera!(""), "missing field `look_at` or `pose`"),
        (camera!(r#""lookat": 1,"#), r#"unknown key "lookat""#),
        (camera!(r#""look_at": {"eye": [0, 0, 5], "target": [0, 0, 0]},"#), "`up`"),
        (
            camera!(
                r#""pose": {"diagonal": [1, 1, 1, 1]}, "look_at": {"eye": "0 0 5", "target": "0 0 0", "up": "0 1 0"},"#
            ),
            "`look_at` and `pose` are two forms",
        ),
    ],
};

pub fn projections<T: Real>() -> [Projection<T>; 6] {
    let [left, right, bottom, top, near, far] = [-1.0, 2.0, -3.0, 4.0, 0.5, 7.0].map(T::lit);
    let [fx, fy, cx, cy, skew, width, height] = [5.0, 6.0, 3.0, 2.0, 0.25, 7.0, 4.0].map(T::lit);
    [
        Projection::Perspective { fov_y: T::lit(0.75), aspect: right, near, far: Some(far) },
        Projection::Perspective { fov_y: T::lit(0.75), aspect: right, near, far: None },
        Projection::Frustum { left, right, bottom, top, near, far: Some(far) },
        Projection::Frustum { left, right, bottom, top, near, far: None },
        Projection::Orthographic { left, right, bottom, top, near, far },
        Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: Some(far) },
    ]
}

const NAMED: [Convention; 4] =
    [Convention::OPENGL, Convention::WEBGPU, Convention::VULKAN, Convention::DIRECT3D];

fn for_many_cameras<T: Real>(law: fn(&Camera<T>)) {
    check(30, move |source| {
        let look_at =
            LookAt::new(source.vector(9.0), source.vector(9.0), source.vector::<T, 3>(1.0));
        let convention = source.pick(&NAMED);
        let changed = convention
            .with_axes(source.pick(&[Axes::OpenGl, Axes::Direct3d, Axes::OpenCv]))
            .with_depth(source.pick(&[
                Depth::NegativeOneToOne,
                Depth::ZeroToOne,
                Depth::OneToZero,
            ]));
        let camera = Camera::new(look_at, source.pick(&projections()), convention).unwrap();
        law(&camera);
        law(&Camera::from_pose(camera.pose(), camera.projection(), changed).unwrap());
    });
}

// One scalar is enough here, since `every_format_is_exact` takes each scalar through each format.
#[test]
fn cameras_survive_every_format() {
    for_many_cameras::<f32>(assert_round_trips);
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_cameras_survive_a_readable_and_a_compact_format() {
    type T = fixed::types::I16F16;
    for_many_cameras::<T>(|camera| {
        let readable: Camera<T> = serde_json::from_str(&to_json(camera)).unwrap();
        let compact: Camera<T> =
            postcard::from_bytes(&postcard::to_stdvec(camera).unwrap()).unwrap();
        assert_eq!(format!("{:?}", [readable, compact]), format!("{:?}", [camera; 2]));
    });
}

fn degrees_become_the_nearest_radians<T: Real>() {
    for degrees in [0.001, 45.0, 60.0, 179.5] {
        let json =
            format!(r#"{{"perspective": {{"fov_y_degrees": {degrees}, "aspect": 1, "near": 1}}}}"#);
        let Ok(Projection::<T>::Perspective { fov_y, .. }) = serde_json::from_str(&json) else {
            panic!("{json}")
        };
        assert_eq!(float(fov_y), float(T::lit(f64::to_radians(degrees))));
    }
}

for_every_scalar!(degrees_become_the_nearest_radians);

#[cfg(feature = "fixed")]
#[test]
fn degrees_need_not_fit_the_scalar() {
    use fixed::types::I4F60;

    let load = |fov| {
        serde_json::from_str(&format!(
            r#"{{"perspective": {{{fov}, "aspect": 1, "near": 1, "far": "inf"}}}}"#
        ))
    };
    let (fov_y, one) = (I4F60::FRAC_PI_3, I4F60::ONE);
    let Ok(Projection::<I4F60>::Perspective { fov_y: loaded, aspect, far: None, .. }) =
        load(r#""fov_y_degrees": 60"#)
    else {
        panic!()
    };
    // The constant is rounded down.
    assert!(aspect == one && (fov_y..=fov_y + I4F60::DELTA).contains(&loaded));
    assert_refused(load(r#""fov_y": 60"#), "`fov_y_degrees`");
}

#[test]
fn every_form_loads() {
    let fov_y = std::f32::consts::FRAC_PI_3;
    let endless = Projection::Perspective { fov_y, aspect: 2.0, near: 0.5, far: None };
    PROJECTION.assert_good(JSON_LIKE, endless);
    let fields = "fov_y_degrees: 60, aspect: 2, near: 0.5";
    assert_eq!(
        Format::Yaml.load(format!("value: {{perspective: {{{fields}, far: null}}}}")),
        Ok(endless)
    );
    assert_eq!(Format::Ron.load(format!("(value: perspective({fields}, far: None))")), Ok(endless));
    assert_eq!(
        Format::Ron.load(format!("(value: perspective({fields}, far: Some(inf)))")),
        Ok(endless)
    );

    assert_refused(
        Format::Ron
            .load::<Projection<f32>>(format!("(value: perspective({fields}, far: Horizon))")),
        "expected a number",
    );

    CONVENTION.assert_good(&READABLE, Convention::VULKAN);
    let viewport =
        Viewport::<f32> { x: 1.0, y: 2.0, width: 3.0, height: 4.0, min_depth: 5.0, max_depth: 6.0 };
    VIEWPORT.assert_good(JSON_LIKE, viewport);
    assert_round_trips(&viewport);
    assert_round_trips(&Quaternion::<f32>::from_xyzw(1.0, 2.0, 3.0, 4.0).unwrap());

    let look_at = LookAt::new(Vector3::new(0.0, 0.0, 5.0_f32), Vector3::zeros(), Vector3::unit(1));
    let [fx, fy, cx, cy, skew, width, height, near] = [5.0, 6.0, 3.0, 2.0, 0.0, 7.0, 4.0, 1.0];
    let pinhole = Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: None };
    CAMERA.assert_good(JSON_LIKE, Camera::new(look_at, pinhole, Convention::OPENGL).unwrap());
}

#[test]
fn what_is_wrong_is_refused() {
    PROJECTION.assert_bad::<Projection<f32>>(JSON_LIKE);
    CONVENTION.assert_bad::<Convention>(&READABLE);
    VIEWPORT.assert_bad::<Viewport<f32>>(JSON_LIKE);
    CAMERA.assert_bad::<Camera<f32>>(JSON_LIKE);
    assert_refused(
        from_json::<LookAt<f32>>("[[0, 0, 5], [0, 0, 0], [0, 1, 0]]"),
        "the keys `eye`, `target`, `up`, found a list",
    );
    assert_refused(
        from_json::<Projection<i32>>(PROJECTION.good[2]),
        "needs a scalar with fractions",
    );
    assert_refused(from_json::<Axes>("1"), "one of `opengl`, `direct3d`, `opencv`");
    assert_eq!(postcard::from_bytes(&[2]), Ok(Axes::OpenCv));
    assert!(postcard::from_bytes::<Axes>(&[3]).is_err());
}

#[test]
fn opencv_is_read_by_name_and_written_by_its_fields() {
    assert_eq!(from_json(r#""opencv""#), Ok(Convention::VULKAN.with_axes(Axes::OpenCv)));
    assert!(to_json(&Convention::OPENCV).starts_with(r#"{"axes":"opencv""#));
}

/// It is enough that this compiles with no bound but `Scalar`.
#[test]
fn poses_save_under_the_weakest_bound() {
    fn save<T: laymat::Scalar>(pose: Option<Rigid<T>>) -> String {
        to_json(&(Quaternion::<T>::identity(), pose))
    }
    assert_eq!(save::<i32>(None), r#"[{"x":0,"y":0,"z":0,"w":1},null]"#);
}

#[test]
fn a_camera_is_checked_as_it_loads_and_its_plain_parts_on_use() {
    let blind = r#"{"eye": [1, 1, 1], "target": [1, 1, 1], "up": [0, 1, 0]}"#;
    assert!(from_json::<LookAt<f32>>(blind).is_ok());
    let camera = camera!(r#""look_at": PLACE,"#).replace("PLACE", blind);
    assert_refused(from_json::<Camera<f32>>(&camera), "the eye is at the target");
    let widest =
        Projection::Perspective { fov_y: std::f64::consts::PI, aspect: 1.0, near: -1.0, far: None };
    assert_eq!(from_json(&to_json(&widest)), Ok(widest));
}
