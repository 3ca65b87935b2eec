//! Calibrated cameras, in the terms of OpenCV.
//!
//! A [`Lens`] takes points in the camera's frame (x right, y down, z ahead) to pixels, which count
//! from the centre of the first one. It knows no pose and no window. To draw with a graphics
//! interface, use a [`Camera`](crate::Camera). [`triangulate`] and
//! [`Matrix3::fit_homography`](crate::Matrix3::fit_homography) lead from matched pixels back to the
//! scene.
//!
//! ```
//! use laymat::row_major::*;
//! use laymat::vision::{Distortion, Lens};
//!
//! let k = Matrix3::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
//! let lens = Lens::new(&k, Distortion::from_opencv(&[-0.25, 0.0, 0.0, 0.0])?)?;
//!
//! let point = Vector3::new(1.0, 0.0, 2.0);
//! let pixel = lens.project(point)?;
//! assert_eq!(pixel, Vector2::new(554.375, 240.0));
//! assert!(lens.unproject_at(pixel, 2.0)?.distance(point) < 1e-14);
//!
//! // The formula would put this point, 63° off the axis, in the middle of the picture.
//! assert_eq!(lens.project(Vector3::new(2.0, 0.0, 1.0)), Err(Error::OutsideLens));
//! # Ok::<(), Error>(())
//! ```

mod decompose;
mod distortion;
mod fold;
mod homography;
mod inverse;
mod lens;
mod model;
mod polynomial;
mod project;
mod tilt;
mod triangulate;
mod unproject;

pub use distortion::Distortion;
pub use lens::Lens;
pub use triangulate::triangulate;
