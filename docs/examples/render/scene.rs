//! The scene file: one plain derived struct, loaded straight into whichever scalar draws it.

use std::path::{Path, PathBuf};

use laymat::{LookAt, Projection, Real, Viewport};
use serde::Deserialize;

use crate::Result;
use crate::files::{LONGEST_SIDE, in_file, read_text};
use crate::raster::REACH;

const LARGEST_FILE_MIB: u64 = 1;

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Scene<T: Real> {
    #[serde(with = "laymat::with::scalar")]
    pub width: u32,
    #[serde(with = "laymat::with::scalar")]
    pub height: u32,
    #[serde(default)]
    pub background: [u8; 3],
    pub look_at: LookAt<T>,
    pub projection: Projection<T>,
    viewport: Option<Viewport<T>>,
}

impl<T: Real> Scene<T> {
    /// The viewport that the file gives, or else the whole image.
    pub fn viewport(&self) -> Result<Viewport<T>> {
        let whole = Viewport::from_size(T::lit(self.width.into()), T::lit(self.height.into()));
        let viewport = self.viewport.unwrap_or(whole);
        let Viewport { x, y, width, height, min_depth, max_depth } = viewport;
        let is_far = |value: &T| value.to_f64().is_some_and(|value| value.abs() > REACH / 2.0);
        if [x, y, width, height, min_depth, max_depth].iter().any(is_far) {
            return Err(format!("viewport: its numbers must be within ±{}", REACH / 2.0));
        }
        Ok(viewport)
    }
}

/// A scene as text, which each scalar reads for itself.
pub struct SceneFile {
    path: PathBuf,
    text: String,
}

impl SceneFile {
    pub fn built_in() -> Self {
        Self { path: "default.toml".into(), text: include_str!("scenes/default.toml").into() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), text: read_text(path, LARGEST_FILE_MIB)? })
    }

    pub fn parse<T: Real>(&self) -> Result<Scene<T>> {
        let scene = self.deserialize().map_err(in_file(&self.path))?;
        let Scene { width, height, .. } = scene;
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(in_file(&self.path)(format!(
                "the image is {width}x{height}, but each side must be from 1 to {LONGEST_SIDE}"
            )));
        }
        Ok(scene)
    }

    fn deserialize<T: Real>(&self) -> Result<Scene<T>> {
        let (text, extension) = (&self.text, self.path.extension().unwrap_or_default());
        match extension.to_ascii_lowercase().to_str() {
            Some("toml") => toml::from_str(text).map_err(|error| {
                let start = error.span().map_or(0, |span| span.start);
                let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
                format!("{} at line {line}", error.message())
            }),
            Some("json") => serde_json::from_str(text).map_err(|error| error.to_string()),
            Some("yaml" | "yml") => {
                serde_saphyr::from_str(text).map_err(|error| error.without_snippet().to_string())
            }
            _ => Err("a scene's name must end in .toml, .json, .yaml or .yml".into()),
        }
    }
}
