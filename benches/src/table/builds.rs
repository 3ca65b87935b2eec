//! The rows that need cargo: speed in a debug build, and the time of a clean build.

use std::fs;
use std::io::{Error, Result};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::line::{Line, Side};

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");

pub const DEBUG_ROWS: &str = "Debug build";
pub const BUILD_ROW: &str = "clean release build";

fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new(env!("CARGO"));
    let output = command.current_dir(folder).args(arguments).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(Error::other(format!("cargo {arguments:?} failed")));
    }
    String::from_utf8(output.stdout).map_err(Error::other)
}

/// Has a debug build of this program measure its own rows.
pub fn debug_tables() -> Result<String> {
    cargo(BENCHES.as_ref(), &["run", "--quiet", "--no-default-features", "--bin", "table"])
}

/// Builds an empty program on each library, three times, and takes the fastest.
pub fn build_line() -> Result<Line> {
    let laymat = format!("laymat = {{ path = {:?} }}", Path::new(BENCHES).join(".."));
    let glam = r#"glam = { version = "0.34", features = ["serde"] }"#;
    let mut best = [f64::INFINITY; 2];
    for _ in 0..3 {
        for (best, dependency) in best.iter_mut().zip([&laymat, glam]) {
            *best = best.min(clean_build(dependency)?);
        }
    }
    let side = |name, cost| vec![Side { name, cost, error: None }];
    let (ours, peers) = (side("laymat", best[0]), side("glam with serde", best[1]));
    Ok(Line { name: BUILD_ROW, ours, peers, target: Some(1.0), unit: "ns" })
}

/// In nanoseconds.
fn clean_build(dependency: &str) -> Result<f64> {
    let folder = Path::new(BENCHES).join("../target/clean-build");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("src"))?;
    let package = "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
    fs::write(folder.join("Cargo.toml"), format!("{package}\n{dependency}\n"))?;
    fs::write(folder.join("src/main.rs"), "fn main() {}\n")?;
    cargo(&folder, &["fetch", "--quiet"])?;
    let start = Instant::now();
    cargo(&folder, &["build", "--release", "--quiet", "--offline", "--target-dir", "target"])?;
    Ok(start.elapsed().as_nanos() as f64)
}
