//! A software renderer that draws one scene in every scalar and layout, and compares the pictures.
//!
//! Start at [`draw::draw`]: it is the one function over `T: Real, L: Layout`. The flags and the
//! scene file are described in the README.md beside this file.

mod clip;
mod compare;
mod draw;
mod files;
mod mesh;
mod raster;
mod scene;
mod teapot;
#[cfg(test)]
mod tests;
mod texture;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use fixed::types::{I16F16, I32F32};
use laymat::{ColumnMajor, Real, RowMajor};

use draw::{Picture, draw};
use files::Output;
use mesh::Mesh;
use scene::SceneFile;
use texture::Texture;

/// Every failure ends as one line for the user.
type Result<T> = std::result::Result<T, String>;

/// Draws a model in every scalar and layout, compares the pictures, and writes one of them.
#[derive(Parser)]
#[command(name = "render")]
struct Flags {
    /// The model, as Wavefront OBJ [default: a teapot]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Its texture, as PNG, JPEG or TGA [default: the teapot's own; grey for another model]
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    /// The image size and the camera, as TOML, JSON or YAML [default: an orthographic view]
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// Draw and write this scalar only [default: draw all, write f64]
    #[arg(long, ignore_case = true)]
    scalar: Option<ScalarName>,
    /// Draw and write this layout only [default: draw both, write row-major]
    #[arg(long, ignore_case = true)]
    layout: Option<LayoutName>,
    /// The picture to write, as PNG or TGA
    #[arg(long, value_name = "FILE", default_value = "render.png")]
    out: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ScalarName {
    F32,
    F64,
    #[value(name = "i16f16")]
    I16F16,
    #[value(name = "i32f32")]
    I32F32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum LayoutName {
    RowMajor,
    ColumnMajor,
}

/// What every picture is compared with.
const REFERENCE: (ScalarName, LayoutName) = (ScalarName::F64, LayoutName::RowMajor);

/// What there is to draw, before a scalar is chosen.
struct Job {
    scene: SceneFile,
    mesh: Mesh,
    texture: Texture,
}

impl Job {
    fn load(flags: &Flags) -> Result<Self> {
        let scene = flags.scene.as_deref().map_or(Ok(SceneFile::built_in()), SceneFile::read)?;
        let mesh = match &flags.model {
            Some(path) => Mesh::read(path, flags.texture.is_some())?,
            None => teapot::mesh(),
        };
        let texture = match (&flags.texture, &flags.model) {
            (Some(path), _) => Texture::read(path)?,
            (None, Some(_)) => Texture::grey(),
            (None, None) => teapot::texture(),
        };
        Ok(Self { scene, mesh, texture })
    }

    /// Turns two names into two types.
    fn draw(&self, (scalar, layout): (ScalarName, LayoutName)) -> Result<Picture> {
        match scalar {
            ScalarName::F32 => self.draw_in::<f32>(layout),
            ScalarName::F64 => self.draw_in::<f64>(layout),
            ScalarName::I16F16 => self.draw_in::<I16F16>(layout),
            ScalarName::I32F32 => self.draw_in::<I32F32>(layout),
        }
    }

    fn draw_in<T: Real>(&self, layout: LayoutName) -> Result<Picture> {
        let scene = self.scene.parse::<T>()?;
        match layout {
            LayoutName::RowMajor => draw::<T, RowMajor>(&scene, &self.mesh, &self.texture),
            LayoutName::ColumnMajor => draw::<T, ColumnMajor>(&scene, &self.mesh, &self.texture),
        }
    }
}

/// Does all that the flags ask, and hands each line of the report to `report`.
fn run(flags: &Flags, mut report: impl FnMut(String)) -> Result<()> {
    let output = Output::new(&flags.out)?;
    let job = Job::load(flags)?;
    let reference = job.draw(REFERENCE)?;

    let chosen = (flags.scalar.unwrap_or(REFERENCE.0), flags.layout.unwrap_or(REFERENCE.1));
    for scalar in one_or_all(flags.scalar) {
        for layout in one_or_all(flags.layout) {
            let pair = (scalar, layout);
            let drawn = (pair != REFERENCE).then(|| job.draw(pair)).transpose();
            let outcome = drawn.as_ref().map_err(String::clone).and_then(|drawn| {
                let picture = drawn.as_ref().unwrap_or(&reference);
                Ok((picture, compare::visible_difference(picture, &reference)?))
            });
            let label = format!("{:6} {:12}", name(scalar), name(layout));
            match outcome {
                Ok((picture, share)) => {
                    if pair == chosen {
                        output.write(&picture.image)?;
                    }
                    report(format!(
                        "{label}  inverse residual {:7.1e}  differs from f64 in {:.4}% of pixels",
                        picture.inverse_residual,
                        100.0 * share
                    ));
                }
                Err(cause) if pair == chosen => return Err(format!("{}: {cause}", name(scalar))),
                // A scalar that cannot hold the scene does not stand in the way of one that can.
                Err(cause) => report(format!("{label}  not drawn: {cause}")),
            }
        }
    }
    if reference.is_blank() {
        report("the picture is empty: the model is out of view, or faces away".into());
    }
    report(format!("wrote {} ({} {})", flags.out.display(), name(chosen.0), name(chosen.1)));
    Ok(())
}

fn one_or_all<V: ValueEnum>(choice: Option<V>) -> Vec<V> {
    choice.map_or_else(|| V::value_variants().to_vec(), |one| vec![one])
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Messages quote files and their names, so they are cut short and control characters escaped.
fn one_line(message: &str) -> String {
    const LONGEST: usize = 500;
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    let rest = message.chars().nth(LONGEST).map(|_| "...".to_owned());
    message.chars().take(LONGEST).map(escape).chain(rest).collect()
}

fn main() -> ExitCode {
    // The picture is still wanted when nobody reads the report, as under `| head -1`.
    let print = |line: String| drop(writeln!(io::stdout(), "{}", one_line(&line)));
    match run(&Flags::parse(), print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {}", one_line(&message));
            ExitCode::FAILURE
        }
    }
}
