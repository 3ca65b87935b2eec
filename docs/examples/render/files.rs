//! Reading text and writing the picture.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, RgbImage};

use crate::Result;

/// The most pixels on a side of the picture or of a texture.
pub const LONGEST_SIDE: u32 = 16_384;

/// Puts a file's name before what went wrong with it.
pub fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// A file of at most `mebibytes`, as UTF-8 or as its byte-order mark says.
pub fn read_text(path: &Path, mebibytes: u64) -> Result<String> {
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    let file = File::open(path).map_err(in_file(path))?;
    if file.take(limit + 1).read_to_end(&mut bytes).map_err(in_file(path))? as u64 > limit {
        return Err(in_file(path)(format!("the file is over the limit of {mebibytes} MiB")));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Where the picture goes.
pub struct Output<'a> {
    path: &'a Path,
    format: ImageFormat,
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Tga)) => Ok(Self { path, format }),
            _ => Err(in_file(path)("the picture's name must end in .png or .tga")),
        }
    }

    pub fn write(&self, image: &RgbImage) -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        let encoded = if self.format == ImageFormat::Png {
            let (compression, filter) = (CompressionType::Default, FilterType::Adaptive);
            image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter))
        } else {
            image.write_to(&mut bytes, self.format)
        };
        encoded.map_err(in_file(self.path))?;
        // The error's own text would name the temporary file.
        let refused = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => "cannot write it: its folder does not exist".to_owned(),
            kind => format!("cannot write it: {kind}"),
        };
        replace(self.path, bytes.get_ref()).map_err(refused).map_err(in_file(self.path))
    }
}

/// Writes beside the file and renames, so that the file is whole at every moment.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, replace its target.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
