//! The renderer as its user meets it: flags and files in, a report and a picture out.

mod inputs;
mod pictures;
mod refusals;

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use image::RgbImage;
use tempfile::TempDir;

use crate::{Flags, Result, run};

/// 40x40 pixels of the square from -1 to 1, seen from +z.
const FRONT: &str = "
width = 40
height = 40
look_at = { eye = [0, 0, 5], target = [0, 0, 0], up = [0, 1, 0] }
projection.orthographic = { left = -1, right = 1, bottom = -1, top = 1, near = 1, far = 9 }
";

/// A square that fills the middle 20x20 pixels of [`FRONT`].
const SQUARE: &str = "\
v -0.5 -0.5 0
v 0.5 -0.5 0
v 0.5 0.5 0
v -0.5 0.5 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
f 1/1 2/2 3/3 4/4
";

/// A folder to run in, with [`FRONT`] as `scene.toml` and [`SQUARE`] as `model.obj`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("scene.toml", FRONT).with("model.obj", SQUARE)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn with_image(self, name: &str, image: &RgbImage) -> Self {
        image.save(self.path(name)).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs with these flags, in which a word with a dot is a file here, and returns the report.
    fn run(&self, flags: &str) -> Result<Vec<String>> {
        let word = |word: &str| if word.contains('.') { self.path(word) } else { word.into() };
        let words = ["render"].into_iter().chain(flags.split_whitespace()).map(word);
        let mut report = Vec::new();
        run(&Flags::try_parse_from(words).unwrap(), |line| report.push(line)).map(|()| report)
    }

    /// Draws `model.obj` in `scene.toml`.
    fn picture(&self, flags: &str) -> RgbImage {
        self.run(&format!("--model model.obj --scene scene.toml --out out.png {flags}")).unwrap();
        image::open(self.path("out.png")).unwrap().into_rgb8()
    }
}

/// The pixels that are not black.
fn lit(image: &RgbImage) -> Vec<(u32, u32)> {
    image.enumerate_pixels().filter(|(.., p)| p.0 != [0; 3]).map(|(x, y, _)| (x, y)).collect()
}

/// The pixels of a rectangle, in the order of [`lit`].
fn rectangle(columns: std::ops::Range<u32>, rows: std::ops::Range<u32>) -> Vec<(u32, u32)> {
    rows.flat_map(|y| columns.clone().map(move |x| (x, y))).collect()
}
