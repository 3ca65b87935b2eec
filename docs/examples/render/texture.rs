//! Textures, and looking colours up in them.

use std::path::Path;

use image::{ImageError, ImageReader, Limits, Rgb, RgbImage};

use crate::Result;
use crate::files::{LONGEST_SIDE, in_file};

/// An image of at least one pixel.
pub struct Texture(pub RgbImage);

impl Texture {
    pub fn grey() -> Self {
        Self(RgbImage::from_pixel(1, 1, Rgb([220; 3])))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
        let mut reader = reader.map_err(in_file(path))?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) =
            (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        limits.max_alloc = Some(1 << 30);
        reader.limits(limits);
        match reader.decode() {
            Ok(image) if image.width() > 0 && image.height() > 0 => Ok(Self(image.into_rgb8())),
            Ok(_) => Err("the texture has no pixels".into()),
            Err(ImageError::Limits(_)) => {
                Err(format!("a texture may have {LONGEST_SIDE} pixels a side and 1 GiB in all"))
            }
            Err(error) => Err(format!("not a whole PNG, JPEG or TGA image: {error}")),
        }
        .map_err(in_file(path))
    }

    /// The colour at `(u, v)`, counted from the bottom left, blended from the four nearest
    /// texels. Beyond `0..1` the texture repeats.
    pub fn sample(&self, u: f64, v: f64) -> [f64; 3] {
        let (left, right, across) = neighbours(u, self.0.width());
        let (top, bottom, down) = neighbours(1.0 - v, self.0.height());
        let [a, b] = [self.0[(left, top)].0, self.0[(right, top)].0];
        let [c, d] = [self.0[(left, bottom)].0, self.0[(right, bottom)].0];
        let blend = |from: f64, to: f64, share: f64| from + (to - from) * share;
        std::array::from_fn(|i| {
            let upper = blend(a[i].into(), b[i].into(), across);
            blend(upper, blend(c[i].into(), d[i].into(), across), down)
        })
    }
}

/// The texels on either side of a coordinate, and how far it is from the first to the second.
fn neighbours(coordinate: f64, size: u32) -> (u32, u32, f64) {
    let position = (coordinate * f64::from(size) - 0.5).rem_euclid(size.into());
    let first = position as u32;
    (first % size, (first + 1) % size, position.fract())
}
