//! What to do with a calibration: project, undistort, fit a homography, triangulate, refine a pose.
//!
//! ```text
//! cargo run --example calibration [camera.yml pose.txt]
//! ```
//!
//! It loads an OpenCV or ROS calibration and a camera-to-world pose, and simulates noisy pictures
//! of a board on the floor. Each result is compared with the truth that made those pictures.
//! Without arguments it uses the made-up files in `calibration/`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use laymat::frames::{Point, Pose};
use laymat::row_major::*;
use laymat::vision::{Lens, triangulate};
use laymat::{LeastSquares, Twist, text};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const CALIBRATION: &str = include_str!("calibration/camera.yml");
const POSE: &str = include_str!("calibration/pose.txt");

/// A simulated pixel is off by up to this much in each direction.
const NOISE: f64 = 0.25;
/// Gauss-Newton gains several digits with each step, so it needs far fewer than this.
const MOST_STEPS: usize = 20;

laymat::frame! {
    /// In metres, with z up and the floor at z = 0.
    World = "world";
    /// OpenCV's axes: x right, y down, z ahead.
    Eye = "eye";
}

/// A corner of the board, and where a picture shows it.
type Sighting = (Point<f64, World>, Vector2<f64>);

#[derive(Clone, Copy)]
struct Calibrated {
    lens: Lens<f64>,
    pose: Pose<f64, World, Eye>,
}

impl Calibrated {
    fn load(calibration: &str, pose: &str) -> Fallible<Self> {
        let lens = serde_saphyr::from_str(text::opencv_yaml(calibration))
            .map_err(|error| format!("calibration: {error}"))?;
        let pose: Matrix4<f64> = pose.parse().map_err(|error| format!("pose: {error}"))?;
        let pose = Rigid::try_from(pose).map_err(|error| format!("pose: {error}"))?;
        Ok(Self { lens, pose: Pose::new(pose) })
    }

    /// The pixel that `cv::projectPoints` gives, if the camera matrix has no skew: OpenCV ignores
    /// that entry, and a `Lens` applies it.
    fn pixel(&self, point: Point<f64, World>) -> Result<Vector2<f64>, Error> {
        self.lens.project(self.pose.inverse_transform_point(point).coordinates())
    }

    /// The ray through a pixel, in the world.
    fn ray(&self, pixel: Vector2<f64>) -> Result<Ray<f64>, Error> {
        self.lens.ray(self.pose.rigid(), pixel)
    }

    /// The point of the floor that a pixel shows, or `None` if it shows the sky.
    fn on_the_floor(&self, pixel: Vector2<f64>) -> Result<Option<Vector3<f64>>, Error> {
        let (ray, floor) = (self.ray(pixel)?, Plane::from_point_normal(Vector3::ZERO, Vector3::Z)?);
        Ok(ray.intersect_plane(floor).map(|distance| ray.at(distance)))
    }

    /// Simulates a picture of a board of 9 by 7 corners, half a metre apart.
    fn photograph(&self, noise: f64) -> Vec<Sighting> {
        let sight = |index: i32| {
            let place = Vector3::new(index % 9 - 4, index / 9 - 3, 0).map(f64::from) * 0.5;
            let pixel = self.pixel(Point::new(place)).ok()?;
            // The sine of a large number serves as noise that is the same on every run.
            Some((Point::new(place), pixel + pixel.map(|at| noise * (1000.0 * at).sin())))
        };
        (0..63).filter_map(sight).collect()
    }

    /// The same camera, moved by a twist in its own frame.
    fn moved(&self, twist: Twist<f64>) -> Result<Self, Error> {
        Ok(Self { pose: self.pose * Pose::new(Rigid::exp(twist)?), ..*self })
    }

    /// Moves the camera to where the corners project nearest to their pixels, by Gauss-Newton.
    fn refined(mut self, picture: &[Sighting]) -> Result<Self, Error> {
        for _ in 0..MOST_STEPS {
            let mut equations = LeastSquares::<f64, 6>::new();
            for &(corner, seen) in picture {
                let point = self.pose.inverse_transform_point(corner).coordinates();
                let (pixel, by_point) = self.lens.project_with_jacobian(point)?;
                // When the camera moves by a twist, the point moves against it.
                let by_twist = -by_point * Matrix::se3_point_jacobian(point);
                equations.add_row(by_twist.row(0), seen.x - pixel.x);
                equations.add_row(by_twist.row(1), seen.y - pixel.y);
            }
            let step = equations.solve()?;
            self = self.moved(Twist::from_vector(step))?;
            if step.length() < 1e-9 {
                return Ok(self);
            }
        }
        Err(Error::NoConvergence)
    }
}

/// Maps pixels to the floor by a homography, which needs no pose. Gives the worst miss in metres.
fn map_the_floor(
    picture: &[Sighting],
    straighten: impl Fn(Vector2<f64>) -> Result<Vector2<f64>, Error>,
) -> Result<f64, Error> {
    let pixels =
        picture.iter().map(|&(_, pixel)| straighten(pixel)).collect::<Result<Vec<_>, _>>()?;
    let floor: Vec<_> = picture.iter().map(|(corner, _)| corner.coordinates().xy()).collect();
    let homography = Matrix3::fit_homography(&pixels, &floor)?;
    pixels.iter().zip(floor).try_fold(0.0, |worst: f64, (&pixel, corner)| {
        Ok(worst.max(homography.warp_point(pixel)?.distance(corner)))
    })
}

