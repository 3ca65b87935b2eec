//! The picture, as one function of the scalar and the layout.
//!
//! ```text
//! world ─view→ camera ─projection→ clip space ─clip, divide→ device ─viewport→ window ─→ pixels
//! ```
//!
//! Every matrix is built and applied in `T` and `L`, as a vertex shader would. Clipping and
//! filling are the fixed stages of a graphics card, and are the same for every scalar: the area
//! of a triangle in pixels would not fit `I16F16`.

use image::{Rgb, RgbImage};
use laymat::{Convention, Error, Layout, Matrix, Matrix4, Real, Vector3, Vector4};

use crate::Result;
use crate::clip::{self, Corner};
use crate::mesh::Mesh;
use crate::raster::Canvas;
use crate::scene::Scene;
use crate::texture::Texture;

/// A right-handed world, depth from 0 to 1, and window rows that run downwards as an image's do.
const CONVENTION: Convention = Convention::WEBGPU;
/// The brightness of a face that the light only grazes.
const AMBIENT: f64 = 0.15;

pub struct Picture {
    pub image: RgbImage,
    pub background: Rgb<u8>,
    /// The largest entry of `|view·view⁻¹ - I|`.
    pub inverse_residual: f64,
}

impl Picture {
    pub fn is_blank(&self) -> bool {
        self.image.pixels().all(|pixel| *pixel == self.background)
    }
}

pub fn draw<T: Real, L: Layout>(
    scene: &Scene<T>,
    mesh: &Mesh,
    texture: &Texture,
) -> Result<Picture> {
    let view: Matrix4<T, L> = scene.look_at.view(CONVENTION.axes).map_err(of("look_at"))?.into();
    let projection =
        Matrix4::<T, L>::projection(scene.projection, CONVENTION).map_err(of("projection"))?;
    let viewport =
        Matrix4::<T, L>::viewport(scene.viewport()?, CONVENTION).map_err(of("viewport"))?;
    let inverse_residual = view.inverse_residual(&view.inverse().map_err(of("look_at"))?);

    let in_clip_space = to_clip_space(mesh, &view, &projection).map_err(of("the model"))?;
    check_range(&viewport, &[Vector3::splat(-T::one()), Vector3::splat(T::one())])
        .map_err(of("viewport"))?;

    let background = Rgb(scene.background);
    let mut canvas = Canvas::new(scene.width, scene.height, background);
    for face in &mesh.faces {
        let corners = [0, 1, 2].map(|i| Corner::new(in_clip_space[face.points[i]], face.uv[i]));
        let mut polygon = clip::to_device(corners);
        for corner in &mut polygon {
            let in_window = viewport.transform_point(corner.point.map(T::lit));
            corner.point = in_window.cast().map_err(of("viewport"))?;
        }
        // The light shines from the camera, down its -z.
        let facing = view.transform_vector(face.normal.map(T::lit)).z.to_f64().unwrap_or(0.0);
        canvas.fill(&polygon, texture, AMBIENT + (1.0 - AMBIENT) * facing.max(0.0));
    }
    Ok(Picture { image: canvas.into_image(), background, inverse_residual })
}

/// Takes all the points through the camera, in two batches.
fn to_clip_space<T: Real, L: Layout>(
    mesh: &Mesh,
    view: &Matrix4<T, L>,
    projection: &Matrix4<T, L>,
) -> std::result::Result<Vec<Vector4<f64>>, Error> {
    let points = mesh.points.iter().map(Vector3::cast);
    let mut points: Vec<Vector3<T>> = points.collect::<std::result::Result<_, _>>()?;
    check_range(view, &points)?;
    view.transform_points_in_place(&mut points);

    check_range(projection, &points)?;
    let homogeneous: Vec<_> = points.iter().map(|point| point.extend(T::one())).collect();
    let mut projected = vec![Vector4::zeros(); points.len()];
    projection.mul_vectors(&homogeneous, &mut projected)?;
    projected.iter().map(Vector4::cast).collect()
}

/// A batch overflows as the scalar's operators do, so ask first. A linear map is at its largest
/// on a corner of the box around the points, which makes it one checked product.
fn check_range<T: Real, L: Layout>(
    matrix: &Matrix4<T, L>,
    points: &[Vector3<T>],
) -> std::result::Result<(), Error> {
    let corners = Matrix::<T, 4, 8, L>::from_fn(|axis, corner| {
        if axis == 3 {
            return T::one();
        }
        let is_high = corner >> axis & 1 == 1;
        let further = |a: T, b: T| if (a > b) == is_high { a } else { b };
        points.iter().map(|point| point[axis]).reduce(further).unwrap_or_default()
    });
    matrix.checked_mul(&corners).map(drop).ok_or(Error::Overflow)
}

/// Names the part of the input that an error is about.
fn of(part: &str) -> impl Fn(Error) -> String {
    move |error| match error {
        Error::Overflow => {
            format!("{part} does not fit the scalar; use a wider one or other units")
        }
        Error::UpAlongView => format!("{part}: up is zero or along the view direction"),
        _ => format!("{part}: {error}"),
    }
}
