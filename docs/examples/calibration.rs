//! From a calibration file to a pixel, and back.
//!
//! ```text
//! cargo run --example calibration [camera.yml pose.txt]
//! ```
//!
//! It loads an OpenCV calibration and a camera-to-world pose, projects a square on the floor, and
//! casts a ray back through each pixel to find the floor again. Without arguments it uses the
//! made-up files in `calibration/`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use laymat::row_major::*;
use laymat::text;
use serde::Deserialize;

type Fallible<T> = Result<T, Box<dyn Error>>;

const CALIBRATION: &str = include_str!("calibration/camera.yml");
const POSE: &str = include_str!("calibration/pose.txt");

/// OpenCV's axes, and an image whose first row is at the top.
const OPENCV: Convention = Convention::OPENCV;
/// OpenCV counts from the centre of the first pixel, and a window from its corner.
const HALF_PIXEL: Vector2<f64> = Vector2::new(0.5, 0.5);

#[derive(Deserialize)]
struct Calibration {
    image_width: f64,
    image_height: f64,
    camera_matrix: Matrix3<f64>,
}

/// A camera without lens distortion: undistort real pixels before they come here.
struct Calibrated {
    camera: Camera<f64>,
    image: Viewport<f64>,
}

impl Calibrated {
    fn load(calibration: &str, pose: &str) -> Fallible<Self> {
        let Calibration { image_width: width, image_height: height, camera_matrix } =
            serde_saphyr::from_str(text::opencv_yaml(calibration))
                .map_err(|error| format!("calibration: {error}"))?;
        let [[fx, skew, cx], [0.0, fy, cy], [0.0, 0.0, 1.0]] = camera_matrix.to_rows() else {
            return Err("calibration: camera_matrix is not [fx skew cx; 0 fy cy; 0 0 1]".into());
        };
        let lens =
            Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near: 0.1, far: None };

        let pose: Matrix4<f64> = pose.parse().map_err(|error| format!("pose: {error}"))?;
        let pose = Rigid::try_from(pose).map_err(|error| format!("pose: {error}"))?;
        let camera = Camera::from_pose(pose, lens, OPENCV)?;
        Ok(Self { camera, image: Viewport::from_size(width, height) })
    }

    /// The pixel `(u, v)` that `cv::projectPoints` would give.
    fn pixel(&self, point: Vector3<f64>) -> Result<Vector2<f64>, laymat::Error> {
        Ok(self.camera.project(point, self.image)?.truncate() - HALF_PIXEL)
    }

    /// The point of the floor that a pixel shows, or `None` if it shows the sky.
    fn on_the_floor(&self, pixel: Vector2<f64>) -> Result<Option<Vector3<f64>>, laymat::Error> {
        let ray = self.camera.ray(pixel + HALF_PIXEL, self.image)?;
        let distance = -ray.origin.z / ray.direction.z;
        Ok((distance.is_finite() && distance > 0.0).then(|| ray.at(distance)))
    }
}

fn run() -> Fallible<()> {
    let read = |path: &Path| {
        std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
    };
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let camera = match &paths[..] {
        [] => Calibrated::load(CALIBRATION, POSE)?,
        [calibration, pose] => Calibrated::load(&read(calibration)?, &read(pose)?)?,
        _ => return Err("give a calibration file and a pose file, or neither".into()),
    };

    for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [0.0, -9.0]] {
        let point = Vector3::new(x, y, 0.0);
        match camera.pixel(point) {
            Ok(pixel) => match camera.on_the_floor(pixel)? {
                Some(floor) => println!("{point:5.2?} -> pixel {pixel:7.2?} -> floor {floor:5.2?}"),
                None => println!("{point:5.2?} -> pixel {pixel:7.2?} -> the ray misses the floor"),
            },
            Err(error) => println!("{point:5.2?} -> {error}"),
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn a_point_lands_where_opencvs_formula_puts_it_and_its_ray_leads_back() -> Fallible<()> {
    let camera = Calibrated::load(CALIBRATION, POSE)?;
    // In camera space this point is (1, -0.6, 5.8).
    let point = Vector3::new(1.0, 1.0, 0.0);
    let expected = Vector2::new(642.0 + 900.0 / 5.8, 355.0 - 910.0 * 0.6 / 5.8);
    assert!(camera.pixel(point)?.distance(expected) < 1e-9);
    assert!(camera.on_the_floor(expected)?.is_some_and(|floor| floor.distance(point) < 1e-12));

    assert_eq!(camera.pixel(Vector3::new(0.0, -9.0, 0.0)), Err(laymat::Error::BehindCamera));
    assert_eq!(camera.on_the_floor(Vector2::new(642.0, -1000.0))?, None);
    Ok(())
}

#[test]
fn a_mirrored_pose_is_refused() {
    let error = Calibrated::load(CALIBRATION, "-1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1").err();
    assert!(error.is_some_and(|error| error.to_string().starts_with("pose: not a rotation")));
}