/// Finds each corner from this picture and one from two metres to the right. Gives the worst miss.
fn measure_in_stereo(left: &Calibrated, noise: f64) -> Result<f64, Error> {
    let right = left.moved(Twist::new(Vector3::X * 2.0, Vector3::Y * -0.4))?;
    let (mut worst, right_picture) = (None::<f64>, right.photograph(noise));
    for (corner, pixel) in left.photograph(noise) {
        if let Some(&(_, other)) = right_picture.iter().find(|(same, _)| *same == corner) {
            let found = triangulate(&[left.ray(pixel)?, right.ray(other)?])?;
            worst = Some(corner.distance(Point::new(found)).max(worst.unwrap_or_default()));
        }
    }
    worst.ok_or(Error::BehindCamera)
}

/// Recovers the pose from a guess that is 0.4 m and 10° off. Gives what is left of that error.
fn find_the_pose(truth: &Calibrated, picture: &[Sighting]) -> Result<Twist<f64>, Error> {
    let guess = truth.moved(Twist::new(Vector3::new(0.3, -0.2, 0.2), Vector3::splat(0.1)))?;
    Ok((truth.pose.inverse() * guess.refined(picture)?.pose).rigid().log())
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
        match camera.pixel(Point::new(point)) {
            Ok(pixel) => match camera.on_the_floor(pixel)? {
                Some(floor) => println!("{point:5.2?} -> pixel {pixel:7.2?} -> floor {floor:5.2?}"),
                None => println!("{point:5.2?} -> pixel {pixel:7.2?} -> the ray misses the floor"),
            },
            Err(error) => println!("{point:5.2?} -> {error}"),
        }
    }

    let picture = camera.photograph(NOISE);
    println!("\n{} corners of a board, seen with up to {NOISE} pixels of noise:", picture.len());
    if picture.len() < 4 {
        println!("too few to estimate anything; the board lies on the floor around the origin");
        return Ok(());
    }
    let report = |task: &str, miss: Result<f64, Error>| match miss {
        Ok(metres) => println!("{task:34} off by {:5.1} mm", metres * 1000.0),
        Err(error) => println!("{task:34} {error}"),
    };
    report("homography of the raw pixels", map_the_floor(&picture, Ok));
    report(
        "homography of undistorted pixels",
        map_the_floor(&picture, |p| camera.lens.undistort(p)),
    );
    report("triangulation from two pictures", measure_in_stereo(&camera, NOISE));
    report(
        "camera position by Gauss-Newton",
        find_the_pose(&camera, &picture).map(|e| e.linear.length()),
    );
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
fn a_point_lands_where_opencv_puts_it_and_its_ray_leads_back() -> Fallible<()> {
    let camera = Calibrated::load(CALIBRATION, POSE)?;
    // In camera space this point is (1, -0.6, 5.8). The pixel is from `cv2.projectPoints`.
    let (point, expected) =
        (Vector3::new(1.0, 1.0, 0.0), Vector2::new(795.2361923166761, 262.0624626699363));
    assert!(camera.pixel(Point::new(point))?.distance(expected) < 1e-9);
    assert!(camera.on_the_floor(expected)?.is_some_and(|floor| floor.distance(point) < 1e-12));

    assert_eq!(camera.pixel(Point::new(Vector3::Y * -9.0)), Err(Error::BehindCamera));
    assert_eq!(camera.on_the_floor(Vector2::new(642.0, -1000.0))?, None);
    Ok(())
}

#[test]
fn each_estimate_is_as_near_the_truth_as_its_noise_allows() -> Fallible<()> {
    let camera = Calibrated::load(CALIBRATION, POSE)?;
    for noise in [0.0, NOISE] {
        // At the board's far edge a pixel covers 15 mm of floor, and 25 mm of depth in stereo.
        let (picture, allowed) = (camera.photograph(noise), 1e-12 + 2.0 * 0.025 * noise);
        assert!(map_the_floor(&picture, |pixel| camera.lens.undistort(pixel))? < allowed);
        assert!(map_the_floor(&picture, Ok)? > 0.04, "the distortion should matter");
        assert!(measure_in_stereo(&camera, noise)? < allowed);
        assert!(find_the_pose(&camera, &picture)?.to_vector().length() < allowed);
    }
    Ok(())
}

#[test]
fn a_mirrored_pose_is_refused() {
    let error = Calibrated::load(CALIBRATION, "-1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1").err();
    assert!(error.is_some_and(|error| error.to_string().starts_with("pose: not a rotation")));
}

#[test]
fn a_file_with_notes_and_no_coefficients_must_say_that_it_has_none() -> Fallible<()> {
    let file = "rms: 0.2\ncamera_matrix: [[500, 0, 320], [0, 500, 240], [0, 0, 1]]";
    let refusal = Calibrated::load(file, POSE).err().ok_or("loaded")?.to_string();
    assert!(refusal.contains("distortion_model"), "{refusal}");
    let lens = Calibrated::load(&format!("{file}\ndistortion_model: none"), POSE)?.lens;
    assert_eq!(lens.project(Vector3::new(1.0, 0.0, 2.0))?, Vector2::new(570.0, 240.0));
    Ok(())
}
