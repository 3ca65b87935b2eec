//! Fills polygons, with back-face culling and a z-buffer.
//!
//! Corners snap to a grid of subpixels and coverage is decided in integers, so triangles that
//! share an edge leave no gap and cover no pixel twice.

use std::ops::Range;

use image::{Rgb, RgbImage};

use crate::clip::Projected;
use crate::texture::Texture;

/// Grid steps to a pixel.
const SUBPIXELS: i64 = 256;
/// How far from the origin a corner may lie, in pixels, for areas on the grid to fit an `i64`.
pub const REACH: f64 = 1e6;

type GridPoint = [i64; 2];

pub struct Canvas {
    image: RgbImage,
    depths: Vec<f32>,
}

impl Canvas {
    pub fn new(width: u32, height: u32, background: Rgb<u8>) -> Self {
        let depths = vec![f32::INFINITY; width as usize * height as usize];
        Self { image: RgbImage::from_pixel(width, height, background), depths }
    }

    pub fn into_image(self) -> RgbImage {
        self.image
    }

    /// Draws a convex polygon in window coordinates, if its corners run counterclockwise.
    pub fn fill(&mut self, polygon: &[Projected], texture: &Texture, brightness: f64) {
        for i in 2..polygon.len() {
            self.fill_triangle([polygon[0], polygon[i - 1], polygon[i]], texture, brightness);
        }
    }

    fn fill_triangle(&mut self, corners: [Projected; 3], texture: &Texture, brightness: f64) {
        let snap = |coordinate: f64| (coordinate * SUBPIXELS as f64).round() as i64;
        let [a, b, c] = corners.map(|corner| [snap(corner.point.x), snap(corner.point.y)]);
        let whole = area(a, b, c);
        if whole <= 0 {
            return;
        }
        let least = [least_area(b, c), least_area(c, a), least_area(a, b)];
        let z = corners.map(|corner| corner.point.z);
        let [u, v, one] = [0, 1, 2].map(|i| corners.map(|corner| corner.uv_over_w[i]));

        let (width, height) = self.image.dimensions();
        let columns = span([a[0], b[0], c[0]], width);
        for y in span([a[1], b[1], c[1]], height) {
            for x in columns.clone() {
                let centre = [centre(x), centre(y)];
                let parts = [area(b, c, centre), area(c, a, centre), area(a, b, centre)];
                if parts[0] < least[0] || parts[1] < least[1] || parts[2] < least[2] {
                    continue;
                }
                let mix = |[p, q, r]: [f64; 3]| {
                    (p * parts[0] as f64 + q * parts[1] as f64 + r * parts[2] as f64) / whole as f64
                };
                let depth = mix(z) as f32;
                let nearest = &mut self.depths[y as usize * width as usize + x as usize];
                if depth < *nearest {
                    *nearest = depth;
                    let colour = texture.sample(mix(u) / mix(one), mix(v) / mix(one));
                    self.image[(x, y)] = Rgb(colour.map(|c| (c * brightness).round() as u8));
                }
            }
        }
    }
}

/// Twice a triangle's area: positive if it runs counterclockwise, with y pointing down.
fn area(a: GridPoint, b: GridPoint, c: GridPoint) -> i64 {
    (b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])
}

/// A pixel whose centre is on an edge belongs to the triangle whose left or top edge that is.
fn least_area(from: GridPoint, to: GridPoint) -> i64 {
    let is_left_or_top = to[1] > from[1] || (to[1] == from[1] && to[0] < from[0]);
    if is_left_or_top { 0 } else { 1 }
}

fn centre(pixel: u32) -> i64 {
    i64::from(pixel) * SUBPIXELS + SUBPIXELS / 2
}

/// The pixels of one axis that three coordinates reach, within an image of this size.
fn span([a, b, c]: [i64; 3], size: u32) -> Range<u32> {
    let pixel = |coordinate: i64| (coordinate / SUBPIXELS).clamp(0, size.into()) as u32;
    pixel(a.min(b).min(c))..pixel(a.max(b).max(c) + SUBPIXELS)
}
